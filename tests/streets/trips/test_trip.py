from itertools import permutations

import numpy as np
import pytest

import navplanner as nav
from navplanner.streets.trips.trip import MAX_TRIP_STOPS
from tests.conftest import DATA

STOPS = [*nav.read_stops(DATA / "stops.csv"), (43.7370, 7.4200)]


@pytest.mark.parametrize("round_trip", [True, False])
@pytest.mark.parametrize(("mode", "count"), [("car", 2), ("car", 3), ("bike", 6), ("foot", 7), ("car", 9)])
def test_the_order_equals_brute_force(monaco_file, mode, count, round_trip):
    planner, stops = nav.Planner.open(monaco_file, mode), STOPS[:count]
    seconds, last = planner.matrix(stops).duration_s.tolist(), 0 if round_trip else count - 1

    def total(visits):
        return sum(seconds[visits[leg]][visits[leg + 1]] for leg in range(len(visits) - 1))

    trip = planner.trip(stops, round_trip=round_trip)
    least = min(total((0, *order, last)) for order in permutations(set(range(count)) - {0, last}))
    assert total([*trip.order, 0] if round_trip else trip.order) == pytest.approx(least)
    assert sorted(trip.order) == list(range(count))
    assert (trip.order[0], len(trip.route.legs)) == (0, count - 1 + round_trip)


def test_the_stops_and_the_route_follow_the_order(monaco):
    trip = monaco.trip(STOPS[:8])
    visits = [STOPS[stop] for stop in trip.order]
    route = monaco.route(visits[0], visits[0], via=visits[1:])
    assert [stop.label for stop in trip.stops] == [stop.label for stop in visits]
    assert (trip.distance_m, trip.duration_s) == (route.distance_m, route.duration_s)
    assert [point["properties"]["number"] for point in trip.__geo_interface__["features"][1:]] == [*range(1, 9)]
    assert repr(trip).startswith("Trip(8 stops, ")


def test_one_way_streets_decide_the_order_between_fixed_ends(sketch):
    marks = "abcdefghijkl"
    town = sketch(" ".join(marks), {marks: "oneway=yes"})
    stops = [town[mark] for mark in "akcjebgdhfil"]
    trip = town.planner().trip(stops, round_trip=False, max_snap_m=5)
    assert [stops[stop] for stop in trip.order] == [town[mark] for mark in marks]
    with pytest.raises(nav.NoPath, match="unreachable"):
        town.planner().trip(stops, max_snap_m=5)


@pytest.mark.parametrize("marks", ["xabc", "abxc", "abcx"])
def test_an_unreachable_stop_is_named(sketch, marks):
    town = sketch("a b c         x y", "abc xy")
    stops = [nav.Stop(mark, town[mark], line) for line, mark in enumerate(marks, 2)]
    with pytest.raises(nav.NoPath, match=rf'The stop "x" \(line {marks.index("x") + 2}\) is unreachable'):
        town.planner().trip(stops)


def test_distance_can_be_minimized_and_closures_are_honoured(sketch):
    town = sketch("a   b\n\nc   d", {"ab": "maxspeed=5", "acdb": ""})
    planner, stops = town.planner("car"), [town["a"], town["b"]]
    assert planner.trip(stops, round_trip=False).distance_m == pytest.approx(800, abs=1)
    assert planner.trip(stops, round_trip=False, minimize="distance").distance_m == pytest.approx(400, abs=1)
    closed = planner.avoiding(ways=town.way_id["acdb"])
    assert closed.trip(stops, round_trip=False).distance_m == pytest.approx(400, abs=1)


def test_stops_may_coincide(monaco):
    assert monaco.trip([STOPS[0]] * 12).distance_m == 0


@pytest.mark.parametrize("stops", [[], STOPS[:1], "Casino", 5, np.zeros((MAX_TRIP_STOPS + 1, 2))])
def test_too_few_or_too_many_stops_are_refused(monaco, stops):
    with pytest.raises(nav.BadInput, match="A trip takes"):
        monaco.trip(stops)
