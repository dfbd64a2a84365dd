"""Bidirectional search (Pohl, "Bi-directional Search", 1971): the loop, once, over two copies of the state space.

One copy leads forward from the start and the other backward from the goals. They share Dijkstra's frontier, so the
side that has come less far always moves next.
"""

from math import inf
from typing import Any, NamedTuple

from navplanner.errors import BadInput, GaveUp
from navplanner.search.algorithms import ALGORITHMS
from navplanner.search.estimates import goals_of
from navplanner.search.frontiers import Frontier
from navplanner.search.runner import Runner
from navplanner.search.tree import Node, Tree


class Sided(NamedTuple):
    state: Any
    backward: bool


class MeetingTree(Tree):
    """Knows the cheapest path through a state that both sides have reached."""

    def __init__(self) -> None:
        super().__init__(revises=True)
        self.best_cost = inf
        self.meeting: dict[bool, Node] = {}
        self.waiting: tuple[set[Sided], set[Sided]] = set(), set()

    def add(self, state: Sided, parent: Node | None, action: Any, cost: float) -> Node:
        node = super().add(state, parent, action, cost)
        self.waiting[state.backward].add(state)
        other = self.reached.get(Sided(state.state, not state.backward))
        if other and cost + other.cost < self.best_cost:
            self.best_cost, self.meeting = cost + other.cost, {state.backward: node, not state.backward: other}
        return node

    def mark_explored(self, node: Node) -> bool:
        self.waiting[node.state.backward].discard(node.state)
        return super().mark_explored(node)


class BothWays:
    """A backward action is a pair from `predecessors`: the state before, and the action that leads from it."""

    def __init__(self, problem: Any, tree: MeetingTree) -> None:
        self.problem, self.tree = problem, tree

    def actions(self, at: Sided) -> Any:
        return self.problem.predecessors(at.state) if at.backward else self.problem.actions(at.state)

    def result(self, at: Sided, action: Any) -> Sided:
        return Sided(action[0] if at.backward else self.problem.result(at.state, action), at.backward)

    def action_cost(self, at: Sided, action: Any, to: Sided) -> float:
        if at.backward:
            return self.problem.action_cost(to.state, action[1], at.state)
        return self.problem.action_cost(at.state, action, to.state)

    def is_goal(self, at: Sided) -> bool:
        """The first meeting need not be the best. It is, once both sides have come half its cost or one has run out."""
        tree = self.tree
        return 2 * tree.reached[at].cost >= tree.best_cost or not tree.waiting[not at.backward]

    def estimate(self, at: Sided) -> float:
        return 0


def meet(problem: Any, runner: Runner, frontier: Frontier) -> Node | None:
    goals = _goal_roots(problem)
    if not goals or not hasattr(problem, "predecessors"):
        raise BadInput(
            "Bidirectional search needs a problem with a `goal` or `goals`, and with `predecessors(state)`, "
            "which gives pairs of (state before, action)."
        )
    tree = MeetingTree()
    try:
        runner.run(BothWays(problem, tree), frontier, tree, [*goals, Sided(problem.initial, False)])
    except GaveUp as failure:
        failure.explored = tuple(at.state for at in failure.explored)
        raise
    runner.explored = [at.state for at in runner.explored]
    return _joined(problem, tree.meeting[False], tree.meeting[True]) if tree.meeting else None


def costs_to_goal(problem: Any) -> dict[Any, float]:
    """From every state that leads to a goal: the backward half alone, run to its end."""
    tree = MeetingTree()
    Runner().run(_Endless(problem, tree), ALGORITHMS["dijkstra"].frontier(), tree, _goal_roots(problem))
    return {at.state: node.cost for at, node in tree.reached.items()}


class _Endless(BothWays):
    def is_goal(self, at: Sided) -> bool:
        return False


def _goal_roots(problem: Any) -> list[Sided]:
    return [Sided(goal, True) for goal in dict.fromkeys(goals_of(problem))]


def _joined(problem: Any, forward: Node, backward: Node) -> Node:
    node = Node(problem.initial)
    ahead = [step.action for step in forward.path()[1:]]
    for action in ahead + [step.action[1] for step in backward.path()[:0:-1]]:
        state = problem.result(node.state, action)
        node = Node(state, node, action, node.cost + problem.action_cost(node.state, action, state))
    return node
