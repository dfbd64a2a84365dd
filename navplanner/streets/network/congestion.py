"""Traffic as it lies on one network: how much longer each segment and junction takes in each hour of the week."""

from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined
from navplanner.support.arrays import Floats, Ints, Singles

HOURS = 7 * 24
"""Hour 0 starts on Monday at midnight, by the map's clocks."""


class Weekly(NamedTuple):
    """For each segment and hour, `base[segment] * table[pattern[segment], hour]`. Most segments share a pattern."""

    base: Floats
    pattern: Ints
    table: Singles

    @staticmethod
    def constant(value: float, segment_count: int) -> "Weekly":
        return Weekly(np.full(segment_count, value), np.zeros(segment_count, np.int32), np.ones((1, HOURS), np.float32))

    def at(self, hour: int) -> Floats:
        return self.base * self.table[:, hour][self.pattern]

    def replaced(self, chosen: np.ndarray, value: float) -> "Weekly":
        """With one value at all hours for the chosen segments."""
        table, pattern = np.vstack([self.table, np.ones(HOURS, np.float32)]), np.int32(len(self.table))
        return Weekly(np.where(chosen, value, self.base), np.where(chosen, pattern, self.pattern), table)

    def rows_in_use(self) -> Singles:
        """The table, with 0 for the patterns that make no difference to any segment."""
        return self.table * (np.bincount(self.pattern, self.base, len(self.table)) > 0)[:, None]


class Congestion(NamedTuple):
    slowdown: Weekly
    """A factor above 0, on the time that the segment takes at the network's speed."""
    delay_s: Weekly
    """0 or more: the wait at its end, before any turn."""
    turn_slowdown: Floats
    """By hour: a factor on the profile's own times for turns, signals and gates."""

    @staticmethod
    def none(segment_count: int) -> "Congestion":
        return Congestion(Weekly.constant(1.0, segment_count), Weekly.constant(0.0, segment_count), np.ones(HOURS))


@inlined
def in_hour(weekly: Weekly, segment: int, hour: int) -> float:
    return weekly.base[segment] * weekly.table[weekly.pattern[segment] * HOURS + hour]
