"""Find the nearest point on a street, by branch and bound down the tree of boxes."""

from math import atan2, cos, degrees, inf, radians, sqrt
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, kernel, subroutine, wide
from navplanner.native.pinning import Address, unpin
from navplanner.streets.network.box_tree import BoxTree
from navplanner.streets.network.components import CLOSED, MAINLAND
from navplanner.streets.network.streets import Streets
from navplanner.streets.routing.snap import BACKWARD_ONLY, EITHER_WAY, FORWARD_ONLY, NO_STREET, Snaps
from navplanner.streets.routing.tracing import locate
from navplanner.support.arrays import Bytes, Floats, Ints
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

inlined(wrap)

# Coordinates are rounded when people copy them, and should still mean the junction.
ON_JUNCTION_M = 0.2
# A street on the surface wins over a tunnel up to twice as far away, plus this.
SURFACE_LEAD_M = 40.0
MAX_PENDING_BOXES = 128

Rule = tuple[float, float, float, float, float]
Nearest = tuple[int, float, int, float]
"""The first four fields of a Snap."""


class StreetIndex(NamedTuple):
    streets: Streets
    boxes: BoxTree
    open_directions: Bytes
    is_underground: Bytes


class EdgeFilter(NamedTuple):
    component: Ints
    """Of each street. Those that are CLOSED are passed over."""


class PendingBoxes(NamedTuple):
    """One thread's stack."""

    box: Ints
    distance: Floats

    @staticmethod
    def allocate() -> "PendingBoxes":
        return PendingBoxes(np.empty(MAX_PENDING_BOXES, np.int32), np.empty(MAX_PENDING_BOXES))


@subroutine
def _directions(open_directions: int, rule: Rule, x: float, y: float, dx: float, dy: float) -> int:
    """Those that the rule allows along a piece that starts at (x, y) from the point. 0 for none."""
    _, _, bearing, spread, side = rule
    if dx == dy == 0:
        return 0
    allowed = EITHER_WAY
    if spread < 180:
        off = abs(wrap(degrees(atan2(dx, dy)) - bearing))
        allowed = open_directions & (FORWARD_ONLY * (off <= spread) + BACKWARD_ONLY * (180 - off <= spread))
    to_the_right_m = (dx * y - dy * x) / sqrt(dx * dx + dy * dy) * METRES_PER_DEGREE
    if side != 0 and open_directions == EITHER_WAY and abs(to_the_right_m) > ON_JUNCTION_M:
        allowed &= FORWARD_ONLY if to_the_right_m * side > 0 else BACKWARD_ONLY
    return allowed


@inlined
def _nearest_on_leaf(index: StreetIndex, leaf: int, lat: float, lon: float, squeeze: float, rule: Rule) -> Nearest:
    """With the squared distance in degrees of latitude. `squeeze` is the length of a degree of longitude here."""
    streets, leaves = index.streets, index.boxes.leaves
    street, first = leaves[3 * leaf], leaves[3 * leaf + 1]
    best, best_fraction, best_directions, is_picky = inf, 0.0, EITHER_WAY, rule[3] < 180 or rule[4] != 0
    y, x = streets.lat_lon[2 * first] - lat, wrap(streets.lat_lon[2 * first + 1] - lon) * squeeze
    for point in range(first + 1, leaves[3 * leaf + 2] + 1):
        dy = streets.lat_lon[2 * point] - lat - y
        dx = wrap(streets.lat_lon[2 * point + 1] - streets.lat_lon[2 * point - 1]) * squeeze
        along = min(1.0, max(0.0, -(x * dx + y * dy) / (dx * dx + dy * dy + 1e-30)))
        distance = (x + along * dx) ** 2 + (y + along * dy) ** 2
        if distance < best:
            allowed = _directions(wide(index.open_directions[street]), rule, x, y, dx, dy) if is_picky else EITHER_WAY
            if allowed:
                best, best_directions = distance, allowed
                best_fraction = (1 - along) * streets.fraction[point - 1] + along * streets.fraction[point]
        x, y = x + dx, y + dy
    return wide(street), best_fraction, best_directions, best


