"""Frontiers: the nodes waiting to be explored. The order in which they leave is the algorithm."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from operator import add
from typing import Any

from navplanner.search.tree import Node


class Frontier(ABC):
    """Subclass this for an order of your own."""

    revises = True
    """Whether a state is pushed again when a cheaper way to it turns up."""

    @abstractmethod
    def push(self, node: Node, cost: float, estimate: float) -> None:
        """Take `node`, which cost `cost` to reach and is thought to be `estimate` from a goal."""

    @abstractmethod
    def pop(self) -> Node:
        """Give up the node to explore next."""

    @abstractmethod
    def is_empty(self) -> bool:
        """Whether nothing is waiting."""


class QueueFrontier(Frontier):
    """First in, first out: breadth-first search."""

    revises = False

    def __init__(self) -> None:
        self.nodes: deque[Node] = deque()

    def push(self, node: Node, cost: float, estimate: float) -> None:
        self.nodes.append(node)

    def pop(self) -> Node:
        return self.nodes.popleft()

    def is_empty(self) -> bool:
        return not self.nodes


class StackFrontier(QueueFrontier):
    """Last in, first out: depth-first search."""

    def pop(self) -> Node:
        return self.nodes.pop()


class PriorityFrontier(Frontier):
    """Lowest `rank(cost, estimate)` first, and the newest among equals. The default, their sum, is A*."""

    def __init__(self, rank: Callable[[float, float], Any] = add, *, revises: bool = True) -> None:
        self.rank = rank
        self.revises = revises
        self.heap: list[tuple[Any, int, Node]] = []
        self.pushed = 0

    def push(self, node: Node, cost: float, estimate: float) -> None:
        self.pushed += 1
        heappush(self.heap, (self.rank(cost, estimate), -self.pushed, node))

    def pop(self) -> Node:
        return heappop(self.heap)[2]

    def is_empty(self) -> bool:
        return not self.heap
