"""One track on the streets."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from navplanner.phrase import Phrase
from navplanner.streets.inputs.tracks.track import Track
from navplanner.streets.inputs.waypoints import Request, Snap
from navplanner.streets.queries.match.frames import fixes_frame, match_features
from navplanner.streets.queries.route import Route
from navplanner.streets.routing.matching.matcher import NO_HINTS, Hints, Matcher
from navplanner.streets.routing.matching.placing import MATCHED, SETS_OUT, TURNED_ROUND
from navplanner.streets.routing.tracing import Path
from navplanner.streets.scenario import Scenario
from navplanner.support.display import Displayed
from navplanner.support.geodesy import haversine_m

__all__ = ["Hints", "Match"]

PROBLEMS = (
    None,
    Phrase("No usable street is near."),
    Phrase("It does not fit the fixes before and after it."),
    Phrase("No legal way joins it to the other fixes."),
)
"""By a fix's status."""

DOUBTFUL_MOVE_M, USUAL_WINDING = 30.0, 1.25

Position = tuple[int, float, Request | None]
"""A visit, a fraction of its segment, and the fix that lies there."""


class Match(Displayed):
    """The streets that a track followed.

    Attributes:
        track: What was matched.
        fixes: A record for each fix: the `lat` and `lon` that it moved to, `moved_m`, the number of its `route`, and
            `along_m` that route. An unmatched fix has NaN, and route -1.
        seconds: The Unix time of each fix, or NaN.
        noise_m: A rough standard deviation of the fixes.
    """

    result_kind = "match"

    def __init__(self, scenario: Scenario, track: Track, hints: Hints = NO_HINTS) -> None:
        self.scenario, self.track = scenario, track
        self.seconds = track.unix_seconds(scenario.time_zone) if track.is_naive else track.seconds
        matching = Matcher.of(scenario.router).match(track.lat_lon, self.seconds, hints)
        self.visits, self.fixes, self.noise_m = matching

    def __repr__(self) -> str:
        counts = f"{self.is_matched.sum():,} of {len(self.fixes):,} fixes"
        return (
            f"Match({counts}, {len(self.routes)} route{'s' * (len(self.routes) != 1)}, {self.distance_m / 1000:.2f} km)"
        )

    @property
    def mode(self) -> str:
        return self.scenario.profile.name

    @property
    def distance_m(self) -> float:
        """Of all its routes."""
        return float(self.visits["length_m"].sum())

    @property
    def is_matched(self) -> np.ndarray:
        """By fix."""
        return self.fixes["status"] == MATCHED

    @property
    def problems(self) -> list[str | None]:
        """For each fix, why it was not matched, or None."""
        return [PROBLEMS[status] for status in self.fixes["status"].tolist()]

    def problem_of(self, fix: int) -> str | None:
        return PROBLEMS[self.fixes["status"].item(fix)]

    @cached_property
    def routes(self) -> tuple[Route, ...]:
        """One for each unbroken stretch. A new leg starts where the traveller turned round in the street."""
        visits, routes = self.visits, []
        starts = (visits["arc"] == SETS_OUT).nonzero()[0].tolist()
        for number, (first, stop) in enumerate(pairwise([*starts, len(visits)])):
            fixes = self.fixes_of(number)
            start = first, visits["start"].item(first), self._request(fixes.item(0))
            routes.append(
                self._route([start, (stop - 1, visits["end"].item(stop - 1), self._request(fixes.item(-1)))])[0]
            )
        return tuple(routes)

    @property
    def confidences(self) -> list[float]:
        """For each route, from 0 to 1: how near it passes its fixes, and how directly it joins them."""
        confidences = []
        for on_route in map(self.fixes_of, range(self.fixes["route"].max() + 1)):
            fixes = self.fixes[on_route]
            nearness = np.exp(-((fixes["moved_m"] / DOUBTFUL_MOVE_M) ** 2) / 2).sum() / (np.ptp(on_route) + 1)
            straight_m = haversine_m(fixes["lat"][:-1], fixes["lon"][:-1], fixes["lat"][1:], fixes["lon"][1:]).sum()
            directness = min(1.0, USUAL_WINDING * (straight_m + 1) / (np.ptp(fixes["along_m"]) + 1))
            confidences.append(float(nearness * directness))
        return confidences

    def snaps(self, fixes: Sequence[int]) -> list[Snap]:
        """Of some that were matched."""
        chosen, snap_on = self.fixes[fixes], self.scenario.router.snap_on
        columns = self.visits["state"][chosen["visit"]], chosen["fraction"], chosen["moved_m"]
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return [snap_on(state, fraction)._replace(moved_m=moved_m) for state, fraction, moved_m in rows]

    def fixes_of(self, route: int) -> np.ndarray:
        """The numbers of those on one of `routes`."""
        return (self.fixes["route"] == route).nonzero()[0]

    def route_through(self, fixes: Sequence[int]) -> tuple[Route, list[int]]:
        """With a waypoint at some fixes of one route, and at each turn round. Gives the waypoint of each fix too."""
        visit, fraction = self.fixes["visit"], self.fixes["fraction"]
        return self._route([(visit.item(fix), fraction.item(fix), self._request(fix)) for fix in fixes])

    def to_frame(self) -> Any:
        """A GeoDataFrame with a row for each fix. Its geometry is where the fix was matched, or None."""
        return fixes_frame([self])

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return match_features([self])

    def _request(self, fix: int) -> Request:
        return Request((self.track.lat_lon.item(fix, 0), self.track.lat_lon.item(fix, 1)))

    def _route(self, stops: Sequence[Position]) -> tuple[Route, list[int]]:
        router, arc, state = self.scenario.router, self.visits["arc"], self.visits["state"]
        legs, waypoints, numbers = [], [stops[0]], [0]
        for (visit, fraction, _), stop in pairwise(stops):
            stop = max(stop, (visit, fraction, stop[2]), key=lambda position: position[:2])
            turns = (visit + 1 + (arc[visit + 1 : stop[0] + 1] == TURNED_ROUND).nonzero()[0]).tolist()
            starts = [(visit, fraction), *((turn, self.visits["start"].item(turn)) for turn in turns)]
            ends = [*((turn - 1, self.visits["end"].item(turn - 1), None) for turn in turns), stop]
            for (first, start), (last, end, _) in zip(starts, ends, strict=True):
                path = Path(state.item(first), start, arc[first + 1 : last + 1].copy(), end)
                legs.append(router.trace(path, turns_round=first != visit))
            waypoints += ends
            numbers.append(len(legs))
        snaps = [router.snap_on(state.item(visit), fraction) for visit, fraction, _ in waypoints]
        requests = [fix or Request((snap.lat, snap.lon)) for (_, _, fix), snap in zip(waypoints, snaps, strict=True)]
        return Route(self.scenario, legs, requests, snaps, "match"), numbers
