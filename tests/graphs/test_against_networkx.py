"""Every engine against networkx, on random graphs with parallel edges, loops, zero weights and islands."""

import random
from itertools import pairwise
from math import inf

import networkx as nx
import pytest

import navplanner as nav
from navplanner.search.algorithms import ALGORITHMS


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


@pytest.mark.parametrize("seed", range(120))
def test_the_five_algorithms_interpreted_and_compiled(seed):
    graph, pairs = random_graph(seed)
    compiled = nav.CompiledGraph(graph)
    for start, goal in pairs:
        for name, algorithm in ALGORITHMS.items():
            if name == "greedy" and not (graph.nodes[start] or isinstance(start, tuple)):
                continue  # without positions, it has no heuristic
            if not nx.has_path(graph, start, goal):
                with pytest.raises(nav.NoPath) as interpreted:
                    nav.find_path(graph, start, goal, name)
                with pytest.raises(nav.NoPath) as fast:
                    compiled.find_path(start, goal, name)
                assert set(interpreted.value.explored) == nx.descendants(graph, start) | {start}
                assert fast.value.explored == interpreted.value.explored
                continue
            solution = nav.find_path(graph, start, goal, name)
            assert_walks(graph, solution, start, goal)
            assert compiled.find_path(start, goal, name) == solution
            if algorithm.uses_cost:
                assert solution.cost == pytest.approx(nx.dijkstra_path_length(graph, start, goal))
            if name == "bfs":
                assert len(solution.actions) == nx.shortest_path_length(graph, start, goal)


@pytest.mark.parametrize("seed", range(200))
def test_the_hierarchy(seed):
    graph, _ = random_graph(seed)
    compiled, nodes = nav.CompiledGraph(graph), list(graph)
    table = compiled.costs(nodes, nodes[::-1])
    for row, start in enumerate(nodes[:15]):
        lengths = nx.single_source_dijkstra_path_length(graph, start)
        expected = [lengths.get(goal, inf) for goal in nodes[::-1]]
        assert list(table[row]) == pytest.approx(expected)
        assert [compiled.cost(start, goal) for goal in nodes[::-1]] == pytest.approx(expected)
        for goal in lengths:
            assert_walks(graph, compiled.find_path(start, goal, "hierarchy"), start, goal)
