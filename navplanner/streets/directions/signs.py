"""What a traveller sees of each street: its name, its importance and which way it heads."""

from typing import NamedTuple

import numpy as np

from navplanner.runtime.arrays import Bytes, Floats, Ints, owners
from navplanner.runtime.sphere import bearing, wrap
from navplanner.streets.directions.messages import Messages
from navplanner.streets.network.build import Network
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.ways import Flag, Ways
from navplanner.streets.profiles import Profile

# A street's heading is taken this far along it, past the kinks that mappers draw at junctions.
LOOK_AHEAD_M = 15.0

CLOSED, MINOR, STREET, TERTIARY, SECONDARY, PRIMARY, TRUNK, MOTORWAY = range(8)
RANKS = {
    "motorway": MOTORWAY, "trunk": TRUNK, "primary": PRIMARY, "secondary": SECONDARY, "tertiary": TERTIARY,
    "unclassified": STREET, "residential": STREET, "living_street": STREET, "road": STREET,
}  # fmt: skip
UNNAMED = {
    **{
        kind: kind for kind in ("motorway", "service", "track", "cycleway", "steps", "elevator", "pedestrian")
    },
    **{kind: kind for kind in ("ferry", "shuttle_train")},
    **dict.fromkeys(("footway", "path", "bridleway", "corridor", "platform", "pier"), "path"),
}


class Signs(NamedTuple):
    """By segment."""

    heading: Floats
    road: Ints
    """The same number along a road of one name, and 0 where it has none."""
    rank: Bytes
    flags: Bytes


class Wording(NamedTuple):
    """What to call a way in one language."""

    name: str | None
    phrase: str
    """The name and the number, or a word such as "the path"."""
    toward: str
    """What its signpost says, if anything."""


def read_signs(network: Network, profile: Profile) -> Signs:
    ways, way = network.ways, np.repeat(network.streets.way, 2)
    kinds = [kind.partition(";")[0] for kind in ways.kinds]
    ranks = [RANKS.get(kind.removesuffix("_link"), MINOR) for kind in kinds]
    if profile.turns_round_anywhere:
        # Away from a car, a path is as much a choice as a main road.
        ranks = [MINOR if kind == "service" else STREET for kind in kinds]
    rank = np.array(ranks, np.uint8)[ways.kind]
    flags, speed = ways.flags[way], network.speed_kmh
    # Exits are only counted by those who go round with the traffic.
    with_traffic = (speed >= speed[np.arange(len(speed)) ^ 1]) & profile.is_vehicle
    flags[~with_traffic] &= ~np.uint8(Flag.ROUNDABOUT)
    road = _road_numbers(ways, by_ref=rank >= TRUNK)
    return Signs(_headings(network.streets), road[way], rank[way] * (speed > 0), flags)


def word_way(ways: Ways, way: int, language: str, messages: Messages) -> Wording:
    names, flags, aside = ways.names(way), ways.flags[way], messages.phrases["aside"]

    def listed(key: str) -> str:
        return messages.phrases["list"].join(filter(None, map(str.strip, names.get(key, "").split(";"))))

    name, ref = names.get(f"name:{language}") or names.get("name"), listed("ref")
    kind = "roundabout" if flags & Flag.ROUNDABOUT else "link" if flags & Flag.LINK else None
    word = messages.unnamed[kind or UNNAMED.get(ways.kinds[ways.kind[way]].partition(";")[0], "road")]
    phrase = aside.format(name, ref) if name and ref and ref not in name else name or ref or word
    if flags & Flag.FERRY and (name or ref):
        phrase = aside.format(word, name or ref)
    toward = messages.phrases["list"].join(filter(None, map(listed, ("destination:ref", "destination"))))
    return Wording(name or ref or None, phrase, toward)


def _road_numbers(ways: Ways, *, by_ref: np.ndarray) -> Ints:
    """For each way. A motorway goes by its number, whatever its bridges and tunnels are called."""
    numbers = {"": 0}
    _, examples, label = np.unique(ways.label, return_index=True, return_inverse=True)
    roads = [
        [
            numbers.setdefault(names.get(first) or names.get(second, ""), len(numbers))
            for first, second in order
        ]
        for order in [(("name", "ref"), ("ref", "name"))]
        for names in map(ways.names, examples.tolist())
    ]
    return np.array(roads, np.int32)[label, by_ref.astype(np.intp)]


def _headings(streets: Streets) -> Floats:
    """The bearing on which each segment starts."""
    along = 2.0 * owners(streets.first_point) + streets.share
    ahead = np.minimum(LOOK_AHEAD_M / np.maximum(streets.shape_m, 1e-9), 0.5)
    targets = (2.0 * np.arange(len(ahead))[:, None] + np.column_stack([ahead, 1 - ahead])).reshape(-1)
    lat, lon = streets.lat_lon.T
    lon, start = wrap(lon - lon[0]), streets.start_point()
    return bearing(lat[start], lon[start], np.interp(targets, along, lat), np.interp(targets, along, lon))
