"""The tags that put an object on the base map, which the reader and the download both ask for."""

from navplanner.streets.osm.roads import Tags

KindsByTag = dict[str, dict[str, str]]
"""Key, then value, then the kind of scenery. The first key that gives a kind decides."""


def _by_value(**values_by_kind: str) -> dict[str, str]:
    return {value: kind for kind, values in values_by_kind.items() for value in values.split()}


def _same(values: str) -> dict[str, str]:
    return {value: value for value in values.split()}


WATER: KindsByTag = {
    "natural": _by_value(water="water"),
    "waterway": _by_value(water="riverbank dock"),
    "landuse": _by_value(water="reservoir pond"),
}
GROUND: KindsByTag = {
    "leisure": _by_value(
        park="park garden common golf_course recreation_ground dog_park", pitch="pitch playground stadium",
        pool="swimming_pool",
    ),
    "natural": _by_value(
        wood="wood", scrub="scrub heath wetland", grass="grassland", sand="beach sand", rock="bare_rock scree",
        ice="glacier",
    ),
    "landuse": _by_value(
        wood="forest", park="recreation_ground village_green", grass="grass meadow allotments", cemetery="cemetery",
        farmland="farmland farm orchard vineyard", residential="residential", commercial="commercial retail",
        industrial="industrial railway port quarry construction",
    ),
    "amenity": _by_value(campus="school college university", hospital="hospital", cemetery="grave_yard"),
    "aeroway": _by_value(industrial="aerodrome", square="apron"),
    "man_made": _by_value(pier="pier breakwater groyne", bridge="bridge"),
}  # fmt: skip
LINES: KindsByTag = {
    "natural": _same("coastline"),
    "waterway": _by_value(river="river canal", stream="stream"),
    "railway": _by_value(railway="rail narrow_gauge light_rail subway monorail funicular", tram="tram"),
    "aeroway": _same("runway taxiway"),
    "man_made": _by_value(pier="pier breakwater groyne"),
}
SETTLEMENTS: KindsByTag = {
    "place": _same("city town village hamlet suburb neighbourhood island")
    | _by_value(suburb="borough", neighbourhood="quarter")
}
POINTS: KindsByTag = SETTLEMENTS | {"railway": _by_value(station="station halt"), "natural": _same("peak")}


def kind_in(kinds: KindsByTag, tags: Tags) -> str:
    """Empty if the tags give none."""
    for key, by_value in kinds.items():
        if kind := by_value.get(tags.get(key, "")):
            return kind
    return ""
