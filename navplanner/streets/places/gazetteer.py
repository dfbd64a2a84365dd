"""Read places out of an index's table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from navplanner.phrase import Phrase, joined
from navplanner.streets.places.names import Names
from navplanner.streets.places.packing import unpack_lines
from navplanner.streets.places.place import Place
from navplanner.streets.places.short_forms import COMPASS
from navplanner.streets.places.table import NOBODY, PlaceTable, Standing
from navplanner.streets.places.words import fold, name_key
from navplanner.support.arrays import Floats, Ints
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import haversine_m

# A building, its entrance and its sign are one place. Namesakes farther apart are two.
SAME_PLACE_M = 200
MOST_COMPARED = 20


class Hit(NamedTuple):
    place: Place
    standing: int = Standing.ORDINARY
    radius_m: float = 0.0
    number: int = NOBODY
    """In the table, unless it was put together for one question."""

    def is_at(self, other: "Hit") -> bool:
        if self.place.kind == other.place.kind == "address" and _sides(self.place) != _sides(other.place):
            return False
        apart_m = haversine_m(*self.place.point, *other.place.point)
        is_street = self.place.street == self.place.name and other.place.street == other.place.name
        return apart_m <= SAME_PLACE_M + (0 if is_street else max(self.radius_m, other.radius_m))


class Found(NamedTuple):
    """A hit, and the member whose town and postcode it has."""

    member: int
    hit: Hit


class Label(NamedTuple):
    name: str
    osm: str
    street: str
    number: str
    near: str


class Gazetteer:
    def __init__(self, table: PlaceTable) -> None:
        self.table, self.names = table, Names(table.names)
        self._labels = unpack_lines(table.labels)

    def label(self, place: int) -> Label:
        return Label._make(self._labels[place].split("\t"))

    def point(self, member: int) -> LatLon:
        return self.table.points.item(member, 0), self.table.points.item(member, 1)

    def town(self, member: int) -> str | None:
        return self.table.towns.contexts[self.table.towns.context[member]].label or None

    def postcode(self, member: int) -> str | None:
        """Only its own."""
        codes, code, gap_m, _ = self.table.postcodes
        return None if gap_m[member] else codes[code[member]]

    def hit(self, place: int) -> Hit:
        table, (name, osm, street, _, near) = self.table, self.label(place)
        standing = table.standing.item(place)
        town, near = (None, "") if standing == Standing.TOWN else (self.town(place), near)
        details = osm or None, street or None, self.postcode(place), near or None
        found = Place(name, table.kinds[table.kind[place]], *self.point(place), town, *details)
        return Hit(found, standing, table.radius_m.item(place), place)

    def hits(self, places: Ints, near: LatLon | None = None) -> Iterator[Hit]:
        """By standing, then by distance or else as given."""
        metres = self.metres(places, near) if near else np.zeros(len(places))
        return map(self.hit, places[np.lexsort((metres, self.table.standing[places]))].tolist())

    def metres(self, members: Ints, point: LatLon) -> Floats:
        return haversine_m(*point, *self.table.points[members].T)

    def middle(self, members: Ints) -> int:
        """The one nearest to the middle of them all."""
        return int(members[most_central(self.table.points[members])])


def most_central(points: Floats) -> int:
    """The position of the one nearest to their median, which a few strays do not move."""
    return int(np.abs(points - np.median(points, axis=0)).sum(axis=1).argmin())


def noted(hit: Hit, *sentences: str) -> Hit:
    note = joined(" ", (hit.place.note, *sentences))
    return hit._replace(place=replace(hit.place, note=note)) if note else hit


def read_as(typed: str, name: str | None) -> str:
    return Phrase('"{}" was read as {}.', typed, name)


def _sides(place: Place) -> set[str]:
    """12 East 34th Street is not 12 West 34th Street, however near."""
    return {COMPASS[word] for word in fold(place.street or "").split() if word in COMPASS and len(word) > 1}


def distinct(hits: Iterable[Hit]) -> Iterator[Hit]:
    """Without those that have the name of an earlier one close by."""
    seen: dict[str, list[Hit]] = {}
    for hit in hits:
        namesakes = seen.setdefault(name_key(fold(hit.place.name)), [])
        if not any(map(hit.is_at, namesakes[:MOST_COMPARED])):
            namesakes.append(hit)
            yield hit
