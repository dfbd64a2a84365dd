"""Times of day, windows and lengths of time, as people and spreadsheets write them."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta
from numbers import Real
from typing import Any

from navplanner.errors import BadInput
from navplanner.streets.inputs.table_rows import cell_text

DAY = timedelta(days=1)
LONGEST_NIGHT = timedelta(hours=14)
"""A window that would run longer past midnight is likelier a slip, such as 9:00 to 5:00."""
LAST_EXCEL_EPOCH = 1904
CLOCK = re.compile(
    r"(?P<h>\d{1,2})(?:\s?[:.h时点]\s?(?P<m>\d\d)(?::(?P<s>\d\d)(?:\.\d+)?)?|(?P<glued>\d\d))?"
    r"\s*(?:(?P<half>[ap])\.?\s?m?\.?|h|hrs?|uhr|o'clock|[点分])?"
)
HALF = re.compile(r"[ap]\.?\s?m\.?$")
DAY_FRACTION = re.compile(r"0?[.,]\d+")
NAMED = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
NO_LIMIT = re.compile(r"|[-–—]+|n/?a|none|any|any ?time|all day|24/7|24 ?h")
BETWEEN = re.compile(r"\s*(?:[-–—~/]|\.\.+|\b(?:to|until|till|and|bis|und|et|à|a)\s)\s*")
BEFORE_BOTH_ENDS = re.compile(r"^(?:between|from|zwischen|von|entre|de) ")
ONE_END = re.compile(
    r"(?:(?P<opens>after|from|ab|nach|après|dès|à partir de|>=?)|before|by|until|till|bis|vor|avant|jusqu['’]à|<=?)"
    r"\s*(?P<time>.+)"
)
HOURS_AND_MINUTES = re.compile(r"(\d{1,3})\s*(?:h|hrs?|hours?|std)\s*(\d\d?)\s*(?:m|mins?|minutes?)?")
AS_A_CLOCK = re.compile(r"(\d\d?):([0-5]\d)(?::([0-5]\d))?")

Clock = timedelta | datetime
"""What the clocks show on a day that is yet to be chosen, or else a date with its time."""
Window = tuple[Clock | None, Clock | None]


def is_blank(cell: Any) -> bool:
    return bool(NO_LIMIT.fullmatch(cell_text(cell).lower()))


def read_clock(cell: Any) -> Clock | None:
    if is_blank(cell):
        return None
    if isinstance(cell, datetime):
        moment = datetime.combine(cell.date(), cell.timetz())
        return moment if cell.year > LAST_EXCEL_EPOCH else read_clock(moment.time())
    if isinstance(cell, time):
        return timedelta(hours=cell.hour, minutes=cell.minute, seconds=round(cell.second + cell.microsecond / 1e6))
    if isinstance(cell, timedelta) and timedelta() <= cell < 2 * DAY:
        return timedelta(seconds=round(cell.total_seconds()))
    written = cell_text(cell)[:80]
    text, is_number = NAMED.get(written.lower(), written.lower()), isinstance(cell, Real)
    clock = CLOCK.fullmatch(text)
    if DAY_FRACTION.fullmatch(text) and (is_number or not clock):
        return timedelta(seconds=round(float(text.replace(",", ".")) * DAY.total_seconds()))
    if re.fullmatch(r"\d\d?[.,]\d+", text) and (is_number or not clock or text.startswith("0.")):
        raise BadInput(f'"{written}" may be decimal hours, or hours and minutes. Write it like 09:30.')
    if clock and (since_midnight := _since_midnight(clock)) is not None:
        return since_midnight
    if ":" in text:
        with suppress(ValueError):
            return read_clock(datetime.fromisoformat(re.sub(r" (\d:)", r" 0\1", written)))
    raise BadInput(f'"{written}" is no time of day. Write it like 09:30, or 2027-03-01 09:30.')


def read_window(cell: Any) -> Window:
    """Both ends from one cell, such as "09:00-12:00", "2-4pm" or "before 12"."""
    written = cell_text(cell)[:80]
    text = written.lower()
    if is_blank(cell):
        return None, None
    ends = BETWEEN.split(BEFORE_BOTH_ENDS.sub("", text))
    if len(ends) == 2 and not text.startswith(("à partir", "jusqu")):  # their "à" parts no ends
        opens, closes = map(read_clock, ends)
        # In "2-4pm" the afternoon holds for both, but not in "9-5pm".
        if ends[0] and (half := HALF.search(ends[1])) and not HALF.search(ends[0]):
            with suppress(BadInput):
                alike: Any = read_clock(ends[0] + half[0])
                opens = alike if alike <= closes else opens
        return checked_window(opens, closes)
    if len(ends) > 2 and re.search(r"[,;&/]|\band\b", text):
        raise BadInput(f'"{written}" holds several windows, and a stop has one. Keep the one that suits best.')
    if one := ONE_END.fullmatch(text):
        return (read_clock(one["time"]), None) if one["opens"] else (None, read_clock(one["time"]))
    raise BadInput(f'"{written}" is no window. Write it like "09:00-12:00", "after 09:00" or "before 12:00".')


def checked_window(opens: Clock | None, closes: Clock | None) -> Window:
    """One that closes at an earlier hour than it opens runs past midnight."""
    if isinstance(closes, timedelta) and not closes:
        closes = DAY
    if isinstance(opens, timedelta) and isinstance(closes, timedelta) and closes < opens:
        if closes + DAY - opens > LONGEST_NIGHT:
            raise BadInput(
                f"It opens at {clock_text(opens)} and closes at {clock_text(closes)}. Use the 24-hour clock, and "
                f"give dates for a night of over {LONGEST_NIGHT.seconds // 3600} hours."
            )
        closes += DAY
    return opens, closes


def hours_and_minutes(text: str) -> timedelta | None:
    """A length of time with two parts, such as "1h30" or "0:15"."""
    if not (found := HOURS_AND_MINUTES.fullmatch(text.lower()) or AS_A_CLOCK.fullmatch(text)):
        return None
    hours, minutes, seconds, *_ = (*map(int, found.groups("0")), 0)
    return timedelta(hours=hours, minutes=minutes, seconds=seconds)


def clock_text(since_midnight: timedelta) -> str:
    return f"{datetime.min + since_midnight:%H:%M}"


def _since_midnight(clock: re.Match[str]) -> timedelta | None:
    hours, minutes, seconds = int(clock["h"]), int(clock["m"] or clock["glued"] or 0), int(clock["s"] or 0)
    if clock["half"]:
        if hours > 12 and clock["half"] == "a":
            return None
        hours += 12 * (clock["half"] == "p" and hours < 12) - 12 * (clock["half"] == "a" and hours == 12)
    since_midnight = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    return since_midnight if max(minutes, seconds) < 60 and since_midnight <= DAY else None
