"""OSRM's result objects: Waypoint, Route, RouteLeg, RouteStep and Annotation."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from navplanner.server.osrm.geometry import geometries, geometry, simplified
from navplanner.server.osrm.query import Query
from navplanner.streets.directions.maneuver import Maneuver
from navplanner.streets.directions.steps import Guide
from navplanner.streets.inputs.waypoints import Snap
from navplanner.streets.queries.route import Route
from navplanner.streets.scenario import Scenario

Json = dict[str, Any]
TRAVEL_MODES = {"car": "driving", "bike": "cycling", "foot": "walking", "truck": "driving"}


def waypoint_objects(scenario: Scenario, snaps: Iterable[Snap], query: Query) -> list[Json]:
    """The keys are in OSRM's order, since some clients take them by position."""
    name_of = scenario.guide.street_name
    # A hint only saves OSRM from snapping a point again. Some clients need the key.
    hint = {"hint": ""} if query.wants("generate_hints") else {}
    return [
        {"name": name_of(street), "location": _location(lat, lon), "distance": round(moved_m, 2), **hint}
        for street, _, _, moved_m, lat, lon in snaps
    ]


def route_object(route: Route, query: Query, ends: Sequence[int] = ()) -> Json:
    """`ends` are the waypoints at which legs meet, where the query does not say."""
    overview, style = query.options["overview"], query.options["geometries"]
    if not ends and (passed := query.passed_through()):
        route, kept = route.passing_through(passed)
        ends = [at for at, coordinate in enumerate(kept) if coordinate not in passed]
    ends = ends or range(len(route.snaps))
    maneuvers = route.maneuvers() if query.wants("steps") else []
    legs = [_leg_object(route, slice(a, b), maneuvers[a:b], query) for a, b in pairwise(ends)]
    whole = {**_totals(route.distance_m, route.duration_s, route.cost), "weight_name": "routability", "legs": legs}
    if notes := route.notes:
        whole["notes"] = notes
    if overview != "false":
        stops = [0, *accumulate([len(part.coordinates) - 1 for part in route.parts])]
        if overview == "by_legs":
            for leg, (first, last) in zip(legs, pairwise(ends), strict=True):
                leg["geometry"] = geometry(route.coordinates[stops[first] : stops[last] + 1], style)
        else:
            line = route.coordinates if overview == "full" else simplified(route.coordinates, stops[1:-1])
            whole["geometry"] = geometry(line, style)
    return whole


def _leg_object(route: Route, chosen: slice, maneuvers: list[list[Maneuver]], query: Query) -> Json:
    """It has several of the route's parts if it turns round at a coordinate that is no waypoint."""
    parts, scenario, style = route.parts[chosen], route.scenario, query.options["geometries"]
    totals = parts[0][1:4] if len(parts) == 1 else np.sum([part[1:4] for part in parts], axis=0).tolist()
    steps: list[Json] = []
    for part, made in zip(parts, maneuvers, strict=False):
        guide, mode = scenario.guide, TRAVEL_MODES[route.mode]
        lines = geometries(part.coordinates, [maneuver.last_point for maneuver in made], style)
        more = [_step_object(guide, mode, maneuver, line) for maneuver, line in zip(made, lines, strict=True)]
        if steps:
            _turn_round(steps.pop(), more[0])
        steps += more
    leg = {**_totals(*totals), "summary": _summary(scenario.guide, maneuvers) if steps else "", "steps": steps}
    if wanted := query.listed("annotations"):
        pieces = route.pieces(parts[0]) if len(parts) == 1 else np.concatenate([*map(route.pieces, parts)])
        leg["annotation"] = _annotation_object(pieces, wanted)
    return leg


def _turn_round(arrival: Json, departure: Json) -> None:
    """Make the departure a U-turn, which stands for both steps."""
    action = departure["maneuver"]
    action.update(type="continue", modifier="uturn", bearing_before=arrival["maneuver"]["bearing_before"])
    departure["intersections"] = [_intersection_object(action)]


def _totals(metres: float, seconds: float, cost: float) -> Json:
    # round(x, 1) goes through decimal text, and takes five times as long.
    return {"distance": round(metres * 10) / 10, "duration": round(seconds * 10) / 10, "weight": round(cost * 10) / 10}


def _location(lat: float, lon: float) -> tuple[float, float]:
    return round(lon * 1e6) / 1e6, round(lat * 1e6) / 1e6


def _step_object(guide: Guide, mode: str, maneuver: Maneuver, line: Any) -> Json:
    names, before, after = guide.names(maneuver.way), maneuver.bearing_before, maneuver.bearing_after
    location = _location(*maneuver.location)
    action = {"type": maneuver.type, "location": location, "bearing_before": before, "bearing_after": after}
    if maneuver.modifier:
        action["modifier"] = maneuver.modifier
    if maneuver.exit:
        action["exit"] = maneuver.exit
    step = _totals(maneuver.distance_m, maneuver.duration_s, maneuver.cost)
    step["geometry"], step["name"], step["mode"] = line, names.get("name", ""), "ferry" if maneuver.is_ferry else mode
    step["driving_side"], step["maneuver"] = guide.driving_side, action
    step["intersections"] = [_intersection_object(action)]
    if "ref" in names:
        step["ref"] = names["ref"].replace(";", "; ")
    if maneuver.faces_signpost and ("destination:ref" in names or "destination" in names):
        signpost = (names[key].replace(";", ", ") for key in ("destination:ref", "destination") if key in names)
        step["destinations"] = ": ".join(signpost)
    return step


def _intersection_object(action: Json) -> Json:
    location, back, onward = action["location"], (action["bearing_before"] + 180) % 360, action["bearing_after"]
    if action["type"] == "depart":
        return {"location": location, "bearings": [onward], "entry": [True], "out": 0}
    if action["type"] == "arrive":
        return {"location": location, "bearings": [back], "entry": [True], "in": 0}
    if back < onward:
        return {"location": location, "bearings": [back, onward], "entry": [False, True], "in": 0, "out": 1}
    return {"location": location, "bearings": [onward, back], "entry": [True, False], "in": 1, "out": 0}


def _summary(guide: Guide, maneuvers: list[list[Maneuver]]) -> str:
    """The two roads followed farthest, in the order that they are met."""
    metres: dict[str, int] = {}
    for made in maneuvers:
        for start, end in pairwise([road for maneuver in made for road in (maneuver, *maneuver.becomes)]):
            names = guide.names(start.way)
            if name := names.get("name") or names.get("ref", "").replace(";", "; "):
                metres[name] = metres.get(name, 0) + round(end.at_m - start.at_m)
    main_roads = sorted(metres, key=metres.__getitem__, reverse=True)[:2]
    return ", ".join([name for name in metres if name in main_roads])


def _annotation_object(pieces: np.ndarray, wanted: list[str]) -> Json:
    """A value for each pair of neighbouring coordinates. As in OSRM, turns are left out."""
    values = {
        "distance": pieces["length_m"].round(2),
        "duration": pieces["duration_s"].round(2),
        "weight": pieces["cost"].round(2),
        "speed": pieces["speed_m_s"].round(1),
        "datasources": np.zeros(len(pieces), np.uint8),
        "nodes": np.concatenate([pieces["from_node"][:1], pieces["to_node"]]),
    }
    annotation = values if wanted == ["true"] else {name: values[name] for name in wanted}
    return annotation | ({"metadata": {"datasource_names": ["profile"]}} if "datasources" in annotation else {})
