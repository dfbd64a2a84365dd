"""Reduce a name to what matters when two are compared."""

import re
import unicodedata
from functools import cache

# Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. In other scripts a mark is a letter.
ACCENT = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670\u00ad]")
# Letters that Unicode does not take apart.
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
# Thai, Lao, Myanmar, Khmer, kana, Chinese and Korean, where a word may stand inside a run of letters.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
WORD = re.compile(f"[{UNSPACED}]+|[^ {UNSPACED}]+")
UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
NUMBER_SIGN = re.compile(r"\b(?:no|n o|nr|д|дом) +(?=\d)|(?<=\d)[号號]")
GAP = re.compile(r"(?<!\d) | (?!\d)")
DIGITS = re.compile(r"\d+")
NUMBER = re.compile(r"\d+(?:[a-z]\b)?")
# One of these in place of another makes another street, not a typo: Louis II, Avenue B, NE 5th, 中山东路.
MARKER = re.compile(r"\b(?:[ivx]+|[a-z]|[ns][ew])\b|[〇一二三四五六七八九十东東西南北]")

SHORT_FORMS = {
    "st": "street saint",
    "ste": "sainte",
    "sta": "santa",
    "av": "avenue avenida ave",
    "bd": "boulevard blvd",
    "rd": "road",
    "dr": "drive doctor doutor docteur",
    "ln": "lane",
    "ct": "court",
    "pl": "place",
    "sq": "square",
    "hwy": "highway",
    "pkwy": "parkway",
    "mt": "mount",
    "r": "rua rue",
    "tv": "travessa",
    "str": "strasse",
    "n": "north",
    "s": "south",
    "e": "east",
    "w": "west",
    "ne": "northeast",
    "nw": "northwest",
    "se": "southeast",
    "sw": "southwest",
    "ул": "улица",
    "пер": "переулок",
    "пр": "проспект",
    "пл": "площадь",
}
SHORT_FORM = {word: short for short, words in SHORT_FORMS.items() for word in words.split()}
LITTLE_WORDS = re.compile("the|of|and|de[sl]?|d[aou]s?|di|l[ae]s?|el|et")


def fold(text: str) -> str:
    """Words in lower case, without accents or punctuation, one space apart."""
    letters = "".join(map(_fold_character, unicodedata.normalize("NFKD", text).casefold()))
    return " ".join(WORD.findall(NUMBER_SIGN.sub(" ", unicodedata.normalize("NFC", letters))))


@cache
def _fold_character(character: str) -> str:
    if ACCENT.match(character):
        return ""
    if character.isdecimal():
        return str(int(character))
    return PLAIN_LETTERS.get(character, character) if unicodedata.category(character)[0] in "LMN" else " "


def shorten(word: str) -> str:
    return SHORT_FORM.get(word) or word.replace("strasse", "str")


def abbreviate(folded: str) -> str:
    return " ".join(map(shorten, folded.split()))


def squeeze(folded: str) -> str:
    """Without spaces, except between numbers: Montecarlo is Monte Carlo, but 1 2 is not 12."""
    return GAP.sub("", folded)


def name_key(folded: str) -> str:
    """Equal for all the ways to write one name."""
    return squeeze(abbreviate(folded))


def main_words(folded: str) -> list[str]:
    words = folded.split()
    return [word for word in words if not LITTLE_WORDS.fullmatch(word)] or words


def typos_allowed(text: str) -> int:
    # A character of an unspaced script says about as much as two letters.
    length = len(text) + len(UNSPACED_LETTER.findall(text))
    shortest = 7 if length > len(text) else 5
    return (length >= shortest) + (length >= 12) + (length >= 24)


def contradicts(query: str, name: str) -> bool:
    """Whether the query holds a number, a letter or a compass point that the name does not."""
    numbers = iter(NUMBER.findall(name))
    if not all(number in numbers for number in NUMBER.findall(query)):
        return True
    # A lone letter may also be what a typo left of a little word.
    leftovers = "".join(filter(LITTLE_WORDS.fullmatch, name.split()))
    return not set(MARKER.findall(abbreviate(query))) <= {*MARKER.findall(abbreviate(name)), *leftovers}
