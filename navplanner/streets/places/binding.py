"""Hold a search to the rest of its text, and say what the map could not check."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from navplanner.phrase import Phrase, joined
from navplanner.streets.places.areas import Area, Town
from navplanner.streets.places.gazetteer import Found, Hit, noted, read_as
from navplanner.streets.places.parts.reader import Parts
from navplanner.streets.places.sources import Sources
from navplanner.streets.places.table import Rank, Standing
from navplanner.streets.places.words import DIGITS, fold, name_key
from navplanner.support.geodesy import haversine_m

# How far from a landmark, as in "Rue Basse, Palais Princier", a place may be.
LANDMARK_M = 3000

Search = Callable[[Area], list[Found]]


class Binding:
    """`unknown` has the text of each unknown part, and the places that it may name."""

    def __init__(self, sources: Sources, parts: Parts, unknown: Sequence[tuple[str, list[Hit]]]) -> None:
        self._sources, self._table, self._parts = sources, sources.gazetteer.table, parts
        self._landmarks: list[tuple[str, list[Hit]]] = []
        self._respelt: list[str] = []
        self._texts = [text for text, _ in unknown]
        towns = list(parts.towns)
        for text, marks in unknown:
            if marks and (localities := self._localities(marks[0])):
                towns.append(Town(text, localities))
                self._respelt.append(read_as(text, marks[0].place.name))
            else:
                self._landmarks.append((text, marks))
        self._area = sources.area(towns, parts.postcode)

    def hits(self, search: Search) -> list[Hit]:
        found, strangers = [] if self._parts.is_abroad else search(self._area), []
        for text, marks in self._landmarks:
            # One word beside a whole address is sooner a town that the map lacks than a café called Lisboa.
            is_word = len(fold(text).split()) == 1
            if marks and not (is_word and self._parts.number) and (near := self._nearest(found, marks)):
                found = near
                self._respelt += [read_as(text, marks[0].place.describe())] * is_word
            else:
                strangers.append(text)
        if strangers:
            holds = self._area.has_code if self._may_name_another_town(strangers) else self._area.vouches_for
            found = [each for each in found if holds(each.member)]
        if any(DIGITS.search(fold(text)) for text in strangers):  # a house number in no known form
            found = [each._replace(hit=_as_a_guess(each.hit)) for each in found]
        skipped = [*strangers, *self._parts.unchecked]
        return [
            noted(hit, *self._respelt, _not_checked(self._area.unchecked(member) + skipped)) for member, hit in found
        ]

    def _may_name_another_town(self, strangers: Sequence[str]) -> bool:
        """In "Alcorcón, Madrid" the city is a province, and "Frankfurt (Oder)" is not Frankfurt am Main."""
        parts = self._parts
        runs = [(run, fold(text)) for run, text in zip(parts.unknown, self._texts, strict=True) if text in strangers]
        for town in parts.towns:
            locality = min((self._table.towns.localities[each] for each in town.localities), key=lambda each: each.rank)
            name, (first, last) = fold(locality.name), sorted((town.span.start, parts.subject.start))
            is_cut_short = name.startswith(fold(town.text) + " ")
            for run, words in runs:
                if is_cut_short and run.start == town.span.stop and words not in name:
                    return True
                if locality.rank == Rank.CITY and first < run.start < last and not self._names_a_finer_town(town):
                    return True
        return False

    def _names_a_finer_town(self, city: Town) -> bool:
        localities = self._table.towns.localities
        return any(localities[town.localities[0]].rank < Rank.CITY for town in self._parts.towns if town is not city)

    def _localities(self, mark: Hit) -> Sequence[int]:
        is_town = mark.standing == Standing.TOWN
        return self._table.towns.by_key.get(name_key(fold(mark.place.name)), ()) if is_town else ()

    def _nearest(self, found: list[Found], landmarks: list[Hit]) -> list[Found]:
        """A street is a landmark all along, and most of all to what has its address there."""
        names = {mark.place.name for mark in landmarks if mark.place.street == mark.place.name}
        if on_street := [each for each in found if each.hit.place.street in names]:
            return on_street
        streets = [street for name in names for street in self._sources.street_names.called(fold(name))]
        along = self._table.points[self._table.streets.samples.gather(streets)]
        points = np.concatenate([[mark.place.point for mark in landmarks], along]).T
        metres = [haversine_m(*each.hit.place.point, *points).min() for each in found]
        reach_m = min(2 * min(metres, default=0), LANDMARK_M)
        return [each for each, distance in zip(found, metres, strict=True) if distance <= reach_m]


def _as_a_guess(hit: Hit) -> Hit:
    return hit._replace(place=replace(hit.place, precision="street")) if hit.place.street == hit.place.name else hit


def _not_checked(words: list[str]) -> str:
    quoted = [Phrase('"{}"', word) for word in dict.fromkeys(words)]
    return Phrase("The map cannot confirm {}.", joined(", ", quoted)) if words else ""
