"""What the tags of a map object say about it as a place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from navplanner.streets.osm.place_keys import AMENITY_KEYS
from navplanner.streets.osm.roads import Tags
from navplanner.streets.places.kinds import KIND_KEYS
from navplanner.streets.places.table import Standing
from navplanner.support.arrays import Floats

NAME_KEY = re.compile(
    r"(?:(?:alt|short|official|int|loc|nat|reg)_)?name(?::(?:[a-z]{2,3}(?:[-_]\w+)*|left|right))?"
    r"|addr:housename|iata"
)
STRUCTURE_KEYS = ("bridge:name", "tunnel:name")
TOWNS = {"city", "town", "village", "suburb"}
PATHS = {"footway", "path", "cycleway", "bridleway", "steps", "track", "construction", "proposed"}
# These borrow the name of what they stand beside.
NAMESAKES = re.compile(
    r"(?:bus|tram)_stop|stop(?:_position)?|platform|.*_entrance|parking|bicycle_(?:rental|parking)|taxi|helipad"
    r"|information|motorway_junction|traffic_signals|crossing|charging_station|post_box|vending_machine|toilets"
)
# Nobody asks the way to one that has no name.
FIXTURES = re.compile(r"yes|no|taxi(?:way|lane)|runway|apron|gate|.*_position|navigationaid|parking_space|waste_basket")


class MapObject(NamedTuple):
    """`shape` is all its (lat, lon) rows. An area's `outline` has them way by way, if the map holds them all."""

    osm: str
    tags: Tags
    shape: Floats
    outline: list[Floats] | None = None


class Feature(NamedTuple):
    """A place, or one piece of a line. `names` starts with the one to show. A house has its `number` instead."""

    source: MapObject
    names: list[str]
    kind: str
    is_line: bool = False
    standing: Standing = Standing.ORDINARY
    number: str = ""

    @property
    def street(self) -> str:
        tags = self.source.tags
        return self.names[0] if self.is_line else tags.get("addr:street") or tags.get("addr:place", "")

    @property
    def label(self) -> str:
        if self.number:
            return f"{self.number} {self.street}"
        return self.names[0] if self.names else self.kind.capitalize()


def features_of(source: MapObject) -> Iterator[Feature]:
    """An object under its names or its kind, and under its address."""
    tags = source.tags
    names, structures = names_in(tags), [tags[key] for key in STRUCTURE_KEYS if tags.get(key, "").strip()]
    is_road = source.osm.startswith("way") and "highway" in tags
    if not (names and is_road):
        names, structures = names + structures, []
    # A bridge is only a part of the street that it carries.
    yield from (
        Feature(source, [name], "bridge" if "bridge:name" in tags else "street", True)
        for name in structures
        if name not in names
    )
    key = next((key for key in KIND_KEYS if tags.get(key, "no") != "no"), "place")
    kind = key if tags.get(key, "yes") == "yes" else tags[key]
    is_way = source.osm.startswith("way")
    if names:
        standing = Standing.NAMESAKE if NAMESAKES.fullmatch(kind) or "entrance" in tags else Standing.ORDINARY
        is_line = is_way and key in ("railway", "waterway", "route", "aerialway") and kind != "station"
        if key == "place" and kind in TOWNS:
            standing = Standing.TOWN
        elif is_road and standing is Standing.ORDINARY:
            kind, is_line = "path" if tags["highway"] in PATHS else "street", True
        elif is_line:
            standing = Standing.NAMESAKE
        yield Feature(source, names, kind.replace("_", " "), is_line, standing)
    elif key in AMENITY_KEYS and not FIXTURES.fullmatch(tags[key]) and tags.get("access") not in ("private", "no"):
        yield Feature(source, [], kind.replace("_", " "))

    number = tags.get("addr:housenumber", "").strip()
    full = [text for text in [tags.get("addr:full", "")] if text.strip()]
    if number and (tags.get("addr:street") or tags.get("addr:place")):
        yield Feature(source, full, "address", number=number)
    elif full:
        yield Feature(source, full, "address")


def names_in(tags: Tags) -> list[str]:
    values = [tags.get("name", ""), *(value for key, value in tags.items() if NAME_KEY.fullmatch(key))]
    # Several names share a tag with semicolons, and two languages with a slash.
    parts = (part for value in values for part in re.split(";| / ", value))
    return list(dict.fromkeys(name for name in (values[0], *parts) if name.strip()))
