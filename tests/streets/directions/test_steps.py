import pickle
from contextlib import suppress
from itertools import pairwise

import numpy as np
import pytest

import navplanner as nav
from navplanner.support.geodesy import haversine_m
from tests.streets.directions.told import told
from tests.streets.sketch import Sketch


@pytest.mark.parametrize(
    ("end", "instruction", "modifier"),
    [
        ("c", "Turn sharp left onto C", "sharp left"),
        ("d", "Turn left onto D", "left"),
        ("e", "Bear left onto E", "slight left"),
        ("g", "Bear right onto G", "slight right"),
        ("h", "Turn right onto H", "right"),
        ("i", "Turn sharp right onto I", "sharp right"),
    ],
)
def test_turns_are_named_by_their_angle(sketch, end, instruction, modifier):
    drawing = """
            d   e
      c


    a       b      f


      i
            h   g"""
    town = sketch(drawing, {"abf": "name=Main"} | {f"b{mark}": f"name={mark.upper()}" for mark in "cdeghi"})
    _, turn, _ = town.route("a" + end).steps
    assert (turn.instruction, turn.modifier) == (instruction, modifier)
    assert turn.location == pytest.approx(town["b"], abs=1e-6)
    assert (turn.bearing_before, turn.street) == (90, end.upper())
    assert told(town.route("af")) == []


@pytest.mark.parametrize("name", ["name=Lane", ""])
@pytest.mark.parametrize("mode", ["car", "bike", "foot"])
def test_a_road_that_bends_or_is_split_needs_no_step(sketch, name, mode):
    ways = {"ab": name, "bc": f"{name} bridge=yes", "cd": f"{name} maxspeed=30", "de": name, "cs": "highway=service"}
    town = sketch("    s\na b c\n\n  e d", ways, nodes={"d": "highway=traffic_signals"})
    assert told(town.route("ae", mode)) == []


def test_a_road_number_hides_no_turn(sketch):
    ways = {"ab": "name=High ref=A1", "bc": "name=Low", "bd": "name=Dock ref=A1"}
    town = sketch("a b c\n\n  d", {way: f"highway=trunk {tags}" for way, tags in ways.items()})
    assert told(town.route("ad")) == ["Turn right onto Dock (A1)"]
    assert told(town.route("da")) == ["Turn left at the end of the road onto High (A1)"]


def test_a_street_that_turns_at_a_junction(sketch):
    town = sketch("a b c\n\n  d", {"abd": "name=Elm", "bc": "name=Oak"})
    assert told(town.route("ad")) == ["Turn right to stay on Elm"]
    assert told(town.route("ac")) == ["Continue onto Oak"]


def test_forks(sketch):
    town = sketch("       c\na  b\n       d", {"ab": "name=Stem", "bc": "name=North", "bd": ""})
    assert told(town.route("ac")) == ["Keep left onto North"]
    assert told(town.route("ad")) == ["Keep right at the fork"]


@pytest.mark.parametrize("flip", [False, True])
def test_ramps_on_either_side(sketch, flip):
    rows = ["a  b            c    d", "       e    f", "       g    h"]
    motorway, link = "highway=motorway ref=M1", "highway=motorway_link oneway=yes"
    ways = {"abcd": motorway, "be": f"{link} destination=York;Leeds", "fc": link, "eg": "name=Out", "hf": "name=In"}
    town = sketch("\n".join(rows[::-1] if flip else rows), ways | {"ef": "name=Beside"})
    side, other = ("left", "right") if flip else ("right", "left")
    assert told(town.route("ad")) == []
    assert told(town.route("ae")) == [f"Take the exit on the {side} toward York, Leeds"]
    _, ramp, merge, _ = town.route("hd").steps
    assert (ramp.kind, ramp.instruction) == ("on ramp", f"Take the ramp on the {side} toward M1")
    assert (merge.kind, merge.modifier, merge.instruction) == ("merge", f"slight {other}", "Merge onto M1")


def test_unnamed_ways_get_a_word(sketch):
    ways = {"abx": "highway=footway", "bcy": "highway=track", "cd": "highway=footway", "de": "highway=steps"}
    route = sketch("a b x\n\n  c d e\n\n  y", ways).route("ae", "foot")
    assert route.steps[0].instruction == "Head east on the path"
    assert told(route) == ["Turn right onto the track", "Turn left onto the path", "Take the steps"]
    assert {step.street for step in route.steps} == {None}


