"""From the rough ground under the stations to the height of the streets."""

from math import copysign

import numpy as np
from scipy.sparse import coo_array, diags_array
from scipy.sparse.csgraph import laplacian
from scipy.sparse.linalg import spsolve

from navplanner.native.jit import kernel
from navplanner.streets.terrain.lie import Lie
from navplanner.streets.terrain.survey import SPACING_M, Links
from navplanner.support.arrays import Bytes, Floats, Ints

# How far each kind is graded, and so how much of the roughness under it is error.
GRADING = {Lie.MAIN_ROAD: 2, Lie.STREET: 1, Lie.PATH: 0.6, Lie.STAIRS: 0.05, Lie.BRIDGE: 2, Lie.TUNNEL: 2, Lie.FERRY: 0}
BUMP_LENGTH_M = 120
STIFF_LENGTH_M = 30
"""For an error of 1 m."""
LARGEST_NOISE_M = 3
UNKNOWN_WEIGHT = 0.1
SWEEPS = 400
OVER_RELAXATION = 1.8


def interpolated(links: Links, lies: Bytes, height_m: Floats, is_known: np.ndarray) -> Floats:
    """The other stations take an even slope between the known ones. Joined to none, they keep their mean height."""
    unknown = np.flatnonzero(~is_known)
    if not len(unknown):
        return height_m
    joins = coo_array(
        (_grading(links, lies) ** 2 / links.length_m, (links.tail, links.head)), shape=(len(height_m),) * 2
    )
    rows, slight = laplacian(joins + joins.T).tocsr()[unknown], 1e-11
    pull = slight * height_m[unknown] - rows @ np.where(is_known, height_m, 0)
    height_m = height_m.copy()
    height_m[unknown] = spsolve((rows[:, unknown] + diags_array(np.full(len(unknown), slight))).tocsc(), pull)
    return height_m


def smoothed(links: Links, lies: Bytes, height_m: Floats, error_m: Floats, is_known: np.ndarray) -> Floats:
    """The heights that best trade nearness to the ground against total climb and squared slope.

    A price on total climb levels small bumps outright, and leaves a long climb whole. That is total variation
    denoising, over the network so that streets agree at their junctions.
    """
    grading = _grading(links, lies)
    error_m = (error_m[links.tail] + error_m[links.head]) / 2
    halves = np.minimum(links.length_m, SPACING_M) / 2
    weight = np.bincount(links.tail, halves, len(height_m)) + np.bincount(links.head, halves, len(height_m))
    weight *= np.where(is_known, 1, UNKNOWN_WEIGHT)
    climb_price = BUMP_LENGTH_M * grading * np.minimum(error_m, LARGEST_NOISE_M)
    stiffness = (STIFF_LENGTH_M * grading) ** 2 * error_m / links.length_m
    height_m = height_m.copy()
    _move_earth(links.tail, links.head, climb_price, stiffness, 1 / weight, np.zeros(len(grading)), height_m, SWEEPS)
    return height_m


def _grading(links: Links, lies: Bytes) -> Floats:
    return np.array([GRADING[lie] for lie in Lie])[lies[links.street]] * (links.tail != links.head)


@kernel
def _move_earth(
    tail: Ints, head: Ints, climb_price: Floats, stiffness: Floats, softness: Floats, moved: Floats, height_m: Floats,
    sweeps: int,
) -> None:  # fmt: skip
    """Coordinate ascent on the dual problem: each link in turn settles how much it moves from head to tail."""
    for _ in range(sweeps):
        for link in range(len(tail)):
            low, high = tail[link], head[link]
            give = softness[low] + softness[high]
            free_rise = height_m[high] - height_m[low] + give * moved[link]
            rise = copysign(max(abs(free_rise) - give * climb_price[link], 0), free_rise) / (1 + give * stiffness[link])
            more = OVER_RELAXATION * ((free_rise - rise) / give - moved[link])
            moved[link] += more
            height_m[low] += more * softness[low]
            height_m[high] -= more * softness[high]
