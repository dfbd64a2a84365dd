"""OSRM's result objects: Waypoint, Route, RouteLeg and Annotation."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import numpy as np

from navplanner.server.osrm.geometry import geometry, simplified
from navplanner.server.osrm.query import Query
from navplanner.server.osrm.steps import summary_and_steps
from navplanner.server.replies import Json
from navplanner.streets.directions.cues import Cues
from navplanner.streets.inputs.waypoints import Snap
from navplanner.streets.queries.route import Route
from navplanner.streets.scenario import Scenario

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
    sheets = route.cue_sheets() if query.wants("steps") else []
    legs = [_leg_object(route, slice(a, b), sheets[a:b], query) for a, b in pairwise(ends)]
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


def _leg_object(route: Route, chosen: slice, sheets: list[Cues], query: Query) -> Json:
    """It has several of the route's parts if it turns round at a coordinate that is no waypoint."""
    parts = route.parts[chosen]
    totals = parts[0][1:4] if len(parts) == 1 else np.sum([part[1:4] for part in parts], axis=0).tolist()
    leg = _totals(*totals) | {"summary": "", "steps": ()}
    if sheets:
        lines, style = [part.coordinates for part in parts], query.options["geometries"]
        leg |= summary_and_steps(route.scenario.guide, sheets, lines, TRAVEL_MODES[route.mode], style)
    if wanted := query.listed("annotations"):
        pieces = route.pieces(parts[0]) if len(parts) == 1 else np.concatenate([*map(route.pieces, parts)])
        leg["annotation"] = _annotation_object(pieces, wanted)
    return leg


def _totals(metres: float, seconds: float, cost: float) -> Json:
    # round(x, 1) goes through decimal text, and takes five times as long.
    return {"distance": round(metres * 10) / 10, "duration": round(seconds * 10) / 10, "weight": round(cost * 10) / 10}


def _location(lat: float, lon: float) -> tuple[float, float]:
    return round(lon * 1e6) / 1e6, round(lat * 1e6) / 1e6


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
