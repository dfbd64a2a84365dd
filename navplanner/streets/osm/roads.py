"""A map's roads as they were read, before any mode of travel is applied."""

from collections.abc import Mapping
from typing import NamedTuple

from navplanner.support.arrays import Floats, Ints, Longs

Tags = Mapping[str, str]
ACCESS_KEYS = ("access", "vehicle", "motor_vehicle", "motorcar", "hgv", "goods", "bicycle", "foot")
# The keys that limit a vehicle, and which of its measures each is about.
LIMITS = {
    **dict.fromkeys(("maxweight", "maxweightrating", "maxactualweight", "maxunladenweight"), "weight_t"),
    **dict.fromkeys(("maxgcweight", "maxgcweightrating"), "weight_t"),
    **dict.fromkeys(("maxbogieweight", "maxbogieload"), "bogie_load_t"),
    "maxaxleload": "axle_load_t", "maxheight": "height_m", "maxwidth": "width_m", "maxlength": "length_m",
}  # fmt: skip
IN_SERIES = "|"
"""Joins the access values of ways that were merged end to end. OSM's own semicolon offers a choice."""


class Member(NamedTuple):
    kind: str
    """"n", "w" or "r"."""
    ref: int
    role: str


class Relation(NamedTuple):
    tags: Tags
    members: list[Member]


class GraphEdges(NamedTuple):
    """What a graph knows about each way that a map file does not."""

    length_m: Floats
    keys: Longs
    """Two for each way: its edge's key forward and in reverse, or -1."""
    osm_ids: list[list[int]]
    speed_kmh: Floats
    """A row for each way: speeds forward and backward that replace those of the rules, or NaN."""
    street_counts: Mapping[int, int]
    """How many streets meet at each node in the map. A subgraph or a closure leaves some of them out."""


class Roads(NamedTuple):
    """The points of way w are first_point[w] up to first_point[w + 1]. A node that the map lacks lies at NaN."""

    way_id: Longs
    way_tags: list[Tags]
    first_point: Ints
    node_id: Longs
    lat: Floats
    lon: Floats
    node_tags: dict[int, Tags]
    restrictions: list[Relation] | None
    """None where the source cannot hold any."""
    edges: GraphEdges | None = None
    bounds: tuple[float, ...] = ()
    """The (west, south, east, north) that the file says it covers, if it does."""
