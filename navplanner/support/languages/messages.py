"""What each language must be able to say."""

import re
from collections.abc import Mapping
from typing import NamedTuple

ROAD_NUMBER = r"(?-i:[A-Z]{1,3}[- ]?\d)"


class Noun(str):
    """What a way or a place is called. `{street:onto}` puts before it the words that "onto" needs."""

    articles: Mapping[str, str]

    def __format__(self, form: str) -> str:
        return self.articles[form] + self if form else str(self)


class Messages(NamedTuple):
    name: str
    """In the language itself."""
    sentences: Mapping[str, str]
    """By maneuver. Keys that end in " on" are for the same street, " toward" for a signpost, and " plain" for
    a street with no name."""
    turns: Mapping[str, str]
    sides: Mapping[str, str]
    compass: tuple[str, ...]
    """Clockwise from north."""
    ordinals: tuple[str, ...]
    unnamed: Mapping[str, str]
    phrases: Mapping[str, str]
    units: Mapping[str, str]
    modes: Mapping[str, str]
    page: Mapping[str, str]
    """By the English phrase, as `say` is given it in Python and in the scripts."""
    terminal: Mapping[str, str]
    notes: Mapping[str, str] = {}
    """By the English pattern of each `Phrase`: notes, labels and errors."""
    kinds: Mapping[str, str] = {}
    """Of place, by `Place.kind`."""
    articles: Mapping[str, Mapping[str, str]] = {}
    """What goes before a name in each form that the sentences ask for. The first pattern that the name starts with,
    in any case, decides. The last is empty."""
    decimal_mark: str = "."
    thousands_mark: str = ","

    def noun(self, name: str) -> str:
        """The name, ready for any sentence of this language."""
        for pattern, articles in self.articles.items():
            if re.match(pattern, name, re.IGNORECASE):
                noun = Noun(name)
                noun.articles = articles
                return noun
        return name

    def numeral(self, english: str) -> str:
        """A number such as "1,234.5", with this language's marks."""
        return english.translate({ord("."): self.decimal_mark, ord(","): self.thousands_mark})
