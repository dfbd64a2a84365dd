"""Which streets some words name. A wrong street is worse than none, so this is stricter than the search by name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from navplanner.streets.places.names import Names, starting_with
from navplanner.streets.places.packing import unpack_lines
from navplanner.streets.places.short_forms import (
    COMPASS,
    ENGLISH_TYPES,
    LITTLE_WORDS,
    QUALIFIERS,
    SHORT_FORMS,
    STREET_TYPES,
)
from navplanner.streets.places.table import Streets
from navplanner.streets.places.words import DIGITS, abbreviates, name_key, orderless_key, shorten

JOINED_TYPE = re.compile("(?:strasse|straat|weg|gasse|platz|allee|laan|plein|gade|vej|gatan?|vagen|katu|tie)$")
CONSONANTS = re.compile("[b-df-hj-np-tv-xz]+")
LEAST_MISSPELT, TWICE_MISSPELT = 5, 12
LEAST_STEM = 5
MOST_COMPARED = 2000
TYPO, OMISSION, SHORT_FORM = 4, 2, 1


class Spelt(NamedTuple):
    """A folded word, and whether a dot or a slash after it says that it is cut short."""

    text: str
    is_cut: bool = False


class StreetNames:
    def __init__(self, streets: Streets) -> None:
        self._streets, self.names, self.labels = streets, Names(streets.names), unpack_lines(streets.labels)
        self.roughly = lru_cache(4096)(self._roughly)

    def exactly(self, key: str) -> list[int]:
        return self._owners(self.names.exactly(key)) if key in self.names.key_set else []

    def in_any_order(self, words: Sequence[str]) -> list[int]:
        """A bare number at an end is that of a house, and not the ordinal of a street."""
        if words[0].isdecimal() or words[-1].isdecimal() or words[-1] in LITTLE_WORDS:
            return []
        return self._owners(spellings) if (spellings := self._orderless.get(orderless_key(words))) else []

    def called(self, folded: str) -> list[int]:
        return self.exactly(name_key(folded)) or self.in_any_order(folded.split() or [""])

    def _roughly(self, typed: tuple[Spelt, ...], may_lack_type: bool, is_longer: bool = False) -> tuple[int, list[int]]:
        """(how roughly, streets), allowing for initials, short forms of one's own, words left out and typos."""
        words = [word for word in typed if word.text not in LITTLE_WORDS or word.is_cut]
        anchors = [self._holders(word) for word in words if _is_distinctive(word.text) and len(word.text) > 1]
        found = defaultdict(list)
        for spelling in min(filter(None, anchors), key=len, default=[])[:MOST_COMPARED]:
            if (cost := self._cost(words, self.names.spellings[spelling].split(), may_lack_type)) is not None:
                found[cost].append(spelling)
        if is_longer:
            found.pop(0, None)
        return (min(found), self._owners(found[min(found)])) if found else (0, [])

    @cached_property
    def _orderless(self) -> dict[str, list[int]]:
        spellings = defaultdict(list)
        for spelling, key in enumerate(unpack_lines(self._streets.orderless_keys)):
            spellings[key].append(spelling)
        return spellings

    @cached_property
    def _vocabulary(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.names.words)}

    def _owners(self, spellings: Sequence[int]) -> list[int]:
        return sorted(set(self._streets.names.owners.gather(spellings).tolist()))

    def _holders(self, word: Spelt) -> list[int]:
        """The spellings with a word that may be this one."""
        known = [self._vocabulary[text] for text in {word.text, shorten(word.text)} if text in self._vocabulary]
        if word.is_cut and len(word.text) >= LEAST_STEM:
            known += starting_with(word.text, self.names.words)
        if not known:
            known = [number for _, number in self.names.misspelt_as(word.text, _typos_allowed(word.text))]
        return sorted(set(self._streets.names.spellings_by_word.gather(known).tolist()))

    def _cost(self, words: Sequence[Spelt], name: list[str], may_lack_type: bool) -> int | None:
        """None unless each typed word stands for one of the name's, and the name can do without the rest."""
        left, cost = {at: word for at, word in enumerate(name) if word not in LITTLE_WORDS}, 0
        # Some maps leave out a type that people write, as Poland's do ulica.
        if len(words) > 1 and words[0].text in STREET_TYPES and not _has_type(name, words[0].text):
            words, cost = words[1:], SHORT_FORM
        # Whole words choose first, so that an initial takes none of theirs.
        for word in sorted(words, key=lambda word: (shorten(word.text) not in map(shorten, name), -len(word.text))):
            fits = [(fit, at) for at, known in left.items() if (fit := self._fit(word, known)) is not None]
            if not fits:
                return None
            cost += min(fits)[0]
            del left[min(fits)[1]]
        # Where the type comes first, a person's given names and titles come next, and people leave them out.
        names_a_person = (name[0] in STREET_TYPES or (may_lack_type and _is_bare(name))) and len(name) - 1 not in left
        is_spare = (
            may_lack_type if each in STREET_TYPES else each in COMPASS or (names_a_person and _is_given_name(each))
            for each in left.values()
        )
        return cost + OMISSION * bool(left) if all(is_spare) else None

    def _fit(self, word: Spelt, known: str) -> int | None:
        text = word.text
        if shorten(text) == shorten(known):
            return 0
        if DIGITS.search(shorten(text) + shorten(known)):
            return None
        is_strange = text not in self._vocabulary and text not in SHORT_FORMS
        is_contracted = is_strange and (
            known in STREET_TYPES or (text[-1] == known[-1] and CONSONANTS.fullmatch(text[:-1]))
        )
        if (len(text) == 1 or (word.is_cut and text not in SHORT_FORMS) or is_contracted) and abbreviates(text, known):
            return SHORT_FORM
        # A word that some street bears is no slip: Hill Lane is not Mill Lane.
        is_slip = is_strange and text[0] == known[0]
        return TYPO if is_slip and OSA.distance(text, known) <= _typos_allowed(text) else None


def _has_type(name: list[str], typed: str) -> bool:
    """Gran Vía is a calle all the same, but Park Street is no avenue."""
    return name[0] in STREET_TYPES or shorten(name[-1]) in ENGLISH_TYPES or shorten(typed) in map(shorten, name)


def _is_bare(name: list[str]) -> bool:
    return STREET_TYPES.keys().isdisjoint(name) and not JOINED_TYPE.search(name[-1])


def _is_distinctive(word: str) -> bool:
    return word not in STREET_TYPES and word not in COMPASS


def _is_given_name(word: str) -> bool:
    return shorten(word).isalpha() and not QUALIFIERS.fullmatch(word)


def _typos_allowed(word: str) -> int:
    return 0 if DIGITS.search(word) else (len(word) >= LEAST_MISSPELT) + (len(word) >= TWICE_MISSPELT)
