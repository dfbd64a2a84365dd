"""Find the postcode: one that the map has, or else one that looks like it."""

import re
from itertools import product

from navplanner.streets.places.areas import PostcodeBook, shape_of
from navplanner.streets.places.parts.free_words import FreeWords

LETTERED = re.compile(r"[a-z]{1,2}\d[a-z\d]{0,3}|\d[a-z]{2}|\d[a-z]\d")
TWO_NUMBERS = re.compile(r"\d\d \d{3}|\d{3} \d\d|\d{3} \d{4}|\d{4} \d{3}")
LEAST_LENGTH = 4


def take_postcode(free: FreeWords, book: PostcodeBook) -> list[str]:
    starts = [at for at in free.typed.everything if free.text(at) and not free.text(at).isalpha()]
    pairs = [range(at, at + 2) for at in starts if free.beside(at, 1)]
    for spans, is_one in product((pairs, [range(at, at + 1) for at in starts]), (_is_known, _is_another)):
        for span in spans:
            if is_one(free, book, span):
                return free.texts(free.take(span))
    return []


def looks_like_postcode(free: FreeWords, book: PostcodeBook, span: range) -> bool:
    texts = free.texts(span)
    code = "".join(texts)
    if shape_of(code) in book.shapes or shape_of(texts[0]) in book.shapes:
        return len(code) >= LEAST_LENGTH
    if span.start - 1 in free.in_town and book.may_be_district(code):
        return True
    if texts[0].isdigit():
        return len(texts[0]) >= LEAST_LENGTH + bool(book.shapes) or bool(TWO_NUMBERS.fullmatch(" ".join(texts)))
    return len(code) >= LEAST_LENGTH and all(map(LETTERED.fullmatch, texts))


def _is_known(free: FreeWords, book: PostcodeBook, span: range) -> bool:
    """A short number is more likely a flat, unless a spreadsheet has dropped zeros from it."""
    texts = free.texts(span)
    is_clear = len("".join(texts)) >= LEAST_LENGTH or not texts[0].isdigit() or span.start - 1 in free.in_town
    return is_clear and bool(book.exactly(texts) or (_is_one_code(free, book, span) and book.matching(texts)))


def _is_another(free: FreeWords, book: PostcodeBook, span: range) -> bool:
    return _is_one_code(free, book, span) and looks_like_postcode(free, book, span)


def _is_one_code(free: FreeWords, book: PostcodeBook, span: range) -> bool:
    if len(span) == 1:
        return True
    first, second = free.texts(span)
    if not first.isdigit():
        return bool(LETTERED.fullmatch(second))
    if second.isdigit():
        return free.words[span[1]].gap == "-" or (len(first), len(second)) == (3, 2)
    return shape_of(first + second) in book.shapes