@inlined
def _open_box(
    boxes: BoxTree, pending: PendingBoxes, size: int, box: int, x: float, y: float, squeeze: float, best: float
) -> int:
    """Stack its children that are nearer than `best`, the nearest on top. Gives the stack's new size."""
    bounds, first_child = boxes.bounds, boxes.first_child
    nearest, nearest_distance = size, inf
    for child in range(first_child[box], first_child[box + 1]):
        dx = max(0.0, bounds[4 * child] - x, x - bounds[4 * child + 1]) * squeeze
        dy = max(0.0, bounds[4 * child + 2] - y, y - bounds[4 * child + 3])
        distance = dx * dx + dy * dy
        pending.box[size], pending.distance[size] = child, distance
        if distance < nearest_distance:
            nearest, nearest_distance = size, distance
        size += distance < best
    if nearest_distance < best:
        top = size - 1
        pending.box[nearest], pending.box[top] = pending.box[top], pending.box[nearest]
        pending.distance[nearest], pending.distance[top] = pending.distance[top], nearest_distance
    return size


@subroutine
def _nearest(
    index: StreetIndex, pending: PendingBoxes, lat: float, lon: float, rule: Rule, within_m: float,
    component: Ints, larger_than: int, deepest: int,
) -> Nearest:  # fmt: skip
    """Among the streets of components `larger_than` one. With `deepest` 0, only those on the surface."""
    _, _, leaves, inner_count, origin_lat, origin_lon = index.boxes
    squeeze, x, y = cos(radians(lat)), wrap(lon - origin_lon), lat - origin_lat
    street, fraction, directions = NO_STREET, 0.0, EITHER_WAY
    best = (within_m / METRES_PER_DEGREE) ** 2 + 1e-20
    pending.box[0], pending.distance[0], size = 0, 0.0, 1
    while size > 0:
        size -= 1
        box = pending.box[size]
        if pending.distance[size] >= best:
            continue
        if box >= inner_count:
            candidate = leaves[3 * (box - inner_count)]
            if component[candidate] < larger_than and index.is_underground[candidate] <= deepest:
                found = _nearest_on_leaf(index, box - inner_count, lat, lon, squeeze, rule)
                if found[3] < best:
                    street, fraction, directions, best = found
            continue
        size = _open_box(index.boxes, pending, size, box, x, y, squeeze, best)
    return street, fraction, directions, sqrt(best) * METRES_PER_DEGREE


@subroutine
def _snap(
    index: StreetIndex, pending: PendingBoxes, lat: float, lon: float, rule: Rule, within_m: float,
    component: Ints, larger_than: int,
) -> tuple[int, float, int, float, float, float]:  # fmt: skip
    found = _nearest(index, pending, lat, lon, rule, within_m, component, larger_than, wide(1))
    if found[0] == NO_STREET:
        return NO_STREET, 0.0, EITHER_WAY, inf, lat, lon
    if index.is_underground[found[0]]:
        about_as_near_m = min(within_m, 2 * found[3] + SURFACE_LEAD_M)
        above = _nearest(index, pending, lat, lon, rule, about_as_near_m, component, larger_than, wide(0))
        found = found if above[0] == NO_STREET else above
    street, fraction, directions, metres = found
    if min(fraction, 1 - fraction) * index.streets.shape_m[street] < ON_JUNCTION_M:
        fraction = 1.0 if fraction > 0.5 else 0.0
    street_lat, street_lon = locate(index.streets, street, fraction)
    return street, fraction, directions, metres, street_lat, street_lon


@kernel
def snap_one(
    index: Address[StreetIndex], pending: Address[PendingBoxes], among: Address[EdgeFilter], lat: float, lon: float,
    within_m: float, further_m: float, bearing: float, spread: float, side: float,
) -> tuple[int, float, int, float, float, float]:  # fmt: skip
    """The fields of a Snap, for those of a SnapRule."""
    rule, component = (within_m, further_m, bearing, spread, side), unpin(among, EdgeFilter).component
    return _snap(
        unpin(index, StreetIndex), unpin(pending, PendingBoxes), lat, lon, rule, within_m, component, wide(CLOSED)
    )


