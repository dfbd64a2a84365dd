"""Trace the bands of a reach as contours of one grid, which is why they nest."""

from collections.abc import Sequence
from math import ceil, cos, inf, prod, radians, sqrt
from typing import Any, NamedTuple

import contourpy
import numpy as np
import shapely
import shapely.affinity

from navplanner.errors import NoPath
from navplanner.native.pinning import Pinned
from navplanner.streets.network.components import NO_COMPONENT
from navplanner.streets.network.segments import by_direction
from navplanner.streets.network.ways import Flag
from navplanner.streets.queries.reach import raster
from navplanner.streets.queries.reach.raster import BLANK, NEVER, SIDE, Grid, Times
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import Snap
from navplanner.streets.routing.tracing import Quantity
from navplanner.support.arrays import Bytes, Floats, Ints
from navplanner.support.geodesy import METRES_PER_DEGREE
from navplanner.support.threads import PerThread, share_out

MARGIN_M = 100.0
"""How far a band spreads from its streets, at walking pace."""
WALKING_M_PER_S = 1.4
CELLS_ACROSS_SMALLEST_BAND = 80
FINEST_CELL_M, COARSEST_CELL_M = 2.0, 36.0
MAX_CELLS = 4_000_000
LONGEST_S = 30 * 24 * 3600.0
_workspace = PerThread(lambda: np.empty(0))


class Yardstick(NamedTuple):
    """What the bands measure. Where that is distance, every "second" here and in raster.py stands for a metre."""

    quantity: Quantity
    off_street_m_per_s: float


