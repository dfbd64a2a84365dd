"""Deliveries with windows and loads, against VROOM. Times are of the processor."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from time import process_time
from typing import Any

import numpy as np

from benchmarks.inspector.rounds import Order, Round, broken_rules
from benchmarks.peers.vroom import vroom_orders
from benchmarks.report import Check, Row
from benchmarks.street_case import StreetCase
from navplanner.streets.queries.fleet.day import Day, Van
from navplanner.streets.queries.fleet.solver import share_stops

DEPART = datetime(2027, 3, 1, 8)
HOUR_S, DAY_HOURS, WINDOW_HOURS, CAPACITY, STOPS_PER_VEHICLE = 3600, 10, 2, 60, 12
DAYS_BY_SIZE = {100: 3, 400: 1}
STOP_SNAP_M = 5000
LONGEST_USUAL_LEG_S = 1800
Orders = Sequence[Sequence[int]]


def made_up_round(count: int, seed: int) -> Round:
    random = np.random.default_rng(seed)
    hours, minutes, loads = (random.integers(*span, count).tolist() for span in ((0, 7), (3, 11), (1, 8)))
    stops = [
        Order(hour * HOUR_S, (hour + WINDOW_HOURS) * HOUR_S, 60 * service_min, load)
        for hour, service_min, load in zip(hours, minutes, loads, strict=True)
    ]
    return Round([Order(0, DAY_HOURS * HOUR_S, 0, 0), *stops], count // STOPS_PER_VEHICLE, CAPACITY)


def our_orders(day: Round, seconds: np.ndarray) -> Orders:
    vans = [Van(day.capacity, 0, day.stops[0].closes_s)] * day.vehicles
    columns = np.array(day.stops, float).T
    return list(share_stops(Day(*columns, vans), range(1, len(day.stops)), seconds, seconds).values())


def fleet(case: StreetCase) -> Iterator[Row]:
    """The days are made for vans in a city. Elsewhere no plan serves every stop, and the driving cannot be compared."""
    if case.mode != "car" or np.median(case.planner.matrix(case.points[:100]).duration_s) > LONGEST_USUAL_LEG_S:
        return
    for count, days in DAYS_BY_SIZE.items():
        for seed in range(days):
            yield from _rows(case, made_up_round(count, seed), case.points[seed * count :][: count + 1], seed + 1)


def _rows(case: StreetCase, day: Round, points: list[Any], number: int) -> Iterator[Row]:
    planner, work = case.planner, f"{len(points) - 1} stops, {day.vehicles} vehicles, day {number}"
    seconds = np.ceil(planner.matrix(points).duration_s)

    def on_the_matrix(orders: Orders) -> list[list[float]]:
        return [seconds[[0, *order], [*order, 0]].tolist() for order in orders]

    def as_driven(orders: Orders) -> list[list[float]]:
        stops = ([points[row] for row in order] for order in orders)
        routes = (planner.route(points[0], points[0], via, max_snap_m=STOP_SNAP_M, depart=DEPART) for via in stops)
        return [[leg.duration_s for leg in route.legs] for route in routes]

    ours, ours_s = _timed(lambda: our_orders(day, seconds))
    theirs, theirs_s = _timed(lambda: vroom_orders(day, seconds))
    ratio = sum(map(sum, on_the_matrix(ours))) / sum(map(sum, on_the_matrix(theirs)))
    broken = broken_rules(day, ours, on_the_matrix(ours))
    text = f"{ratio:.3f} of VROOM's driving; {len(broken)} rules broken"
    yield Row(f"{work}, on one matrix", ours_s, "VROOM, level 5", theirs_s, Check(text, ratio <= 1 and not broken))

    sheet = [
        {"lat": lat, "lon": lon, "service_s": stop.service_s, "load": stop.load}
        | {"opens": DEPART + timedelta(seconds=stop.opens_s), "closes": DEPART + timedelta(seconds=stop.closes_s)}
        for (lat, lon), stop in zip(points, day.stops, strict=True)
    ]
    as_driven(theirs[:1])  # prepares the map for a departure
    plan, plan_s = _timed(
        lambda: planner.fleet(sheet, day.vehicles, day.capacity, depart=DEPART, max_snap_m=STOP_SNAP_M)
    )
    legs_s = [[leg.duration_s for leg in trip.route.legs] for trip in plan.trips]
    broken, theirs_driven = broken_rules(day, [trip.order[1:] for trip in plan.trips], legs_s), as_driven(theirs)
    text = (
        f"{plan.duration_s / sum(map(sum, theirs_driven)):.3f} of VROOM's driving; {len(broken)} rules broken, "
        f"and {len(broken_rules(day, theirs, theirs_driven))} by VROOM's plan"
    )
    yield Row(f"{work}, as driven", plan_s, "VROOM, solving only", theirs_s, Check(text, not broken))


def _timed(work: Callable[[], Any]) -> tuple[Any, float]:
    started = process_time()
    return work(), process_time() - started
