"""Paint travel times onto a grid: along the streets first, then outwards from the nearest street.

While it is painted, a cell holds its gap to a street in its high bits and that street's time, in ticks, in
the low ones. The lesser of two cells is then the one with the nearer street.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, unpin
from navplanner.streets.network.segments import is_backward, segment_of, street_of
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.metric import is_clear, is_cut
from navplanner.streets.routing.tracing import Quantity
from navplanner.support.arrays import Bytes, Floats, Ints
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

inlined(wrap)

TIME_BITS = 22
NEVER = 2**TIME_BITS - 1
# Gaps are whole numbers, and 7 / 5 is close to √2.
SIDE, DIAGONAL = 5, 7
BLANK = 500 << TIME_BITS


class Times(NamedTuple):
    """Seconds between the origin and each street."""

    at_start: Floats
    """Of each segment. From there the time rises along it, or falls if `slope` is -1."""
    slope: float
    lap_s: float
    """Round the block, which is the way to the part of a one-way street that lies behind the origin."""
    street: int
    fraction: float
    """With `lat` and `lon`, where the origin is."""
    lat: float
    lon: float
    metres_per_lon: float
    seconds: Quantity
    off_street_m_per_s: float


class Grid(NamedTuple):
    """Row by row, from the south-west. The outermost cells stay blank, so that every contour closes."""

    cells: Ints
    columns: int
    rows: int
    origin_column: int
    origin_row: int
    cell_m: float
    tick_s: float


@kernel
def time_segments(graph_address: Address[Graph], times_address: Address[Times], by_state: Floats) -> None:
    """A segment's time is the least of its states', but a trip cannot set out from a copy with a history."""
    graph, times = unpin(graph_address, Graph), unpin(times_address, Times)
    turns, weights = graph.turns, graph.metric
    for state in range(turns.state_count):
        if times.slope > 0 or turns.can_start[state]:
            segment, seconds = turns.segment[state], by_state[state]
            if times.slope < 0 and is_cut(graph.metric.cuts, segment):
                # The sweep finds no way out of a cut street, but its open end has one.
                for arc in range(turns.first_out[state], turns.first_out[state + 1]):
                    if weights.arc_cost[arc] < inf:
                        seconds = min(seconds, times.seconds.arc[arc] + by_state[turns.head[arc]])
            times.at_start[segment] = min(times.at_start[segment], seconds)
    for segment in (segment_of(times.street, False), segment_of(times.street, True)):
        if is_cut(graph.metric.cuts, segment) and weights.segment_s[segment] < inf:
            times.at_start[segment] = -times.slope * _entry(times, segment) * times.seconds.segment[segment]


@inlined
def _entry(times: Times, segment: int) -> float:
    """The fraction of a segment from which its times count: the origin on its own street, or else an end."""
    if street_of(segment) == times.street:
        return 1 - times.fraction if is_backward(segment) else times.fraction
    return 0.0 if times.slope > 0 else 1.0


@inlined
def _position(graph: Graph, times: Times, point: int, scale: float) -> tuple[float, float]:
    """Metres east and north of the origin, times `scale`."""
    north, east = (graph.streets.lat_lon[2 * point] - times.lat, graph.streets.lat_lon[2 * point + 1] - times.lon)
    east = east if abs(east) <= 180 else wrap(east)
    return east * (times.metres_per_lon * scale), north * (METRES_PER_DEGREE * scale)


@kernel
def extent(
    graph_address: Address[Graph], times_address: Address[Times], segment_count: int, limit_s: float
) -> tuple[float, float, float, float]:
    """Metres (west, south, east, north) of the origin, beyond which nothing is reached within the limit."""
    graph, times = unpin(graph_address, Graph), unpin(times_address, Times)
    streets = graph.streets
    west = south = east = north = 0.0
    for segment in range(segment_count):
        street, segment_s = street_of(segment), times.seconds.segment[segment]
        earliest_s = times.at_start[segment] + min(0.0, times.slope * segment_s)
        if earliest_s <= limit_s:
            # The time that is left bounds how far the street leads from its nearer end.
            ahead_m = streets.shape_m[street] * min(1.0, (limit_s - earliest_s + 1e-9) / segment_s)
            is_last = is_backward(segment) != (times.slope < 0)
            x, y = _position(graph, times, streets.first_point[street + is_last] - is_last, 1.0)
            west, east = max(west, ahead_m - x), max(east, ahead_m + x)
            south, north = max(south, ahead_m - y), max(north, ahead_m + y)
    return west, south, east, north


@inlined
def _seconds(graph: Graph, times: Times, segment: int, fraction: float, cut: bool) -> float:
    if times.at_start[segment] == inf:
        return inf
    if cut and not is_clear(graph.metric.cuts, segment, _entry(times, segment), fraction):
        return inf
    seconds = times.at_start[segment] + times.slope * fraction * times.seconds.segment[segment]
    return seconds if seconds > -1e-6 else seconds + times.lap_s


@inlined
def _paint(graph: Graph, times: Times, grid: Grid, street: int, fraction: float, x: float, y: float, cut: bool) -> None:
    """A cell keeps its earliest time, so that a motorway is not cut up by the carriageway beside it."""
    column, row = np.rint(x), np.rint(y)
    if 0 < column + grid.origin_column < grid.columns - 1 and 0 < row + grid.origin_row < grid.rows - 1:
        forward_s = _seconds(graph, times, segment_of(street, False), fraction, cut)
        seconds = min(forward_s, _seconds(graph, times, segment_of(street, True), 1 - fraction, cut))
        cell = (int(row) + grid.origin_row) * grid.columns + int(column) + grid.origin_column
        grid.cells[cell] = min(grid.cells[cell], int(min(seconds / grid.tick_s, NEVER)))


@kernel
def paint_streets(
    graph_address: Address[Graph], times_address: Address[Times], grid_address: Address[Grid], is_painted: Bytes
) -> None:
    """Streets that are closed or beyond the limit are painted too: they hold the bands back."""
    graph, times, grid = (unpin(graph_address, Graph), unpin(times_address, Times), unpin(grid_address, Grid))
    streets, per_metre = graph.streets, 1 / grid.cell_m
    for street in range(len(is_painted)):
        first, length = streets.first_point[street], streets.shape_m[street] * per_metre
        x, y = _position(graph, times, first, per_metre)
        if not (
            is_painted[street]
            and -length < x + grid.origin_column < grid.columns + length
            and -length < y + grid.origin_row < grid.rows + length
        ):
            continue
        cut = is_cut(graph.metric.cuts, segment_of(street, False))
        _paint(graph, times, grid, street, 0.0, x, y, cut)
        for point in range(first + 1, streets.first_point[street + 1]):
            next_x, next_y = _position(graph, times, point, per_metre)
            steps = int(1.5 * max(abs(next_x - x), abs(next_y - y))) + 1
            for step in range(steps):
                along = (step + 1) / steps
                fraction = (1 - along) * streets.fraction[point - 1] + along * streets.fraction[point]
                _paint(graph, times, grid, street, fraction, x + along * (next_x - x), y + along * (next_y - y), cut)
            x, y = next_x, next_y


@kernel
def spread(cells: Ints, widest_gap: int, ticks_per_gap: float) -> None:
    """Find each cell's nearest street, in a pass up the rows and one down. Leave only ticks, walk included."""
    rows, columns = cells.shape
    side, diagonal = np.int32(SIDE << TIME_BITS), np.int32(DIAGONAL << TIME_BITS)
    for step in (1, -1):
        for line in range(1, rows - 1):
            number = line if step > 0 else rows - 1 - line
            row, behind = cells[number], cells[number - step]
            for column in range(columns - 2):
                corner = np.int32(min(behind[column], behind[column + 2]) + diagonal)
                row[column + 1] = min(row[column + 1], corner, np.int32(behind[column + 1] + side))
            carried = np.int64(BLANK)
            for position in range(1, columns - 1):
                at = np.uint32(position if step > 0 else columns - 1 - position)
                row[at] = carried = min(row[at], carried + side)
    for row in cells:
        for column in range(columns):
            gap, ticks = row[column] >> TIME_BITS, row[column] & NEVER
            walked = np.int32(min(gap * ticks_per_gap + ticks, NEVER))
            row[column] = walked if gap <= widest_gap else NEVER
