import gc
import pickle
import random
import shutil
import subprocess
import sys

import numpy as np
import osmium
import pytest

import navplanner as nav
from navplanner.streets.osm import map_file
from navplanner.streets.osm.cut import writing

CENTRE = (43.7350, 7.4210)
BOX = (7.412, 43.728, 7.430, 43.742)
ENDS = (43.7330, 7.4190), (43.7370, 7.4230)
UNIT_BOX = (0, 0, 0.01, 0.01)


def written(folder, opl, name="region.osm.pbf", options=""):
    file = folder / name
    text = "".join(f"{line.strip()}\n" for line in opl.strip().splitlines()).encode()
    with osmium.SimpleWriter(osmium.io.File(file, name.partition(".")[2] + options)) as writer:
        osmium.apply(osmium.io.FileBuffer(text, "opl"), writer)
    return file


def objects(file):
    return {f"{one.type_str()}{one.id}": dict(one.tags) for one in osmium.FileProcessor(file)}


def kept(folder, opl, box=UNIT_BOX, **how):
    return objects(nav.cut(written(folder, opl, **how), folder / "city.osm.pbf", bbox=box))


STREET = """
    n1 x0.002 y0.005
    n2 x0.008 y0.005
    w1 Thighway=residential,name=High%20%Street Nn1,n2
"""


@pytest.mark.parametrize("mode", ["car", "foot"])
def test_routes_that_stay_inside_equal_those_on_the_whole_map(monaco_file, mode):
    whole, city = nav.Planner.open(monaco_file, mode), nav.Planner.open(monaco_file, mode, bbox=BOX)
    assert len(city.network.streets.way) < 0.8 * len(whole.network.streets.way)
    low, high = np.array([BOX[1], BOX[0]]), np.array([BOX[3], BOX[2]])
    compared = 0
    for ends in np.random.default_rng(0).uniform(low + 0.003, (43.739, 7.423), (100, 2, 2)):
        route = whole.route(*ends)
        points = np.array(route.coordinates)
        if ((low < points) & (points < high)).all():
            found = city.route(*ends)
            assert (found.distance_m, found.duration_s) == pytest.approx((route.distance_m, route.duration_s))
            compared += 1
    assert compared > 50


def test_a_cut_has_its_places_and_its_scenery(monaco_file, monaco):
    city = nav.Planner.open(monaco_file, around=CENTRE, radius_m=900)
    assert city.find("Casino de Monte Carlo")[0].point == monaco.find("Casino de Monte Carlo")[0].point
    assert 0 < len(city.places("restaurant")) < len(monaco.places("restaurant"))
    assert city.scenario.prepared.scenery is not None


@pytest.mark.parametrize(
    "how", [{}, {"options": ",pbf_dense_nodes=false,pbf_compression=none"}, {"name": "region.osm.gz"}]
)
def test_a_way_that_crosses_the_edge_stays_whole_in_any_order_and_with_any_ids(tmp_path, how):
    opl = """
        w-1 Thighway=path Nn-1,n90000000000,n3
        n3 Tbarrier=gate,note= x0.03 y0.005
        n4 Tshop=bakery x0.04 y0.005
        n5 Tplace=hamlet,name=Far x0.04 y0.005
        n6 Tplace=town,name=Near x0.04 y0.005
        n-1 x0.005 y0.005
        n90000000000 x0.02 y0.005
        w2 Thighway=path Nn3,n4
    """
    assert kept(tmp_path, opl, **how) == {
        "w-1": {"highway": "path"}, "n-1": {}, "n90000000000": {}, "n3": {"barrier": "gate", "note": ""},
        "n6": {"place": "town", "name": "Near"},
    }  # fmt: skip


