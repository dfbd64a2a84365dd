"""The frontiers in arrays. They give nodes up in the same order as those in frontiers.py."""

from typing import NamedTuple

import numpy as np

from navplanner.runtime.arrays import Floats, Ints, Longs
from navplanner.runtime.jit import inlined, with_methods

FRONT, BACK, IS_STACK = range(3)
SIZE, PUSHED, USES_COST = range(3)
NODE_BITS = 31


@with_methods
class ArrayLine(NamedTuple):
    """A queue or a stack. Neither revises, so each state enters once."""

    nodes: Ints
    counters: Longs

    @staticmethod
    def allocate(state_count: int) -> "ArrayLine":
        return ArrayLine(np.empty(state_count, np.int32), np.zeros(3, np.int64))

    def reset(self, is_stack: bool) -> None:
        self.counters[FRONT] = self.counters[BACK] = 0
        self.counters[IS_STACK] = is_stack

    def is_empty(self) -> bool:
        return self.counters[FRONT] == self.counters[BACK]

    def push(self, node: int, cost: float, estimate: float) -> None:
        self.nodes[self.counters[BACK]] = node
        self.counters[BACK] += 1

    def pop(self) -> int:
        if self.counters[IS_STACK]:
            self.counters[BACK] -= 1
            return self.nodes[self.counters[BACK]]
        self.counters[FRONT] += 1
        return self.nodes[self.counters[FRONT] - 1]


@inlined
def _leaves_first(rank: float, ticket: int, other_rank: float, other_ticket: int) -> bool:
    return (rank < other_rank) | ((rank == other_rank) & (ticket > other_ticket))


@with_methods
class ArrayHeap(NamedTuple):
    """A priority frontier as a binary heap. A ticket is the order of arrival, then the node in its low bits."""

    ranks: Floats
    tickets: Longs
    counters: Longs
    capacity: int

    @staticmethod
    def allocate(action_count: int) -> "ArrayHeap":
        # Each action pushes at most once, unless rounding reopens a state. Untouched pages cost no memory.
        capacity = 2 * action_count + 64
        return ArrayHeap(np.empty(capacity + 1), np.empty(capacity + 1, np.int64), np.zeros(3, np.int64), capacity)

    def reset(self, uses_cost: bool) -> None:
        self.counters[SIZE] = self.counters[PUSHED] = 0
        self.counters[USES_COST] = uses_cost

    def is_empty(self) -> bool:
        return self.counters[SIZE] == 0

    def push(self, node: int, cost: float, estimate: float) -> None:
        hole = min(self.counters[SIZE], self.capacity - 1)
        self.counters[SIZE] = hole + 1
        self.counters[PUSHED] += 1
        rank = cost + estimate if self.counters[USES_COST] else estimate
        self.sift_up(hole, rank, self.counters[PUSHED] << NODE_BITS | node)

    def sift_up(self, hole: int, rank: float, ticket: int) -> None:
        ranks, tickets = self.ranks, self.tickets
        while hole > 0:
            above = (hole - 1) >> 1
            if not _leaves_first(rank, ticket, ranks[above], tickets[above]):
                break
            ranks[hole], tickets[hole] = ranks[above], tickets[above]
            hole = above
        ranks[hole], tickets[hole] = rank, ticket

    def pop(self) -> int:
        ranks, tickets = self.ranks, self.tickets
        node = tickets[0] & ((1 << NODE_BITS) - 1)
        last = self.counters[SIZE] - 1
        self.counters[SIZE] = last
        # Sinking the hole to the bottom needs no branch that depends on the data, and the last entry rarely rises.
        hole, child = 0, 1
        while child < last:
            child += _leaves_first(ranks[child + 1], tickets[child + 1], ranks[child], tickets[child])
            ranks[hole], tickets[hole] = ranks[child], tickets[child]
            hole, child = child, 2 * child + 1
        self.sift_up(hole, ranks[last], tickets[last])
        return node
