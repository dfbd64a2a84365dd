import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import shapely

import navplanner as nav

LAKE = """
a         b         c



          1



d         f         e
"""
METRES_A_MINUTE_BY_CAR = 400


def covered(polygon, town, marks):
    return "".join(mark for mark in marks if polygon.covers(shapely.Point(town[mark][::-1])))


def assert_valid_and_nested(reach):
    polygons = [polygon for _, polygon in sorted(zip(reach.minutes, reach.polygons, strict=True))]
    assert all(polygon.is_valid and polygon.area > 0 for polygon in polygons)
    assert all(outer.covers(inner) for inner, outer in pairwise(polygons))
    assert polygons[0].covers(shapely.Point(reach.origin.lon, reach.origin.lat))


@pytest.mark.parametrize("towards", [False, True])
@pytest.mark.parametrize("mode", ["car", "bike", "foot"])
def test_the_band_agrees_with_the_matrix(monaco_file, points_near_streets, mode, towards):
    planner = nav.Planner.open(monaco_file, mode)
    origin = (43.7323, 7.4187)
    points = np.array([planner.nearest_streets(p)[0].snap[-2:] for p in points_near_streets(planner, 2000)])
    reach = planner.reach(origin, [15, 5, 10], towards=towards)
    matrix = planner.matrix(points, [origin]) if towards else planner.matrix([origin], points)
    within = matrix.duration_s.reshape(-1) <= 600
    inside = shapely.contains_xy(reach.polygons[2], points[:, 1], points[:, 0])
    assert (inside & within).sum() / (inside | within).sum() >= 0.9
    assert reach.minutes == (15, 5, 10)
    assert_valid_and_nested(reach)


def test_bands_are_valid_and_nested_from_anywhere_for_any_minutes(monaco, points_near_streets):
    choices = [[1e-9], [0.01, 0.02], [1, 1.0001, 2], [0.5, 1e300], [3, 6, 9, 12]]
    for number, origin in enumerate(points_near_streets(monaco, 20)):
        assert_valid_and_nested(monaco.reach(origin, choices[number % 5], towards=number % 2))


@pytest.mark.parametrize("at", [(0, 0), (-16.8, 179.99), (78.2, 15.6)])
def test_a_lake_is_left_out_though_a_ferry_crosses_it(sketch, at):
    town = sketch(LAKE, {"abcefda": "", "bf": "highway= route=ferry motorcar=yes"}, at=at)
    reach = town.planner().reach(town["a"], [1, 1000])
    assert covered(reach.polygons[1], town, "abcdef1") == "abcdef"
    assert covered(reach.polygons[0], town, "abcdef1") == "a"
    assert np.abs(shapely.get_coordinates(reach.polygons[1])[:, 0]).max() <= 180
    assert_valid_and_nested(reach)


def test_what_a_ring_road_encloses_is_a_hole(sketch):
    town = sketch(LAKE, "abceda")
    (ring,) = town.planner().reach(town["a"], 60).polygons[0].geoms
    assert len(ring.interiors) == 1


def test_a_long_street_is_reached_in_part(sketch):
    town = sketch("a" + " " * 40 + "1 2  3  4 5" + " " * 40 + "b", "ab")
    reach = town.planner().reach(town["3"], 400 / METRES_A_MINUTE_BY_CAR)
    assert covered(reach.polygons[0], town, "a12345b") == "234"


@pytest.mark.parametrize(("towards", "soon", "later"), [(False, "23", "23bcda"), (True, "12", "12bcda")])
def test_behind_the_origin_on_a_one_way_street_is_a_lap_away(sketch, towards, soon, later):
    town = sketch("a  1  2  3  b\n\n\n\nd           c", {"ab": "oneway=yes", "bcda": "oneway=yes"})
    metres = np.array([400, 2700, 3100])
    bands = town.planner().reach(town["2"], metres / METRES_A_MINUTE_BY_CAR, towards=towards).polygons
    assert [covered(band, town, "123bcda") for band in bands] == [soon, later, "123bcda"]


def test_an_origin_on_an_island_moves_as_it_does_for_a_route(sketch):
    town = sketch("a   1   b\n\n   c2d", "ab cd")
    planner = town.planner()
    assert planner.reach(town["2"]).origin == planner.route(town["2"], town["b"], max_snap_m=250).origin
    assert covered(planner.reach(town["2"], max_snap_m=50).polygons[0], town, "abcd") == "cd"


