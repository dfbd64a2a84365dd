"""Conditions for a traveller who has a clock: each that names times either holds or does not."""

import re
from copy import copy
from datetime import date, timedelta
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple

from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.tags.conditions import (
    ALL_THE_TIME,
    COMMENT,
    COMPARISON,
    EXCEPTION,
    SUFFIX,
    TIME,
    Conditions,
    Holds,
    is_gate_with_hours,
    split_clauses,
)
from navplanner.streets.network.tags.dates import MONTH, MONTHS, YEAR, date_span, tidy_dates
from navplanner.streets.osm.roads import Tags

MOST_COMBINED = 6
DAY = "mo|tu|we|th|fr|sa|su|ph|sh"
DATE = rf"{YEAR} ?(?:{MONTH}) ?\d\d?"
DAYS_BEFORE_HOURS = re.compile(r"(?!.*\b(?:off|closed)$)(.*?) ?\b\d\d?:\d\d")
BETWEEN_MOMENTS = re.compile(rf"({DATE}) (\d\d?:\d\d)-({DATE}) (\d\d?:\d\d)")
# How mappers stray from the `opening_hours` syntax, and what it wants instead.
SPELLINGS = (
    (r"\b(mo|tu|we|th|fr|sa|su)(?:n|es?|d|dnes|u|urs|i|t|tur)?(?:days?)?\b:?", r"\1"),
    (r" ?- ?", "-"),
    (r"\b24 ?h(?:ours)?\b(?<!-24h)", "00:00-24:00"),
    (r"\b(\d\d?)\.(\d\d)\b", r"\1:\2"),
    (r"\b(?!20[1-9]\d-20)([0-2]\d)([0-5]\d)-([0-2]\d)([0-5]\d)\b", r"\1:\2-\3:\4"),
    (rf"(^|(?:{DAY}) |:\d\d, ?)(\d\d?)h?-(\d\d?)h?\b(?![:\d]| (?:{MONTH}))", r"\1\2:00-\3:00"),
    (rf"(:\d\d) ?, ?(?={DAY})", r"\1, "),
    (
        r"\b((?:sunrise|sunset|dawn|dusk)[-+]\d\d:\d\d)(?=-)|(?<=-)((?:sunrise|sunset|dawn|dusk)[-+]\d\d:\d\d)",
        r"(\1\2)",
    ),
    # No calendar has school holidays, so it is always term.
    (r"[;,] ?sh off\b|^sh off ?;|,sh(?= off)|sh,(?=ph off)", ""),
    (r"\b(sa|su) ph\b", r"\1,ph"),
    (r"\bph\b", "PH"),
)


class Term(NamedTuple):
    hours: str
    is_exception: bool = False


Timing = tuple[Term, ...]
"""It holds while all of them do."""


class TimedConditions(Conditions):
    """As they stand while just those in `holding` hold. Any whose times cannot be read stay as doubtful as ever."""

    holding: frozenset[str] = frozenset()

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self._stems.add("maxspeed")
        self.timing = cache(self._timing)

    def judge(self, condition: str) -> Holds:
        if self.timing(condition):
            return Holds.ALWAYS if condition in self.holding else Holds.NEVER
        return super().judge(condition)

    def is_timed(self, condition: str) -> bool:
        return bool(self.timing(condition))

    def timed_in(self, tags: Tags, stems: set[str] | None = None) -> tuple[str, ...]:
        """The conditions in these tags that depend on the time."""
        clauses = (clause for key in self.conditional_keys(tags, stems) for clause in split_clauses(tags[key]))
        conditions = [
            *(condition for _, condition in clauses),
            *[tags.get("opening_hours", "")] * is_gate_with_hours(tags),
        ]
        return tuple(filter(self.timing, dict.fromkeys(conditions)))

    def quote(self, tags: Tags, stems: set[str] | None = None) -> str:
        keys = [*self.conditional_keys(tags, stems), *["opening_hours"] * is_gate_with_hours(tags)]
        timed = (key for key in keys if not key.endswith(SUFFIX) or self.timed_in({key: tags[key]}, stems))
        return ", ".join(f"{key}={' '.join(tags[key].split())}" for key in timed)

    def cases(self, tags: Tags, stems: set[str] | None = None) -> list[Conditions]:
        timed = self.timed_in(tags, stems)
        sizes = range(len(timed) + 1 if len(timed) <= MOST_COMBINED else 2)
        return [
            self.during(frozenset(some)) for some in chain.from_iterable(combinations(timed, size) for size in sizes)
        ]

    def during(self, holding: frozenset[str]) -> Conditions:
        """The one case in which these hold."""
        case = copy(self)
        case.holding = holding
        return case

    def _timing(self, condition: str) -> Timing:
        """Empty unless only the time decides whether it holds for this traveller."""
        text = COMMENT.sub("", tidy_dates(condition.replace("(", " ").replace(")", " ")))
        rule, *exceptions = EXCEPTION.split(text, maxsplit=1)
        terms = []
        for term in filter(None, map(str.strip, re.split(r" and |&&?", rule))):
            if hours := self._hours(term):
                terms.append(Term(hours))
            elif self._judge_all(term) is not Holds.ALWAYS:
                return ()
        for exception in exceptions:
            if hours := self._hours(exception.strip()):
                terms.append(Term(hours, is_exception=True))
            elif ";" in exception or self._judge_all(exception) is not Holds.NEVER:
                return ()
        return tuple(terms)

    def _hours(self, term: str) -> str:
        """In the syntax of `opening_hours`. Of dates in words that it cannot hold, all the days between them."""
        from opening_hours import validate

        if ALL_THE_TIME.fullmatch(term) or not (TIME.search(term) or date_span(term)):
            return ""
        hours = term.replace(" or ", ", ")
        for stray, proper in SPELLINGS:
            hours = re.sub(stray, proper, hours)
        if validate(hours := _added_up(BETWEEN_MOMENTS.sub(_between_moments, hours).strip(" ;"))) and '"' not in hours:
            return hours
        is_for_some = COMPARISON.search(term) or not self._travellers.isdisjoint(re.findall("[a-z_]+", term))
        span = None if is_for_some else date_span(term, needs_both_ends=not self._is_understood(term))
        return "-".join(map(_spelt, span)) if span else ""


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


def _between_moments(found: re.Match[str]) -> str:
    """The syntax has hours on days, and no span from one moment to another."""
    (first, _), (_, last) = (date_span(found[group]) or (date.min, date.min) for group in (1, 3))
    if first == last:
        return f"{_spelt(first)} {found[2]}-{found[4]}"
    day = timedelta(days=1)
    between = [f"{_spelt(first + day)}-{_spelt(last - day)} 00:00-24:00"] * (last - first > day)
    return ", ".join(
        [
            f"{_spelt(first)} {found[2]}-24:00",
            *between,
            *[f"{_spelt(last)} 00:00-{found[4]}"] * bool(found[4].strip("0:")),
        ]
    )


def _spelt(day: date) -> str:
    return f"{max(day.year, 1900)} {MONTHS[day.month - 1]} {day.day}"
