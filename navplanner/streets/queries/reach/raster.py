"""Paint travel times onto a grid: along the streets first, then outwards from the nearest street.

While it is painted, a cell holds its gap to a street in its high bits and that street's time, in ticks, in
the low ones. The lesser of two cells is then the one with the nearer street.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, unpin
from navplanner.streets.network.segments import segment_of
from navplanner.streets.queries.reach.ground import Ground, is_connected, queue_leaves
from navplanner.streets.queries.reach.times import Origin, position, rise_s, seconds_at
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.metric import is_cut
from navplanner.streets.routing.vicinity import SegmentTotals
from navplanner.support.arrays import Floats, Ints

TIME_BITS = 22
NEVER = 2**TIME_BITS - 1
# Gaps are whole numbers, and 7 / 5 is close to √2.
SIDE, DIAGONAL = 5, 7
BLANK = 256 << TIME_BITS
LONGEST_HOP = 32
"""With the shorter ones, it spans more than the gap of BLANK."""
STEPS_A_CELL = 1.5


class Grid(NamedTuple):
    """Row by row, from the south-west. The outermost cells stay blank, so that every contour closes."""

    columns: int
    rows: int
    origin_column: int
    origin_row: int
    cell_m: float
    tick_s: float
    west: float
    south: float
    """With `west`, the centre of the first cell."""
    cell_lon: float
    cell_lat: float


@inlined
def far_corner(grid: Grid) -> tuple[float, float]:
    """(east, north)"""
    return grid.west + grid.columns * grid.cell_lon, grid.south + grid.rows * grid.cell_lat


@inlined
def _ticks_along(graph: Graph, at_start: Floats, origin: Origin, grid: Grid, segment: int) -> tuple[float, float]:
    """At the start of a segment, and how many more at its end."""
    start_s, per_second = at_start[segment], 1 / grid.tick_s
    return start_s * per_second, rise_s(graph, origin.scope, segment) * per_second if start_s < inf else 0.0


@inlined
def _paint_points(
    graph: Graph, totals: SegmentTotals, origin: Origin, grid: Grid, cells: Ints, street: int, first: int, last: int,
    is_plain: bool,
) -> None:  # fmt: skip
    """Along a `plain` street, the time in each direction is a straight line.

    A cell keeps its earliest time, so that a motorway is not cut up by the carriageway beside it.
    """
    forward, forward_rise = _ticks_along(graph, totals.at_start, origin, grid, segment_of(street, False))
    backward, backward_rise = _ticks_along(graph, totals.at_start, origin, grid, segment_of(street, True))
    per_metre, fractions = 1 / grid.cell_m, graph.streets.fraction
    x, y = position(graph, origin, first, per_metre)
    for point in range(first, last):
        next_x, next_y = position(graph, origin, point + 1, per_metre)
        steps = int(STEPS_A_CELL * max(abs(next_x - x), abs(next_y - y))) + 1
        each = 1 / steps
        dx, dy, share = (next_x - x) * each, (next_y - y) * each, (fractions[point + 1] - fractions[point]) * each
        x, y, start = x + grid.origin_column + 0.5, y + grid.origin_row + 0.5, fractions[point]
        for step in range(point != first, steps + 1):
            column, row, fraction = int(x + step * dx), int(y + step * dy), start + step * share
            if np.uint64(column - 1) < np.uint64(grid.columns - 2) and np.uint64(row - 1) < np.uint64(grid.rows - 2):
                if is_plain:
                    ticks = min(forward + fraction * forward_rise, backward + (1 - fraction) * backward_rise)
                else:
                    ticks = seconds_at(graph, totals, origin.scope, street, fraction) / grid.tick_s
                cell = np.uint64(row * grid.columns + column)
                cells[cell] = min(cells[cell], int(min(ticks, NEVER)))
        x, y = next_x, next_y


@kernel
def paint_streets(
    graph_address: Address[Graph], ground_address: Address[Ground], totals_address: Address[SegmentTotals],
    origin: Origin, grid: Grid, cells: Ints,
) -> None:  # fmt: skip
    """Streets that are closed or beyond the limit are painted too: they hold the bands back."""
    graph, ground = unpin(graph_address, Graph), unpin(ground_address, Ground)
    totals = unpin(totals_address, SegmentTotals)
    at_start, leaves, scope = totals.at_start, ground.boxes.leaves, origin.scope
    for cell in range(len(cells)):
        cells[cell] = BLANK
    east, north = far_corner(grid)
    for place in queue_leaves(ground, grid.west, grid.south, east, north):
        leaf = ground.queue[place] - ground.boxes.inner_count
        street, first, last = leaves[3 * leaf], leaves[3 * leaf + 1], leaves[3 * leaf + 2]
        is_own = street == scope.street
        is_reached = is_own or min(at_start[segment_of(street, False)], at_start[segment_of(street, True)]) < inf
        if ground.is_ground[street] and (is_reached or is_connected(ground, scope, street)):
            is_plain = not (is_own or is_cut(graph.metric.cuts, segment_of(street, False)))
            _paint_points(graph, totals, origin, grid, cells, street, first, last, is_plain)
    cells[grid.origin_row * grid.columns + grid.origin_column] = 0


@inlined
def _hop(into: Ints, west: Ints, middle: Ints, east: Ints, hop: int) -> None:
    gap = np.int32(hop * SIDE << TIME_BITS)
    for column in range(len(into)):
        into[column] = min(middle[column], np.int32(min(west[column], east[column]) + gap))


@inlined
def _spread_along(row: Ints, widest_gap: int, one: Ints, other: Ints) -> None:
    """By hops of 1, 2, 4 and so on, which the CPU takes for many cells at once. The spare rows have blank margins."""
    start, stop, hop = LONGEST_HOP, len(one) - LONGEST_HOP, 1
    inner = one[start:]
    for column in range(len(row)):
        inner[column] = row[column]
    while hop * SIDE <= widest_gap:
        _hop(other[start:stop], one[start - hop :], one[start:], one[start + hop :], hop)
        one, other, hop = other, one, 2 * hop
    inner = one[start:]
    for column in range(len(row)):
        row[column] = inner[column]


@inlined
def _spread_into(row: Ints, behind: Ints) -> None:
    side, diagonal = np.int32(SIDE << TIME_BITS), np.int32(DIAGONAL << TIME_BITS)
    for column in range(len(row) - 2):
        corner = np.int32(min(behind[column], behind[column + 2]) + diagonal)
        row[column + 1] = min(row[column + 1], corner, np.int32(behind[column + 1] + side))


def spread(cells: Ints, columns: int, widest_gap: int, ticks_per_gap: float) -> None:
    """Find each cell's nearest street, in a pass up the rows and one down. Leave only ticks, walk included.

    `widest_gap` must be less than the gap of BLANK.
    """
    _spread(cells, columns, widest_gap, ticks_per_gap, *np.full((2, columns - 2 + 2 * LONGEST_HOP), BLANK, np.int32))


@kernel
def _spread(cells: Ints, columns: int, widest_gap: int, ticks_per_gap: float, one: Ints, other: Ints) -> None:
    last_row = len(cells) - columns
    for at in range(columns, last_row, columns):
        _spread_along(cells[at + 1 : at + columns - 1], widest_gap, one, other)
        _spread_into(cells[at : at + columns], cells[at - columns : at])
    for at in range(last_row - columns, 0, -columns):
        _spread_into(cells[at : at + columns], cells[at + columns : at + 2 * columns])
    walk, never, widest = np.float32(ticks_per_gap), np.float32(NEVER), np.int32(widest_gap)
    for cell in range(len(cells)):
        gap, ticks = np.int32(cells[cell] >> TIME_BITS), np.int32(cells[cell] & NEVER)
        walked = np.int32(min(np.float32(gap) * walk + np.float32(ticks), never))
        cells[cell] = walked if gap <= widest else np.int32(NEVER)
