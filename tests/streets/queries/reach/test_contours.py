from itertools import pairwise

import numpy as np
import pytest
import shapely

from navplanner.streets.queries.reach.contours import trace_bands
from navplanner.streets.queries.reach.raster import NEVER, Grid


def traced(inner, levels):
    """The cell in row y and column x of `inner` lies at (x, y)."""
    cells = np.pad(inner, 1, constant_values=NEVER).astype(np.int32)
    grid = Grid(*cells.shape[::-1], 0, 0, 1.0, 1.0, -1.0, -1.0, 1.0, 1.0)
    return trace_bands(grid, cells.ravel(), np.array(levels, np.int32), np.empty(cells.size, np.int32))


@pytest.mark.parametrize("seed", range(10))
def test_bands_of_noise_are_valid_and_hold_just_their_cells(seed):
    random, levels = np.random.default_rng(seed), [2, 4, 4, 5, 8]
    ticks = random.integers(0, 10, random.integers(5, 90, 2))
    bands, (y, x) = traced(ticks, levels), np.indices(ticks.shape)
    assert shapely.is_valid(bands).all()
    assert all(outer.covers(inner) for inner, outer in pairwise(bands))
    for band, level in zip(bands, levels, strict=True):
        assert np.array_equal(shapely.contains_xy(band, x, y), ticks <= level)
        assert band == shapely.orient_polygons(band)


def test_an_island_in_a_lake_keeps_its_own_pond():
    distance = np.abs(np.indices((7, 7)) - 3).max(axis=0)
    (band,) = traced(np.where(distance % 2, 0, 9), [4])
    assert [len(polygon.interiors) for polygon in band.geoms] == [1, 1]
    assert band.geoms[1].bounds == (1.5, 1.5, 4.5, 4.5)


@pytest.mark.parametrize(("between", "parts"), [(8, 1), (10, 2)])
def test_cells_that_share_a_corner_are_joined_by_the_mean(between, parts):
    assert len(traced(np.array([[0, between], [between, 0]]), [4])[0].geoms) == parts
