"""The height along every street, and along a path."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined
from navplanner.streets.network.segments import is_backward, street_of
from navplanner.support.arrays import Floats, Ints, expand

LEAST_CLIMB_M = 3
Climbing = tuple[float, float, float]
"""The last height that counted, the ascent up to it, and the sign of the slope."""


class Terrain(NamedTuple):
    """Street s has evenly spaced heights, from first_sample[s] up to first_sample[s + 1]."""

    first_sample: Ints
    height_m: Floats
    is_uncovered: np.ndarray
    """By street: whether it leaves the tiles, so that its heights are only interpolated."""
    speed_kmh: Floats
    """Of each segment, on these slopes."""
    warning: str

    def rise_m(self, segments: Ints) -> Floats:
        """From the start of each to its end."""
        streets = street_of(segments)
        rise_m = self.height_m[self.first_sample[streets + 1] - 1] - self.height_m[self.first_sample[streets]]
        return np.where(is_backward(segments), -rise_m, rise_m)

    def along(self, stretches: np.ndarray) -> Floats:
        """Rows of (metres from the start, height) for the stretches of a leg."""
        owner, sample = expand(self.first_sample, stretches["street"])
        rows = stretches[owner]
        first, last = self.first_sample[rows["street"]], self.first_sample[rows["street"] + 1] - 1
        travelled = ((sample - first) / (last - first)).clip(rows["start"], rows["end"])
        position = np.where(is_backward(rows["segment"]), 1 - travelled, travelled) * (last - first)
        before = np.minimum(first + position.astype(int), last - 1)
        rise_m = self.height_m[before + 1] - self.height_m[before]
        height_m = self.height_m[before] + (first + position - before) * rise_m
        part = (travelled - rows["start"]) / np.maximum(rows["end"] - rows["start"], 1e-12)
        return np.column_stack([rows["at_m"] + part * rows["length_m"], height_m])


def without_repeats(profile: Floats) -> Floats:
    return profile[np.diff(profile[:, 0], prepend=-1) > 1e-6]


def climb(height_m: Floats) -> tuple[float, float]:
    """(ascent, descent). A bump or a dip under LEAST_CLIMB_M counts in neither, so their difference stays exact."""
    heights = height_m.tolist()
    return climbed(reduce(climb_to, heights, (heights[0], 0.0, 0.0)), heights[0], heights[-1])


@inlined
def climb_to(so_far: Climbing, height_m: float) -> Climbing:
    level, ascent, direction = so_far
    rise = height_m - level
    if rise * direction > 0 or abs(rise) >= LEAST_CLIMB_M:
        return height_m, ascent + max(rise, 0.0), 1.0 if rise > 0 else -1.0
    return so_far


@inlined
def climbed(so_far: Climbing, first_m: float, last_m: float) -> tuple[float, float]:
    level, ascent, direction = so_far
    # What is left at the end is too small to be a slope of its own, and shortens the last one.
    rest, gain = last_m - level, last_m - first_m
    ascent = max(ascent + rest * (direction > 0), gain, 0.0)
    return ascent, ascent - gain
