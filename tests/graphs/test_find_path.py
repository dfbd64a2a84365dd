import copy
import pickle
import random

import networkx as nx
import pytest

import navplanner as nav


@pytest.fixture
def graph():
    #  a --1-- b --1-- c
    #   \------5------/
    return nx.Graph([("a", "b", {"time": 1}), ("b", "c", {"time": 1}), ("a", "c", {"time": 5})])


def test_a_misspelt_weight_names_those_that_exist(graph):
    with pytest.raises(nav.BadInput, match=r"no attribute 'tiem'.*'time'"):
        nav.find_path(graph, "a", "c", weight="tiem")


@pytest.mark.parametrize("value", [-1, float("nan"), "slow", None, [1, 2]])
def test_a_bad_weight_is_refused_wherever_it_is(graph, value):
    graph.add_edge("y", "z", time=value)
    with pytest.raises(nav.BadInput, match="'y', 'z'"):
        nav.find_path(graph, "a", "c", weight="time")


def test_weights_as_text_functions_or_none(graph):
    graph.edges["a", "c"]["time"] = "1.5"
    assert nav.find_path(graph, "a", "c", weight="time").cost == 1.5
    assert nav.find_path(graph, "a", "c", weight=None).cost == 1
    assert nav.find_path(graph, "a", "c", weight=lambda u, v, _: 2 if "b" in (u, v) else None).states == ("a", "b", "c")


def test_edits_reach_find_path_and_never_a_snapshot(graph):
    snapshot, view = nav.CompiledGraph(graph, weight="time"), graph.subgraph("abc")

    def costs():
        return [nav.find_path(one, "a", "c", weight="time").cost for one in (graph, view, copy.deepcopy(graph))]

    assert costs() == [2, 2, 2]
    graph.edges["a", "c"]["time"] = 0.5
    assert costs() == [0.5] * 3
    graph.remove_edge("a", "c")
    graph.edges["a", "b"]["time"] = 7
    assert costs() == [8] * 3
    assert snapshot.cost("a", "c") == pickle.loads(pickle.dumps(snapshot)).cost("a", "c") == 2
    assert nx.utils.graphs_equal(pickle.loads(pickle.dumps(graph)), graph)


def test_astar_is_optimal_under_an_inconsistent_heuristic():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("s", "a", 1), ("s", "b", 1), ("a", "c", 1), ("b", "c", 2), ("c", "g", 3)])
    estimate = {"a": 4, "b": 1}
    for search in (lambda *ends, **options: nav.find_path(graph, *ends, **options), nav.CompiledGraph(graph).find_path):
        assert search("s", "g", heuristic=lambda node, _: estimate.get(node, 0)).cost == 5


def test_a_grid_gets_a_heuristic_by_default():
    grid = nx.grid_2d_graph(30, 30)
    assert len(nav.find_path(grid, (0, 0), (29, 29)).explored) == 59
    assert len(nav.find_path(grid, (0, 0), (29, 29), heuristic="zero").explored) == 900


def test_unknown_nodes_and_heuristics(graph):
    with pytest.raises(nav.BadInput, match="no node 'q'"):
        nav.CompiledGraph(graph).cost("a", "q")
    with pytest.raises(nav.BadInput, match="needs x and y"):
        nav.find_path(graph, "a", "c", heuristic="haversine")


def test_a_graph_without_separators_is_searched_plainly():
    graph, rng = nx.gnm_random_graph(4000, 30_000, seed=1), random.Random(1)
    nx.set_edge_attributes(graph, {edge: rng.random() for edge in graph.edges}, "weight")
    compiled, expected = nav.CompiledGraph(graph), nx.single_source_dijkstra_path_length(graph, 0)
    assert compiled.find_path(0, 9, "hierarchy").explored
    assert compiled.cost(0, 9) == pytest.approx(expected[9])
    assert list(compiled.costs([0], range(50))[0]) == pytest.approx([expected[node] for node in range(50)])


def test_a_long_path_through_the_hierarchy():
    compiled = nav.CompiledGraph(nx.path_graph(50_000))
    assert compiled.find_path(0, 49_999, "hierarchy").states == range(50_000)


def test_coordinates_added_later_are_used_and_the_graph_pickles_without_us(graph):
    nav.find_path(graph, "a", "c")
    for x, node in enumerate("abc"):
        graph.nodes[node].update(x=x, y=0)
    assert nav.find_path(graph, "a", "c", weight="time", heuristic="euclidean").cost == 2
    assert b"navplanner." not in pickle.dumps(graph)
