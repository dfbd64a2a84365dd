import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from math import sqrt

import networkx as nx
import numpy as np
import pytest

import navplanner as nav
from tests.conftest import DATA


def random_maze(seed, diagonal):
    rng = np.random.default_rng(seed)
    walls = rng.random(rng.integers(1, 19, 2)) < rng.choice([0, 0.1, 0.25, 0.4])
    start, goal = (tuple(cell) for cell in rng.integers(walls.shape, size=(2, 2)))
    walls[start] = walls[goal] = False
    return nav.Maze.from_array(walls, diagonal=diagonal, start=start, goal=goal), walls


def reference_graph(walls, diagonal):
    graph = nx.grid_2d_graph(*walls.shape)
    if diagonal:
        for row, column in np.ndindex(walls.shape[0] - 1, walls.shape[1] - 1):
            if not walls[row : row + 2, column : column + 2].any():
                graph.add_edge((row, column), (row + 1, column + 1), weight=sqrt(2))
                graph.add_edge((row + 1, column), (row, column + 1), weight=sqrt(2))
    graph.remove_nodes_from(map(tuple, np.argwhere(walls)))
    return graph


def outcome(maze, algorithm, **options):
    try:
        return maze.solve(algorithm, **options)
    except nav.NoPath as failure:
        return failure


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("algorithm", ["dfs", "bfs", "dijkstra", "ucs", "greedy", "astar", "jps"])
def test_both_engines_agree_with_each_other_and_with_networkx(algorithm, diagonal):
    for seed in range(120):
        maze, walls = random_maze(seed, diagonal)
        graph = reference_graph(walls, diagonal)
        result, compiled = (outcome(maze, algorithm, compiled=flag) for flag in (False, True))
        assert (result.explored, result.states, result.cost) == (compiled.explored, compiled.states, compiled.cost)
        assert len(set(result.explored)) == len(result.explored)
        if not nx.has_path(graph, maze.start, maze.goal):
            assert isinstance(result, nav.NoPath)
            assert algorithm == "jps" or set(result.explored) == nx.node_connected_component(graph, maze.start)
            continue
        assert (result.states[0], result.states[-1]) == (maze.start, maze.goal)
        edges = [maze.graph.edges[edge] for edge in pairwise(result.states)]
        assert list(result.actions) == [edge["action"] for edge in edges]
        assert result.cost == pytest.approx(sum(edge["weight"] for edge in edges), rel=1e-14)
        if algorithm == "bfs":
            assert len(result.actions) == nx.shortest_path_length(graph, maze.start, maze.goal)
        if algorithm in ("dijkstra", "astar", "jps"):
            assert result.cost == pytest.approx(nx.dijkstra_path_length(graph, maze.start, maze.goal))


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_graph_and_the_accessors_show_the_same_grid(diagonal):
    for seed in range(30):
        maze, walls = random_maze(seed, diagonal)
        graph = reference_graph(walls, diagonal).to_directed()
        assert set(maze.graph) == set(graph)
        assert set(maze.graph.edges(data="weight")) == set(graph.edges(data="weight", default=1))
        assert set(maze.neighbours(maze.start)) == set(graph[maze.start])
        assert np.array_equal(maze.walls, walls)


def test_moves_are_named_as_seen_on_the_page():
    assert nav.Maze.parse("   \n # \nA#B").solve().actions == ("up", "up", "right", "right", "down", "down")
    assert nav.Maze.parse("B.\n.A", diagonal=True).solve().actions == ("up-left",)


def test_diagonal_moves_cut_no_corners():
    assert nav.Maze.parse("A#\n.B", diagonal=True).solve().cost == 2
    with pytest.raises(nav.NoPath):
        nav.Maze.parse("A#\n#B", diagonal=True).solve()


def test_the_sample_mazes():
    assert nav.Maze.read(DATA / "mazes/crossroads.txt").solve().cost == 18
    assert not nav.Maze.read(DATA / "mazes/crossroads-blocked.txt").compare().found
    trials = nav.Maze.read(DATA / "mazes/detour.txt").compare().trials
    assert [trial.algorithm for trial in trials if not trial.optimal] == ["dfs", "greedy"]


def test_jump_points_cross_an_open_field_in_two_jumps():
    maze = nav.Maze.from_array(np.zeros((50, 90)), diagonal=True, start=(0, 0), goal=(49, 89))
    assert maze.solve("jps").explored == ((0, 0), (49, 49), (49, 89))


def test_a_path_of_a_million_cells():
    solution = nav.Maze.parse("A" + "." * 999_999 + "B").solve()
    assert (solution.cost, solution.states[-1], solution.actions[-1]) == (1_000_000, (0, 1_000_000), "right")


def test_a_maze_of_4096_by_4096_outlasts_its_labels():
    walls = np.zeros((4096, 4096), bool)
    walls[:-1, 2000] = True
    maze = nav.Maze.from_array(walls, start=(4000, 1990))
    for shift in range(20):  # its labels run out every 15 searches
        assert maze.solve(goal=(4000, 2010 + shift)).cost == 2 * 95 + 20 + shift
    assert maze.solve(start=(0, 0), goal=(4095, 4095)).cost == 8190
    with pytest.raises(nav.BadInput, match="needs no graph"):
        _ = maze.graph


def test_a_frontier_that_outgrows_its_heap_loses_nothing():
    maze = nav.Maze.from_array(np.zeros((3, 300)), diagonal=True, start=(1, 0), goal=(1, 299))
    assert maze.solve(compiled=True) == maze.solve(compiled=False)
    assert maze.views.compiled.searchers.value.popitem()[1].space.record.workspace.heap.capacity > 600


def test_many_threads_solve_one_maze():
    walls = np.random.default_rng(0).random((300, 300)) < 0.2
    cells = np.argwhere(~walls)[::700]
    maze = nav.Maze.from_array(walls)

    def solve(number):
        result = outcome(maze, ("astar", "bfs", "jps")[number % 3], start=cells[number], goal=cells[-number])
        return result.cost, len(result.explored)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, range(len(cells)))) == list(map(solve, range(len(cells))))


def test_mazes_and_outcomes_can_be_pickled():
    maze = nav.Maze.parse("A.#.\n.B#.")
    solution, blocked = maze.solve(compiled=True), outcome(maze, "bfs", goal=(0, 3))
    assert pickle.loads(pickle.dumps(solution)) == solution == pickle.loads(pickle.dumps(maze)).solve()
    assert pickle.loads(pickle.dumps(blocked)).explored == blocked.explored


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": (0, 1)}, r"start \(0, 1\) is a wall"),
        ({"goal": (2, 0)}, "outside the maze"),
        ({"goal": (0, -1)}, "outside the maze"),
        ({"goal": (0.5, 1)}, "whole numbers"),
        ({"goal": (1, 1, 1)}, "whole numbers"),
        ({"algorithm": "hierarchy"}, "idastar, jps"),
    ],
)
def test_bad_questions(options, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.Maze.parse("A#\n.B").solve(**options)
