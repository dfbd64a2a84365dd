from pathlib import Path

import numpy as np
import pytest
import shapely

import navplanner as nav
from navplanner.search.algorithms import ENGINES
from navplanner.streets.routing.snap import SnapRule
from navplanner.streets.routing.snapper import Snapper


@pytest.mark.parametrize("at", [(0, 0), (78.2, 15.6), (-16.8, 179.995), (-33.9, -70.7)])
def test_a_point_beside_a_long_road_snaps_onto_it_and_pays_for_the_part_travelled(sketch, at):
    town = sketch("a          b\n    1\n\n    c      d", "ab bd cd", at=at)
    route = town.route("1b", max_snap_m=500)
    assert (route.distance_m, route.origin.moved_m) == pytest.approx((700, 100), abs=0.5)
    assert np.abs(route.coordinates[:, 1]).max() <= 180


@pytest.mark.parametrize("algorithm", ENGINES)
@pytest.mark.parametrize(
    ("ways", "trip", "metres"),
    [
        ({"ab": ""}, "12", 200),
        ({"ab": ""}, "21", 200),
        ({"ab": "oneway=yes", "bdca": "oneway=yes"}, "21", 1200),
        ({"abdca": "oneway=yes"}, "21", 1200),
        ({"abdca": "oneway=yes"}, "12", 200),
        ({"ab": "oneway=yes"}, "11", 0),
        ({"ab": "oneway=yes"}, "aa", 0),
        ({"ab": "oneway=yes"}, "bb", 0),
        ({"ab": "oneway=yes"}, "a1", 200),
        ({"ab": "oneway=yes", "ac": "oneway=yes"}, "ac", 100),
        ({"ab": "oneway=yes", "db": "oneway=yes"}, "db", 100),
    ],
)
def test_ends_on_one_street_or_on_a_junction(sketch, algorithm, ways, trip, metres):
    town = sketch("a 1 2 b\nc     d", ways)
    route = town.route(trip, algorithm=algorithm)
    if algorithm == "dfs":
        assert route.distance_m >= metres - 0.1
    else:
        assert route.distance_m == pytest.approx(metres, abs=0.1)
    assert route.coordinates[[0, -1]] == pytest.approx(np.array([town[mark] for mark in trip]), abs=1e-6)


def test_backwards_along_a_lone_one_way_street_is_no_path(sketch):
    with pytest.raises(nav.NoPath, match="no car route"):
        sketch("a 1 2 b", {"ab": "oneway=yes"}).route("21", max_snap_m=500)


ISLAND = """
a    b      c
     d1 2e
     x
"""


def test_a_point_moves_off_an_island_only_when_the_trip_needs_it(sketch):
    town = sketch(ISLAND, "abc de")
    off_island, on_island = town.route("1a", max_snap_m=200), town.route("12", max_snap_m=200)
    assert (off_island.origin.moved_m, off_island.distance_m) == pytest.approx((100, 600), abs=0.5)
    assert (on_island.origin.moved_m, on_island.distance_m) == pytest.approx((0, 200), abs=0.5)
    assert town.path("1a", max_snap_m=50) is None


def test_a_one_way_stub_serves_the_end_that_it_can(sketch):
    town = sketch(ISLAND, {"abc": "", "bdx": "oneway=yes"})
    assert town.route("ax", max_snap_m=300).destination.moved_m == pytest.approx(0, abs=0.1)
    assert town.route("xa", max_snap_m=300).origin.moved_m == pytest.approx(200, abs=0.5)


def test_a_point_on_the_main_network_never_moves_to_an_island(sketch):
    town = sketch("a     b     c\n            f       g", "ab bc fg")
    planner, ends = town.planner(), [town["c"], (town["g"][0], town["g"][1] - 1e-4)]
    with pytest.raises(nav.NoPath, match="cannot be reached from the rest of the map"):
        planner.route(*ends)
    assert np.isinf(planner.matrix(ends).duration_s).tolist() == [[False, True], [True, False]]
    assert planner.route(*ends, max_snap_m=900).waypoints[0].moved_m < 0.1


