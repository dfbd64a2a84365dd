"""Tie the lines and the houses of each street together under its names."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from navplanner.streets.places.building.features import Feature
from navplanner.streets.places.building.geometry import apart, nearest, vertices
from navplanner.streets.places.names import name_table
from navplanner.streets.places.packing import Groups, pack_lines, unpack_lines
from navplanner.streets.places.table import NOBODY, Standing, Streets
from navplanner.streets.places.words import fold, name_key, orderless_key, spellings_of
from navplanner.support.arrays import Floats, Ints

HOUSE_TO_STREET_M = 500


class StreetNumbers:
    """A number for each street, from the ways that bear its name or else from addresses alone."""

    def __init__(self, lines: Sequence[Feature], sites: Sequence[Feature]) -> None:
        self._names: list[dict[str, None]] = []
        self._by_key: dict[str, int] = {}
        self._key = cache(lambda name: name_key(fold(name)))
        self._lines = lines
        self.of_line = np.array([self._add(line.names) if _is_street(line) else NOBODY for line in lines], np.int32)
        # An address may use any of a way's names, or the same words in another order.
        self._otherwise = defaultdict(set)
        if any(site.number for site in sites):
            for number, names in enumerate(self._names):
                for name in names:
                    self._otherwise[orderless_key(fold(name).split())].add(number)
        of_address = cache(self._of_address)
        self.of_house = np.array([of_address(site.street) if site.number else NOBODY for site in sites], np.int32)

    def table(self, piece: Ints, chain: Ints, space: Floats, place_count: int) -> Streets:
        """`piece` and `chain` are by sample, and `space` by member."""
        count, houses = len(self._names), np.flatnonzero(self.of_house != NOBODY)
        street = np.concatenate([np.full(place_count, NOBODY, np.int32), self.of_line[piece]])
        by_member = np.concatenate([np.full(place_count, NOBODY, np.int32), chain])
        samples = apart(space[place_count:], street[place_count:], HOUSE_TO_STREET_M)
        _, beside = nearest(samples, apart(space[houses], self.of_house[houses], HOUSE_TO_STREET_M), HOUSE_TO_STREET_M)
        by_member[houses] = np.append(chain, NOBODY)[beside]

        spelled = cache(spellings_of)
        names = name_table([spelling for name in names for spelling in spelled(name)] for names in self._names)
        corner_street, corner = self._corners()
        return Streets(
            names,
            pack_lines(orderless_key(spelling.split()) for spelling in unpack_lines(names.spellings)),
            pack_lines(" ".join(next(iter(names)).split()) for names in self._names),
            by_member,
            Groups.by(self.of_house, count),
            Groups.by(street, count),
            Groups.by(self.of_line, count),
            np.array([int(line.source.osm.partition("/")[2] or 0) for line in self._lines], np.int64),
            Groups.by(corner_street, count),
            corner,
        )

    def _add(self, names: Sequence[str]) -> int:
        number = self._by_key.setdefault(self._key(names[0]), len(self._names))
        if number == len(self._names):
            self._names.append({})
        self._names[number] |= dict.fromkeys(names)
        return number

    def _of_address(self, name: str) -> int:
        streets = self._otherwise[orderless_key(fold(name).split())]
        if self._key(name) not in self._by_key and len(streets) == 1:
            self._by_key[self._key(name)] = min(streets)
        return self._add([name])

    def _corners(self) -> tuple[Ints, Floats]:
        line, points = vertices([each.source.shape for each in self._lines])
        _, spot, uses = np.unique(points[:, 0] + 1j * points[:, 1], return_inverse=True, return_counts=True)
        is_end = (np.diff(line, prepend=NOBODY) != 0) | (np.diff(line, append=NOBODY) != 0)
        kept = is_end | (uses[spot] > 1)
        return self.of_line[line[kept]], points[kept]


def _is_street(line: Feature) -> bool:
    return line.standing is Standing.ORDINARY
