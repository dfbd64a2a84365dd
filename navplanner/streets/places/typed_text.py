"""Split what a person typed into words and parts, keeping what the punctuation says."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from navplanner.errors import BadInput
from navplanner.streets.places.street_names import Spelt
from navplanner.streets.places.words import SPACED_WORD, UNSPACED, fold, plain, shorten, squeeze

MAX_LENGTH = 300
LONGEST_NAME = 12
# Each letter of an unspaced script is a word, since a name may start or end at any.
TOKEN = re.compile(f"([-,&./# ]*)([{UNSPACED}]|{SPACED_WORD})(?=([./]?))")
BREAK = re.compile(",| -+ | / ")


class Word(NamedTuple):
    text: str
    gap: str
    """The marks and spaces before it."""
    is_cut: bool
    part: int
    """Commas and dashes start a new one."""


class TypedText:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise BadInput(f'"{text[:40]}…" is too long for a name. The limit is {MAX_LENGTH} characters.')
        self.text, self.words, part = text, list[Word](), 0
        for gap, word, mark in TOKEN.findall(plain(text)):
            part += bool(BREAK.search(gap))
            self.words.append(Word(word, gap, bool(mark), part))
        self.texts = [word.text for word in self.words]
        self.everything = range(len(self.words))

    @cached_property
    def keys(self) -> dict[range, str]:
        """The key of every run of words that may be a name, the longest first."""
        short, keys = list(map(shorten, self.texts)), {}
        for start in self.everything:
            key = ""
            for stop in range(start + 1, min(start + LONGEST_NAME, len(short)) + 1):
                key += " " * (key[-1:].isdigit() and short[stop - 1][0].isdigit()) + short[stop - 1]
                keys[range(start, stop)] = key
        return dict(sorted(keys.items(), key=lambda item: -len(item[0])))

    def key(self, span: range) -> str:
        return self.keys.get(span) or squeeze(" ".join(map(shorten, self.texts[span.start : span.stop])))

    def parts(self) -> Iterator[range]:
        starts = [at for at in self.everything if not self.are_together(at - 1, at)]
        return map(range, starts, [*starts[1:], len(self.words)])

    def are_together(self, one: int, other: int) -> bool:
        """Whether both are words, and in one part."""
        return one in self.everything and other in self.everything and self.words[one].part == self.words[other].part

    def folded(self, span: range) -> str:
        return fold("".join(word.gap + word.text for word in self.words[span.start : span.stop]))

    def spelt(self, span: range) -> tuple[Spelt, ...]:
        return tuple(Spelt(word.text, word.is_cut) for word in self.words[span.start : span.stop])

    def quoted(self, span: range) -> str:
        """With its capitals and accents."""
        words = self.words[span.start : span.stop]
        return "".join(word.gap + self._as_typed.get(word.text, word.text) for word in words)[len(words[0].gap) :]

    @cached_property
    def _as_typed(self) -> dict[str, str]:
        return {fold(word): word for word in re.findall(r"\w+", self.text)}
