"""A graph's arcs and weights at one moment, searched in the interpreter."""

from math import inf
from typing import Any

from navplanner.errors import NoPath
from navplanner.graphs.edges import EdgeTable
from navplanner.graphs.positions import NO_POSITIONS, Positions, scaled_positions
from navplanner.graphs.problem import Arcs, GraphProblem, graph_problem
from navplanner.search.algorithms import Algorithm
from navplanner.search.estimates import Estimated, OwnHeuristic, as_estimate
from navplanner.search.solution import Solution
from navplanner.search.solve import search_problem, warn_of_blind_greedy

Heuristic = str | OwnHeuristic | None


class Snapshot:
    def __init__(self, table: EdgeTable, raw_weights: list[Any]) -> None:
        self.table = table
        self.arcs = Arcs(table.first_out, table.head, table.checked_weights(raw_weights))
        self._positions: dict[str | None, Positions] = {}
        self._has_warned = False

    def positions(self, heuristic: str | None, greedy: bool = False) -> Positions:
        table = self.table
        if greedy and heuristic is None and table.layout is None and not self._has_warned:
            self._has_warned = True
            warn_of_blind_greedy()
        if heuristic not in self._positions:
            self._positions[heuristic] = scaled_positions(
                table.layout, heuristic, table.tail, table.head, self.arcs.weight
            )
        positions = self._positions[heuristic]
        # One free edge scales the bound to nothing. Greedy needs no bound, only a sense of direction.
        return positions._replace(cost_per_unit=1.0) if greedy and not positions.cost_per_unit else positions

    def problem(self, start: int, goal: int, positions: Positions) -> GraphProblem:
        # A memoryview gives Python's own numbers, which the interpreter is far quicker with than NumPy's.
        views: Any = [array.data for array in (*self.arcs, positions.xyz)]
        return graph_problem(Arcs(*views[:3]), positions._replace(xyz=views[3]), start, goal)

    def search(self, start: int, goal: int, algorithm: Algorithm, heuristic: Heuristic) -> Solution:
        """By one of the five. States and actions are numbers, and the cost is inf where there is no path."""
        if not algorithm.uses_estimate:
            problem: Any = self.problem(start, goal, NO_POSITIONS)
        elif heuristic is None or isinstance(heuristic, str):
            problem = self.problem(start, goal, self.positions(heuristic, algorithm.is_greedy))
        else:
            nodes = self.table.nodes
            estimate = as_estimate(heuristic, [nodes[goal]], label=nodes.__getitem__)
            problem = Estimated(self.problem(start, goal, NO_POSITIONS), estimate)
        try:
            return search_problem(problem, algorithm)
        except NoPath as failure:
            return Solution((), (), inf, failure.explored)
