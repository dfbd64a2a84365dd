"""The vehicles of a fleet, as the user describes them."""

import re
from datetime import datetime, time, timedelta
from math import inf
from numbers import Integral
from typing import Any, NamedTuple

from navplanner.errors import BadInput
from navplanner.streets.inputs.amounts import amounts_and_problems
from navplanner.streets.inputs.clock_times import BETWEEN, Clock, hours_and_minutes, read_clock, read_window
from navplanner.streets.inputs.delivery_units import SECONDS, split_unit
from navplanner.streets.inputs.table_rows import cell_text

MAX_VEHICLES = 1000
LONGEST_SHIFT = timedelta(days=30)
SHIFTS = 'Write a length such as "8h", an end such as "17:00", or both ends such as "12:00-20:00".'


class Capacity(NamedTuple):
    amount: float = inf
    unit: str = ""


class Shift(NamedTuple):
    start: Clock | None = None
    end: Clock | None = None
    length: timedelta | None = None


def read_vehicles(count: Any, capacity: Any, shift: Any) -> tuple[list[Capacity], list[Shift]]:
    """`capacity` and `shift` are each one value for all, or a list with one for each vehicle."""
    capacities, shifts = list(map(_capacity, _listed(capacity))), list(map(_shift, _listed(shift)))
    count = max(len(capacities), len(shifts)) if count is None else count
    if isinstance(count, bool) or not isinstance(count, Integral) or not 1 <= int(count) <= MAX_VEHICLES:
        raise BadInput(f"A fleet has 1 to {MAX_VEHICLES:,} vehicles, not {count!r:.80}.")
    for what, values in (("capacities", capacities), ("shifts", shifts)):
        if len(values) not in (1, count):
            raise BadInput(f"There are {len(values)} {what} for {count} vehicles. Give one for all, or one for each.")
    return capacities * (int(count) // len(capacities)), shifts * (int(count) // len(shifts))


def _listed(value: Any) -> list[Any]:
    if isinstance(value, dict | set):
        raise BadInput(f"Give one capacity or shift for all the vehicles, or a list, not {value!r:.80}.")
    return list(value) if hasattr(value, "__iter__") and not isinstance(value, str) else [value]


def _capacity(given: Any) -> Capacity:
    if given is None:
        return Capacity()
    number, unit = split_unit(text := cell_text(given))
    (amount,), _ = amounts_and_problems([number], "capacity", may_be_empty=False)
    if not amount > 0:
        raise BadInput(
            f'A capacity is a number above 0, such as 30 or "1200 kg", with no mark for thousands: not "{text[:80]}".'
        )
    return Capacity(float(amount), unit)


def _shift(given: Any) -> Shift:
    if given is None:
        return Shift()
    if isinstance(given, datetime | time):
        return Shift(end=read_clock(given))
    text = cell_text(given)[:80]
    if (length := given if isinstance(given, timedelta) else _length(text)) is not None:
        if not timedelta() < length <= LONGEST_SHIFT:
            raise BadInput(f'A shift of "{text}" is not between 0 and {LONGEST_SHIFT.days} days. {SHIFTS}')
        return Shift(length=length)
    if re.fullmatch(r"\d:\d\d", text):
        raise BadInput(f'A shift of "{text}" may be a length or an end. Write "{text.replace(":", "h")}" or "0{text}".')
    try:
        shift = Shift(*read_window(text)) if len(BETWEEN.split(text)) == 2 else Shift(end=read_clock(text))
    except BadInput:
        shift = Shift()
    if shift == Shift():
        raise BadInput(f'"{text}" is no shift. {SHIFTS}')
    return shift


def _length(text: str) -> timedelta | None:
    """A bare number is of hours."""
    number, unit = split_unit(text)
    (amount,), problems = amounts_and_problems([number], "hours", may_be_empty=False)
    if problems or (unit and unit not in SECONDS):
        return None if ":" in text else hours_and_minutes(text)
    if not unit and amount > 24:
        raise BadInput(f'A shift of "{text}" needs a unit. {SHIFTS}')
    return timedelta(seconds=min(max(amount * SECONDS[unit or "h"], 0), 2 * LONGEST_SHIFT.total_seconds()))
