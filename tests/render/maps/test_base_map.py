import zlib
from base64 import b64decode

import numpy as np
import pytest

import navplanner as nav
from navplanner.render.maps import base_map
from navplanner.render.maps.packing import UNITS_PER_DEGREE, packed_bytes
from navplanner.support.geodesy import haversine_m
from tests.streets.scenery.landscape import Landscape

STREETS_ONLY = {"meridian", "is_whole", "lines", "classes", "road_class", "names", "name", "is_tunnel"}


def unpacked(array):
    planes = np.frombuffer(zlib.decompress(b64decode(array["packed"])), np.uint8)
    folded = planes.reshape(4, -1).T.copy().view("<u4").ravel().astype(np.int64)
    return np.cumsum(folded >> 1 ^ -(folded & 1))


def drawn(planner, focus=None, language="en"):
    return base_map.base_map(planner.scenario, base_map.streets_to_draw(planner.scenario, focus), language, focus)


@pytest.fixture
def village(tmp_path):
    ways = {
        "ab": "highway=residential name=High", "bc": "highway=footway name=Alley", "ad": "highway=motorway name=Fast",
        "dc": "highway=footway footway=sidewalk", "ac": "highway=proposed name=Dream", "abcda": "leisure=park",
    }  # fmt: skip
    return Landscape(tmp_path, "a   b\n\nd   c", ways, nodes={"a": "place=village name=Ham name:zh=村"})


def test_a_map_within_the_budget_is_drawn_whole(monaco, route):
    chosen = base_map.streets_to_draw(monaco.scenario, route.coordinates)
    assert sorted(chosen) == list(range(len(monaco.network.streets.way)))


def test_a_larger_map_keeps_what_is_near_and_its_motorways(monaco, route, monkeypatch):
    streets, ways = monaco.network.streets, monaco.network.ways
    monkeypatch.setattr(base_map, "MAX_POINTS", len(streets.lat_lon) // 2)
    chosen = base_map.streets_to_draw(monaco.scenario, route.coordinates)
    assert 0.99 * base_map.MAX_POINTS < np.diff(streets.first_point)[chosen].sum() <= base_map.MAX_POINTS

    near = haversine_m(*streets.lat_lon[streets.first_point[:-1]].T, *route.coordinates[0]) < 150
    motorway = ways.kind[streets.way] == ways.kinds.index("motorway")
    assert near.any() and motorway.any()
    assert set(np.flatnonzero(near | motorway)) <= set(chosen)


@pytest.mark.parametrize(("mode", "name", "road_class"), [("car", "Alley", "path"), ("foot", "Fast", "motorway")])
def test_roads_closed_to_the_mode_are_drawn_too(village, mode, name, road_class):
    data = drawn(village.planner(mode))
    closed = data["closed_roads"]
    assert [closed["names"][at] for at in unpacked(closed["name"])] == [name]
    assert [data["classes"][at] for at in unpacked(closed["road_class"])] == [road_class]
    assert data["is_whole"]


@pytest.mark.parametrize(("language", "name"), [("en", "Ham"), ("zh", "村")])
def test_places_are_named_in_the_pages_language(village, language, name):
    assert drawn(village.planner(), language=language)["scenery"]["labels"]["names"] == [name]


def test_a_replay_has_no_names_and_no_scenery(village):
    assert set(drawn(village.planner(), language=None)) == STREETS_ONLY - {"names", "name", "is_tunnel"}


def test_a_graph_has_only_its_streets(village):
    assert set(drawn(nav.Planner.from_networkx(village.planner().graph))) == STREETS_ONLY


@pytest.mark.parametrize("spoil", [lambda file: file.unlink(), lambda file: file.write_text("<osm/>")])
def test_a_file_that_has_gone_or_changed_leaves_the_streets(village, spoil, caplog):
    planner = village.planner()
    spoil(village.file)
    assert set(drawn(planner)) == STREETS_ONLY
    assert "The base map shows only streets" in caplog.text


def test_scenery_over_the_budget_keeps_the_sea_the_towns_and_the_nearest_buildings(monaco, route, monkeypatch):
    def metres_to_buildings(data):
        lat, lon = (unpacked(data["scenery"]["buildings"]["lines"][axis]) / UNITS_PER_DEGREE for axis in ("lat", "lon"))
        return haversine_m(lat, lon, *route.coordinates[0])

    def sea_rings(data):
        areas = data["scenery"]["areas"]
        return (unpacked(areas["kind"]) == areas["kinds"].index("sea")).sum()

    whole = drawn(monaco, route.coordinates)
    monkeypatch.setattr(base_map, "MAX_BYTES", packed_bytes(whole) // 2)
    part = drawn(monaco, route.coordinates)
    assert whole["is_whole"] and not part["is_whole"]
    assert 0.8 * base_map.MAX_BYTES < packed_bytes(part) <= base_map.MAX_BYTES
    assert (metres_to_buildings(part) < 300).sum() == (metres_to_buildings(whole) < 300).sum() > 100
    assert metres_to_buildings(part).max() < metres_to_buildings(whole).max() / 2
    assert sea_rings(part) == sea_rings(whole)
    assert "Roquebrune-Cap-Martin" in part["scenery"]["labels"]["names"]


def test_streets_that_fill_the_budget_leave_no_scenery(village, monkeypatch):
    monkeypatch.setattr(base_map, "MAX_BYTES", 10)
    data = drawn(village.planner())
    assert len(unpacked(data["scenery"]["areas"]["kind"])) == 0 and not data["is_whole"]
