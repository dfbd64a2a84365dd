"""Read the height of the ground at points."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_fill_holes, uniform_filter

from navplanner.streets.terrain.tiles import Raster, Tile, open_raster
from navplanner.support.arrays import Floats
from navplanner.support.cache import unchanged

BLOCK_CELLS = 1024
FILL_CELLS = 24
# Anything else is the sea floor, or a void that the file does not declare.
LOWEST_M, HIGHEST_M = -450, 8900
PATCH_M = 150
USUAL_ROUGHNESS_M = 2
SRTM_CELL_M = 90


class Ground(NamedTuple):
    """Both are NaN where no tile has a height."""

    height_m: Floats
    error_m: Floats
    """How far off the height is likely to be."""


def read_ground(tiles: Iterable[Tile], lat_lon: Floats) -> Ground:
    """Each tile adds the cells that it has around a point, so a seam is interpolated like anywhere else."""
    sums = np.zeros((3, len(lat_lon)))
    for tile in tiles:
        with unchanged(tile.file, tile.content), open_raster(tile.file) as raster:
            cells, cell_m = raster.cells(lat_lon), raster.cell_m()
            inside = np.flatnonzero(((cells > -1) & (cells < raster.dataset.shape)).all(axis=1))
            block = (cells[inside].clip(0) // BLOCK_CELLS) @ [raster.dataset.width, 1]
            order = np.argsort(block, kind="stable")
            for points in filter(len, np.split(inside[order], 1 + np.flatnonzero(np.diff(block[order])))):
                # Where tiles overlap, the finer one prevails.
                sums[:, points] += _interpolate(raster, cells[points], cell_m) / cell_m**4
    return Ground(*sums[:2] / np.where(sums[2] > 0, sums[2], np.nan))


def _interpolate(raster: Raster, cells: Floats, cell_m: float) -> Floats:
    """Three rows: bilinear sums of the heights and errors around each point, and the weight of those that exist."""
    corner = np.floor(cells).astype(int)
    patch = 1 + 2 * int(np.clip(round(PATCH_M / cell_m / 2), 1, BLOCK_CELLS // 4))
    start = np.maximum(corner.min(axis=0) - FILL_CELLS - patch, 0)
    stop = np.minimum(corner.max(axis=0) + FILL_CELLS + patch + 2, raster.dataset.shape)
    grid = np.pad(_read_window(raster, start, stop), 1, constant_values=np.nan)
    # Of a rough surface, finer cells show more that is real.
    error = _roughness(grid, patch) * np.sqrt(min(cell_m / SRTM_CELL_M, 1))
    sums = np.zeros((3, len(cells)))
    for step in product((0, 1), repeat=2):
        at, weight = tuple((corner + step - start + 1).T), (1 - abs(corner + step - cells)).prod(axis=1)
        sums += np.where(np.isnan(grid[at]), 0, [grid[at] * weight, error[at] * weight, weight])
    return sums


def _roughness(grid: np.ndarray, patch: int) -> np.ndarray:
    """How far the cells around each stray from an even slope: noise, buildings, and relief too small to resolve."""
    is_whole = uniform_filter(np.isnan(grid).astype(float), patch) < 1e-9
    heights = np.nan_to_num(grid).astype(float)
    squares = np.where(is_whole, heights - uniform_filter(heights, patch), 0) ** 2
    total, share = (uniform_filter(each, 2 * patch + 1) for each in (squares, is_whole.astype(float)))
    return np.sqrt(np.divide(total.clip(0), share, out=np.full(grid.shape, USUAL_ROUGHNESS_M**2.0), where=share > 1e-6))


def _read_window(raster: Raster, start: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """In metres. A void with land all round it is filled, and a blank margin stays NaN."""
    from rasterio.fill import fillnodata

    values = raster.dataset.read(1, window=tuple(zip(start.tolist(), stop.tolist(), strict=True)), masked=True)
    grid = values.astype(float).filled(np.nan) * raster.scale_m + raster.offset_m
    is_known = (grid >= LOWEST_M) & (grid <= HIGHEST_M)
    grid = np.where(is_known, grid, np.nan).astype(np.float32)
    if is_known.all():
        return grid
    filled = fillnodata(grid, is_known.astype(np.uint8), max_search_distance=FILL_CELLS)
    return np.where(binary_fill_holes(is_known), filled, np.nan)
