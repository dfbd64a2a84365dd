"""Every engine against networkx, on random graphs."""

import random
from itertools import pairwise
from math import inf

import networkx as nx
import pytest

import navplanner as nav
from navplanner.search.algorithms import ALGORITHMS
from tests.graphs.random_graphs import assert_walks, costs_to, random_graph

OPTIMAL = ["ucs", "astar", "bidirectional", "idastar", "wastar:1"]


@pytest.mark.parametrize("seed", range(120))
def test_the_five_algorithms_interpreted_and_compiled(seed):
    graph, pairs = random_graph(seed)
    compiled = nav.CompiledGraph(graph)
    for start, goal in pairs:
        for name, algorithm in ALGORITHMS.items():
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


@pytest.mark.parametrize("seed", range(80))
def test_every_algorithm_against_networkx(seed):
    (graph, pairs), rng = random_graph(seed), random.Random(seed)
    for start, goal in pairs[:5]:
        goals = [goal, *rng.choices(list(graph), k=rng.choice([0, 0, 2]))]
        best, hops = costs_to(graph, goals), costs_to(graph, goals, lambda *_: 1)
        inconsistent = {node: best.get(node, 50) * rng.random() for node in graph}
        for heuristic in (None, inconsistent):
            for name in [*OPTIMAL, "wastar:1.5", "iddfs"]:
                if start not in best:
                    with pytest.raises(nav.NoPath):
                        nav.find_path(graph, start, goals, name, heuristic=heuristic)
                    continue
                found = nav.find_path(graph, start, goals, name, heuristic=heuristic)
                assert found.states[-1] in goals
                assert_walks(graph, found, start, found.states[-1])
                if name == "iddfs":
                    assert len(found.actions) == hops[start]
                elif name in OPTIMAL:
                    assert found.cost == pytest.approx(best[start])
                else:
                    assert found.cost <= 1.5 * best[start] + 1e-9


WEIGHTS = {
    "tenths, whose sums tie but for rounding": lambda rng: rng.choice([0.1, 0.2, 0.3]),
    "nearly equal, so that ranks crowd": lambda rng: 1 + rng.random() * 1e-9,
    "one far above the rest": lambda rng: 1e12 if rng.random() < 0.001 else rng.random(),
    "some free and some closed": lambda rng: rng.choice([0, inf, 1, rng.random(), rng.random()]),
    "tiny": lambda rng: rng.random() * 1e-310,
    "huge": lambda rng: rng.random() * 1e200,
}


@pytest.mark.parametrize("weight", WEIGHTS.values(), ids=WEIGHTS)
def test_compiled_search_keeps_its_order_under_awkward_weights(weight):
    graph, rng = nx.grid_2d_graph(70, 70), random.Random(0)
    nx.set_edge_attributes(graph, {edge: weight(rng) for edge in graph.edges}, "weight")
    graph.add_node(far := (1e15, 0))
    compiled, corners = nav.CompiledGraph(graph), [(0, 0), (35, 35), (69, 69), (69, 0), far]

    def explored(find, *question):
        try:
            return find(*question).explored
        except nav.NoPath as failure:
            return failure.explored

    for start, goal in pairwise(corners):
        for name in ("astar", "dijkstra"):
            assert explored(compiled.find_path, start, goal, name) == explored(nav.find_path, graph, start, goal, name)


def test_a_hub_whose_edges_weigh_nearly_the_same_is_searched_in_order():
    graph = nx.DiGraph((0, leaf, {"weight": 1 + leaf * 1e-12}) for leaf in range(1, 5001))
    assert nav.CompiledGraph(graph).find_path(0, 5000, "dijkstra").explored == tuple(range(5001))


@pytest.mark.filterwarnings("error")
def test_the_largest_float_is_a_weight_like_any_other():
    assert nav.CompiledGraph(nx.Graph([(0, 1, {"weight": 1.7e308})])).find_path(0, 1).cost == 1.7e308


def test_positions_too_far_apart_to_measure_mislead_no_search():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("start", "goal", 9), ("start", "far", 1), ("far", "goal", 1)])
    nx.set_node_attributes(graph, {"start": (0, 0), "goal": (1, 0), "far": (1e200, 0)}, "pos")
    graph.add_weighted_edges_from([("start", "farther", 20), ("farther", "goal", 20)])
    graph.nodes["farther"]["pos"] = (2e200, 0)
    assert nav.find_path(graph, "start", "goal").cost == nav.CompiledGraph(graph).find_path("start", "goal").cost == 2
