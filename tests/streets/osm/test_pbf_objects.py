"""Our reading of PBF, against libosmium's."""

import random
import tempfile

import numpy as np
import osmium
import pytest

from navplanner.errors import BadInput
from navplanner.streets.osm.messages import Messages
from navplanner.streets.osm.objects import read_objects
from tests.streets.osm.test_objects import written

LINES = [
    "n-7 v1 Tname= x-8.6 y-41.1", "n1 v3 x179.9999999 y89.9999999", "n2 v1 Tname=Größe,note=%20% x0 y0",
    "n9000000000000000000 v1 Tname=北京 x-180 y0.0000001",
    "w-1 v1 Tname=A Nn-7,n1,n9000000000000000000,n5", "w2 v1 Nn1,n2", "w3 v1 Tname=A N", "w4 v1 Tother=A Nn2,n1",
    "r1 v1 Ttype=multipolygon Mw2@outer,n-7@,r1@odd%20%role", "r2 v1 Ttype=route Mw4@",
]  # fmt: skip


def read(path):
    return read_objects(
        path, node_keys=("name",), way_keys=("name",), wants_relation=lambda tags: "route" not in tags.values()
    )


def varint(number):
    return bytes([number & 127 | 128]) + varint(number >> 7) if number > 127 else bytes([number])


def message(*fields):
    """Of (number, value) pairs, where a value is a number or bytes."""
    return b"".join(
        varint(field << 3) + varint(value)
        if isinstance(value, int)
        else varint(field << 3 | 2) + varint(len(value)) + value
        for field, value in fields
    )


def pbf(path, block, feature=b"DenseNodes"):
    with path.open("wb") as stream:
        for kind, data in ((b"OSMHeader", message((4, feature))), (b"OSMData", block)):
            header = message((1, kind), (3, len(blob := message((1, data)))))
            stream.write(len(header).to_bytes(4) + header + blob)
    return path


@pytest.mark.parametrize(
    "form", ["pbf", "pbf,pbf_dense_nodes=false", "pbf,pbf_compression=none", "pbf,pbf_compression=lz4",
             "pbf,add_metadata=false", "osm", "osm.gz", "osm.bz2"],
)  # fmt: skip
def test_every_encoding_gives_the_same_objects(tmp_path, form):
    path = tmp_path / f"a.{form.split(',')[0]}"
    written(osmium.io.File(path, form), LINES)
    objects = read(path)
    assert objects.node_tags == {-7: {"name": ""}, 2: {"name": "Größe", "note": " "}, 9 * 10**18: {"name": "北京"}}
    assert objects.node_lat_lon.tolist() == [[-41.1, -8.6], [0, 0], [1e-7, -180]]
    assert (objects.way_id.tolist(), objects.way_tags) == ([-1, 2, 3], [{"name": "A"}, {}, {"name": "A"}])
    assert objects.way_tags[0] is objects.way_tags[2]
    assert (objects.first_point.tolist(), objects.point_id.tolist()) == ([0, 4, 6, 6], [-7, 1, 9 * 10**18, 5, 1, 2])
    np.testing.assert_equal(objects.point_lat_lon[1:4], [[89.9999999, 179.9999999], [1e-7, -180], [np.nan, np.nan]])
    members = [("w", 2, "outer"), ("n", -7, ""), ("r", 1, "odd role")]
    assert objects.relations == {1: ({"type": "multipolygon"}, members)}


def test_a_real_map_is_read_as_libosmium_reads_it_and_with_no_temporary_file(monaco_file, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "no such folder")
    objects = read_objects(monaco_file, node_keys=("name",), way_keys=("name",), wants_relation=lambda tags: False)
    nodes, ways, points = {}, {}, []
    for item in osmium.FileProcessor(monaco_file).with_locations().with_filter(osmium.filter.KeyFilter("name")):
        if item.is_node():
            nodes[item.id] = dict(item.tags)
        elif item.is_way():
            ways[item.id] = dict(item.tags)
            points += [(node.lat, node.lon) if node.location.valid() else (np.nan, np.nan) for node in item.nodes]
    assert objects.node_tags == nodes
    assert dict(zip(objects.way_id.tolist(), objects.way_tags, strict=True)) == ways
    np.testing.assert_equal(objects.point_lat_lon, points)


def test_what_libosmium_reads_and_never_writes(tmp_path):
    """Another granularity, offsets, the empty word as a value, and two groups in a block."""
    one = message((1, b"\2\2"), (8, b"\2\2"), (9, b"\4\4"), (10, b"\1\0\0\1\1\0"))
    other = message((1, b"\6"), (8, b"\1"), (9, b"\0"), (10, b"\1\1\0"))
    groups = [(2, message((2, dense))) for dense in (one, other)]
    path = pbf(tmp_path / "a.pbf", message((1, message((1, b""), (1, b"name"))), *groups, (17, 1000), (19, 10**9)))
    expected = [(node.id, dict(node.tags), [node.lat, node.lon]) for node in osmium.FileProcessor(path)]
    objects = read(path)
    assert (
        list(zip(objects.node_tags, objects.node_tags.values(), objects.node_lat_lon.tolist(), strict=True)) == expected
    )
    assert expected[0] == (1, {"name": ""}, [1.000001, 0.000002]) and len(expected) == 3


def test_a_file_that_needs_an_unknown_feature_is_refused(tmp_path):
    with pytest.raises(BadInput, match="Hyperspace"):
        read(pbf(tmp_path / "a.pbf", message((1, b"")), b"Hyperspace"))


def test_fields_of_fixed_width_are_passed_over():
    assert Messages.one(b"\x09" + b"\xff" * 8 + b"\x15" + b"\xff" * 4 + message((3, 300))).number(3).tolist() == [300]


@pytest.mark.parametrize(
    "data", [b"\x08", b"\x08\x80", b"\x0a\x02a", b"\x0b", b"\x09abc", b"\x0a" + b"\xff" * 12 + b"\1"]
)
def test_a_malformed_message_is_refused(data):
    with pytest.raises(ValueError, match="not PBF"):
        Messages.one(data)


@pytest.mark.parametrize("dense", ["true", "false"])
def test_a_damaged_block_is_read_or_refused(tmp_path, dense):
    path, chance, refused = tmp_path / "a.pbf", random.Random(1), 0
    written(osmium.io.File(path, f"pbf,pbf_compression=none,locations_on_ways=true,pbf_dense_nodes={dense}"), LINES)
    content = path.read_bytes()
    for _ in range(300):
        damaged = bytearray(content)
        damaged[chance.randrange(len(damaged))] = chance.choice([0, 1, 127, 128, 255, chance.randrange(256)])
        path.write_bytes(damaged)
        try:
            objects = read(path)
            assert len(objects.point_lat_lon) == objects.first_point[-1]
        except BadInput:
            refused += 1
    assert 50 < refused < 300
