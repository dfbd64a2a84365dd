"""The match service."""

from math import inf

import numpy as np

from navplanner.server.osrm.objects import route_object, waypoint_objects
from navplanner.server.osrm.query import Query
from navplanner.server.replies import Json, Refusal
from navplanner.streets.inputs.tracks.track import track_of_array
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.planner import Planner
from navplanner.streets.queries.match.result import Hints, Match

GAP_S = {"split": 60.0, "ignore": inf}
SEARCH_RADIUSES, MOST_SEARCH_M = 4, 200.0


def match(planner: Planner, query: Query, requests: list[Request]) -> Json:
    track = track_of_array(np.column_stack([query.points, query.timestamps()]))
    found, passed = Match(planner.scenario, track, _hints(query, requests)), query.passed_through()
    _check(found, query)
    matchings, tracepoints = [], dict[int, Json]()
    for number, confidence in enumerate(found.confidences):
        fixes = found.fixes_of(number).tolist()
        stops = {fix: at for at, fix in enumerate(fix for fix in fixes if fix not in passed)}
        route, ends = found.route_through(list(stops))
        matchings.append({"confidence": round(confidence, 3)} | route_object(route, query, ends))
        for fix, waypoint in zip(fixes, waypoint_objects(planner.scenario, found.snaps(fixes), query), strict=True):
            indices = {"waypoint_index": stops.get(fix), "matchings_index": number}
            tracepoints[fix] = {"alternatives_count": found.fixes["rivals"].item(fix)} | indices | waypoint
    if query.wants("skip_waypoints"):
        return {"matchings": matchings}
    return {"matchings": matchings, "tracepoints": list(map(tracepoints.get, range(len(track))))}


def _hints(query: Query, requests: list[Request]) -> Hints:
    """Here a radius is a standard deviation, and no limit."""
    radiuses_m, rules = np.array(query.radiuses_m(0)), np.array([request.rule for request in requests])
    rules[:, :2] = np.minimum(SEARCH_RADIUSES * radiuses_m, MOST_SEARCH_M)[:, None]
    return Hints(GAP_S[query.options["gaps"]], float(np.median(np.where(radiuses_m < inf, radiuses_m, 0))), rules)


def _check(found: Match, query: Query) -> None:
    route = found.fixes["route"]
    if route.max() < 0:
        raise Refusal("NoMatch", f"No {query.mode} route follows these coordinates. Longitude comes first.")
    if query.options["waypoints"] == "all":
        return
    if unmatched := [fix for fix in query.indices("waypoints") if route[fix] < 0]:
        raise Refusal("NoMatch", f"Coordinate {unmatched[0]} is a waypoint. {found.problems[unmatched[0]]}")
    if route.max() > 0:
        raise Refusal(
            "NoMatch", f"With waypoints the track cannot split, as it does at coordinate {route.tolist().index(1)}."
        )
