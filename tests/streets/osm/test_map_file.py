import bz2
import gzip
import random
from pathlib import Path

import osmium
import pytest

from navplanner.errors import BadInput
from navplanner.streets.osm import map_file
from navplanner.streets.osm.map_file import open_map
from navplanner.streets.osm.pbf_blocks import FULL_BLOCK, pbf_blocks

XML = """<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6">
 <node id="1" lat="1" lon="2"/><node id="2" lat="1" lon="2.001"/>
 <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/><tag k="name" v="Rue Émile"/></way>
</osm>""".encode()
ENTITIES = b'<!DOCTYPE osm [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><osm version="0.6" generator="&b;"/>'


def read(path):
    with open_map(path) as source:
        passes = [[item.id for item in osmium.FileProcessor(source)] for _ in range(2)]
    assert passes[0] == passes[1]
    return passes[0]


def saved(folder, name, content):
    (folder / name).write_bytes(content)
    return folder / name


def write_roads(path, count, stray_nodes=0):
    with osmium.SimpleWriter(path) as writer:
        for node in range(1, count + 2 + stray_nodes):
            writer.add_node(osmium.osm.mutable.Node(id=node, location=(node / 1e4, 0)))
        for way in range(1, count + 1):
            writer.add_way(osmium.osm.mutable.Way(id=way, nodes=[way, way + 1]))
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.osm", XML),
        ("My Map (1).OSM", b"\xef\xbb\xbf" + XML.replace(b"\n", b"\r\n") + b"\r\n<!-- saved -->\r\n"),
        ("a.osm", XML.decode().replace("UTF-8", "UTF-16").encode("utf-16")),
        ("a.osm", XML.replace(b"</osm>", b"<remark> runtime remark: Timeout is 180. </remark></osm>")),
        ("a.Osm.Gz", gzip.compress(XML)),
        ("a.osm.xml", XML),
        ("a.osm.xml.gz", gzip.compress(XML)),
        ("a.osm.bz2", bz2.compress(XML[:99]) + bz2.compress(XML[99:])),
        ("http:a.osm", XML),
    ],
    ids=range(9),
)
def test_a_good_file_can_be_read_twice(tmp_path, monkeypatch, name, content):
    monkeypatch.chdir(tmp_path)
    assert read(saved(Path(), name, content)) == [1, 2, 1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.osm", b"", "is empty"),
        ("a.osm.gz", gzip.compress(b" "), "is empty"),
        ("a.txt", XML, "must end in one of"),
        ("a.osm.pbf", XML, r"not the \.osm\.pbf map that its name says"),
        ("a.osm", gzip.compress(XML), r"not the \.osm map"),
        ("a.osm.gz", XML, r"not the \.osm\.gz map"),
        ("a.osm.bz2", gzip.compress(XML), r"not the \.osm\.bz2 map"),
        ("a.osm", b'{"version": 0.6, "elements": []}', r"not the \.osm map"),
        ("a.pbf", b"PK\x03\x04....", r"not the \.osm\.pbf map"),
        ("a.osm.gz", gzip.compress(b'<?xml version="1.0"?>\n<html>Busy</html>'), "html"),
        ("a.osm", b"<gpx></gpx>", "gpx"),
        ("a.osm", XML.replace(b"</osm>", b"<remark> runtime error: timed out </remark></osm>"), "timed out"),
        ("a.osm", XML.replace(b'lat="1"', b'lat="north"'), "north"),
        ("a.osm", ENTITIES, "entities"),
        ("a.osm", b"<!--" + b" " * 20_000 + b"-->" + ENTITIES, "entities"),
    ],
    ids=range(15),
)
def test_a_bad_file_is_named_for_what_it_is(tmp_path, name, content, message):
    with pytest.raises(BadInput, match=message):
        read(saved(tmp_path, name, content))


@pytest.mark.parametrize("suffix", map_file.SUFFIXES)
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<!DOCTYPE html>\n<html><body>404</body></html>", "an HTML page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "git lfs pull"),
    ],
)
def test_what_a_failed_fetch_leaves_is_named(tmp_path, suffix, content, message):
    with pytest.raises(BadInput, match=message):
        read(saved(tmp_path, "a" + suffix, content))


@pytest.mark.parametrize("suffix", [".osm", ".osm.gz", ".osm.bz2", ".osm.pbf"])
def test_a_file_cut_anywhere_is_refused(tmp_path, suffix):
    whole = write_roads(tmp_path / f"whole{suffix}", 5)
    content = whole.read_bytes().rstrip() if suffix == ".osm" else whole.read_bytes()
    between_blocks = {block.end for block in pbf_blocks(whole)} if suffix == ".osm.pbf" else set()
    for size in set(range(1, len(content))) - between_blocks:
        with pytest.raises(BadInput, match="cut short" if size > 100 else None):
            read(saved(tmp_path, f"cut{suffix}", content[:size]))


