"""Frontiers and problems as a student first writes them."""

from heapq import heappop, heappush

import networkx as nx
import pytest

import navplanner as nav

MAZE = nav.Maze.parse("A...\n....\n...B")


class Heap(nav.Frontier):
    def __init__(self):
        self.heap = []

    def push(self, node, cost, estimate):
        heappush(self.heap, (cost + estimate, node))

    def pop(self):
        return heappop(self.heap)[1]

    def is_empty(self):
        return not self.heap


class Growing(nav.Problem):
    def actions(self, state):
        return [1]

    def result(self, state, action):
        return [*state, action]

    def is_goal(self, state):
        return False


def test_a_heap_of_pairs_survives_a_tie():
    assert MAZE.solve(Heap()).cost == nav.trace(MAZE, algorithm=Heap()).solution.cost == 5


@pytest.mark.parametrize("wrong", [lambda pair: pair, lambda pair: pair[1].state, lambda pair: None])
def test_pop_must_return_the_node(wrong):
    class Wrong(Heap):
        def pop(self):
            return wrong(heappop(self.heap))

    for search in (MAZE.solve, lambda frontier: nav.trace(MAZE, algorithm=frontier)):
        with pytest.raises(nav.BadInput, match="pop must return a node"):
            search(Wrong())


@pytest.mark.parametrize("algorithm", ["bfs", "iddfs"])
@pytest.mark.parametrize("initial", [[], ()])
def test_a_list_is_no_state(initial, algorithm):
    with pytest.raises(nav.BadInput, match="Use tuples"):
        nav.solve(Growing(initial), algorithm)


@pytest.mark.parametrize(
    ("subject", "advice"), [(MAZE, "maze.solve"), (nx.Graph(), "find_path"), (Growing.__new__(Growing), "super")]
)
def test_what_is_not_a_problem(subject, advice):
    with pytest.raises(nav.BadInput, match=f"no initial.*{advice}"):
        nav.solve(subject)


def test_a_rank_with_a_tie_breaker_is_traced():
    assert "(5, 4)" in str(nav.trace(MAZE, algorithm=nav.PriorityFrontier(lambda g, h: (g + h + 0.0, h + 0.0))))
