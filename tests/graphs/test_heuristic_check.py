import random
from math import inf

import pytest

import navplanner as nav
from tests.graphs.random_graphs import costs_to, random_graph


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
