"""Given the words that name a street or a place, tell what all the others are.

Towns and postcodes are those that the map knows. Only the words for flats and floors come from a list.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from navplanner.streets.places.areas import PostcodeBook, Town, shape_of
from navplanner.streets.places.house_numbers import BUILDING_WORDS, SUFFIXES, number_key
from navplanner.streets.places.short_forms import COMPASS
from navplanner.streets.places.table import Rank, Towns
from navplanner.streets.places.typed_text import TypedText
from navplanner.streets.places.words import abbreviates, shorten


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FLOORS = _words("floor fl flr level etage stock og piano piso planta andar krs kerros sal tr эт этаж")
UNITS = FLOORS | _words(
    "flat apt apartment unit suite ste room rm bldg building block lot office shop box app appt appartement "
    "bat batiment whg wohnung top int interno scala sc esc escalier escalera puerta pta apto ap sala loja bloco lgh "
    "as bus кв квартира оф офис подъезд под пом помещение комн"
)
POSITIONS = _words(
    "ground basement rear front left right upper lower penthouse tv th mf st kl eg dg ug links rechts li re hh vh "
    "izq izda izquierda dcha der derecha bajo esq esquerdo dto dt dir direito frente rc rdc hs"
)
# These could be a flat or a province, but Upper Ashby and St Ashby are other towns than Ashby.
TOWN_PREFIXES = _words("upper lower st ste mt ft n s e w")
LINKS = _words("in near nr cedex г гор город 市 省 区 县 镇")
SIGNS = _words("n num numero number civico")
SHORT_CODE = re.compile(r"\d{1,4}[^\W\d]{0,2}|[^\W\d]\d{0,3}")
BUILDING = re.compile(rf"(?:{'|'.join(BUILDING_WORDS)}|[kc])\d+\w?")
LETTERED_POSTCODE = re.compile(r"[a-z]{1,2}\d[a-z\d]{0,3}|\d[a-z]{2}|\d[a-z]\d")
LONGEST_CODE, LEAST_POSTCODE = 3, 4


class Number(NamedTuple):
    key: str
    text: str
    has_flat: bool = False
    """Whether a lone letter ends it and a number follows, as a staircase and a flat do."""
    leads_other_words: bool = False
    """Whether a comma parts it from the street, and none from the words after it."""


@dataclass
class Parts:
    subject: range
    number: Number | None = None
    towns: list[Town] = field(default_factory=list)
    postcode: list[str] = field(default_factory=list)
    is_abroad: bool = False
    unchecked: list[str] = field(default_factory=list)
    """A province's code or a country, where the map knows none."""
    unknown: list[range] = field(default_factory=list)
    """A landmark, an addressee, or a town that is not on the map."""


