"""Times as mappers write them, put in the syntax of `opening_hours`. All text is as `tidy_dates` leaves it."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from navplanner.streets.network.tags.dates import MONTH, MONTHS, YEAR, date_span

WEEKDAYS = ("mo", "tu", "we", "th", "fr", "sa", "su")
WEEKDAY = "(?:{})".format("|".join(WEEKDAYS))
DAY = rf"(?:{WEEKDAY}|ph|sh)"
DAYS = rf"\b{DAY}(?:[-,]{DAY})*\b"
CLOCK = r"\d\d?:\d\d"
HOURS = rf"{CLOCK}-{CLOCK}"
DATE = rf"{YEAR} ?(?:{MONTH}) ?\d\d?"
SUN_WITH_OFFSET = r"(?:sunrise|sunset|dawn|dusk)[-+]\d\d:\d\d"
OFF = r"\b(?:off|closed)$"
DAYS_BEFORE_HOURS = re.compile(rf"(?!.*{OFF})(.*?) ?\b{CLOCK}")


def _by_24_hours(found: re.Match[str]) -> str:
    """In `4-6pm` the start has the end's half of the day, and in `11-2pm` the other."""
    start, end = int(found[1]) % 12, int(found[4]) % 12
    ends_late = found[6] == "p"
    starts_late = found[3] == "p" if found[3] else ends_late != (start > end)
    return f"{start + 12 * starts_late}{found[2] or ':00'}-{end + 12 * ends_late}{found[5] or ':00'}"


def _across(days: Sequence[str], start: str, end: str) -> str:
    """The syntax has hours on days, and no span from one moment to another. `days` need not list the middle ones."""
    if len(days) == 1:
        return f"{days[0]} {start}-{end}"
    between = [f"{days[1]}-{days[-2]} 00:00-24:00"] if len(days) > 2 else []
    last = [f"{days[-1]} 00:00-{end}"] if end.strip("0:") else []
    return ", ".join([f"{days[0]} {start}-24:00", *between, *last])


def _across_dates(found: re.Match[str]) -> str:
    (first, _), (_, last) = (date_span(found[group]) or (date.min, date.min) for group in (1, 3))
    count = max((last - first).days, 0)
    offsets = sorted({0, min(1, count), max(count - 1, 0), count})
    return _across([spelt(first + timedelta(offset)) for offset in offsets], found[2], found[4])


def _across_weekdays(found: re.Match[str]) -> str:
    first, last = WEEKDAYS.index(found[1]), WEEKDAYS.index(found[3])
    return _across((WEEKDAYS * 2)[first : first + (last - first) % 7 + 1], found[2], found[4])


SPELLINGS: dict[str, tuple[str, str | Callable[[re.Match[str]], str]]] = {
    "Monday": (r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?\b", lambda day: day[0][:2]),
    "Su: 12:00, Su12:00": (rf"\b({DAY})(?:: ?|(?=\d))", r"\1 "),
    "Mo - Fr": (" ?[-~\N{FULLWIDTH TILDE}\N{WAVE DASH}] ?", "-"),
    "24 h": (r"\b24 ?h(?:ours)?\b(?<!-24h)", "00:00-24:00"),
    "7.30, 7h30": (r"\b(\d\d?)[.h](\d\d)(?!\d)", r"\1:\2"),
    "7am-9:30pm": (r"\b(\d\d?)(:\d\d)? ?(?:([ap])m)?-(\d\d?)(:\d\d)? ?([ap])m\b", _by_24_hours),
    "0700-1900": (r"\b(?!20[1-9]\d-20)([0-2]\d)([0-5]\d)-([0-2]\d)([0-5]\d)\b", r"\1:\2-\3:\4"),
    "7-9,16-18": (
        rf"(?:^|(?<={DAY} )|(?<=:\d\d,)|(?<=:\d\d, ))(?:\d\d?h?-\d\d?h?\b(?![:\d]| (?:{MONTH}))(?:[,;] ?)?)+",
        lambda found: re.sub(r"(\d+)h?", r"\1:00", found[0]),
    ),
    "Sa, Su": (rf"\b({DAY})(?:, | )(?={DAY}\b(?!-))", r"\1,"),
    "Mo-Fr, 07:00": (rf"\b({DAY}), ?(?={CLOCK})", r"\1 "),
    "07:00-09:00 Mo-Fr": (rf"(^|; ?)({HOURS}(?:, ?{HOURS})*) ({DAYS})(?= ?(?:;|$))", r"\1\3 \2"),
    "Mo 07:00-09:00; 16:00-18:00": (rf"(-{CLOCK})(?: ?; ?| )(?={HOURS}(?![^;]*\b(?:off|closed)\b))", r"\1,"),
    "09:00,Sa": (rf"(:\d\d) ?, ?(?={DAY})", r"\1, "),
    "sunset+01:00": (rf"\b({SUN_WITH_OFFSET})(?=-)|(?<=-)({SUN_WITH_OFFSET})", r"(\1\2)"),
    # No calendar has school holidays, so it is always term.
    "SH off": (r"(?<![a-z])[;,] ?sh off\b|; ?sh off\b|^sh off ?;|,sh(?= off)|sh,(?=ph off)", ""),
    "2027 Jul 23 08:00-2027 Jul 27 18:00": (rf"({DATE}) ({CLOCK})-({DATE}) ({CLOCK})", _across_dates),
    "Fr 22:00-Mo 06:00": (rf"\b({WEEKDAY}) ({CLOCK})-({WEEKDAY}) ({CLOCK})", _across_weekdays),
    "only Su off": (r"^(?=(?:[^;\d]*\b(?:off|closed) ?(?:;|$))+$)", "24/7; "),
}
"""A pattern and its replacement, by an example of what it mends. Their order matters."""


def in_syntax(text: str) -> str:
    """Empty if the library cannot read it even so."""
    from opening_hours import validate

    hours = text.replace(" or ", ", ")
    for stray, proper in SPELLINGS.values():
        hours = re.sub(stray, proper, hours)
    hours = re.sub(r"\bph\b", "PH", _added_up(hours.strip(" ;,")))
    return hours if '"' not in hours and validate(hours) else ""


def as_alternatives(one: str, other: str) -> str:
    """Two sets of hours that `and` joins, as one, where it lists them as in `Sa and Su`. Else empty."""
    one, other = one.lower(), other.lower()
    for unit in (DAY, f"(?:{MONTH})"):
        if re.fullmatch(rf"{unit}(?:[-,]{unit})*", one) and re.match(unit, other):
            return in_syntax(f"{one},{other}")
    are_hours = all(re.search(HOURS, each) and not re.search(rf"\b{YEAR}\b", each) for each in (one, other))
    return in_syntax(f"{one}; {other}") if are_hours else ""


def spelt(day: date) -> str:
    return f"{max(day.year, 1900)} {MONTHS[day.month - 1]} {day.day}"


def _added_up(hours: str) -> str:
    """By the syntax, a rule after a semicolon wipes out what earlier ones gave its days.

    Mappers do not mean that of a rule for the same days, or of the night before, so those get a comma.
    """
    text, named, has_night = "", set[str](), False
    for rule in map(str.strip, hours.split(";")):
        days = DAYS_BEFORE_HOURS.match(rule)
        if days and (days[1] in named or has_night):
            text += f", {rule}" if days[1] else f", mo-su {rule}"
        else:
            text += f"; {rule}"
        named |= {days[1]} if days else set()
        has_night |= any(0 < int(end) < int(start) for start, end in re.findall(r"(\d+):\d\d-(\d+):", rule))
    return text.removeprefix("; ")
