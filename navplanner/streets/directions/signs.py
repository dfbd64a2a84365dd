"""What a traveller sees of each street: its name, its importance and its heading."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined
from navplanner.streets.directions.roundabouts import classify_arms, closed_arms, find_driving_side, mini_roundabouts
from navplanner.streets.network.build import Network
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_segment, is_backward, reverse_of, turn_degrees
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.ways import Flag, Ways
from navplanner.support.arrays import Bytes, Floats, Ints, owners
from navplanner.support.geodesy import bearing, wrap
from navplanner.support.languages import LANGUAGES

# A street's heading is taken this far along it, past the kinks that mappers draw at junctions.
LOOK_AHEAD_M = 15.0

NO_ENTRY, MINOR, STREET, TERTIARY, SECONDARY, PRIMARY, TRUNK, MOTORWAY = range(8)
RANKS = {
    "motorway": MOTORWAY, "trunk": TRUNK, "primary": PRIMARY, "secondary": SECONDARY, "tertiary": TERTIARY,
    "unclassified": STREET, "residential": STREET, "living_street": STREET, "road": STREET,
}  # fmt: skip
# Plain numbers, which kernels can use and Python tests faster.
IS_FERRY, IS_LINK, IS_ROUND, IS_STEPS = map(int, (Flag.FERRY, Flag.LINK, Flag.ROUNDABOUT, Flag.STEPS))
THE_ROUNDABOUT, THE_STEPS = -1, -2
PATHS = ("footway", "bridleway", "corridor", "platform", "pier")


class Signs(NamedTuple):
    """By segment, up to `arm`."""

    heading: Floats
    road: Ints
    """The same number along a road of one name, and 0 where it has none."""
    ref: Ints
    """Likewise for its number. A road that has no name goes by this."""
    rank: Bytes
    flags: Bytes
    arm: Bytes
    """What it looks like as an exit of a roundabout."""
    mini_side: Ints
    """By junction: the side that traffic keeps to at a mini-roundabout, or 0."""
    driving_side: int
    first_closed: Ints
    closed_heading: Floats
    """Of the exits that are not in the network. Those of junction j are first_closed[j] up to first_closed[j + 1]."""
    namesake: Ints
    """By way: the first that has the same names, kind and flags, and so the same `Wording`."""


@dataclass(frozen=True, slots=True)
class Wording:
    """What to call a way in one language."""

    name: str | None
    phrase: str
    """The name and the number, or a word such as "the path". It takes its article in a sentence."""
    toward: str
    """What its signpost says, if anything."""
    is_plain: bool
    """Whether it is better to say nothing than its phrase, which is "the road" or the like."""


@inlined
def turn_angle(signs: Signs, before: int, after: int) -> float:
    """From one segment into the next. Positive to the right."""
    return turn_degrees(signs.heading[reverse_of(before)], signs.heading[after])


def read_signs(network: Network, profile: Profile) -> Signs:
    ways, way, speed = network.ways, by_segment(network.streets.way), network.speed_kmh
    kinds = [kind.partition(";")[0] for kind in ways.kinds]
    ranks = [RANKS.get(kind.removesuffix("_link"), MINOR) for kind in kinds]
    is_road = (np.array(ranks) > MINOR)[ways.kind[way]]
    if profile.turns_round_anywhere:
        # Out of a car, a path is as much a choice as a main road.
        ranks = [MINOR if kind == "service" else STREET for kind in kinds]
    rank, flags = np.array(ranks, np.uint8)[ways.kind[way]], ways.flags[way]
    if profile.pushing:
        rank[speed <= profile.pushing_kmh] = MINOR

    name, ref = _number_labels(ways)[:, way]
    # A motorway goes by its number, whatever its bridges and tunnels are called.
    road = np.where((name == 0) | ((rank == MOTORWAY) & (ref != 0)), ref, name)
    road[(road == 0) & (flags & IS_ROUND != 0)] = THE_ROUNDABOUT
    road[flags & IS_STEPS != 0] = THE_STEPS

    heading, is_round = _headings(network.streets), flags & IS_ROUND != 0
    side = find_driving_side(network, heading, road, is_road, is_round)
    arm = classify_arms(network, is_road, road > 0, is_round)

    # Exits are only counted by those who go round with the traffic.
    with_traffic = (speed >= speed[reverse_of(np.arange(len(speed)))]) & profile.is_vehicle
    flags[~with_traffic] &= ~np.uint8(IS_ROUND)
    mini_side = mini_roundabouts(network, side) * profile.is_vehicle
    of_segments = heading, road, ref.copy(), rank * (speed > 0), flags, arm
    return Signs(*of_segments, mini_side, side, *closed_arms(network), _namesakes(ways))


def word_way(ways: Ways, language: str, way: int) -> Wording:
    messages, names, flags = LANGUAGES[language], ways.names(way), ways.flags.item(way)

    def listed(*values: str | None) -> str:
        text = ";".join(filter(None, values))
        return messages.phrases["list"].join(map(str.strip, text.split(";"))) if ";" in text else text

    name, ref = listed(names.get(f"name:{language}") or names.get("name")), listed(names.get("ref"))
    kind = ways.kinds[ways.kind.item(way)].partition(";")[0]
    kind = "roundabout" if flags & IS_ROUND else "link" if flags & IS_LINK else "path" if kind in PATHS else kind
    word = messages.unnamed.get(kind, messages.unnamed["road"])
    if flags & (IS_FERRY | IS_STEPS) and (name or ref):
        phrase = messages.phrases["aside"].format(word, name or ref)
    elif name and ref not in name:
        phrase = messages.phrases["aside"].format(name, ref)
    else:
        phrase = name or ref or word
    is_plain = phrase in (messages.unnamed["road"], messages.unnamed["link"])
    toward = listed(names.get("destination:ref"), names.get("destination"))
    return Wording(name or ref or None, messages.noun(phrase), toward and messages.noun(toward), is_plain)


def _number_labels(ways: Ways) -> Ints:
    """Two rows: a number for each way's name, and one for its first ref."""
    _, examples, label = np.unique(ways.label, return_index=True, return_inverse=True)
    numbers = {"": 0}
    by_label = [
        [numbers.setdefault(names.get(key, "").partition(";")[0], len(numbers)) for key in ("name", "ref")]
        for names in map(ways.names, examples.tolist())
    ]
    return np.array(by_label, np.int32)[label].T


def _namesakes(ways: Ways) -> Ints:
    looks = (ways.label.astype(np.int64) * len(ways.kinds) + ways.kind) << 8 | ways.flags
    _, first, alike = np.unique(looks, return_index=True, return_inverse=True)
    return first.astype(np.int32)[alike]


def _headings(streets: Streets) -> Floats:
    """The bearing on which each segment starts."""
    along = 2.0 * owners(streets.first_point) + streets.fraction  # with a gap between streets, to keep them apart
    ahead = np.minimum(LOOK_AHEAD_M / np.maximum(streets.shape_m, 1e-9), 0.5)
    start = streets.start_point()
    targets = along[start] + by_segment(ahead) * np.where(is_backward(np.arange(len(start))), -1, 1)
    lat, lon = streets.lat_lon.T
    lon = wrap(lon - lon[0])
    return bearing(lat[start], lon[start], np.interp(targets, along, lat), np.interp(targets, along, lon))
