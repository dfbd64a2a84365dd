"""Why a stop is in no vehicle's trip."""

from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import Any, Literal

from navplanner.errors import OffMap
from navplanner.phrase import Mode, Phrase, sentences
from navplanner.streets.queries.fleet.driving import Driver
from navplanner.streets.queries.fleet.estimates import Estimates
from navplanner.streets.queries.fleet.repair import can_carry
from navplanner.streets.queries.no_route import why_not
from navplanner.support.local_time import later

Cause = Literal["not found", "off the map", "no route", "too heavy", "window", "shift", "no room"]


@dataclass(frozen=True)
class Unserved:
    """A stop that no vehicle visits. `row` is its position in the stops given, and `reason` puts `cause` into words."""

    row: int
    label: str
    cause: Cause
    reason: str
    columns: tuple[tuple[str, Any], ...] = ()
    """The row's own, as (title, value)."""


def why_impossible(driver: Driver, estimates: Estimates, row: int, unit: str) -> tuple[Cause, str] | None:
    """What rules a stop out whatever the time."""
    day, requests, departures = driver.day, driver.requests, driver.departures
    if problem := requests.problems.get(row):
        return "off the map" if isinstance(problem, OffMap) else "not found", str(problem)
    if not any(can_carry(van, [day.load[row]]) for van in day.vans):
        load, most = (f"{amount:g} {unit}".strip() for amount in (day.load[row], max(van.capacity for van in day.vans)))
        return "too heavy", Phrase("Its load of {} is more than any vehicle carries, which is {}.", load, most)
    scenario = departures.most_open if departures.varies else driver.scenario
    for ends in ((0, row), (row, 0)):
        if estimates.least_s[ends] == inf:
            points, snaps = [requests[end] for end in ends], [driver.snaps[end] for end in ends]
            problem_text = Phrase(
                "There is no {} route from {} to {}.", Mode(scenario.profile.name), *(end.describe() for end in points)
            )
            return "no route", sentences(problem_text, why_not(scenario, points, snaps, driver.continue_straight))
    return None


def why_left_out(driver: Driver, row: int) -> tuple[Cause, str]:
    """Judged by sending each kind of vehicle there and nowhere else."""
    day = driver.day
    vans = [van for van in dict.fromkeys(day.vans) if can_carry(van, [day.load[row]])]
    drives = [(van, drive) for van in vans if (drive := driver.drive(van, (row,))).legs]

    def clock(seconds: float) -> str:
        return clock_on(driver.depart, later(driver.depart, seconds))

    if not drives:
        ends = driver.requests[0].describe(), driver.requests[row].describe()
        return "no route", Phrase(
            "There is no {} route from {} to {} at that time.", Mode(driver.scenario.profile.name), *ends
        )
    if any(drive.fault is None for _, drive in drives):
        return "no room", Phrase("No vehicle has the room or the time left for it.")
    if in_window := [(drive.arrive_s[-1] - van.end_s, van.end_s) for van, drive in drives if drive.fault == 2]:
        over_s, end_s = min(in_window)
        return "shift", Phrase(
            "A vehicle that served it would be back at {}, and is due by {}.", clock(end_s + over_s), clock(end_s)
        )
    earliest_s = min(drive.arrive_s[1] for _, drive in drives)
    return "window", Phrase(
        "It closes at {}, and no vehicle can be there before {}.", clock(day.closes_s[row]), clock(earliest_s + 59)
    )


def clock_on(day: datetime, moment: datetime) -> str:
    """With its date, if that is another."""
    return f"{moment:%H:%M}" if moment.date() == day.date() else f"{moment:%Y-%m-%d %H:%M}"
