"""OSRM's RouteStep objects, and the summary of a leg, from its cues."""

from collections.abc import Sequence
from typing import Any

from navplanner.server.osrm.geometry import geometries
from navplanner.server.osrm.rounding import round_cues
from navplanner.server.replies import Json
from navplanner.streets.directions.cues import (
    ARRIVE,
    BECOMES,
    CONTINUE,
    DEPART,
    MODIFIERS,
    OSRM_KINDS,
    Cues,
    cue_reader,
)
from navplanner.streets.directions.steps import Guide
from navplanner.support.arrays import Floats

ONLY_WAY, BACK_FIRST, ONWARD_FIRST = (True,), (False, True), (True, False)

_read_steps = cue_reader(
    "namesake kind modifier exit bearing_before bearing_after lat lon distance_m duration_s cost "
    "faces_signpost is_ferry"
)
_read_roads = cue_reader("namesake road_m")


def step_objects(guide: Guide, cues: Cues, lat_lon: Floats, mode: str, style: str) -> list[Json]:
    """It rounds the cues in place."""
    round_cues(cues)
    lines, steps = geometries(lat_lon, cues["last_point"], style), []
    names_of, driving_side = guide.names, guide.driving_side
    for line, (
        way, kind, modifier, exit_number, before, after, lat, lon, metres, seconds, cost, faces_signpost, is_ferry
    ) in zip(lines, _read_steps(cues), strict=True):  # fmt: skip
        if kind == BECOMES:
            continue
        names, location = names_of(way), (lon, lat)
        action = {"type": OSRM_KINDS[kind], "location": location, "bearing_before": before, "bearing_after": after}
        if MODIFIERS[modifier]:
            action["modifier"] = MODIFIERS[modifier]
        if exit_number:
            action["exit"] = exit_number
        step = {
            "distance": metres, "duration": seconds, "weight": cost, "geometry": line, "name": names.get("name", ""),
            "mode": "ferry" if is_ferry else mode, "driving_side": driving_side, "maneuver": action,
            "intersections": [_intersection_object(kind, location, before, after)],
        }  # fmt: skip
        if "ref" in names:
            step["ref"] = _road_numbers(names)
        if faces_signpost and ("destination:ref" in names or "destination" in names):
            signpost = (names[key].replace(";", ", ") for key in ("destination:ref", "destination") if key in names)
            step["destinations"] = ": ".join(signpost)
        steps.append(step)
    return steps


def turn_round(arrival: Json, departure: Json) -> None:
    """Make the departure a U-turn, which stands for both steps."""
    action, before = departure["maneuver"], arrival["maneuver"]["bearing_before"]
    action.update(type=OSRM_KINDS[CONTINUE], modifier="uturn", bearing_before=before)
    departure["intersections"] = [_intersection_object(CONTINUE, action["location"], before, action["bearing_after"])]


def summary(guide: Guide, sheets: Sequence[Cues]) -> str:
    """The two roads followed farthest, in the order that they are met."""
    metres, names_of = dict[str, int](), guide.names
    for cues in sheets:
        for way, road_m in _read_roads(cues[:-1]):
            names = names_of(way)
            if names and (name := names.get("name") or _road_numbers(names)):
                metres[name] = metres.get(name, 0) + road_m
    main_roads = sorted(metres, key=metres.__getitem__, reverse=True)[:2]
    return ", ".join(filter(main_roads.__contains__, metres))


def _road_numbers(names: dict[str, str]) -> str:
    return names.get("ref", "").replace(";", "; ")


def _intersection_object(kind: int, location: Any, before: int, onward: int) -> Json:
    back = (before + 180) % 360
    if kind == DEPART:
        return {"location": location, "bearings": [onward], "entry": ONLY_WAY, "out": 0}
    if kind == ARRIVE:
        return {"location": location, "bearings": [back], "entry": ONLY_WAY, "in": 0}
    if back < onward:
        return {"location": location, "bearings": [back, onward], "entry": BACK_FIRST, "in": 0, "out": 1}
    return {"location": location, "bearings": [onward, back], "entry": ONWARD_FIRST, "in": 1, "out": 0}
