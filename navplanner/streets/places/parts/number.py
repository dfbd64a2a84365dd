"""Find the house number: the one beside the street, unless that is a postcode."""

import re
from collections.abc import Callable
from typing import NamedTuple

from navplanner.streets.places.areas import PostcodeBook
from navplanner.streets.places.house_numbers import BUILDING_WORDS, SUFFIXES, covered_by, number_key
from navplanner.streets.places.parts.free_words import FreeWords
from navplanner.streets.places.parts.postcode import LEAST_LENGTH, looks_like_postcode
from navplanner.streets.places.parts.units import SHORT_CODE
from navplanner.streets.places.short_forms import ENGLISH_TYPES
from navplanner.streets.places.words import UNSPACED

SIGNS = {"n", "num", "numero", "number", "civico"}
LETTER = re.compile(rf"[^\W\d{UNSPACED}]")
BUILDING = re.compile(rf"(?:{'|'.join(BUILDING_WORDS)}|[kc])\d+\w?")
MOST_WORDS = 6

IsMapped = Callable[[str], bool]
"""Whether the street has a house with this key."""


class Number(NamedTuple):
    key: str
    text: str
    has_flat: bool = False
    """Whether a lone letter ends it and a number follows, as a staircase and a flat do."""
    leads_other_words: bool = False
    """Whether a comma parts it from the street, and none from the words after it."""


def take_number(free: FreeWords, book: PostcodeBook, is_mapped: IsMapped) -> Number | None:
    """A comma between it and the street makes a number second choice."""
    street = free.subject
    starts = (at for at in range(max(street.start - MOST_WORDS, 0), street.start) if free.text(at)[:1].isdigit())
    before = [span for at in starts if (span := _number_from(free, at)).stop == street.start][:1]
    signed = street.stop + (free.text(street.stop) in SIGNS)
    after = [_number_from(free, signed)] if free.text(signed)[:1].isdigit() else []
    leads = [span for span in before if free.together(span[-1], street.start)]
    follows = [span for span in after if free.together(street[-1], street.stop)]
    houses = [span for span in leads + follows + after + before if not _is_a_postcode(free, book, span, is_mapped)]
    if not (spans := [span for span in houses if span in leads + follows] + leads + houses):
        return None

    span = spans[0]
    free.take(range(street.stop, span.stop) if span in after else span)
    if span in leads and _starts_with_flat(free, span, is_mapped):
        span = span[1:]
    is_staircase = len(span) == 2 and free.texts(span)[1].isalpha()
    flat_follows = free.beside(span[-1], 1).isdigit() or free.typed.texts[span.stop :][:1] == ["as"]
    leads_other_words = span in after and span not in follows and free.beside(span[-1], 1).isalpha()
    return Number(_key(free, span), free.typed.quoted(span), is_staircase and flat_follows, leads_other_words)


def _key(free: FreeWords, span: range) -> str:
    first, *others = free.words[span.start : span.stop]
    return number_key(first.text + "".join(word.gap + word.text for word in others))


def _is_a_postcode(free: FreeWords, book: PostcodeBook, span: range, is_mapped: IsMapped) -> bool:
    texts, key = free.texts(span), _key(free, span)
    could_be = looks_like_postcode(free, book, span) and "/" not in key and not is_mapped(key)
    if len(span) > 1 or len(key) > LEAST_LENGTH:
        return could_be or (len(texts[0]) >= LEAST_LENGTH and bool(book.matching(texts)))
    # Many houses have four digits, so such a code must be on the map, or lead other words in a part of its own.
    leads_words = free.together(span.start, span.stop) and not any(free.together(span.start, at) for at in free.subject)
    return len(texts[0]) >= LEAST_LENGTH and (book.has_whole(key) or (could_be and (leads_words or key != texts[0])))


def _starts_with_flat(free: FreeWords, span: range, is_mapped: IsMapped) -> bool:
    """3/12 George Street and 5-100 King Street West are flats, where English is spoken and no house has both."""
    texts, key = free.texts(span), _key(free, span)
    is_english = not ENGLISH_TYPES.keys().isdisjoint(free.texts(free.subject[1:]))
    if not (is_english and len(span) == 2 and texts[0].isdigit() and texts[1][0].isdigit()) or is_mapped(key):
        return False
    # 32-15 is a house in Queens, and 8-12 may be a range.
    return "/" in key or not (len(texts[0]) == len(texts[1]) or (covered_by(key) and not is_mapped(texts[1])))


def _number_from(free: FreeWords, start: int) -> range:
    stop, has_letter = start + 1, not free.text(start).isdigit()
    while text := free.text(stop):
        is_together, is_second = free.together(stop - 1, stop), stop == start + 1
        names_building = text in BUILDING_WORDS or (has_letter and text in ("k", "c"))
        is_half = (
            is_together and is_second and (text, free.text(stop + 1)) == ("1", "2") and free.words[stop + 1].gap == "/"
        )
        if is_half or (names_building and SHORT_CODE.fullmatch(free.beside(stop, 1))):
            stop += 1
        elif BUILDING.fullmatch(text) or (text[0] in BUILDING_WORDS and len(text) == 2 and is_together):
            pass
        elif is_together and not has_letter and (text in SUFFIXES or _is_its_letter(free, stop, start)):
            has_letter = True
        elif not (is_second and free.words[stop].gap in ("-", "/") and text[0].isdigit()):
            break
        stop += 1
    return range(start, stop)


def _is_its_letter(free: FreeWords, at: int, start: int) -> bool:
    """That in "200 r/c" starts a floor, and one after 27/29 a flat."""
    starts_floor = free.beside(at, 1).isalpha() and free.words[at + 1].gap == "/"
    has_two = at > start + 1 and free.words[start + 1].gap == "/"
    return bool(LETTER.fullmatch(free.text(at))) and not (starts_floor or has_two)
