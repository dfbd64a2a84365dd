"""Whether a heuristic is admissible and consistent, as Hart, Nilsson and Raphael (1968) define those."""

from dataclasses import dataclass
from math import inf, isclose
from typing import Any, NamedTuple

from navplanner.errors import BadInput
from navplanner.graphs.edges import Default, Weight
from navplanner.graphs.find_path import current_snapshot
from navplanner.graphs.query import GraphQuery, NodeProblem, goal_numbers
from navplanner.graphs.snapshot import Heuristic
from navplanner.graphs.subjects import is_maze
from navplanner.search.bidirectional import costs_to_goal
from navplanner.search.estimates import no_estimate


class Overestimate(NamedTuple):
    state: Any
    h: float
    true_cost: float

    def __str__(self) -> str:
        return f"h({self.state!r}) is {self.h:.10g}, but the cheapest path from there costs {self.true_cost:.10g}."


class Inconsistency(NamedTuple):
    """An edge along which h falls by more than its cost. For a goal where h is not 0, the goal stands at both ends."""

    state: Any
    next_state: Any
    h: float
    cost: float
    next_h: float

    def __str__(self) -> str:
        if self.state == self.next_state:
            return f"h({self.state!r}) is {self.h:.10g}, but at a goal it must be 0."
        return (
            f"h falls from {self.h:.10g} at {self.state!r} to {self.next_h:.10g} at {self.next_state!r}, "
            f"along an edge that costs only {self.cost:.10g}."
        )


@dataclass(frozen=True)
class HeuristicCheck:
    """The worst counter-example of each kind, or None. Printing it gives the verdict in words."""

    overestimate: Overestimate | None
    inconsistency: Inconsistency | None

    @property
    def admissible(self) -> bool:
        return self.overestimate is None

    @property
    def consistent(self) -> bool:
        return self.inconsistency is None

    def __bool__(self) -> bool:
        return self.admissible and self.consistent

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def __str__(self) -> str:
        verdicts = {"admissible": self.overestimate, "consistent": self.inconsistency}
        return "\n".join(f"Not {word}: {case}" if case else f"{word.capitalize()}." for word, case in verdicts.items())


def check_heuristic(
    graph: Any, goal: Any = None, heuristic: Heuristic = None, *, weight: Weight = Default.WEIGHT
) -> HeuristicCheck:
    """Test `heuristic` at every node and along every edge. Differences within rounding do not count.

    Args:
        graph: A networkx graph, or a `Maze`.
        goal: A node or a list of them. A maze has its own.
        heuristic: As for `find_path`.
        weight: As for `find_path`.

    >>> print(nav.check_heuristic(nx.path_graph("abc"), "c", {"a": 2, "b": 0, "c": 0}))
    Admissible.
    Not consistent: h falls from 2 at 'a' to 0 at 'b', along an edge that costs only 1.
    """
    if is_maze(graph):
        maze, graph = graph, graph.graph
        goal = list(maze.goals) or None if goal is None else goal
        heuristic = maze.under(heuristic).heuristic
    if goal is None or (heuristic is None and (callable(goal) or isinstance(goal, dict)) and goal not in list(graph)):
        raise BadInput("Give the goal and the heuristic, as in check_heuristic(graph, goal=..., heuristic=...).")
    snapshot = current_snapshot(graph, weight)
    table = snapshot.table
    goals = [table.nodes[number] for number in goal_numbers(table, goal)]
    query = GraphQuery(snapshot, goals[0], goals, heuristic)
    h = dict(zip(table.nodes, map(query.estimate(), table.nodes), strict=True))
    true_costs = costs_to_goal(NodeProblem(query, no_estimate))

    too_high = (Overestimate(node, h[node], cost) for node, cost in true_costs.items() if _exceeds(h[node], cost))
    edges = ((*table.edge(arc)[:2], cost) for arc, cost in enumerate(snapshot.arcs.weight.tolist()) if cost < inf)
    too_steep = [Inconsistency(u, v, h[u], cost, h[v]) for u, v, cost in edges if _exceeds(h[u], cost + h[v])]
    too_steep += [Inconsistency(node, node, h[node], 0, 0) for node in goals if _exceeds(abs(h[node]), 0)]
    return HeuristicCheck(
        max(too_high, key=lambda case: case.h - case.true_cost, default=None),
        max(too_steep, key=lambda case: case.h - case.cost - case.next_h, default=None),
    )


def _exceeds(value: float, limit: float) -> bool:
    return value > limit and not isclose(value, limit, abs_tol=1e-12)
