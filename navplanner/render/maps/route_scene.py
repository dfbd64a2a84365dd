"""A route as a page shows it: its line, legs, stops and steps."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from navplanner.render.maps.packing import Json, packed_lines
from navplanner.render.text.wording import Wording, phrases, waypoint_name
from navplanner.streets.directions.steps import Step
from navplanner.streets.inputs.waypoints import Waypoint
from navplanner.streets.queries.route import Route

NOTICEABLE_MOVE_M = 10.0
SHAPE_OF_KIND = {"depart": "straight", "arrive": "arrive", "roundabout": "roundabout", "notification": "ferry"}
SHAPE_OF_TURN = {"left": "turn", "right": "turn"}


def route_scene(route: Route, wording: Wording, *, title: str = "", trip_stops: int = 0) -> Json:
    """A trip numbers all its `trip_stops`, and a round trip ends on the first of them again."""
    steps = route.directions(language=wording.language, units=wording.units)
    if trip_stops:
        marks = [str(number) for number in range(1, trip_stops + 1)]
        title = wording.say("{} stops", trip_stops)
    else:
        marks = ["A", *map(str, range(1, len(route.legs))), "B"]
    roles = ["start", *["stop"] * (len(route.legs) - 1), "end"]
    main_street = "" if trip_stops else _main_street(steps)
    title = phrases(title, wording.mode(route.mode), main_street and wording.say("via {}", main_street))
    turns_round = (maneuver.turns_round for leg in route.maneuvers() for maneuver in leg)
    ends = accumulate((len(leg.coordinates) - 1 for leg in route.legs), initial=0)
    return {
        "title": title,
        "duration": wording.duration(route.duration_s),
        "distance": wording.distance(route.distance_m),
        "summary": phrases(wording.totals(route.distance_m, route.duration_s), title),
        "notes": route.notes,
        "line": packed_lines([route.coordinates]),
        "legs": [
            {"first": first, "last": last, "summary": wording.totals(leg.distance_m, leg.duration_s)}
            for leg, (first, last) in zip(route.legs, pairwise(ends), strict=True)
        ],
        "stops": [waypoint_pin(*stop, wording) for stop in zip(route.waypoints, marks, roles, strict=False)],
        "steps": list(map(_step, steps, turns_round)),
    }


def waypoint_pin(stop: Waypoint, mark: str, role: str, wording: Wording) -> Json:
    label, has_moved = waypoint_name(stop), stop.moved_m >= NOTICEABLE_MOVE_M
    if place := stop.place:
        chosen: str | None = phrases(place.label != label and place.name, place.kind, place.town)
    else:
        chosen = stop.street if label == stop.label else stop.label
    return {
        "mark": mark,
        "role": role,
        "label": label,
        "detail": phrases(chosen, has_moved and wording.say("moved {}", wording.distance(stop.moved_m))),
        "point": (stop.lat, stop.lon),
        "requested": stop.requested if has_moved else None,
    }


def _main_street(steps: Sequence[Step]) -> str:
    metres: Counter[str] = Counter()
    for step in steps:
        if step.street:
            metres[step.street] += round(step.distance_m)
    return metres.most_common(1)[0][0] if metres else ""


def _step(step: Step, turns_round: bool) -> Json:
    turn = step.modifier or "straight"
    shape = SHAPE_OF_KIND.get(step.kind) or SHAPE_OF_TURN.get(turn) or turn.split()[0]
    return {
        "instruction": step.instruction,
        "distance": step.distance_text,
        "shape": "uturn" if turns_round else shape,
        "mirrored": step.kind not in SHAPE_OF_KIND and turn.endswith("left"),
        "first": step.first_point,
        "last": step.last_point,
    }
