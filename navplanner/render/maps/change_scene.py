"""What the user changed about a map, as a page shows it: what is closed, what is avoided, and new speeds."""

from collections.abc import Iterator

from navplanner.render.maps.base_map import street_lines, streets_to_draw
from navplanner.render.maps.layers import Layer
from navplanner.render.maps.packing import Json
from navplanner.render.text.wording import Wording
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats

CLOSED, AVOIDED, RESPEEDED = "#c62828", "#6b7280", "#7b1fa2"


def change_scenes(
    scenario: Scenario, focus: Floats | None, wording: Wording, meridian: float
) -> Iterator[tuple[Json, Layer]]:
    """For each kind of change, its key and its layer."""
    say = wording.say
    for role, label, colour, dash, streets, areas in (
        ("closed", say("Closed"), CLOSED, "5 4", scenario.closed_streets, scenario.closed_areas),
        ("avoided", avoided_label(scenario, wording), AVOIDED, "2 4", scenario.avoided_streets, []),
        ("respeeded", say("Changed speed"), RESPEEDED, None, scenario.respeeded_streets, []),
    ):
        if len(streets) or areas:
            layer, style = Layer(label, "change", meridian), {"role": role, "colour": colour, "tooltip": label}
            for area in areas:
                layer.add_area(area, **style)
            layer.add_bulk(street_lines(scenario, streets_to_draw(scenario, focus, among=streets)), dash=dash, **style)
            yield {"shape": "line", "colour": colour, "dash": dash, "label": label}, layer


def change_labels(scenario: Scenario, wording: Wording) -> list[str]:
    """What a route's title says of the changes that it obeys."""
    if not scenario.changes:
        return []
    applies = {
        wording.say("With closures"): len(scenario.closed_streets) or scenario.closed_areas,
        avoided_label(scenario, wording): scenario.avoided_kinds,
        wording.say("Changed speed"): len(scenario.respeeded_streets),
    }
    return [label for label in applies if applies[label]]


def change_notes(scenario: Scenario, wording: Wording) -> list[str]:
    say = wording.say
    is_respeeded = scenario.changes and len(scenario.respeeded_streets)
    applies = {
        say("Times use the speeds that were given for some streets, and not the map's."): is_respeeded,
        say("Routes minimize the costs that were given, and not time or distance."): scenario.minimize == "cost",
    }
    return [note for note in applies if applies[note]]


def avoided_label(scenario: Scenario, wording: Wording) -> str:
    return wording.say("Avoided: {}", wording.listed(wording.road_kinds()[kind] for kind in scenario.avoided_kinds))
