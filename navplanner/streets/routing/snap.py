"""Where a point meets the network."""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from navplanner.native.jit import inlined
from navplanner.streets.network.streets import Streets
from navplanner.support.defaults import MAX_SNAP_M

NO_STREET = -1
FORWARD_ONLY, BACKWARD_ONLY, EITHER_WAY = 1, 2, 3
LEFT, EITHER_SIDE, RIGHT = -1, 0, 1


class Snap(NamedTuple):
    street: int
    fraction: float
    """Of the street's length, from its start. 0 and 1 are its junctions."""
    directions: int
    """Those in which the street may be travelled here, as bits. With both, a junction opens all its streets."""
    moved_m: float
    lat: float
    lon: float


SNAP = np.dtype([(name, {int: np.int64, float: np.float64}[kind]) for name, kind in Snap.__annotations__.items()])
Snaps = np.ndarray
"""Many at once, as records of SNAP."""


class SnapRule(NamedTuple):
    """Which streets a point may move to."""

    within_m: float = MAX_SNAP_M
    further_m: float = inf
    """How much farther than its nearest street it may go to leave an island."""
    bearing: float = 0.0
    spread: float = 180.0
    """The traveller heads within this many degrees of `bearing`."""
    side: float = float(EITHER_SIDE)
    """On a two-way street, the point lies to this side of the traveller."""


@inlined
def location_key(streets: Streets, street: Any, fraction: Any) -> Any:
    """A number that snaps have in common if they are on one junction, or at one fraction of a street."""
    is_inside, junction = (fraction > 0) & (fraction < 1), streets.start[2 * street + (fraction == 1)]
    return is_inside * (street + fraction) - (1 - is_inside) * (1 + junction)


@inlined
def face_alike(street: Any, directions: Any, other_street: Any, other_directions: Any) -> Any:
    """Whether two snaps on one location need no travel between them."""
    is_free = (directions == EITHER_WAY) | (other_directions == EITHER_WAY)
    return is_free | ((street == other_street) & (directions == other_directions))


@inlined
def coincide(streets: Streets, one: Any, other: Any) -> bool:
    """Whether there is no travel between two snaps."""
    return (
        one.lat == other.lat
        and face_alike(one.street, one.directions, other.street, other.directions)
        and location_key(streets, one.street, one.fraction) == location_key(streets, other.street, other.fraction)
    )
