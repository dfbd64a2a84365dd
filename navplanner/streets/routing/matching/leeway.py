"""How long a path between two observations can be.

Past that, the traveller took a way that the map lacks or forbids, and the legal way round would be an invention.
"""

from math import inf
from typing import NamedTuple

from navplanner.native.jit import inlined, subroutine
from navplanner.streets.routing.matching.observations import Observations, metres_apart

FASTEST_M_PER_S = 70.0
SLACK_M = 50.0
MOST_PACE = 2.0
"""A path's length over the track's own steps."""
MOST_HURRY = 1.5
"""A path's usual time over the time that passed."""


class Traveller(NamedTuple):
    noise_m: float
    top_m_per_s: float


class Leeway(NamedTuple):
    """A path is no longer than `most_m`. Past `paced_m`, its streets usually take no more than `most_s`."""

    most_m: float
    paced_m: float
    most_s: float


@inlined
def allows(leeway: Leeway, metres: float, seconds: float) -> bool:
    return metres <= leeway.most_m and (metres <= leeway.paced_m or seconds <= leeway.most_s)


@subroutine
def leeway_between(traveller: Traveller, observations: Observations, back: int, at: int) -> Leeway:
    """Any observations between these two are left out."""
    earlier, later, tracked_m = observations[back], observations[at], 0.0
    for passed in observations[back + 1 : at + 1]:
        tracked_m += passed.step_m
    most_m, most_s, slack_m = inf, inf, SLACK_M + 4 * traveller.noise_m
    if later.last_s > earlier.first_s:
        # Merged fixes are mostly a wait, but two may also be one spot before and after a loop.
        moving_s = abs(later.first_s - earlier.last_s) + 1  # clocks tick in whole seconds
        seconds = min(later.last_s - earlier.first_s + 1, 2 * moving_s)
        straight_m = metres_apart(earlier.lat, earlier.lon, later.lat, later.lon)
        most_m = min(max(traveller.top_m_per_s * seconds, 1.5 * straight_m), FASTEST_M_PER_S * seconds)
        most_s = MOST_HURRY * moving_s
    if at > back + 1:  # wild fixes lengthen the track's own line, and never shorten it by much
        most_m = min(most_m, tracked_m + later.usual_step_m / 2)
    return Leeway(most_m + slack_m, MOST_PACE * max(tracked_m, later.usual_step_m) + slack_m, most_s)
