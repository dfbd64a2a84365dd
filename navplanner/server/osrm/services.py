"""The four services. Each takes a planner and a query, and gives the fields of the answer."""

from collections.abc import Sequence
from math import inf

import numpy as np
import orjson

from navplanner.errors import NoPath
from navplanner.runtime.arrays import Floats
from navplanner.runtime.pinning import Pinned
from navplanner.runtime.sphere import haversine_m
from navplanner.server.osrm.objects import Json, route_object, waypoint_objects
from navplanner.server.osrm.query import Query
from navplanner.server.replies import Refusal, to_json
from navplanner.streets.planner import Planner
from navplanner.streets.route import Route
from navplanner.streets.routing.legs import join_spots
from navplanner.streets.routing.router import Spot
from navplanner.streets.routing.snapping import NO_STREET, Choice, snap
from navplanner.streets.trip_order import best_order
from navplanner.streets.waypoints import MAX_SNAP_M, Request, describe_metres

# OSRM's default has no limit, so it answers for a point on another continent, or with its numbers swapped.
DEFAULT_RADIUS_M = 10_000.0


def route(planner: Planner, query: Query) -> Json:
    radiuses = query.radiuses_m(DEFAULT_RADIUS_M)
    within_m = _leeway_m(_snap_all(planner, query, radiuses), max(radiuses))
    origin, *via, destination = query.points
    try:
        if query.alternatives() and not via:
            routes = planner.alternatives(origin, destination, max_snap_m=within_m)[: 1 + query.alternatives()]
        else:
            routes = (planner.route(origin, destination, via, max_snap_m=within_m),)
        if via and query.options["continue_straight"] != "default":
            routes = (_rejoined(routes[0], query),)
        _check_radiuses(routes[0].spots, radiuses)
    except NoPath:
        raise Refusal("NoRoute", f"No {query.mode} route joins these coordinates.") from None
    answer = {"routes": [route_object(route, query) for route in routes]}
    if not query.wants("skip_waypoints"):
        answer["waypoints"] = waypoint_objects(planner, routes[0].spots, query)
    return answer


def table(planner: Planner, query: Query) -> Json:
    rows, columns = query.indices("sources"), query.indices("destinations")
    radiuses, scale = query.radiuses_m(DEFAULT_RADIUS_M), query.positive("scale_factor")
    speed = query.options["fallback_speed"] and query.positive("fallback_speed")
    spots, points = _snap_all(planner, query, radiuses), np.array(query.points)
    matrix = planner.matrix(points[rows], points[columns], max_snap_m=_leeway_m(spots, min(radiuses)))
    wanted, answer = query.listed("annotations"), dict[str, object]()
    seconds, metres = matrix.duration_s, matrix.distance_m if "distance" in wanted else None
    if speed:
        if query.options["fallback_coordinate"] == "snapped":
            points = np.array([planner.router().locate(spot) for spot in spots])
        direct_m, unreached = haversine_m(*points[rows].T[..., None], *points[columns].T), np.isinf(seconds)
        seconds = np.where(unreached, direct_m / speed, seconds)
        metres = None if metres is None else np.where(unreached, direct_m, metres)
        answer["fallback_speed_cells"] = np.ascontiguousarray(np.argwhere(unreached))
    if "duration" in wanted:
        answer["durations"] = _rows(seconds, scale)
    if metres is not None:
        answer["distances"] = _rows(metres, 1)
    if not query.wants("skip_waypoints"):
        waypoints = waypoint_objects(planner, spots, query)
        answer["sources"], answer["destinations"] = ([waypoints[at] for at in side] for side in (rows, columns))
    return answer


def nearest(planner: Planner, query: Query) -> Json:
    router, streets, radiuses = planner.router(), planner.network.streets, query.radiuses_m(inf)
    spots, number = _snap_all(planner, query, radiuses), int(query.options["number"])
    passed_over = np.isinf(router.weights.segment_cost).reshape(-1, 2).all(axis=1) if number > 1 else None
    while passed_over is not None and len(spots) < number:
        passed_over[spots[-1][0]] = True
        others = Pinned(Choice.without(passed_over))
        spot = snap(router.engine.address, router.scratch.value.address, others.address, *query.points[0], *radiuses)
        if spot[0] == NO_STREET:
            break
        spots.append(spot)
    waypoints = waypoint_objects(planner, spots, query)
    for waypoint, (street, _, _) in zip(waypoints, spots, strict=True):
        waypoint["nodes"] = streets.node_id[streets.start[2 * street : 2 * street + 2]]
    return {} if query.wants("skip_waypoints") else {"waypoints": waypoints}


def trip(planner: Planner, query: Query) -> Json:
    from_first, to_last = query.options["source"] == "first", query.options["destination"] == "last"
    if not (query.wants("roundtrip") or from_first or to_last):
        raise Refusal("NotImplemented", "With roundtrip=false, give source=first, destination=last or both.")
    radiuses = query.radiuses_m(DEFAULT_RADIUS_M)
    within_m = _leeway_m(_snap_all(planner, query, radiuses), max(radiuses))
    seconds = planner.matrix(query.points, max_snap_m=within_m).duration_s
    order = _visiting_order(seconds, returns=query.wants("roundtrip"), from_first=from_first, to_last=to_last)
    origin, *via, destination = (query.points[stop] for stop in order)
    try:
        tour = planner.route(origin, destination, via, max_snap_m=within_m)
        _check_radiuses(tour.spots, [radiuses[stop] for stop in order])
    except NoPath:
        raise Refusal("NoTrips", f"No {query.mode} trip visits all these coordinates.") from None
    answer = {"trips": [route_object(tour, query)]}
    if not query.wants("skip_waypoints"):
        visited = waypoint_objects(planner, tour.spots, query)
        answer["waypoints"] = [
            visited[at] | {"trips_index": 0, "waypoint_index": at} for at in map(order.index, range(len(query.points)))
        ]
    return answer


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


def _check_radiuses(spots: Sequence[Spot], radiuses: Sequence[float]) -> None:
    for spot, radius in zip(spots, radiuses, strict=True):
        if spot[2] > radius + 0.01:
            raise NoPath


def _rejoined(route: Route, query: Query) -> Route:
    """The route through the same spots, under the query's rule for turning round at them."""
    legs = join_spots(route.planner.router(), route.spots, None, may_reverse=not query.wants("continue_straight"))
    return Route(route.planner, legs, [*map(Request, query.points)], route.spots, route.algorithm, route.minimize)


def _rows(values: Floats, scale: float) -> list[orjson.Fragment]:
    """Written a row at a time, because no other thread can run while orjson writes."""
    return [orjson.Fragment(to_json(row)) for row in np.ascontiguousarray((values * scale).round(1))]
