"""Places for a text that may be unfinished, best first and lazily: most lists are full before any typo is tried."""

import re
from collections.abc import Iterator
from itertools import islice

from navplanner.streets.places.address_parts import Number
from navplanner.streets.places.areas import Area
from navplanner.streets.places.gazetteer import Hit
from navplanner.streets.places.house_numbers import number_key
from navplanner.streets.places.lookup import Lookup, Sources
from navplanner.streets.places.words import fold
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import haversine_m

MOST_STREETS_SEARCHED, MOST_GUESSED = 60, 4
LAST_WORD = re.compile(r"[^\s,]+[\s,]*$")


def suggest(sources: Sources, text: str, near: LatLon | None) -> Iterator[Hit]:
    gazetteer, names, lookup, query = sources.gazetteer, sources.gazetteer.names, Lookup(sources, text), fold(text)
    if not query:
        return

    def likeliest_first(hits: list[Hit]) -> list[Hit]:
        """The last word may be the start of a town or a postcode."""

        def order(hit: Hit) -> tuple[int, bool, float]:
            place, begun = hit.place, query.rpartition(" ")[2]
            fits = any(fold(each).startswith(begun) for each in (place.town, place.postcode) if each)
            return hit.standing, not fits, haversine_m(*near, *place.point) if near else 0

        return sorted(hits, key=order)

    def bearing(spellings: list[int]) -> Iterator[Hit]:
        return gazetteer.hits(names.table.owners.gather(spellings), near)

    yield from (literal := likeliest_first(lookup.literal()))
    for _, spellings in names.closely(query):
        yield from bearing(spellings)
    for completions in names.completing(query):
        yield from bearing(completions.tolist())
    if literal and literal[0].place.kind in ("address", "crossing", "postcode"):
        return
    for houses in _houses(sources, lookup.typed.texts):
        yield from likeliest_first(houses)
    yield from likeliest_first(lookup.rough())
    yield from likeliest_first(Lookup(sources, LAST_WORD.sub("", text)).literal())
    for _, spellings in names.roughly(query):
        yield from bearing(spellings)


def _houses(sources: Sources, words: list[str]) -> Iterator[list[Hit]]:
    """A number, then the start of a street: first the houses that are mapped, then guesses on a few streets."""
    if len(words) < 2 or not words[0][0].isdigit():
        return
    names, addresses = sources.street_names.names, sources.addresses
    number, anywhere = Number(number_key(words[0]), words[0], False), Area(sources.gazetteer, sources.postcodes, [], [])
    tiers = [names.table.owners.gather(tier).tolist() for tier in names.completing(" ".join(words[1:]))]
    streets = list(dict.fromkeys(tiers[0] + tiers[1]))
    houses = sources.gazetteer.table.streets.houses.first
    lived_in = islice((street for street in streets if houses[street] < houses[street + 1]), MOST_STREETS_SEARCHED)
    yield list(map(sources.gazetteer.hit, addresses.mapped(list(lived_in), number.key)))
    for street in streets[:MOST_GUESSED]:
        yield [hit for _, hit in addresses.house([street], number, anywhere)]
