"""Windows and shifts, placed on the day of the departure."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from math import inf
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import BadInput, all_at_once
from navplanner.streets.inputs.clock_times import DAY, Clock, Window
from navplanner.streets.inputs.deliveries import Deliveries, row_name
from navplanner.support.arrays import Floats
from navplanner.support.local_time import LocalTime

NEXT_DAY_WITHIN_S = 12 * 3600
"""Hours that are over at the departure are the next day's if they come round this soon, as on a night shift."""


class Van(NamedTuple):
    """What tells vehicles apart. It leaves the depot at `start_s`, loaded, and is back by `end_s`."""

    capacity: float
    start_s: float
    end_s: float


class Day(NamedTuple):
    """By row, of which the first is the depot's. Times are seconds after the departure, and inf for no limit."""

    opens_s: Floats
    closes_s: Floats
    service_s: Floats
    load: Floats
    vans: Sequence[Van]


def first_departure(deliveries: Deliveries, local_time: LocalTime, depart: Any) -> datetime:
    """Unless it is given: as the depot opens, or else as the first shift starts or stop opens, or else now.

    That is on the sheet's day, or else today.
    """
    now, day = local_time.moment("now" if depart is None else depart), deliveries.day
    if day and depart is None:
        now = datetime.combine(day, now.timetz())
    elif day and day not in (now.date(), (now + timedelta(seconds=NEXT_DAY_WITHIN_S)).date()):
        logging.getLogger("navplanner").warning(
            "The deliveries are for %s, but the departure is on %s.", day, now.date()
        )
    depot, *stops = (opens for opens, _ in deliveries.windows)
    shifts = [shift.start for shift in deliveries.shifts]
    starts = [depot] if depot is not None else shifts + stops if None in shifts else shifts
    if depart is not None or not (known := [start for start in starts if start is not None]):
        return now
    # Hours without a date are on the day of the first stop that has one.
    dates = [opens.date() for opens in stops if isinstance(opens, datetime)]
    days_later = (min(dates) - now.date()).days if dates else 0
    first_s = min(_seconds(start, now, days_later) for start in known)
    return datetime.fromtimestamp(now.timestamp() + first_s, local_time.zone)


def plan_day(deliveries: Deliveries, depart: datetime) -> Day:
    opens_s, closes_s = np.array([_placed(window, depart) for window in deliveries.windows]).T
    if backwards := np.flatnonzero(closes_s < opens_s).tolist():
        table = deliveries.table
        raise all_at_once([BadInput(f"{row_name(table, row)}: It closes before it opens.") for row in backwards])
    if closes_s[0] <= 0:
        raise BadInput(f"The depot, which is the first row, has closed by the departure at {depart:%Y-%m-%d %H:%M}.")
    vans = []
    for number, (capacity, shift) in enumerate(zip(deliveries.capacities, deliveries.shifts, strict=True), 1):
        start_s, end_s = _placed((shift.start, shift.end), depart)
        start_s = max(start_s, opens_s[0], 0)
        end_s = min(start_s + shift.length.total_seconds() if shift.length else end_s, closes_s[0])
        if end_s <= start_s + deliveries.service_s[0]:
            raise BadInput(
                f"The shift of vehicle {number} leaves no time to drive, given the depot's hours and the departure "
                f"at {depart:%H:%M}."
            )
        vans.append(Van(capacity, float(start_s + deliveries.service_s[0]), float(end_s)))
    return Day(opens_s, closes_s, deliveries.service_s, deliveries.load, vans)


def _placed(window: Window, depart: datetime) -> tuple[float, float]:
    """Last night's if that is still open, or else that of the day itself, unless the next day's is nearer."""
    opens, closes = window
    dated = next((end for end in window if isinstance(end, datetime)), None)
    first = (dated.date() - depart.date()).days if dated else 0
    yesterday, today, tomorrow = (
        (
            -inf if opens is None else _seconds(opens, depart, day),
            inf if closes is None else _seconds(closes, depart, day),
        )
        for day in (first - 1, first, first + 1)
    )
    if dated:
        return today
    if closes is None:
        return tomorrow if tomorrow[0] < NEXT_DAY_WITHIN_S / 2 and opens is not None else today
    if yesterday[1] > 0:
        return yesterday
    return tomorrow if today[1] < 0 and tomorrow[opens is None] < NEXT_DAY_WITHIN_S else today


def _seconds(clock: Clock, depart: datetime, days_later: int) -> float:
    if isinstance(clock, timedelta):
        clock = datetime.combine(depart.date(), datetime.min.time()) + days_later * DAY + clock
    return (clock if clock.tzinfo else clock.replace(tzinfo=depart.tzinfo)).timestamp() - depart.timestamp()
