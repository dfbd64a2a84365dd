"""Where the names of towns, districts, stations, parks and landmarks stand."""

from collections.abc import Iterator, Sequence

import shapely

from navplanner.streets.osm.objects import MapObjects
from navplanner.streets.osm.scenery_tags import SETTLEMENTS
from navplanner.streets.scenery.building.features import Feature, point_kind
from navplanner.streets.scenery.building.sheet import Plane, Sheet

SETTLEMENT_KINDS = frozenset(SETTLEMENTS["place"].values())
LABEL_OF_AREA = {kind: kind for kind in SETTLEMENT_KINDS} | {
    "water": "water", "park": "park", "wood": "park", "cemetery": "park", "pitch": "park",
    "building": "landmark", "campus": "landmark", "hospital": "landmark",
}  # fmt: skip
# Of two towns that crowd each other, the one with more people is named.
M2_PER_PERSON = 200


def read_labels(objects: MapObjects, areas: Sequence[Feature], plane: Plane, sheet: Sheet) -> Iterator[Feature]:
    settlements = set()
    for tags, point in zip(objects.node_tags.values(), shapely.points(plane.xy(objects.node_lat_lon)), strict=True):
        if kind := point_kind(tags):
            people = tags.get("population", "")
            people = people if people.isdecimal() and len(people) < 10 else "0"
            settlements |= {tags["name"]} if kind in SETTLEMENT_KINDS else set()
            yield Feature(point, kind, tags, size_m=(int(people) * M2_PER_PERSON) ** 0.5)
    for area in areas:
        is_named_by_node = area.kind in SETTLEMENT_KINDS and area.tags.get("name") in settlements
        if "name" in area.tags and area.kind in LABEL_OF_AREA and not is_named_by_node:
            shown = area.geometry.intersection(sheet.frame)
            if shown.area:
                middle = shown.centroid if shown.contains(shown.centroid) else shown.point_on_surface()
                yield Feature(middle, LABEL_OF_AREA[area.kind], area.tags, size_m=shown.area**0.5)
