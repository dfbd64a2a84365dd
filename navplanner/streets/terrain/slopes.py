"""The speed that slopes allow. A slope is rise over run, and negative downhill."""

from math import inf

import numpy as np

from navplanner.streets.network.build import Network
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_direction
from navplanner.streets.network.tags.one_ways import BOTH
from navplanner.streets.network.tags.rules import limited_speed, way_kinds
from navplanner.streets.osm.roads import Tags
from navplanner.streets.terrain.lie import PATHS
from navplanner.support.arrays import Floats, Ints

# Parkin and Rotheram (2010): 6.01 m/s on the flat, 0.4002 less for each 1% up, and 0.2379 more for each 1% down.
UPHILL_LOSS, DOWNHILL_GAIN = 40.02 / 6.01, 23.79 / 6.01
FASTEST_DESCENT, STEEPEST_RIDDEN = 0.15, 0.3
# Beyond this, the heights are wrong or the way is a ladder.
STEEPEST = 0.6
NO_COASTING = {*PATHS, "pedestrian", "living_street"}
STEPS_SLOPE = 0.2
"""What a speed on steps already allows for."""


def walking_factor(slope: Floats | float) -> Floats:
    """Tobler's hiking function, as a share of the speed on the flat."""
    return np.exp(-3.5 * (np.abs(slope + 0.05) - 0.05))


def cycling_factor(slope: Floats) -> Floats:
    """0 where it is too steep to ride."""
    factor = np.where(slope > 0, 1 - UPHILL_LOSS * slope, 1 + DOWNHILL_GAIN * np.minimum(-slope, FASTEST_DESCENT))
    return np.where(slope < -STEEPEST_RIDDEN, 0, factor.clip(0))


def hill_speeds(network: Network, profile: Profile, street: Ints, slope: Floats) -> Floats:
    """Of each segment, from the forward `slope` of the equal parts of each `street`."""
    if profile.slope_model is None:
        return network.speed_kmh
    ways, way, speed_kmh = network.ways, network.streets.way, network.speed_kmh.copy()
    tag_set, slope = ways.tag_set[way], slope.clip(-STEEPEST, STEEPEST)
    is_carried = np.array([_is_carried(tags) for tags in ways.tag_sets])[tag_set]
    is_steps = np.array([way_kinds(tags) == ["steps"] for tags in ways.tag_sets])[tag_set[street]]
    for direction, sign, of_street, of_way in zip(
        BOTH, (1, -1), by_direction(speed_kmh), ways.speed_kmh.T, strict=True
    ):
        flat_kmh = np.where(of_street > 0, of_street, 1)[street]
        factor = walking_factor(sign * slope)
        if profile.slope_model == "cycling":
            top_kmh = np.array([_coasting_kmh(tags, profile, direction) for tags in ways.tag_sets])[tag_set[street]]
            riding = np.minimum(cycling_factor(sign * slope), np.maximum(top_kmh / flat_kmh, 1))
            pushing = np.minimum(factor, 1) * profile.pushing_kmh / flat_kmh
            factor = np.where(flat_kmh > profile.pushing_kmh, np.maximum(riding, pushing), factor)
        else:
            factor = np.where(is_steps, np.minimum(factor / walking_factor(STEPS_SLOPE), 1), factor)
        # A speed that a graph fixed stays, since it may allow for the slope already.
        is_free = ~is_carried & (of_street == of_way[way])
        of_street[is_free] *= (np.bincount(street) / np.bincount(street, 1 / factor))[is_free]
    return speed_kmh


def _coasting_kmh(tags: Tags, profile: Profile, direction: str) -> float:
    """The most that a descent may add up to. On a rough or shared way, effort is not what holds a rider back."""
    kinds = way_kinds(tags)
    return 0 if NO_COASTING & set(kinds) else limited_speed(inf, kinds[0], tags, profile, direction)


def _is_carried(tags: Tags) -> bool:
    return tags.get("conveying", "no") != "no" or bool({"ferry", "shuttle_train", "elevator"} & set(way_kinds(tags)))
