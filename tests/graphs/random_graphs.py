"""Random graphs with parallel edges, loops, zero weights and islands, and what networkx says of them."""

import random
from itertools import pairwise

import networkx as nx
import pytest


def random_graph(seed):
    rng = random.Random(seed)
    graph = rng.choice([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])()
    layout = rng.choice(["none", "degrees", "plane", "grid"])
    nodes = [divmod(n, 7) if layout == "grid" else f"n{n}" for n in range(rng.randint(1, 60))]
    for node in nodes:
        position = {"degrees": {"lat": rng.uniform(-80, 80), "lon": rng.uniform(-180, 180)}}
        position["plane"] = {"x": rng.uniform(0, 1000), "y": rng.uniform(0, 1000)}
        graph.add_node(node, **position.get(layout, {}))
    draw = rng.choice([lambda: rng.randint(0, 2), lambda: rng.randint(1, 3), lambda: rng.uniform(0.1, 10)])
    for _ in range(rng.randint(0, 3 * len(nodes))):
        graph.add_edge(rng.choice(nodes), rng.choice(nodes), weight=draw())
    return graph, [(rng.choice(nodes), rng.choice(nodes)) for _ in range(12)]


def assert_walks(graph, solution, start, goal):
    assert (solution.states[0], solution.states[-1]) == (start, goal)
    assert len(set(solution.states)) == len(solution.states)
    assert [edge[:2] for edge in solution.actions] == list(pairwise(solution.states))
    assert solution.cost == pytest.approx(sum(graph.edges[edge]["weight"] for edge in solution.actions))


def costs_to(graph, goals, weight="weight"):
    backward = graph.reverse() if graph.is_directed() else graph
    return nx.multi_source_dijkstra_path_length(backward, set(goals), weight=weight)