def test_two_small_islands_meet_on_the_main_network(sketch):
    town = sketch("a                   b\n\n\n   c1d e 2 f", "ab cd ef")
    assert [round(stop.moved_m) for stop in town.route("12", max_snap_m=500).waypoints] == [300, 300]


def test_a_stub_of_an_island_leads_back_to_that_island(sketch):
    town = sketch("a                   b\n\n\n   c 2 d\n       1\n       x", {"ab": "", "cd": "", "dx": "oneway=yes"})
    assert [round(stop.moved_m) for stop in town.route("12", "bike", max_snap_m=500).waypoints] == [100, 0]


def test_coordinates_above_a_tunnel_start_on_the_street_beside_them():
    planner = nav.Planner.open(Path(__file__).parents[2] / "cases/roads/above-a-tunnel.osm")
    ends = (47.0000899, 9), (47.0017986, 8.9868134)
    route = planner.route(*ends)
    assert (route.origin.street, round(route.distance_m, -2)) == ("Hill Street", 1200)
    assert planner.matrix(ends).origin_waypoints[0] == route.origin
    assert planner.reach(ends[0]).origin == route.origin


@pytest.mark.parametrize("tags", ["tunnel=yes", "level=-1", "location=underground"])
def test_a_tunnel_serves_where_no_street_is_about_as_near(sketch, tags):
    town = sketch("a   1   b\n    2\n\nc       d", {"ab": tags, "acdb": ""})
    assert [round(town.route(f"{mark}c", max_snap_m=500).origin.moved_m) for mark in "12"] == [0, 200]


def test_swapped_coordinates_are_refused_with_the_distance_and_the_cure(monaco):
    with pytest.raises(nav.OffMap, match=r"5,\d+ km .* swapped\? 43.727600,7.415600"):
        monaco.route((7.4156, 43.7276), (43.7392, 7.4280))


def test_the_index_finds_the_nearest_street(monaco):
    squeeze = np.array([np.cos(np.radians(43.735)), 1]) * 111_195.08
    streets = shapely.transform(
        shapely.multilinestrings([shape for *_, shape in monaco.graph.edges(data="geometry")]), lambda xy: xy * squeeze
    )
    network = monaco.network
    # With no tunnel to pass over, the nearest street always wins.
    flat = network._replace(ways=network.ways._replace(flags=np.zeros_like(network.ways.flags)))
    snapper = Snapper(flat, components=None)
    for lon, lat in np.random.default_rng(1).uniform((7.40, 43.72), (7.44, 43.75), (100, 2)):
        nearest = streets.distance(shapely.Point(np.array([lon, lat]) * squeeze))
        assert snapper.nearest((lat, lon), SnapRule(5000.0)).moved_m == pytest.approx(nearest, rel=1e-3)


def test_a_named_place_is_not_reached_by_the_tunnel_beneath_it(sketch):
    town = sketch("a   p   b\n\nc       d", {"ab": "tunnel=yes", "acdb": ""}, nodes={"p": "name=Museum tourism=museum"})
    route = town.planner().route(town["c"], "Museum")
    assert (route.distance_m, route.destination.moved_m) == pytest.approx((400, 200), abs=0.5)
    assert route.destination.place.name == "Museum"


def test_a_place_behind_a_hard_trail_is_told_of_the_limit(sketch):
    town = sketch("a      b        c d", {"ab": "", "bc": "highway=path sac_scale=alpine_hiking", "cd": ""})
    with pytest.raises(nav.NoPath, match=r"open to foot travel. Trails beyond the profile's max_sac_scale are not"):
        town.route("ad", "foot")


def test_the_k_nearest_are_those_found_one_by_one(monaco, points_near_streets):
    snapper, rule, points = monaco.scenario.router.snapper, SnapRule(60.0), points_near_streets(monaco, 50)
    for point, row in zip(points, snapper.k_nearest(np.array(points), 64, np.array([rule])), strict=True):
        found = {street: moved_m for street, _, _, moved_m, _, _ in row[::-1].tolist() if street >= 0}
        assert found == pytest.approx({snap.street: snap.moved_m for snap in snapper.nearest_first(point, rule)})
        assert row["moved_m"].tolist() == sorted(row["moved_m"])
