"""Places for a text that may be unfinished, best first and lazily: most lists are full before any typo is tried."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from navplanner.streets.places.gazetteer import Gazetteer, Hit
from navplanner.streets.places.house_numbers import number_key
from navplanner.streets.places.lookup import Lookup
from navplanner.streets.places.parts.number import Number
from navplanner.streets.places.parts.units import UNITS
from navplanner.streets.places.sources import Sources
from navplanner.streets.places.typed_text import TypedText
from navplanner.streets.places.words import fold
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import haversine_m

MOST_STREETS_SEARCHED, MOST_GUESSED = 60, 4
LAST_WORD = re.compile(r"[^\s,]+[\s,]*$")


def suggest(sources: Sources, text: str, near: LatLon | None) -> Iterator[Hit]:
    gazetteer, lookup, query = sources.gazetteer, Lookup(sources, text), fold(text)
    if not query:
        return

    def likeliest_first(hits: list[Hit]) -> list[Hit]:
        """The last word may be the start of a town or a postcode."""

        def order(hit: Hit) -> tuple[int, bool, float]:
            place, begun = hit.place, query.rpartition(" ")[2]
            fits = any(fold(each).startswith(begun) for each in (place.town, place.postcode) if each)
            return hit.standing, not fits, haversine_m(*near, *place.point) if near else 0

        return sorted(hits, key=order)

    yield from (literal := likeliest_first(lookup.literal()))
    yield from _begun(gazetteer, query, near)
    if literal and literal[0].place.kind in ("address", "crossing", "postcode"):
        return
    for houses in _houses(sources, lookup.typed.texts):
        yield from likeliest_first(houses)
    yield from likeliest_first(lookup.rough())
    yield from likeliest_first(Lookup(sources, LAST_WORD.sub("", text)).literal())
    yield from _similar(gazetteer, query, near)


def near_misses(gazetteer: Gazetteer, typed: TypedText) -> Iterator[Hit]:
    """For a text that found nothing: names like its first part that holds more than a flat or a number."""
    parts = [typed.folded(part).split() for part in typed.parts()]
    for words in [each for each in parts if any(word.isalpha() and word not in UNITS for word in each)][:1]:
        query = " ".join(words[1:] if words[0].isdigit() else words[:-1] if words[-1].isdigit() else words)
        yield from _begun(gazetteer, query, None)
        yield from _similar(gazetteer, query, None)


def _begun(gazetteer: Gazetteer, query: str, near: LatLon | None) -> Iterator[Hit]:
    names = gazetteer.names
    for spellings in chain[Any]((tier for _, tier in names.closely(query)), names.completing(query)):
        yield from gazetteer.hits(names.table.owners.gather(spellings), near)


def _similar(gazetteer: Gazetteer, query: str, near: LatLon | None) -> Iterator[Hit]:
    for _, spellings in gazetteer.names.roughly(query):
        yield from gazetteer.hits(gazetteer.names.table.owners.gather(spellings), near)


def _houses(sources: Sources, words: list[str]) -> Iterator[list[Hit]]:
    """A number, then the start of a street: first the houses that are mapped, then guesses on a few streets."""
    if len(words) < 2 or not words[0][0].isdigit():
        return
    names, addresses = sources.street_names.names, sources.addresses
    number, anywhere = Number(number_key(words[0]), words[0]), sources.area()
    tiers = [names.table.owners.gather(tier).tolist() for tier in names.completing(" ".join(words[1:]))]
    streets = list(dict.fromkeys(tiers[0] + tiers[1]))
    houses = sources.gazetteer.table.streets.houses.first
    lived_in = islice((street for street in streets if houses[street] < houses[street + 1]), MOST_STREETS_SEARCHED)
    yield list(map(sources.gazetteer.hit, addresses.mapped(list(lived_in), number.key)))
    for street in streets[:MOST_GUESSED]:
        yield [hit for _, hit in addresses.house([street], number, anywhere)]
