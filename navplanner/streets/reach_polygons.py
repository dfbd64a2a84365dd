"""Trace the bands of a reach as contours of one grid, which is why they nest."""

from collections.abc import Sequence
from math import ceil, cos, inf, radians, sqrt
from typing import Any

import contourpy
import numpy as np
import shapely

from navplanner.errors import NoPath
from navplanner.runtime.pinning import Pinned
from navplanner.runtime.sphere import METRES_PER_DEGREE
from navplanner.streets.network.ways import Flag
from navplanner.streets.reach_raster import Grid, Times, extent, paint_streets, spread, time_segments
from navplanner.streets.routing.router import Router, Spot

MARGIN_M = 100.0
WALKING_M_PER_S = 1.4
CELLS_ACROSS = 120
FINEST_CELL_M, COARSEST_CELL_M = 2.0, 50.0
MAX_CELLS = 2_000_000


def reach_polygons(router: Router, spot: Spot, limits_s: Sequence[float], *, towards: bool) -> list[Any]:
    times = _times(router, spot, towards)
    grid = _grid(router, times, limits_s)
    paint_streets(router.engine.address, times.address, grid.address, len(router.network.streets.way))
    spread(grid.address)
    seconds, gap, west_m, south_m, cell_m, columns, rows = grid.record
    seconds += gap * (cell_m / WALKING_M_PER_S)
    seconds[gap > max(MARGIN_M / cell_m, 1.5)] = inf
    seconds[round(-south_m / cell_m) * columns + round(-west_m / cell_m)] = 0
    latest = min(seconds[seconds < inf].max(), max(limits_s))
    seconds = np.rint(np.minimum(seconds, 1.5 * latest + 10) * 10).reshape(rows, columns)
    contours = contourpy.contour_generator(z=seconds, fill_type="ChunkCombinedOffsetOffset")
    origin = times.record
    scale = np.array([1 / origin.metres_per_lon, 1 / METRES_PER_DEGREE])

    def band(limit_s: float) -> Any:
        (points,), (rings,), (polygons,) = contours.filled(-1, round(min(limit_s, latest) * 10) + 0.5)
        lon_lat = (points * cell_m + (west_m, south_m)) * scale + (origin.lon, origin.lat)
        offsets = rings.astype(np.int64), polygons.astype(np.int64), np.array([0, len(polygons) - 1])
        return shapely.from_ragged_array(shapely.GeometryType.MULTIPOLYGON, lon_lat, offsets)[0]

    return [band(limit_s) for limit_s in limits_s]


def _times(router: Router, spot: Spot, towards: bool) -> Pinned[Times]:
    lat, lon = router.locate(spot)
    at_start = np.full(len(router.weights.segment_s), inf)
    is_ferry = router.network.ways.flags & np.uint8(Flag.FERRY)
    metres_per_lon = METRES_PER_DEGREE * cos(radians(lat))
    times = Pinned(
        Times(at_start, -1 if towards else 1, _lap_s(router, spot), is_ferry, lat, lon, metres_per_lon)
    )
    by_state = router.to_all_states(spot, router.seconds, towards=towards)
    time_segments(router.engine.address, times.address, by_state)
    return times


def _lap_s(router: Router, spot: Spot) -> float:
    street, share, _ = spot
    forward_s, backward_s = router.weights.segment_s[2 * street : 2 * street + 2]
    if not 0 < share < 1 or max(forward_s, backward_s) < inf:
        return inf
    just_behind = share + (1e-9 if forward_s == inf else -1e-9)
    try:
        return router.join(spot, (street, just_behind, 0)).duration_s
    except NoPath:
        return inf


def _grid(router: Router, times: Pinned[Times], limits_s: Sequence[float]) -> Pinned[Grid]:
    """Fine enough for the smallest band and wide enough for the largest, with the origin on a cell's centre."""
    west, south, east, north = extent(router.engine.address, times.address, min(limits_s))
    cell_m = min(max((east - west + north - south) / 2 / CELLS_ACROSS, FINEST_CELL_M), COARSEST_CELL_M)
    west, south, east, north = extent(router.engine.address, times.address, max(limits_s))
    cell_m = max(cell_m, sqrt((east - west + 2 * MARGIN_M) * (north - south + 2 * MARGIN_M) / MAX_CELLS))
    left, below, right, above = (
        ceil((side + MARGIN_M) / cell_m) + 3 for side in (-west, -south, east, north)
    )
    columns, rows = left + 1 + right, below + 1 + above
    seconds, gap = np.full(rows * columns, inf), np.full(rows * columns, inf, np.float32)
    return Pinned(Grid(seconds, gap, -left * cell_m, -below * cell_m, cell_m, columns, rows))