class PartsReader:
    """Reads one text, once for each guess at its subject."""

    def __init__(self, typed: TypedText, towns: Towns, book: PostcodeBook) -> None:
        self._typed, self._words, self._towns, self._book = typed, typed.words, towns, book
        self.town_spans = {
            span: towns.by_key[key]
            for span, key in typed.keys.items()
            if key in towns.by_key and typed.are_together(span[0], span[-1])
        }

    def around(self, subject: range, is_mapped: Callable[[str], bool] | None = None) -> Parts | None:
        """None where a word beside the subject may belong to it. Only a street, with `is_mapped`, takes a number."""
        self._parts = parts = Parts(subject)
        self._free = [at not in subject for at in self._typed.everything]
        self._in_town: set[int] = set()
        for span, localities in self.town_spans.items():
            if all(self._free[span.start : span.stop]):
                parts.towns.append(Town(self._typed.quoted(self._take(span)), localities))
                self._in_town.update(span)
        self._take_units()
        if is_mapped:
            self._take_number(is_mapped)
        self._take_postcode()
        return parts if all(map(self._take_rest, list(self._free_runs()))) else None

    def _take(self, span: range) -> range:
        self._free[span.start : span.stop] = [False] * len(span)
        return span

    def _text(self, at: int) -> str:
        """Of a word that is still free."""
        return self._words[at].text if 0 <= at < len(self._words) and self._free[at] else ""

    def _beside(self, at: int, step: int) -> str:
        return self._text(at + step) if self._typed.are_together(at, at + step) else ""

    def _free_runs(self) -> Iterator[range]:
        for start in (at for at, is_free in enumerate(self._free) if is_free and not self._beside(at, -1)):
            stop = start + 1
            while self._beside(stop - 1, 1):
                stop += 1
            yield range(start, stop)

    def _take_units(self) -> None:
        """Those that say what they are, so that their numbers are not taken for the house's."""
        for at, word in enumerate(self._words):
            text, before, after = self._text(at), self._beside(at, -1), self._beside(at, 1)
            is_ordinal = shorten(before).isdigit() and (not before.isdigit() or self._words[at - 1].is_cut)
            if (
                text in FLOORS and (is_ordinal or (SHORT_CODE.fullmatch(before) and not SHORT_CODE.fullmatch(after)))
            ) or (text in FLOORS and before in POSITIONS):
                self._take(range(at - 1, at + 1))
            elif text in UNITS and SHORT_CODE.fullmatch(after) and not self._ends_a_name(at):
                is_joined = self._beside(at + 1, 1) and self._words[at + 2].gap in ("-", "/", ".")
                self._take(range(at, at + 2 + bool(is_joined)))
            elif (
                text and "#" in word.gap and at > self._parts.subject.stop - self._has_number_before()
            ) or text in LINKS:
                self._take(range(at, at + 1))

    def _ends_a_name(self, at: int) -> bool:
        """As in "Post Office 12 High Street", where the number is the house's."""
        leads_subject = at + 2 == self._parts.subject.start and self._typed.are_together(at, at + 2)
        return leads_subject and self._beside(at, -1).isalpha()

    def _has_number_before(self) -> bool:
        return self._text(self._parts.subject.start - 1)[:1].isdigit()

    def _take_number(self, is_mapped: Callable[[str], bool]) -> None:
        """The one beside the street, unless that is a postcode. A comma between them makes it second choice."""
        subject, together = self._parts.subject, self._typed.are_together
        signed = subject.stop + (self._text(subject.stop) in SIGNS and self._text(subject.stop + 1)[:1].isdigit())
        starts = (at for at in range(max(subject.start - 6, 0), subject.start) if self._text(at)[:1].isdigit())
        before = [span for span in map(self._number_from, starts) if span.stop == subject.start][:1]
        after = [self._number_from(signed)] if self._text(signed)[:1].isdigit() else []
        leads = [span for span in before if together(span[-1], subject.start)]
        follows = [span for span in after if together(subject[-1], subject.stop)]

        def is_postcode(span: range) -> bool:
            is_known = bool(self._book.matching(self._typed.texts[span.start : span.stop]))
            is_long = self._looks_like_postcode(span) or (
                is_known and len(self._words[span.start].text) >= LEAST_POSTCODE
            )
            return is_long and (is_known or not is_mapped(self._key(span)))

        houses = [span for span in leads + follows if not is_postcode(span)] + leads
        houses += [span for span in after + before if not is_postcode(span)]
        for span in houses[:1]:
            self._take(range(subject.stop, span.stop) if span in after else span)
            is_staircase = len(span) == 2 and self._words[span[-1]].text.isalpha()
            has_flat = is_staircase and (
                self._beside(span[-1], 1).isdigit() or self._typed.texts[span.stop :][:1] == ["as"]
            )
            leads_other_words = span in after and span not in follows and self._beside(span[-1], 1).isalpha()
            self._parts.number = Number(self._key(span), self._typed.quoted(span), has_flat, leads_other_words)

    def _key(self, span: range) -> str:
        words = self._words[span.start : span.stop]
        return number_key(words[0].text + "".join(word.gap + word.text for word in words[1:]))

    def _number_from(self, start: int) -> range:
        stop, has_letter = start + 1, not self._words[start].text.isdigit()
        while text := self._text(stop):
            is_together, gap = self._typed.are_together(stop - 1, stop), self._words[stop].gap
            if (
                text in {*BUILDING_WORDS, "k", "c"}
                and SHORT_CODE.fullmatch(self._beside(stop, 1))
                and (text in BUILDING_WORDS or has_letter)
            ) or (is_together and stop == start + 1 and self._is_half(stop)):
                stop += 1
            elif BUILDING.fullmatch(text) or (text[0] in BUILDING_WORDS and len(text) == 2 and is_together):
                pass
            elif is_together and not has_letter and (text in SUFFIXES or (len(text) == 1 and text.isalpha())):
                has_letter = True
            elif not (gap in ("-", "/") and text[0].isdigit() and stop == start + 1):
                break
            stop += 1
        return range(start, stop)

    def _is_half(self, at: int) -> bool:
        return (self._text(at), self._text(at + 1)) == ("1", "2") and self._words[at + 1].gap == "/"

    def _looks_like_postcode(self, span: range) -> bool:
        texts = self._typed.texts[span.start : span.stop]
        code, shapes = "".join(texts), self._book.shapes
        if shape_of(code) in shapes or shape_of(texts[0]) in shapes:
            return len(code) >= LEAST_POSTCODE
        if span.start - 1 in self._in_town and self._book.may_be_district(code):
            return True
        if texts[0].isdigit():
            return len(texts[0]) >= LEAST_POSTCODE + bool(shapes) or shape_of(" ".join(texts)) in (
                "99a999",
                "999a99",
                "9999a999",
            )
        return len(code) >= LEAST_POSTCODE and all(map(LETTERED_POSTCODE.fullmatch, texts))

    def _take_postcode(self) -> None:
        """One that the map has, or else one that looks like it."""
        starts = [at for at in self._typed.everything if self._text(at) and not self._text(at).isalpha()]
        pairs, singles = (
            [range(at, at + 2) for at in starts if self._beside(at, 1)],
            [range(at, at + 1) for at in starts],
        )
        for spans, is_one in product((pairs, singles), (self._is_known_postcode, self._is_other_postcode)):
            for span in filter(is_one, spans):
                self._parts.postcode = self._typed.texts[self._take(span).start : span.stop]
                return

    def _is_known_postcode(self, span: range) -> bool:
        """A short number is more likely a flat, unless a spreadsheet has dropped zeros from it."""
        texts = self._typed.texts[span.start : span.stop]
        is_clear = len("".join(texts)) >= LEAST_POSTCODE or not texts[0].isdigit() or span.start - 1 in self._in_town
        is_longer = len(span) == 2 and self._is_one_code(span) and self._book.matching(texts)
        return is_clear and bool(self._book.exactly(texts) or is_longer)

    def _is_other_postcode(self, span: range) -> bool:
        return (len(span) == 1 or self._is_one_code(span)) and self._looks_like_postcode(span)

    def _is_one_code(self, pair: range) -> bool:
        first, second = self._words[pair.start : pair.stop]
        if first.text.isdigit():
            return second.text.isdigit() and (second.gap == "-" or (len(first.text), len(second.text)) == (3, 2))
        return bool(LETTERED_POSTCODE.fullmatch(second.text))

    def _take_rest(self, run: range) -> bool:
        """Whether these words can be something other than more of the subject's name or of a town's."""
        parts, together = self._parts, self._typed.are_together
        edges = [
            (inner, outer) for inner, outer in ((run[0], run[0] - 1), (run[-1], run.stop)) if together(inner, outer)
        ]
        touching = [self._words[inner].text for inner, outer in edges if outer in parts.subject]
        adjoins_town = any(outer in self._in_town for _, outer in edges)
        texts = self._typed.texts[run.start : run.stop]
        starts_part = not together(run[0] - 1, run[0])
        if starts_part and adjoins_town and len(run) == 1 and texts[0] in TOWN_PREFIXES:
            parts.unknown.append(run)
            return bool(parts.postcode)
        if not any(text.isalpha() and (len(text) > 1 or text in COMPASS) for text in touching):
            is_unit = all(text in UNITS or text in POSITIONS or SHORT_CODE.fullmatch(text) for text in texts)
            if is_unit and (parts.number or not (touching or any(map(str.isdigit, texts)))):
                return True
        for cut in range(run.start + 1, run.stop + 1)[::-1]:
            if self._take_region(range(run.start, cut), may_be_code=not touching):
                return cut == run.stop or self._take_rest(range(cut, run.stop))
        parts.unknown.append(run)
        return not touching and (not adjoins_town or bool(parts.postcode))

    def _take_region(self, span: range, *, may_be_code: bool) -> bool:
        """A country, the code of a state or province, or the name of one whose code the map has."""
        parts, key, towns = self._parts, self._typed.key(span), self._towns
        text = "".join(self._typed.texts[span.start : span.stop])
        is_placed = parts.towns or parts.postcode
        if not text.isalpha() or text.upper() in towns.countries:
            return text.isalpha() and may_be_code
        regions = (each.name.lower() for each in towns.localities if each.rank == Rank.REGION and len(each.name) == 2)
        is_code = len(text) < LONGEST_CODE + (len(span) == 1 and bool(parts.postcode))
        country = towns.country_by_key.get(key)
        if country and towns.countries:
            parts.is_abroad |= country not in towns.countries
        elif country or (may_be_code and is_code and (is_placed or parts.unknown)):
            parts.unchecked.append(self._typed.quoted(span))
        else:
            return bool(
                may_be_code and is_placed and len(span) <= 2 and any(abbreviates(code, text) for code in regions)
            )
        return True
