"""Where to part numbers into classes: at round values, whatever their skew and outliers."""

import numpy as np

from navplanner.support.arrays import Floats

ROUND = np.array([1, 2, 5, 10])
OUTLYING = 0.02
FULLEST_SHARE = 0.5


def round_breaks(values: Floats, classes: int) -> Floats:
    """Up to `classes` - 1. Equal steps read best, then equal ratios, as long as no class holds most of the values."""
    fullest = max(FULLEST_SHARE, 2 / classes) * len(values)
    for propose in (_equal_steps, _equal_ratios):
        breaks = _parting(values, propose(values, classes))
        if len(breaks) and np.bincount(np.digitize(values, breaks)).max() <= fullest:
            return breaks
    # No breaks can part equal values, such as the many streets that one route uses.
    is_mostly_one_value = np.unique(values, return_counts=True)[1].max() > FULLEST_SHARE / 2 * len(values)
    if is_mostly_one_value and len(breaks) > 1:
        return breaks
    breaks = _parting(values, _equal_counts(values, classes))
    return breaks if len(breaks) else values.max(keepdims=True)


def typical_high(values: Floats) -> float:
    return float(np.quantile(values, 1 - OUTLYING, method="lower"))


def _equal_steps(values: Floats, classes: int) -> Floats:
    low, high = float(np.quantile(values, OUTLYING, method="higher")), typical_high(values)
    if low >= high:
        return np.empty(0)
    step = _round_near((high - low) / classes)
    return (np.floor(low / step) + np.arange(1, classes)) * step


def _equal_ratios(values: Floats, classes: int) -> Floats:
    """The few largest values are what such a map is read for, such as the busiest streets."""
    if values.min() <= 0:
        return np.empty(0)
    low, high = np.quantile(values, [OUTLYING, 1 - OUTLYING / 4], method="lower")
    return np.array([_round_near(value) for value in np.geomspace(low, high, classes + 1)[1:-1]])


def _equal_counts(values: Floats, classes: int) -> Floats:
    """A value that fills several classes counts once. Each break is rounded as far as its neighbours allow."""
    shares = np.linspace(0, 1, classes + 1)
    edges = np.unique(np.quantile(values, shares, method="nearest"))
    if len(edges) < len(shares):
        edges = np.unique(np.quantile(np.unique(values), shares, method="nearest"))
    gaps = np.diff(edges)
    steps = np.array([_round_near(gap / 2) for gap in np.minimum(gaps[:-1], gaps[1:])])
    return np.rint(edges[1:-1] / steps) * steps if len(steps) else edges[1:]


def _round_near(value: float) -> float:
    choices = ROUND * 10.0 ** np.floor(np.log10(value))
    return float(choices[np.abs(np.log(choices / value)).argmin()])


def _parting(values: Floats, breaks: Floats) -> Floats:
    """Those with values on both sides, as they will be written: 3 × 0.1 is a little over 0.3."""
    if (values == values.round()).all():
        breaks = np.ceil(breaks)
    breaks = np.unique([float(f"{each:.12g}") for each in breaks])
    return breaks[(breaks > values.min()) & (breaks <= values.max())]
