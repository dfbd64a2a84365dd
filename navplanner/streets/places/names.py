"""Which names fit a query, and how well."""

import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from navplanner.streets.places.packing import Groups, pack_lines, unpack_lines
from navplanner.streets.places.words import (
    NUMBER,
    UNSPACED_LETTER,
    abbreviate,
    contradicts,
    main_words,
    name_key,
    shorten,
    squeeze,
    typos_allowed,
)
from navplanner.support.arrays import Bytes, Ints

MIN_SIMILARITY = 70
MAX_SIMILAR = 20
MIN_PREFIX = 3
MOST_CHECKED = 200
"""Words that so many names share single none out."""
LAST_LETTER = "\U0010ffff"


class Fit(IntEnum):
    """Best first."""

    EXACT = 0
    SAME_WORDS = 1
    SOME_WORDS = 2
    TYPO = 3
    SOME_WORDS_ROUGHLY = 4
    SIMILAR = 5


class NameTable(NamedTuple):
    """A spelling is a folded name, and its owners are what bears it. Spellings are sorted by key, and words as text."""

    keys: Bytes
    spellings: Bytes
    word_counts: Ints
    lengths: Ints
    owners: Groups
    words: Bytes
    spellings_by_word: Groups


def starting_with(prefix: str, ordered: list[str]) -> range:
    return range(bisect.bisect_left(ordered, prefix), bisect.bisect_left(ordered, prefix + LAST_LETTER))


def name_table(spellings_by_owner: Iterable[Iterable[str]]) -> NameTable:
    owners = defaultdict(list)
    for owner, spellings in enumerate(spellings_by_owner):
        for spelling in filter(None, dict.fromkeys(spellings)):
            owners[spelling].append(owner)
    keyed = sorted((name_key(spelling), spelling) for spelling in owners)
    holders = defaultdict(list)
    for number, (_, spelling) in enumerate(keyed):
        for word in {*spelling.split(), *map(shorten, spelling.split())}:
            holders[word].append(number)
    words = sorted(holders)
    return NameTable(
        pack_lines(key for key, _ in keyed),
        pack_lines(spelling for _, spelling in keyed),
        np.array([len(main_words(spelling)) for _, spelling in keyed], np.int32),
        np.array([len(spelling) for _, spelling in keyed], np.int32),
        Groups.of([owners[spelling] for _, spelling in keyed]),
        pack_lines(words),
        Groups.of([holders[word] for word in words]),
    )


