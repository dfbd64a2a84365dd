"""English text that remembers what it was made of, so that it can be said again in another language.

Each class is a `str`, and only `support/languages/translator.py` looks any closer.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

APPROXIMATE = " (approximate)"


class Phrase(str):
    """A pattern with each {} filled. Every language lists the pattern among its `notes`."""

    pattern: str
    values: tuple[object, ...]

    def __new__(cls, pattern: str, *values: object) -> "Phrase":
        phrase = super().__new__(cls, cls.fill(pattern, map(in_english, values)))
        phrase.pattern, phrase.values = pattern, values
        return phrase

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.pattern, *self.values

    @staticmethod
    def fill(pattern: str, values: Iterable[str]) -> str:
        return pattern.format(*values)


class Indented(Phrase):
    """Its lines after the first are indented."""

    @staticmethod
    def fill(pattern: str, values: Iterable[str]) -> str:
        return pattern.format(*values).replace("\n", "\n  ")


class Numeral(str):
    """A number with English marks, such as "1,234.5"."""


class Kind(str):
    """A kind of place, such as "post office". With a capital, it stands for a place that has no name."""


class Mode(str):
    """The name of a profile, such as "car"."""


class StreetName(str):
    """A way's `name`, with the tags that give it in other languages."""

    tags: Mapping[str, str]


def street_name(tags: Mapping[str, str]) -> str | None:
    if "name" not in tags:
        return None
    name = StreetName(tags["name"])
    name.tags = tags
    return name


def approximate(label: str) -> str:
    """The label with its mark, once."""
    if label.endswith(APPROXIMATE):
        return label if isinstance(label, Phrase) else approximate(label.removesuffix(APPROXIMATE))
    return Phrase("{} (approximate)", label)


def in_english(value: object) -> str:
    if isinstance(value, int | float):
        return Numeral(f"{value:,}" if isinstance(value, int) else f"{value:,g}")
    return value if isinstance(value, str) else str(value)


def joined(separator: str, parts: Iterable[str | None]) -> str:
    """Like `separator.join`, for a separator that needs no translating. Empty parts are left out."""
    kept = list(filter(None, parts))
    return Phrase(separator.join(["{}"] * len(kept)), *kept)


def sentences(*parts: str | None) -> str:
    return joined(" ", parts)


def all_of(names: Iterable[str]) -> str:
    return reduce(lambda others, last: Phrase("{} and {}", others, last) if others else last, names, "")


def any_of(names: Iterable[str]) -> str:
    return reduce(lambda others, last: Phrase("{} or {}", others, last) if others else last, names, "")
