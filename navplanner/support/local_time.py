"""The clocks and the calendar of one place on the Earth."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property, lru_cache
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from navplanner.errors import BadInput
from navplanner.support.arrays import Floats, Ints

SUNDAY = 6
FIRST_YEAR, LAST_YEAR = 1971, 2200
QUARTER_HOUR_S = 900
"""Every zone's hours start on one."""
EXAMPLE = 'Write it like "2027-03-01 08:30", or "08:30" for today.'


class LocalTime:
    def __init__(self, lat: float, lon: float) -> None:
        import tzfpy

        self._point, self.zone = (lat, lon), ZoneInfo(tzfpy.get_tz(lon, lat) or "UTC")
        self._weekday = lru_cache(4096)(self._weekday_or_holiday)

    def moment(self, given: Any) -> datetime:
        """A datetime, a time of today, ISO text for either, or "now". Without a zone, it is by the clocks here."""
        given = _as_datetime(given, self.zone)
        moment = datetime.fromtimestamp(
            (given if given.tzinfo else given.replace(tzinfo=self.zone)).timestamp(), self.zone
        )
        if not given.tzinfo and moment.hour != given.hour:
            raise BadInput(f"There is no {given:%H:%M} on {given:%Y-%m-%d} in {self.zone}: the clocks go forward then.")
        return moment

    def midnight(self, day: date) -> datetime:
        return datetime.fromtimestamp(datetime.combine(day, time(), self.zone).timestamp(), self.zone)

    def hours_of_week(self, unix_s: Floats) -> Ints:
        """From 0 on Monday at midnight. A public holiday counts as a Sunday."""
        quarters, position = np.unique(np.asarray(unix_s) // QUARTER_HOUR_S, return_inverse=True)
        moments = (datetime.fromtimestamp(quarter * QUARTER_HOUR_S, self.zone) for quarter in quarters.tolist())
        return np.array([24 * self._weekday(moment.date()) + moment.hour for moment in moments], np.int32)[position]

    def spans(self, hours: str, start: datetime, end: datetime) -> Iterator[tuple[float, float]]:
        """In Unix seconds: those between two moments in which some `opening_hours` hold."""
        from opening_hours import State

        for first, last, state, _ in self._opening_hours(hours).intervals(start, end):
            if state != State.CLOSED:
                yield first.timestamp(), (last or end).timestamp()

    def _opening_hours(self, text: str) -> Any:
        from opening_hours import OpeningHours

        return OpeningHours(text, timezone=self.zone, coords=self._point)

    @cached_property
    def _holidays(self) -> Any:
        return self._opening_hours("PH")

    def _weekday_or_holiday(self, day: date) -> int:
        return SUNDAY if self._holidays.is_open(datetime.combine(day, time(12))) else day.weekday()


def later(moment: datetime, seconds: float) -> datetime:
    """By the time that passes, whatever the clocks do meanwhile."""
    return (moment.astimezone(UTC) + timedelta(seconds=seconds)).astimezone(moment.tzinfo)


def iso(moment: datetime, after_s: float = 0.0) -> str:
    """To the nearest second, with its offset from UTC."""
    return later(moment, after_s + 0.5).isoformat(timespec="seconds")


def check_departure(text: str) -> None:
    """As far as that can be done without knowing the zone."""
    _as_datetime(text, UTC)


def _as_datetime(given: Any, zone: tzinfo) -> datetime:
    if isinstance(given, str):
        given = datetime.now(UTC).replace(microsecond=0) if given.strip().lower() == "now" else _parsed(given)
    if isinstance(given, np.datetime64):
        given = given.astype("datetime64[us]").item()
    if isinstance(given, time):
        given = datetime.combine(datetime.now(given.tzinfo or zone).date(), given)
    if not (isinstance(given, datetime) and FIRST_YEAR <= given.year <= LAST_YEAR):
        years = f"from {FIRST_YEAR} to {LAST_YEAR}"
        shown = str(given) if isinstance(given, datetime) else repr(given)
        raise BadInput(f"A departure is a date {years} with a time of day, not {shown:.80}. {EXAMPLE}")
    return given if type(given) is datetime else datetime.combine(given.date(), given.timetz())


def _parsed(text: str) -> datetime | time:
    *day, clock = text.strip().upper().replace("T", " ").split(maxsplit=1) or [""]
    try:
        if ":" not in clock:
            raise ValueError
        clock = "0" * (clock.index(":") == 1) + clock
        return datetime.fromisoformat(f"{day[0]} {clock}") if day else time.fromisoformat(clock)
    except ValueError:
        raise BadInput(f'"{text[:80]}" is no time of departure. {EXAMPLE}') from None
