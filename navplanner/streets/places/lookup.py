"""What one text means: try its readings from the most literal to the roughest, until one finds something."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice

import numpy as np

from navplanner.streets.places.areas import Area, Town
from navplanner.streets.places.binding import Binding, Search
from navplanner.streets.places.crossings import find_crossings, halves
from navplanner.streets.places.gazetteer import Found, Hit, noted, read_as
from navplanner.streets.places.kinds import kinds_called
from navplanner.streets.places.names import Fit
from navplanner.streets.places.parts.number import Number
from navplanner.streets.places.parts.reader import TOWN_ENDINGS, Parts, PartsReader
from navplanner.streets.places.place import Place
from navplanner.streets.places.short_forms import STREET_TYPES
from navplanner.streets.places.sources import Sources
from navplanner.streets.places.street_names import OMISSION
from navplanner.streets.places.table import Standing
from navplanner.streets.places.typed_text import BREAK, TypedText
from navplanner.streets.places.words import DIGITS, fold, name_key, plain
from navplanner.support.arrays import Ints

LONGEST_ROUGH_NAME, MOST_ROUGH_READINGS = 7, 60
# Only a row of many numbers can be cut in more ways.
MOST_NAME_READINGS = 200
CHINESE_STREET_TYPES = tuple("路街道巷")


class Lookup:
    """`elsewhere` gathers what would have fitted, but for the town or the postcode."""

    def __init__(self, sources: Sources, text: str) -> None:
        self._sources, self._gazetteer, self._table = sources, sources.gazetteer, sources.gazetteer.table
        self.typed = TypedText(text)
        self.elsewhere: list[Hit] = []

    def literal(self) -> list[Hit]:
        """Equally good hits that need no letter changed."""
        return self._first(
            self._very_name,
            lambda: self._on_a_street(with_unknown=False),
            self._postcode,
            self._crossing,
            lambda: self._whole(Fit.SAME_WORDS),
            lambda: self._named(Fit.SAME_WORDS),
            lambda: self._on_a_street(with_unknown=True),
        )

    def rough(self) -> list[Hit]:
        """What to try next. A name that the map has in the wrong town is not taken for a slip."""
        is_known = bool(self.elsewhere)
        worst = OMISSION + 1 if is_known else np.inf
        return self._first(
            lambda: self._on_a_rough_street(worst, numbered=True),
            lambda: [] if is_known else self._roughly_named(Fit.SOME_WORDS),
            lambda: self._on_a_rough_street(worst, numbered=False),
            lambda: [] if is_known else self._roughly_named(Fit.TYPO),
        )

    @cached_property
    def _reader(self) -> PartsReader:
        return PartsReader(self.typed, self._table.towns, self._sources.postcodes)

    def _first(self, *readings: Callable[[], list[Hit]]) -> list[Hit]:
        return next(filter(None, (read() for read in readings)), []) if self.typed.words else []

    def _very_name(self) -> list[Hit]:
        """Farringdon Station is the station called Farringdon, and not the bus stop named after it."""
        hits, count = self._whole(Fit.EXACT), len(self.typed.words)
        if hits and hits[0].standing != Standing.NAMESAKE:
            return hits
        for name, kind in ((range(count - 1), -1), (range(1, count), 0)) if count > 1 else ():
            if kinds := kinds_called(self.typed.texts[kind], self._table.kinds):
                namesakes = self._gazetteer.hits(self._called(name, Fit.EXACT))
                hits = [
                    hit for hit in namesakes if hit.place.kind in kinds and hit.place.name.lower() not in kinds
                ] or hits
        return hits

    def _roughly_named(self, fit: Fit) -> list[Hit]:
        hits = self._whole(fit) or self._named(fit)
        if fit == Fit.TYPO:  # the streets of a Chinese city differ by one character
            hits = [hit for hit in hits if not hit.place.name.endswith(CHINESE_STREET_TYPES)]
        return [noted(hit, read_as(self.typed.text.strip(), hit.place.name)) for hit in hits]

    def _whole(self, fit: Fit) -> list[Hit]:
        places = self._called(self.typed.everything, fit)
        return self._in_order(list(self._gazetteer.hits(self._in_towns_set_apart(places))))

    def _in_towns_set_apart(self, places: Ints) -> Ints:
        """A comma makes Ashby a town that binds, though its words spell Ashby Cafe, unless the name has it too."""
        parts = list(self.typed.parts()) if len(places) else []
        spans = self._reader.town_spans if len(parts) > 1 else {}
        if not (towns := [Town(self.typed.quoted(part), spans[part]) for part in parts if part in spans]):
            return places
        has_comma = [bool(BREAK.search(plain(self._gazetteer.label(place).name))) for place in places]
        return places[np.isin(places, self._sources.area(towns).narrow(places)) | has_comma]

    def _called(self, span: range, worst: Fit) -> Ints:
        """The places that these words fit best. "Casino" may name a shop, but is as likely to mean any casino."""
        names, query = self._gazetteer.names, self.typed.folded(span)
        spellings = list(names.exactly(self.typed.key(span)))
        if kinds := kinds_called(query, self._table.kinds):
            of_kind = np.flatnonzero(np.isin(self._table.kind, self._table.kind_numbers(kinds)))
            named_so = names.table.owners.gather([each for _, tier in names.closely(query) for each in tier])
            places = [*named_so[np.isin(named_so, of_kind)], *names.table.owners.gather(spellings), *of_kind]
            return np.array(list(dict.fromkeys(places)), np.int32)
        if not spellings and worst > Fit.EXACT:
            tiers = names.roughly(query) if worst == Fit.TYPO else names.closely(query)
            fit, spellings = next((tier for tier in tiers if tier[1] or tier[0] > worst), (Fit.SIMILAR, []))
            # Part of a name stands for it only if it is most of it: Paris is not the Hôtel de Paris.
            is_little = fit == Fit.SOME_WORDS and spellings and 2 * len(query) <= len(names.spellings[spellings[0]])
            spellings = [] if fit > worst or is_little else spellings
        return names.table.owners.gather(spellings)

    def _postcode(self) -> list[Hit]:
        """Alone, or with its town or a house number."""
        for span in (span for span in self.typed.keys if len(span) <= 2):
            texts = self.typed.texts[span.start : span.stop]
            if len(self.typed.words) <= 6 and (codes := self._sources.postcodes.exactly(texts)):
                parts = self._reader.around(span, lambda _: False)
                if not parts or parts.unknown or parts.postcode or len("".join(texts)) <= 2:
                    continue
                if number := parts.number:
                    return self._bound(parts, partial(self._house_in, codes, number))
                return self._bound(parts, partial(self._middle_of, codes, span))
        return []

    def _house_in(self, codes: list[int], number: Number, area: Area) -> list[Found]:
        return [each for each in self._sources.addresses.in_postcode(codes, number) if area.surely_holds(each.member)]

    def _middle_of(self, codes: list[int], span: range, area: Area) -> list[Found]:
        if not len(members := area.narrow(self._table.postcodes.bearers.gather(codes))):
            return []
        member = self._gazetteer.middle(members)
        code = self._table.postcodes.codes[codes[0]] if len(codes) == 1 else self.typed.quoted(span).upper()
        place = Place(code, "postcode", *self._gazetteer.point(member), self._gazetteer.town(member), postcode=code)
        return [Found(member, Hit(place))]

    @cached_property
    def _street_readings(self) -> list[tuple[Parts, list[int]]]:
        """Where some words are a street's very name, and a house number stands beside them."""
        names, readings = self._sources.street_names, []
        for is_ordered in (True, False):
            for span, key in self.typed.keys.items():
                if is_ordered:
                    streets = names.exactly(key)
                elif 1 < len(span) <= LONGEST_ROUGH_NAME and self.typed.are_together(span[0], span[-1]):
                    streets = names.in_any_order(self.typed.texts[span.start : span.stop])
                else:
                    continue
                if streets and (parts := self._street_parts(span, streets)):
                    if parts.number and not parts.unknown:
                        return [(parts, streets)]
                    readings.append((parts, streets))
        return sorted(readings, key=lambda reading: _doubts(reading[0]))

    def _street_parts(self, span: range, streets: list[int]) -> Parts | None:
        parts = self._reader.around(span, partial(self._sources.addresses.has_number, streets))
        return parts if parts and (parts.number or self._comes_first(parts)) else None

    def _comes_first(self, parts: Parts) -> bool:
        """With no house number, what the text is about stands before any landmark, and is no town beside others."""
        is_a_town = parts.subject in self._reader.town_spans and parts.unknown
        earlier = (run for run in parts.unknown if run.start < parts.subject.start)
        return not is_a_town and all(self.typed.texts[run.stop] in TOWN_ENDINGS for run in earlier)

    def _on_a_street(self, *, with_unknown: bool) -> list[Hit]:
        for parts, streets in self._street_readings[:1]:
            if with_unknown or (parts.number and not parts.unknown):
                return self._on(streets, parts)
        return []

    def _on_a_rough_street(self, worst: float, *, numbered: bool) -> list[Hit]:
        for cost, parts, streets in self._rough_readings:
            if bool(parts.number) == numbered and cost <= worst:
                typed = self.typed.quoted(parts.subject)
                return [noted(hit, read_as(typed, hit.place.street)) for hit in self._on(streets, parts)]
        return []

    @cached_property
    def _rough_readings(self) -> list[tuple[int, Parts, list[int]]]:
        typed, readings = self.typed, []
        spans = [
            span for span in typed.keys if len(span) <= LONGEST_ROUGH_NAME and typed.are_together(span[0], span[-1])
        ]
        for span in [span for span in spans if not typed.texts[span[-1]].isdigit()][:MOST_ROUGH_READINGS]:
            roughly = partial(self._sources.street_names.roughly, typed.spelt(span))
            could_be_one = span not in self._reader.town_spans and roughly(may_lack_type=True)[1]
            if not (could_be_one and (parts := self._reader.around(span, lambda _: False))):
                continue
            cost, streets = roughly(may_lack_type=bool(parts.number))
            if cost == 0 and streets:  # its very name, which is in another town. One here may have more words
                cost, streets = roughly(may_lack_type=False, is_longer=True)
            if streets and (parts := self._street_parts(span, streets)) and not self._leaves_a_street(parts):
                readings.append((cost, parts, streets))
        return sorted(readings, key=lambda reading: (sum(map(len, reading[1].unknown)), -len(reading[1].subject)))

    def _leaves_a_street(self, parts: Parts) -> bool:
        """In "Via Torino 5, Torino" the number belongs to the words that the reading cannot explain."""
        texts, together, start = self.typed.texts, self.typed.are_together, parts.subject.start
        earlier = [run for run in parts.unknown if parts.number and run.stop < start]
        numbered = [run for run in earlier if together(run[-1], run.stop) and texts[run.stop][0].isdigit()]
        return any(texts[run[0]] in STREET_TYPES or not together(run.stop, start) for run in numbered)

    def _on(self, streets: list[int], parts: Parts) -> list[Hit]:
        addresses, number = self._sources.addresses, parts.number
        hits = self._bound(
            parts, lambda area: addresses.house(streets, number, area) if number else addresses.street(streets, area)
        )
        # A street that bears the name comes before one that only has it as another.
        key = self.typed.key(parts.subject)
        guesses = [hit for hit in hits if hit.place.precision != "exact"] if len(hits) > 1 else []
        return [hit for hit in guesses if name_key(fold(hit.place.street or "")) == key] or hits

    def _crossing(self) -> list[Hit]:
        names = self._sources.street_names
        for *both, whole in halves(self.typed):
            ones, others = (
                names.called(self.typed.folded(each)) or names.roughly(self.typed.spelt(each), may_lack_type=True)[1]
                for each in both
            )
            if ones and others and (parts := self._reader.around(whole)):
                return self._bound(parts, partial(find_crossings, self._gazetteer, names.labels, ones, others))
        return []

    def _named(self, fit: Fit) -> list[Hit]:
        """A name, with a town, a postcode or a landmark."""
        for parts in self._name_readings:
            if len(places := self._called(parts.subject, fit)):
                hits = self._bound(parts, partial(self._places_in, places))
                return self._at_its_address(hits) if self._has_digits(parts.unknown) else hits
        return []

    @cached_property
    def _name_readings(self) -> list[Parts]:
        numbered = {at for parts, _ in self._street_readings[:1] if parts.number for at in parts.subject}
        spans = islice(filter(numbered.isdisjoint, self._subjects()), MOST_NAME_READINGS)
        towns = self._reader.town_spans
        readings = [parts for parts in map(self._reader.around, spans) if parts and self._comes_first(parts)]
        # Of "Fontvieille, Monaco" the first is meant, and of "Monaco, Rue Basse" the second.
        return sorted(readings, key=lambda parts: (parts.subject in towns, len(parts.unknown), parts.subject.start))

    def _at_its_address(self, named: list[Hit]) -> list[Hit]:
        """In "Boots, 12 High Street" the address decides: the map may have only another branch."""
        houses = self._on_a_street(with_unknown=True) or self._on_a_rough_street(np.inf, numbered=True)
        if not houses or houses[0].place.kind != "address":
            return named
        house, is_guess = houses[0], houses[0].place.precision != "exact"
        return [
            hit for hit in named if is_guess and (hit.is_at(house) or hit.place.street == house.place.street)
        ] or houses

    def _has_digits(self, runs: Iterable[range]) -> bool:
        return any(DIGITS.search(self.typed.folded(run)) for run in runs)

    def _subjects(self) -> Iterator[range]:
        """Runs of words that are a name as they stand, or that are left when towns and postcodes are taken away."""
        typed, known = self.typed, self._gazetteer.names.key_set
        ends = {0, len(typed.words), *(part.start for part in typed.parts())}
        ends |= {end for span in self._reader.town_spans for end in (span.start, span.stop)}
        ends |= {at for at, text in enumerate(typed.texts) if text in ("in", "near") or not text.isalpha()}
        for span, key in typed.keys.items():
            is_left = span.start in ends and span.stop in ends and typed.are_together(span[0], span[-1])
            if span != typed.everything and (key in known or (is_left and span not in self._reader.town_spans)):
                yield span

    def _places_in(self, places: Ints, area: Area) -> list[Found]:
        """A street may lie there in part."""
        streets, kind = self._table.streets, self._table.kind
        is_street = np.isin(kind[places], self._table.kind_numbers(("street", "path")))
        names = {self._gazetteer.label(place).name for place in places[is_street].tolist()}
        named = sorted({street for name in names for street in self._sources.street_names.called(fold(name))})
        chains = set(places[is_street].tolist())
        found = [
            each
            for each in self._sources.addresses.street(named, area)
            if {each.member, streets.chain[each.member]} & chains
        ]
        return [Found(place, self._gazetteer.hit(place)) for place in area.narrow(places[~is_street]).tolist()] + found

    def _bound(self, parts: Parts, search: Search) -> list[Hit]:
        """What the search finds where the rest of the text says."""
        texts = list(map(self.typed.quoted, parts.unknown))
        binding = Binding(self._sources, parts, [(text, Lookup(self._sources, text)._as_landmark()) for text in texts])
        if not (hits := binding.hits(search)):
            self.elsewhere += [hit for _, hit in search(self._sources.area())]
        return self._in_order(hits)

    def _as_landmark(self) -> list[Hit]:
        """One word of a longer name is more likely a town that the map lacks."""
        is_long = len(self.typed.words) > 1
        return self.literal() or (is_long and self._whole(Fit.SOME_WORDS)) or self._whole(Fit.TYPO)

    def _in_order(self, hits: list[Hit]) -> list[Hit]:
        """Of the objects that make one place, that with entrances knows best where to go."""
        return sorted(hits, key=lambda hit: (hit.standing, hit.place.osm not in self._table.entrances))


def _doubts(parts: Parts) -> tuple[bool, bool, int]:
    """In "Park Court, 9 High Street" the number is that of the street beside it."""
    is_torn = parts.number and parts.number.leads_other_words
    return not parts.number, bool(is_torn), sum(map(len, parts.unknown))
