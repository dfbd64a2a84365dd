"""Which snaps to use for points whose nearest streets do not connect.

A point may only move to a larger component than its own, so one on the main network never moves.
"""

from math import inf
from typing import NamedTuple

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

    def nearest(self) -> list[Snap]:
        return self._picked(np.zeros(len(self.snaps), np.int64))

    def best_connected(self) -> list[Snap]:
        """The snaps that routes to most of the map would use: not a car park island or a one-way stub."""
        return self._picked(self.component.argmin(axis=1))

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
