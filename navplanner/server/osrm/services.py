"""The four services. Each takes a planner and a query, and gives the fields of the answer."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf
from typing import Any

import numpy as np
import orjson

from navplanner.errors import NoPath
from navplanner.runtime.arrays import Floats
from navplanner.runtime.sphere import haversine_m
from navplanner.server.osrm.objects import Json, route_object, waypoint_objects
from navplanner.server.osrm.query import Query
from navplanner.server.replies import Refusal, to_json
from navplanner.streets.planner import Planner
from navplanner.streets.points import LatLon
from navplanner.streets.route import Route
from navplanner.streets.routing.legs import join_or_move
from navplanner.streets.routing.router import Spot
from navplanner.streets.routing.snapping import NO_STREET
from navplanner.streets.trips.order import best_order
from navplanner.streets.waypoints import MAX_SNAP_M, Request, describe_metres

# OSRM's default has no limit, so it answers for a point on another continent, or with its numbers swapped.
DEFAULT_RADIUS_M = 10_000.0


def route(planner: Planner, query: Query) -> Json:
    radiuses = query.radiuses_m(DEFAULT_RADIUS_M)
    spots, straight_on = _snap_all(planner, query, radiuses), query.options["continue_straight"]
    may_reverse = planner.profile.turns_round_anywhere if straight_on == "default" else straight_on == "false"
    try:
        routes = [_route_through(planner, query.points, spots, radiuses, may_reverse=may_reverse)]
    except NoPath:
        raise Refusal("NoRoute", f"No {query.mode} route joins these coordinates.") from None
    if query.alternatives() and len(spots) == 2:
        choices = planner.alternatives(query.points[0], query.points[1], max_snap_m=_leeway_m(spots, max(radiuses)))
        routes += choices[1 : 1 + query.alternatives()]
    answer = {"routes": [route_object(route, query) for route in routes]}
    if not query.wants("skip_waypoints"):
        answer["waypoints"] = waypoint_objects(planner, routes[0].spots, query)
    return answer


def table(planner: Planner, query: Query) -> Json:
    rows, columns = query.indices("sources"), query.indices("destinations")
    radiuses, scale = query.radiuses_m(DEFAULT_RADIUS_M), query.positive("scale_factor")
    speed = query.positive("fallback_speed") if query.options["fallback_speed"] else 0
    spots, points = _snap_all(planner, query, radiuses), np.array(query.points)
    matrix = planner.matrix(points[rows], points[columns], max_snap_m=_leeway_m(spots, min(radiuses)))
    wanted, answer = query.listed("annotations"), dict[str, Any]()
    direct_m = None
    if speed:
        if query.options["fallback_coordinate"] == "snapped":
            points = np.array([planner.router().locate(spot) for spot in spots])
        row, column = np.nonzero(np.isinf(matrix.duration_s))
        direct_m = haversine_m(*points[rows][row].T, *points[columns][column].T)
        answer["fallback_speed_cells"] = np.column_stack([row, column])
    if "duration" in wanted:
        answer["durations"] = _rows(matrix.duration_s, None if direct_m is None else direct_m / speed, scale)
    if "distance" in wanted:
        answer["distances"] = _rows(matrix.distance_m, direct_m, 1)
    if not query.wants("skip_waypoints"):
        waypoints = waypoint_objects(planner, spots, query)
        answer["sources"], answer["destinations"] = ([waypoints[at] for at in side] for side in (rows, columns))
    return answer


def nearest(planner: Planner, query: Query) -> Json:
    streets, radiuses = planner.network.streets, query.radiuses_m(inf)
    spots = _snap_all(planner, query, radiuses)
    spots += islice(_further_spots(planner, query.points[0], radiuses[0], spots[0]), int(query.options["number"]) - 1)
    waypoints = waypoint_objects(planner, spots, query)
    for waypoint, (street, _, _) in zip(waypoints, spots, strict=True):
        waypoint["nodes"] = streets.node_id[streets.start[2 * street : 2 * street + 2]]
    return {} if query.wants("skip_waypoints") else {"waypoints": waypoints}


def trip(planner: Planner, query: Query) -> Json:
    from_first, to_last = query.options["source"] == "first", query.options["destination"] == "last"
    if not (query.wants("roundtrip") or from_first or to_last):
        raise Refusal("NotImplemented", "With roundtrip=false, give source=first, destination=last or both.")
    radiuses = query.radiuses_m(DEFAULT_RADIUS_M)
    spots = _snap_all(planner, query, radiuses)
    seconds = planner.matrix(query.points, max_snap_m=_leeway_m(spots, max(radiuses))).duration_s
    order = _visiting_order(seconds, returns=query.wants("roundtrip"), from_first=from_first, to_last=to_last)
    visits = [(query.points[stop], spots[stop], radiuses[stop]) for stop in order]
    try:
        tour = _route_through(planner, *zip(*visits, strict=True), may_reverse=planner.profile.turns_round_anywhere)
    except NoPath:
        raise Refusal("NoTrips", f"No {query.mode} trip visits all these coordinates.") from None
    answer = {"trips": [route_object(tour, query)]}
    if not query.wants("skip_waypoints"):
        visited = waypoint_objects(planner, tour.spots, query)
        answer["waypoints"] = [
            visited[at] | {"trips_index": 0, "waypoint_index": at} for at in map(order.index, range(len(query.points)))
        ]
    return answer


def _further_spots(planner: Planner, point: LatLon, radius_m: float, spot: Spot) -> Iterator[Spot]:
    """The nearest spot on each street after that of `spot`, in order of distance."""
    router, passed_over = planner.router(), np.zeros(len(planner.network.streets.way), bool)
    while True:
        passed_over[spot[0]] = True
        spot = router.snap(*point, radius_m, router.open_streets_but(passed_over))
        if spot[0] == NO_STREET:
            return
        yield spot


def _visiting_order(seconds: Floats, *, returns: bool, from_first: bool, to_last: bool) -> list[int]:
    """As in OSRM, a round trip with only `to_last` starts from the last stop."""
    last = len(seconds) - 1
    if from_first and to_last:
        return best_order(seconds, last) + [0] * returns
    if to_last:
        backwards = _visiting_order(seconds[::-1, ::-1].T.copy(), returns=returns, from_first=True, to_last=False)
        return [last - stop for stop in reversed(backwards)]
    if returns:
        return best_order(seconds, 0)
    free_return = seconds.copy()
    free_return[:, 0] = 0
    return best_order(free_return, 0)[:-1]


def _snap_all(planner: Planner, query: Query, radiuses: Sequence[float]) -> list[Spot]:
    router = planner.router()
    spots = [router.snap(*point, radius) for point, radius in zip(query.points, radiuses, strict=True)]
    for index, spot in enumerate(spots):
        if spot[0] == NO_STREET:
            (lat, lon), limit = query.points[index], radiuses[index]
            where = "on the map" if limit == inf else f"within {describe_metres(limit)}"
            problem = f"Coordinate {index} ({lon:.6f},{lat:.6f}) has no {query.mode} street {where}."
            if limit >= MAX_SNAP_M and abs(lon) <= 90 and router.snap(lon, lat, MAX_SNAP_M)[0] != NO_STREET:
                problem += " Are its numbers swapped? Longitude comes first."
            raise Refusal("NoSegment", problem)
    return spots


def _leeway_m(nearest: Sequence[Spot], radius_m: float) -> float:
    """How far the planner may move points whose nearest streets do not connect. Any farther is no route."""
    needed_m = max([spot[2] for spot in nearest]) * (1 + 1e-9)
    return max(needed_m, min(needed_m + MAX_SNAP_M, radius_m))


def _route_through(
    planner: Planner, points: Sequence[LatLon], nearest: Sequence[Spot], radiuses: Sequence[float], *, may_reverse: bool
) -> Route:
    """`Planner.route`, from points that are snapped already and that each have a radius."""
    spots, legs = join_or_move(planner.router(), points, nearest, None, _leeway_m(nearest, max(radiuses)), may_reverse)
    if spots is not nearest and any(spot[2] > radius for spot, radius in zip(spots, radiuses, strict=True)):
        raise NoPath
    return Route(planner, legs, [*map(Request, points)], spots, "hierarchy", "time")


def _rows(values: Floats, fallbacks: Floats | None, scale: float) -> list[orjson.Fragment]:
    """Written a row at a time, because no other thread can run while orjson writes."""
    if fallbacks is not None and len(fallbacks):
        values = values.copy()
        values[np.isinf(values)] = fallbacks
    return [orjson.Fragment(to_json((row * scale).round(1))) for row in values]
