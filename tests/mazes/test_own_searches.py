from io import BytesIO
from math import inf
from queue import Queue
from threading import Lock

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import navplanner as nav
from tests.mazes.test_maze import outcome

TERRAIN = "S99E\n1111"


def misleading(cell, goal):
    return 100 * cell[0]


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("algorithm", ["astar", "ucs", "bidirectional", "idastar", "iddfs", "wastar:1.5"])
def test_every_algorithm_against_networkx_with_several_goals(algorithm, diagonal):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        costs = rng.choice([1, 2, 0.7 if seed % 2 else 7, inf], (6, 7))
        start, *goals = map(tuple, rng.permutation(np.argwhere(costs < inf))[: 2 + seed % 3].tolist())
        maze = nav.Maze.from_costs(costs, diagonal=diagonal, start=start, goal=goals)
        lengths = nx.shortest_path_length(maze.graph, start, weight=None if algorithm == "iddfs" else "weight")
        best, result = min(lengths.get(goal, inf) for goal in goals), outcome(maze, algorithm)
        assert set(maze.ranks(algorithm)) == set(result.explored)
        if best == inf:
            assert isinstance(result, nav.NoPath)
            continue
        assert result.states[-1] == result.maze.goal in goals
        assert result.cost == pytest.approx(nx.path_weight(maze.graph, result.states, "weight"))
        if algorithm == "iddfs":
            assert len(result.actions) == best
        else:
            assert best - 1e-6 <= result.cost <= best * (1.5 if algorithm == "wastar:1.5" else 1) + 1e-6


def test_a_frontier_of_ones_own_explores_like_its_algorithm():
    maze = nav.Maze.from_array(np.eye(6, k=2), diagonal=True, start=(5, 0), goal=(0, 5))
    for name, frontier in (("dfs", nav.StackFrontier()), ("astar", nav.PriorityFrontier())):
        own, named = outcome(maze, frontier), outcome(maze, name)
        assert nav.draw_maze(maze, own, costs=True) == nav.draw_maze(maze, named, costs=True)
        assert (own.explored, own.cost) == (named.explored, named.cost)


def test_a_heuristic_of_ones_own_is_used_shown_and_measured():
    maze = nav.Maze.parse(TERRAIN)
    solution = maze.solve("astar", heuristic=misleading)
    assert solution == maze.solve(heuristic={cell: misleading(cell, None) for cell in maze.graph})
    assert nav.draw_maze(maze, solution, costs=True).startswith("  S [ 9][18]  E")
    (trial,) = maze.compare("astar", heuristic=misleading).trials
    assert (trial.cost, trial.optimal, trial.excess) == (19, False, pytest.approx(2.8))


@pytest.mark.parametrize("suffix", [".png", ".gif", ".html"])
def test_any_search_can_be_saved(tmp_path, suffix):
    maze = nav.Maze.parse(TERRAIN, goal=[(0, 3), (1, 3)])
    comparison = maze.compare(["iddfs", "idastar", "bidirectional", "wastar:3", nav.QueueFrontier()], max_states=9)
    assert comparison.trials[0].gave_up
    for result in (comparison, maze.solve(nav.StackFrontier()), maze.solve("wastar:3", heuristic=misleading)):
        nav.save(result, tmp_path / f"search{suffix}")
        assert (tmp_path / f"search{suffix}").stat().st_size > 1000


