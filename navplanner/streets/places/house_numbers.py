"""House numbers as maps and people write them: 12, 12 a, 4bis, 48-50, 12/13, 9 1/2, 27А с1."""

import re
from functools import lru_cache

from navplanner.streets.places.words import plain

BUILDING_WORDS = {"корпус": "к", "корп": "к", "кор": "к", "к": "к", "строение": "с", "стр": "с", "с": "с"}
SUFFIXES = {"bis", "ter", "quater"}
BUILDING_WORD = re.compile("|".join(BUILDING_WORDS))
# Cyrillic numbers are often typed with the Latin letters that look or sound the same.
LOOKALIKES = str.maketrans("абекс", "abekc", " .,#")
BEFORE_A_LETTER = re.compile(r"[-/](?=[^\W\d])")
SPAN = re.compile(r"(\d{1,6})([-/])(\d{1,6})")
HALF = re.compile(r"(?<=\d)[- ]+1/2")
LEADING = re.compile(r"\d{1,9}")
FLOOR_OR_REMARK = re.compile(r"\d*\.|[^\W\d]")
WIDEST_RANGE = 40


def number_key(folded: str) -> str:
    """Equal for all the ways to write one number."""
    short = BUILDING_WORD.sub(lambda word: BUILDING_WORDS[word[0]], HALF.sub("½", folded))
    return BEFORE_A_LETTER.sub("", short.translate(LOOKALIKES)).lstrip("0") or "0"


def value_of(key: str) -> int:
    """Its place along the street, or -1."""
    return int(digits[0]) if (digits := LEADING.match(key)) else -1


def covered_by(key: str) -> list[str]:
    """The numbers in a range. 29/16 is none: its second number is a flat, or that on the street round the corner."""
    if not (span := SPAN.fullmatch(key)):
        return []
    first, last = int(span[1]), int(span[3])
    if not (abs(last - first) <= 2 or (span[2] == "-" and 0 < last - first <= WIDEST_RANGE)):
        return []
    first, last = sorted((first, last))
    return [str(number) for number in range(first, last + 1, 1 if (last - first) % 2 else 2)]


@lru_cache(4096)
def mapped_keys(tag: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The numbers that `addr:housenumber` gives, and those that it only takes in."""
    first, *others = (part.strip() for part in plain(tag).split(","))
    parts = [first, *(part for part in others if not FLOOR_OR_REMARK.match(part))]
    keys = tuple(dict.fromkeys(map(number_key, (plain(tag), *filter(None, parts)))))
    corners = [span[1] for key in keys if (span := SPAN.fullmatch(key)) and span[2] == "/"]
    return keys, (*corners, *(number for key in keys for number in covered_by(key)))
