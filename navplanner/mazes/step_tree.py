"""The search tree for four-way Dijkstra and A*: one label a cell, to stay in the CPU's cache.

A label holds a cost, whether the cell is waiting, and the direction that reached it, which gives the parent.
Each search counts its costs from a lower base than the last. Old labels then look too dear to keep,
and nothing has to be cleared. A wall has a label too cheap to beat, which spares each move a test.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from navplanner.native.instructions import prefetch
from navplanner.native.jit import with_methods
from navplanner.support.arrays import Bytes, Ints, Longs

DIRECTION, WAITING, COST_SHIFT = 0b011, 0b100, 3
WALL = 0
HIGHEST_BASE, HIGHEST_LONG_BASE = (np.iinfo(kind).max >> COST_SHIFT for kind in (np.int32, np.int64))


def fresh_bases(labels: Any, exits: Bytes, cost_bound: int) -> Iterator[int]:
    """A base for each search, in which every path costs less than `cost_bound`. Clears `labels` when they run out."""
    unreached = np.iinfo(labels.dtype).max
    while True:
        labels.fill(unreached)
        labels[exits == 0] = WALL
        yield from range((unreached >> COST_SHIFT) - cost_bound, WALL, -cost_bound)


@with_methods
class StepTree(NamedTuple):
    labels: Ints | Longs
    explored: Ints
    explored_count: Longs
    base: int
    offsets: Any

    def accepts(self, state: int, cost: float) -> bool:
        return self.base + int(cost) + 1 << COST_SHIFT <= self.labels[state]

    def add(self, state: int, parent: int, action: int, cost: float) -> int:
        self.labels[state] = self.base + int(cost) << COST_SHIFT | WAITING | action
        return state

    def mark_explored(self, node: int) -> bool:
        if not self.labels[node] & WAITING:
            return False
        self.explored[self.explored_count[0]] = node
        self.explored_count[0] += 1
        self.labels[node] -= WAITING
        return True

    def state_and_cost(self, node: int) -> tuple[int, int]:
        return node, (self.labels[node] >> COST_SHIFT) - self.base

    def write_cells_backwards(self, node: int, root: int, cells: Ints) -> int:
        """As `write_cells`, where a path's cost does not tell its length."""
        cells[0], length = node, 1
        while node != root:
            node -= self.offsets[self.labels[node] & DIRECTION]
            cells[length] = node
            length += 1
        return length

    def write_cells(self, node: int, cells: Ints) -> int:
        """Write the path from the root to `node`, and count its cells."""
        _, moves = self.state_and_cost(node)
        for position in range(moves, -1, -1):
            cells[position] = node
            node -= self.offsets[self.labels[node] & DIRECTION]
        return moves + 1


@with_methods
class PrefetchingTree(NamedTuple):
    """On terrain a search hops all over its frontier, so the rows beside a cell are fetched while the cell waits."""

    tree: StepTree
    costs: Any
    stride: int

    def accepts(self, state: int, cost: float) -> bool:
        return self.tree.accepts(state, cost)

    def add(self, state: int, parent: int, action: int, cost: float) -> int:
        for neighbour in (state - self.stride, state + self.stride):
            prefetch(self.tree.labels, neighbour)
            prefetch(self.costs, neighbour)
        return self.tree.add(state, parent, action, cost)

    def mark_explored(self, node: int) -> bool:
        return self.tree.mark_explored(node)

    def state_and_cost(self, node: int) -> tuple[int, int]:
        return self.tree.state_and_cost(node)
