"""Find a house on its street, or the best that the map has for a number that it lacks."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from navplanner.phrase import Phrase, joined
from navplanner.streets.places.areas import Area
from navplanner.streets.places.gazetteer import Found, Gazetteer, Hit
from navplanner.streets.places.house_numbers import covered_by, mapped_keys, value_of
from navplanner.streets.places.parts.number import Number
from navplanner.streets.places.place import Place
from navplanner.streets.places.table import NOBODY
from navplanner.support.arrays import Ints
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import haversine_m, wrap

# Between houses that are farther apart, a street may bend or its numbers start again.
MOST_INTERPOLATED_M = 1000
# Beyond the last house that is mapped, a number this much higher is still beside it.
FEW_NUMBERS = 10
# A street that is farther than this from its house does not stand for it.
BESIDE_M = 300


class Guess(NamedTuple):
    """Where a number that is not mapped is taken to be."""

    member: int
    point: LatLon
    precision: str
    how: str


class Houses(NamedTuple):
    """Those of one street."""

    by_key: dict[str, list[int]]
    within: dict[str, list[int]]
    """By the numbers that their ranges take in."""
    value: dict[int, int]


class Chain(NamedTuple):
    """The members of one street that lie on it. A region may have thousands of chains called Via Roma."""

    houses: Ints
    samples: Ints


class Addresses:
    def __init__(self, gazetteer: Gazetteer, street_labels: Sequence[str]) -> None:
        self._gazetteer, self._streets, self._labels = gazetteer, gazetteer.table.streets, street_labels
        self._houses = lru_cache(4096)(self._list_houses)
        self._chains = lru_cache(4096)(self._list_chains)

    def has_number(self, streets: Sequence[int], key: str) -> bool:
        """That very one, or a range that takes it in."""
        return any(key in row.by_key or key in row.within for row in map(self._houses, streets))

    def mapped(self, streets: Sequence[int], key: str) -> list[int]:
        """The houses with this number, and then those whose range takes it in."""
        rows = [self._houses(street) for street in streets]
        direct = [house for row in rows for house in row.by_key.get(key, ())]
        keys = key, *covered_by(key)
        return direct + [house for row in rows for each in keys for house in _overlapping(row, each, key)]

    def street(self, streets: Sequence[int], area: Area) -> list[Found]:
        """Each chain that lies in the area, at the middle of its part there."""
        return [each for street in streets for each in self._parts(street, area.narrow(self._members([street])))]

    def house(self, streets: Sequence[int], number: Number, area: Area) -> list[Found]:
        mapped = self.mapped(streets, number.key)
        if number.has_flat and not mapped:
            mapped = self.mapped(streets, str(value_of(number.key)))
        houses = [house for house in mapped if area.surely_holds(house)]
        if not houses:
            bound = area.narrow(self._members(streets))
            houses = self._beside(bound, area.narrow(np.array(mapped, np.int32)), area)
        if houses:
            # A range such as 4-6 counts only where it is next to the house that has the very number.
            hits = [Found(house, self._gazetteer.hit(house)) for house in dict.fromkeys(houses)]
            is_direct = [number.key in mapped_keys(self._gazetteer.label(house).number)[0] for house, _ in hits]
            return [each for each, direct in zip(hits, is_direct, strict=True) if direct or not any(is_direct)]
        towns = list(filter(None, map(self._town_and_postcode, self._nearest_to(bound, mapped))))
        missing = Phrase("Number {} is not mapped.", number.text)
        if towns:
            missing = Phrase("Number {} is not mapped there, only in {}.", number.text, towns[0])
        guesses = [
            guess
            for street in streets
            for guess in self._guesses(street, np.intersect1d(bound, self._members([street])), number, missing)
        ]
        # A house that is known to be in another town is better evidence than a stretch whose town is not known.
        guesses = [guess for guess in guesses if not (towns and area.doubts(guess.member))]
        placed = [guess for guess in guesses if guess.hit.place.precision != "street"]
        return placed if placed and len({guess.hit.place.town for guess in guesses}) == 1 else guesses

    def in_postcode(self, codes: Sequence[int], number: Number) -> list[Found]:
        """Where postcodes are small, one and a number make an address."""
        _, code, gap_m, _ = self._gazetteer.table.postcodes
        members = np.flatnonzero(np.isin(code, codes) & (gap_m == 0)).tolist()
        houses = [
            each
            for each in members
            if (tag := self._gazetteer.label(each).number) and number.key in mapped_keys(tag)[0]
        ]
        return [Found(house, self._gazetteer.hit(house)) for house in houses]

    def _nearest_to(self, members: Ints, houses: list[int]) -> list[int]:
        if not len(members):
            return houses
        return [
            houses[at]
            for at in self._gazetteer.metres(np.array(houses, np.int32), self._gazetteer.point(members[0])).argsort()
        ]

    def _town_and_postcode(self, house: int) -> str:
        return " ".join(filter(None, (self._gazetteer.town(house), self._gazetteer.postcode(house))))

    def _list_houses(self, street: int) -> Houses:
        houses = Houses(defaultdict(list), defaultdict(list), {})
        for house in self._streets.houses.gather([street]).tolist():
            keys, covered = mapped_keys(self._gazetteer.label(house).number)
            for table, numbers in ((houses.by_key, keys), (houses.within, covered)):
                for key in numbers:
                    table[key].append(house)
            houses.value[house] = value_of(keys[-1])
        return houses

    def _list_chains(self, street: int) -> dict[int, Chain]:
        members, first_sample = self._members([street]), len(self._gazetteer.table.kind)
        return {
            chain: Chain(part[part < first_sample], part[part >= first_sample])
            for chain, part in _grouped(members, self._streets.chain[members]).items()
        }

    def _chain_of(self, street: int, members: Ints) -> Chain:
        return self._chains(street)[self._streets.chain.item(members[0])]

    def _members(self, streets: Sequence[int]) -> Ints:
        return np.concatenate([self._streets.houses.gather(streets), self._streets.samples.gather(streets)])

    def _beside(self, bound: Ints, houses: Ints, area: Area) -> list[int]:
        """The houses that are no rivals of the part of the street with the best claim, but a part of it."""
        chain, best = self._streets.chain, set(bound.tolist())
        chains = set(chain[bound].tolist())
        return [
            house for house in houses.tolist() if house in best or (chain[house] in chains and not area.disputes(house))
        ]

    def _by_chain(self, members: Ints) -> list[Ints]:
        """Houses that stand by no chain are a street of their own in each town, if there is nothing else."""
        chain = self._streets.chain[members]
        if (chain == NOBODY).all():
            return list(_grouped(members, np.array([self._gazetteer.town(each) or "" for each in members])).values())
        return [part for each, part in _grouped(members, chain).items() if each != NOBODY]

    def _parts(self, street: int, members: Ints) -> list[Found]:
        found = []
        for part in self._by_chain(members):
            chain, samples = self._streets.chain.item(part[0]), self._chain_of(street, part).samples
            if len(samples) and np.isin(samples, part).all():
                found.append(Found(chain, self._gazetteer.hit(chain)))
                continue
            on_street, name = np.intersect1d(part, samples), self._labels[street]
            member = self._gazetteer.middle(on_street if len(on_street) else part)
            point = self._kept_among(street, part, self._nearest(samples, member))
            place = Place(name, "street", *point, self._gazetteer.town(member), street=name, near=self._near(member))
            found.append(Found(member, Hit(place)))
        return found

    def _nearest(self, samples: Ints, member: int) -> LatLon:
        """The street beside a house."""
        metres = self._gazetteer.metres(samples, point := self._gazetteer.point(member))
        return self._gazetteer.point(samples[metres.argmin()]) if metres.min(initial=np.inf) <= BESIDE_M else point

    def _guesses(self, street: int, members: Ints, number: Number, missing: str) -> list[Found]:
        name, guesses = self._labels[street], []
        for part in self._by_chain(members):
            if not (guess := self._interpolated(street, part, number)):
                member, hit = self._parts(street, part)[0]
                guess = Guess(member, hit.place.point, "street", Phrase("This is {} itself.", name))
            member, point, precision, how = guess
            point = self._kept_among(street, part, point)
            town, near = self._gazetteer.town(member), self._near(member)
            note = joined(" ", (missing, how))
            place = Place(
                f"{number.text} {name}", "address", *point, town, street=name, near=near, precision=precision, note=note
            )
            guesses.append(Found(member, Hit(place)))
        return guesses

    def _kept_among(self, street: int, members: Ints, point: LatLon) -> LatLon:
        """Where the street's houses belong to several towns, a guess does not stray to those of another."""
        houses = self._chain_of(street, members).houses
        metres, is_own = self._gazetteer.metres(houses, point), np.isin(houses, members)
        if not is_own.any() or is_own[metres.argmin()]:
            return point
        return self._gazetteer.point(houses[is_own][metres[is_own].argmin()])

    def _near(self, member: int) -> str | None:
        place = member if member < len(self._gazetteer.table.kind) else self._streets.chain[member]
        return self._gazetteer.label(place).near or None

    def _interpolated(self, street: int, members: Ints, number: Number) -> Guess | None:
        """Between the neighbours on its own side of the street if it has them, or else next to the nearest number."""
        gazetteer, values, wanted = self._gazetteer, self._houses(street).value, value_of(number.key)
        numbered = [(values[house], house) for house in members.tolist() if values.get(house, -1) >= 0]

        def beside(house: int) -> Guess:
            how = Phrase("This is number {}.", gazetteer.label(house).number)
            return Guess(house, gazetteer.point(house), "interpolated", how)

        def likeness(house: int) -> tuple[int, int]:
            key = mapped_keys(gazetteer.label(house).number)[0][-1]
            return Prefix.similarity(key, number.key), -len(key)

        if siblings := [house for value, house in numbered if value == wanted]:
            return beside(max(siblings, key=likeness))
        for row in ([each for each in numbered if each[0] % 2 == wanted % 2], numbered):
            below = max((each for each in row if each[0] < wanted), default=None)
            above = min((each for each in row if each[0] > wanted), default=None)
            if not (below and above and gazetteer.town(below[1]) == gazetteer.town(above[1])):
                continue
            start, end = gazetteer.point(below[1]), gazetteer.point(above[1])
            if haversine_m(*start, *end) <= MOST_INTERPOLATED_M:
                fraction = (wanted - below[0]) / (above[0] - below[0])
                lat, lon = wrap(start + fraction * wrap(np.subtract(end, start))).round(7).tolist()
                how = Phrase("This is between {} and {}.", str(below[0]), str(above[0]))
                return Guess(below[1], (lat, lon), "interpolated", how)
        gap, house = min(((abs(value - wanted), house) for value, house in numbered), default=(np.inf, NOBODY))
        return beside(house) if gap <= FEW_NUMBERS else None


def _grouped(members: Ints, keys: np.ndarray) -> dict[Any, Ints]:
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    return dict(zip(distinct.tolist(), np.split(members[order], starts)[1:], strict=True))


def _overlapping(houses: Houses, key: str, typed: str) -> list[int]:
    """Those that bear or take in `key`, but not those that bear the `typed` number itself."""
    return houses.within.get(key, []) + (houses.by_key.get(key, []) if key != typed else [])
