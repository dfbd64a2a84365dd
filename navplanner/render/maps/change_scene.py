"""What the user changed about a map, as a page shows it: what is closed, what is avoided, and new speeds."""

from collections.abc import Iterator

from navplanner.render.maps.base_map import street_lines, streets_to_draw
from navplanner.render.maps.layers import Layer
from navplanner.render.maps.packing import Json
from navplanner.render.text.wording import Wording
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats

CLOSED, AVOIDED, RESPEEDED = "#c62828", "#6b7280", "#e08a00"


def change_scenes(
    scenario: Scenario, focus: Floats | None, wording: Wording, meridian: float
) -> Iterator[tuple[Json, Layer]]:
    """For each kind of change, its key and its layer."""
    say = wording.say
    avoided = ", ".join(wording.road_kinds()[kind] for kind in scenario.avoided_kinds)
    for role, label, colour, dash, streets, areas in (
        ("closed", say("Closed"), CLOSED, "5 4", scenario.closed_streets, scenario.closed_areas),
        ("avoided", say("Avoided: {}", avoided), AVOIDED, "2 4", scenario.avoided_streets, []),
        ("respeeded", say("Changed speed"), RESPEEDED, None, scenario.respeeded_streets, []),
    ):
        if len(streets) or areas:
            layer, style = Layer(label, "change", meridian), {"role": role, "colour": colour, "tooltip": label}
            for area in areas:
                layer.add_area(area, **style)
            layer.add_bulk(street_lines(scenario, streets_to_draw(scenario, focus, among=streets)), dash=dash, **style)
            yield {"shape": "line", "colour": colour, "dash": dash, "label": label}, layer
