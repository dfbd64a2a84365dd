"""A route as a page shows it: its line, legs, stops and steps."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from navplanner.render.maps.change_scene import change_labels, change_notes
from navplanner.render.maps.height_scene import height_scene
from navplanner.render.maps.layers import SAME_SPOT_M, Layer, colour_of, distinct_colour, gathered
from navplanner.render.maps.leg_totals import leg_totals
from navplanner.render.maps.measures import Measure
from navplanner.render.maps.packing import Json
from navplanner.render.text.wording import Wording, phrases, waypoint_name
from navplanner.streets.directions.steps import Step
from navplanner.streets.inputs.waypoints import Waypoint
from navplanner.streets.queries.route import Route
from navplanner.streets.queries.timing import Timing
from navplanner.support.geodesy import haversine_m

if TYPE_CHECKING:
    from navplanner.streets.queries.fleet.result import VehicleTrip

NOTICEABLE_MOVE_M = 10.0
DEPOT_COLOUR = "#1c2028"
SHAPE_OF_KIND = {"depart": "straight", "arrive": "arrive", "roundabout": "roundabout", "notification": "ferry"}
SHAPE_OF_TURN = {"left": "turn", "right": "turn"}


class ShownRoute(NamedTuple):
    route: Route
    title: str = ""
    """The algorithm that found it, where several are compared."""
    trip: "VehicleTrip | None" = None
    """Whose route it is, in a fleet."""


def route_scenes(shown: Sequence[ShownRoute], wording: Wording, meridian: float) -> list[tuple[Json, Layer]]:
    """For each, what the panel says and what the map shows."""
    steps = [each.route.directions(language=wording.language, units=wording.units) for each in shown]
    scenes = []
    for number, title in enumerate(_titles(shown, steps, wording)):
        route, _, trip = shown[number]
        pins, legs = _stop_pins(route, wording), _legs(route, steps[number], wording)
        # Legs in turn take the next colour, unless colours tell routes apart.
        colour = distinct_colour(trip.vehicle - 1 if trip else number) if trip or len(shown) > 1 else None
        vehicle = _vehicle(trip, pins, colour, wording) if trip else None
        title = vehicle["title"] if vehicle else title
        summary = phrases(wording.totals(route.distance_m, route.duration_s), title)
        timing = Timing.of(route)
        outlook = phrases(wording.arrival(timing.arrive, timing.depart), wording.traffic(timing))
        layer = Layer(summary, "route", meridian)
        for at, (leg, part) in enumerate(zip(legs, route.legs, strict=True)):
            leg["colour"] = colour or colour_of(at)
            layer.add_line(part.coordinates, role="leg", colour=leg["colour"], tooltip=phrases(summary, outlook))
        layer.add_pins(gathered(pins))
        described = {
            "title": title,
            "vehicle": vehicle,
            "duration": wording.duration(route.duration_s),
            "distance": wording.distance(route.distance_m),
            "departure": wording.departure(timing),
            "outlook": outlook,
            "notes": [*map(wording.note, route.notes), *change_notes(route.scenario, wording)],
            "stops": pins,
            "legs": legs,
            "heights": height_scene(route, wording),
        }
        scenes.append((described, layer))
    return scenes


def _vehicle(trip: "VehicleTrip", pins: Sequence[Json], colour: str | None, wording: Wording) -> Json:
    """It also gives the `pins` their times, loads and colour."""
    from navplanner.render.text.visit_text import VisitText

    text = VisitText(trip, wording)
    for at, (pin, lines) in enumerate(zip(pins, text.lines(), strict=False)):
        pin |= {"lines": lines, "colour": colour if at else DEPOT_COLOUR}
    summary = phrases(wording.say("Stops: {}", len(pins) - 1), text.load())
    return {"title": text.title, "summary": summary, "size": text.size()}


def waypoint_pin(stop: Waypoint, mark: str, role: str, wording: Wording) -> Json:
    label, has_moved = wording.label(waypoint_name(stop)), stop.moved_m >= NOTICEABLE_MOVE_M
    if place := stop.place:
        chosen = phrases(place.label != stop.label and wording.label(place.label), wording.kind(place.kind), place.town)
    else:
        chosen = wording.street(stop) if waypoint_name(stop) == stop.label else stop.label
    return {
        "mark": mark,
        "role": role,
        "label": label,
        "detail": phrases(chosen, has_moved and wording.say("moved {}", wording.distance(stop.moved_m))),
        "point": (stop.lat, stop.lon),
        "requested": stop.requested if has_moved else None,
    }


def shared_pin(routes: Sequence[Route], spot: Waypoint, wording: Wording) -> Json | None:
    """The pin of the stop at `spot`, if it has the same mark there whichever route is chosen."""
    pins = [_pin_at(route, spot, wording) for route in routes]
    return pins[0] if len({pin and pin["mark"] for pin in pins}) == 1 else None


def _pin_at(route: Route, spot: Waypoint, wording: Wording) -> Json | None:
    for stop, pin in zip(route.waypoints, _stop_pins(route, wording), strict=False):
        if stop.requested == spot.requested or haversine_m(stop.lat, stop.lon, spot.lat, spot.lon) <= SAME_SPOT_M:
            return pin
    return None


def stop_marks(route: Route) -> list[str]:
    return list(map(str, route.stop_numbers)) or ["A", *map(str, range(1, len(route.legs))), "B"]


def _stop_pins(route: Route, wording: Wording) -> list[Json]:
    """A round trip ends on its first stop again, which needs no second pin."""
    marks = stop_marks(route)
    roles = ["start", *["stop"] * (len(marks) - 2), "end"]
    pins = [waypoint_pin(*stop, wording) for stop in zip(route.waypoints, marks, roles, strict=True)]
    return pins[:-1] if marks[0] == marks[-1] else pins


def _legs(route: Route, steps: Sequence[Step], wording: Wording) -> list[Json]:
    marks, legs, left, first_point = stop_marks(route), [], iter(steps), 0
    totals = leg_totals(route, wording)
    for at, (leg, maneuvers) in enumerate(zip(route.legs, route.maneuvers(), strict=True)):
        legs.append(
            {
                "title": f"{marks[at]} → {marks[at + 1]}",
                "summary": totals[at],
                "arrival": wording.arrival(leg.arrive, route.depart),
                "steps": [_step(next(left), maneuver.turns_round, first_point) for maneuver in maneuvers],
            }
        )
        first_point += len(leg.coordinates) - 1
    return legs


def _titles(shown: Sequence[ShownRoute], steps: Sequence[Sequence[Step]], wording: Wording) -> list[str]:
    """A route goes by the street that most sets it apart from the others, and no two have one title."""
    metres, titles = list(map(_metres_by_street, steps)), list[str]()
    labels = [change_labels(each.route.scenario, wording) for each in shown]
    for at, (route, title, _) in enumerate(shown):
        others = metres[:at] + metres[at + 1 :]
        lead = {street: own - max((each[street] for each in others), default=0) for street, own in metres[at].items()}
        ways = [
            wording.say("via {}", street)
            for street in sorted(lead, key=lambda street: (-lead[street], -metres[at][street]))
        ]
        if route.stop_numbers:
            title, ways = wording.say("{} stops", len(set(route.stop_numbers))), []
        changes = [label for label in labels[at] if not all(label in each for each in labels)]
        cost = route.minimize == "cost" and wording.say("Cost {}", Measure("cost", wording).text(route.cost))
        start = phrases(title, wording.mode(route.mode), *changes, cost)
        names = [*(phrases(start, way) for way in ways), start, phrases(start, wording.say("Route {}", at + 1))]
        titles.append(next(name for name in names if name not in titles))
    return titles


def _metres_by_street(steps: Sequence[Step]) -> Counter[str]:
    metres: Counter[str] = Counter()
    for step in steps:
        if step.street:
            metres[step.street] += round(step.distance_m)
    return +metres


def _step(step: Step, turns_round: bool, first_point: int) -> Json:
    """Its points are counted within its leg."""
    turn = step.modifier or "straight"
    shape = SHAPE_OF_KIND.get(step.kind) or SHAPE_OF_TURN.get(turn) or turn.split()[0]
    return {
        "instruction": step.instruction,
        "distance": step.distance_text,
        "shape": "uturn" if turns_round else shape,
        "mirrored": step.kind not in SHAPE_OF_KIND and turn.endswith("left"),
        "first": step.first_point - first_point,
        "last": step.last_point - first_point,
    }
