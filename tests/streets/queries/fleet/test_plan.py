"""The sketches lie in Lisbon."""

import pickle
from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest

import navplanner as nav
from benchmarks.inspector.rounds import Order, Round, broken_rules
from tests.conftest import DATA
from tests.streets.test_departure import LISBON, RandomTraffic, monday

EIGHT = monday("08:00")


def clock(moment):
    return f"{moment:%H:%M}"


@pytest.fixture
def road(sketch):
    return sketch("a 1 2 3 4 b    x 5 y", "ab xy", at=LISBON)


def sheet(town, marks, **columns):
    lat, lon = zip(*map(town.points.get, marks), strict=True)
    return pd.DataFrame({"lat": lat, "lon": lon} | columns, index=[f"{mark}{at}" for at, mark in enumerate(marks)])


def causes(plan):
    return {stop.row: stop.cause for stop in plan.unserved}


def test_windows_decide_the_order_and_legs_start_after_waits_and_service(road):
    stops = sheet(
        road, "a144", opens=["", "14:00", "09:00", ""], closes=["", "", "10:00", "08:30"], service=[10, 5, 20, 7]
    )
    (trip,) = road.planner().fleet(stops, depart=EIGHT).trips
    assert trip.order == (0, 3, 2, 1) and trip.route.stop_numbers == (0, 1, 2, 3, 0)
    assert [clock(visit.leave) for visit in trip.visits[:1] + trip.visits[2:4]] == ["08:10", "09:20", "14:05"]
    assert [leg.depart for leg in trip.route.legs] == [visit.leave for visit in trip.visits[:-1]]
    assert [leg.arrive for leg in trip.route.legs] == [visit.arrive for visit in trip.visits[1:]]
    assert trip.visits[2].wait_s == pytest.approx((trip.visits[2].opens - trip.visits[2].arrive).total_seconds())


def test_every_stop_that_is_left_out_has_its_true_reason(road):
    stops = sheet(
        road, "a1253444", load=[0, 11, 1, 1, 1, 6, 6, 1], closes=["12:00", "", "08:00", "", "", "", "", ""],
        service_min=[0, 0, 0, 0, 300, 0, 0, 0],
    ).to_dict("records")  # fmt: skip
    stops += [{"lat": 0, "lon": 0}, {"place": "Nowhere"}]
    plan = road.planner().fleet(stops, capacity=10, depart=EIGHT, max_snap_m=50)
    found = causes(plan)
    assert sorted([found.pop(5, ""), found.pop(6, "")]) == ["", "no room"]
    assert found == {1: "too heavy", 2: "window", 3: "no route", 4: "shift", 8: "off the map", 9: "not found"}
    assert "11" in plan.unserved[0].reason and "before 08:01" in plan.unserved[1].reason
    frame = plan.to_frame()
    assert sorted(frame.index) == list(range(10)) and frame["problem"].count() == 7


def test_a_plan_may_serve_nobody(road):
    plan = road.planner().fleet(sheet(road, "a1", load=[0, 5]), capacity=1, depart=EIGHT)
    assert plan.trips == () and list(plan.to_frame().index) == ["a0", "11"] and plan.arrive is None


def test_serving_comes_before_saving_and_tenths_add_up(road):
    plan = road.planner().fleet(sheet(road, "a1444", load=[0, 0.3, 0.1, 0.1, 0.1]), capacity=0.3, depart=EIGHT)
    assert causes(plan) == {1: "no room"} and [visit.aboard for visit in plan.trips[0].visits] == [0.3, 0.2, 0.1, 0, 0]


def test_vehicles_differ_in_capacity_and_shift(road):
    stops = sheet(road, "a123", load=[0, 8, 2, 2], window=["", "", "08:00-09:00", "15:00-16:00"])
    plan = road.planner().fleet(stops, capacity=[2, 8, 2], shift=["14:00-18:00", "2h", "12:00"], depart=EIGHT)
    trips = [(trip.vehicle, trip.order, clock(trip.depart)) for trip in plan.trips]
    assert trips == [(1, (0, 3), "14:00"), (2, (0, 1), "08:00"), (3, (0, 2), "08:00")]


