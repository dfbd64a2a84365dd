import numpy as np
import pytest

from navplanner.streets.queries.reach.raster import BLANK, DIAGONAL, NEVER, SIDE, spread


@pytest.mark.parametrize("widest_gap", [10, 19, 20, 77, 250])
def test_a_cell_takes_the_time_of_its_nearest_street_and_the_walk(widest_gap):
    random, cells = np.random.default_rng(widest_gap), np.full((40, 131), BLANK, np.int32)
    rows, columns = np.array([1, 38, 20, 22, 9]), np.array([1, 129, 30, 36, 12])
    cells[rows, columns] = ticks = random.integers(0, 1000, 5)
    y, x = np.indices(cells.shape)[..., None]
    shorter, longer = np.sort([abs(y - rows), abs(x - columns)], axis=0)
    gap, nearest = np.divmod((1000 * (DIAGONAL * shorter + SIDE * (longer - shorter)) + ticks).min(axis=2), 1000)
    expected = np.where(gap <= widest_gap, nearest + 3 * gap, NEVER)
    spread(cells.ravel(), 131, widest_gap, 3.0)
    assert np.array_equal(cells, np.pad(expected[1:-1, 1:-1], 1, constant_values=NEVER))