def test_a_restriction_through_a_way_outside_still_holds(sketch):
    ways = dict.fromkeys(["ab", "bc", "cd"], "oneway=yes")
    town = sketch("a   b\n\nd   c", ways, restrictions=[("no_u_turn", "ab", "bc", "cd")])
    (north, west), (south, _) = town["a"], town["d"]
    city = nav.Planner.open(town.file, bbox=(west - 0.001, south - 0.001, west + 0.001, north + 0.001))
    assert city.restrictions == town.planner().restrictions
    assert [town.path(ends, planner=city) for ends in ("ac", "bd", "ad")] == ["abc", "bcd", None]


def test_restrictions_bring_their_ways_and_those_ways_theirs(tmp_path):
    opl = STREET + "".join(f"n{n} x0.{n} y0\nw{n} Thighway=path Nn{n - 1},n{n}\n" for n in range(3, 8))
    opl += """r1 Ttype=restriction Mw3@from,n3@via,w4@to
        r2 Ttype=restriction:hgv Mw4@from,n4@via,w5@to
        r3 Ttype=restriction Mw6@from,n6@via,w7@to"""
    assert {name for name in kept(tmp_path, opl) if name[0] != "n"} == {"w1", "w3", "w4", "w5", "r1", "r2"}


def test_an_area_is_closed_by_ways_that_are_no_roads(tmp_path):
    opl = f"""{STREET.rstrip()}
        n3 x0.1 y0.1
        n4 x0.1 y-0.1
        w2 Nn3,n2,n4
        w3 Thighway=primary Nn4,n3
        r1 Ttype=multipolygon,leisure=park Mw2@outer,w3@outer"""
    found = kept(tmp_path, opl)
    assert (found["w3"], found["r1"]["leisure"]) == ({}, "park")


def test_a_town_whose_border_runs_all_round_the_box_is_still_known(tmp_path):
    town = "Ttype=boundary,boundary=administrative,admin_level=8,name="
    opl = f"""{STREET.rstrip()}
        n3 x-1 y-1
        n4 x1 y-1
        n5 x1 y1
        n6 x-1 y1
        n7 x2 y0
        w2 Nn4,n5
        w3 Nn5,n6,n3,n4
        w4 Nn5,n7,n4
        r1 {town}Ashby Mw2@outer,w3@outer
        r2 {town}Burton Mw2@outer,w4@outer
        r3 Ttype=boundary,boundary=administrative,admin_level=2,ISO3166-1=GB,name=UK Mw4@outer,w99@outer"""
    assert {name for name in kept(tmp_path, opl) if name[0] == "r"} == {"r1", "r3"}
    (street,) = nav.Planner.open(tmp_path / "region.osm.pbf", bbox=UNIT_BOX).find("High Street, Ashby")
    assert (street.town, street.note) == ("Ashby", None)


def test_so_is_one_whose_border_is_a_closed_way(tmp_path):
    town = "Tboundary=administrative,admin_level=8,name="
    opl = f"""{STREET.rstrip()}
        n3 x-1 y-1
        n4 x1 y-1
        n5 x1 y1
        n6 x-1 y1
        n7 x2 y0
        w2 {town}Ashby Nn3,n4,n5,n6,n3
        w3 {town}Burton Nn4,n7,n5,n4
        w4 {town}Open Nn3,n4,n5,n6
        w5 {town}Ring,highway=primary Nn3,n4,n5,n6,n3"""
    assert {name for name in kept(tmp_path, opl) if name[0] == "w"} == {"w1", "w2"}
    (street,) = nav.Planner.open(tmp_path / "region.osm.pbf", bbox=UNIT_BOX).find("High Street, Ashby")
    assert (street.town, street.note) == ("Ashby", None)


def test_a_box_may_cross_the_antimeridian(tmp_path):
    assert set(kept(tmp_path, "n1 x179.9 y0\nn2 x-179.9 y0\nn3 x0 y0", (179, -1, -179, 1))) == {"n1", "n2"}


