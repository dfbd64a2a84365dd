"""Trace the cells at or below each level by marching squares, as rings that are grouped into polygons.

A contour runs half a tick above its level. It then passes through no cell's centre, where it could touch itself.
"""

from typing import Any, NamedTuple

import numpy as np
import shapely

from navplanner.native.jit import inlined, kernel, wide
from navplanner.streets.queries.reach.raster import Grid
from navplanner.support.arrays import Bytes, Floats, Ints, Longs

UNTRACED = -1
CELLS_IN_CACHE = 4096


class Rings(NamedTuple):
    """In the order in which they were traced, so that a polygon's shell comes before its holes."""

    lon_lat: Floats
    first_point: Longs
    polygon: Longs


def trace_bands(grid: Grid, cells: Ints, levels: Ints, spare: Ints) -> Any:
    """An array with a MultiPolygon for each level. `spare` is as large as `cells`, and is written over."""
    levels_below = spare.view(np.uint8)[: len(cells)]
    crossing_count = _count_levels(cells, grid.columns, levels, levels_below)
    steps = (levels_below[:-1] != levels_below[1:]).nonzero()[0]
    most_rings = crossing_count // 4
    lon_lat, grouped = np.empty((2, crossing_count + most_rings, 2))
    first_point, polygon, first_grouped = np.empty((3, most_rings + 1), np.int64)
    rings, first_polygon = Rings(lon_lat, first_point, polygon), np.empty(len(levels) + 1, np.int64)
    count = _trace_levels(grid, cells, levels, steps, spare, rings, first_polygon)
    first_ring = np.empty(first_polygon[-1] + 1, np.int64)
    _group(rings, polygon[:count].argsort(kind="stable"), grouped, first_grouped, first_ring)
    offsets = first_grouped[: count + 1], first_ring, first_polygon
    return shapely.from_ragged_array(shapely.GeometryType.MULTIPOLYGON, grouped[: crossing_count + count], offsets)


@inlined
def _differences(one: Bytes, other: Bytes) -> int:
    total = 0
    for at in range(len(one)):
        total += abs(wide(one[at]) - wide(other[at]))
    return total


@kernel
def _count_levels(cells: Ints, columns: int, levels: Ints, levels_below: Bytes) -> int:
    """Fill `levels_below` for each cell. Gives how often any contour passes between two cells."""
    for start in range(0, len(cells), CELLS_IN_CACHE):
        ticks, below = cells[start : start + CELLS_IN_CACHE], levels_below[start : start + CELLS_IN_CACHE]
        for at in range(len(ticks)):
            below[at] = 0
        for level in levels:
            for at in range(len(ticks)):
                below[at] += ticks[at] > level
    return _differences(levels_below[1:], levels_below) + _differences(levels_below[columns:], levels_below)


@inlined
def _trace_ring(
    grid: Grid, cells: Ints, level: int, start: int, start_dx: int, polygon: int, traced: Ints, lon_lat: Floats, at: int
) -> int:
    """From the side of an inner cell, with the inside on the left. (dx, dy) points out. Gives the next free point."""
    columns, first, dx, dy = grid.columns, at, start_dx, 0
    inner, (row, column) = start, divmod(start, columns)
    while at == first or inner != start or dx != start_dx:
        outer, ahead = inner + dy * columns + dx, dx * columns - dy
        inside, outside = cells[np.uint64(inner)], cells[np.uint64(outer)]
        share = (level + 0.5 - inside) / (outside - inside)
        lon_lat[at, 0] = grid.west + (column + share * dx) * grid.cell_lon
        lon_lat[at, 1] = grid.south + (row + share * dy) * grid.cell_lat
        at += 1
        if dy == 0:
            traced[np.uint64(min(inner, outer))] = polygon
        left, right = cells[np.uint64(inner + ahead)], cells[np.uint64(outer + ahead)]
        # Two inner cells that only share a corner are joined if the mean of the four is inside too.
        if right <= level and (left <= level or inside + outside + left + right < 4 * level + 2):
            inner, column, row, dx, dy = outer + ahead, column + dx - dy, row + dy + dx, dy, -dx
        elif left <= level:
            inner, column, row = inner + ahead, column - dy, row + dx
        else:
            dx, dy = -dy, dx
    lon_lat[at, 0], lon_lat[at, 1] = lon_lat[first, 0], lon_lat[first, 1]
    return at + 1


@kernel
def _trace_levels(
    grid: Grid, cells: Ints, levels: Ints, steps: Longs, traced: Ints, rings: Rings, first_polygon: Longs
) -> int:
    """`steps` are the cells that have any contour on their east. Gives the number of rings.

    Row by row, a ring that is first met on the way in is a shell. One first met on the way out is a hole in
    the polygon that was last entered.
    """
    count = polygons = entered = rings.first_point[0] = first_polygon[0] = 0
    for band, level in enumerate(levels):
        for cell in steps:
            traced[cell] = UNTRACED
        for cell in steps:
            enters = cells[cell + 1] <= level
            if enters == (cells[cell] <= level):
                continue
            if traced[cell] == UNTRACED:
                polygon = rings.polygon[count] = polygons if enters else entered
                start, dx, at = cell + enters, -1 if enters else 1, rings.first_point[count]
                end = _trace_ring(grid, cells, level, start, dx, polygon, traced, rings.lon_lat, at)
                count, polygons = count + 1, polygons + enters
                rings.first_point[count] = end
            entered = traced[cell]
        first_polygon[band + 1] = polygons
    return count


@kernel
def _group(rings: Rings, order: Longs, lon_lat: Floats, first_point: Longs, first_ring: Longs) -> None:
    """Copy the rings in that order, which is by polygon."""
    at = first_point[0] = first_ring[0] = 0
    for place, ring in enumerate(order):
        for point in range(rings.first_point[ring], rings.first_point[ring + 1]):
            lon_lat[at, 0], lon_lat[at, 1] = rings.lon_lat[point, 0], rings.lon_lat[point, 1]
            at += 1
        first_point[place + 1], first_ring[rings.polygon[ring] + 1] = at, place + 1
