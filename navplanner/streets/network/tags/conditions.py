"""`*:conditional` tags: which of their clauses concern this traveller, as of today."""

import re
from bisect import bisect
from datetime import date, timedelta
from enum import IntEnum
from math import inf
from typing import NamedTuple

from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.tags.dates import CLOCK, CLOCK_WITHOUT_COLONS, MONTH, YEAR, date_span, tidy_dates
from navplanner.streets.network.tags.tag_values import size_m, weight_t
from navplanner.streets.osm.roads import LIMITS, Tags

SUFFIX = ":conditional"
COMPARISON = re.compile(r"([a-z_:]+) ?([<>]=?|=) ?(\d+(?:[.,]\d+)? ?(?:(?:t|st|lt|kg|lbs|m|ft)\b|'(?:\d+\")?)?)")
TIME = re.compile(
    rf"{CLOCK}|{CLOCK_WITHOUT_COLONS}|\b\d\d?h? ?- ?\d\d?h?\b|\b(?:{MONTH}|mo|tu|we|th|fr|sa|su|ph|sh|week|easter"
    r"|sunrise|sunset|dawn|dusk|day|daylight|night|winter|spring|summer|autumn)(?![a-z_])|\d(?: ?[ap]m|h\d\d)\b"
)
ALL_THE_TIME = re.compile(r"24/7|(?:mo-su ?)?0?0:00 ?- ?24:00|mo-su")
WEATHER = re.compile(
    r"\b(?:wet|dry|rain|snow|ice|icy|frost|frozen|fog|wind|storm|typhoon|flood|high water|avalanche|weather|smog)"
    r"(?:s|y|gy|ed|ing|fall)?\b"
)
TRAVELLERS = frozenset({
    "trailer", "caravan", "hazmat", "hgv", "goods", "bus", "coach", "psv", "taxi", "motorhome", "motorcar",
    "motorcycle", "moped", "mofa", "motor_vehicle", "bicycle", "foot", "horse", "hov", "agricultural", "forestry",
    "emergency", "disabled", "delivery", "destination", "customers", "residents", "private", "permit",
})  # fmt: skip
SYNONYMS = {"trailers": "trailer", "towing": "trailer", "dangerous": "hazmat", "hazardous": "hazmat"}
# Words that change nothing about whom or when. Any word that is in none of these tables makes a condition free text.
FILLER = re.compile(
    r"\b(?:and|or|off|closed|when|if|in|on|at|is|of|the|with|during|from|since|after|until|till|before|h|hours|am|pm"
    r"|st|nd|rd|th|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:days?)?|bad|heavy|strong|severe|high"
    r"|conditions|roads?)\b"
)
COMMENT = re.compile(r'(?<=\w)(?<! and)(?<! or) "[^"]*"')
EXCEPTION = re.compile(r"\b(?:except(?:ing| for)?|excluding|unless|(?:but )?not)\b")
WEIGHTS = ("weight", "weightrating", "axleload")


class Holds(IntEnum):
    """In this order, AND is the least of its terms and OR the greatest."""

    NEVER = 0
    PERHAPS = 1
    """In words that we do not know, or of a size that the profile does not give."""
    AT_TIMES = 2
    ALWAYS = 3


class Clause(NamedTuple):
    key: str
    value: str
    when: str
    """Its condition, spelled so that equal ones compare equal."""
    holds: Holds


class Reading(NamedTuple):
    """An object's tags while one clause holds, with the more specific ones under the same condition."""

    tags: Tags
    key: str
    quote: str
    """The conditional tag, as the map has it."""
    holds: Holds


class Calendar(NamedTuple):
    """The days on which a map's dated conditions start or expire. They cut time into periods."""

    days: list[str]
    period: int
    """The one that the network was built for."""
    depends_on_time: bool
    """Whether a traveller who has a clock may find the map otherwise."""

    def period_now(self) -> int:
        return bisect(self.days, today().isoformat())

    @property
    def is_current(self) -> bool:
        """Most maps have no dated condition, and then the clock is not read."""
        return not self.days or self.period == self.period_now()


def today() -> date:
    return date.today()


def is_gate_with_hours(tags: Tags) -> bool:
    return "opening_hours" in tags and tags.get("barrier", "").endswith("gate")