@pytest.mark.parametrize(
    ("depart", "window", "start"),
    [
        ("22:00", "01:00-03:00", monday("01:00", 1)), ("20:00", "23:00-02:00", monday("23:00")),
        ("00:30", "22:00-02:00", monday("00:30")), ("22:00", "after 01:00", monday("01:00", 1)),
        ("22:00", "before 02:00", monday("22:00")), ("10:00", "08:00-09:00", None),
        ("20:00", "after 19:00", monday("20:00")), ("08:00", "after 19:00", monday("19:00")),
    ],
)  # fmt: skip
def test_windows_around_midnight(road, depart, window, start):
    plan = road.planner().fleet(sheet(road, "aa", window=["", window]), depart=monday(depart))
    assert [trip.visits[1].start.replace(tzinfo=None) for trip in plan.trips] == [start] * bool(start)


@pytest.mark.parametrize("day", ["", "2031-03-03 "])
@pytest.mark.parametrize(("depot", "shift"), [("", "06:00-14:00"), ("06:00", None)])
def test_without_a_departure_it_sets_out_in_time_for_the_first_stop(road, day, depot, shift):
    stops = sheet(road, "a4", opens=[depot, f"{day}09:00"], closes=["", f"{day}09:00"])
    plan = road.planner().fleet(stops, shift=shift)
    assert not plan.unserved and f"{plan.depart:%Y-%m-%d %H:%M}".endswith(f"{day}06:00")


@pytest.mark.parametrize("day", ["2031-03-07", "7.3.2031", datetime(2031, 3, 7)])
def test_a_column_of_delivery_dates_gives_the_day(road, day, caplog):
    stops = sheet(road, "a4", opens=["", "09:00"], delivery_date=["", day])
    assert f"{road.planner().fleet(stops).depart:%Y-%m-%d %H:%M}" == "2031-03-07 09:00"
    road.planner().fleet(stops, depart=EIGHT)
    assert "The deliveries are for 2031-03-07" in caplog.text


def test_the_hours_of_the_depot_bind(road):
    planner, stops = road.planner(), sheet(road, "a1", window=["09:00-10:00", ""])
    assert clock(planner.fleet(stops, depart=EIGHT).trips[0].depart) == clock(planner.fleet(stops).depart) == "09:00"
    with pytest.raises(nav.BadInput, match="has closed"):
        planner.fleet(stops, depart=monday("11:00"))
    with pytest.raises(nav.BadInput, match="vehicle 1 leaves no time"):
        planner.fleet(stops, depart=EIGHT, shift="08:30")
    with pytest.raises(nav.OffMap, match="depot"):
        planner.fleet([(0, 0), road["1"]])


def test_a_leg_obeys_the_rules_of_the_hour_in_which_it_starts(sketch):
    ways = {"ab": "", "bc": {"access:conditional": "no @ (09:00-10:00)"}, "cd": "", "befc": ""}
    town = sketch("a b c d\n\n  e f", ways, at=LISBON)
    (trip,) = town.planner().fleet(sheet(town, "ad", opens=["", "09:15"]), depart=EIGHT).trips
    assert [round(leg.distance_m, -2) for leg in trip.route.legs] == [600, 1000]


@pytest.mark.parametrize(("depart", "moved_m"), [("08:00", 0), ("12:00", 100)])
def test_a_stop_on_a_closed_street_moves_with_a_note(sketch, depart, moved_m):
    town = sketch("a  b1c", {"ab": "", "bc": {"access:conditional": "no @ (11:00-20:00)"}}, at=LISBON)
    plan = town.planner().fleet(sheet(town, "a1"), depart=monday(depart))
    assert round(plan.trips[0].visits[1].waypoint.moved_m) == moved_m
    assert any("closed then" in note for note in plan.notes) == bool(moved_m)