def test_a_search_of_the_graph_is_drawn_on_the_maze():
    maze = nav.Maze.parse("S99E#1\n1111#1")
    assert nav.draw_maze(maze, nav.find_path(maze.graph, (0, 0), (0, 3))) == "S99E#1\n....#1"
    with pytest.raises(nav.NoPath) as failure:
        nav.find_path(maze.graph, (0, 5), (0, 3))
    assert nav.draw_maze(maze, failure.value, explored=True) == "199E#S\n1111#░"
    for graph, start, goal in ((nx.path_graph(3), 0, 2), (nx.Graph([((0, 0), (0, 3))]), (0, 0), (0, 3))):
        with pytest.raises(nav.BadInput, match="search of its graph"):
            nav.draw_maze(maze, nav.find_path(graph, start, goal))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "iddfs", "compiled": True}, "can be compiled"),
        ({"algorithm": "jps", "goal": [(0, 1), (0, 2)]}, "one goal"),
        ({"goal": []}, "from 1 to"),
        ({"heuristic": {}}, "no value for"),
        ({"algorithm": nav.QueueFrontier}, "brackets"),
    ],
)
def test_bad_questions(options, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.Maze.parse("A.B").solve(**options)


def test_mazes_and_outcomes_show_as_small_pictures_in_a_notebook():
    maze = nav.Maze.parse("S9E#1\n111#1")
    for result in (maze, maze.solve(), outcome(maze, "bfs", goal=(0, 4))):
        assert result._repr_html_() is None
        assert Image.open(BytesIO(png := result._repr_png_())).format == "PNG"
        assert len(png) < 5000


class OnAQueue(nav.Frontier):
    revises = False

    def __init__(self, log=None):
        self.queue, self.log = Queue(), log

    def push(self, node, cost, estimate):
        self.queue.put(node)

    def pop(self):
        return self.queue.get()

    def is_empty(self):
        return self.queue.empty()


def test_a_frontier_may_hold_what_cannot_be_copied():
    maze = nav.Maze.parse(TERRAIN)
    assert [trial.cost for trial in maze.compare([OnAQueue(), "bfs"]).trials] == [19, 19]
    assert maze.ranks(OnAQueue()) == maze.ranks("bfs")
    assert maze.solve(OnAQueue(log=Lock())).cost == 19
    assert nav.find_path(maze.graph, maze.start, maze.goal, OnAQueue(log=Lock())).cost == 19
    with pytest.raises(nav.BadInput, match="__deepcopy__"):
        maze.compare(OnAQueue(log=Lock()))


@pytest.mark.parametrize("make", [lambda: "astar", lambda: "bfs", lambda: nav.PriorityFrontier(lambda g, h: g + 3 * h)])
def test_a_search_of_the_graph_shows_the_costs_that_the_maze_would(make):
    maze = nav.Maze.parse(TERRAIN)
    found = nav.find_path(maze.graph, maze.start, maze.goal, make())
    assert nav.draw_maze(maze, found, costs=True) == nav.draw_maze(maze, maze.solve(make()), costs=True)


def test_a_heuristic_is_checked_against_every_goal():
    maze = nav.Maze.parse("B.A..B")
    assert nav.check_heuristic(maze, heuristic=lambda cell, goal: abs(cell[1] - goal[1]))
    assert nav.check_heuristic(maze, heuristic=lambda cell: cell[1]).overestimate == ((0, 5), 5, 0)


def test_a_maze_is_traced_and_compared_like_a_graph():
    maze = nav.Maze.parse(TERRAIN)
    assert [step.taken.state for step in nav.trace(maze).steps] == list(maze.solve().explored)
    assert nav.compare(maze, goal=(1, 1), algorithms="ucs").trials[0].cost == 2


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("name", ["manhattan", "euclidean", "octile", "zero"])
def test_a_named_heuristic_is_sound(name, diagonal, tmp_path):
    costs = np.random.default_rng(1).choice([0.5, 0.5, 0.5, 3], (9, 9))
    maze = nav.Maze.from_costs(costs, diagonal=diagonal, start=(0, 0), goal=(8, 7))
    solution = maze.solve(heuristic=name)
    assert solution.cost == pytest.approx(nx.dijkstra_path_length(maze.graph, (0, 0), (8, 7)))
    assert nav.check_heuristic(maze, heuristic=name)
    assert nav.trace(maze, heuristic=name).solution.explored == tuple(solution.explored)
    assert (len(solution.explored) < len(maze.solve("ucs").explored)) == (name != "zero")
    nav.save(maze.compare(heuristic=name), tmp_path / "replay.html")


def test_another_goal_keeps_a_heuristic_that_can_follow_it():
    maze, goal = nav.Maze.parse("A...\n....\n...B"), (2, 0)
    blind, informed = (maze.solve(name, goal=goal).explored for name in ("dijkstra", "astar"))
    assert blind != informed
    for heuristic in ("zero", lambda cell, goal: 0):
        assert maze.under(heuristic).solve(goal=goal).explored == blind
    assert maze.under(lambda cell: 0).solve(goal=goal).explored == informed
