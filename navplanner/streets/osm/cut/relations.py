"""The relations of an extract that navplanner reads, as arrays."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from navplanner.streets.osm.objects import AREAS
from navplanner.streets.osm.pbf_objects import Relations
from navplanner.streets.osm.place_keys import BOUNDARIES
from navplanner.streets.osm.roads import Tags
from navplanner.support.arrays import Longs

NODE_MEMBER, WAY_MEMBER = b"nw"


class Use(IntEnum):
    NONE = 0
    STREET = 1
    RESTRICTION = 2
    AREA = 3
    BOUNDARY = 4
    COUNTRY_OR_STATE = 5


class Members(NamedTuple):
    """A row for each member. `relation` is the id of the relation that it belongs to."""

    relation: Longs
    use: np.ndarray
    type: np.ndarray
    ref: Longs

    @classmethod
    def of_group(cls, group: Relations) -> Self:
        rows = group.having({"type"})
        uses = np.array(list(map(_use, group.tags(rows, {}))), np.int8)
        rows, uses = rows[uses != Use.NONE], uses[uses != Use.NONE]
        lists = group.members(rows)
        counts = np.array(list(map(len, lists)), np.int64)
        types = np.array([ord(member.kind) for members in lists for member in members], np.int8)
        refs = np.array([member.ref for members in lists for member in members], np.int64)
        return cls(group.id[rows].repeat(counts), uses.repeat(counts), types, refs)

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip([np.empty(0, np.int8)] * len(cls._fields), *parts, strict=True)))

    def where(self, is_chosen: np.ndarray) -> Self:
        return type(self)(*(column[is_chosen] for column in self))

    def refs(self, member_type: int) -> Longs:
        return self.ref[self.type == member_type].astype(np.int64)


def _use(tags: Tags) -> Use:
    kind = tags.get("type", "")
    if kind not in AREAS:
        is_restriction = kind.startswith("restriction")
        return Use.RESTRICTION if is_restriction else Use.STREET if kind == "associatedStreet" else Use.NONE
    if tags.get("boundary", "") not in BOUNDARIES:
        return Use.AREA
    return Use.COUNTRY_OR_STATE if "ISO3166-1" in tags or "ISO3166-2" in tags else Use.BOUNDARY
