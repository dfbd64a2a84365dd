"""The streets in which a traveller who has stopped may turn round."""

import numpy as np

from navplanner.streets.network.build import Network
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_direction
from navplanner.streets.network.ways import Flag

NO_TURNING = Flag.MOTORWAY | Flag.LINK | Flag.ROUNDABOUT | Flag.TUNNEL | Flag.FERRY
TOWN_TRUNK_KMH = 55


def turning_streets(network: Network, profile: Profile) -> np.ndarray:
    """For a car, the ordinary two-way streets. A trunk road is one only where it is slow."""
    ways, (forward_kmh, backward_kmh) = network.ways, by_direction(network.speed_kmh)
    is_two_way = (forward_kmh > 0) & (backward_kmh > 0)
    if profile.turns_round_anywhere:
        return is_two_way
    is_motorroad = np.array([tags.get("motorroad") == "yes" for tags in ways.tag_sets])[ways.tag_set]
    is_ordinary = ((ways.flags & NO_TURNING == 0) & ~is_motorroad)[network.streets.way]
    is_trunk = np.array(["trunk" in kind for kind in ways.kinds])[ways.kind[network.streets.way]]
    is_ordinary &= ~too_small_to_turn(network, profile)
    return is_two_way & is_ordinary & ~(is_trunk & (np.maximum(forward_kmh, backward_kmh) > TOWN_TRUNK_KMH))


def too_small_to_turn(network: Network, profile: Profile) -> np.ndarray:
    """By street."""
    ways = network.ways
    is_small = np.array([not set(kind.split(";")).isdisjoint(profile.no_turning_on) for kind in ways.kinds])
    return is_small[ways.kind[network.streets.way]]