@pytest.mark.parametrize(("mode", "traffic", "vehicles"), [("car", 0, 8), ("car", 1, 8), ("car", 2, 2), ("bike", 0, 8)])
def test_tight_windows_are_kept_as_driven(monaco_file, points_near_streets, mode, traffic, vehicles):
    planner, random = nav.Planner.open(monaco_file, mode), np.random.default_rng(traffic)
    points = points_near_streets(planner, 41)
    points[0] = (43.7276, 7.4156)
    planner = planner.with_traffic(RandomTraffic(traffic)) if traffic else planner
    orders = [
        Order(0, 5 * 3600, 0, 0),
        *(Order(at, at + 600, 240, 3) for at in random.integers(3000, 10_000, 40).tolist()),
    ]
    stops = [
        {"point": point, "service_s": order.service_s, "load": order.load}
        | {"opens": EIGHT + timedelta(seconds=order.opens_s), "closes": EIGHT + timedelta(seconds=order.closes_s)}
        for point, order in zip(points, orders, strict=True)
    ]
    plan = planner.fleet(stops, vehicles, 30, depart=EIGHT)
    legs_s = [[leg.duration_s for leg in trip.route.legs] for trip in plan.trips]
    broken = broken_rules(Round(orders, vehicles, 30), [trip.order[1:] for trip in plan.trips], legs_s)
    assert broken == [f"stop {stop.row} is not visited once" for stop in plan.unserved]
    assert len(plan.unserved) <= (30 if vehicles == 2 else 8)
    for leg in (leg for trip in plan.trips for leg in trip.route.legs):
        assert sum(step.duration_s for step in leg.steps) == pytest.approx(leg.duration_s)
        assert leg.has_traffic == bool(traffic)


def test_the_checker_finds_what_is_broken():
    day = Round([Order(0, 100, 0, 0), Order(50, 60, 30, 2), Order(0, 85, 0, 2), Order(0, 9, 0, 0)], 1, 3)
    assert broken_rules(day, [[1, 2]], [[10, 10, 20]]) == [
        "stop 3 is not visited once", "the vehicle to stop 1 is overloaded", "stop 2 is reached late",
        "stop 0 is reached late",
    ]  # fmt: skip


def test_every_form_of_a_sheet_gives_the_same_plan(monaco):
    file = DATA / "orders.csv"
    frame = pd.read_csv(file)
    forms = file, str(file), nav.read_stops(file), frame, frame.to_dict("records"), frame.set_index("order")
    plans = [monaco.fleet(stops, vehicles=3, capacity=24, depart=EIGHT) for stops in forms]
    plans.append(pickle.loads(pickle.dumps(plans[0])))
    assert len({tuple((trip.order, trip.arrive) for trip in plan.trips) for plan in plans}) == 1
    for plan in plans:
        visit = next(visit for trip in plan.trips for visit in trip.visits if visit.row == 1)
        assert visit.waypoint.label == "Casino kitchen" and ("note", "Ring at the side door") in visit.columns
    assert plans[5].to_frame().loc["A-101", "name"] == "Casino kitchen" and not plans[0].unserved


def test_too_many_stops_are_refused(monaco):
    with pytest.raises(nav.BadInput, match="2 to 2,000"):
        monaco.fleet(np.zeros((2001, 2)))


def test_a_trip_points_to_fleet(monaco, caplog):
    monaco.trip(nav.read_stops(DATA / "stops.csv"))
    assert caplog.text == ""
    monaco.trip(pd.read_csv(DATA / "orders.csv"))
    assert '"opens", "closes", "service_min", "load"' in caplog.text and "planner.fleet" in caplog.text


def test_where_room_is_short_as_many_are_served_as_fit(monaco):
    random = np.random.default_rng(0)
    loads, places = random.integers(1, 8, 60), pd.read_csv(DATA / "stops.csv").sample(60, replace=True, random_state=0)
    plan = monaco.fleet(places.assign(load=[0, *loads[1:]]), 3, 40, depart=EIGHT)
    assert 59 - len(plan.unserved) == (np.sort(loads[1:]).cumsum() <= 120).sum()
