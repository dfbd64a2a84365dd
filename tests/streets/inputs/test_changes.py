import pickle
from itertools import pairwise

import pytest
import shapely

import navplanner as nav

TOWN = """
a b 1 c d
  e   f

  g   h
"""
WAYS = {"ab": "", "cd": "", "bc": "toll=yes", "be": "", "fc": "", "ef": "", "eghf": ""}


def around(town, mark):
    return shapely.Point(town[mark][::-1]).buffer(1e-4)


@pytest.mark.parametrize("at", [(0, 0), (10, 179.997)])
def test_each_kind_of_closure_and_the_old_planner_is_unchanged(sketch, at):
    town = sketch(TOWN, WAYS, at=at)
    planner = town.planner()
    closed = [
        planner.avoiding(kinds=["toll"]),
        planner.avoiding(ways=[town.way_id["bc"]]),
        planner.avoiding(areas=[around(town, "1")]),
        planner.avoiding(areas=shapely.geometry.mapping(around(town, "1"))),
        planner.with_speeds({town.way_id["bc"]: 0}),
        planner.with_speeds({town.way_id["bc"]: 1}),
    ]
    for other in closed:
        assert town.path("ad", planner=other) == town.path("ad", planner=other, algorithm="astar") == "abefcd"
        assert other.matrix([town["a"]], [town["d"]]).distance_m[0, 0] == pytest.approx(1000, abs=1)
    assert town.path("ad", planner=planner) == "abcd"


def test_closures_add_up_and_speeds_do_not_reopen_them(sketch):
    town = sketch(TOWN, WAYS)
    planner = town.planner().avoiding(kinds="toll").avoiding(ways=town.way_id["ef"])
    assert town.route("ad", planner=planner.with_speeds({town.way_id["bc"]: 90})).distance_m == pytest.approx(
        1400, abs=1
    )
    assert town.path("ad", planner=planner.avoiding(ways=[town.way_id["eghf"]])) is None


def test_a_closure_makes_a_dead_end_where_a_car_may_turn(sketch):
    town = sketch("a 1 b     c", "ab bc")
    closed = town.planner().avoiding(ways=[town.way_id["bc"]])
    assert town.route("a1a", planner=closed, continue_straight=True).distance_m == pytest.approx(800, abs=1)


@pytest.mark.parametrize(("mode", "given", "kmh"), [("foot", 30, 5), ("foot", 2, 2), ("bike", 50, 16), ("car", 50, 50)])
def test_the_speed_of_traffic_never_outruns_the_traveller(sketch, mode, given, kmh):
    town = sketch("a         b", "ab")
    route = town.route("ab", planner=town.planner(mode).with_speeds({town.way_id["ab"]: given}))
    assert route.duration_s == pytest.approx(3600 / kmh, rel=1e-3)


def test_astar_stays_optimal_when_speeds_rise(monaco, points_near_streets):
    fast = monaco.with_speeds(dict.fromkeys(monaco.network.ways.osm_id[::5].tolist(), 400))
    for ends in pairwise(points_near_streets(monaco, 30, seed=5)):
        if fast.matrix(ends[:1], ends[1:]).duration_s[0, 0] < float("inf"):
            costs = [fast.route(*ends, algorithm=name).cost for name in ("astar", "hierarchy")]
            assert costs == pytest.approx([fast.route(*ends, algorithm="dijkstra").cost] * 2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda planner: planner.avoiding(kinds=["hills"]), "toll, motorway"),
        (lambda planner: planner.avoiding(ways=[1]), "no road with the way id 1"),
        (lambda planner: planner.avoiding(areas=[shapely.Point(7, 43)]), "polygon"),
        (lambda planner: planner.avoiding(areas=[(1, 2)]), "polygon"),
        (lambda planner: planner.avoiding(areas=[shapely.box(43.72, 7.41, 43.74, 7.43)]), "swapped"),
        (lambda planner: planner.with_speeds({1: float("nan")}), "speed"),
        (lambda planner: planner.with_speeds({1: -3}), "speed"),
    ],
)
def test_bad_changes_are_named(monaco, change, message):
    with pytest.raises(nav.BadInput, match=message):
        change(monaco)


def test_a_live_feed_does_not_pile_up_and_a_reopened_way_is_not_blamed(sketch):
    town = sketch("a b 1 c d", "ab bc cd")
    planner = town.planner()
    for speed in (0, 10, 0, 30):
        planner = planner.with_speeds({town.way_id["bc"]: speed, 1: 20})
    assert len(planner.scenario.changes) == 1
    assert town.route("bc", planner=pickle.loads(pickle.dumps(planner))).duration_s == pytest.approx(48, abs=0.1)
    with pytest.raises(nav.NoPath, match=r"closure of the area"):
        town.route("ad", planner=planner.avoiding(areas=around(town, "1")))
