import pickle
import random

import networkx as nx
import pytest

import navplanner as nav
from navplanner.search.algorithms import ALGORITHMS

SOLVED = (1, 2, 3, 4, 5, 6, 7, 8, 0)
SLIDES = {"up": -3, "down": 3, "left": -1, "right": 1}


class EightPuzzle(nav.Problem):
    def actions(self, tiles):
        row, column = divmod(tiles.index(0), 3)
        allowed = {"up": row > 0, "down": row < 2, "left": column > 0, "right": column < 2}
        return [slide for slide in SLIDES if allowed[slide]]

    def result(self, tiles, slide):
        moved = tiles[tiles.index(0) + SLIDES[slide]]
        return tuple({0: moved, moved: 0}.get(tile, tile) for tile in tiles)

    def is_goal(self, tiles):
        return tiles == SOLVED

    def estimate(self, tiles):
        return sum(
            abs(place // 3 - (tile - 1) // 3) + abs(place % 3 - (tile - 1) % 3)
            for place, tile in enumerate(tiles)
            if tile
        )


class Roads(nav.Problem):
    """`roads[here][there]` is a cost."""

    def __init__(self, roads, start, goal, estimates=()):
        super().__init__(start)
        self.roads, self.goal, self.estimates = roads, goal, dict(estimates)

    def actions(self, state):
        return self.roads.get(state, ())

    def result(self, state, action):
        return action

    def action_cost(self, state, action, next_state):
        return self.roads[state][next_state]

    def is_goal(self, state):
        return state == self.goal

    def estimate(self, state):
        return self.estimates.get(state, 0)


FORK = {"s": {"a": 1, "b": 2}, "a": {"c": 9}, "b": {"d": 1}, "c": {"g": 1}, "d": {"e": 1}, "e": {"g": 1}}


def test_a_star_solves_one_of_the_two_hardest_eight_puzzles():
    puzzle = EightPuzzle((8, 6, 7, 2, 5, 4, 3, 0, 1))
    solution = nav.solve(puzzle)
    assert solution.cost == len(solution.actions) == 31
    assert list(map(puzzle.result, solution.states, solution.actions)) == list(solution.states[1:])
    assert solution.states[-1] == SOLVED


def test_an_estimate_spares_most_of_the_work():
    puzzle = EightPuzzle((0, 5, 2, 1, 8, 3, 4, 7, 6))
    blind, informed = nav.solve(puzzle, nav.QueueFrontier()), nav.solve(puzzle, nav.PriorityFrontier())
    assert blind.cost == informed.cost == 8
    assert 10 * len(informed.explored) < len(blind.explored)


@pytest.mark.parametrize(
    ("algorithm", "explored", "path"),
    [("dfs", "sbdeg", "sbdeg"), ("bfs", "sabcdg", "sacg"), ("dijkstra", "sabdeg", "sbdeg")],
)
def test_the_frontier_decides_the_order(algorithm, explored, path):
    solution = nav.solve(Roads(FORK, "s", "g"), ALGORITHMS[algorithm].frontier())
    assert ("".join(solution.explored), "".join(solution.states)) == (explored, path)


def test_a_frontier_of_your_own():
    class Alphabetical(nav.Frontier):
        def __init__(self):
            self.nodes = []

        def push(self, node, cost, estimate):
            self.nodes = sorted([*self.nodes, node], key=lambda waiting: waiting.state)

        def pop(self):
            return self.nodes.pop(0)

        def is_empty(self):
            return not self.nodes

    solution = nav.solve(Roads(FORK, "s", "g"), Alphabetical())
    assert ("".join(solution.explored), solution.cost) == ("sabcdeg", 5)


def test_an_inconsistent_estimate_reopens_a_state():
    roads = {"s": {"a": 1, "c": 3}, "a": {"c": 1}, "c": {"g": 3}}
    solution = nav.solve(Roads(roads, "s", "g", {"a": 4}))
    assert (solution.cost, "".join(solution.explored)) == (5, "scacg")


@pytest.mark.parametrize("seed", range(30))
def test_a_star_is_optimal_under_any_admissible_estimate(seed):
    rng = random.Random(seed)
    graph = nx.gnm_random_graph(25, 90, seed=seed, directed=True)
    nx.add_path(graph, range(25))
    roads = {here: {there: rng.randrange(9) for there in graph[here]} for here in graph}
    remaining = nx.shortest_path_length(graph.reverse(), 24, weight=lambda there, here, _: roads[here][there])
    estimates = {node: rng.choice([0, cost]) for node, cost in remaining.items()}
    assert nav.solve(Roads(roads, 0, 24, estimates)).cost == remaining[0]


def test_a_path_of_a_million_steps():
    class Count(nav.Problem):
        def actions(self, state):
            return (1,)

        def result(self, state, action):
            return state + action

        def is_goal(self, state):
            return state == 1_000_000

    assert len(nav.solve(Count(0), nav.StackFrontier()).actions) == 1_000_000


def test_no_path_tells_what_was_explored():
    with pytest.raises(nav.NoPath) as failure:
        nav.solve(Roads(FORK, "b", "a"))
    assert pickle.loads(pickle.dumps(failure.value)).explored == ("b", "d", "e", "g")


def test_the_start_may_be_the_goal():
    assert nav.solve(Roads(FORK, "s", "s")) == nav.Solution(("s",), (), 0, ("s",))


@pytest.mark.parametrize("cost", [-1, float("nan")])
def test_negative_and_nan_costs_are_refused(cost):
    with pytest.raises(nav.BadInput, match="negative or NaN"):
        nav.solve(Roads({"s": {"g": cost}}, "s", "g"))


def test_a_used_frontier_is_refused():
    frontier = nav.StackFrontier()
    nav.solve(Roads(FORK, "s", "g"), frontier)
    with pytest.raises(nav.BadInput, match="new one"):
        nav.solve(Roads(FORK, "s", "g"), frontier)


def test_a_class_is_not_a_frontier():
    with pytest.raises(nav.BadInput, match=r"QueueFrontier\(\)"):
        nav.solve(object(), nav.QueueFrontier)


def test_a_class_is_not_a_problem():
    with pytest.raises(nav.BadInput, match=r"Problem\(start\)"):
        nav.solve(nav.Problem)


def test_the_base_classes_mix_with_others():
    from typing import Generic, TypeVar

    class Counted:
        def __init__(self):
            self.count = 0

    class Typed(Generic[TypeVar("State")], nav.Problem):
        actions = result = is_goal = None

    class Mixed(nav.Frontier, Counted):
        push = pop = is_empty = None

    assert (Typed(5).initial, Mixed().count) == (5, 0)
