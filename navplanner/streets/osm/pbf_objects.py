"""The nodes, ways and relations in one block of a PBF file, as columns that are decoded when asked for.

The numbers of fields are those of OpenStreetMap's osmformat.proto.
"""

import sys
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import pairwise

import numpy as np

from navplanner.streets.osm.messages import Messages
from navplanner.streets.osm.pbf_blocks import STRING_TABLE
from navplanner.streets.osm.roads import Member, Tags
from navplanner.support.arrays import Floats, Ints, Longs, expand, offsets, owners

GROUPS, GRANULARITY, LAT_OFFSET, LON_OFFSET = 2, 17, 19, 20
STRINGS = 1
NODES, DENSE_NODES, WAYS, RELATIONS = 1, 2, 3, 4
ID, KEYS, VALUES, INFO = 1, 2, 3, 4
VERSION, VISIBLE = 1, 6
DENSE_INFO, LAT, LON, KEYS_AND_VALUES = 5, 8, 9, 10
REFS, WAY_LAT, WAY_LON = 8, 9, 10
ROLES, MEMBER_IDS, MEMBER_KINDS = 8, 9, 10

SharedTags = dict[tuple[str, ...], Tags]
"""By keys and values in turn, so that objects with equal tags get one mapping."""


class BlockContent:
    def __init__(self, data: bytes) -> None:
        self._block = Messages.one(data)

    def groups(self) -> Iterator["Objects"]:
        for span in self._block.every(GROUPS):
            group = self._block.inner(span[None])
            for dense in group.every(DENSE_NODES):
                yield DenseNodes(self, group.inner(dense[None]))
            for field, kind in ((NODES, Nodes), (WAYS, Ways), (RELATIONS, Relations)):
                if len(spans := group.every(field)):
                    yield kind(self, group.inner(spans))

    @cached_property
    def words(self) -> list[str]:
        table = self._block.inner(self._block.last(STRING_TABLE))
        return table.texts(table.every(STRINGS))

    def among(self, wanted: Set[str]) -> np.ndarray:
        """By word."""
        return np.fromiter(map(wanted.__contains__, self.words), bool, len(self.words))

    def degrees(self, lat: Longs, lon: Longs) -> Floats:
        """Rows of (lat, lon), to the seven places that OSM keeps. A location off the globe stands for none."""
        step, lat_offset, lon_offset = (
            self._block.number(*field).item() for field in ((GRANULARITY, 100), (LAT_OFFSET,), (LON_OFFSET,))
        )
        lat_lon = np.column_stack([lat * step + lat_offset, lon * step + lon_offset]) // 100 / 1e7
        lat_lon[(np.abs(lat_lon[:, 0]) > 90) | (np.abs(lat_lon[:, 1]) > 180)] = np.nan
        return lat_lon


class Objects:
    """Of one kind. A row is one object."""

    def __init__(self, content: BlockContent, messages: Messages) -> None:
        self._content, self._messages = content, messages

    @cached_property
    def id(self) -> Longs:
        return self._messages.number(ID)

    def history(self, rows: Longs) -> tuple[Longs, np.ndarray]:
        """The version of each, and whether it is a deletion."""
        info = self._messages.inner(self._messages.last(INFO).take(rows, axis=0))
        return np.maximum(info.number(VERSION), 0), info.number(VISIBLE, 1) == 0

    def having(self, keys: Set[str]) -> Longs:
        """The rows of those with one of these keys."""
        if keys.isdisjoint(self._content.words):
            return np.empty(0, np.int64)
        first, key, _ = self._tags
        return np.flatnonzero(np.diff(offsets(self._content.among(keys)[key])[first]))

    def count_tagged(self, key: str, values: Set[str]) -> int:
        if values.isdisjoint(self._content.words):
            return 0
        _, keys, value = self._tags
        return int((self._content.among({key})[keys] & self._content.among(values)[value]).sum())

    def tags(self, rows: Longs, shared: SharedTags) -> list[Tags]:
        if len(rows) == 0:
            return []
        first, key, value = self._tags
        _, tag = expand(first, rows)
        table = np.fromiter(map(sys.intern, self._content.words), object)
        words = tuple(table[np.column_stack([key[tag], value[tag]]).ravel()].tolist())
        bounds = pairwise(offsets(2 * np.diff(first)[rows]).tolist())
        return [
            shared.get(own) or shared.setdefault(own, dict(zip(own[::2], own[1::2], strict=True)))
            for own in [words[start:stop] for start, stop in bounds]
        ]

    @cached_property
    def _tags(self) -> tuple[Ints, Longs, Longs]:
        """(first, key, value), where the last two count among the block's words."""
        (first, key), (_, value) = (self._messages.packed(self._messages.last(field)) for field in (KEYS, VALUES))
        return first, key, _as_many(value, key)

    def _lists(self, field: int, rows: Longs, *, deltas: bool = True) -> tuple[Ints, Longs]:
        return self._messages.packed(self._messages.last(field).take(rows, axis=0), deltas=deltas)


