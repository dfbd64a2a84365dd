from itertools import permutations

import numpy as np
import pytest
import shapely

import navplanner as nav
from navplanner.streets.queries.trips.trip import MAX_TRIP_STOPS
from navplanner.streets.routing.legs import join_snaps
from tests.conftest import DATA

STOPS = [*nav.read_stops(DATA / "stops.csv"), (43.7370, 7.4200)]


def driven(planner, stops, **options):
    try:
        return planner.route(stops[0], stops[-1], via=stops[1:-1], **options).duration_s
    except nav.NoPath:
        return np.inf


@pytest.mark.parametrize("straight", [False, True])
@pytest.mark.parametrize("round_trip", [True, False])
@pytest.mark.parametrize(("mode", "count"), [("car", 2), ("car", 3), ("bike", 5), ("foot", 5), ("car", 6)])
def test_no_order_is_driven_faster(monaco_file, points_near_streets, mode, count, round_trip, straight):
    planner = nav.Planner.open(monaco_file, mode)
    for seed in range(4):
        points = points_near_streets(planner, count, seed) if seed else STOPS[:count]
        # From their snaps, so that no order moves a point that another leaves where it is.
        trip = planner.trip(points, round_trip=round_trip, continue_straight=straight)
        first, *between, last = [(stop.lat, stop.lon) for stop in trip.route.waypoints]
        times = [driven(planner, [first, *order, last], continue_straight=straight) for order in permutations(between)]
        assert trip.duration_s == pytest.approx(min(times), abs=0.5)
        assert sorted(trip.order) == list(range(count))
        assert (trip.order[0], len(trip.route.legs)) == (0, count - 1 + round_trip)


@pytest.mark.parametrize("straight", [False, True])
def test_no_swap_of_neighbours_speeds_a_long_trip_up(monaco, points_near_streets, straight):
    points = [point for point in points_near_streets(monaco, 40, seed=3) if point[0] < 43.75][:25]
    trip = monaco.trip(points, continue_straight=straight)
    visits = [points[stop] for stop in (*trip.order, 0)]
    for at in range(1, 24):
        swapped = [*visits[:at], visits[at + 1], visits[at], *visits[at + 2 :]]
        assert driven(monaco, swapped, continue_straight=straight) >= trip.duration_s - 1e-3


@pytest.mark.parametrize(("fixed", "order"), [("both", "2b1a"), ("first", "21ab"), ("last", "b21a")])
def test_a_free_end_lies_wherever_is_best(sketch, fixed, order):
    town = sketch("a 1 2                b", "ab")
    trip = town.planner().trip([town[mark] for mark in "21ba"], round_trip=False, fixed=fixed)
    assert "".join("21ba"[stop] for stop in trip.order) == order


def test_the_stops_and_the_route_follow_the_order(monaco):
    trip = monaco.trip(STOPS[:8])
    visits = [STOPS[stop] for stop in trip.order]
    route = monaco.route(visits[0], visits[0], via=visits[1:])
    assert [stop.label for stop in trip.stops] == [stop.label for stop in visits]
    assert (trip.distance_m, trip.duration_s) == (route.distance_m, route.duration_s)
    assert [point["properties"]["number"] for point in trip.__geo_interface__["features"][1:]] == [*range(1, 9)]
    assert repr(trip).startswith("Trip(8 stops, ")


@pytest.mark.parametrize("straight", [False, True])
@pytest.mark.parametrize("ends", [{}, {"round_trip": False}, {"round_trip": False, "fixed": "last"}])
@pytest.mark.parametrize("where", ["streets", "junctions", "twice", "closure"])
def test_a_long_trip_is_the_route_through_its_stops(monaco, points_near_streets, where, ends, straight):
    planner = monaco.avoiding(areas=[shapely.Point(7.4215, 43.7375).buffer(2e-4)]) if where == "closure" else monaco
    points = [point for point in points_near_streets(monaco, 40, seed=3) if point[0] < 43.75][:25]
    if where == "junctions":
        points = [step.location for step in monaco.route(points[0], points[0], points[1:6]).steps][1:26]
    trip = planner.trip([*points, *points[:5] * (where == "twice")], continue_straight=straight, **ends)
    legs = join_snaps(trip.scenario.router, trip.route.snaps, None, straight)
    assert trip.route.cost == pytest.approx(sum(leg.cost for leg in legs))
    assert trip.route.parts[-1].end_s == pytest.approx(legs[-1].end_s)


def test_one_way_streets_decide_the_order_between_fixed_ends(sketch):
    marks = "abcdefghijkl"
    town = sketch(" ".join(marks), {marks: "oneway=yes"})
    stops = [town[mark] for mark in "akcjebgdhfil"]
    trip = town.planner().trip(stops, round_trip=False, max_snap_m=5)
    assert [stops[stop] for stop in trip.order] == [town[mark] for mark in marks]
    with pytest.raises(nav.NoPath, match="unreachable"):
        town.planner().trip(stops, max_snap_m=5)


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


def test_a_stop_that_can_move_off_its_island_is_not_blamed_for_one_that_cannot(sketch):
    town = sketch("a     b     c         x y\n   d1e", "abc de xy")
    stops = [nav.Stop(mark, town[mark], line) for line, mark in enumerate("a1cx", 2)]
    planner = town.planner()
    with pytest.raises(nav.NoPath, match='The stop "x"'):
        planner.trip(stops)
    for ask in (lambda: planner.route(stops[0], stops[3], stops[1:3]), lambda: planner.route(stops[1], stops[3])):
        with pytest.raises(nav.NoPath, match='The street at "x"'):
            ask()


def test_stops_stay_on_a_one_way_stub_where_the_trip_can_end_there(sketch):
    town = sketch("a     b     c\n      1\n      2\n      d", {"ab": "", "bc": "", "bd": "oneway=yes"})
    trip = town.planner().trip([town[mark] for mark in "a12"], round_trip=False)
    assert trip.stops == town.route("a12", max_snap_m=500).waypoints
    assert max(stop.moved_m for stop in trip.stops) < 0.1


@pytest.mark.parametrize("more", ["", "abcdabcdab"], ids=["every order", "local search"])
def test_a_stop_moves_if_the_only_way_to_it_leads_nowhere(sketch, more):
    # A car can get to 1 and can set out from it, but not without turning round.
    picture = "      f\n      e\n      1\na     b\n\nd     c"
    town = sketch(picture, {"abcda": "", "be": "", "ef": "oneway=yes"})
    trip = town.planner().trip([town[mark] for mark in "a1c" + more], continue_straight=True)
    assert trip.stops[trip.order.index(1)].moved_m == pytest.approx(100, abs=1)
