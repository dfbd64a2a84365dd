"""Read the parts in turn: towns, units, the house number, the postcode, and then what is left."""

from dataclasses import dataclass, field

from navplanner.streets.places.areas import PostcodeBook, Town
from navplanner.streets.places.parts.free_words import FreeWords
from navplanner.streets.places.parts.number import IsMapped, Number, take_number
from navplanner.streets.places.parts.postcode import take_postcode
from navplanner.streets.places.parts.units import could_be_a_unit, take_units
from navplanner.streets.places.short_forms import COMPASS, ENGLISH_TYPES, QUALIFIERS, STREET_TYPES
from navplanner.streets.places.table import Rank, Towns
from navplanner.streets.places.typed_text import TypedText
from navplanner.streets.places.words import abbreviates

# These could be a flat or a province, but Upper Ashby and St Ashby are other towns than Ashby.
TOWN_PREFIXES = {"upper", "lower", "st", "ste", "mt", "ft", "n", "s", "e", "w"}
TOWN_ENDINGS = set("市省区县镇")
LINKS = {"in", "near", "nr", "cedex", "г", "гор", "город", *TOWN_ENDINGS}
LONGEST_CODE = 3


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
        self._typed, self._towns, self._book = typed, towns, book
        self.town_spans = {
            span: towns.by_key[key]
            for span, key in typed.keys.items()
            if key in towns.by_key and typed.are_together(span[0], span[-1])
        }

    def around(self, subject: range, is_mapped: IsMapped | None = None) -> Parts | None:
        """None where a word beside the subject may belong to it. Only a street, with `is_mapped`, takes a number."""
        self._parts, self._free = parts, free = Parts(subject), FreeWords(self._typed, subject)
        for span, localities in self.town_spans.items():
            if free.has(span):
                parts.towns.append(Town(self._typed.quoted(free.take(span)), localities, span))
                free.in_town.update(span)
        take_units(free)
        for at in (at for at in self._typed.everything if free.text(at) in LINKS):
            free.take(range(at, at + 1))
        parts.number = take_number(free, self._book, is_mapped) if is_mapped else None
        parts.postcode = take_postcode(free, self._book)
        return parts if all(map(self._take_rest, list(free.runs()))) else None

    def _take_rest(self, run: range) -> bool:
        """Whether these words can be something other than more of the subject's name or of a town's."""
        parts, together = self._parts, self._free.together
        edges = [
            (inner, outer) for inner, outer in ((run[0], run[0] - 1), (run[-1], run.stop)) if together(inner, outer)
        ]
        touching = [self._typed.texts[inner] for inner, outer in edges if outer in parts.subject]
        adjoins_town = any(outer in self._free.in_town for _, outer in edges)
        texts = self._free.texts(run)
        starts_part = not together(run[0] - 1, run[0])
        if starts_part and adjoins_town and len(run) == 1 and texts[0] in TOWN_PREFIXES:
            parts.unknown.append(run)
            return bool(parts.postcode)
        if not any(text.isalpha() and (len(text) > 1 or text in COMPASS) for text in touching):
            is_unit = could_be_a_unit(texts)
            if is_unit and (parts.number or not (touching or any(map(str.isdigit, texts)))):
                return True
        for cut in range(run.start + 1, run.stop + 1)[::-1]:
            if self._take_region(range(run.start, cut), may_be_code=not touching):
                return cut == run.stop or self._take_rest(range(cut, run.stop))
        parts.unknown.append(run)
        return (not touching or self._is_set_apart(run)) and (not adjoins_town or bool(parts.postcode))

    def _is_set_apart(self, run: range) -> bool:
        """Without a comma, a street's type still shows where its name starts or ends."""
        subject, texts = self._parts.subject, self._typed.texts
        edge, word = (subject[0], texts[run[-1]]) if run.stop == subject.start else (subject[-1], texts[run[0]])
        could_belong = word in STREET_TYPES or word in COMPASS or QUALIFIERS.fullmatch(word)
        is_outer = (texts[edge] in ENGLISH_TYPES) == (edge == subject[-1]) and len(subject) > 1
        return bool(self._parts.number) and texts[edge] in STREET_TYPES and is_outer and not could_belong

    def _take_region(self, span: range, *, may_be_code: bool) -> bool:
        """A country, the code of a state or province, or the name of one whose code the map has."""
        parts, key, towns = self._parts, self._typed.key(span), self._towns
        text = "".join(self._free.texts(span))
        is_placed = parts.towns or parts.postcode
        if not text.isalpha() or text.upper() in towns.countries:
            return text.isalpha() and may_be_code
        is_code = len(text) < LONGEST_CODE + (len(span) == 1 and bool(parts.postcode))
        country = towns.country_by_key.get(key)
        if country and towns.countries:
            parts.is_abroad |= country not in towns.countries
            parts.unchecked += [self._typed.quoted(span)] * (len(towns.countries) > 1)
        elif country or (may_be_code and is_code and (is_placed or parts.unknown)):
            parts.unchecked.append(self._typed.quoted(span))
        else:
            follows_place = span.start > parts.subject.start and is_placed
            return bool(may_be_code and follows_place and len(span) <= 2 and self._spells_a_tagged_code(text))
        return True

    def _spells_a_tagged_code(self, text: str) -> bool:
        """Addresses give Maryland as MD. A region with a boundary has its name on the map."""
        regions = (
            each for each in self._towns.localities if each.rank == Rank.REGION and each.point and not each.is_outlined
        )
        return any(len(each.name) == 2 and abbreviates(each.name.lower(), text) for each in regions)
