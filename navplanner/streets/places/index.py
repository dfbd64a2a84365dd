"""Search the places of one map."""

import logging
import re
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from navplanner.errors import BadInput
from navplanner.phrase import APPROXIMATE, Phrase, sentences
from navplanner.streets.places.courses import Course, course_of, has_course
from navplanner.streets.places.gazetteer import Hit, distinct
from navplanner.streets.places.kinds import kinds_called
from navplanner.streets.places.listing import place_columns
from navplanner.streets.places.lookup import Lookup
from navplanner.streets.places.place import MAX_LISTED, AmbiguousPlace, Place, listed
from navplanner.streets.places.sources import Sources
from navplanner.streets.places.suggestions import near_misses, suggest
from navplanner.streets.places.table import PlaceTable
from navplanner.streets.places.typed_text import MAX_LENGTH
from navplanner.streets.places.words import fold, name_key
from navplanner.support.arrays import Longs
from navplanner.support.cache import cached, unchanged
from navplanner.support.coordinates import LatLon, checked_coordinates
from navplanner.support.files import FilePath, user_path
from navplanner.support.geodesy import haversine_m

MAX_SUGGESTIONS = 5
# A place as a link or a message gives it: "name@lat,lon" or "name (kind, town) at lat,lon". Translations say @.
PICKED = re.compile(
    r"\s*(?P<name>.{1,300}?)(?:@| \([^()]*(?:\([^()]*\)[^()]*)*\) (?:at|@) )"
    r"(?P<lat>-?[\d.]{1,20}),(?P<lon>-?[\d.]{1,20})\s*"
)
ROUNDED_M = 2
ASKING = r"(?i)\s*(?:the (?=nearest|closest))?(?:nearest |closest )"
NEARBY = re.compile(ASKING + r"?(?P<what>.+?),? (?:near|(?:nearest|closest|close|next) to) (?P<where>.+)")
NEAREST = re.compile(ASKING + r"(?P<what>.+?) (?:to|from) (?P<where>.+)")


class Approach(NamedTuple):
    """How a place is reached."""

    entrances: Sequence[LatLon]
    ways: Longs
    """The OSM ids of its own street."""
    is_house: bool
    is_street: bool


