"""Plan a fleet's day, from a sheet of deliveries to a trip for each vehicle."""

from datetime import datetime
from math import fsum, inf, isfinite
from typing import Any

import numpy as np

from navplanner.phrase import Phrase, joined
from navplanner.streets.departure import Departures
from navplanner.streets.inputs.deliveries import Deliveries
from navplanner.streets.inputs.given_columns import GivenColumns
from navplanner.streets.inputs.requests import Requests
from navplanner.streets.inputs.waypoints import place_notes
from navplanner.streets.queries.fleet.day import first_departure, plan_day
from navplanner.streets.queries.fleet.driving import Drive, Driver
from navplanner.streets.queries.fleet.estimates import estimate_legs
from navplanner.streets.queries.fleet.repair import punctual_drives
from navplanner.streets.queries.fleet.result import FleetPlan, VehicleTrip, Visit, label_of
from navplanner.streets.queries.fleet.solver import require_solver
from navplanner.streets.queries.fleet.unserved import Unserved, why_impossible, why_left_out
from navplanner.streets.queries.route import Route
from navplanner.streets.routing.candidates import Candidates
from navplanner.streets.routing.legs import stop_role
from navplanner.streets.routing.snap import Snap, SnapRule
from navplanner.support.local_time import later


def plan_fleet(
    departures: Departures, deliveries: Deliveries, depart: Any, rule: SnapRule,
    continue_straight: bool,
) -> FleetPlan:  # fmt: skip
    require_solver()
    moment = first_departure(deliveries, departures.local_time, depart)
    day, columns = plan_day(deliveries, moment), deliveries.columns
    locator = (departures.most_open if departures.varies else departures.scenario).locator
    requests = Requests(locator, deliveries.table, rule, "Stop")
    found = requests.candidates(locator, stop_role(continue_straight))
    if problem := requests.problems.get(0):
        problem.args = (f"The first row is the depot, without which there is no plan. {problem}",)
        raise problem

    driver = Driver(departures, moment, day, requests, _snaps(found, requests), continue_straight)
    estimates, stops = estimate_legs(driver, requests.good_rows()), range(1, len(requests))
    impossible = {row: why for row in stops if (why := why_impossible(driver, estimates, row, deliveries.unit))}
    drives = punctual_drives(driver, [row for row in stops if row not in impossible], estimates)
    trips = tuple(_trip(driver, deliveries, position, drives[position]) for position in sorted(drives))

    served = {row for trip in trips for row in trip.order}
    unserved = tuple(
        Unserved(row, label_of(requests, row), *(impossible.get(row) or why_left_out(driver, row)), _own(columns, row))
        for row in stops
        if row not in served
    )
    notes: list[str] = [Phrase("No departure was given, so it is {}.", f"{moment:%Y-%m-%d %H:%M}")] * (depart is None)
    notes += place_notes(requests.named)
    for trip in trips:
        notes += [note for note in trip.route.notes if note not in place_notes(trip.route.requests)]
    return FleetPlan(
        trips, unserved, len(day.vans), moment, deliveries.unit, tuple(dict.fromkeys(notes)), driver.scenario, requests,
        columns,
    )  # fmt: skip


def _snaps(found: Candidates, requests: Requests) -> list[Snap]:
    """In one part of the network if all the stops share one, even an island."""
    snaps, good = found.best_connected(), requests.good_rows()
    for row, snap in zip(good.tolist(), found.rows(good).connected() or (), strict=False):
        snaps[row] = snap
    return snaps


def _trip(driver: Driver, deliveries: Deliveries, position: int, drive: Drive) -> VehicleTrip:
    day, rows, requests, columns = driver.day, drive.rows, driver.requests, deliveries.columns
    route = Route(driver.scenario, drive.legs, [requests[row] for row in rows], drive.snaps)
    moves = [
        joined(
            ": ",
            (
                requests[row].describe(),
                Phrase("Its street is closed then, so it has moved to the nearest that is open."),
            ),
        )
        for row, snap in zip(rows, drive.snaps, strict=True)
        if snap != driver.snaps[row]
    ]
    route = route.numbered([*range(len(rows) - 1), 0]).noted(moves)

    def moment(seconds: float) -> datetime:
        return later(driver.depart, seconds)

    def visit(at: int, row: int) -> Visit:
        arrive_s, leave_s = drive.arrive_s.item(at) - day.service_s[0] * (at == 0), drive.leave_s.item(at)
        start_s = max(arrive_s, day.opens_s.item(row))
        opens, closes = (moment(end) if isfinite(end) else None for end in (day.opens_s[row], day.closes_s[row]))
        return Visit(
            row, route.waypoints[at], moment(arrive_s), float(start_s - arrive_s), moment(start_s), moment(leave_s),
            opens, closes, day.load.item(row), round(fsum(day.load[list(rows[at + 1 :])]), 9), _own(columns, row),
        )  # fmt: skip

    capacity = day.vans[position].capacity
    return VehicleTrip(
        rows[:-1], route, True, requests, columns, vehicle=position + 1, capacity=capacity if capacity < inf else None,
        load_unit=deliveries.unit, visits=tuple(map(visit, range(len(rows)), rows)),
    )  # fmt: skip


def _own(columns: GivenColumns, row: int) -> tuple[tuple[str, Any], ...]:
    pairs = ((title, cells[row]) for title, cells in columns)
    return tuple((title, cell.item() if isinstance(cell, np.number) else cell) for title, cell in pairs)
