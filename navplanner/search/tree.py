"""The search tree as objects."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from navplanner.errors import BadInput


@dataclass(slots=True, eq=False)
class Node:
    """A path to `state`: that of `parent`, then `action`. `cost` is the total from the initial state."""

    state: Any
    parent: "Node | None" = field(default=None, repr=False)
    action: Any = None
    cost: float = 0

    def path(self) -> list["Node"]:
        """The nodes from the root to this one."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def __lt__(self, other: "Node") -> bool:
        """All nodes tie, so that a frontier of the user's can sort or heap pairs of (rank, node)."""
        return False


def unhashable(state: Any) -> BadInput:
    return BadInput(
        f"A state must be hashable, and {state!r:.60} is not. Use tuples for lists, and frozensets for sets."
    )


class Tree:
    """With `revises`, a cheaper path to a state replaces the known one, even once that is explored."""

    def __init__(self, revises: bool) -> None:
        self.revises = revises
        self.reached: dict[Any, Node] = {}
        self.explored: list[Any] = []

    def accepts(self, state: Any, cost: float) -> bool:
        try:
            known = self.reached.get(state)
        except TypeError:
            raise unhashable(state) from None
        if known is None:
            return cost != inf
        return cost < known.cost and self.revises

    def add(self, state: Any, parent: Node | None, action: Any, cost: float) -> Node:
        # A negative cycle would be revised for ever. Negating the test catches NaN too.
        if parent is not None and not cost >= parent.cost:
            raise BadInput(f"Action {action!r} in state {parent.state!r} has a negative or NaN cost.")
        node = self.reached[state] = Node(state, parent, action, cost)
        return node

    def mark_explored(self, node: Node) -> bool:
        try:
            if self.reached[node.state] is not node:
                return False
        except (AttributeError, KeyError):
            raise BadInput(f"A frontier's pop must return a node that push was given, not {node!r:.60}.") from None
        self.explored.append(node.state)
        return True

    def state_and_cost(self, node: Node) -> tuple[Any, float]:
        return node.state, node.cost
