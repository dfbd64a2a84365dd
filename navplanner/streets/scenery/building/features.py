"""What the tags of a map object make of it on the base map. An empty kind means nothing."""

from typing import Any, NamedTuple

from navplanner.streets.network.ways import is_underground
from navplanner.streets.osm.roads import Tags
from navplanner.streets.osm.scenery_tags import GROUND, LINES, POINTS, SETTLEMENTS, WATER, kind_in

ROAD_KINDS = frozenset({
    "motorway", "trunk", "primary", "secondary", "tertiary", "unclassified", "residential", "living_street", "road",
    "busway", "service", "track", "pedestrian", "cycleway", "footway", "path", "steps", "bridleway",
})  # fmt: skip
SQUARES = ("pedestrian", "footway")
# These only double the street that they follow or cross.
SIDEWALKS = ("sidewalk", "crossing", "traffic_island")
OFF_THE_GROUND = ("bridge", "tunnel", "layer", "level", "floating")


class Feature(NamedTuple):
    geometry: Any
    kind: str
    tags: Tags
    way_id: int = 0
    size_m: float = 0.0
    """Of what a label names."""


def area_kind(tags: Tags) -> str:
    if not (kind := _surface(tags)) or is_underground(tags):
        return kind_in(SETTLEMENTS, tags)
    return kind


def line_kind(tags: Tags) -> str:
    kind = kind_in(LINES, tags)
    if not kind or is_underground(tags) or tags.get("tunnel", "no") != "no":
        return ""
    return "siding" if kind == "railway" and "service" in tags else kind


def road_kind(tags: Tags) -> str:
    if tags.get("route") == "ferry":
        return "ferry"
    kind = tags.get("highway", "").removesuffix("_link")
    if kind not in ROAD_KINDS or tags.get("area") == "yes" or tags.get("indoor", "no") != "no":
        return ""
    return "" if tags.get("footway") in SIDEWALKS else kind


def point_kind(tags: Tags) -> str:
    return kind_in(POINTS, tags) if "name" in tags else ""


def is_on_land(tags: Tags) -> bool:
    """Whether this is a road or a building that shows the ground to be dry."""
    if any(tags.get(key, "no") not in ("no", "0") for key in OFF_THE_GROUND) or tags.get("man_made") == "pier":
        return False
    return road_kind(tags) not in ("", "ferry") or area_kind(tags) == "building"


def bears_on_scenery(relation_tags: Tags) -> bool:
    """Until 2017 a multipolygon could leave its tags to its outer ways."""
    is_bare = relation_tags == {"type": "multipolygon"}
    return is_bare or (relation_tags.get("type") in ("multipolygon", "boundary") and bool(area_kind(relation_tags)))


def _surface(tags: Tags) -> str:
    if tags.get("building", "no") != "no":
        return "building"
    if tags.get("highway") in SQUARES and (tags.get("area") == "yes" or tags.get("type") == "multipolygon"):
        return "square"
    return kind_in(WATER, tags) or kind_in(GROUND, tags)
