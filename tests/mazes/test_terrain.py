import pickle
from math import inf, sqrt

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import navplanner as nav
from tests.mazes.test_maze import outcome, reference_graph

KINDS = {
    "digits": range(1, 10),
    "bytes": [200, 255],
    "free": [0, 1, 5],
    "nothing": [0],
    "tenths": [0.1, 0.2, 0.3],
    "single tenths": np.float32([0, 1.2, 2.4, 25.5]),
    "large tenths": [1, 1.1, 2.2, 70.3],
    "large": [1, 256, 900],
    "irrational": [1, sqrt(2), sqrt(3)],
    "wide": [0, 2, 1e6],
}


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_both_engines_agree_with_each_other_and_with_networkx(kind, diagonal):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        costs = rng.choice(KINDS[kind], rng.integers(1, 16, 2)) * 1.0
        walls = rng.random(costs.shape) < 0.2
        start, goal = (tuple(cell) for cell in rng.integers(costs.shape, size=(2, 2)))
        walls[start] = walls[goal] = False
        costs[walls] = inf
        maze = nav.Maze.from_costs(costs, diagonal=diagonal, start=start, goal=goal)
        graph = reference_graph(walls, diagonal).to_directed()
        for _, entered, edge in graph.edges(data=True):
            edge["weight"] = edge.get("weight", 1) * float(costs[entered])
        assert set(maze.graph.edges(data="weight")) == set(graph.edges(data="weight"))
        assert np.array_equal(maze.costs, costs)
        optimum = nx.single_source_dijkstra_path_length(graph, start).get(goal, inf)
        for algorithm in ("dfs", "bfs", "greedy", "dijkstra", "astar"):
            result, compiled = (outcome(maze, algorithm, compiled=flag) for flag in (False, True))
            assert (result.explored, result.states, result.cost) == (compiled.explored, compiled.states, compiled.cost)
            assert len(set(result.explored)) == len(result.explored)
            if result.states:
                assert result.cost == pytest.approx(nx.path_weight(graph, result.states, "weight"))
            if algorithm in ("dijkstra", "astar"):
                assert result.cost == pytest.approx(optimum)


def test_a_move_costs_the_cell_that_it_enters():
    maze = nav.Maze.from_costs([[7, 9], [9, 2]], diagonal=True, start=(0, 0), goal=(1, 1))
    assert pickle.loads(pickle.dumps(maze)).solve().cost == 2 * sqrt(2)
    assert nav.Maze.parse("A.B").costs is None


def test_ranks_are_in_the_terrains_own_units():
    maze = nav.Maze.from_costs([[0.5, 0.5, 2]], start=(0, 0), goal=(0, 2))
    assert maze.ranks("astar") == {(0, 0): 1, (0, 1): 1, (0, 2): 2.5}


@pytest.mark.parametrize("side", [1000, 1100])
def test_costs_that_use_up_the_labels(side):
    maze = nav.Maze.from_costs(np.full((side, side), 255), start=(0, 0))
    assert [maze.solve(goal=(row, 9)).cost for row in range(3)] == [255 * 9, 255 * 10, 255 * 11]


@pytest.mark.parametrize(
    ("costs", "message"),
    [([[1, -2]], r"\(0, 1\) costs -2"), ([[np.nan]], "costs nan"), ([[True]], "from_array"), ([1], "2-D")],
)
def test_bad_costs_are_refused(costs, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.Maze.from_costs(costs)


def test_jump_points_are_refused():
    with pytest.raises(nav.BadInput, match="without terrain"):
        nav.Maze.from_costs([[1, 2]]).solve("jps", (0, 0), (0, 1))


def test_printouts_show_the_terrain():
    maze = nav.Maze.from_costs([[1, 9, 1, inf], [1, 1, 1, 4]], start=(0, 0), goal=(0, 2))
    assert nav.draw_maze(maze, maze.solve()) == "A9B#\n...4"
    assert nav.draw_maze(nav.Maze.from_costs([[10, 50, 90]])) == "159\nDigits grade the costs, from 10 to 90."


@pytest.mark.parametrize("name", ["maze.png", "maze.gif"])
def test_pictures_darken_dear_cells(tmp_path, name):
    nav.save(nav.Maze.from_costs([[1, 1, 1, 5, 9]]).solve("astar", (0, 1), (0, 0)), tmp_path / name)
    with Image.open(tmp_path / name) as image:
        middling, dear = (sum(image.convert("RGB").getpixel((34 + 36 * column, 60))) for column in (3, 4))
    assert dear + 100 < middling < 650


@pytest.mark.parametrize("dearest", [1.00001, 9, 900])
def test_fractional_costs_on_a_larger_field_even_where_their_ranks_crowd(dearest):
    costs = np.random.default_rng(0).uniform(1, dearest, (120, 120))
    maze = nav.Maze.from_costs(costs, start=(0, 0), goal=(119, 110))
    for algorithm in ("astar", "dijkstra"):
        assert maze.solve(algorithm, compiled=True) == maze.solve(algorithm, compiled=False)
    assert len(maze.views.compiled.searchers.value) == (2 if dearest < 2 else 1)


def test_a_free_field_whose_only_dear_cell_is_walled_in():
    maze = nav.Maze.from_costs([[sqrt(2), inf, 0, 0]], start=(0, 2), goal=(0, 3))
    assert maze.solve(compiled=True).cost == 0


@pytest.mark.parametrize("precision", [np.float32, np.float64])
def test_tenths_are_searched_as_the_whole_numbers_that_they_stand_for(precision):
    whole = np.random.default_rng(0).choice([10, 12, 27, 51], (40, 40))
    first, second = (
        nav.Maze.from_costs(costs, start=(0, 0), goal=(39, 30)) for costs in (whole, (whole / 10).astype(precision))
    )
    assert first.solve(compiled=True).explored == second.solve(compiled=True).explored
    assert second.views.compiled.fits_labels
