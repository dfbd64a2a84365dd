"""Solve, drive the result, and mend it until every trip keeps its times on the streets."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import fsum, inf

import numpy as np

from navplanner.streets.queries.fleet.day import Day, Van
from navplanner.streets.queries.fleet.driving import Drive, Driver
from navplanner.streets.queries.fleet.estimates import Estimates
from navplanner.streets.queries.fleet.solver import Orders, share_stops
from navplanner.support.arrays import Floats

MOST_SOLVES = 6
INSERTIONS_TRIED = 4
Drives = dict[int, Drive]
"""By a vehicle's position in the fleet."""


def punctual_drives(driver: Driver, rows: Sequence[int], estimates: Estimates) -> Drives:
    def rank(drives: Drives) -> tuple[int, float]:
        return -sum(len(drive.order) for drive in drives.values()), sum(drive.cost for drive in drives.values())

    best, day = min(_attempts(driver, rows, rows, estimates), key=rank), driver.day
    # Where room is short, the solver seldom trades one heavy stop for two light ones.
    by_load, room = sorted(rows, key=day.load.item), sum(van.capacity for van in day.vans)
    lightest = by_load[: np.searchsorted(day.load[by_load].cumsum(), room, side="right")]
    if -rank(best)[0] < len(lightest) < len(rows):
        return min(best, *_attempts(driver, lightest, rows, estimates), key=rank)
    return best


def can_carry(van: Van, loads: Floats | Sequence[float]) -> bool:
    """Tenths do not add up exactly."""
    return fsum(loads) <= van.capacity * (1 + 1e-12)


def _attempts(driver: Driver, offered: Sequence[int], rows: Sequence[int], estimates: Estimates) -> Iterator[Drives]:
    """Each keeps its times. The next is solved with the legs as they were driven, and a margin on all the others.

    The solver is `offered` some of the `rows`, and the rest are fitted in afterwards.
    """
    day, seconds, driven_s = driver.day, estimates.seconds, dict[tuple[int, int], float]()
    start: Orders | None = None
    for _ in range(MOST_SOLVES):
        orders = share_stops(day, offered, estimates.cost, seconds, start)
        drives = {position: driver.drive(day.vans[position], order) for position, order in orders.items()}
        trimmed = {position: _trimmed(driver, day.vans[position], drive) for position, drive in drives.items()}
        kept = _filled(driver, rows, estimates, {position: drive for position, drive in trimmed.items() if drive})
        yield kept
        if all(drive.fault is None for drive in drives.values()):
            return
        for drive in drives.values():
            legs = list(pairwise(drive.rows))
            for pair, leg in zip(legs, drive.legs, strict=False):
                driven_s[pair] = max(driven_s.get(pair, 0), leg.duration_s)
            if drive.fault and not drive.legs:
                driven_s[legs[drive.fault - 1]] = inf
        seconds = _corrected(estimates.seconds, driven_s)
        start = {position: drive.order for position, drive in kept.items()}
        offered = sorted({*offered, *chain.from_iterable(start.values())})


def _corrected(seconds: Floats, driven_s: dict[tuple[int, int], float]) -> Floats:
    cells, actual_s = tuple(np.array(list(driven_s)).T), np.array(list(driven_s.values()))
    is_open = (actual_s < inf) & (seconds[cells] < inf)
    margin_s = max((actual_s[is_open] - seconds[cells][is_open]).mean(), 0) if is_open.any() else 0
    corrected = seconds + margin_s * (seconds > 0)
    corrected[cells] = actual_s
    return corrected


def _trimmed(driver: Driver, van: Van, drive: Drive) -> Drive | None:
    """Without the stops at which it would be late. To be back in time, it leaves out its last."""
    while drive.fault is not None or not can_carry(van, driver.day.load[list(drive.order)]):
        at = min(drive.fault or len(drive.order), len(drive.order)) - 1
        if not (order := drive.order[:at] + drive.order[at + 1 :]):
            return None
        drive = driver.drive(van, order)
    return drive


def _filled(driver: Driver, rows: Sequence[int], estimates: Estimates, drives: Drives) -> Drives:
    """With each stop that was left out, where a real drive shows that it fits after all."""
    day, served = driver.day, {row for drive in drives.values() for row in drive.order}
    for row in (row for row in rows if row not in served):
        idle = {van: position for position, van in reversed(list(enumerate(day.vans))) if position not in drives}
        gaps = sorted(gap for position, drive in drives.items() for gap in _gaps(day, estimates, position, drive, row))[
            :INSERTIONS_TRIED
        ]
        orders = [
            (position, (*drives[position].order[:at], row, *drives[position].order[at:])) for _, position, at in gaps
        ]
        orders += [(position, (row,)) for van, position in idle.items() if can_carry(van, [day.load[row]])]
        for position, order in orders:
            if (drive := driver.drive(day.vans[position], order)).fault is None:
                drives[position] = drive
                break
    return drives


def _gaps(day: Day, estimates: Estimates, position: int, drive: Drive, row: int) -> list[tuple[float, int, int]]:
    """(detour, vehicle, place in its order) wherever the row would fit at the best of times."""
    van, rows, (cost, _, least_s) = day.vans[position], np.array(drive.rows), estimates
    if not can_carry(van, day.load[[*drive.order, row]]):
        return []
    before, after = rows[:-1], rows[1:]
    # The latest arrival at each later stop that keeps all those after it.
    elapsed_s = np.append(0, np.cumsum(day.service_s[after[:-1]] + least_s[after[:-1], after[1:]]))
    closes_s = np.append(day.closes_s[after[:-1]], van.end_s)
    latest_s = np.minimum.accumulate((closes_s - elapsed_s)[::-1])[::-1] + elapsed_s
    arrive_s = drive.leave_s[:-1] + least_s[before, row]
    onward_s = np.maximum(arrive_s, day.opens_s[row]) + day.service_s[row] + least_s[row, after]
    fitting = np.flatnonzero((arrive_s <= day.closes_s[row]) & (onward_s <= latest_s) & (onward_s < inf))
    detour = cost[before, row] + cost[row, after] - cost[before, after]
    return [(detour.item(at), position, at) for at in fitting.tolist()]
