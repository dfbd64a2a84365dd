"""Conditions for a traveller who has a clock: each that names times either holds or does not."""

import re
from copy import copy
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
    Reading,
    is_gate_with_hours,
    split_clauses,
)
from navplanner.streets.network.tags.dates import date_span, tidy_dates
from navplanner.streets.network.tags.hours_syntax import as_alternatives, in_syntax, spelt
from navplanner.streets.osm.roads import Tags

MOST_COMBINED = 6
LIMIT = "maxspeed"
ALTERNATIVE = re.compile(r"(?:^|;| or )((?:(?! or )[^;])+)")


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
        self._stems.add(LIMIT)
        self.timing = cache(self._timing)

    def judge(self, condition: str) -> Holds:
        if self.timing(condition):
            return Holds.ALWAYS if condition in self.holding else Holds.NEVER
        return super().judge(condition)

    def settle(self, tags: Tags, stems: set[str] | None = None) -> tuple[Tags, list[Reading]]:
        """A speed limit that no clock decides is left out, as it is without one."""
        usual, readings = super().settle(tags, stems)
        return usual, [reading for reading in readings if not reading.key.startswith(LIMIT)]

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

    def may_close(self, tags: Tags) -> bool:
        """Whether the time decides more than a speed limit."""
        return bool(self.timed_in(tags, self._stems - {LIMIT}))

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
        terms: list[Term] = []
        for term in filter(None, map(str.strip, re.split(r" and |&&?", rule))):
            if hours := self._hours(term):
                either = as_alternatives(terms[-1].hours, hours) if terms else ""
                terms = [*terms[:-1], Term(either)] if either else [*terms, Term(hours)]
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
        if ALL_THE_TIME.fullmatch(term) or not _names_times(term):
            return ""
        if hours := in_syntax(ALTERNATIVE.sub(self._unless_never, term).removeprefix(" or ")):
            return hours
        is_for_some = COMPARISON.search(term) or not self._travellers.isdisjoint(re.findall("[a-z_]+", term))
        span = None if is_for_some else date_span(term, needs_both_ends=not self._is_understood(term))
        return "-".join(map(spelt, span)) if span else ""

    def _unless_never(self, alternative: re.Match[str]) -> str:
        """Of `Mo-Fr; weight>7.5`, only the times are left for a car."""
        is_never = not _names_times(alternative[1]) and self._judge_all(alternative[1]) is Holds.NEVER
        return "" if is_never else alternative[0]


def _names_times(text: str) -> bool:
    return bool(TIME.search(text) or date_span(text))
