"""Iterative deepening and IDA*: the loop with a stack, run again and again under a rising bound.

Both are from Korf, "Depth-First Iterative-Deepening: An Optimal Admissible Tree Search", 1985. Within a round, a state
is entered again only by a better path (Reinefeld and Marsland, "Enhanced Iterative-Deepening Search", 1994). That
costs memory, but without it the rounds on a grid would grow exponentially.
"""

from math import inf
from typing import Any

from navplanner.search.estimates import Estimate
from navplanner.search.frontiers import StackFrontier
from navplanner.search.runner import Runner
from navplanner.search.tree import Node, Tree, unhashable


class BoundedTree(Tree):
    """Refuses a path whose level is above `bound`. The level is g + h or, with no `estimate`, the depth."""

    def __init__(self, bound: float, estimate: Estimate | None) -> None:
        super().__init__(revises=True)
        self.bound, self.estimate = bound, estimate
        self.levels: dict[Any, float] = {}
        """The lowest at which each state was met, even beyond the bound."""
        self.child_depth: float = 0

    def level(self, state: Any, cost: float) -> float:
        return cost + max(self.estimate(state), 0) if self.estimate else self.child_depth

    def accepts(self, state: Any, cost: float) -> bool:
        try:
            lowest = self.levels.get(state, inf)
        except TypeError:
            raise unhashable(state) from None
        if cost == inf or (level := self.level(state, cost)) >= lowest:
            return False
        self.levels[state] = level
        return level <= self.bound

    def add(self, state: Any, parent: Node | None, action: Any, cost: float) -> Node:
        if parent is None:
            self.levels[state] = self.level(state, cost)
        return super().add(state, parent, action, cost)

    def mark_explored(self, node: Node) -> bool:
        self.child_depth = self.levels[node.state] + 1
        return super().mark_explored(node)

    def next_bound(self) -> float:
        """The least that lets in another state, or inf if none was kept out."""
        return min((level for level in self.levels.values() if level > self.bound), default=inf)


def deepen(problem: Any, runner: Runner, estimate: Estimate | None) -> Node | None:
    bound = BoundedTree(inf, estimate).level(problem.initial, 0)
    if bound == inf:  # as in A*, the start is explored whatever its estimate
        bound = 0
    while bound < inf:
        tree = BoundedTree(bound, estimate)
        if goal := runner.run(problem, StackFrontier(), tree, [problem.initial]):
            return goal
        bound = tree.next_bound()
    return None
