"""The objects of a map file as they stand today: the newest version of each, unless that deletes it.

Making a Python object for every node takes most of the time in pyosmium. So its C++ side writes the map as OPL,
libosmium's line-by-line text format, and NumPy parses the numbers in bulk. The lines look like this:

    n7 v2 dV Tbarrier=bollard x7.41 y43.72
    w8 v1 dV Thighway=path Nn7xy,n9x7.42y43.73
    r3 v4 dD T M
"""

import io
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import osmium
from numpy.lib.stride_tricks import sliding_window_view
from osmium.filter import EntityFilter, KeyFilter
from osmium.osm import NODE, RELATION, WAY

from navplanner.streets.osm.map_file import map_writer, open_map
from navplanner.streets.osm.roads import Member, Relation, Tags
from navplanner.support.arrays import Floats, Ints, Longs, offsets
from navplanner.support.files import FilePath, line_chunks

OPL = "opl,add_metadata=version,locations_on_ways=true"
FIELDS = {"n": 6, "w": 5, "r": 5}
ID, VERSION, STATE, TAGS, PARTS = range(5)
DELETED = b"dD"
NODE_ROW = np.dtype([("id", np.int64), ("version", np.int64), ("state", "S2"), ("lon", float), ("lat", float)])
POINT_ROW = np.dtype([("id", np.int64), ("lon", float), ("lat", float)])
ABSENT = -1
AREAS = ("multipolygon", "boundary")
ID_BYTES = len(f"n{-(2**63)} ")
BETWEEN_WORDS = bytes.maketrans(b"=,", b"\0\0")


class MapObjects(NamedTuple):
    """The points of way w are first_point[w] up to first_point[w + 1]. A node that the map lacks lies at NaN."""

    node_tags: dict[int, Tags]
    node_lat_lon: Floats
    """A row for each of `node_tags`."""
    way_id: Longs
    way_tags: list[Tags]
    first_point: Ints
    point_id: Longs
    point_lat_lon: Floats
    relations: dict[int, Relation]


def read_objects(
    path: FilePath, *, node_keys: tuple[str, ...], way_keys: tuple[str, ...], wants_relation: Callable[[Tags], bool]
) -> MapObjects:
    """The nodes and ways that have one of their keys, the relations wanted, and the ways of those that are areas.

    The file may be in any order. Objects with equal tags share one mapping.
    """
    parse = lru_cache(None)(_parse_tags)
    with open_map(path) as source, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        whole, keyed = Path(folder, "whole.opl"), Path(folder, "keyed.opl")
        with (
            osmium.io.Reader(source, NODE | WAY | RELATION) as reader,
            map_writer(osmium.io.File(whole, OPL)) as whole_writer,
            map_writer(osmium.io.File(keyed, OPL)) as keyed_writer,
        ):
            node_filter, way_filter = KeyFilter(*node_keys), KeyFilter(*way_keys)
            node_filter.enable_for(NODE)
            way_filter.enable_for(WAY)
            osmium.apply(reader, whole_writer, EntityFilter(NODE | WAY), node_filter, way_filter, keyed_writer)

        relations = {
            int(fields[ID][1:]): Relation(tags, _parse_members(fields[PARTS]))
            for fields in _newest(whole, "r").tolist()
            if wants_relation(tags := _parse_tags(fields[TAGS]))
        }
        areas = [members for tags, members in relations.values() if tags.get("type") in AREAS]
        rings = np.array([ref for members in areas for kind, ref, _ in members if kind == "w"], np.int64)
        # A newer version may have lost the key, so `keyed` only tells which objects to look for in `whole`.
        ways = _newest(whole, "w", np.sort(np.concatenate([rings, *(ids for *_, ids in _scan(keyed, "w"))])))
        nodes = _newest(keyed, "n")

        point_id, carried = _parse_points(ways[:, PARTS])
        ids = np.concatenate([point_id, _numbers(nodes[:, ID])])
        lat_lon, version = _locate(ids, carried, whole)
        if carried is not None:
            _identify_by_location(ids, lat_lon, carried)

    points = len(point_id)
    is_current = (version[points:] == _numbers(nodes[:, VERSION])) & ~np.isnan(lat_lon[points:, 0])
    return MapObjects(
        node_tags=dict(zip(ids[points:][is_current].tolist(), map(parse, nodes[is_current, TAGS]), strict=True)),
        node_lat_lon=lat_lon[points:][is_current],
        way_id=_numbers(ways[:, ID]),
        way_tags=list(map(parse, ways[:, TAGS])),
        first_point=offsets(np.array([node_list.count(b"x") for node_list in ways[:, PARTS]], np.int32)),
        point_id=ids[:points],
        point_lat_lon=lat_lon[:points],
        relations=relations,
    )


def _scan(opl: Path, kind: str) -> Iterator[tuple[bytes, Longs, Longs, Longs]]:
    """Many lines at a time: their text, where they start, which of them are of this kind, and the ids of those."""
    for chunk in line_chunks(opl):
        text = np.frombuffer(chunk + bytes(ID_BYTES), np.uint8)
        starts = np.concatenate([[0], np.flatnonzero(text == ord("\n")) + 1])
        lines = np.flatnonzero(text[starts] == ord(kind))
        heads = sliding_window_view(text, ID_BYTES)[starts[lines]]
        is_id = np.arange(ID_BYTES, dtype=np.uint8) < (heads == ord(" ")).argmax(axis=1).astype(np.uint8)[:, None]
        yield chunk, starts, lines, _numbers([heads[is_id].tobytes()])