class Nodes(Objects):
    @cached_property
    def id(self) -> Longs:
        return self._messages.number(ID, signed=True)

    def lat_lon(self, rows: Longs) -> Floats:
        return self._content.degrees(*(self._messages.number(axis, signed=True)[rows] for axis in (LAT, LON)))


class DenseNodes(Nodes):
    """One message, with a list for each field."""

    @cached_property
    def id(self) -> Longs:
        return self._column(ID)

    def lat_lon(self, rows: Longs) -> Floats:
        return self._content.degrees(*(_as_many(self._column(axis), self.id)[rows] for axis in (LAT, LON)))

    def history(self, rows: Longs) -> tuple[Longs, np.ndarray]:
        info = self._messages.inner(self._messages.last(DENSE_INFO))
        (_, version), (_, visible) = (info.packed(info.last(field)) for field in (VERSION, VISIBLE))
        return (
            np.maximum(version[rows], 0) if len(version) else np.zeros(len(rows), np.int64),
            visible[rows] == 0 if len(visible) else np.zeros(len(rows), bool),
        )

    @cached_property
    def _tags(self) -> tuple[Ints, Longs, Longs]:
        words = self._column(KEYS_AND_VALUES, deltas=False)
        # A 0 in the place of a key ends a node's tags. In the place of a value, it is the empty word.
        zeros = np.flatnonzero(words == 0)
        ends = zeros[np.diff(zeros, prepend=-1) % 2 == 1]
        key, value = np.delete(words, ends).reshape(-1, 2).T
        first = np.full(len(self.id) + 1, len(key), np.int32)
        first[0], first[1 : len(ends) + 1] = 0, (ends - np.arange(len(ends))) // 2
        return first, key, value

    def _column(self, field: int, *, deltas: bool = True) -> Longs:
        return self._messages.packed(self._messages.last(field), deltas=deltas)[1]


class Ways(Objects):
    def nodes(self, rows: Longs) -> tuple[Ints, Longs]:
        """(first, id) of their points."""
        return self._lists(REFS, rows)

    def lat_lon(self, rows: Longs, first_point: Ints) -> Floats | None:
        """Of their points, if they carry any."""
        (first, lat), (_, lon) = self._lists(WAY_LAT, rows), self._lists(WAY_LON, rows)
        carried = self._content.degrees(lat, _as_many(lon, lat))
        if np.isnan(carried).all():
            return None
        lat_lon = np.full((first_point[-1], 2), np.nan)
        lat_lon[(np.diff(first) > 0)[owners(first_point)]] = carried
        return lat_lon


class Relations(Objects):
    def members(self, rows: Longs) -> list[list[Member]]:
        (first, ref), words = self._lists(MEMBER_IDS, rows), self._content.words
        kinds, roles = (self._lists(field, rows, deltas=False)[1].tolist() for field in (MEMBER_KINDS, ROLES))
        members = [
            Member("nwr"[kind], one, words[role]) for kind, one, role in zip(kinds, ref.tolist(), roles, strict=True)
        ]
        return [members[start:stop] for start, stop in pairwise(first.tolist())]


def _as_many(numbers: Longs, others: Longs) -> Longs:
    if len(numbers) != len(others):
        raise ValueError("a block's lists differ in length")
    return numbers
