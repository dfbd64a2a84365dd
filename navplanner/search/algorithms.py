"""The table of algorithms. Most are just a choice of frontier, and frontiers.py names their papers."""

from collections.abc import Mapping
from math import inf
from operator import add
from typing import Literal, NamedTuple

from navplanner.errors import BadInput, choose
from navplanner.search.frontiers import Frontier, PriorityFrontier, QueueFrontier, StackFrontier


class Algorithm(NamedTuple):
    title: str
    order: Literal["stack", "queue", "priority"]
    uses_cost: bool = False
    """Ranking by the cost so far is what makes an algorithm optimal, and makes it revise states."""
    uses_estimate: bool = False
    estimate_weight: float = 1
    scheme: Literal["plain", "deepening", "bidirectional"] = "plain"
    """How the loop is run: once, again and again under a rising bound, or from both ends."""

    @property
    def is_basic(self) -> bool:
        """Whether it is one of the five that the compiled engines have."""
        return self.scheme == "plain" and self.estimate_weight == 1

    @property
    def is_greedy(self) -> bool:
        return self.uses_estimate and not self.uses_cost

    def rank(self, cost: float, estimate: float) -> float:
        return (cost if self.uses_cost else 0) + (self.estimate_weight * estimate if self.uses_estimate else 0)

    def frontier(self) -> Frontier:
        if self.order == "priority":
            is_astar = self.uses_cost and self.uses_estimate and self.is_basic
            return PriorityFrontier(add if is_astar else self.rank, revises=self.uses_cost)
        return StackFrontier() if self.order == "stack" else QueueFrontier()


Strategy = str | Algorithm | Frontier
"""What a user may pass as `algorithm`."""


def weighted_astar(weight: float) -> Algorithm:
    """Its path costs at most `weight` times the best (Pohl, "Heuristic Search Viewed as Path Finding in a Graph",
    1970)."""
    return Algorithm(f"Weighted A* ({weight:g})", "priority", True, True, weight)


ALGORITHMS = {
    "dfs": Algorithm("DFS", "stack"),
    "bfs": Algorithm("BFS", "queue"),
    "dijkstra": Algorithm("Dijkstra", "priority", uses_cost=True),
    "greedy": Algorithm("Greedy", "priority", uses_estimate=True),
    "astar": Algorithm("A*", "priority", uses_cost=True, uses_estimate=True),
}
"""The five that every engine has, and that a comparison runs by default."""

SYNONYMS = {"ucs": ALGORITHMS["dijkstra"]}

ALL_ALGORITHMS = {
    **ALGORITHMS,
    **SYNONYMS,
    "wastar": weighted_astar(2),
    "bidirectional": Algorithm("Bidirectional", "priority", uses_cost=True, scheme="bidirectional"),
    "iddfs": Algorithm("IDDFS", "stack", scheme="deepening"),
    "idastar": Algorithm("IDA*", "stack", uses_cost=True, uses_estimate=True, scheme="deepening"),
}
"""What the interpreter has."""

HIERARCHY_ASTAR = ALGORITHMS["astar"]._replace(title="A* (hierarchy)")
STREET_ALGORITHMS = {**ALGORITHMS, **SYNONYMS, "astar-hierarchy": HIERARCHY_ASTAR}

ENGINES: dict[str, Algorithm | None] = {**STREET_ALGORITHMS, "hierarchy": None}
"""What can answer a query on streets: the loop under an algorithm, or (None) the hierarchy."""


def street_engine(name: str) -> Algorithm | None:
    if isinstance(name, str) and name not in ENGINES and name.partition(":")[0] in ALL_ALGORITHMS:
        raise BadInput(f"{name!r} runs on graphs and problems, not on streets. Choose from: {', '.join(ENGINES)}.")
    return choose("algorithm", name, ENGINES)


def algorithm_named(name: str, known: Mapping[str, Algorithm] = ALL_ALGORITHMS) -> Algorithm:
    """One of `known`, or weighted A* with a weight of the user's, as in "wastar:1.5"."""
    if not isinstance(name, str) or name in known or not name.startswith("wastar:"):
        return choose("algorithm", name, known)
    try:
        weight = float(name.removeprefix("wastar:"))
    except ValueError:
        weight = 0
    if not 1 <= weight < inf:
        raise BadInput(f"Weighted A* takes a weight of 1 or more, as in 'wastar:1.5', not {name!r}.")
    return weighted_astar(weight)
