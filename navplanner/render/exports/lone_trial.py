"""One solution as a comparison of one, so that pages and pictures need know only comparisons."""

from dataclasses import replace
from typing import Any

from navplanner.errors import BadInput, NoPath
from navplanner.mazes.interpreted import GRID_ALGORITHMS
from navplanner.render.results import GRAPH_IS_GONE, kind_of
from navplanner.search.comparison import Comparison, compare

OPTIMUM = "optimum"


def as_comparison(result: Any) -> Comparison:
    """The search is not repeated. Another finds the optimum."""
    if isinstance(result, Comparison):
        return result
    if kind_of(result) == "maze solution":
        subject, search, exact = result.maze, result.maze.solve, result.maze.exact_algorithm
    elif query := getattr(result, "query", None):
        subject, search, exact = query, query.search, "dijkstra"
    else:
        raise BadInput(GRAPH_IS_GONE)

    def run(name: str) -> Any:
        if isinstance(result, NoPath):
            raise NoPath(explored=result.explored)
        return search(exact) if name == OPTIMUM else result

    strategy = result.algorithm
    named: Any = [strategy] if isinstance(strategy, str) else {type(strategy).__name__: exact}
    (trial,) = compare(run, named, known=GRID_ALGORITHMS, exact=OPTIMUM).trials
    return Comparison((replace(trial, strategy=strategy),), subject)