def test_what_was_deleted_in_josm_is_gone(tmp_path):
    deleted = b"""<node id='8' action='delete' lat='1' lon='2' />
        <way id='9' action='delete'>\n <nd ref='8' />\n <tag k='highway' v='path' />\n </way><way """
    edited = XML.replace(b"<osm ", b"<osm generator='JOSM' ").replace(b"<way ", deleted)
    assert read(saved(tmp_path, "a.osm", edited)) == [1, 2, 1]


def test_a_pbf_cut_between_two_blocks_of_ways_is_refused(tmp_path):
    whole = write_roads(tmp_path / "whole.osm.pbf", FULL_BLOCK + 500)
    *_, last = pbf_blocks(whole)
    with pytest.raises(BadInput, match="cut short"):
        read(saved(tmp_path, "cut.osm.pbf", whole.read_bytes()[: last.start]))


@pytest.mark.parametrize(("ways", "strays"), [(FULL_BLOCK, 0), (FULL_BLOCK, 1), (2 * FULL_BLOCK, 300)])
def test_a_whole_pbf_may_end_with_a_full_block_of_ways(tmp_path, ways, strays):
    assert len(read(write_roads(tmp_path / "full.osm.pbf", ways, strays))) == 2 * ways + 1 + strays


@pytest.mark.parametrize(("suffix", "compress"), [(".osm.gz", gzip.compress), (".osm.bz2", bz2.compress)])
def test_a_decompression_bomb_is_refused(tmp_path, suffix, compress):
    bomb = compress(XML[:60]) + compress(b" " * 1_000_000) * 3000
    with pytest.raises(BadInput, match="bomb"):
        read(saved(tmp_path, "a" + suffix, bomb))


def test_a_pbf_bomb_is_refused(tmp_path):
    path = tmp_path / "a.osm.pbf"
    with osmium.SimpleWriter(path) as writer:
        writer.add_way(osmium.osm.mutable.Way(id=1, nodes=[1] * 200_000))
    *_, last = pbf_blocks(path)
    with pytest.raises(BadInput, match="bomb"):
        read(saved(tmp_path, "bomb.pbf", path.read_bytes() + path.read_bytes()[last.start :] * 1000))


def test_a_nul_in_a_tag_is_refused_before_it_can_crash_the_reader(tmp_path):
    path = tmp_path / "a.osm.pbf"
    with osmium.SimpleWriter(osmium.io.File(path, "pbf,pbf_compression=none")) as writer:
        writer.add_node(osmium.osm.mutable.Node(id=1, location=(0, 0), tags={"name": "a?b", "note": ""}))
    assert read(path) == [1]
    with pytest.raises(BadInput, match="NUL"):
        read(saved(tmp_path, "nul.pbf", path.read_bytes().replace(b"a?b", b"a\0b")))


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "big.osm.pbf").open("wb") as stream:
        stream.truncate(map_file.MAX_FILE_BYTES + 1)
    with pytest.raises(BadInput, match="limit for a map is 1,000 MB"):
        read(tmp_path / "big.osm.pbf")


def test_a_damaged_pbf_is_read_whole_or_refused(tmp_path):
    content, chance = write_roads(tmp_path / "whole.osm.pbf", 50).read_bytes(), random.Random(1)
    refused = 0
    for _ in range(200):
        damaged = bytearray(content)
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        try:
            assert len(read(saved(tmp_path, "damaged.pbf", damaged))) == 101
        except BadInput:
            refused += 1
    assert refused > 150


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.osm", b'<osmChange version="0.6"><modify><node id="1" lat="1" lon="2"/></modify></osmChange>', "changes"),
        ("a.osm", b'{"version": 0.6, "osm3s": {}, "elements": []}', "out:xml"),
        ("a.osm.gz", gzip.compress(b""), "is empty"),
    ],
)
def test_what_comes_from_the_wrong_download_is_named(tmp_path, name, content, cause):
    with pytest.raises(BadInput, match=cause):
        read(saved(tmp_path, name, content))


def test_the_bounds_of_a_map_from_several_downloads_hold_them_all(tmp_path):
    boxes = (
        b'<bounds minlat="1" minlon="2" maxlat="3" maxlon="4"/><bounds minlat="0" minlon="4" maxlat="2" maxlon="6"/>'
    )
    file = saved(tmp_path, "josm.osm", XML.replace(b" <node", boxes + b" <node", 1))
    assert map_file.declared_bounds(file) == (2, 0, 6, 3)
    assert map_file.declared_bounds(saved(tmp_path, "plain.osm", XML)) == ()
