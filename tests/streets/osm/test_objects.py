import random
import re
from itertools import permutations

import numpy as np
import osmium
import pytest

import navplanner as nav
from navplanner.streets.osm.read_roads import read_roads
from navplanner.streets.places.building.features import features_of
from navplanner.streets.places.building.reading import read_places
from tests.streets.osm.test_squares import CASE, EAST, WEST

# 1 -- 2 -- 3 is the short way, of 222 m, and 1 -- 4 -- 3 the long one, of 497 m.
TOWN = [
    "n1 v1 x0 y0", "n2 v1 x0.001 y0", "n3 v1 x0.002 y0", "n4 v1 x0.001 y0.002",
    "w1 v1 Thighway=residential Nn1,n2", "w2 v1 Thighway=residential Nn2,n3", "w3 v1 Thighway=residential Nn1,n4,n3",
]  # fmt: skip
SHORT, LONG = 222, 497
BOLLARD = "n2 v2 Tbarrier=bollard x0.001 y0"
BAN = "r1 v1 Ttype=restriction,restriction=no_straight_on Mw1@from,n2@via,w2@to"


def written(path, lines):
    with osmium.SimpleWriter(path, overwrite=True) as writer:
        osmium.apply(osmium.io.Reader(osmium.io.FileBuffer("\n".join(lines).encode(), "opl")), writer)
    return path


def metres(path):
    return round(nav.Planner.open(path, cache=False).route((0, 0), (0, 0.002)).distance_m)


def places(path):
    return sorted(
        (each.osm, place.names, each.shape.tolist()) for each in read_places(path)[0] for place in features_of(each)
    )


@pytest.mark.parametrize("name", ["a.osh", "a.osh.pbf"])
@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (["w2 v2 dD"], LONG),
        (["w2 v2 dD Thighway=residential Nn2,n3"], LONG),
        (["w2 v2 Tbarrier=fence Nn2,n3"], LONG),
        (["w2 v2 Nn2,n3"], LONG),
        (["w2 v9 dD", "w2 v10 Thighway=residential Nn2,n3"], SHORT),
        ([BOLLARD], LONG),
        ([BOLLARD, "n2 v3 x0.001 y0"], SHORT),
        (["n2 v2 x0.001 y0.001"], 315),
        (["n2 v2 dD", "w1 v2 dD"], LONG),
        ([BAN], LONG),
        ([BAN, "r1 v2 dD"], SHORT),
        ([BAN, "r1 v2 Tnote=lifted Mw1@from,n2@via,w2@to"], SHORT),
    ],
)
def test_the_highest_version_counts_in_any_order(tmp_path, name, edits, expected):
    for order in permutations([TOWN, *([edit] for edit in edits)]):
        assert metres(written(tmp_path / name, [line for lines in order for line in lines])) == expected


def test_an_only_copy_that_is_invisible_is_gone(tmp_path):
    path = written(tmp_path / "a.osm", [TOWN[0], BOLLARD, *TOWN[2:]])
    xml = re.sub(' version="[12]"', "", path.read_text())
    path.write_text(xml.replace('<way id="3"', '<way id="3" visible="false"').replace('"barrier"', '"note"'))
    assert read_roads(path).way_id.tolist() == [1, 2]


def test_a_bare_copy_from_out_skel_removes_no_tags(tmp_path):
    lines = [re.sub(r" v\d", "", line) for line in [BOLLARD, *TOWN, "w3 Nn1,n4,n3"]]
    assert metres(written(tmp_path / "a.osm", lines)) == LONG


@pytest.mark.parametrize("seed", range(4))
def test_places_are_those_of_the_highest_versions(tmp_path, seed):
    old = ["n5 v1 Tname=Closed x1 y1", "n6 v1 Tname=Unnamed x1 y1", "n7 v1 Tname=Old x1 y1", "w4 v1 Tname=Razed Nn1,n2"]
    old += ["r2 v1 Ttype=multipolygon,name=Drained Mw3@outer"]
    new = ["n5 v2 dD", "n6 v2 x1 y1", "n7 v2 Tname=New x3 y2", "w4 v2 dD", "r2 v2 dD"]
    lines = TOWN + old + new
    random.Random(seed).shuffle(lines)
    assert places(written(tmp_path / "a.osh.pbf", lines)) == [("node/7", ["New"], [[2, 3]])]


@pytest.mark.parametrize("suffix", ["pbf", "osm"])
def test_locations_on_ways_give_the_same_roads_and_places(monaco_file, tmp_path, suffix):
    path = tmp_path / f"located.{suffix}"
    locator = osmium.NodeLocationsForWays(osmium.index.create_map("flex_mem"))
    locator.ignore_errors()
    with osmium.SimpleWriter(osmium.io.File(path, f"{suffix},locations_on_ways=true")) as writer:
        osmium.apply(monaco_file, locator, osmium.filter.EmptyTagFilter().enable_for(osmium.osm.NODE), writer)
    np.testing.assert_equal(read_roads(path)._asdict(), read_roads(monaco_file)._asdict())
    assert places(path) == places(monaco_file)


@pytest.mark.parametrize("keeps_ids", [True, False], ids=["out geom", "out tags geom"])
def test_overpass_geometry_on_ways_and_on_members(tmp_path, keeps_ids):
    xml = CASE.read_text()
    spots = dict(re.findall(r'<node id="(\d+)" ([^>]*)>', xml))
    xml = re.sub(r"<node .*\n", "", xml)
    ring = re.search(r'<way id="4">(.*)</way>', xml)
    points = re.sub(r'ref="(\d+)"', lambda node: spots[node[1]], ring[1])
    xml = xml.replace(ring[0], "").replace('role="outer"/>', f'role="outer">\n{points}<nd/>\n</member>')
    xml = re.sub(r'<nd (ref="(\d+)")', lambda node: f"<nd {node[1] * keeps_ids} {spots[node[2]]}", xml)
    bounds = '<bounds minlat="46" minlon="8" maxlat="48" maxlon="10"/>'
    (tmp_path / "a.osm").write_text(re.sub(r'<(way|relation) id="\d+">', rf"\g<0>{bounds}", xml))
    for mode in ("foot", "car"):
        routes = [nav.Planner.open(path, mode).route(WEST, EAST) for path in (tmp_path / "a.osm", CASE)]
        assert routes[0].duration_s == pytest.approx(routes[1].duration_s)
    assert places(tmp_path / "a.osm") == places(CASE)
