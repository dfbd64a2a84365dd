from itertools import pairwise

import pytest

import navplanner as nav
from navplanner.search.algorithms import ENGINES

BLOCK = """
a b 1 c
  d   e
"""


@pytest.mark.parametrize("algorithm", ["hierarchy", "dijkstra", "astar"])
def test_a_car_turns_at_a_stop_for_a_penalty_unless_it_must_continue_straight(sketch, algorithm):
    town = sketch(BLOCK, "ab bc cedb")
    there, back = town.route("a1a", algorithm=algorithm).legs
    assert (there.distance_m, back.distance_m) == pytest.approx((400, 400), abs=1)
    assert back.duration_s == pytest.approx(there.duration_s + nav.CAR.u_turn_s)
    assert back.steps[0].instruction == "Turn round and head west"
    assert sum(step.duration_s for step in back.steps) == pytest.approx(back.duration_s)
    assert town.route("a1a", algorithm=algorithm, continue_straight=True).distance_m == pytest.approx(1400, abs=1)
    there, back = town.route("a1a", "foot", algorithm=algorithm).legs
    assert (back.distance_m, back.duration_s) == pytest.approx((400, there.duration_s), abs=0.1)


@pytest.mark.parametrize(
    ("tags", "turns"),
    [
        ("highway=primary", True),
        ("highway=trunk maxspeed=50", True),
        ("highway=trunk", False),
        ("highway=motorway oneway=no", False),
        ("highway=primary_link", False),
        ("highway=primary motorroad=yes", False),
        ("tunnel=yes", False),
    ],
)
def test_a_car_turns_only_in_an_ordinary_street(sketch, tags, turns):
    route = sketch("a 1         b", {"ab": tags}).route("a1a")
    assert route.distance_m == pytest.approx(400 if turns else 2400, abs=1)


@pytest.mark.parametrize(("restrictions", "metres"), [([], 400), ([("no_u_turn", "ab", "b", "ab")], 1400)])
def test_a_car_turns_at_a_stop_on_a_junction_unless_a_sign_forbids_it(sketch, restrictions, metres):
    town = sketch(BLOCK, "ab bc cedb", restrictions=restrictions)
    assert town.route("aba").distance_m == pytest.approx(metres, abs=1)


def test_a_stop_at_the_end_of_a_dead_end_is_left_by_turning_round(sketch):
    for straight in (False, True):
        steps = sketch("a   b", "ab").route("aba", continue_straight=straight).steps
        assert [step.instruction for step in steps if step.kind == "depart"][1] == "Turn round and head west"


def test_a_car_turns_just_short_of_a_junction_with_no_way_back(sketch):
    town = sketch(
        "a b  c d\n\ne f",
        {"aefba": "", "bc": "", "cd": {"oneway": "yes"}},
        restrictions=[("no_u_turn", "bc", "c", "bc")],
    )
    planner, stops = town.planner(), [town[mark] for mark in "ac"]
    assert town.route("aca").distance_m == pytest.approx(1000, rel=0.01)
    assert planner.trip(stops).distance_m == pytest.approx(1000, rel=0.01)
    assert not planner.fleet(stops).unserved


def test_a_stop_on_a_junction_does_not_hide_a_banned_turn(sketch):
    town = sketch(BLOCK, "ab bc ced db", restrictions=[("no_right_turn", "ab", "b", "db")])
    assert town.path("abd") == "abcd"


def test_a_stop_does_not_hide_a_restriction_through_a_way(sketch):
    ways = dict.fromkeys(["ab", "bc", "ce"], "oneway=yes")
    assert sketch(BLOCK, ways, restrictions=[("no_right_turn", "ab", "bc", "ce")]).path("a1e") is None


def test_repeated_stops_are_legs_of_no_length(sketch):
    route = sketch(BLOCK, "ab bc cedb").route("aa11cc")
    assert [round(leg.distance_m) for leg in route.legs] == [0, 400, 0, 200, 0]
    assert [(chr(u), chr(v)) for u, v, _ in route.edges] == [("a", "b"), ("b", "c")]


@pytest.mark.parametrize("algorithm", ENGINES)
def test_legs_add_up_and_join_by_legal_turns(monaco, algorithm):
    route = monaco.route(
        (43.7276, 7.4156),
        (43.7392, 7.4280),
        via=[(43.7350, 7.4200), (43.7420, 7.4290)],
        algorithm=algorithm,
        continue_straight=True,
    )
    assert route.duration_s == pytest.approx(sum(leg.duration_s for leg in route.legs))
    assert len(route.legs) == len(route.waypoints) - 1 == 3
    turns = {(before[:3], after[:3]) for before, after in monaco.state_space.edges}
    assert set(pairwise(route.edges)) <= turns


def test_a_stop_moves_off_a_street_that_a_car_could_enter_and_never_leave(sketch):
    """Cars may not turn round at x, where a one-way street leads off the map."""
    ways = {"ab": "", "bc": "", "bx": "", "xy": "oneway=yes"}
    town = sketch("a b c\n  1\n  x\n  y", ways)
    assert town.route("a1c", max_snap_m=150, continue_straight=True).distance_m == pytest.approx(400, abs=1)
    assert town.route("a1c", max_snap_m=150).distance_m == pytest.approx(600, abs=1)


def test_a_stop_on_a_junction_frees_neither_a_bike_nor_a_walker_from_the_rules(sketch):
    town = sketch(BLOCK, "ab bc ced db", restrictions=[("no_right_turn", "ab", "b", "db")])
    assert town.path("abd", "bike") != "abd"
    assert sketch("a b c", "abc", nodes={"b": "barrier=wall"}).path("abc", "foot") is None
