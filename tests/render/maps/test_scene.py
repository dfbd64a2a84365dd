from itertools import permutations

import pytest
import shapely

import navplanner as nav
from navplanner.render.exports.street_json import reach_json
from navplanner.render.maps.leg_totals import adding_up
from navplanner.render.maps.packing import packed
from navplanner.render.maps.scene import Scene
from navplanner.render.text.street_text import StreetText
from navplanner.render.text.wording import Wording
from tests.streets.sketch import Sketch


def described(*results):
    return Scene(results, Wording()).description()


@pytest.fixture
def road(tmp_path):
    return Sketch(tmp_path, "a   m   b       c\n\n        d" + "\n" * 9 + "x   y", "ab bc bd xy")


def test_turning_round_at_a_stop_has_the_u_turn_arrow(road):
    route = road.planner().route(road["a"], road["a"], via=[road["m"]])
    steps = [step for leg in described(route)["routes"][0]["legs"] for step in leg["steps"]]
    assert steps[2]["instruction"].startswith("Turn round")
    assert [step["shape"] for step in steps] == ["straight", "arrive", "uturn", "arrive"]


def test_a_matrix_shows_its_notes(road):
    matrix = road.planner().matrix([road["a"], road["x"]])
    assert described(matrix)["notes"] == list(matrix.notes) != []


def test_a_reach_shows_its_notes_on_pages_in_text_and_in_json(tmp_path):
    at_night = {"motor_vehicle:conditional": "no @ (22:00-06:00)"}
    sketch = Sketch(tmp_path, "a   b   c", {"ab": at_night, "bc": at_night})
    reach = sketch.planner().reach(sketch["a"], 5)
    (note,) = reach.notes
    assert described(reach)["notes"] == list(reach_json(reach)["notes"]) == [note]
    assert f"Note: {note}" in StreetText().reach(reach).splitlines()


def test_only_a_street_that_an_area_holds_whole_is_painted_closed(road):
    cutting = shapely.Point(road["m"][::-1]).buffer(1e-4)
    holding = shapely.LineString([road["x"][::-1], road["y"][::-1]]).buffer(1e-4)
    (closure,) = described(road.planner().avoiding(areas=[cutting, holding]))["layers"]
    assert len(closure["shapes"]["features"]) == 2
    assert closure["bulk"][0]["lines"]["sizes"] == packed([2])


def test_what_is_avoided_or_slowed_is_not_keyed_as_closed(tmp_path):
    sketch = Sketch(tmp_path, "a   b   c\n\n    d", {"ab": "", "bc": "toll=yes", "bd": ""})
    planner = sketch.planner().avoiding(kinds="toll")
    assert [key["label"] for key in described(planner)["keys"]] == ["Avoided: toll roads"]
    slowed = planner.with_speeds({sketch.way_id["ab"]: 5})
    scene = described(slowed.route(sketch["a"], sketch["d"]), planner.route(sketch["a"], sketch["d"]))
    assert [key["label"] for key in scene["keys"]] == ["Avoided: toll roads", "Changed speed"]
    assert [route["title"] for route in scene["routes"]] == ["By car · Changed speed", "By car"]
    assert [len(route["notes"]) for route in scene["routes"]] == [1, 0] and scene["notes"] == []
    assert "speeds that were given" in scene["routes"][0]["notes"][0]


def test_no_two_alternatives_have_one_name(monaco, stops):
    sets = [monaco.alternatives(one, other) for one, other in permutations(stops, 2)]
    titles = [[route["title"] for route in described(*routes)["routes"]] for routes in sets if len(routes) > 1]
    assert len(titles) > 20
    assert all(len(set(names)) == len(names) and all("via" in name for name in names) for names in titles)


