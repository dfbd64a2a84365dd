"""The height along every street, and along a path."""

from typing import NamedTuple

import numpy as np

from navplanner.streets.network.segments import is_backward
from navplanner.support.arrays import Floats, Ints, expand

LEAST_CLIMB_M = 3


class Terrain(NamedTuple):
    """Street s has evenly spaced heights, from first_sample[s] up to first_sample[s + 1]."""

    first_sample: Ints
    height_m: Floats
    is_uncovered: np.ndarray
    """By street: whether it leaves the tiles, so that its heights are only interpolated."""
    speed_kmh: Floats
    """Of each segment, on these slopes."""
    warning: str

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
    level, ascent, direction = heights[0], 0.0, 0
    for height in heights:
        rise = height - level
        if rise * direction > 0 or abs(rise) >= LEAST_CLIMB_M:
            level, ascent, direction = height, ascent + max(rise, 0), 1 if rise > 0 else -1
    # What is left at the end is too small to be a slope of its own, and shortens the last one.
    rest, gain = heights[-1] - level, heights[-1] - heights[0]
    ascent = max(ascent + rest * (direction > 0), gain, 0.0)
    return ascent, ascent - gain
