"""A question about a graph, in the graph's own nodes and edges."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from navplanner.errors import BadInput, NoPath
from navplanner.graphs.edges import EdgeTable
from navplanner.graphs.outcome import GraphSolution, Unreachable
from navplanner.graphs.snapshot import Heuristic, Snapshot
from navplanner.search.algorithms import Algorithm, Strategy
from navplanner.search.copying import kept_for_showing
from navplanner.search.estimates import Estimate, as_estimate, no_estimate
from navplanner.search.runner import Watcher
from navplanner.search.solution import Labelled, Solution
from navplanner.search.solve import chosen_strategy, search_problem
from navplanner.support.arrays import group_by


class GraphQuery:
    """A graph's `table`, a `start`, its `goals` and a `heuristic`."""

    result_kind = "graph"

    def __init__(self, snapshot: Snapshot, start: Any, goal: Any, heuristic: Heuristic = None) -> None:
        self.snapshot, self.table, self.heuristic = snapshot, snapshot.table, heuristic
        self.source, self.targets = self.table.number(start), goal_numbers(self.table, goal)

    @property
    def start(self) -> Any:
        return self.table.nodes[self.source]

    @property
    def goals(self) -> tuple[Any, ...]:
        return tuple(self.table.nodes[target] for target in self.targets)

    @property
    def has_heuristic(self) -> bool:
        return self.heuristic is not None or self.table.layout is not None

    def estimate(self, *, greedy: bool = False) -> Estimate:
        """The heuristic, as a function of a node."""
        if not (self.heuristic is None or isinstance(self.heuristic, str)):
            return as_estimate(self.heuristic, self.goals)
        numbers = self.table.numbers
        bounds = [
            self.snapshot.problem(self.source, target, self.snapshot.positions(self.heuristic, greedy)).estimate
            for target in self.targets
        ]
        return lambda node: min(bound(numbers[node]) for bound in bounds)

    def search(self, algorithm: Strategy, max_states: int | None = None, watcher: Watcher | None = None) -> Solution:
        chosen = chosen_strategy(algorithm)
        if not isinstance(chosen, Algorithm):
            algorithm, estimate = kept_for_showing(chosen), self.estimate()
        elif chosen.is_basic and len(self.targets) == 1 and max_states is None and not watcher:
            # Numbers are quicker than nodes, and here nothing of the user's sees a state.
            found = self.snapshot.search(self.source, self.targets[0], chosen, self.heuristic)
            return self.numbered_solution(algorithm, found.actions, found.cost, found.explored)
        else:
            estimate = self.estimate(greedy=chosen.is_greedy) if chosen.uses_estimate else no_estimate
        try:
            found = search_problem(NodeProblem(self, estimate), chosen, max_states=max_states, watcher=watcher)
        except NoPath as failure:
            found = Solution((), (), inf, failure.explored)
        return self._solution(algorithm, found.states, found.actions, found.cost, found.explored)

    def numbered_solution(self, algorithm: Strategy, arcs: Any, cost: float, explored: Any) -> Solution:
        """A search's numbers, as the graph's own nodes and edges. Raises NoPath if `cost` is inf."""
        table, states = self.table, np.empty(len(arcs) + 1, np.int32)
        states[0], states[1:] = self.source, table.head.take(arcs)
        node = table.nodes.__getitem__
        return self._solution(
            algorithm, Labelled(states, node), Labelled(arcs, table.edge), cost, Labelled(explored, node)
        )

    def _solution(self, algorithm: Strategy, states: Any, edges: Any, cost: float, explored: Any) -> Solution:
        if cost == inf:
            raise Unreachable(explored, algorithm, self)
        return GraphSolution(states, edges, float(cost), explored, algorithm, self)

    def __repr__(self) -> str:
        return f"GraphQuery(start={self.start!r}, goals={self.goals!r})"


def goal_numbers(table: EdgeTable, goal: Any) -> Sequence[int]:
    """One goal, or a collection of them. A tuple or a frozenset that is a node is that node."""
    try:
        return (table.number(goal),)
    except BadInput:
        if not isinstance(goal, Sequence | Set | Iterator) or isinstance(goal, str | bytes):
            raise
        if isinstance(goal, tuple | frozenset) and not any(part in table.nodes for part in goal):
            raise  # more likely a mistyped node, such as a cell off the grid
    if not (numbers := tuple(dict.fromkeys(map(table.number, goal)))):
        raise BadInput("Give at least one goal.")
    return numbers


class NodeProblem:
    """A state is one of the graph's own nodes, and an action is one of its edges."""

    def __init__(self, query: GraphQuery, estimate: Estimate) -> None:
        self.table, self.weights = query.table, query.snapshot.arcs.weight.data
        self.initial, self.goals, self.estimate = query.start, query.goals, estimate
        self.is_goal = set(self.goals).__contains__
        self.costs: dict[Any, float] = {}

    def actions(self, node: Any) -> Iterator[Any]:
        number = self.table.numbers[node]
        return map(self._edge, range(self.table.first_out[number], self.table.first_out[number + 1]))

    def predecessors(self, node: Any) -> Iterator[tuple[Any, Any]]:
        number, (first_in, arcs) = self.table.numbers[node], self._arcs_by_head
        return ((edge[0], edge) for edge in map(self._edge, arcs[first_in[number] : first_in[number + 1]].tolist()))

    def result(self, node: Any, edge: Any) -> Any:
        return edge[1]

    def action_cost(self, node: Any, edge: Any, next_node: Any) -> float:
        return self.costs[edge]

    def _edge(self, arc: int) -> Any:
        """Notes its cost on the way, so that a short search need not index every edge."""
        edge = self.table.edge(arc)
        self.costs[edge] = self.weights[arc]
        return edge

    @cached_property
    def _arcs_by_head(self) -> Any:
        return group_by(self.table.head, len(self.table.nodes))
