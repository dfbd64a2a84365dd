"""What each language must be able to say."""

from collections.abc import Mapping
from typing import NamedTuple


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
    decimal_mark: str = "."
    thousands_mark: str = ","

    def numeral(self, english: str) -> str:
        """A number such as "1,234.5", with this language's marks."""
        return english.translate({ord("."): self.decimal_mark, ord(","): self.thousands_mark})
