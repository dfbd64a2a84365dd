"""A graph's arcs and weights at one moment, searched in the interpreter."""

from collections.abc import Callable
from math import inf
from typing import Any

import numpy as np

from navplanner.errors import NoPath
from navplanner.graphs.edges import EdgeTable
from navplanner.graphs.positions import NO_POSITIONS, Positions, scaled_positions
from navplanner.graphs.problem import Arcs, GraphProblem, graph_problem
from navplanner.search.algorithms import Algorithm
from navplanner.search.solution import Labelled, Solution
from navplanner.search.solve import solve

Heuristic = str | Callable[[Any, Any], float] | None


class GraphSolution(Solution):
    """It knows its graph, so that it can be drawn. A copy or a pickle leaves that behind."""

    __slots__ = ("table",)
    result_kind = "graph solution"


class Snapshot:
    def __init__(self, table: EdgeTable, raw_weights: list[Any]) -> None:
        self.table = table
        self.arcs = Arcs(table.first_out, table.head, table.checked_weights(raw_weights))
        self._positions: dict[str | None, Positions] = {}

    def positions(self, heuristic: str | None) -> Positions:
        if heuristic not in self._positions:
            table = self.table
            self._positions[heuristic] = scaled_positions(
                table.layout, heuristic, table.tail, table.head, self.arcs.weight
            )
        return self._positions[heuristic]

    def search(self, start: int, goal: int, algorithm: Algorithm, heuristic: Heuristic) -> Solution:
        positions = NO_POSITIONS
        if algorithm.uses_estimate and not callable(heuristic):
            positions = self.positions(heuristic)
        # A memoryview gives Python's own numbers, which the interpreter is far quicker with than NumPy's.
        views: Any = [array.data for array in (*self.arcs, positions.xyz)]
        problem: Any = graph_problem(Arcs(*views[:3]), positions._replace(xyz=views[3]), start, goal)
        if algorithm.uses_estimate and callable(heuristic):
            nodes, users_estimate = self.table.nodes, heuristic

            class WithEstimate(GraphProblem):
                def estimate(self, state: int) -> float:
                    return users_estimate(nodes[state], nodes[goal])

            problem = WithEstimate(*problem)
        try:
            found = solve(problem, algorithm.frontier())
        except NoPath as failure:
            found = Solution((), (), inf, failure.explored)
        return self.solution(start, goal, found.actions, found.cost, found.explored)

    def solution(self, start: int, goal: int, arcs: Any, cost: float, explored: Any) -> Solution:
        """A search's numbers, as the graph's own nodes and edges. Raises NoPath if `cost` is inf."""
        node, edge = self.table.nodes.__getitem__, self.table.edge
        if cost == inf:
            raise NoPath(f"There is no path from {node(start)!r} to {node(goal)!r}.", Labelled(explored, node))
        states = np.empty(len(arcs) + 1, np.int32)
        states[0], states[1:] = start, self.arcs.head.take(arcs)
        found = GraphSolution(Labelled(states, node), Labelled(arcs, edge), float(cost), Labelled(explored, node))
        object.__setattr__(found, "table", self.table)
        return found
