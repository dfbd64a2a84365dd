"""One curve for the week: how much longer than in free flow a typical journey takes in each hour.

It is a Gaussian process on the logarithm, whose prior is free flow. So an hour borrows from its neighbours and from
the same hour on like days, and one that is far from all tracks keeps only what any such hour is likely to share.
"""

from functools import cache

import numpy as np

from navplanner.streets.network.congestion import HOURS
from navplanner.support.arrays import Floats

DAY, CLOCK = np.divmod(np.arange(HOURS), 24)
KIND_OF_DAY = (DAY - 4).clip(0)
"""A working day, Saturday or Sunday."""
BUSY = np.where(
    KIND_OF_DAY == 0,
    np.interp(CLOCK, [0, 5, 8, 18, 21, 24], [0.15, 0.15, 1, 1, 0.5, 0.15]),
    np.interp(CLOCK, [0, 7, 11, 18, 21, 24], [0.15, 0.15, 0.6, 0.6, 0.4, 0.15]),
)
"""A cautious guess at how much of a working day's congestion each hour has. Tracks in or near an hour overrule it."""
USUAL_SPREAD, TRACKS_WORTH_USUAL = 0.25, 3
"""Of the logarithm of one journey's time, until the tracks show their own."""
HALF_WEIGHT_S = 200.0
"""A journey this short tells half as much about its hour as a long one."""
OUTLIER_SPREADS = 2.0


def week_curve(hour: np.ndarray, log_slowdown: Floats, expected_s: Floats, is_motor: bool) -> Floats:
    """The logarithm in each hour, from that of some journeys. Walkers and riders keep their own pace at all hours."""
    prior, curve = _covariance(is_motor), np.full(HOURS, np.median(log_slowdown))
    by_length, seen = expected_s / (expected_s + HALF_WEIGHT_S), np.unique(hour)
    for _ in range(4):
        misfit = np.abs(log_slowdown - curve[hour]) * np.sqrt(by_length)
        shown = (1.48 * np.median(misfit)) ** 2
        variance = (len(hour) * shown + TRACKS_WORTH_USUAL * USUAL_SPREAD**2) / (len(hour) + TRACKS_WORTH_USUAL)
        weight = by_length / variance / np.maximum(misfit / (OUTLIER_SPREADS * np.sqrt(variance)), 1)
        precision, evidence = np.bincount(hour, weight, HOURS), np.bincount(hour, weight * log_slowdown, HOURS)
        pull = np.linalg.solve(prior[seen][:, seen] + np.diag(1 / precision[seen]), evidence[seen] / precision[seen])
        curve = (prior[:, seen] * pull).sum(axis=1)
    return curve


@cache
def _covariance(is_motor: bool) -> Floats:
    def near(period: int, hours: float) -> Floats:
        apart = np.sin(np.pi * np.subtract.outer(np.arange(HOURS), np.arange(HOURS)) / period) * period / np.pi
        return np.exp(-0.5 * (apart / hours) ** 2)

    alike = np.equal.outer(KIND_OF_DAY, KIND_OF_DAY)
    hourly = 0.06**2 * near(24, 2) + 0.1**2 * near(24, 1.2) * alike + 0.03**2 * near(HOURS, 1)
    if not is_motor:
        return 0.5**2 + hourly / 4
    busy = np.outer(BUSY, BUSY)
    return 0.1**2 + 0.5**2 * busy + hourly * (0.5 + busy)
