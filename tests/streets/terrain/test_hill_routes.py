import dataclasses
import json
import pickle
import shutil
from math import exp
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import navplanner as nav
from tests.conftest import DATA
from tests.streets.terrain.conftest import ROAD
from tests.streets.terrain.land import ramp, write_land

TILE = DATA / "monaco-elevation.tif"
HARBOUR, LA_TURBIE = (43.7350, 7.4215), (43.7446, 7.4009)


@pytest.fixture(scope="module")
def hilly(monaco_file):
    return nav.Planner.open(monaco_file, "bike", elevation=TILE)


def kmh(route):
    return 3.6 * route.distance_m / route.duration_s


@pytest.mark.parametrize(
    ("mode", "tags", "slope", "up", "down"),
    [
        ("foot", "", 0.1, 5 * exp(-0.35), 5),
        ("bike", "", 0.05, 16 * (1 - 5 * 0.4002 / 6.01), 16 * (1 + 5 * 0.2379 / 6.01)),
        ("bike", "", 0.2, 4 * exp(-0.7), 16 * (1 + 15 * 0.2379 / 6.01)),
        ("bike", "maxspeed=20", 0.2, 4 * exp(-0.7), 20),
        ("bike", "surface=gravel", 0.05, 10 * (1 - 5 * 0.4002 / 6.01), 10),
        ("bike", "highway=path", 0.05, 12 * (1 - 5 * 0.4002 / 6.01), 12),
        ("bike", "highway=footway", 0.1, 4 * exp(-0.35), 4),
        ("foot", "highway=steps", 0.1, 2.5, 2.5),
        ("car", "", 0.1, 24, 24),
    ],
)
def test_speeds(sketch, over, mode, tags, slope, up, down):
    town = sketch(ROAD, {"abcd": tags})
    planner = over(town, lambda east, south: 200 + slope * east, mode)
    there, back = town.route("ad", planner=planner), town.route("da", planner=planner)
    assert (kmh(there), kmh(back)) == pytest.approx((up, down), rel=0.005)
    assert (there.ascent_m, back.descent_m) == pytest.approx([3000 * slope] * 2, rel=0.005)


def test_a_rider_goes_round_a_hill_unless_the_profile_ignores_it(sketch, over):
    town = sketch("a         b\n\n\nc         d", "ab acdb")

    def hill(east, south):
        return 100 + 60 * np.clip(1 - np.hypot(east - 500, south) / 280, 0, 1)

    assert town.route("ab", planner=over(town, lambda *at: 2 * hill(*at))).distance_m == pytest.approx(1600, abs=1)
    electric = over(town, hill, dataclasses.replace(nav.BIKE, slope_model=None))
    assert town.route("ab", planner=electric).distance_m == pytest.approx(1000, abs=1)


def test_a_live_speed_is_a_cap_and_hills_are_no_change(road, over):
    planner = over(road, ramp)
    assert not len(planner.scenario.respeeded_streets)
    capped = planner.with_speeds({road.way_id["ab"]: 14})
    assert kmh(road.route("ab", planner=capped)) == kmh(road.route("ab", planner=planner))
    assert kmh(road.route("ba", planner=capped)) == pytest.approx(14)


def test_without_elevation(monaco):
    route = monaco.route(HARBOUR, LA_TURBIE)
    assert (route.ascent_m, route.descent_m, route.heights_m, route.height_profile) == (None,) * 4


def test_every_question_agrees(hilly, points_near_streets):
    points = [HARBOUR, LA_TURBIE, *points_near_streets(hilly, 5)]
    matrix = hilly.matrix(points)
    for row, column in np.argwhere(np.isfinite(matrix.duration_s)):
        route = hilly.route(points[row], points[column])
        assert route.duration_s == pytest.approx(matrix.duration_s[row, column], rel=1e-4)
        assert route.ascent_m - route.descent_m == pytest.approx(route.heights_m[-1] - route.heights_m[0], abs=1e-4)
        for algorithm in ("astar", "dijkstra"):
            assert hilly.route(points[row], points[column], algorithm=algorithm).cost == pytest.approx(route.cost)
    assert matrix.duration_s[0, 1] > 2 * matrix.duration_s[1, 0]
    downhill, uphill = (hilly.reach(LA_TURBIE, [15], towards=towards).polygons[0].area for towards in (False, True))
    assert downhill > 1.5 * uphill


