"""Weighted A*, bidirectional search, deepening, several goals, and frontiers and heuristics of one's own."""

import csv
import pickle
import random
from math import inf

import networkx as nx
import pytest

import navplanner as nav
from navplanner.render.results import kind_of
from navplanner.search.algorithms import ALL_ALGORITHMS
from tests.graphs.test_against_networkx import assert_walks, random_graph

OPTIMAL = ["ucs", "astar", "bidirectional", "idastar", "wastar:1"]


def costs_to(graph, goals, weight="weight"):
    backward = graph.reverse() if graph.is_directed() else graph
    return nx.multi_source_dijkstra_path_length(backward, set(goals), weight=weight)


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


@pytest.mark.parametrize("seed", range(40))
def test_a_trace_is_of_the_same_search_and_predicts_each_step(seed):
    graph, pairs = random_graph(seed)
    (start, goal), rng = pairs[0], random.Random(seed)
    for heuristic in ("zero", {node: rng.randint(0, 4) for node in graph}):
        for name in ALL_ALGORITHMS:
            trace = nav.trace(graph, start, goal, name, heuristic=heuristic)
            try:
                plain = nav.find_path(graph, start, goal, name, heuristic=heuristic)
            except nav.NoPath as failure:
                plain = failure
            assert [step.taken.state for step in trace.steps] == list(plain.explored)
            for waiting, step in zip(trace.frontiers(), trace.steps[1:], strict=False):
                assert (waiting == []) if step.roots else (waiting[0] == step.taken)


@pytest.mark.parametrize("seed", range(60))
def test_the_check_of_a_heuristic_against_networkx(seed):
    (graph, pairs), rng = random_graph(seed), random.Random(seed)
    goal = pairs[0][1]
    best = costs_to(graph, [goal])
    exact = {node: best.get(node, inf) for node in graph}
    assert nav.check_heuristic(graph, goal, exact)
    assert nav.check_heuristic(graph, goal)

    node = rng.choice(list(best))
    check = nav.check_heuristic(graph, goal, exact | {node: best[node] + 1})
    assert check.overestimate == (node, best[node] + 1, pytest.approx(best[node]))
    assert (check.admissible, check.consistent, check.inconsistency.state) == (False, False, node)


def test_the_check_of_a_heuristic_on_a_maze():
    maze = nav.Maze.parse("A..\n...\n..B", diagonal=True)
    check = nav.check_heuristic(maze, heuristic=lambda cell, goal: goal[0] - cell[0] + goal[1] - cell[1])
    assert check.overestimate == ((0, 0), 4, pytest.approx(8**0.5))
    with pytest.raises(nav.BadInput, match="heuristic="):
        nav.check_heuristic(maze, lambda cell: 0)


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


class Alphabetical(nav.QueueFrontier):
    def pop(self):
        node = min(self.nodes, key=lambda node: node.state)
        self.nodes.remove(node)
        return node


def test_a_frontier_of_ones_own_sees_the_graphs_nodes():
    assert nav.find_path(nx.star_graph("mzcx"), "m", "z", Alphabetical()).explored == tuple("mcxz")


