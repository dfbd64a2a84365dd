"""What an index stores. A member is a place, or one of the samples that are taken along every street."""

from collections.abc import Container
from enum import IntEnum
from typing import NamedTuple

from navplanner.streets.places.names import NameTable
from navplanner.streets.places.packing import Groups
from navplanner.support.arrays import Bytes, Floats, Ints, Longs, Singles
from navplanner.support.coordinates import LatLon

NOBODY = -1


class Standing(IntEnum):
    """Which of several places with one name a person means: the lowest. Places on one level are rivals."""

    TOWN = 0
    ORDINARY = 1
    NAMESAKE = 2


class Rank(IntEnum):
    DISTRICT = 0
    TOWN = 1
    CITY = 2
    REGION = 3


class Evidence(IntEnum):
    """What the map says to a member's lying in a town or a postcode."""

    OUT = 0
    UNCHECKED = 1
    DISPUTED = 2
    """It may lie there, but has another town of its own. Only its postcode can settle that."""
    AROUND = 3
    IN = 4


class Locality(NamedTuple):
    """A district, town or region. Those of one name are one."""

    name: str
    rank: int
    is_outlined: bool
    """Whether the map tells where it ends, so that it is nowhere else."""
    point: LatLon | None


class Context(NamedTuple):
    """What many members have in common."""

    label: str
    knows_town: bool
    evidence: dict[int, int]
    """By locality."""


class Towns(NamedTuple):
    localities: list[Locality]
    by_key: dict[str, list[int]]
    countries: list[str]
    """The codes of those that the map names."""
    country_by_key: dict[str, str]
    contexts: list[Context]
    context: Ints
    """By member."""


class Postcodes(NamedTuple):
    codes: list[str]
    code: Ints
    gap_m: Singles
    """By member: its own code and 0, or that of the nearest member with one and how far that is."""
    bearers: Groups
    """By code: members that cover its ground."""


class Streets(NamedTuple):
    """A street is all the lines and houses under one name. A chain is the place that a connected part of it makes."""

    names: NameTable
    orderless_keys: Bytes
    """A line for each spelling."""
    labels: Bytes
    chain: Ints
    """By member."""
    houses: Groups
    samples: Groups
    ways: Groups
    way_id: Longs
    corners: Groups
    corner: Floats
    """Where its ways end or meet another street."""


class Lines(NamedTuple):
    """The named ways, in the order of `Streets.way_id`."""

    chain: Ints
    first_point: Ints
    points: Singles
    is_bridge: Bytes
    outlines: dict[str, Floats]
    """Of the bridges that are mapped as areas, by OSM id."""


class PlaceTable(NamedTuple):
    points: Floats
    """By member. The places come first."""
    labels: Bytes
    """A line for each place, with tabs between its name, OSM id, street, house number and the street near it."""
    standing: Bytes
    radius_m: Singles
    kind: Ints
    kinds: list[str]
    tag_set: Ints
    tag_sets: list[str]
    """The tags that could give a place its kind, as `kind_tags` joins them."""
    entrances: dict[str, list[LatLon]]
    """By OSM id."""
    names: NameTable
    streets: Streets
    towns: Towns
    postcodes: Postcodes
    lines: Lines

    def kind_numbers(self, wanted: Container[str]) -> list[int]:
        return [number for number, kind in enumerate(self.kinds) if kind in wanted]
