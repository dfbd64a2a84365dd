"""Distances and durations, rounded as people say them."""

from typing import NamedTuple

from navplanner.errors import choose
from navplanner.streets.directions.messages import LANGUAGES, Messages


class Units(NamedTuple):
    small: str
    small_m: float
    large: str
    large_m: float


UNITS = {"metric": Units("m", 1, "km", 1000), "imperial": Units("ft", 0.3048, "mi", 1609.344)}


def describe_distance(metres: float, *, language: str = "en", units: str = "metric") -> str:
    """Such as "8 m", "350 m", "1.2 km" or "0.4 mi"."""
    return distance_words(metres, choose("language", language, LANGUAGES), choose("units", units, UNITS))


def describe_duration(seconds: float, *, language: str = "en") -> str:
    """Such as "40 s", "12 min" or "1 h 5 min"."""
    words = choose("language", language, LANGUAGES).units
    if round(seconds) < 60:
        return words["s"].format(round(seconds))
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours and minutes:
        return words["h min"].format(hours, minutes)
    return words["h"].format(hours) if hours else words["min"].format(minutes)


def distance_words(metres: float, messages: Messages, units: Units) -> str:
    small = metres / units.small_m
    if small < 995:
        return messages.units[units.small].format(round(small) if small < 20 else 10 * round(small / 10))
    large = metres / units.large_m
    return messages.units[units.large].format(f"{large:.1f}" if large < 99.95 else f"{large:,.0f}")
