"""Read the `Signs` of a network."""

import numpy as np

from navplanner.native.pinning import Pinned
from navplanner.streets.directions.junctions import judge_turns
from navplanner.streets.directions.roundabouts import classify_arms, closed_arms, find_driving_side, mini_roundabouts
from navplanner.streets.directions.streetscape import (
    IS_ROUND,
    IS_STEPS,
    MINOR,
    MOTORWAY,
    PRIMARY,
    SECONDARY,
    STREET,
    TERTIARY,
    THE_ROUNDABOUT,
    THE_STEPS,
    TRUNK,
    Signs,
)
from navplanner.streets.network.build import Network
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_segment, is_backward, reverse_of
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.ways import Ways
from navplanner.support.arrays import Floats, Ints, owners
from navplanner.support.geodesy import bearing, wrap

# A street's heading is taken this far along it, past the kinks that mappers draw at junctions.
LOOK_AHEAD_M = 15.0

RANKS = {
    "motorway": MOTORWAY, "trunk": TRUNK, "primary": PRIMARY, "secondary": SECONDARY, "tertiary": TERTIARY,
    "unclassified": STREET, "residential": STREET, "living_street": STREET, "road": STREET,
}  # fmt: skip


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
    verdict = np.empty(len(network.turns.head), np.uint8)
    signs = Signs(*of_segments, mini_side, side, *closed_arms(network), _namesakes(ways), verdict)
    streets, turns, pinned = Pinned(network.streets), Pinned(network.turns), Pinned(signs)
    judge_turns(streets.address, turns.address, pinned.address, verdict)
    return signs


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
