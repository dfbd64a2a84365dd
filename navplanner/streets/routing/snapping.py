"""Find the nearest point on a street.

A spot is (street, share): the share of the street's length from its start. 0 and 1 are its junctions.
"""

from math import cos, inf, radians, sqrt
from typing import NamedTuple

from navplanner.runtime.arrays import Bytes, Floats, Ints
from navplanner.runtime.jit import inlined, kernel, subroutine
from navplanner.runtime.pinning import unpin
from navplanner.runtime.sphere import METRES_PER_DEGREE, wrap
from navplanner.streets.network.components import CLOSED, MAINLAND, NO_COMPONENT
from navplanner.streets.network.streets import Streets
from navplanner.streets.routing.engine import Engine, Scratch

inlined(wrap)

NO_STREET = -1
# Coordinates are rounded when people copy them, and should still mean the junction.
ON_JUNCTION_M = 0.2


class Choice(NamedTuple):
    component: Ints
    """Of each street. Those that are CLOSED are passed over."""


@inlined
def _nearest_on_leaf(
    streets: Streets, first: int, last: int, lat: float, lon: float, squeeze: float
) -> tuple[float, float]:
    """(squared distance in degrees of latitude, share). `squeeze` is the length of a degree of longitude here."""
    best, best_share = inf, 0.0
    y, x = streets.lat_lon[2 * first] - lat, wrap(streets.lat_lon[2 * first + 1] - lon) * squeeze
    for point in range(first + 1, last + 1):
        dy = streets.lat_lon[2 * point] - lat - y
        dx = wrap(streets.lat_lon[2 * point + 1] - streets.lat_lon[2 * point - 1]) * squeeze
        along = min(1.0, max(0.0, -(x * dx + y * dy) / (dx * dx + dy * dy + 1e-30)))
        distance = (x + along * dx) ** 2 + (y + along * dy) ** 2
        if distance < best:
            best, best_share = distance, (1 - along) * streets.share[point - 1] + along * streets.share[point]
        x, y = x + dx, y + dy
    return best, best_share


@inlined
def _is_new(component: int, found: Ints, at: int, count: int, wanted: Bytes) -> bool:
    """Whether a street in `component` adds to the `count` options at found[at:]."""
    if count == 0:
        return component != CLOSED
    if component >= NO_COMPONENT:
        return False
    for option in range(at, at + count):
        if found[option] == component or (found[option] == MAINLAND and not wanted[component]):
            return False
    return True


@subroutine
def _nearest(
    engine: Engine, scratch: Scratch, lat: float, lon: float, within_m: float,
    component: Ints, found: Ints, at: int, count: int, wanted: Bytes,
) -> tuple[int, float, float]:  # fmt: skip
    """(street, share, metres away), by branch and bound down the tree of boxes."""
    bounds, first_child, leaves, inner_count, origin_lat, origin_lon = engine.boxes
    pending_box, pending_distance = scratch.pending_box, scratch.pending_distance
    squeeze, x, y = cos(radians(lat)), wrap(lon - origin_lon), lat - origin_lat
    best, best_street, best_share = (within_m / METRES_PER_DEGREE) ** 2 + 1e-20, NO_STREET, 0.0
    pending_box[0], pending_distance[0], size = 0, 0.0, 1
    while size > 0:
        size -= 1
        box = pending_box[size]
        if pending_distance[size] >= best:
            continue
        if box >= inner_count:
            leaf = 3 * (box - inner_count)
            if _is_new(component[leaves[leaf]], found, at, count, wanted):
                distance, share = _nearest_on_leaf(
                    engine.streets, leaves[leaf + 1], leaves[leaf + 2], lat, lon, squeeze
                )
                if distance < best:
                    best, best_street, best_share = distance, leaves[leaf], share
            continue
        nearest, nearest_distance = size, inf
        for child in range(first_child[box], first_child[box + 1]):
            dx = max(0.0, bounds[4 * child] - x, x - bounds[4 * child + 1]) * squeeze
            dy = max(0.0, bounds[4 * child + 2] - y, y - bounds[4 * child + 3])
            distance = dx * dx + dy * dy
            pending_box[size], pending_distance[size] = child, distance
            if distance < nearest_distance:
                nearest, nearest_distance = size, distance
            size += distance < best
        if nearest_distance < best:
            top = size - 1
            pending_box[nearest], pending_box[top] = pending_box[top], pending_box[nearest]
            pending_distance[nearest], pending_distance[top] = pending_distance[top], nearest_distance
    if (
        best_street != NO_STREET
        and min(best_share, 1 - best_share) * engine.streets.shape_m[best_street] < ON_JUNCTION_M
    ):
        best_share = 1.0 if best_share > 0.5 else 0.0
    return best_street, best_share, sqrt(best) * METRES_PER_DEGREE


@kernel
def snap(
    engine_address: int, scratch: int, choice: int, lat: float, lon: float, within_m: float
) -> tuple[int, float, float]:
    """(street, share, metres away) of the nearest of a pinned Choice of streets, or NO_STREET."""
    engine = unpin(engine_address, Engine)
    component, unused = unpin(choice, Choice).component, engine.turns.kind
    return _nearest(engine, unpin(scratch, Scratch), lat, lon, within_m, component, component, 0, 0, unused)


@kernel
def snap_options(
    engine_address: int, scratch_address: int, lat_lon: Floats, within_m: float, component: Ints, wanted: Bytes,
    wants_more: bool, width: int, found: Ints, spots: Floats,
) -> None:  # fmt: skip
    """For each point, the nearest street, then the nearest in each other component up to the mainland,
    then in each that is `wanted`. Fills `width` components and rows of (street, share, metres) for each point."""
    engine, scratch = unpin(engine_address, Engine), unpin(scratch_address, Scratch)
    for point in range(len(lat_lon)):
        at = point * width
        for count in range(width):
            street, share, metres = _nearest(
                engine, scratch, lat_lon[point, 0], lat_lon[point, 1], within_m, component, found, at, count, wanted
            )
            if street == NO_STREET:
                break
            found[at + count] = component[street]
            spots[at + count, 0], spots[at + count, 1], spots[at + count, 2] = street, share, metres
            if component[street] == MAINLAND and not wants_more:
                break
