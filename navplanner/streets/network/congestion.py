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

    def least_over(self, scale: Floats) -> Floats:
        """For each segment, the least of its values, each divided by the `scale` of its hour."""
        return self.base * (self.table / scale).min(axis=1)[self.pattern]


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
