"""From passages to rules: fit the week's curve and the effects of places in turn."""

from collections.abc import Callable

import numpy as np

from navplanner.streets.network.congestion import HOURS
from navplanner.streets.network.profiles import Profile
from navplanner.streets.traffic.cells import LIMITS, read_name
from navplanner.streets.traffic.learning.effects import Effects
from navplanner.streets.traffic.learning.passages import Passages
from navplanner.streets.traffic.learning.week import week_curve
from navplanner.streets.traffic.rules import Rules, new_rules
from navplanner.streets.traffic.sites import Sites
from navplanner.support.arrays import Floats

FACTORS = ("slowdown", "delay_slowdown", "turn_slowdown")
FITS, FIRST_FIT_WITH_DEPARTURES = 5, 2
LEAST_EFFECT = 0.015
HALF_OWN_PACE_S = 600.0
"""Of what a journey this long departs from the model, half is put down to its own driver and luck."""


def estimate(sites: Sites, profile: Profile, passages: Passages, after_fit: Callable[[], object] = object) -> Rules:
    effects, hour = Effects(sites, passages), passages["hour"]
    # A journey is the part of a track within one hour.
    journeys = np.flatnonzero(np.diff(passages["track"].astype(np.int64) * HOURS + hour, prepend=-1))
    lengths = np.diff(journeys, append=len(passages))

    def by_journey(values: np.ndarray) -> Floats:
        return np.add.reduceat(values, journeys, dtype=float) + 1e-3

    seconds, free_s = by_journey(passages["seconds"]), by_journey(passages["run_s"] + passages["turn_s"])

    def week() -> tuple[Floats, Floats]:
        """The factor on the effects by hour, and that on each journey with its own pace."""
        expected_s = by_journey(effects.expected_s())
        level = np.log(expected_s.sum() / free_s.sum())
        slower = np.log(seconds / expected_s)
        curve = week_curve(hour[journeys], slower + level, expected_s, profile.share_of_limit is not None) - level
        own_pace = (slower - curve[hour[journeys]]) * seconds / (seconds + HALF_OWN_PACE_S)
        return np.exp(curve), np.exp(curve[hour[journeys]] + own_pace)

    for step in range(FITS):
        by_hour, paces = week()
        effects.fit(
            (paces if step else by_hour[hour[journeys]]).repeat(lengths), departs=step >= FIRST_FIT_WITH_DEPARTURES
        )
        after_fit()
    rules = np.concatenate([_hourly_rules(week()[0]), effects.rules()])
    rules["mode"] = read_name(profile.name)
    return _rounded(rules)


def _hourly_rules(by_hour: Floats) -> Rules:
    """Days that agree share a row."""
    day, clock = np.divmod(np.arange(HOURS), 24)
    rows, row = np.unique(np.column_stack([clock, by_hour.round(2)]), axis=0, return_inverse=True)
    days = np.bincount(row.reshape(-1), 1 << day)
    rules = new_rules(len(rows), days=days, hour=rows[:, 0], hours=1, **dict.fromkeys(FACTORS, rows[:, 1]))
    return rules[np.lexsort((rules["hour"], rules["days"]))]


def _rounded(rules: Rules) -> Rules:
    """As they are saved, without those that change nothing."""
    for name, limits in LIMITS.items():
        rules[name] = rules[name].clip(*limits).round(2)
    matters = np.any([np.abs(rules[name] - 1) > LEAST_EFFECT for name in FACTORS], axis=0)
    return rules[matters | (rules["delay_s"] > 0) | (rules["hours"] == 1)]
