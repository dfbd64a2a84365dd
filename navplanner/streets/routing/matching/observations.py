"""Merge fixes that lie within the noise of each other. Standing still then makes one observation, however long."""

from math import cos, inf, radians, sqrt

import numpy as np

from navplanner.native.jit import inlined, kernel
from navplanner.streets.routing.matching.model import OUTLIER_SCORE, detour_m, spike_score
from navplanner.support.arrays import Floats
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

inlined(wrap)

MERGE_WITHIN_NOISES = 3.0
MOST_WEIGHT = 3.0
GAP_M, GAP_STEPS = 200.0, 4.0
"""A gap is longer than both of these: so many metres, and so many times the intervals around it."""

OBSERVATION = np.dtype(
    [(name, np.float64) for name in ("lat", "lon", "first_s", "last_s", "weight", "step_m", "usual_step_m")]
    + [(name, np.float64) for name in ("detour_m", "skip_score")]
    + [(name, np.int32) for name in ("first_fix", "stop_fix", "follows_gap")]
    + [(name, np.int32) for name in ("first_hypothesis", "stop_hypothesis", "best", "last_matched", "visit")]
    + [(name, np.float64) for name in ("loose_score", "along_m")],
    align=True,
)
Observations = np.ndarray
"""Records of OBSERVATION. `step_m` is from the one before. Later steps fill the fields after `follows_gap`."""


@inlined
def metres_apart(lat: float, lon: float, other_lat: float, other_lon: float) -> float:
    return METRES_PER_DEGREE * sqrt((other_lat - lat) ** 2 + (wrap(other_lon - lon) * cos(radians(lat))) ** 2)


@inlined
def _interval_s(observations: Observations, count: int, at: int) -> float:
    """Before an observation. inf where it is not known."""
    seconds = observations[at].first_s - observations[at - 1].last_s if 0 < at < count else inf
    return seconds if seconds >= 0 else inf


@inlined
def _usual_step_m(observations: Observations, count: int, at: int) -> float:
    """The median of the five around it, which the two steps of an outlier leave alone."""
    first = max(1, min(at - 2, count - 5))
    stop, median = min(first + 5, count), inf
    for one in range(first, stop):
        no_longer = 0
        for other in range(first, stop):
            no_longer += observations[other].step_m <= observations[one].step_m
        if 2 * no_longer > stop - first:
            median = min(median, observations[one].step_m)
    return median if count > 1 else 0.0


@kernel
def observe(
    lat_lon: Floats, seconds: Floats, noise_m: float, gap_s: float, observations: Observations, centres: Floats
) -> int:
    """Gives their count. The first and the last fix stay alone, so that the route reaches them."""
    count = 0
    for fix in range(len(lat_lon)):
        lat, lon, last = lat_lon[fix, 0], lat_lon[fix, 1], observations[max(count - 1, 0)]
        if 1 < fix < len(lat_lon) - 1 and metres_apart(last.lat, last.lon, lat, lon) < MERGE_WITHIN_NOISES * noise_m:
            size = fix + 1 - last.first_fix
            last.lat, last.lon = last.lat + (lat - last.lat) / size, wrap(last.lon + wrap(lon - last.lon) / size)
        else:
            last, count = observations[count], count + 1
            last.lat, last.lon, last.first_fix, last.first_s = lat, lon, fix, seconds[fix]
        last.stop_fix, last.last_s = fix + 1, seconds[fix]
    for at in range(count):
        this, before = observations[at], observations[max(at - 1, 0)]
        centres[at, 0], centres[at, 1] = this.lat, this.lon
        this.weight = min(sqrt(this.stop_fix - this.first_fix), MOST_WEIGHT)
        this.step_m = metres_apart(before.lat, before.lon, this.lat, this.lon)
    for at in range(count):
        this, interval_s = observations[at], _interval_s(observations, count, at)
        around_s = min(_interval_s(observations, count, at - 1), _interval_s(observations, count, at + 1))
        this.follows_gap = max(gap_s, GAP_STEPS * around_s) < interval_s < inf and this.step_m > GAP_M
        this.usual_step_m = usual_step_m = _usual_step_m(observations, count, at)
        this.detour_m, this.skip_score = detour_m(usual_step_m), OUTLIER_SCORE * this.weight
        if 0 < at < count - 1:
            before, after = observations[at - 1], observations[at + 1]
            spike_m = this.step_m + after.step_m - metres_apart(before.lat, before.lon, after.lat, after.lon)
            this.skip_score += spike_score(spike_m, usual_step_m)
    return count