def split_clauses(text: str) -> list[tuple[str, str]]:
    """(value, condition) of each. A semicolon may part clauses, values or times, and brackets are often left out."""
    clauses: list[tuple[str, str]] = []
    values: list[str] = []
    pieces = text.split(";")
    for position, piece in enumerate(pieces):
        value, at, condition = piece.partition("@")
        if at:
            clauses.append((";".join([*values, value.strip()]), condition.strip()))
            values = []
        elif not clauses or (clauses[-1][1].endswith(")") and "@" in "".join(pieces[position:]) and piece.islower()):
            values.append(piece.strip())
        else:
            clauses[-1] = clauses[-1][0], f"{clauses[-1][1]};{piece}"
    return clauses


class Conditions:
    """Judges them for one profile on one day, and remembers the days on which a verdict would change."""

    def __init__(self, profile: Profile) -> None:
        self._profile, self._today = profile, today()
        self._stems = {*profile.access_keys, *profile.lighter_keys, "access", "oneway", "foot", "hov", *LIMITS}
        self._travellers = {*TRAVELLERS, *SYNONYMS, *profile.access_keys}
        self._days: set[date] = set()
        self._depends_on_time = False

    def calendar(self) -> Calendar:
        days = sorted(self._days)
        return Calendar([day.isoformat() for day in days], bisect(days, self._today), self._depends_on_time)

    def cases(self, tags: Tags, stems: set[str] | None = None) -> "list[Conditions]":
        """Each way in which the conditions of these tags may turn out. Without a clock, none is known to."""
        return [self]

    def is_timed(self, condition: str) -> bool:
        """Whether the clock decides it."""
        return False

    def conditional_keys(self, tags: Tags, stems: set[str] | None = None) -> list[str]:
        return [key for key in tags if key.endswith(SUFFIX) and key.partition(":")[0] in (stems or self._stems)]

    def settle(self, tags: Tags, stems: set[str] | None = None) -> tuple[Tags, list[Reading]]:
        """The tags as they usually stand, and as they may at times. `stems` are the first words of the keys to read."""
        self._depends_on_time |= any(key.startswith("maxspeed") and key.endswith(SUFFIX) for key in tags)
        if not (keys := self.conditional_keys(tags, stems)):
            return tags, []
        usual, passing = dict(tags), []
        for key in (key.removesuffix(SUFFIX) for key in keys):
            clauses: list[Clause] = []
            for value, condition in split_clauses(tags[key + SUFFIX]):
                holds = self.judge(condition)
                if holds is Holds.ALWAYS:  # of the clauses that hold, the last wins
                    usual[key], clauses = value, []
                elif holds:
                    clauses.append(Clause(key, value, re.sub(r"[\s()]", "", condition.lower()), holds))
            passing += clauses
        readings = []
        for key, value, when, holds in passing:
            finer = {
                other.key: other.value for other in passing if other.when == when and self._refines(other.key, key)
            }
            if finer.keys().isdisjoint(self._profile.access_keys):  # or that key's own reading says it all
                quote = f"{key}{SUFFIX}={tags[key + SUFFIX]}"
                readings.append(Reading({**usual, key: value, **finer}, key, quote, holds))
        return usual, readings

    def _refines(self, key: str, general: str) -> bool:
        """As `bicycle` does `vehicle`, and `oneway:bicycle` does `oneway`."""
        order, stem, general_stem = (*self._profile.access_keys, "access"), key.split(":")[0], general.split(":")[0]
        return key.startswith(f"{general}:") or (general_stem in order and stem in order[: order.index(general_stem)])

    def judge(self, condition: str) -> Holds:
        # A comment in quotation marks after a rule gives the reason, and does not say whom the rule is for.
        text = COMMENT.sub("", tidy_dates(condition.replace("(", " ").replace(")", " ")))
        rule, *rest = EXCEPTION.split(text, maxsplit=1)
        if not rest:
            return self._judge_all(rule)
        exception, _, further_rules = rest[0].partition(";")
        unless = {Holds.ALWAYS: Holds.NEVER, Holds.PERHAPS: Holds.PERHAPS}.get(
            self._judge_all(exception), Holds.AT_TIMES
        )
        holds = min(self._judge_all(rule), unless)
        return max(holds, self._judge_all(further_rules)) if further_rules.strip() else holds

    def _judge_all(self, text: str) -> Holds:
        is_plain = self._is_understood(text)
        holds = min(self._judge_any(term, is_plain) for term in re.split(r" and |&&?", text))
        self._depends_on_time |= holds is Holds.AT_TIMES or bool(self._days) or text.strip().endswith(" off")
        return holds

    def _judge_any(self, term: str, is_plain: bool) -> Holds:
        rules = [rule.strip() for rule in re.split(rf";| or |\|\||,(?= ?{YEAR}\b)", term) if rule.strip()]
        stated = [rule for rule in rules if not rule.endswith((" off", " closed"))]
        holds = max((self._judge_one(rule, is_plain) for rule in stated), default=Holds.PERHAPS)
        return holds if len(stated) == len(rules) else min(holds, Holds.AT_TIMES)

    def _judge_one(self, rule: str, is_plain: bool) -> Holds:
        """Unless the whole condition `is_plain`, a word may mean its opposite, as in `bus and taxi only`."""
        is_understood = is_plain or self._is_understood(rule)
        verdicts = [self._compare(*comparison) for comparison in COMPARISON.findall(rule)]
        rule = COMPARISON.sub("", rule).strip()
        # A lone date in free text may be a start, as in `since the 2019 landslide`.
        if span := date_span(rule, needs_both_ends=not is_understood):
            verdicts.append(self._judge_span(*span))
        elif ALL_THE_TIME.fullmatch(rule):
            verdicts.append(Holds.ALWAYS)
        elif TIME.search(rule):
            verdicts.append(Holds.AT_TIMES)
        elif is_plain and WEATHER.search(rule.replace("_", " ")):
            verdicts.append(Holds.NEVER)
        named = {SYNONYMS.get(word, word) for word in re.findall("[a-z_]+", rule)} & self._travellers
        if named and is_plain:
            verdicts.append(Holds.NEVER if named.isdisjoint(self._profile.access_keys) else Holds.ALWAYS)
        elif named or not is_understood:
            verdicts.append(Holds.PERHAPS)
        return min(verdicts, default=Holds.PERHAPS)

    def _is_understood(self, text: str) -> bool:
        text = re.sub(r"(?<=hazmat):\w+", "", COMPARISON.sub(" ", text))
        words = (word for word in re.findall(r"[^\W\d]+", text) if word not in self._travellers)
        rest = " ".join(words).replace("_", " ")
        return not FILLER.sub("", TIME.sub("", WEATHER.sub("", rest))).strip()

    def _judge_span(self, first: date, last: date) -> Holds:
        if first > date.min:
            self._days.add(first)
        if last < date.max:
            self._days.add(last + timedelta(days=1))
        return Holds.AT_TIMES if first <= self._today <= last else Holds.NEVER

    def _compare(self, name: str, sign: str, amount: str) -> Holds:
        name = name.removeprefix("max")
        limit, own = (weight_t if name in WEIGHTS else size_m)(amount), _own_range(name, self._profile)
        if limit is None or own is None:
            return Holds.NEVER if name in ("stay", "temperature") else Holds.PERHAPS
        low, high = (("<" in sign and end < limit) or (">" in sign and end > limit) or ("=" in sign and end == limit)
                     for end in own)  # fmt: skip
        return Holds.ALWAYS if low and high else Holds.PERHAPS if low or high else Holds.NEVER


def _own_range(name: str, profile: Profile) -> tuple[float, float] | None:
    """The least and the most that this traveller may measure, in tonnes, metres or people."""
    size, is_heavy = profile.size, profile.is_heavy
    if name in WEIGHTS and is_heavy and not profile.weight_t:
        return 3.51, inf
    return {
        "weight": (size.weight_t, size.weight_t),
        "weightrating": (size.weight_t, size.weight_t),
        "axleload": (size.axle_load_t, size.axle_load_t),
        "length": (5.01, inf) if is_heavy and not profile.length_m else (size.length_m, size.length_m),
        "height": (size.height_m, size.height_m),
        "width": (size.width_m, size.width_m),
        "axles": (2, inf) if is_heavy else (2, 2),
        "occupants": (2, inf) if "hov" in profile.access_keys else (1, 1),
    }.get(name)