@pytest.mark.parametrize(("round_trip", "last"), [(True, ["1"]), (False, [])])
def test_a_trip_arrives_at_the_numbers_on_its_pins(road, round_trip, last):
    trip = road.planner().trip([road[mark] for mark in "amdc"], round_trip=round_trip)
    (route,) = described(trip)["routes"]
    assert [pin["mark"] for pin in route["stops"]] == ["1", "2", "3", "4"]
    assert [leg["steps"][-1]["instruction"] for leg in route["legs"]] == [
        f"Arrive at stop {n}" for n in ["2", "3", "4", *last]
    ]


def test_stops_at_one_address_share_a_pin(road):
    stops = [nav.Stop(label, road[mark], 1) for label, mark in zip(("Depot", "Flat 1", "Flat 2"), "acc", strict=True)]
    (layer,) = described(road.planner().trip(stops))["layers"]
    pins = [each["properties"] for each in layer["shapes"]["features"] if each["geometry"]["type"] == "Point"]
    assert [(pin["mark"], len(pin["listed"])) for pin in pins] == [("1", 1), ("2, 3", 2)]


def test_two_reaches_differ_in_letter_colour_and_name(road):
    scene = described(*(road.planner().reach(road[mark], [1, 2]) for mark in "ac"))
    assert [reach["origin"]["mark"] for reach in scene["reaches"]] == ["A", "B"]
    assert len({key["colour"] for reach in scene["reaches"] for key in reach["keys"]}) == 4
    assert [layer["name"][0] for layer in scene["layers"]] == ["A", "B"]


def test_a_diverted_route_says_what_it_obeys(tmp_path):
    sketch = Sketch(tmp_path, "a   b   c\n\n    d", {"ab": "", "bc": "toll=yes", "bd": "", "ad": ""})
    planner = sketch.planner()
    diverted = planner.avoiding(ways=[sketch.way_id["ad"]], kinds="toll")
    scene = described(*(each.route(sketch["a"], sketch["d"]) for each in (planner, diverted)))
    assert [route["title"] for route in scene["routes"]] == ["By car", "By car · With closures · Avoided: toll roads"]


@pytest.mark.parametrize(
    ("routes", "origin", "mark"),
    [(["ac"], "a", "A"), (["ac"], "c", "B"), (["ac", "ad"], "a", "A"), (["ac"], "d", "C"), (["ac", "ca"], "a", "C")],
)
def test_a_reach_takes_the_mark_that_its_stop_has_on_every_route(road, routes, origin, mark):
    planner = road.planner()
    scene = described(*(planner.route(road[one], road[other]) for one, other in routes), planner.reach(road[origin], 1))
    assert scene["reaches"][0]["origin"]["mark"] == mark


@pytest.mark.parametrize(
    ("parts", "rounded"),
    [([145, 200], [180, 180]), ([155, 215], [180, 180]), ([40, 140], [40, 120]), ([100], [120]), ([20, 30], [20, 30])],
)
def test_rounded_legs_add_up_to_the_rounded_total(parts, rounded):
    assert adding_up(parts, 60, 1) == rounded


def test_the_sides_of_a_matrix_have_marks_of_their_own(road):
    planner, points = road.planner(), [road[mark] for mark in "acx"]
    matrices = described(planner.matrix(points, points[:2]), planner.matrix(points[:2]))["matrices"]
    marks = [[(group["title"], [pin["mark"] for pin in group["pins"]]) for group in m["groups"]] for m in matrices]
    assert marks == [[("Origins", ["1", "2", "3"]), ("Destinations", ["A", "B"])], [("Points", ["4", "5"])]]
    assert [row[0] for row in matrices[0]["table"][::2]] == ["0 s", "–"]


def test_merged_names_are_listed(tmp_path):
    sketch = Sketch(tmp_path, "a       b", {"ab": {"name": "High Street;Low Street"}})
    scene = Scene([sketch.route("ab")], Wording())
    assert scene.description()["routes"][0]["stops"][0]["label"] == "High Street, Low Street"
    assert scene.streets()["names"] == ["High Street, Low Street"]