def test_a_trip_adds_up(hilly):
    trip = hilly.trip([HARBOUR, LA_TURBIE, "Casino de Monte Carlo"])
    assert trip.ascent_m == pytest.approx(trip.descent_m)
    assert trip.ascent_m == pytest.approx(sum(leg.ascent_m for leg in trip.route.legs))
    assert 450 < trip.ascent_m < 560
    assert trip.route.height_profile[-1, 0] == pytest.approx(trip.distance_m)


def test_a_graph_is_slowed_once(road, over, tmp_path):
    planner = over(road, ramp)
    seconds = road.route("ab", planner=planner).duration_s
    assert nx.path_weight(planner.graph, [ord("a"), ord("b")], "travel_time") == pytest.approx(seconds)
    for graph in (planner.graph, road.planner("bike").graph):
        again = pickle.loads(pickle.dumps(nav.Planner.from_networkx(graph, "bike", elevation=tmp_path / "land.tif")))
        route = road.route("ab", planner=again)
        assert (route.duration_s, route.ascent_m) == pytest.approx((seconds, 50), rel=0.01)


def test_the_cache_and_pickles_go_by_content(road, tmp_path, monkeypatch):
    tile = write_land(tmp_path / "land.tif", ramp)
    flat_s = road.route("ad", planner=nav.Planner.open(road.file, "bike")).duration_s
    first = road.route("ad", planner=nav.Planner.open(road.file, "bike", elevation=tile))
    assert first.duration_s > flat_s
    with monkeypatch.context() as patch:
        patch.delattr("navplanner.streets.terrain.build.build_terrain")
        copied = nav.Planner.open(road.file, "bike", elevation=shutil.copy(tile, tmp_path / "copy.tif"))
        assert pickle.loads(pickle.dumps(road.route("ad", planner=copied))).ascent_m == first.ascent_m
    write_land(tile, lambda *_: 5)
    assert road.route("ad", planner=nav.Planner.open(road.file, "bike", elevation=tile)).duration_s == flat_s
    with pytest.raises(nav.BadInput, match="elevation files have changed"):
        pickle.loads(pickle.dumps(first))


def test_the_command(command, monaco_file, hilly, tmp_path):
    line = "route", monaco_file, "--mode", "bike", "--from", "43.7350,7.4215", "--to", "43.7446,7.4009"
    reply = json.loads(command(*line, "--elevation", TILE, "--json", "-o", tmp_path / "route.gpx").stdout)
    assert reply["ascent_m"] == hilly.route(HARBOUR, LA_TURBIE).ascent_m
    heights = [float(each.text) for each in ElementTree.parse(tmp_path / "route.gpx").iterfind(".//{*}ele")]
    assert heights == pytest.approx(reply["heights_m"], abs=0.06)
    assert len(heights) == len(reply["coordinates"])
    assert f"Ascent {reply['ascent_m']:.0f} m, descent 0 m" in command(*line, "--elevation", TILE).stdout


def test_many_routes_climb_as_each_does(hilly, monaco):
    rng = np.random.default_rng(0)
    starts = rng.uniform((43.728, 7.41), (43.75, 7.43), (150, 2))
    ends = np.concatenate([starts[:5], starts[5:50] + rng.normal(0, 1e-4, (45, 2)), starts[:100] + 0.002])
    routes = hilly.routes(starts, ends, errors="coerce", max_snap_m=150)
    frame = routes.to_frame()
    assert frame.ascent_m.max() > 30 and frame.ascent_m.isna().any()
    for row, (seconds, *climbs) in enumerate(frame[["duration_s", "ascent_m", "descent_m"]].to_numpy()):
        expected = (routes[row].ascent_m, routes[row].descent_m) if seconds < np.inf else (np.nan, np.nan)
        assert climbs == pytest.approx(expected, abs=1e-3, nan_ok=True)
    flat = monaco.routes([HARBOUR], [LA_TURBIE])
    assert flat.ascent_m is None and "ascent_m" not in flat.to_frame()


def test_streets_have_a_grade(hilly):
    route, streets = hilly.route(HARBOUR, LA_TURBIE), hilly.streets()
    rise_m = (streets["grade"] * streets["length"])[list(route.edges)].sum()
    assert rise_m == pytest.approx(route.ascent_m - route.descent_m, abs=15)
