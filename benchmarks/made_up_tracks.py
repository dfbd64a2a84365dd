"""Noisy tracks along known routes, and how far a matched line is from the truth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from navplanner.support.arrays import Floats
from navplanner.support.geodesy import METRES_PER_DEGREE, haversine_m, in_space

START_S = 1_700_000_000
SAMPLE_M, SAME_STREET_M = 1.0, 1.5


class MadeUpTrack(NamedTuple):
    fixes: Floats
    """Rows of (lat, lon, Unix seconds)."""
    truth: Floats
    """The line from the first fix to the last."""


def metres_along(line: Floats) -> Floats:
    return np.append(0, np.cumsum(haversine_m(*line[:-1].T, *line[1:].T)))


def points_at(line: Floats, metres: Floats) -> Floats:
    return np.column_stack([np.interp(metres, metres_along(line), axis) for axis in line.T])


def make_track(
    line: Floats, duration_s: float, every_s: int, noise_m: float, random: np.random.Generator
) -> MadeUpTrack:
    """At a steady speed. `noise_m` is the standard deviation on each axis."""
    along_m, seconds = metres_along(line), np.arange(0, duration_s, every_s)
    at_m = seconds / duration_s * along_m[-1]
    points = points_at(line, at_m)
    noise = random.normal(0, noise_m / METRES_PER_DEGREE, points.shape) / [1, np.cos(np.radians(line[0, 0]))]
    truth = np.vstack([line[along_m < at_m[-1]], points[-1]])
    return MadeUpTrack(np.column_stack([points + noise, START_S + seconds]), truth)


def wrong_m(truth: Floats, lines: Sequence[Floats]) -> float:
    """The length missed plus the length added. A street followed twice counts twice."""
    true, found = _samples([truth]), _samples(lines)
    if not len(found):
        return SAMPLE_M * len(true)
    missed = (KDTree(found).query(true, distance_upper_bound=SAME_STREET_M)[0] == np.inf).sum()
    added = (KDTree(true).query(found, distance_upper_bound=SAME_STREET_M)[0] == np.inf).sum()
    return SAMPLE_M * float(missed + max(added, len(found) - (len(true) - missed)))


def _samples(lines: Sequence[Floats]) -> Floats:
    points = [points_at(line, np.arange(0, metres_along(line)[-1], SAMPLE_M)) for line in lines]
    return in_space(*np.concatenate([np.empty((0, 2)), *points]).T)
