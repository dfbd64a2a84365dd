"""From what the user asked for, coordinates or a name, to a point on a street."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import MAX_PROBLEMS_LISTED, BadInput, NavError, NoPath, OffMap, all_at_once
from navplanner.phrase import Mode, Numeral, Phrase, joined, sentences, street_name
from navplanner.streets.inputs.doorsteps import Doorsteps
from navplanner.streets.inputs.nearby import quickest, with_time
from navplanner.streets.inputs.point_tables import plain_point
from navplanner.streets.inputs.stop import Stop, unread_beside
from navplanner.streets.inputs.unread_columns import check_unread
from navplanner.streets.inputs.waypoints import USUAL_RULE, Request, Requests, Waypoint
from navplanner.streets.routing.candidates import Candidates
from navplanner.streets.routing.legs import join_points
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import MAX_SNAP_M, NO_STREET, Snap, SnapRule
from navplanner.support.coordinates import checked_coordinates, parse_coordinates
from navplanner.support.geodesy import haversine_m

if TYPE_CHECKING:
    from navplanner.streets.places.index import PlaceIndex
    from navplanner.streets.places.place import Place


class Locator:
    """Reads the user's points and snaps them, or says what is wrong with one."""

    def __init__(self, router: Router, places: "Callable[[], PlaceIndex]") -> None:
        self._router, self._network, self._snapper, self._places = router, router.network, router.snapper, places
        self._doorsteps = Doorsteps(router.network, router.snapper)

    def request(self, point: Any, rule: SnapRule | None = None) -> Request:
        """`point` is (lat, lon), text, a Shapely point, a row of a table, a Place, a Stop, or a Request already."""
        if type(point) is tuple:
            return tuple.__new__(Request, (checked_coordinates(point), None, None, rule))
        if isinstance(point, Request):
            return point if point.rule else point._replace(rule=rule)
        if isinstance(point, Stop):
            try:
                picked = point.found and "{}@{:.7f},{:.7f}".format(point.found, *point.point)
                return self.request(picked or point.point, rule)._replace(stop=point)
            except NavError as error:
                error.args = (joined(": ", (point.describe(), str(error))),)
                raise
        point = plain_point(point)
        if isinstance(point, str):
            point = parse_coordinates(point) or self._resolve(point)
        if hasattr(point, "point"):
            return Request(self._doorsteps.of(point.point, self._places().approach(point)), point, rule=rule)
        return Request(checked_coordinates(point), rule=rule)

    def find(self, text: str, limit: int, near: Any = None) -> "list[Place]":
        near = None if near is None else self.request(near).requested
        with suppress(BadInput):  # the place to be near may be half typed
            if places := limit > 0 and self._nearby(text, limit):
                return places
        return self._places().find(text, limit, near)

    def requests(self, points: Sequence[Any], rule: SnapRule, role: str) -> Requests:
        """`role` is what to call one of them in a message, such as "Origin"."""
        with suppress(TypeError, ValueError, OverflowError):
            lat_lon = np.array(points, np.float64, order="C")
            if lat_lon.shape[1:] == (2,) and (np.abs(lat_lon) <= (90, 180)).all():
                return Requests(lat_lon, rule)
        check_unread(unread_beside(points), self._places)
        resolved, problems = dict[int, Request](), dict[int, NavError]()
        for index, point in enumerate(points):
            try:
                resolved[index] = self.request(point, rule)
            except NavError as error:
                error.args = error.args if isinstance(point, Stop) else (f"{role} {index}: {error}",)
                problems[index] = error
        if problems:
            for index, request in resolved.items():
                if self._snapper.nearest(request.point, request.rule or rule).street == NO_STREET:
                    problems[index] = self._off_map(request, _numbered(request, role, index))
            raise all_at_once([problems[index] for index in sorted(problems)])
        requests = list(resolved.values())
        return Requests(np.array([request.point for request in requests]).reshape(-1, 2), rule, requests)

    def nearest(self, request: Request) -> Snap:
        snap = self._snapper.nearest(request.point, request.rule or USUAL_RULE)
        if snap.street == NO_STREET:
            raise self._off_map(request, request.describe())
        return snap

    def candidates(self, groups: dict[str, Requests], roles: Sequence[tuple[int, int]]) -> Candidates:
        """Of all the groups' points in a row. A group's key is what to call one of them."""
        lat_lon = np.concatenate([group.lat_lon for group in groups.values()])
        found = self._snapper.candidates(lat_lon, np.concatenate([group.rules() for group in groups.values()]), roles)
        if lost := np.flatnonzero(found.snaps["street"][:, 0] == NO_STREET).tolist():
            # Where the origins are the destinations too, each point is named once.
            roles_of = {id(group): role for role, group in reversed(groups.items())}
            rows = [(roles_of[id(group)], at) for group in groups.values() for at in range(len(group))]
            named = list(dict.fromkeys(rows[at] for at in lost))
            listed = ((groups[role][at], role, at) for role, at in named[:MAX_PROBLEMS_LISTED])
            raise all_at_once([self._off_map(each[0], _numbered(*each)) for each in listed], len(named))
        return found

    def waypoint(self, request: Request, snap: Snap) -> Waypoint:
        street = street_name(self._network.ways.names(self._network.streets.way[snap.street]))
        moved_m = float(haversine_m(*request.requested, snap.lat, snap.lon))
        return Waypoint(snap.lat, snap.lon, request.label, request.requested, moved_m, street, request.place)

    def _resolve(self, text: str) -> "Place":
        return next(iter(self._nearby(text, 1)), None) or self._places().resolve(text)

    def _nearby(self, text: str, count: int) -> "list[Place]":
        """For a text such as "pharmacy near X", the quickest to get to from there."""
        if not (question := self._places().nearby_question(text)):
            return []
        router, (places, where) = self._router, question
        origin = self.request(where, USUAL_RULE)
        start, mode = self.nearest(origin), router.profile.name

        def seconds_to(place: "Place") -> float:
            end = self.request(place, USUAL_RULE)
            return join_points(router, [origin, end], [start, self.nearest(end)], None, False)[1][0].duration_s

        if not (found := quickest(places, origin.point, seconds_to, router.top_m_per_s, count)):
            asked = Mode(mode), origin.describe(), len(places)
            raise NoPath(Phrase("There is no {} route from {} to any of the {} places that fit.", *asked))
        return [with_time(place, seconds, mode, origin.label) for seconds, place in found]

    def _off_map(self, request: Request, name: str) -> OffMap:
        (lat, lon), rule, nearest = request.point, request.rule or USUAL_RULE, self._snapper.nearest
        snap = nearest(request.point, rule._replace(within_m=inf))
        distance = describe_metres(float(haversine_m(lat, lon, snap.lat, snap.lon)))
        limit = describe_metres(rule.within_m)
        problem: str = Phrase("{} is {} from the nearest usable street, and the limit is {}.", name, distance, limit)
        if snap.street == NO_STREET:
            problem = Phrase("No street is open near {}, or anywhere else on the map.", name)
        swapped = abs(lon) <= 90 and nearest((lon, lat), SnapRule(max(rule.within_m, MAX_SNAP_M)))
        fits_swapped = bool(swapped and swapped.moved_m < snap.moved_m)
        if fits_swapped:
            hint = Phrase("Are latitude and longitude swapped? {} is on the map.", f"{lon:.6f},{lat:.6f}")
            problem = sentences(problem, hint)
        return OffMap(problem, request, fits_swapped)


def _numbered(request: Request, role: str, index: int) -> str:
    return f"{role} {index} ({request.label})" if role and not request.stop else request.describe()


def describe_metres(metres: float) -> str:
    if metres < 1000:
        return Phrase("{} m", Numeral(f"{metres:.3g}" if metres < 10 else f"{metres:.0f}"))
    return Phrase("{} km", Numeral(f"{metres / 1000:,.{int(metres < 100_000)}f}"))
