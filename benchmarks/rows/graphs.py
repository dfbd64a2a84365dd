"""Searches on a networkx graph."""

from collections.abc import Iterator

import networkx as nx
import numpy as np

import navplanner as nav
from benchmarks.graph_case import GraphCase
from benchmarks.peers.graph_engines import ch_router_cost, networkit_cost, networkx_path, routingkit_cost
from benchmarks.report import Row, rows_for, same_costs
from benchmarks.timing import US, race

ROUNDING_TOLERANCE = 1e-4


def _affordable(case: GraphCase, nodes_a_round: float, most: int) -> int:
    """How many plain searches fit in a round."""
    return min(most, max(5, int(nodes_a_round / len(case.graph))))


def cost(case: GraphCase) -> Iterator[Row]:
    compiled = case.compiled
    peers = {
        "routingkit-cch": routingkit_cost(case.arcs, case.scale),
        "ch-router": ch_router_cost(case.arcs, case.scale),
    }
    result = race({US: lambda query: compiled.cost(query.start, query.goal), **peers}, case.queries(5000))
    theirs = (np.divide(result.answers[peer], case.scale) for peer in peers)
    check = same_costs(result.answers[US], *theirs, tolerance=ROUNDING_TOLERANCE)
    return rows_for("`CompiledGraph.cost`", result.seconds, check)


def astar(case: GraphCase) -> Iterator[Row]:
    compiled = case.compiled
    contenders = {
        US: lambda query: compiled.find_path(query.start, query.goal, "astar").cost,
        "NetworKit bidirectional Dijkstra": networkit_cost(case.arcs),
    }
    result = race(contenders, case.queries(_affordable(case, 1e7, 200)))
    return rows_for("Compiled A*", result.seconds, same_costs(*result.answers.values()))


def interpreted(case: GraphCase) -> Iterator[Row]:
    graph, weight = case.graph, case.weight
    contenders = {
        US: lambda query: nav.find_path(graph, query.start, query.goal, weight=weight).cost,
        "networkx.astar_path": networkx_path(graph, weight),
    }
    result = race(contenders, case.queries(_affordable(case, 1.2e6, 100)))
    ours, paths = result.answers.values()
    check = same_costs(ours, [nx.path_weight(graph, path, weight) for path in paths])
    return rows_for("Interpreted `find_path`", result.seconds, check)
