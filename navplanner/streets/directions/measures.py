"""Distances and durations, rounded as people say them."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from navplanner.errors import choose
from navplanner.support.languages import LANGUAGES


class Units(NamedTuple):
    small: str
    small_m: float
    large: str
    large_m: float


UNITS = {"metric": Units("m", 1, "km", 1000), "imperial": Units("ft", 0.3048, "mi", 1609.344)}


def describe_distance(metres: float, *, language: str = "en", units: str = "metric") -> str:
    """Such as "8 m", "350 m", "1.2 km" or "0.4 mi"."""
    return distance_wording(language, units)(metres)


def describe_duration(seconds: float, *, language: str = "en") -> str:
    """Such as "40 s", "12 min" or "1 h 5 min"."""
    words = choose("language", language, LANGUAGES).units
    if round(seconds) < 60:
        return words["s"].format(round(seconds))
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours and minutes:
        return words["h min"].format(hours, minutes)
    return words["h"].format(hours) if hours else words["min"].format(minutes)


def distance_wording(language: str, units: str) -> Callable[[float], str]:
    """A function from metres to words."""
    choose("language", language, LANGUAGES)
    return _distance_wording(language, choose("units", units, UNITS))


@cache
def _distance_wording(language: str, units: Units) -> Callable[[float], str]:
    messages = LANGUAGES[language]
    small_words, large_words = messages.units[units.small], messages.units[units.large]
    # Most steps are short, and looking their words up is faster than formatting them.
    listed, small_m = [small_words.format(number) for number in range(1000)], units.small_m

    def wording(metres: float) -> str:
        small = metres / small_m
        if 0 <= small < 995:
            return listed[round(small) if small < 20 else 10 * round(small / 10)]
        if small < 0:
            return small_words.format(round(small))
        large = metres / units.large_m
        if large < 99.95:
            return large_words.format(f"{large:.1f}".replace(".", messages.decimal_mark))
        return large_words.format(messages.numeral(f"{large:,.0f}"))

    return wording
