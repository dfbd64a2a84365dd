"""The services. Each takes a planner, a query and its points, and gives the fields of the answer."""

from collections.abc import Sequence
from math import inf
from typing import Any

import numpy as np

from navplanner.errors import NoPath, OffMap
from navplanner.server.osrm.match import match
from navplanner.server.osrm.objects import route_object, waypoint_objects
from navplanner.server.osrm.query import Query
from navplanner.server.replies import Json, Refusal
from navplanner.streets.inputs.locator import describe_metres
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.planner import Planner
from navplanner.streets.queries.route import Route
from navplanner.support.arrays import Floats
from navplanner.support.geodesy import haversine_m

# OSRM's default has no limit, so it answers for a point on another continent, or with its numbers swapped.
DEFAULT_RADIUS_M = 10_000.0


def answer_query(planner: Planner, query: Query) -> Json:
    """Gives the service the query's points, and words its errors as OSRM does."""
    radius_m = inf if query.service == "nearest" else DEFAULT_RADIUS_M
    rules = query.snap_rules(radius_m, planner.scenario.guide.driving_side)
    requests = [Request(point, None, None, rule) for point, rule in zip(query.points, rules, strict=True)]
    try:
        return {"code": "Ok", **ANSWERERS[query.service](planner, query, requests)}
    except OffMap as error:
        raise _no_segment(error, query, requests) from None
    except NoPath:
        code, what = ("NoTrips", "trip visits all") if query.service == "trip" else ("NoRoute", "route joins")
        without = query.options["exclude"] and f" without {query.options['exclude']}"
        raise Refusal(code, f"No {query.mode} {what} these coordinates{without}.") from None


def route(planner: Planner, query: Query, requests: list[Request]) -> Json:
    origin, *via, destination = requests
    if query.alternatives() and not via:
        routes = planner.alternatives(origin, destination)[: 1 + query.alternatives()]
    else:
        straight = query.wants("continue_straight")
        routes = (planner.route(origin, destination, via or (), continue_straight=straight),)
    answer = {"routes": [route_object(route, query) for route in routes]}
    if not query.wants("skip_waypoints"):
        answer["waypoints"] = waypoint_objects(planner.scenario, routes[0].snaps, query)
    return answer


def table(planner: Planner, query: Query, requests: list[Request]) -> Json:
    scale = query.positive("scale_factor")
    speed = query.positive("fallback_speed") if query.options["fallback_speed"] else 0
    rows, columns = query.indices("sources"), query.indices("destinations")
    matrix = planner.matrix([requests[at] for at in rows], [requests[at] for at in columns])
    wanted, answer = query.listed("annotations"), dict[str, Any]()
    direct_m = None
    if speed:
        if query.options["fallback_coordinate"] == "snapped":
            starts, ends = (np.column_stack([snaps["lat"], snaps["lon"]]) for snaps in matrix.snaps)
        else:
            starts, ends = (np.array(query.points)[side] for side in (rows, columns))
        row, column = np.nonzero(np.isinf(matrix.duration_s))
        direct_m = haversine_m(*starts[row].T, *ends[column].T)
        answer["fallback_speed_cells"] = np.column_stack([row, column])
    if "duration" in wanted:
        answer["durations"] = _cells(matrix.duration_s, None if direct_m is None else direct_m / speed, scale)
    if "distance" in wanted:
        answer["distances"] = _cells(matrix.distance_m, direct_m, 1)
    if not query.wants("skip_waypoints"):
        for side, snaps in zip(("sources", "destinations"), matrix.snaps, strict=True):
            answer[side] = waypoint_objects(planner.scenario, snaps.tolist(), query)
    return answer


def nearest(planner: Planner, query: Query, requests: list[Request]) -> Json:
    nearby = planner.nearest_streets(requests[0], int(query.options["number"]))
    waypoints = [{"nodes": nodes} | waypoint_objects(planner.scenario, [snap], query)[0] for snap, nodes in nearby]
    return {} if query.wants("skip_waypoints") else {"waypoints": waypoints}


def trip(planner: Planner, query: Query, requests: list[Request]) -> Json:
    from_first, to_last = query.options["source"] == "first", query.options["destination"] == "last"
    if not (query.wants("roundtrip") or from_first or to_last):
        raise Refusal("NotImplemented", "With roundtrip=false, give source=first, destination=last or both.")
    order, tour = _tour(planner, requests, returns=query.wants("roundtrip"), from_first=from_first, to_last=to_last)
    answer = {"trips": [route_object(tour, query)]}
    if not query.wants("skip_waypoints"):
        visited = waypoint_objects(planner.scenario, tour.snaps, query)
        answer["waypoints"] = [
            {"waypoint_index": at, "trips_index": 0} | visited[at] for at in np.argsort(order).tolist()
        ]
    return answer


ANSWERERS = {"route": route, "table": table, "nearest": nearest, "trip": trip, "match": match}


def _tour(
    planner: Planner, stops: list[Request], *, returns: bool, from_first: bool, to_last: bool
) -> tuple[Sequence[int], Route]:
    """As in OSRM, a round trip with only `to_last` starts from the last stop."""
    if not returns:
        trip = planner.trip(stops, round_trip=False, fixed="last" if not from_first else "both" if to_last else "first")
        return trip.order, trip.route
    if from_first and to_last:
        order = planner.trip(stops, round_trip=False).order
        return order, planner.route(stops[0], stops[0], [stops[stop] for stop in order[1:]])
    given = [*range(len(stops))][:: -1 if to_last else 1]
    trip = planner.trip([stops[stop] for stop in given])
    return [given[stop] for stop in trip.order], trip.route


def _no_segment(error: OffMap, query: Query, requests: Sequence[Request]) -> Refusal:
    """The planner's own message would put latitude first."""
    index, (lat, lon), rule = requests.index(error.request), error.request.point, error.request.rule
    where = "on the map" if rule.within_m == inf else f"within {describe_metres(rule.within_m)}"
    heading = f" that heads {rule.bearing:g}±{rule.spread:g}°" if rule.spread < 180 else ""
    problem = f"Coordinate {index} ({lon:.6f},{lat:.6f}) has no {query.mode} street {where}{heading}."
    if error.fits_swapped:
        problem += " Are its numbers swapped? Longitude comes first."
    return Refusal("NoSegment", problem)


def _cells(values: Floats, fallbacks: Floats | None, scale: float) -> Floats:
    cells = values * scale
    if fallbacks is not None:
        cells[np.isinf(cells)] = fallbacks * scale
    return cells