def test_two_turns_across_a_median_are_one_u_turn(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.streets.sketch.STEP", 15 / 111_195)
    dual = "name=Dual oneway=yes"
    town = Sketch(tmp_path, "f    e    d\na    b    c", {"abc": dual, "def": dual, "be": ""})
    assert told(town.route("af")) == ["Make a U-turn to stay on Dual"]


def test_a_turn_at_a_dead_end_is_a_u_turn(sketch):
    steps = sketch("a 1 b", {"ab": "name=Close"}).route("a1a", continue_straight=True).steps
    assert [step.instruction for step in steps if step.modifier] == ["Make a U-turn to stay on Close"]
    assert [step.instruction for step in steps if step.kind == "arrive"] == [
        "Arrive at stop 1",
        "Arrive at your destination",
    ]


def test_arrival_says_which_side(sketch):
    town = sketch("   1\na     b\n   2", "ab")
    last = [town.route(marks, max_snap_m=200).steps[-1].instruction for marks in ("a1", "a2", "ab")]
    assert last == [f"Arrive at your destination{side}" for side in (", on the left", ", on the right", "")]


def test_chinese_and_imperial(sketch):
    town = sketch("a b c\n\n  d", {"abc": "name=人民路 name:en=Renmin", "bd": "name=Ring name:zh=环路"})
    route = town.route("ad")
    assert [step.instruction for step in route.steps[:2]] == ["Head east on Renmin", "Turn right onto Ring"]
    assert [(step.instruction, step.distance_text) for step in route.directions(language="zh", units="imperial")] == [
        ("沿人民路向东出发", "660英尺"),
        ("右转，进入环路", "660英尺"),
        ("到达目的地", ""),
    ]
    with pytest.raises(nav.BadInput, match="en, de, es, fr, pt, zh"):
        route.directions(language="xx")


def test_names_stay_text(sketch):
    name = "{0} {street} {{7*7}} %s"
    assert told(sketch("a b c\n  d", {"abc": "", "bd": {"name": name}}).route("ad")) == [f"Turn right onto {name}"]


def test_steps_are_immutable_short_and_picklable(monaco):
    steps = monaco.route("Stade Louis II", "Casino de Monte Carlo").steps
    assert steps[-1].instruction.startswith("Arrive at Casino de Monte Carlo")
    assert pickle.loads(pickle.dumps(steps)) == steps
    assert len(repr(steps[0])) < 80
    with pytest.raises(AttributeError):
        steps[0].distance_m = 0


@pytest.mark.parametrize("mode", ["car", "bike", "foot"])
def test_steps_tile_the_route(monaco_file, points_near_streets, mode):
    planner, routes = nav.Planner.open(monaco_file, mode), []
    points = points_near_streets(planner, 240)
    for at in range(0, len(points) - 3, 2):
        origin, destination, stop = points[at : at + 3]
        with suppress(nav.NoPath):
            routes.append(planner.route(origin, destination, via=[[], [stop], [stop, stop], [origin]][at // 2 % 4]))
    assert len(routes) > 90
    for route in routes:
        steps, line = route.steps, route.coordinates
        along_m = np.append(0, haversine_m(*line[:-1].T, *line[1:].T).cumsum())
        assert sum(step.distance_m for step in steps) == pytest.approx(route.distance_m)
        assert sum(step.duration_s for step in steps) == pytest.approx(route.duration_s)
        ends = [step.kind for step in steps if step.kind in ("depart", "arrive")]
        assert ends == ["depart", "arrive"] * len(route.legs)
        assert (steps[0].first_point, steps[-1].last_point) == (0, len(line) - 1)
        assert all(step.last_point == following.first_point for step, following in pairwise(steps))
        for step in steps:
            assert step.location == pytest.approx(line[step.first_point], abs=1e-9)
            assert step.distance_m == pytest.approx(along_m[step.last_point] - along_m[step.first_point], abs=0.05)
            assert step.duration_s >= 0
        assert [step[1:3] for step in route.directions(language="zh")] == [step[1:3] for step in steps]