def reach_polygons(
    router: Router, snap: Snap, limits_s: Sequence[float], yardstick: Yardstick, *, towards: bool
) -> list[Any]:
    """A MultiPolygon in (lon, lat) for each limit."""
    limits_s = [min(limit_s, LONGEST_S) for limit_s in limits_s]
    horizon_s = 1.5 * max(limits_s) + 10  # later times are all alike, as they cannot move a contour far
    times = _times(router, snap, yardstick, towards, horizon_s)
    grid, is_painted = _grid(router, times, limits_s, horizon_s / NEVER), _is_painted(router, times.record)
    strips = [(0, grid.rows // 2), (grid.rows // 2, grid.rows)]
    share_out(lambda strip: _fill_strip(router, times, grid, is_painted, *strip), strips)

    earliest, bands = (grid.cells.min(axis=1), grid.cells.min(axis=0)), {}

    def trace(limit_s: float) -> None:
        bands[limit_s] = _on_the_globe(_band(times.record, grid, earliest, limit_s))

    share_out(trace, sorted(set(limits_s), reverse=True))
    return [bands[limit_s] for limit_s in limits_s]


def _fill_strip(router: Router, times: Pinned[Times], grid: Grid, is_painted: Bytes, start: int, stop: int) -> None:
    """Fill some rows of the grid, working on a copy with as many more as times can spread across."""
    gap_m = grid.cell_m / SIDE
    widest_gap = max(int(MARGIN_M / gap_m), 2 * SIDE)
    overlap = widest_gap // SIDE + 2
    bottom, top = max(0, start - overlap), min(grid.rows, stop + overlap)
    cells, origin_row = np.full((top - bottom, grid.columns), BLANK, np.int32), grid.origin_row - bottom
    strip = Pinned(grid._replace(cells=cells, rows=len(cells), origin_row=origin_row))
    raster.paint_streets(router.graph.address, times.address, strip.address, is_painted)
    if 0 <= origin_row < len(cells):
        cells[origin_row, grid.origin_column] = 0
    raster.spread(cells, widest_gap, gap_m / times.record.off_street_m_per_s / grid.tick_s)
    grid.cells[start:stop] = cells[start - bottom : stop - bottom]


def _times(router: Router, snap: Snap, yardstick: Yardstick, towards: bool, horizon_s: float) -> Pinned[Times]:
    at_start, slope, quantity = np.full(len(router.metric.segment_s), inf), -1 if towards else 1, yardstick.quantity
    origin = snap.street, snap.fraction, snap.lat, snap.lon, METRES_PER_DEGREE * cos(radians(snap.lat))
    times = Times(at_start, slope, _lap_s(router, snap, quantity), *origin, quantity, yardstick.off_street_m_per_s)
    by_state = router.to_all_states(snap, quantity, towards=towards, limit=horizon_s)
    raster.time_segments(router.graph.address, (pinned := Pinned(times)).address, by_state)
    return pinned


def _lap_s(router: Router, snap: Snap, quantity: Quantity) -> float:
    forward_s, backward_s = by_direction(router.metric.segment_s)[:, snap.street]
    if not 0 < snap.fraction < 1 or max(forward_s, backward_s) < inf:
        return inf
    just_behind = snap._replace(fraction=snap.fraction + (1e-9 if forward_s == inf else -1e-9))
    try:
        return float(quantity.arc[router.join(snap, just_behind).path.arcs].sum())
    except NoPath:
        return inf


def _grid(router: Router, times: Pinned[Times], limits_s: Sequence[float], tick_s: float) -> Grid:
    """Fine enough for the smallest band, and wide enough for the largest."""
    smallest, largest = (
        raster.extent(router.graph.address, times.address, len(times.record.at_start), limit_s)
        for limit_s in (min(limits_s), max(limits_s))
    )
    west, south, east, north = sides = [side + MARGIN_M for side in largest]
    cell_m = min(max(sum(smallest) / 2 / CELLS_ACROSS_SMALLEST_BAND, FINEST_CELL_M), COARSEST_CELL_M)
    cell_m = max(cell_m, sqrt((west + east) * (south + north) / MAX_CELLS))
    left, below, right, above = (ceil(side / cell_m) + 3 for side in sides)
    columns, rows = left + 1 + right, below + 1 + above
    return Grid(np.empty((rows, columns), np.int32), columns, rows, left, below, cell_m, tick_s)


def _is_painted(router: Router, times: Times) -> Bytes:
    """The streets that a point on the ground would snap to. A ferry's line is water, and a tunnel is out of sight."""
    is_reached, snapper = np.minimum(*by_direction(times.at_start)) < inf, router.snapper
    component = snapper.components.comes_from if times.slope > 0 else snapper.components.leads_to
    if component[times.street] < NO_COMPONENT:
        is_reached |= component == component[times.street]  # beyond the horizon, or cut off by a closure
    is_ground = (router.network.ways.flags & np.uint8(Flag.FERRY | Flag.TUNNEL) == 0).take(router.network.streets.way)
    return (is_reached & is_ground & ~snapper.is_avoided).view(np.uint8)


def _band(times: Times, grid: Grid, earliest: Sequence[Ints], limit_s: float) -> Any:
    """`earliest` has the least ticks of each row and column, so that only the band's window is traced."""
    # A contour exactly through a cell's centre could touch itself there.
    level = round(limit_s / grid.tick_s) + 0.5
    rows, columns = (np.flatnonzero(ticks < level) for ticks in earliest)
    bottom, left = rows[0] - 1, columns[0] - 1
    window = grid.cells[bottom : rows[-1] + 2, left : columns[-1] + 2]
    lon = times.lon + (np.arange(window.shape[1]) + left - grid.origin_column) * grid.cell_m / times.metres_per_lon
    lat = times.lat + (np.arange(window.shape[0]) + bottom - grid.origin_row) * grid.cell_m / METRES_PER_DEGREE
    x, y, z = _planes(window.shape)
    x[:], y[:], z[:] = lon, lat[:, None], window
    # The threaded algorithm lets go of the GIL, even with one thread.
    contours: Any = contourpy.contour_generator(
        x, y, z, name="threaded", thread_count=1, fill_type="ChunkCombinedOffsetOffset"
    )
    (lon_lat,), (first_point,), (first_ring,) = contours.filled(-1, level)
    offsets = first_point.astype(np.int64), first_ring.astype(np.int64), np.array([0, len(first_ring) - 1])
    return shapely.from_ragged_array(shapely.GeometryType.MULTIPOLYGON, lon_lat, offsets)[0]


def _planes(shape: tuple[int, ...]) -> Floats:
    """Three arrays of this shape. Touching fresh memory takes as long as tracing, so each thread keeps its own."""
    size = 3 * prod(shape)
    if len(_workspace.value) < size:
        _workspace.value = np.empty(size)
    return _workspace.value[:size].reshape(3, *shape)


def _on_the_globe(band: Any) -> Any:
    """Cut at the antimeridian, as GeoJSON asks."""
    west, south, east, north = band.bounds
    if max(-west, east) <= 180 and max(-south, north) <= 90:
        return band
    globe = shapely.box(-180, -90, 180, 90)
    parts = shapely.get_parts([shapely.affinity.translate(band, turn) & globe for turn in (-360, 0, 360)])
    return shapely.multipolygons(parts[shapely.area(parts) > 0])