def test_closures_and_speeds_are_honoured(sketch):
    town = sketch("a   b1  c   d", "ab bc cd")
    planner, way = town.planner(), town.way_id["bc"]
    for changed, marks in [(planner, "a1cd"), (planner.avoiding(ways=way), "a"), (planner.with_speeds({way: 3}), "a1")]:
        assert covered(changed.reach(town["a"], 5).polygons[0], town, "a1cd") == marks


@pytest.mark.parametrize("minutes", [[], [0], [-1], [np.nan], [np.inf], "5", b"5", [None], [10**400], range(1, 100)])
def test_bad_minutes_are_refused(monaco, minutes):
    with pytest.raises(nav.BadInput, match=r"(?i)minutes"):
        monaco.reach((43.7323, 7.4187), minutes)


def test_an_array_of_no_dimensions_is_one_number(monaco):
    assert monaco.reach((43.7323, 7.4187), np.array(2.5)).minutes == (2.5,)


def test_a_swapped_origin_is_refused(monaco):
    with pytest.raises(nav.OffMap, match="swapped"):
        monaco.reach((7.4187, 43.7323))


def test_the_result_is_immutable_geojson(monaco):
    reach = monaco.reach("Stade Louis II", np.array([2, 4]))
    features = json.loads(json.dumps(reach.__geo_interface__))["features"]
    assert [feature["properties"]["minutes"] for feature in features] == [2, 4]
    assert shapely.geometry.shape(features[1]["geometry"]) == reach.polygons[1]
    assert repr(reach) == "Reach(car, 2, 4 min from 'Stade Louis II')"
    with pytest.raises(AttributeError):
        reach.minutes = ()


def test_a_tunnel_is_not_painted_on_the_ground_above_it(sketch):
    town = sketch("a b     1     c d", {"ab": "", "bc": "tunnel=yes", "cd": ""})
    assert covered(town.planner().reach(town["a"], 30).polygons[0], town, "ab1cd") == "abcd"


@pytest.mark.parametrize("towards", [False, True])
def test_a_quick_way_that_routes_shun_does_not_widen_a_band(sketch, towards):
    town = sketch("a 1 b   c  2  d\n\n    e   f", {"ab": "", "bc": "highway=service", "befc": "", "cd": ""})
    shunning = replace(nav.CAR, reluctance={"service": 50})
    planner, ends = town.planner(shunning), (town["1"], town["2"])
    minutes = planner.route(*ends).duration_s / 60
    bands = planner.with_speeds({town.way_id["bc"]: 60}).reach(town["1"], minutes - 0.5, towards=towards).polygons
    assert covered(bands[0], town, "a1b2d") == "a1b"
    assert covered(planner.reach(town["1"], minutes + 0.1, towards=towards).polygons[0], town, "a1b2d") == "a1b2"


def test_the_street_that_ends_at_the_origin_is_reached_round_the_block(sketch):
    town = sketch("a  1  b\n\n\nd     c", {"ab": "oneway=yes", "bcda": "oneway=yes"})
    for origin, towards in ("b", False), ("a", True):
        assert covered(town.planner().reach(town[origin], 30, towards=towards).polygons[0], town, "1cd") == "1cd"


@pytest.mark.parametrize("towards", [False, True])
@pytest.mark.parametrize("hindrance", ["slow", "cut"])
def test_the_far_end_of_the_origins_own_street_is_reached_round_the_block(sketch, hindrance, towards):
    picture = "e a1    x       3   b f\n\n\n  d                 c"
    town = sketch(picture, {"ab": "maxspeed=5" * (hindrance == "slow"), "eadcbf": ""})
    closures = [shapely.Point(town["x"][::-1]).buffer(2e-4)] * (hindrance == "cut")
    planner = town.planner().avoiding(areas=closures)
    route = planner.route(*(town[mark] for mark in ("31" if towards else "13")))
    assert route.distance_m == pytest.approx(2900, abs=2)
    bands = planner.reach(town["1"], route.duration_s / 60 * np.array([0.95, 1.05]), towards=towards).polygons
    assert [covered(band, town, "b3") for band in bands] == ["b", "b3"]


def test_a_small_reach_from_a_one_way_street_needs_no_hierarchy(sketch):
    town = sketch("a  1  b\n\n\nd     c", {"ab": "oneway=yes", "bcda": "oneway=yes"})
    assert "exists" not in vars(town.planner().reach(town["1"], 30).scenario.router.hierarchy)


def test_threads_do_not_share_their_workspaces(monaco, points_near_streets):
    points = points_near_streets(monaco, 40)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda point: monaco.reach(point, [1, 2]).polygons, points))
    assert together == [monaco.reach(point, [1, 2]).polygons for point in points]