@pytest.mark.parametrize(
    ("heuristic", "message"),
    [({"a": 1}, "no value for 'b'"), ({"a": "far"}, "not a number"), (lambda: 0, r"takes \(state\)"), (3, "or a dict")],
)
def test_a_bad_heuristic(heuristic, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.find_path(nx.path_graph("abc"), "a", "c", heuristic=heuristic)


class Counting(nav.Problem):
    """Endless in both directions."""

    goal = 5

    def actions(self, number):
        return [1, -1]

    def result(self, number, step):
        return number + step

    def is_goal(self, number):
        return number == self.goal

    def predecessors(self, number):
        return [(number - step, step) for step in self.actions(number)]


def test_greedy_says_that_it_has_no_heuristic():
    graph = nx.path_graph("abc")
    for search in (
        lambda: nav.find_path(graph, "a", "c", "greedy"),
        lambda: nav.find_path(graph, "a", ["b", "c"], "greedy"),
        lambda: nav.CompiledGraph(graph).find_path("a", "c", "greedy"),
        lambda: nav.solve(Counting(0), "greedy"),
    ):
        with pytest.raises(nav.BadInput, match="heuristic"):
            search()
    assert nav.find_path(graph, "a", "c", "greedy", heuristic="zero").cost == 2
    assert nav.compare(graph, "a", "c").trials[3].title == "Greedy (no heuristic)"


def test_a_free_edge_does_not_blind_greedy():
    grid = nx.grid_2d_graph(9, 9)
    nx.set_edge_attributes(grid, 1, "weight")
    grid.edges[(0, 0), (0, 1)]["weight"] = 0
    assert len(nav.find_path(grid, (4, 4), (0, 8), "greedy").explored) == 9


@pytest.mark.parametrize("name", [name for name in ALL_ALGORITHMS if name != "dfs"])
def test_on_an_endless_problem(name):
    for heuristic in (lambda number: abs(5 - number), lambda number, goal: abs(goal - number)):
        assert nav.solve(Counting(0), name, heuristic=heuristic).actions == (1,) * 5
    with pytest.raises(nav.GaveUp) as failure:
        nav.solve(Counting(0.5), algorithm=name, heuristic=abs, max_states=50)
    assert len(failure.value.explored) == 50


def test_deepening_has_a_limit_by_default(monkeypatch):
    monkeypatch.setattr("navplanner.search.solve.MAX_STATES", 99)
    with pytest.raises(nav.GaveUp, match="99 states"):
        nav.solve(Counting(0.5), "iddfs")


def test_bidirectional_search_says_what_a_problem_lacks(monkeypatch):
    monkeypatch.delattr(Counting, "predecessors")
    with pytest.raises(nav.BadInput, match="predecessors"):
        nav.solve(Counting(0), "bidirectional")


@pytest.mark.parametrize("options", [{"algorithm": "wastar:0.5"}, {"algorithm": "wastar:x"}, {"max_states": 0}])
def test_bad_options(options):
    with pytest.raises(nav.BadInput, match="1 or more"):
        nav.solve(Counting(0), **options)


def test_comparing_on_a_problem():
    comparison = nav.compare(Counting(0), algorithms=["dfs", "bfs"], max_states=100)
    assert [(trial.cost, trial.gave_up) for trial in comparison.trials] == [(inf, True), (5, False)]
    assert "gave up" in nav.comparison_table(comparison)


def test_comparing_on_a_graph_finds_the_optimum_despite_the_heuristic(tmp_path):
    graph = nx.Graph([("a", "b", {"km": 1}), ("b", "c", {"km": 1}), ("a", "c", {"km": 3})])
    algorithms = {"Too high": "astar", "Mine": Alphabetical()}
    comparison = nav.compare(graph, "a", "c", algorithms, weight="km", heuristic={"a": 0, "b": 9, "c": 0})
    assert kind_of(comparison) == "graph comparison"
    assert (comparison.subject.start, comparison.subject.goals) == ("a", ("c",))
    nav.save(pickle.loads(pickle.dumps(comparison)), tmp_path / "table.csv")
    rows = csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines())
    assert [(row["title"], row["excess"]) for row in rows] == [("Too high", "0.5"), ("Mine", "0.5")]


def test_a_long_trace_is_cut_short_and_says_so():
    lines = str(nav.trace(nx.star_graph(300), 0, 300, "bfs")).splitlines()
    assert lines[1].endswith("12 (1)  and 288 more")
    assert lines[-3:] == ["and 101 more steps", "Path: 0 → 300", "Cost: 1"]


def test_a_trace_with_no_step():
    assert "no path" in str(nav.trace(nx.empty_graph(2), 0, 1, "idastar", heuristic={0: inf, 1: 0}))
