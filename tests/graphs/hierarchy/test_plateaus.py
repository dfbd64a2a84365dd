"""Lazy trees and plateaus, run by the interpreter and compared with networkx."""

from itertools import pairwise
from math import inf

import networkx as nx
import numpy as np
import pytest

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import customize
from navplanner.graphs.hierarchy.lazy_tree import cost_at
from navplanner.graphs.hierarchy.plateaus import Limits, measure, route_cost, unpack_through
from navplanner.graphs.hierarchy.structure import build_hierarchy
from navplanner.graphs.hierarchy.via_nodes import ViaNodes, set_roots


@pytest.mark.parametrize("seed", range(5))
def test_the_route_through_each_node_and_its_plateau(seed):
    rng = np.random.default_rng(seed)
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(10, 10)).to_directed()
    tail, head = np.array([edge for edge in grid.edges if rng.random() < 0.9], np.int32).T.copy()
    weight, graph = rng.uniform(1, 3, len(tail)), nx.empty_graph(100, nx.DiGraph)
    graph.add_weighted_edges_from(zip(tail.tolist(), head.tolist(), weight, strict=True))
    source, target = 11, 88
    ahead = nx.single_source_dijkstra_path_length(graph, source)
    behind = nx.single_source_dijkstra_path_length(graph.reverse(), target)
    metric = customize(build_hierarchy(100, tail, head), weight)
    vias, arcs = ViaNodes.allocate(metric.tree), np.empty(200, np.int32)
    set_roots(metric, vias, Seeds.at_nodes(np.array([source, target], np.int32)))
    limits, long_enough = Limits(ahead[target], inf, inf, 0.2 * ahead[target]), 0
    for node in rng.permutation(100).tolist():
        via = metric.tree.rank[node]
        costs = cost_at(metric, vias.trees.forward, via), cost_at(metric, vias.trees.backward, via)
        assert costs == pytest.approx((ahead.get(node, inf), behind.get(node, inf)))
        if inf in costs:
            continue
        path = arcs[: unpack_through(metric, vias.trees, via, arcs, 0)]
        nodes, cost = [source, *head[path].tolist()], route_cost(vias.trees, via)
        assert nodes == nx.dijkstra_path(graph, source, node) + nx.dijkstra_path(graph, node, target)[1:]
        on_plateau = [each for each in nodes if ahead[each] + behind[each] == pytest.approx(cost)]
        if len(set(nodes)) == len(nodes):
            exact = sum(graph.edges[edge]["weight"] for edge in pairwise(nodes) if edge[0] in on_plateau)
            length, _ = measure(metric, vias.trees, via, limits)
            assert length <= exact + 1e-9
            assert length == 0 or length >= max(limits.least_plateau, exact / 1.4 - 1e-9)
            long_enough += length > 0
            if exact >= max(limits.least_plateau, cost - limits.best + 1e-9):
                assert length > 0
    assert long_enough > 15