class Names:
    """Searches a NameTable for folded queries, and gives the numbers of spellings."""

    def __init__(self, table: NameTable) -> None:
        self.table = table
        self.keys, self.spellings, self.words = map(unpack_lines, (table.keys, table.spellings, table.words))

    @cached_property
    def key_set(self) -> frozenset[str]:
        return frozenset(self.keys)

    def exactly(self, key: str) -> range:
        return range(bisect.bisect_left(self.keys, key), bisect.bisect_right(self.keys, key))

    def closely(self, query: str) -> Iterator[tuple[Fit, list[int]]]:
        """Equally good matches that need no letter changed, best first. An exact name costs a binary search."""
        yield Fit.EXACT, list(self.exactly(name_key(query)))
        found = np.flatnonzero(self._holding(main_words(query)))
        found = found[np.argsort(self.table.lengths[found], kind="stable")]
        is_whole = self._is_whole(query, found)
        yield Fit.SAME_WORDS, self._agreeing(query, found[is_whole].tolist())
        yield Fit.SOME_WORDS, self._agreeing(query, found[~is_whole].tolist())

    def roughly(self, query: str) -> Iterator[tuple[Fit, list[int]]]:
        near = sorted(chain(self._by_words(query), self._by_letters(query)))
        for (fit, _), equals in groupby(near, key=lambda match: match[:2]):
            yield fit, self._agreeing(query, sorted((match[2] for match in equals), key=self.table.lengths.item))
        similar = process.extract(
            query, self.spellings, scorer=fuzz.ratio, score_cutoff=MIN_SIMILARITY, limit=MAX_SIMILAR
        )
        yield from ((Fit.SIMILAR, [spelling]) for *_, spelling in similar)

    def completing(self, query: str) -> Iterator[Ints]:
        """Those whose words the query begins to spell: first the names that start so, then the others."""
        *done, begun = query.split()
        found = self._holding(main_words(" ".join(done))) & self._marked(self._known(begun, prefix=True))
        starts = np.zeros_like(found)
        for key in {name_key(query), name_key(" ".join(done)) + begun}:
            starts[starting_with(key, self.keys)] = True
        for tier in (np.flatnonzero(found & starts), np.flatnonzero(found & ~starts)):
            yield tier[np.argsort(self.table.lengths[tier], kind="stable")].astype(np.int32)

    def misspelt_as(self, word: str, allowed: int) -> list[tuple[int, int]]:
        """(errors, known word)"""
        found = process.extract(word, self.words, scorer=OSA.distance, score_cutoff=allowed, limit=None)
        return [(int(errors), number) for _, errors, number in found]

    def _known(self, word: str, *, prefix: bool = False) -> list[int]:
        if UNSPACED_LETTER.match(word):
            return [number for number, known in enumerate(self.words) if word in known]
        same = [
            number for number in starting_with(shorten(word), self.words)[:1] if self.words[number] == shorten(word)
        ]
        return [*same, *starting_with(word, self.words)] if prefix else same

    def _marked(self, words: list[int]) -> np.ndarray:
        holds = np.zeros(len(self.keys), bool)
        holds[self.table.spellings_by_word.gather(words)] = True
        return holds

    def _holding(self, words: list[str]) -> np.ndarray:
        holds = np.ones(len(self.keys), bool)
        for word in words:
            holds &= self._marked(known) if (known := self._known(word)) else False
            if not known:
                break
        return holds

    def _is_whole(self, query: str, spellings: np.ndarray) -> np.ndarray:
        # Counting words does not show that a run of unspaced letters is only part of a longer one.
        longest = len(query) if UNSPACED_LETTER.search(query) else np.inf
        has_no_other = self.table.word_counts[spellings] == len(set(main_words(query)))
        return has_no_other & (self.table.lengths[spellings] <= longest)

    def _agreeing(self, query: str, spellings: list[int]) -> list[int]:
        checked = [
            spelling for spelling in spellings[:MOST_CHECKED] if not contradicts(query, self.spellings[spelling])
        ]
        return checked + spellings[MOST_CHECKED:]

    def _by_letters(self, query: str) -> Iterator[tuple[Fit, int, int]]:
        """The whole name with a few letters wrong, whether or not they spoil a word that has a short form."""
        numbers = NUMBER.findall(abbreviate(query))
        for text, names in ((name_key(query), self.keys), (query, self.spellings)):
            allowed = typos_allowed(squeeze(text))
            for _, errors, spelling in process.extract(
                text, names, scorer=OSA.distance, score_cutoff=allowed, limit=None
            ):
                if errors and numbers == NUMBER.findall(abbreviate(self.spellings[spelling])):
                    yield Fit.TYPO, int(errors), spelling

    def _by_words(self, query: str) -> Iterator[tuple[Fit, int, int]]:
        """Names that hold something like every word of the query, in any order."""
        errors = np.zeros(len(self.keys))
        for word in set(main_words(query)):
            errors += self._errors_by_spelling(word)
            if np.isinf(errors).all():
                return
        found = np.flatnonzero(np.isfinite(errors) & (errors > 0))
        found = found[np.argsort(errors[found], kind="stable")[:MOST_CHECKED]]
        is_typo = self._is_whole(query, found) & (errors[found] <= typos_allowed(squeeze(query)))
        for spelling, typo in zip(found.tolist(), is_typo, strict=True):
            yield Fit.TYPO if typo else Fit.SOME_WORDS_ROUGHLY, int(errors[spelling]), spelling

    def _errors_by_spelling(self, word: str) -> np.ndarray:
        """How many letters must change for each spelling to hold `word`; infinite if too many."""
        like = [(0, known) for known in self._known(word)]
        if not (NUMBER.search(shorten(word)) or UNSPACED_LETTER.match(word)):
            # One word of several may be a letter shorter than a name that stands alone.
            like += self.misspelt_as(word, typos_allowed(word + " "))
            longer = starting_with(word, self.words) if len(word) >= MIN_PREFIX else ()
            like += [(len(self.words[known]) - len(word), known) for known in longer]
        errors = np.full(len(self.keys), np.inf)
        for wrong, equals in groupby(sorted(like, reverse=True), key=lambda pair: pair[0]):
            errors[self.table.spellings_by_word.gather([known for _, known in equals])] = wrong
        return errors