@inlined
def _rule_of(rules: Floats, point: int) -> Rule:
    at = min(point, len(rules) - 1)
    return rules[at, 0], rules[at, 1], rules[at, 2], rules[at, 3], rules[at, 4]


@kernel
def snap_candidates(
    index_address: Address[StreetIndex], pending_address: Address[PendingBoxes], lat_lon: Floats, rules: Floats,
    component: Ints, found: Ints, snaps: Snaps,
) -> None:  # fmt: skip
    """Fill a row for each point: its nearest street, then the nearest in ever larger components.

    The last column takes the largest, however many came before. A point that is NaN gets none.
    """
    index, pending = unpin(index_address, StreetIndex), unpin(pending_address, PendingBoxes)
    for point in range(len(lat_lon)):
        rule = _rule_of(rules, point)
        within_m, largest, column = rule[0], wide(CLOSED), 0
        while largest != MAINLAND and not np.isnan(lat_lon[point, 0]):
            fields = _snap(index, pending, lat_lon[point, 0], lat_lon[point, 1], rule, within_m, component, largest)
            if fields[0] == NO_STREET:
                break
            snap = snaps[point, column]
            snap.street, snap.fraction, snap.directions, snap.moved_m, snap.lat, snap.lon = fields
            found[point, column] = largest = wide(component[fields[0]])
            within_m, column = min(within_m, fields[3] + rule[1]), min(column + 1, found.shape[1] - 1)


@inlined
def _keep_nearest(streets: Streets, row: Snaps, count: int, found: Nearest) -> int:
    """Put a snap among the first `count` of a row, nearest first. A street comes twice only if it bends back."""
    (street, fraction, directions, _), metres, hole = found, sqrt(found[3]) * METRES_PER_DEGREE, count
    for at in range(count):
        other = row[at]
        if (
            other.street == street
            and abs(other.fraction - fraction) * streets.shape_m[street] <= other.moved_m + metres
        ):
            if other.moved_m <= metres:
                return count
            hole = at
            break
    count, hole = min(max(count, hole + 1), len(row)), min(hole, len(row) - 1)
    while hole > 0 and row[hole - 1].moved_m > metres:
        row[hole], hole = row[hole - 1], hole - 1
    row[hole].street, row[hole].fraction, row[hole].directions, row[hole].moved_m = street, fraction, directions, metres
    return count


@kernel
def snap_several(
    index_address: Address[StreetIndex], pending_address: Address[PendingBoxes], among: Address[EdgeFilter],
    lat_lon: Floats, rules: Floats, snaps: Snaps,
) -> None:  # fmt: skip
    """Fill a row for each point with its nearest streets, up to its rule's `further_m` beyond the first."""
    index, pending = unpin(index_address, StreetIndex), unpin(pending_address, PendingBoxes)
    component, (_, _, leaves, inner_count, origin_lat, origin_lon) = unpin(among, EdgeFilter).component, index.boxes
    for point in range(len(lat_lon)):
        lat, lon, row, count = lat_lon[point, 0], lat_lon[point, 1], snaps[point], 0
        squeeze, x, y = cos(radians(lat)), wrap(lon - origin_lon), lat - origin_lat
        rule = _rule_of(rules, point)
        limit_m = rule[0]
        pending.box[0], pending.distance[0], size = 0, 0.0, 1
        while size > 0:
            size -= 1
            box, limit = pending.box[size], (limit_m / METRES_PER_DEGREE) ** 2
            if pending.distance[size] >= limit:
                continue
            if box < inner_count:
                size = _open_box(index.boxes, pending, size, box, x, y, squeeze, limit)
            elif component[leaves[3 * (box - inner_count)]] < CLOSED:
                found = _nearest_on_leaf(index, box - inner_count, lat, lon, squeeze, rule)
                if found[3] < limit:
                    count = _keep_nearest(index.streets, row, count, found)
                    last_m = row[count - 1].moved_m if count == len(row) else inf
                    limit_m = min(limit_m, row[0].moved_m + rule[1], last_m)
        for at in range(len(row)):
            snap = row[at]
            if at < count and snap.moved_m <= limit_m:
                snap.lat, snap.lon = locate(index.streets, snap.street, snap.fraction)
            else:
                snap.street, snap.moved_m = NO_STREET, inf
