"""Which snaps to use for points whose nearest streets do not connect.

A point may only move to a larger component than its own, so one on the main network never moves.
"""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np

from navplanner.native.jit import inlined, kernel
from navplanner.streets.network.components import NO_COMPONENT
from navplanner.streets.routing.snap import Snap, Snaps
from navplanner.support.arrays import Floats, Ints, Longs

WIDTH = 4


class Candidates(NamedTuple):
    """A row of WIDTH for each point. The first is its nearest street, and an unused one has NO_STREET."""

    component: Ints
    snaps: Snaps

    @staticmethod
    def joined(parts: "Sequence[Candidates]") -> "Candidates":
        return Candidates(*(np.concatenate(columns, dtype=columns[0].dtype) for columns in zip(*parts, strict=True)))

    def rows(self, chosen: Any) -> "Candidates":
        return Candidates(self.component[chosen], self.snaps[chosen])

    def nearest(self) -> list[Snap]:
        return self._picked(np.zeros(len(self.snaps), np.int64))

    def best_connected(self) -> list[Snap]:
        """The snaps that routes to most of the map would use: not a car park island or a one-way stub."""
        return self._picked(self.component.argmin(axis=1))

    def towards(self, component: int) -> Snaps:
        """The snaps that routes from there would use."""
        return self.snaps[np.arange(len(self.snaps)), (self.component == component).argmax(axis=1)]

    def connected(self) -> list[Snap] | None:
        """A snap for each point, in the component that moves them least, if they have one in common."""
        points = np.arange(len(self.snaps))
        chosen = np.empty(len(points), np.int64)
        return self._picked(chosen) if _choose(*self, points, chosen) else None

    def _picked(self, columns: Longs) -> list[Snap]:
        return list(map(Snap._make, self.snaps[np.arange(len(columns)), columns].tolist()))


@inlined
def _column_of(component: Ints, point: int, wanted: int) -> int:
    for column in range(WIDTH):
        if component[point, column] == wanted:
            return column
    return -1


@kernel
def _choose(component: Ints, snaps: Snaps, points: Longs, chosen: Longs) -> bool:
    least = inf
    for first_column in range(WIDTH):
        shared = component[points[0], first_column]
        if shared >= NO_COMPONENT:
            continue
        moved = 0.0
        for point in points:
            column = _column_of(component, point, shared)
            moved += snaps[point, column].moved_m if column >= 0 else inf
        if moved < least:
            least = moved
            for position in range(len(points)):
                chosen[position] = _column_of(component, points[position], shared)
    return least < inf


def move_pairs(origins: Candidates, destinations: Candidates) -> tuple[Snaps, Snaps]:
    """For each origin and its own destination, their snaps in a common component, or else their nearest."""
    count = len(origins.snaps)
    rows, chosen = np.arange(count), np.zeros((count, 2), np.int64)
    _choose_each(*Candidates.joined([origins, destinations]), np.column_stack([rows, count + rows]), chosen)
    return origins.snaps[rows, chosen[:, 0]], destinations.snaps[rows, chosen[:, 1]]


@kernel
def _choose_each(component: Ints, snaps: Snaps, pairs: Longs, chosen: Longs) -> None:
    for pair in range(len(pairs)):
        _choose(component, snaps, pairs[pair], chosen[pair])


@kernel
def move_cells(
    component: Ints, snaps: Snaps, line: Longs, origins: Longs, destinations: Longs, unmoved: Floats,
    table: Floats, uses: Longs, pair: Longs, chosen: Longs,
) -> None:  # fmt: skip
    """Where `unmoved` has no route from one of `origins` to one of `destinations`, take the cell of other snaps.

    `line` is the row or column of `table` for each candidate. `uses` counts the cells that each one serves.
    """
    for row in range(len(origins)):
        for column in range(len(destinations)):
            pair[0], pair[1] = origin, destination = origins[row], destinations[column]
            if unmoved[row, column] < inf:
                continue
            uses[origin, 0] -= 1
            uses[destination, 0] -= 1
            if _choose(component, snaps, pair, chosen):
                uses[origin, chosen[0]] += 1
                uses[destination, chosen[1]] += 1
                moved = table[line[origin, chosen[0]], line[destination, chosen[1]]]
                table[line[origin, 0], line[destination, 0]] = moved