def test_ways_that_carry_their_points_and_deleted_ways_keep_their_meaning(tmp_path):
    xml = '<way id="{}" {}><nd ref="{}" lat="0" lon="{}"/><nd ref="2" lat="0" lon="0.02"/>'
    xml += '<tag k="highway" v="road"/></way>'
    ways = (1, "", 1, 0.005), (2, "", 3, 0.03), (3, 'version="1"', 4, 0.001), (3, 'version="2" visible="false"', 4, 0)
    file = tmp_path / "reply.osm"
    file.write_text(f'<osm version="0.6">{"".join(xml.format(*way) for way in ways)}</osm>')
    assert nav.Planner.open(file, bbox=UNIT_BOX).network.ways.osm_id.tolist() == [1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bbox": (1, 2, 3, 4)}, r"monaco.osm.pbf has nothing in the box 1,2,3,4. The map spans longitudes 7.*\d\.$"),
        ({"bbox": (43.72, 7.41, 43.74, 7.43)}, "swapped"),
        ({"around": CENTRE[::-1], "radius_m": 500}, "nothing in 500 m around .*swapped"),
        ({"bbox": (7.43, 43.72, 7.41, 43.74)}, "west before east"),
        ({"bbox": (1, 2, 3)}, "four numbers"),
        ({"bbox": "1234"}, "four numbers"),
        ({"bbox": (1, 2, 3, np.nan)}, "finite"),
        ({"bbox": BOX, "around": CENTRE}, "not both"),
        ({"bbox": BOX, "radius_m": 5}, "goes with a point"),
        ({"around": CENTRE}, "needs a radius"),
        ({"around": CENTRE, "radius_m": "5"}, "positive number"),
        ({"around": CENTRE, "radius_m": -1}, "positive number"),
        ({"around": CENTRE, "radius_m": np.array([500, 900])}, "positive number"),
        ({"around": CENTRE, "radius_m": 10**400}, "positive number"),
        ({"around": "Monaco", "radius_m": 5}, "lat,lon"),
    ],
)
def test_a_bad_box_is_explained(monaco_file, options, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.Planner.open(monaco_file, **options)


def test_messages_name_the_users_file(tmp_path):
    file = written(tmp_path, STREET.replace("residential", "footway"))
    with pytest.raises(nav.BadInput) as failure:
        nav.Planner.open(file, bbox=UNIT_BOX)
    assert str(failure.value).startswith(f"{file} (cut to the box 0,0,0.01,0.01) has no roads")


def test_the_cut_is_made_once_and_outlasts_the_cache(monaco_file, tmp_path, monkeypatch):
    monkeypatch.setenv("NAVPLANNER_CACHE_DIR", str(tmp_path / "cache"))
    nav.Planner.open(monaco_file, bbox=BOX)
    monkeypatch.delattr(writing, "write_cut")
    city = nav.Planner.open(monaco_file, bbox=BOX)
    shutil.rmtree(tmp_path / "cache")
    assert city.find("Casino de Monte Carlo")
    copy = city.scenario.prepared.file
    del city
    gc.collect()
    assert not copy.parent.exists()


def test_without_the_cache_nothing_is_stored(monaco_file, tmp_path, monkeypatch):
    monkeypatch.setenv("NAVPLANNER_CACHE_DIR", str(tmp_path / "cache"))
    city = nav.Planner.open(monaco_file, bbox=BOX, cache=False)
    assert pickle.loads(pickle.dumps(city)).route(*ENDS).distance_m == city.route(*ENDS).distance_m
    assert not (tmp_path / "cache").exists()


def test_without_the_cache_a_pickle_outlasts_its_planner(monaco_file, monaco):
    pickled = pickle.dumps(nav.Planner.open(monaco_file, bbox=BOX, cache=False))
    gc.collect()
    assert pickle.loads(pickled).find("Casino de Monte Carlo")[0].point == monaco.find("Casino de Monte Carlo")[0].point


def test_a_machine_with_only_the_extract_can_take_the_planner_and_send_back_a_route(monaco_file, tmp_path, monkeypatch):
    city = nav.Planner.open(monaco_file, bbox=BOX)
    assert len(pickle.dumps(city)) < 10_000
    monkeypatch.setenv("NAVPLANNER_CACHE_DIR", str(tmp_path))
    program = f"import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer).route(*{ENDS}), sys.stdout.buffer)"
    done = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(city), capture_output=True, check=True)
    assert pickle.loads(done.stdout).edges == city.route(*ENDS).edges


