"""Gather the districts, towns and regions that a map names in addresses, place nodes and boundaries."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from navplanner.streets.osm.roads import Tags
from navplanner.streets.osm.settlements import REACH_M
from navplanner.streets.places.building.features import MapObject, names_in
from navplanner.streets.places.building.geometry import area_within
from navplanner.streets.places.table import Rank
from navplanner.streets.places.words import fold, name_key, spellings_of
from navplanner.support.arrays import Floats

TOWN_KEYS = ("addr:city", "addr:town", "addr:village", "addr:municipality")
DISTRICT_KEYS = (
    "addr:suburb",
    "addr:district",
    "addr:hamlet",
    "addr:quarter",
    "addr:neighbourhood",
    "addr:subdistrict",
)
REGION_KEYS = ("addr:state", "addr:province", "addr:county", "addr:region", "is_in:state", "is_in:state_code")
ADDRESS_KEYS = (*TOWN_KEYS, *DISTRICT_KEYS, *REGION_KEYS)
RANKS = {"city": Rank.CITY, "town": Rank.TOWN, "village": Rank.TOWN}
TOWN_LEVELS = range(7, 9)
# A town that only a handful of addresses name, among very many, is a district or a slip.
FEW_ADDRESSES, FEW_SHARE = 5, 0.01
# What an official name has beyond the one that people use.
OFFICIAL = re.compile(
    r"^(?:(?:\w+ )?borough of|city of|town of|comune di|ville de|gemeinde|stadt|городскои округ|раион) "
    r"| (?:kommune|kaupunki|раион)$|[市区县縣镇省]$"
    r"| (?:am|an der|im|bei|upon|sur|aan den?) .+"
)
SAINT = re.compile(r"\b(?:san|santa|santo|sao)\b")


class Boundary(NamedTuple):
    tags: Tags
    ways: dict[int, Floats]
    """Those that the map has."""
    has_all_nodes: bool

    def area(self) -> Any:
        """None where the map's edge cuts it."""
        return area_within(list(self.ways.values())) if self.has_all_nodes else None


@dataclass
class LocalitySources:
    """All that the map has under one name."""

    names: list[str]
    tagged_as: Counter[Rank] = field(default_factory=Counter)
    nodes: list[MapObject] = field(default_factory=list)
    level: int = 0
    boundaries: list[Boundary] = field(default_factory=list)
    """Those of its lowest level, since a province often has the name of its capital."""
    areas: list[Any] = field(default_factory=list)
    rank: Rank = Rank.REGION

    @property
    def is_closed(self) -> bool:
        return bool(self.areas) and all(area is not None for area in self.areas)

    @property
    def is_settlement(self) -> bool:
        """And not only a unit of government."""
        return bool(self.nodes or self.tagged_as[Rank.TOWN])

    @property
    def has_border(self) -> bool:
        return any(boundary.ways for boundary in self.boundaries)


class Localities:
    def __init__(self, objects: Sequence[MapObject], boundaries: Iterable[Boundary]) -> None:
        self.sources: list[LocalitySources] = []
        self._numbers: dict[str, int] = {}
        self._in_tags = cache(self._read_tags)
        countries = Counter(each.tags.get("addr:country", "").upper() for each in objects)
        for each in objects:
            if each.tags.get("place") in REACH_M and (names := names_in(each.tags)):
                self.sources[self._add(names)].nodes.append(each)
        for boundary in boundaries:
            self._add_boundary(boundary)
            countries[boundary.tags.get("ISO3166-1", boundary.tags.get("ISO3166-2", ""))[:2]] += 1
        for values, count in Counter(tuple(map(each.tags.get, ADDRESS_KEYS)) for each in objects).items():
            for number, rank in self._in_tags(values).items():
                self.sources[number].tagged_as[rank] += count
        addresses = sum(source.tagged_as[Rank.TOWN] for source in self.sources)
        for source in self.sources:
            source.areas = [boundary.area() for boundary in source.boundaries]
            source.rank = _rank(source, addresses)
        self.countries = sorted(code for code in countries if len(code) == 2)

    def in_address(self, tags: Tags) -> tuple[int, ...]:
        """The town comes first."""
        return tuple(self._in_tags(tuple(map(tags.get, ADDRESS_KEYS))))

    def by_key(self) -> dict[str, list[int]]:
        found = defaultdict(set)
        for number, source in enumerate(self.sources):
            for spelling in (spelling for name in source.names for spelling in spellings_of(name)):
                for key in map(name_key, (spelling, OFFICIAL.sub("", spelling), SAINT.sub("s", spelling))):
                    found[key].add(number)
        return {key: sorted(numbers) for key, numbers in found.items() if len(key) > 1}

    def _add(self, names: list[str]) -> int:
        number = self._numbers.setdefault(name_key(fold(names[0])), len(self.sources))
        if number == len(self.sources):
            self.sources.append(LocalitySources([]))
        self.sources[number].names += [name for name in names if name not in self.sources[number].names]
        return number

    def _add_boundary(self, boundary: Boundary) -> None:
        tags = boundary.tags
        if not (tags.get("admin_level", "").isdecimal() and (names := names_in(tags))):
            return
        # A code is a locality of its own: NY is the state, even where New York is the city.
        codes = (tags.get(key, "").rpartition("-")[2] for key in ("ISO3166-1", "ISO3166-2"))
        level = int(tags["admin_level"][:2])
        for called in (names, *([code] for code in codes if code.isalpha())):
            source = self.sources[self._add(called)]
            if level > source.level:
                source.level, source.boundaries = level, []
            if level == source.level:
                source.boundaries.append(boundary)

    def _read_tags(self, values: tuple[str | None, ...]) -> dict[int, Rank]:
        """A value may be a list, or a whole address."""
        found: dict[int, Rank] = {}
        for key, value in zip(ADDRESS_KEYS, values, strict=True):
            rank = Rank.TOWN if key in TOWN_KEYS else Rank.DISTRICT if key in DISTRICT_KEYS else Rank.REGION
            for name in map(str.strip, re.split("[,;]", value or "")):
                if fold(name) and not re.search(r"^\d|\d\w* \d", name):
                    found.setdefault(self._add([name]), rank)
        return found


def _rank(source: LocalitySources, addresses: int) -> Rank:
    as_town = source.tagged_as[Rank.TOWN]
    is_post_town = as_town >= min(FEW_ADDRESSES, max(1, FEW_SHARE * addresses))
    by_node = max((RANKS.get(node.tags["place"], Rank.DISTRICT) for node in source.nodes), default=None)
    if by_node is not None and (by_node > Rank.DISTRICT or as_town < FEW_ADDRESSES):
        return Rank.TOWN if by_node == Rank.DISTRICT and source.level in TOWN_LEVELS else by_node
    if is_post_town or source.level in TOWN_LEVELS:
        return Rank.TOWN
    is_small = source.level > TOWN_LEVELS[-1] or (not source.level and (as_town or source.tagged_as[Rank.DISTRICT]))
    return Rank.DISTRICT if is_small else Rank.REGION
