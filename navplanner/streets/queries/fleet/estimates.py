"""What each leg is likely to take, before it is known when it starts and from which side of the street."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.streets.queries.fleet.driving import Driver
from navplanner.streets.routing.snap import SNAP
from navplanner.streets.routing.tables import snap_table
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats, Longs
from navplanner.support.local_time import later

MOST_MOMENTS = 4
"""Each one weighs the map again."""


class Estimates(NamedTuple):
    """From row to row, and inf for a row that has no place on the map."""

    cost: Floats
    seconds: Floats
    least_s: Floats
    """With every street open, and no traffic."""


def estimate_legs(driver: Driver, rows: Longs) -> Estimates:
    """The legs to a stop are judged as things stand at about the time when it opens."""
    departures, day, count = driver.departures, driver.day, len(driver.snaps)
    snaps = np.array([driver.snaps[row] for row in rows], SNAP)

    def tables(scenario: Scenario, ends: Longs) -> Floats:
        router = scenario.router
        seconds = snap_table(router, snaps, snaps[ends], router.seconds)
        cost = seconds if router.metric.is_time else snap_table(router, snaps, snaps[ends], router.net_costs)
        return np.array([cost, seconds, seconds])

    found = tables(departures.most_open if departures.varies else driver.scenario, np.arange(len(rows)))
    if departures.varies:
        due_s = np.maximum(day.opens_s[rows], min(van.start_s for van in day.vans))
        moments_s = np.unique(np.quantile(due_s, np.linspace(0, 1, MOST_MOMENTS), method="nearest"))
        nearest = np.abs(due_s[:, None] - moments_s).argmin(axis=1)
        for number, moment_s in enumerate(moments_s.tolist()):
            ends = np.flatnonzero(nearest == number)
            then = tables(departures.frozen(later(driver.depart, moment_s)), ends)[:2]
            # A street that is closed then may be open when the vehicle comes.
            found[:2, :, ends] = np.where(then < inf, then, found[:2, :, ends])
    whole = np.full((3, count, count), inf)
    whole[:, rows[:, None], rows] = found
    return Estimates(*whole)