def test_a_box_round_everything_keeps_every_node_and_way_as_it_was(monaco_file, tmp_path):
    def contents(file):
        return [
            (one.id, dict(one.tags), str(one.location) if one.is_node() else [node.ref for node in one.nodes])
            for one in osmium.FileProcessor(file, osmium.osm.NODE | osmium.osm.WAY)
        ]

    small = nav.cut(monaco_file, tmp_path / "small.osm.pbf", around=CENTRE, radius_m=100)
    odd = written(tmp_path, "n1 Tname=%20%%2c%%3d%%40%%25%%a%%9%%e9%%1f600% x-0.0000001 y89.9999999\nw1 Nn1,n1")
    for file in (small, odd):
        assert contents(nav.cut(file, tmp_path / "all.osm", bbox=(-180, -90, 180, 90))) == contents(file)


@pytest.mark.parametrize("compression", ["zlib", "lz4"])
def test_a_pbf_past_the_limit_is_said_to_be_cut_and_can_be(tmp_path, monkeypatch, compression):
    source = written(tmp_path, STREET, options=f",pbf_compression={compression}")
    monkeypatch.setattr(map_file, "MAX_FILE_BYTES", 10)
    with pytest.raises(nav.BadInput, match=r"limit for a map .* --bbox"):
        nav.Planner.open(source)
    assert set(objects(nav.cut(source, tmp_path / "city.osm", bbox=UNIT_BOX))) == {"n1", "n2", "w1"}
    with pytest.raises(nav.BadInput, match=r"limit for a map .* Use a \.osm\.pbf"):
        nav.cut(tmp_path / "city.osm", tmp_path / "less.osm", bbox=UNIT_BOX)


@pytest.mark.parametrize("limit", [10, 10**9], ids=["large", "small"])
def test_a_damaged_extract_is_refused_or_cut(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(map_file, "MAX_FILE_BYTES", limit)
    opl = f"{STREET.rstrip()}\nn3 Tplace=city x0 y0\nr1 Ttype=boundary,boundary=administrative Mw1@outer"
    source, rng = written(tmp_path, opl, options=",pbf_compression=none"), random.Random(0)
    whole, refusals = source.read_bytes(), []
    for _ in range(200):
        damaged = bytearray(whole[: rng.randrange(1, len(whole))] if rng.random() < 0.1 else whole)
        damaged[rng.randrange(len(damaged))] = rng.choice([0, 1, 2, 127, 255, rng.randrange(256)])
        source.write_bytes(damaged)
        try:
            nav.cut(source, tmp_path / "city.osm", bbox=UNIT_BOX)
        except nav.BadInput as error:
            refusals.append(str(error))
    assert len(refusals) > 50
    assert all(refusal.startswith(str(source)) for refusal in refusals)


@pytest.mark.parametrize("saved_as", [None, "cut.osm.pbf", "cut.osm.gz"])
def test_a_cut_says_where_it_ends(monaco_file, tmp_path, saved_as):
    part, middle = {"bbox": (7.414, 43.730, 7.428, 43.740)}, (43.7350, 7.4210)
    if saved_as:
        planner = nav.Planner.open(nav.cut(monaco_file, tmp_path / saved_as, **part), "foot")
    else:
        planner = nav.Planner.open(monaco_file, "foot", **part)
    assert planner.reach(middle, 2).notes == ()
    for origins in (middle, [middle, middle]):
        assert "The map ends within this reach" in planner.reach(origins, [2, 20]).notes[0]
    with pytest.raises(nav.OffMap, match=r"outside the map, which covers only the box 7.4140,43.7300,7.4280,43.7400"):
        planner.route(middle, (43.77, 7.45))
