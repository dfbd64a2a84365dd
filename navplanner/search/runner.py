"""Runs of the loop in the interpreter, and what they have explored."""

from collections.abc import Callable, Iterable
from typing import Any

from navplanner.errors import GaveUp
from navplanner.search.frontiers import Frontier
from navplanner.search.loop import search
from navplanner.search.tree import Node, Tree

Watcher = Callable[[Frontier, Tree], Frontier]
"""Gives a frontier to stand in for the real one during a run. That is how a search is traced."""


class Runner:
    def __init__(self, max_states: int | None = None, watcher: Watcher | None = None) -> None:
        self.max_states, self.watcher = max_states, watcher
        self.explored: list[Any] = []
        """By all runs so far."""

    def run(self, problem: Any, frontier: Frontier, tree: Tree, roots: Iterable[Any]) -> Node | None:
        """The node at which the loop stopped, or None if the frontier ran out."""
        tree.explored = self.explored
        if self.watcher:
            frontier = self.watcher(frontier, tree)
        for root in roots:
            frontier.push(tree.add(root, None, None, 0), 0, problem.estimate(root))
        if self.max_states is not None:
            problem = _Limited(problem, self.explored, self.max_states)
        return tree.reached[self.explored[-1]] if search(problem, frontier, tree) else None


class _Limited:
    """A problem that gives up when it is asked to expand one state too many."""

    def __init__(self, problem: Any, explored: list[Any], max_states: int) -> None:
        self.problem, self.explored, self.max_states = problem, explored, max_states
        self.result, self.action_cost = problem.result, problem.action_cost
        self.is_goal, self.estimate = problem.is_goal, problem.estimate

    def actions(self, state: Any) -> Iterable[Any]:
        if len(self.explored) >= self.max_states:
            raise GaveUp(
                f"The search gave up after {self.max_states:,} states, so there may still be a path. "
                "Raise max_states, or choose another algorithm.",
                tuple(self.explored),
            )
        return self.problem.actions(state)
