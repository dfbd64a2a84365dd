"""Read the roads of an OpenStreetMap file.

Making a Python object for every node takes most of the time in pyosmium. So its C++ filters write what we need
as OPL, libosmium's line-by-line text format, and NumPy parses the numbers in bulk.
"""

import io
import re
import tempfile
from functools import lru_cache, reduce
from operator import or_
from pathlib import Path
from typing import Any

import numpy as np
import osmium
from osmium.filter import KeyFilter
from osmium.osm import NODE, RELATION, WAY

from navplanner.runtime.arrays import Floats, Longs, offsets
from navplanner.runtime.files import FilePath
from navplanner.streets.reading.map_file import map_writer, open_map
from navplanner.streets.reading.roads import Member, Relation, Roads, Tags

WAY_KEYS = ("highway", "route", "man_made", "railway", "public_transport")
NODE_KEYS = ("barrier", "highway", "access", "vehicle", "motor_vehicle", "motorcar", "bicycle", "foot")
CHUNK_BYTES = 1 << 24
ESCAPE = re.compile("%([0-9a-f]+)%")
NODE_ROW = np.dtype([("id", np.int64), ("lon", np.float64), ("lat", np.float64)])


def read_roads(path: FilePath, access_keys: tuple[str, ...] = ()) -> Roads:
    """`access_keys` are further tags that make a node matter. The file may be in any order."""
    with open_map(path) as source, tempfile.TemporaryDirectory() as folder:
        tagged, nodes = Path(folder, "tagged.opl"), Path(folder, "nodes.opl")
        _copy(source, tagged, {NODE: NODE_KEYS + access_keys, WAY: WAY_KEYS, RELATION: ("type",)})
        _copy(source, nodes, {NODE: ()})

        # Merged extracts repeat objects, and the last copy wins.
        lines: dict[str, dict[int, list[str]]] = {"n": {}, "w": {}, "r": {}}
        with tagged.open(encoding="utf-8", newline="\n") as text:
            for line in text:
                if line[0] != "r" or "type=restriction" in line:
                    fields = line[:-1].split(" ")
                    lines[line[0]][int(fields[0][1:])] = fields
        ways = lines["w"].values()
        references = "".join(way[2][1:] for way in ways)
        node_id = np.fromstring(references.replace(",", "").replace("n", " "), np.int64, sep=" ")
        lat, lon = _locate(node_id, nodes)

    parse = lru_cache(None)(_parse_tags)
    return Roads(
        way_id=np.fromiter(lines["w"], np.int64),
        way_tags=[parse(way[1]) for way in ways],
        first_point=offsets(np.array([way[2].count("n") for way in ways], np.int32)),
        node_id=node_id,
        lat=lat,
        lon=lon,
        node_tags={node: parse(fields[1]) for node, fields in lines["n"].items()},
        restrictions=[Relation(parse(fields[1]), _parse_members(fields[2])) for fields in lines["r"].values()],
    )


def _copy(source: osmium.io.File, target: Path, keys_by_kind: dict[Any, tuple[str, ...]]) -> None:
    """Copy the objects of these kinds that have one of their keys, or all where none are given."""
    filters: list[Any] = [KeyFilter(*keys) for keys in keys_by_kind.values() if keys]
    with (
        osmium.io.Reader(source, reduce(or_, keys_by_kind)) as reader,
        map_writer(osmium.io.File(target, "opl,add_metadata=false")) as writer,
    ):
        osmium.apply(reader, *(one.enable_for(kind) for one, kind in zip(filters, keys_by_kind, strict=False)), writer)


def _locate(node_id: Longs, nodes: Path) -> tuple[Floats, Floats]:
    """(lat, lon) of each id, from lines such as `n7 Tname=A x7.41 y43.72`."""
    wanted, slot = np.unique(node_id, return_inverse=True)
    lat, lon = np.full((2, len(wanted)), np.nan)
    with nodes.open("rb") as text:
        while len(wanted) and (chunk := text.read(CHUNK_BYTES) + text.readline()):
            numbers = chunk.replace(b" x y\n", b" NaN NaN\n").translate(None, b"nxy")
            rows = np.loadtxt(io.BytesIO(numbers), NODE_ROW, comments=None, delimiter=" ", usecols=(0, 2, 3), ndmin=1)
            position = np.minimum(np.searchsorted(wanted, rows["id"]), len(wanted) - 1)
            found = wanted[position] == rows["id"]
            lat[position[found]], lon[position[found]] = rows["lat"][found], rows["lon"][found]
    return lat[slot], lon[slot]


def _parse_tags(field: str) -> Tags:
    words = field[1:].replace("=", ",").split(",")
    if "%" in field:
        words = [_unescape(word) if "%" in word else word for word in words]
    return dict(zip(words[::2], words[1::2], strict=False))


@lru_cache(4096)
def _unescape(word: str) -> str:
    return ESCAPE.sub(lambda code: chr(int(code[1], 16)), word)


def _parse_members(field: str) -> list[Member]:
    return [Member(kind, int(ref), role) for kind, ref, role in re.findall(r"([nwr])(-?\d+)@([^,]*)", field)]
