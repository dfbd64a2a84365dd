"""What a page says of a whole fleet: its totals, and the stops that no vehicle serves."""

from math import isnan
from typing import TYPE_CHECKING

from navplanner.render.maps.layers import Layer, gathered
from navplanner.render.maps.packing import Json
from navplanner.render.text.visit_text import own_lines
from navplanner.render.text.wording import Wording, phrases
from navplanner.streets.queries.timing import Timing

if TYPE_CHECKING:
    from navplanner.streets.queries.fleet.result import FleetPlan


def fleet_scene(plan: "FleetPlan", wording: Wording, meridian: float) -> tuple[Json, Layer]:
    say, stops, pins = wording.say, len(plan.requests) - 1, []
    for stop in plan.unserved:
        lat, lon = plan.requests.lat_lon[stop.row].tolist()
        pins.append(
            {
                "mark": "!",
                "role": "end",
                "label": wording.label(stop.label),
                "detail": wording.note(stop.reason),
                "lines": own_lines(stop.columns, stop.label),
                # One that is off the map would shrink all the rest to a dot.
                "point": None if isnan(lat) or stop.cause == "off the map" else (lat, lon),
            }
        )
    layer = Layer(say("Not served"), "marks", meridian)
    layer.add_pins(gathered([pin for pin in pins if pin["point"]]))
    described = {
        "title": say("Stops served: {} of {}", stops - len(pins), stops),
        "summary": phrases(
            say("Vehicles used: {} of {}", len(plan.trips), plan.vehicles),
            wording.mode(plan.scenario.profile.name),
            wording.totals(plan.distance_m, plan.duration_s),
        ),
        "timing": wording.timing(Timing.of(plan)) if plan.trips else "",
        "unserved": {"title": layer.name, "pins": pins, "notes": []},
    }
    return described, layer
