"""The map that a page draws under its results: the streets, and the scenery around them."""

import numpy as np

from navplanner.render.maps.packing import Json, packed, packed_bytes, packed_points
from navplanner.render.maps.scenery import RANGE_OF_SCENERY, packed_scenery
from navplanner.streets.queries import drawing, surroundings
from navplanner.streets.scenario import Scenario
from navplanner.streets.scenery.table import Scenery
from navplanner.support.arrays import Floats, Ints
from navplanner.support.languages.translator import Translator

MAX_POINTS = 500_000
"""Of the mode's own streets."""
MAX_BYTES = 3_500_000
"""With the results. A page's scripts and styles take most of what is left of 4 MB."""
LEAST_BYTES_PER_POINT = 3

# The classes that static/base_map.js styles: their kinds of way, and how far from a result each still matters.
ROAD_CLASSES = {
    "street": ((), 1.0),
    "motorway": (("motorway", "trunk"), 12.0),
    "primary": (("primary",), 8.0),
    "secondary": (("secondary",), 4.0),
    "tertiary": (("tertiary",), 2.0),
    "service": (("service", "track", "pedestrian"), 0.4),
    "cycleway": (("cycleway",), 1.0),
    "path": (("footway", "path", "steps", "bridleway", "pier", "platform", "corridor", "elevator"), 0.3),
    "ferry": (("ferry", "shuttle_train"), 8.0),
}
CLASS_OF_KIND = {kind: number for number, (kinds, _) in enumerate(ROAD_CLASSES.values()) for kind in kinds}
RANGE_OF_KIND = {kind: relative_range for kinds, relative_range in ROAD_CLASSES.values() for kind in kinds}


def streets_to_draw(scenario: Scenario, focus: Floats | None, among: Ints | None = None) -> Ints:
    """All of them. Past MAX_POINTS, major roads and those near `focus`, or else near the middle of the map."""
    focus = drawing.middle(scenario) if focus is None else focus
    return drawing.streets_near(scenario, focus, MAX_POINTS, _range, among)


def street_lines(scenario: Scenario, streets: Ints) -> Json:
    return packed_points(*drawing.street_shapes(scenario, streets))


def base_map(
    scenario: Scenario, streets: Ints, language: str | None, focus: Floats | None = None, taken_bytes: int = 0
) -> Json:
    """`streets`, and as much scenery as fits beside them and `taken_bytes` of results, the nearest to `focus` first.

    Without a language there are no names and no scenery.
    """
    layer = {
        "meridian": drawing.meridian(scenario),
        "is_whole": len(streets) == drawing.street_count(scenario),
        "lines": street_lines(scenario, streets),
        "classes": list(ROAD_CLASSES),
        "road_class": packed(drawing.by_kind(scenario, streets, _road_class)),
    }
    if language is None:
        return layer
    names, name = drawing.street_names(scenario, streets, language)
    names = list(map(Translator(language).names, names))
    layer |= {"names": names, "name": packed(name), "is_tunnel": packed(drawing.is_tunnel(scenario, streets))}
    if scenery := surroundings.scenery_of(scenario):
        focus = drawing.middle(scenario, streets) if focus is None else focus
        room = MAX_BYTES - taken_bytes - packed_bytes(layer)
        around, is_whole = _surroundings(scenario, scenery, focus, language, room)
        layer |= around | {"is_whole": layer["is_whole"] and is_whole}
    return layer


def _surroundings(scenario: Scenario, scenery: Scenery, focus: Floats, language: str, room: int) -> tuple[Json, bool]:
    """What fits in `room` bytes, and whether that is everything."""
    everything = surroundings.all_but_own_streets(scenario, scenery)
    total = surroundings.point_count(scenery, everything)
    points = min(total, max(room, 0) // LEAST_BYTES_PER_POINT)
    while True:
        chosen = surroundings.nearest_part(scenery, everything, focus, points, _range)
        around = {
            "closed_roads": _closed_roads(scenery, chosen["roads"], language),
            "scenery": packed_scenery(scenery, chosen, language),
        }
        if not points or (size := packed_bytes(around)) <= room:
            return around, points == total
        points = int(0.97 * points * room / size)


def _closed_roads(scenery: Scenery, chosen: Ints, language: str) -> Json:
    """In the form of the streets."""
    roads = scenery.layers["roads"]
    names, name = surroundings.shape_names(scenery, "roads", chosen, language)
    return {
        "lines": packed_points(*roads.points_of(chosen)),
        "road_class": packed(np.array(list(map(_road_class, roads.kinds)))[roads.kind[chosen]]),
        "names": list(map(Translator(language).names, names)),
        "name": packed(name),
        "is_tunnel": packed(roads.is_tunnel[chosen]),
    }


def _road_class(kind: str) -> int:
    return CLASS_OF_KIND.get(kind, 0)


def _range(kind: str) -> float:
    return RANGE_OF_KIND.get(kind) or RANGE_OF_SCENERY.get(kind, 1.0)
