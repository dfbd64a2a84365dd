"""What a user changes about a map: closed ways, kinds of road to avoid, and speeds."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

import numpy as np

from navplanner.errors import BadInput, choose
from navplanner.phrase import Phrase
from navplanner.streets.network.build import Network
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_segment
from navplanner.streets.network.ways import Flag
from navplanner.streets.routing.metric import Rates
from navplanner.support.arrays import Floats, Ints, owners

KINDS = {"toll": Flag.TOLL, "motorway": Flag.MOTORWAY, "ferry": Flag.FERRY, "steps": Flag.STEPS}
PLURALS = {"tolls": "toll", "motorways": "motorway", "ferries": "ferry"}
KIND_NAMES = {
    "toll": Phrase("toll roads"),
    "motorway": Phrase("motorways"),
    "ferry": Phrase("ferries"),
    "steps": Phrase("steps"),
}
MAX_SPEED_KMH = 1000


class Change(ABC):
    """A new kind of cost is a subclass. It holds only what the user gave, so that a planner pickles small."""

    @abstractmethod
    def apply(self, network: Network, profile: Profile, rates: Rates) -> Rates:
        """The rates after this change."""

    def closing(self, network: Network, streets: Ints) -> list[str]:
        """What to call the parts of it that close any of these streets."""
        return []

    def carried(self, old: Network, new: Network) -> "Change":
        """To a network whose streets are cut otherwise from the same ways."""
        return self

    def following(self, earlier: Sequence["Change"]) -> list["Change"]:
        """The changes that a planner keeps, once this one is added."""
        return [*earlier, self]


class Speeds(Change):
    def __init__(self, speeds_kmh: Mapping[int, float]) -> None:
        if not hasattr(speeds_kmh, "items"):
            raise BadInput("Give speeds as {OSM way id: km/h}.")
        self.speeds_kmh = {_way_id(way): _speed(way, speed) for way, speed in speeds_kmh.items()}

    def apply(self, network: Network, profile: Profile, rates: Rates) -> Rates:
        """No speed opens what the map closes, or outruns the traveller."""
        given = capped_speeds(network, profile, self._by_segment(network))
        return rates._replace(speed_kmh=np.where(np.isnan(given) | (network.speed_kmh == 0), rates.speed_kmh, given))

    def closing(self, network: Network, streets: Ints) -> list[str]:
        """One way stands for all those of its name."""
        ways, names = network.ways, dict[Any, str]()
        for way in network.streets.way[streets].tolist():
            for osm_id in (osm_id for osm_id in ways.osm_ids(way) if self.speeds_kmh.get(osm_id) == 0):
                name = ways.names(way).get("name")
                names.setdefault(name or osm_id, f"way/{osm_id} ({name})" if name else f"way/{osm_id}")
        return list(names.values())

    def following(self, earlier: Sequence[Change]) -> list[Change]:
        """One of each kind holds the latest of all, so that a live feed does not pile up."""
        merged = copy(self)
        alike: list[Any] = [change for change in earlier if type(change) is type(self)]
        merged.speeds_kmh = {way: kmh for each in (*alike, self) for way, kmh in each.speeds_kmh.items()}
        return [*(change for change in earlier if change not in alike), merged]

    def _by_segment(self, network: Network) -> Floats:
        """NaN where none is given. An edge that osmnx merged takes the lowest of its ways'."""
        ways, wanted = network.ways, np.array(sorted(self.speeds_kmh), np.int64)
        position = np.flatnonzero(np.isin(ways.osm_id, wanted))
        if len(missing := np.setdiff1d(wanted, ways.osm_id[position])):
            raise BadInput(f"The map has no road with the way id {', '.join(map(str, missing[:5]))}.")
        way_kmh = np.full(len(ways.flags), np.nan)
        speeds = [self.speeds_kmh[way] for way in ways.osm_id[position].tolist()]
        np.fmin.at(way_kmh, owners(ways.first_osm_id)[position], speeds)
        return by_segment(way_kmh[network.streets.way])


class ClosedWays(Speeds):
    """Unlike a speed of 0, no later speed opens these."""

    def __init__(self, ways: Any) -> None:
        super().__init__(dict.fromkeys(map(_way_id, several(ways)), 0))

    def __bool__(self) -> bool:
        return bool(self.speeds_kmh)

    def apply(self, network: Network, profile: Profile, rates: Rates) -> Rates:
        return rates._replace(is_closed=rates.is_closed | (self._by_segment(network) == 0))


class AvoidedKinds(Change):
    def __init__(self, kinds: Any) -> None:
        self.kinds = [PLURALS.get(kind, kind) for kind in several(kinds)]
        self.flags = sum({int(choose("kind of road to avoid", kind, KINDS)) for kind in self.kinds})

    def __bool__(self) -> bool:
        return bool(self.kinds)

    def apply(self, network: Network, profile: Profile, rates: Rates) -> Rates:
        is_closed = rates.is_closed | _has_flags(network, self.flags)
        return rates._replace(is_closed=is_closed, avoided=rates.avoided | self.flags)

    def closing(self, network: Network, streets: Ints) -> list[str]:
        flags = network.ways.flags[network.streets.way[streets]]
        return [KIND_NAMES[kind] for kind in self.kinds if (flags & KINDS[kind]).any()]


def capped_speeds(network: Network, profile: Profile, given_kmh: Floats) -> Floats:
    """By segment. For a walker or a rider the speed of the traffic is only a cap, as a speed limit is."""
    capped = np.minimum(given_kmh, profile.top_kmh if profile.share_of_limit else network.speed_kmh)
    return np.where(_has_flags(network, Flag.FERRY), given_kmh, capped)


def is_name(value: Any) -> bool:
    """As opposed to an id, or an area."""
    return isinstance(value, str) and not re.fullmatch(r"\s*(?:way/.*|[-\d.]*\s*)", value)


def several(values: Any) -> Iterable[Any]:
    is_one = isinstance(values, str | Mapping) or hasattr(values, "__geo_interface__")
    return values if isinstance(values, Iterable) and not is_one else [values]


def _has_flags(network: Network, flags: int) -> np.ndarray:
    return by_segment((network.ways.flags & flags != 0)[network.streets.way])


def _way_id(way: Any) -> int:
    try:
        if isinstance(way, str) or way == int(way):
            return int(np.int64(way.removeprefix("way/") if isinstance(way, str) else way))
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadInput(f"An OSM way id is a whole number, not {way!r}.")


def _speed(way: Any, speed: Any) -> float:
    try:
        if 0 <= float(speed) <= MAX_SPEED_KMH:
            return float(speed)
    except (TypeError, ValueError):
        pass
    raise BadInput(f"Way {way} cannot have the speed {speed!r}. Give 0 (closed) to {MAX_SPEED_KMH} km/h.")
