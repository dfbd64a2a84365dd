"""How far one can get in so many minutes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from sys import float_info
from typing import Any

import numpy as np

from navplanner.errors import BadInput, NoPath
from navplanner.streets.inputs.waypoints import Request, Requests, Waypoint, place_notes
from navplanner.streets.network.closure_notes import closure_notes_within
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.queries.features import collection, feature
from navplanner.streets.queries.no_route import why_closed
from navplanner.streets.queries.reach.polygons import reach_polygons
from navplanner.streets.routing.snap import Snap, SnapRule
from navplanner.streets.scenario import Scenario

MAX_BANDS = 60


@dataclass(frozen=True, eq=False, repr=False)
class Reach:
    """The areas within some numbers of minutes of one point."""

    result_kind = "reach"
    minutes: tuple[float, ...]
    polygons: tuple[Any, ...]
    """A Shapely MultiPolygon in (lon, lat) for each of `minutes`. Each holds those of fewer minutes."""
    origin: Waypoint
    towards: bool
    """Whether the times are those of travelling to the origin."""
    scenario: Scenario
    request: Request
    snap: Snap

    def __repr__(self) -> str:
        minutes = ", ".join(f"{limit:g}" for limit in self.minutes)
        return f"Reach({self.mode}, {minutes} min {'to' if self.towards else 'from'} {self.origin.label!r})"

    @property
    def mode(self) -> str:
        return self.scenario.profile.name

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """How the origin differs from the place asked for, and the ways within reach that close at times."""
        if self.scenario.prepared.passes_closure is None:
            return place_notes([self.request])
        router, limit_s = self.scenario.router, 60.0 * max(self.minutes)
        seconds = router.to_all_states(self.snap, router.seconds, towards=self.towards, limit=limit_s)
        return place_notes([self.request]) + closure_notes_within(self.scenario.network, seconds < limit_s)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        shared = {"mode": self.mode, "towards": self.towards, "origin": self.origin.label}
        return collection(
            feature(polygon.__geo_interface__, minutes=minutes, **shared)
            for minutes, polygon in zip(self.minutes, self.polygons, strict=True)
        )


def find_reach(scenario: Scenario, origin: Any, rule: SnapRule, minutes: Any, *, towards: bool) -> Reach:
    minutes, locator = checked_minutes(minutes), scenario.locator
    request = locator.request(origin, rule)
    alone = Requests(np.array([request.point]), rule, [request])
    (snap,) = locator.candidates({"": alone}, [(DESTINATION if towards else ORIGIN, 1)]).best_connected()
    if reason := why_closed(scenario, request, snap):
        raise NoPath(reason)
    polygons = reach_polygons(scenario.router, snap, [60.0 * limit for limit in minutes], towards=towards)
    return Reach(minutes, tuple(polygons), locator.waypoint(request, snap), towards, scenario, request, snap)


def checked_minutes(minutes: Any) -> tuple[float, ...]:
    several = tuple(minutes) if isinstance(minutes, Iterable) and not isinstance(minutes, str) else (minutes,)
    if not 1 <= len(several) <= MAX_BANDS:
        raise BadInput(f"A reach takes 1 to {MAX_BANDS} numbers of minutes, not {len(several):,}.")
    for limit in several:
        if not (isinstance(limit, int | float | np.integer | np.floating) and 0 < limit <= float_info.max):
            raise BadInput(f"Minutes must be numbers above 0, not {limit!r:.80}.")
    return tuple(limit if type(limit) is int else float(limit) for limit in several)
