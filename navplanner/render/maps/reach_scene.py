"""A reach as a page shows it."""

from math import sqrt
from typing import TYPE_CHECKING

from navplanner.render.maps.change_scene import change_notes
from navplanner.render.maps.layers import Layer, gathered
from navplanner.render.maps.packing import Json
from navplanner.render.text.wording import Wording, phrases
from navplanner.streets.queries.timing import Timing

if TYPE_CHECKING:
    from navplanner.streets.queries.reach.bands import Reach
    from navplanner.streets.queries.reach.many import Reaches

HUES = (150, 25, 285, 205, 340, 55)
DASHES = (None, "7 4", "2 4")
# Of a band's width. Finer detail would fill the page, and show only where one street is looked at.
DETAIL = 1 / 1500


def reach_scene(
    reach: "Reach | Reaches", origin: Json | None, number: int, count: int, wording: Wording, meridian: float
) -> tuple[Json, Layer]:
    """One reach runs from green to purple. Each of several has a hue and an outline of its own.

    `origin` is its pin. Many origins have a layer of their own instead.
    """
    say = wording.say
    if origin:
        way = say("Reach to here") if reach.towards else say("Reach from here")
    else:
        way = say("Reach to any of the points") if reach.towards else say("Reach from any of the points")
    title = phrases(way, wording.mode(reach.mode), reach.metres and say("along the streets"))
    name = phrases(count > 1 and origin["mark"], origin["label"], title) if origin else title
    layer = Layer(name, "reach", meridian)
    bands, keys, inner = sorted(dict(zip(reach.limits.values, reach.polygons, strict=True)).items()), [], None
    for rank, (limit, polygon) in enumerate(bands):
        share, label = rank / max(len(bands) - 1, 1), wording.band(limit, reach.limits.unit)
        if count > 1:
            colour = f"hsl({HUES[number % len(HUES)]} 75% {30 + 28 * share:.0f}%)"
        else:
            colour = f"hsl({150 + 125 * share:.0f} {70 - 25 * share:.0f}% {40 + 8 * share:.0f}%)"
        # A band has the next smaller one as a hole, so that their colours never mix.
        band = polygon if inner is None else polygon - inner
        simple = band.simplify(DETAIL * sqrt(polygon.area), preserve_topology=False)
        tooltip, dash = phrases(label, count > 1 and layer.name), DASHES[number % len(DASHES)]
        layer.add_area(simple, role="band", colour=colour, dash=dash, tooltip=tooltip)
        keys.append({"shape": "band", "colour": colour, "dash": dash, "label": label})
        inner = polygon
    if origin:
        origin |= {"colour": keys[0]["colour"]} if count > 1 else {}
        layer.add_pins(gathered([origin]))
    notes = change_notes(reach.scenario, wording) if origin else []  # the scene gives those of many origins
    timing = wording.timing(Timing.of(reach))
    return {"title": title, "timing": timing, "origin": origin, "keys": keys, "notes": notes}, layer
