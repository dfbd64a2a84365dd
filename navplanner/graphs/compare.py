"""Compare algorithms on a networkx graph or on a problem."""

from functools import partial
from typing import Any

from navplanner.graphs.edges import Default, Weight
from navplanner.graphs.find_path import graph_query
from navplanner.graphs.snapshot import Heuristic
from navplanner.graphs.subjects import is_maze, is_problem, refuse_weight
from navplanner.search import comparison
from navplanner.search.algorithms import ALGORITHMS
from navplanner.search.comparison import Comparison, Strategies
from navplanner.search.estimates import has_estimate, no_estimate
from navplanner.search.solve import MAX_STATES, search_problem


def compare(
    graph: Any,
    start: Any = None,
    goal: Any = None,
    algorithms: Strategies = tuple(ALGORITHMS),
    *,
    weight: Weight = Default.WEIGHT,
    heuristic: Heuristic = None,
    max_states: int | None = None,
) -> Comparison:
    """Time each of `algorithms` on one question, and measure its path against the best.

    Args:
        graph: A networkx graph, or a `Maze` or `Problem`, which needs no `start` or `goal`.
        start: The node to leave from.
        goal: The node to reach, or a list of them.
        algorithms: Names and new frontiers, as for `find_path`, or a dict of them by title.
        weight: As for `find_path`. Only a graph takes one.
        heuristic: As for `find_path`, or for `solve` on a problem.
        max_states: Where each search gives up. On a problem, whose states may be endless, the default is a million.

    >>> nav.compare(nx.cycle_graph(5), 0, 1, ["bfs", nav.StackFrontier()])
    Comparison(bfs=1, StackFrontier=1)
    """
    if is_maze(graph):
        refuse_weight(weight)
        return graph.compare(algorithms, start=start, goal=goal, heuristic=heuristic, max_states=max_states)
    if is_problem(graph, start, goal):
        refuse_weight(weight)
        limit, is_informed = MAX_STATES if max_states is None else max_states, has_estimate(graph)
        own: Any = no_estimate if heuristic is None and not is_informed else heuristic
        run = partial(search_problem, graph, heuristic=own, max_states=limit)
        return comparison.compare(run, algorithms, subject=graph, exact="dijkstra", blind=own is no_estimate)
    query = graph_query(graph, start, goal, weight, heuristic)
    if blind := not query.has_heuristic:
        query.heuristic = "zero"
    run = partial(query.search, max_states=max_states)
    return comparison.compare(run, algorithms, subject=query, exact="dijkstra", blind=blind)
