"""From what the user asked for, coordinates or a name, to a point on a street."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import BadInput, NavError, NoPath, OffMap
from navplanner.phrase import Mode, Numeral, Phrase, joined, sentences, street_name
from navplanner.streets.inputs.doorsteps import Doorsteps
from navplanner.streets.inputs.nearby import quickest, with_time
from navplanner.streets.inputs.point_table import PointTable
from navplanner.streets.inputs.points import plain_point
from navplanner.streets.inputs.stop import Stop, unread_beside
from navplanner.streets.inputs.unread_columns import check_unread
from navplanner.streets.inputs.waypoints import USUAL_RULE, Request, Waypoint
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
        self._router, self._network, self.snapper, self._places = router, router.network, router.snapper, places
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

    def check_columns(self, table: PointTable) -> None:
        """Refuse a table with an unread column that the map shows to be part of its addresses."""
        check_unread([*table.unread, *unread_beside(table.others.values())], self._places)

    def nearest(self, request: Request) -> Snap:
        snap = self.snapper.nearest(request.point, request.rule or USUAL_RULE)
        if snap.street == NO_STREET:
            raise self.off_map(request, request.describe())
        return snap

    def best_connected(self, request: Request, part: int) -> Snap:
        """For travel to or from most of the map. `part` is ORIGIN or DESTINATION."""
        found = self.snapper.candidates(np.array([request.point]), np.array([request.rule or USUAL_RULE]), [(part, 1)])
        if (snap := found.best_connected()[0]).street == NO_STREET:
            raise self.off_map(request, request.describe())
        return snap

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

    def off_map(self, request: Request, name: str) -> OffMap:
        (lat, lon), rule, nearest = request.point, request.rule or USUAL_RULE, self.snapper.nearest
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
        elif not self._network.covers(lon, lat, lon, lat):
            box = "{:.4f},{:.4f},{:.4f},{:.4f}".format(*self._network.bounds)
            problem = sentences(problem, Phrase("It lies outside the map, which covers only the box {}.", box))
        return OffMap(problem, request, fits_swapped)


def describe_metres(metres: float) -> str:
    if metres < 1000:
        return Phrase("{} m", Numeral(f"{metres:.3g}" if metres < 10 else f"{metres:.0f}"))
    return Phrase("{} km", Numeral(f"{metres / 1000:,.{int(metres < 100_000)}f}"))
