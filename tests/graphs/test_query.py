"""Several goals, and frontiers and heuristics of one's own."""

from functools import partial

import networkx as nx
import pytest

import navplanner as nav
from tests.search.own_parts import Alphabetical


def test_a_tuple_or_frozenset_that_is_a_node_is_one_goal():
    graph = nx.path_graph([0, 1, 2, (1, 2), frozenset({1, 2})])
    costs = [nav.find_path(graph, 0, goal).cost for goal in ((1, 2), frozenset({1, 2}), [1, 2], {1, 2}, (2, 1))]
    assert costs == [3, 4, 1, 1, 1]
    with pytest.raises(nav.BadInput, match=r"no node \(9, 9\)"):
        nav.find_path(nx.grid_2d_graph(2, 2), (0, 0), (9, 9))
    with pytest.raises(nav.BadInput, match="at least one"):
        nav.find_path(graph, 0, [])


def test_a_compiled_graph_has_all_of_it():
    graph = nx.cycle_graph(12)
    fast = nav.CompiledGraph(graph)
    for name in ["hierarchy", "ucs", "bidirectional", "iddfs", "idastar", "wastar", nav.QueueFrontier()]:
        assert fast.find_path(0, [5, 9], name).states == (0, 11, 10, 9)
    assert fast.find_path(0, 3, "greedy", heuristic={node: abs(3 - node) for node in graph}).explored == (0, 1, 2, 3)
    with pytest.raises(nav.BadInput, match="hierarchy"):
        fast.find_path(0, 3, "best")


def test_a_frontier_of_ones_own_sees_the_graphs_nodes():
    assert nav.find_path(nx.star_graph("mzcx"), "m", "z", Alphabetical()).explored == tuple("mcxz")


@pytest.mark.parametrize(
    ("heuristic", "message"),
    [({"a": 1}, "no value for 'b'"), ({"a": "far"}, "not a number"), (lambda: 0, r"takes \(state\)"), (3, "or a dict")],
)
def test_a_bad_heuristic(heuristic, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.find_path(nx.path_graph("abc"), "a", "c", heuristic=heuristic)


@pytest.mark.parametrize("goal", [3, [3, 4]])
@pytest.mark.parametrize("is_compiled", [False, True])
def test_greedy_without_a_heuristic_goes_depth_first_and_says_so_once(goal, is_compiled, caplog):
    graph = nx.cycle_graph(9)
    find_path = nav.CompiledGraph(graph).find_path if is_compiled else partial(nav.find_path, graph)
    for _ in range(2):
        assert find_path(0, goal, "greedy") == find_path(0, goal, "dfs")
    assert caplog.text.count("Pass a heuristic") == 1


def test_greedy_is_not_warned_of_where_the_user_knows(caplog):
    graph = nx.path_graph("abc")
    assert nav.find_path(graph, "a", "c", "greedy", heuristic="zero").cost == 2
    assert nav.compare(graph, "a", "c").trials[3].title == "Greedy (no heuristic)"
    assert not caplog.text


def test_a_free_edge_does_not_blind_greedy():
    grid = nx.grid_2d_graph(9, 9)
    nx.set_edge_attributes(grid, 1, "weight")
    grid.edges[(0, 0), (0, 1)]["weight"] = 0
    assert len(nav.find_path(grid, (4, 4), (0, 8), "greedy").explored) == 9
