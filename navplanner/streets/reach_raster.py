"""Paint travel times onto a grid: along the streets first, then outwards from the nearest street.

Positions are metres east (x) and north (y) of the origin.
"""

from math import inf
from typing import NamedTuple

from navplanner.runtime.arrays import Bytes, Floats, Singles
from navplanner.runtime.jit import inlined, kernel
from navplanner.runtime.pinning import unpin
from navplanner.runtime.sphere import METRES_PER_DEGREE, wrap
from navplanner.streets.routing.engine import Engine

inlined(wrap)

DIAGONAL = 2**0.5


class Times(NamedTuple):
    """Seconds between the origin and each street."""

    at_start: Floats
    """Of each segment. From there the time rises along it, or falls if `slope` is -1."""
    slope: float
    lap_s: float
    """Round the block, which is the way to the part of a one-way street that lies behind the origin."""
    is_ferry: Bytes
    """By way."""
    lat: float
    lon: float
    metres_per_lon: float


class Grid(NamedTuple):
    """Row by row, from the south-west. The outermost cells stay empty, so that every contour closes."""

    seconds: Floats
    gap: Singles
    """To the nearest street, in cells."""
    west_m: float
    south_m: float
    cell_m: float
    columns: int
    rows: int


@kernel
def time_segments(engine_address: int, times_address: int, by_state: Floats) -> None:
    """A segment's time is the least of its states', but a trip cannot set out from a copy with a history."""
    turns, times = unpin(engine_address, Engine).turns, unpin(times_address, Times)
    for state in range(turns.state_count):
        if times.slope > 0 or turns.can_start[state]:
            segment = turns.segment[state]
            times.at_start[segment] = min(times.at_start[segment], by_state[state])


@inlined
def _position(engine: Engine, times: Times, point: int) -> tuple[float, float]:
    lat, lon = engine.streets.lat_lon[2 * point], engine.streets.lat_lon[2 * point + 1]
    return wrap(lon - times.lon) * times.metres_per_lon, (lat - times.lat) * METRES_PER_DEGREE


@inlined
def _along(engine: Engine, times: Times, segment: int, share: float) -> float:
    if times.at_start[segment] == inf:
        return inf
    seconds = times.at_start[segment] + times.slope * share * engine.weights.segment_s[segment]
    return seconds if seconds > -1e-6 else seconds + times.lap_s


@inlined
def _seconds(engine: Engine, times: Times, street: int, share: float) -> float:
    return min(_along(engine, times, 2 * street, share), _along(engine, times, 2 * street + 1, 1 - share))


@kernel
def extent(engine_address: int, times_address: int, limit_s: float) -> tuple[float, float, float, float]:
    """(west, south, east, north) of a box that holds all that is reached within the limit."""
    engine, times = unpin(engine_address, Engine), unpin(times_address, Times)
    streets = engine.streets
    west = south = east = north = top_speed = 0.0
    for state in range(engine.turns.state_count):
        segment = engine.turns.segment[state]
        street, segment_s = segment >> 1, engine.weights.segment_s[segment]
        if times.at_start[segment] + min(0.0, times.slope * segment_s) <= limit_s:
            top_speed = max(top_speed, streets.shape_m[street] / (segment_s + 1e-9))
            for point in range(streets.first_point[street], streets.first_point[street + 1]):
                x, y = _position(engine, times, point)
                west, south, east, north = min(west, x), min(south, y), max(east, x), max(north, y)
    # The last streets may be far longer than the part of them that is reached.
    radius = top_speed * limit_s
    return max(west, -radius), max(south, -radius), min(east, radius), min(north, radius)


@kernel
def paint_streets(engine_address: int, times_address: int, grid_address: int, street_count: int) -> None:
    """Streets beyond the limit are painted too: they hold the bands back."""
    engine, times, grid = (
        unpin(engine_address, Engine),
        unpin(times_address, Times),
        unpin(grid_address, Grid),
    )
    streets, per_metre = engine.streets, 1 / grid.cell_m
    for street in range(street_count):
        never = min(times.at_start[2 * street], times.at_start[2 * street + 1]) == inf
        if never or times.is_ferry[streets.way[street]]:
            continue
        x, y = _position(engine, times, streets.first_point[street])
        for point in range(streets.first_point[street] + 1, streets.first_point[street + 1]):
            next_x, next_y = _position(engine, times, point)
            steps = int(max(abs(next_x - x), abs(next_y - y)) * per_metre) + 1
            for step in range(steps + 1):
                along = step / steps
                column = (x + along * (next_x - x) - grid.west_m) * per_metre + 0.5
                row = (y + along * (next_y - y) - grid.south_m) * per_metre + 0.5
                if 1 <= column < grid.columns - 1 and 1 <= row < grid.rows - 1:
                    cell = int(row) * grid.columns + int(column)
                    share = (1 - along) * streets.share[point - 1] + along * streets.share[point]
                    grid.seconds[cell] = min(grid.seconds[cell], _seconds(engine, times, street, share))
                    grid.gap[cell] = 0
            x, y = next_x, next_y


@inlined
def _look_at(grid: Grid, cell: int, neighbour: int, distance: float) -> None:
    if grid.gap[neighbour] + distance < grid.gap[cell]:
        grid.gap[cell], grid.seconds[cell] = grid.gap[neighbour] + distance, grid.seconds[neighbour]


@kernel
def spread(grid_address: int) -> None:
    """Give each cell the time of its nearest street, in one pass up the grid and one down."""
    grid = unpin(grid_address, Grid)
    for step in (1, -1):
        for line in range(1, grid.rows - 1):
            cell = line * grid.columns if step > 0 else (grid.rows - line) * grid.columns - 1
            for _ in range(grid.columns - 2):
                cell += step
                behind = cell - step * grid.columns
                _look_at(grid, cell, cell - step, 1.0)
                _look_at(grid, cell, behind, 1.0)
                _look_at(grid, cell, behind - 1, DIAGONAL)
                _look_at(grid, cell, behind + 1, DIAGONAL)
