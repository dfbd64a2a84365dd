"""Trace a search of a networkx graph, a maze or a problem."""

from functools import partial
from typing import Any

from navplanner.graphs.edges import Default, Weight
from navplanner.graphs.find_path import graph_query
from navplanner.graphs.snapshot import Heuristic
from navplanner.graphs.subjects import is_maze, is_problem, refuse_weight
from navplanner.search.algorithms import Strategy
from navplanner.search.solve import MAX_STATES, search_problem
from navplanner.search.trace import Trace, record


def trace(
    graph: Any,
    start: Any = None,
    goal: Any = None,
    algorithm: Strategy = "astar",
    *,
    weight: Weight = Default.WEIGHT,
    heuristic: Heuristic = None,
    max_states: int | None = MAX_STATES,
) -> Trace:
    """Search as `find_path` does, or as a `Problem` or `Maze` is solved, and keep every step, even without a path.

    >>> print(nav.trace(nx.path_graph("abc"), "a", "c", heuristic={"a": 2, "b": 1, "c": 0}))
    Step  Taken  g  h  f  Frontier (g, h, f)
       1  a      0  2  2  b (1, 1, 2)
       2  b      1  1  2  c (2, 0, 2)
       3  c      2  0  2
    Path: a → b → c
    Cost: 2
    """
    if is_maze(graph):
        graph, start, goal, heuristic = graph.between(start, goal).under(heuristic).problem, None, None, None
    if is_problem(graph, start, goal):
        refuse_weight(weight)
        own: Any = heuristic
        return record(partial(search_problem, graph, heuristic=own, max_states=max_states), algorithm)
    return record(partial(graph_query(graph, start, goal, weight, heuristic).search, max_states=max_states), algorithm)
