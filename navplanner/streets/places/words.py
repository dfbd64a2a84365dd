"""Reduce a name to what matters when two are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from navplanner.streets.places.short_forms import (
    CONTRACTIONS,
    DAYS,
    LITTLE_WORDS,
    MONTHS,
    SHORT_FORMS,
    STREET_TYPES,
    TENS,
    UNITS,
)

# Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. In other scripts a mark is a letter.
ACCENT = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670\u00ad]")
# Letters that Unicode does not take apart.
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
# How a keyboard without these letters spells them.
DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
MARKS = {mark: marks[0] for marks in (",;、()|\n\t", "-‐‑–—−", "&+@", ".", "/", "#") for mark in marks}
# Thai, Lao, Myanmar, Khmer, kana, Chinese and Korean, where a word may stand inside a run of letters.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
SPACED_WORD = f"[^-,&./# {UNSPACED}]+"
WORD = re.compile(f"[{UNSPACED}]+|{SPACED_WORD}")
UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
NUMBER_SIGN = re.compile(
    r"\b(?:no|n\.? ?o|nr|д|дом|вл|владение)\b[. ]+(?=(?:вл?\.? ?)?\d)|\b(?:no|д|вл?)(?=\d)|(?<=\d)[号號]"
)
CONTRACTION = re.compile(r"\b(\w\w?)[-.](\w\w\w?|[тдр])\b")
SPELLED_ORDINAL = re.compile(rf"\b({'|'.join(TENS)})[- ]?({'|'.join(UNITS)})\b")
SPELLED_DAY = re.compile(rf"\b(?:{'|'.join(DAYS)})(?= (?:de )?(?:{MONTHS.replace(' ', '|')})\b)")
NO_NUMBER = re.compile(r"\bs(?: ?/ ?no?|\.?n\.?c)\b")
HYPHENATED_ENDING = re.compile(r"(?<=\d)-(?=(?:[аь]?я|[иыо]?и|го)\b)")
ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th|er|[ei]?re|e|eme|de|[oa]|[аь]?я|[иыо]?и|го)")
GAP = re.compile(r"(?<!\d) | (?!\d)")
DIGITS = re.compile(r"\d+")
NUMBER = re.compile(r"\d+(?:[a-z]\b)?")
# One of these in place of another makes another street, not a typo: Louis V, Avenue B, NE 5th, 中山东路.
MARKER = re.compile(r"\b(?:[a-z]|[ns][ew])\b|[〇一二三四五六七八九十东東西南北]")


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if ACCENT.match(character):
            folded = ""
        elif character.isdecimal():
            folded = str(int(character))
        elif unicodedata.category(character)[0] in "LMN":
            folded = PLAIN_LETTERS.get(character, character)
        else:
            folded = MARKS.get(character, " ")
        return self.setdefault(code, folded)


_FOLDING = _Folding()


def plain(text: str) -> str:
    """In lower case and without accents, with one of each sort of punctuation mark."""
    text = unicodedata.normalize("NFKD", text.replace("½", " 1/2"))  # or else 9½ would start with 91
    text = unicodedata.normalize("NFC", text.casefold().translate(_FOLDING))
    text = CONTRACTION.sub(lambda cut: cut[1] + cut[2] if cut[1] + cut[2] in CONTRACTIONS else cut[0], text)
    text = SPELLED_ORDINAL.sub(lambda words: f"{TENS.index(words[1]) + 2}{UNITS.index(words[2]) + 1}th", text)
    text = SPELLED_DAY.sub(lambda day: DAYS[day[0]], NO_NUMBER.sub(" ", text))
    return NUMBER_SIGN.sub(" ", HYPHENATED_ENDING.sub("", text))


def fold(text: str) -> str:
    """Plain words, one space apart."""
    return " ".join(WORD.findall(plain(text)))


def spellings_of(name: str) -> list[str]:
    """Folded, and with ü as ue too."""
    return [fold(name)] if name.isascii() else [*dict.fromkeys([fold(name), fold(name.lower().translate(DIGRAPHS))])]


@lru_cache(1 << 16)
def shorten(word: str) -> str:
    if ordinal := ORDINAL.fullmatch(word):
        # 4a and 4e may be a block or a gate as well, so they stay apart from each other.
        return word if word[-1] == "a" else ordinal[1]
    return SHORT_FORMS.get(word) or word.replace("strasse", "str").replace("straat", "str")


def abbreviate(folded: str) -> str:
    return " ".join(map(shorten, folded.split()))


def squeeze(folded: str) -> str:
    """Without spaces, except between numbers: Montecarlo is Monte Carlo, but 1 2 is not 12."""
    return GAP.sub("", folded)


def name_key(folded: str) -> str:
    """Equal for all the ways to write one name."""
    return squeeze(abbreviate(folded))


def orderless_key(words: Iterable[str]) -> str:
    """Equal in any order of the words, and with or without the little ones."""
    return " ".join(sorted(shorten(word) for word in words if word not in LITTLE_WORDS))


def main_words(folded: str) -> list[str]:
    words = folded.split()
    return [word for word in words if word not in LITTLE_WORDS] or words


def typos_allowed(text: str) -> int:
    # A character of an unspaced script says about as much as two letters.
    length = len(text) + len(UNSPACED_LETTER.findall(text))
    shortest = 7 if length > len(text) else 5
    return (length >= shortest) + (length >= 12) + (length >= 24)


def abbreviates(short: str, word: str) -> bool:
    """Whether it keeps the word's first letter, and some others in their order."""
    letters = iter(word)
    return short[0] == word[0] and all(letter in letters for letter in short)


def contradicts(query: str, name: str) -> bool:
    """Whether the query holds a number, a letter, a compass point or a type of street that the name does not."""
    short_query, short_name = abbreviate(query), abbreviate(name)
    numbers = iter(NUMBER.findall(short_name))
    if not all(number in numbers for number in NUMBER.findall(short_query)):
        return True
    asked, named = ({word for word in text.split() if word in STREET_TYPES} for text in (short_query, short_name))
    if asked and named and asked.isdisjoint(named):
        return True
    # A lone letter may also be what a typo left of a little word.
    leftovers = "".join(word for word in name.split() if word in LITTLE_WORDS)
    return not set(MARKER.findall(short_query)) - asked <= {*MARKER.findall(short_name), *leftovers}
