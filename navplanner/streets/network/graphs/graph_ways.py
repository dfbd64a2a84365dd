"""Turn the edges of a street graph back into ways: an edge and its reverse are one way."""

from typing import Any, NamedTuple

from navplanner.streets.network.graphs.graph_values import (
    BOOLEANS,
    ONE_WAY_TAG,
    UNTAGGED,
    flag,
    measure,
    tag_values,
    tags_of,
    whole_numbers,
    words,
)
from navplanner.streets.network.tags.one_ways import BACKWARD, FORWARD
from navplanner.streets.network.tags.rules import KEY_STEMS, WHOLE_KEYS
from navplanner.streets.osm.roads import ACCESS_KEYS, Tags

SAME_LENGTH_M = 0.01
# The rules also read these as `key:forward` and `key:backward`, so the two edges of a way may differ in them.
DIRECTED_KEYS = ("maxspeed", *ACCESS_KEYS)
RULING_STEMS = KEY_STEMS | {*ACCESS_KEYS, "toll"}
# The `oneway` values that osmnx knows. It points such an edge with the traffic, and so against a way tagged -1.
WITH_THE_WAY, AGAINST_THE_WAY = frozenset({"yes", "true", "1", "F"}), frozenset({"-1", "reverse", "T"})

Shape = tuple[float, ...]
"""x and y of each point between an edge's nodes."""


class Edge(NamedTuple):
    u: int
    v: int
    key: int
    """Negative if the graph gave no whole number."""
    data: dict[str, Any]
    shape: Shape
    tags: Tags
    osm_ids: list[int]
    length_m: float
    is_reversed: bool | None
    """Whether it runs against its OSM way, whose direction tags such as `maxspeed:forward` refer to."""

    @staticmethod
    def of(u: int, v: int, key: Any, data: dict[str, Any], shape: Shape) -> "Edge":
        if type(key) is not int:
            key = int(text) if (text := "".join(words(key))).isdecimal() else -1
        tags, osm_ids, length_m = tags_of(data), whole_numbers(data.get("osmid")) or [0], measure(data, "length")
        return Edge(u, v, key, data, shape, tags, osm_ids, length_m, flag(data.get("reversed")))


class Way(NamedTuple):
    """It has at least one of its edges."""

    forward: Edge | None
    backward: Edge | None
    edge: Edge
    """The forward one if there is one."""
    tags: Tags

    def course(self) -> tuple[int, Shape, int]:
        """Its first node, the points between, and its last node."""
        edge = self.edge
        return (edge.u, edge.shape, edge.v) if self.forward else (edge.v, backwards(edge.shape), edge.u)


def backwards(shape: Shape) -> Shape:
    if len(shape) <= 2:
        return shape
    turned = list(shape)
    turned[::2], turned[1::2] = shape[-2::-2], shape[::-2]
    return tuple(turned)


def ways_of(edges: list[Edge]) -> list[Way]:
    pairs: list[list[Edge]] = []
    awaiting_reverse: dict[tuple[int, int, Shape], list[list[Edge]]] = {}
    for edge in edges:
        pair = [edge]
        if not flag(edge.data.get("oneway")):
            waiting = awaiting_reverse.get((edge.v, edge.u, backwards(edge.shape)))
            if waiting and (partner := _partner(edge, waiting)):
                partner.append(edge)
                continue
            awaiting_reverse.setdefault((edge.u, edge.v, edge.shape), []).append(pair)
        pairs.append(pair)
    way_of_one = _way_as_tagged if _is_all_oneway(edges) else _way_in_one_direction
    return [way_of_one(*pair) if len(pair) == 1 else _way_in_both_directions(*pair) for pair in pairs]


def _partner(edge: Edge, waiting: list[list[Edge]]) -> list[Edge] | None:
    """A way that doubles back on itself has two edges each way, and `reversed` tells which belong together."""
    found = None
    for pair in waiting:
        if len(pair) == 1 and _are_one_street(edge, pair[0]):
            if pair[0].is_reversed != edge.is_reversed:
                return pair
            found = found or pair
    return found


def _are_one_street(edge: Edge, reverse: Edge) -> bool:
    if abs(edge.length_m - reverse.length_m) > SAME_LENGTH_M:
        return False
    # Ways may overlap. A graph that is not from osmnx may also number its edges as it likes.
    if edge.is_reversed is not None and sorted(edge.osm_ids) != sorted(reverse.osm_ids):
        return False
    if edge.tags == reverse.tags:
        return True
    differing = {key for key, _ in edge.tags.items() ^ reverse.tags.items()}.difference(DIRECTED_KEYS)
    return not any(key.partition(":")[0] in RULING_STEMS or key in WHOLE_KEYS for key in differing)


def _is_all_oneway(edges: list[Edge]) -> bool:
    """Under `osmnx.settings.all_oneway` every way has one edge, and `oneway` is still OSM's tag, not a boolean."""
    if any(edge.is_reversed for edge in edges):
        return False
    values = [words(edge.data.get("oneway")) for edge in edges]
    if 2 * sum(bool(value) and value[0] in BOOLEANS for value in values) >= len(edges):
        return False
    return ("no",) in values or ("yes",) in values or all(edge.is_reversed is False for edge in edges)


def _way_in_both_directions(forward: Edge, backward: Edge) -> Way:
    if forward.is_reversed:
        forward, backward = backward, forward
    tags = {"highway": "road", **backward.tags, **forward.tags, **_one_way_tag(forward, "no")}
    for key in DIRECTED_KEYS if forward.tags != backward.tags else ():
        if forward.tags.get(key) != backward.tags.get(key):
            del tags[key]
            for direction, edge in ((FORWARD, forward), (BACKWARD, backward)):
                if key in edge.tags:
                    tags.setdefault(f"{key}:{direction}", edge.tags[key])
    return Way(forward, backward, forward, tags)


def _way_in_one_direction(edge: Edge) -> Way:
    tags = {"oneway": "-1" if edge.is_reversed else "yes"}
    if flag(edge.data.get("oneway")) is False:
        # Its reverse has been removed or edited. Unlike a one-way street, that binds walkers too.
        closed = FORWARD if edge.is_reversed else BACKWARD
        tags = _one_way_tag(edge, tags["oneway"]) | {f"{key}:{closed}": "no" for key in ACCESS_KEYS}
    return _way_of(edge, tags, is_reversed=bool(edge.is_reversed))


def _way_as_tagged(edge: Edge) -> Way:
    """Of merged ways, the strictest decides."""
    values = tag_values(edge.data.get("oneway"))
    if "reversible" in values:
        return _way_of(edge, {"oneway": "reversible"}, is_reversed=False)
    if values & (WITH_THE_WAY | AGAINST_THE_WAY):
        is_reversed = values <= AGAINST_THE_WAY
        return _way_of(edge, {"oneway": "-1" if is_reversed else "yes"}, is_reversed=is_reversed)
    return _way_of(edge, {"oneway": max(values)} if values else {}, is_reversed=False)


def _way_of(edge: Edge, direction_tags: Tags, *, is_reversed: bool) -> Way:
    tags = {"highway": "road", **edge.tags, **direction_tags}
    return Way(None, edge, edge, tags) if is_reversed else Way(edge, None, edge, tags)


def _one_way_tag(edge: Edge, default: str) -> dict[str, str]:
    """A street with two edges may still be tagged one-way, and a rider then pushes along one of them."""
    value = edge.data.get(ONE_WAY_TAG, default)
    if isinstance(value, str) and value in ("no", UNTAGGED):
        return {} if value == UNTAGGED else {"oneway": value}
    return {"oneway": max(tag_values(value), default=default)}
