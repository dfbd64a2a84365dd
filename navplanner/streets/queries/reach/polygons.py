"""Trace the bands of a reach as contours of one grid, which is why they nest."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Any

import numpy as np
import shapely
import shapely.affinity

from navplanner.streets.queries.reach.contours import trace_bands
from navplanner.streets.queries.reach.ground import ground_of
from navplanner.streets.queries.reach.raster import NEVER, SIDE, Grid, far_corner, paint_streets, spread
from navplanner.streets.queries.reach.times import Origin, Sides, extent
from navplanner.streets.routing.bounded_search import Scope
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import Snap
from navplanner.streets.routing.vicinity import segments_within
from navplanner.support.arrays import Ints
from navplanner.support.geodesy import METRES_PER_DEGREE
from navplanner.support.threads import PerThread

MARGIN_M = 100.0
"""How far a band spreads from its streets, at walking pace."""
WALKING_M_PER_S = 1.4
CELLS_ACROSS_SMALLEST_BAND = 80
FINEST_CELL_M, COARSEST_CELL_M = 2.0, 36.0
MAX_CELLS = 4_000_000
CELLS_AT_ONCE = 32
"""Rows are quickest to work on if they hold a multiple of this between their two blank cells."""
LONGEST_S = 30 * 24 * 3600.0
_workspace = PerThread(lambda: np.empty(0, np.int32))


def reach_polygons(router: Router, snap: Snap, scope: Scope, limits_s: Sequence[float]) -> list[Any]:
    """A MultiPolygon in (lon, lat) for each limit. The scope's is the largest."""
    limits_s = [min(limit_s, LONGEST_S) for limit_s in limits_s]
    graph, origin, totals = router.graph.address, Origin.at(snap, scope), segments_within(router, snap, scope)
    horizon_s = 1.5 * max(limits_s) + 10  # later times are all alike, as they cannot move a contour far
    smallest, largest = (extent(graph, totals.address, origin, limit_s) for limit_s in (min(limits_s), max(limits_s)))
    grid = _grid(origin, smallest, largest, horizon_s / NEVER)
    cells, spare = _planes(grid.rows * grid.columns)
    paint_streets(graph, ground_of(router).address, totals.address, origin, grid, cells)
    gap_m, off_street_m_per_s = grid.cell_m / SIDE, 1.0 if scope.in_metres else WALKING_M_PER_S
    spread(cells, grid.columns, max(int(MARGIN_M / gap_m), 2 * SIDE), gap_m / off_street_m_per_s / grid.tick_s)
    levels = np.array([round(limit_s / grid.tick_s) for limit_s in limits_s], np.int32)
    bands: list[Any] = trace_bands(grid, cells, levels, spare).tolist()
    return bands if _is_on_the_globe(grid.west, grid.south, *far_corner(grid)) else list(map(_cut_to_globe, bands))


def _grid(origin: Origin, smallest: Sides, largest: Sides, tick_s: float) -> Grid:
    """Fine enough for the smallest band, and wide enough for the largest."""
    west, south, east, north = sides = [side + MARGIN_M for side in largest]
    cell_m = min(max(sum(smallest) / 2 / CELLS_ACROSS_SMALLEST_BAND, FINEST_CELL_M), COARSEST_CELL_M)
    cell_m = max(cell_m, sqrt((west + east) * (south + north) / MAX_CELLS))
    left, below, right, above = (ceil(side / cell_m) + 3 for side in sides)
    cell_lon, cell_lat = cell_m / origin.metres_per_lon, cell_m / METRES_PER_DEGREE
    corner = origin.lon - left * cell_lon, origin.lat - below * cell_lat
    columns = 2 + ceil((left + right - 1) / CELLS_AT_ONCE) * CELLS_AT_ONCE
    return Grid(columns, below + 1 + above, left, below, cell_m, tick_s, *corner, cell_lon, cell_lat)


def _planes(size: int) -> tuple[Ints, Ints]:
    """Touching fresh memory takes as long as painting it, so each thread keeps its own."""
    if len(_workspace.value) < 2 * size:
        _workspace.value = np.empty(2 * size, np.int32)
    return _workspace.value[:size], _workspace.value[size : 2 * size]


def _is_on_the_globe(west: float, south: float, east: float, north: float) -> bool:
    return max(-west, east) <= 180 and max(-south, north) <= 90


def _cut_to_globe(band: Any) -> Any:
    """Cut at the antimeridian, as GeoJSON asks."""
    if _is_on_the_globe(*band.bounds):
        return band
    globe = shapely.box(-180, -90, 180, 90)
    parts = shapely.get_parts([shapely.affinity.translate(band, turn) & globe for turn in (-360, 0, 360)])
    return shapely.multipolygons(parts[shapely.area(parts) > 0])
