"""How the search of a graph ends. Both outcomes know their question and algorithm, so either can be drawn or saved.

A copy or a pickle leaves those behind.
"""

from collections.abc import Sequence
from math import inf
from typing import Any

from navplanner.errors import NoPath
from navplanner.graphs.edges import EdgeTable
from navplanner.search.solution import Solution
from navplanner.support.display import Displayed


class GraphOutcome(Displayed):
    __slots__ = ()
    algorithm: Any
    """Its name, or an unused copy of the user's frontier."""
    query: Any

    @property
    def table(self) -> EdgeTable:
        return self.query.table


class GraphSolution(Solution, GraphOutcome):
    __slots__ = ("algorithm", "query")
    result_kind = "graph solution"

    def __init__(
        self, states: Any, actions: Any, cost: float, explored: Any, algorithm: Any = None, query: Any = None
    ) -> None:
        Solution.__init__(self, states, actions, cost, explored)
        if query is not None:
            object.__setattr__(self, "algorithm", algorithm)
            object.__setattr__(self, "query", query)


class Unreachable(NoPath, GraphOutcome):
    """No edges lead from the start to a goal."""

    result_kind = "graph search without a path"
    states: Sequence[Any] = ()
    actions: Sequence[Any] = ()
    cost = inf

    def __init__(self, explored: Sequence[Any], algorithm: Any, query: Any) -> None:
        goals = " or ".join(map(repr, query.goals))
        super().__init__(f"There is no path from {query.start!r} to {goals:.200}.", explored)
        self.algorithm, self.query = algorithm, query

    def __reduce__(self) -> tuple[Any, ...]:
        return NoPath, (str(self), self.explored)