class PlaceIndex:
    """Places, streets and addresses, by any of their names."""

    def __init__(self, table: PlaceTable) -> None:
        self._table, self._sources = table, Sources.of(table)

    @classmethod
    def open(cls, path: FilePath, digest: str | None, *, cache: bool = True) -> "PlaceIndex":
        """The index of the map file with this digest. None takes the file as it is, and skips the cache."""

        def build() -> PlaceTable:
            from navplanner.streets.places.building.assembly import table_of_map
            from navplanner.streets.places.building.reading import read_places

            with unchanged(user_path(path), digest) if digest else nullcontext():
                found = read_places(path)
            return table_of_map(*found)

        return cls(cached(PlaceTable, digest if cache else None, build))

    @classmethod
    def of_streets(cls, names: Sequence[str | None], lat: ArrayLike, lon: ArrayLike) -> "PlaceIndex":
        """An index of street pieces, each given as one point or, better, a row of points that spans it."""
        from navplanner.streets.places.building.assembly import table_of_streets

        return cls(table_of_streets(names, lat, lon))

    def __len__(self) -> int:
        return len(self._table.kind)

    def find(self, text: str, limit: int = 10, near: LatLon | None = None) -> list[Place]:
        """The places that fit `text` or that it begins to spell. Of equal fits, those `near` come first."""
        if limit < 1:
            raise BadInput(f"The limit must be 1 or more, not {limit}.")
        return [hit.place for hit in islice(distinct(suggest(self._sources, text, near)), limit)]

    def nearby_question(self, text: str) -> tuple[list[Place], str] | None:
        """For "pharmacy near X", the pharmacies and X. None for any other text, and for a name that reads so."""
        if (
            len(text) > MAX_LENGTH
            or PICKED.fullmatch(text)
            or not (asked := NEARBY.fullmatch(text) or NEAREST.fullmatch(text))
        ):
            return None
        if self._sources.gazetteer.names.exactly(name_key(fold(text))):
            return None
        lookup, kinds = Lookup(self._sources, asked["what"]), kinds_called(fold(asked["what"]), self._table.kinds)
        hits = [hit for hit in lookup.literal() if hit.place.kind in kinds] or self._rivals(lookup)
        return ([hit.place for hit in hits], asked["where"]) if hits else None

    def resolve(self, text: str) -> Place:
        """The one place that `text` means. Raises AmbiguousPlace or BadInput rather than guess."""
        if picked := PICKED.fullmatch(text):
            return self._picked(picked["name"], checked_coordinates(picked.group("lat", "lon")))
        lookup = Lookup(self._sources, text)
        if not (rivals := self._rivals(lookup)):
            raise self._not_found(text, lookup)
        if not _are_one_place(rivals):
            raise self._ambiguous(text, [hit.place for hit in distinct(rivals)])
        return rivals[0].place

    def columns(self, kinds: Any) -> dict[str, Any]:
        return place_columns(self._sources.gazetteer, kinds)

    def course(self, text: str) -> Course:
        """Of the one street or bridge that `text` means."""
        picked = PICKED.fullmatch(text)
        lookup = Lookup(self._sources, picked["name"] if picked else text)
        if not (found := lookup.literal() or lookup.rough()):
            raise self._not_found(text, lookup)
        if not (hits := [hit for hit in found if has_course(self._table, hit)]):
            raise BadInput(
                f'"{text}" is {found[0].place}, and no street or bridge. To keep out of a place, give an area.'
            )
        if picked:
            point = checked_coordinates(picked.group("lat", "lon"))
            hits = list(filter(min(hits, key=lambda hit: haversine_m(*point, *hit.place.point)).is_at, hits))
        if not _are_one_place(hits):
            raise self._ambiguous(text, [hit.place for hit in distinct(hits)])
        if hits[0].place.note:
            logging.getLogger("navplanner").warning("%s", hits[0].place.note)
        return course_of(self._sources.gazetteer, hits)

    def approach(self, place: Place) -> Approach:
        streets, entrances = self._table.streets, self._table.entrances.get(place.osm or "", ())
        is_street = place.kind in ("street", "path", "crossing", "bridge")
        own = self._sources.street_names.called(fold(place.street or place.name)) if place.street or is_street else []
        return Approach(entrances, streets.way_id[streets.ways.gather(own)], place.kind == "address", is_street)

    def _rivals(self, lookup: Lookup) -> list[Hit]:
        hits = lookup.literal() or lookup.rough()
        return [hit for hit in hits if hit.standing == hits[0].standing]

    def _picked(self, label: str, point: LatLon) -> Place:
        """The point holds even where the map has changed since. The name says how to reach it."""
        name = label.removesuffix(APPROXIMATE)
        places = [hit.place for hit in Lookup(self._sources, name).literal()]
        metres = [haversine_m(*point, *place.point) for place in places]
        if places and min(metres) <= ROUNDED_M:
            return places[np.argmin(metres)]
        if places and (nearest := places[np.argmin(metres)]).kind in ("street", "address"):
            precision = "street" if name != label and nearest.precision == "exact" else nearest.precision
            return Place(name, nearest.kind, *point, street=nearest.street, precision=precision)
        return Place(name, "", *point)

    def _ambiguous(self, text: str, candidates: list[Place]) -> AmbiguousPlace:
        """It only advises a town that has been seen to help."""
        advice = Phrase("Give one of these lines instead")
        for town in dict.fromkeys(place.town for place in candidates[:MAX_LISTED] if place.town):
            if sum(place.town == town for place in candidates) == 1 and len(longer := f"{text}, {town}") < MAX_LENGTH:
                rivals = self._rivals(Lookup(self._sources, longer))
                if rivals and _are_one_place(rivals):
                    advice = Phrase('Add the town, as in "{}", or give one of these lines', longer)
                    break
        if kinds_called(fold(text), self._table.kinds):
            advice = Phrase('Ask for "{} near" a place, or give one of these lines', text)
        problem = Phrase('"{}" fits {} places. {}:{}', text, len(candidates), advice, listed(candidates))
        return AmbiguousPlace(problem, candidates)

    def _not_found(self, text: str, lookup: Lookup) -> BadInput:
        if lookup.elsewhere:
            places = [hit.place for hit in islice(distinct(lookup.elsewhere), MAX_SUGGESTIONS)]
            problem = Phrase(
                'No place on this map fits "{}": none of that name is in that town, postcode or country.', text
            )
            return BadInput(sentences(problem, Phrase("The map has:{}", listed(places))))
        misses = distinct(near_misses(self._sources.gazetteer, lookup.typed))
        places = [hit.place for hit in islice(misses, MAX_SUGGESTIONS)]
        advice = Phrase("Did you mean:{}", listed(places)) if places else Phrase("Try another name, or lat,lon.")
        return BadInput(sentences(Phrase('No place on this map is called "{}".', text), advice))


def _are_one_place(hits: Sequence[Hit]) -> bool:
    return all(map(hits[0].is_at, hits[1:]))