def _select(opl: Path, kind: str, sorted_ids: Longs | None = None) -> Iterator[bytes]:
    """The lines of one kind of object, or of those with these ids, many at a time."""
    for chunk, starts, lines, ids in _scan(opl, kind):
        is_chosen = np.zeros(len(starts), bool)
        is_chosen[lines] = sorted_ids is None or sorted_ids.searchsorted(ids) < sorted_ids.searchsorted(ids, "right")
        if runs := starts[np.diff(is_chosen, prepend=False)].reshape(-1, 2).tolist():
            yield b"".join([chunk[start:end] for start, end in runs])


def _numbers(fields: Iterable[bytes]) -> Longs:
    return np.fromstring(b"".join(fields).translate(bytes.maketrans(b"nwrv", b"    "), b"N,xy"), np.int64, sep=" ")


def _newest(opl: Path, kind: str, sorted_ids: Longs | None = None) -> np.ndarray:
    """A row of fields for each object that is not deleted, by id. Of equal copies, the last counts."""
    fields = chain.from_iterable(map(bytes.split, _select(opl, kind, sorted_ids)))
    table = np.fromiter(fields, object).reshape(-1, FIELDS[kind])
    ids, is_deleted = _numbers(table[:, ID]), table[:, STATE] == DELETED
    # Overpass repeats an object without its tags for `out skel`, and that copy is no edit.
    order = np.lexsort((table[:, TAGS] != b"T", is_deleted, _numbers(table[:, VERSION]), ids))
    newest = order[np.diff(ids[order], append=ids.max(initial=0) + 1) != 0]
    return table[newest[~is_deleted[newest]]]


def _parse_points(node_lists: Iterable[bytes]) -> tuple[Longs, Floats | None]:
    """The ids of the ways' nodes, and their (lat, lon) if the ways carry any."""
    text = b"".join(node_lists)
    if not re.search(b"x[^y]", text):
        return _numbers([text]), None
    lines = text.translate(None, b"N,").replace(b"xy", b" NaN NaN").translate(bytes.maketrans(b"nxy", b"\n  "))
    rows = np.loadtxt(io.BytesIO(lines), POINT_ROW, ndmin=1)
    return rows["id"], np.column_stack([rows["lat"], rows["lon"]])


def _locate(ids: Longs, carried: Floats | None, opl: Path) -> tuple[Floats, Longs]:
    """The (lat, lon) and the version of each node. One that the file lacks lies where a way says that it does."""
    wanted, slot = np.unique(ids, return_inverse=True)
    lat_lon, version = np.full((len(wanted), 2), np.nan), np.full(len(wanted), ABSENT)
    if carried is not None:
        known = np.flatnonzero(~np.isnan(carried[:, 0]) & (ids[: len(carried)] != 0))
        lat_lon[slot[known]] = carried[known]
    for chunk in _select(opl, "n", wanted):
        numbers = chunk.replace(b" x y\n", b" NaN NaN\n").translate(None, b"nvxy")
        rows = np.loadtxt(io.BytesIO(numbers), NODE_ROW, comments=None, delimiter=" ", usecols=(0, 1, 2, 4, 5), ndmin=1)
        node = wanted.searchsorted(rows["id"])
        np.maximum.at(version, node, rows["version"].copy())
        is_void = (rows["state"] == DELETED) | (np.abs(rows["lat"]) > 90) | (np.abs(rows["lon"]) > 180)
        is_newest = rows["version"] == version[node]
        for column, axis in zip(lat_lon.T, ("lat", "lon"), strict=True):
            column[node[is_newest]] = np.where(is_void, np.nan, rows[axis])[is_newest]
    return lat_lon.take(slot, axis=0), version[slot]


def _identify_by_location(ids: Longs, lat_lon: Floats, carried: Floats) -> None:
    """Overpass gives some points a location and no id. Each becomes the node at that spot, or else a new one."""
    nameless = np.flatnonzero((ids[: len(carried)] == 0) & ~np.isnan(carried[:, 0]))
    if len(nameless):
        lat_lon[nameless] = carried[nameless]
        spots, spot = np.unique(lat_lon[:, 0] + 1j * lat_lon[:, 1], return_inverse=True)
        node_at = ids.min() - 1 - np.arange(len(spots))
        node_at[spot[ids != 0]] = ids[ids != 0]
        ids[nameless] = node_at[spot[nameless]]


def _parse_tags(field: bytes) -> Tags:
    text = field[1:].translate(BETWEEN_WORDS).decode()
    if "%" in text:
        pieces = text.split("%")
        pieces[1::2] = map(_character, pieces[1::2])
        text = "".join(pieces)
    words = iter(text.split("\0"))
    return dict(zip(words, words, strict=False))


@lru_cache(4096)
def _character(code: str) -> str:
    return chr(int(code, 16))


def _parse_members(field: bytes) -> list[Member]:
    members = re.findall(r"([nwr])(-?\d+)@([^,]*)", field.decode())
    return [Member(kind, int(ref), role) for kind, ref, role in members]
