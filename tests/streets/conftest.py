from functools import partial

import numpy as np
import pytest

from tests.streets.sketch import Sketch


@pytest.fixture
def sketch(tmp_path):
    return partial(Sketch, tmp_path)


@pytest.fixture(scope="session")
def points_near_streets():
    """Half exactly on shape points and junctions, and half a few metres off."""

    def draw(planner, count, seed=0):
        rng, lat_lon = np.random.default_rng(seed), planner.network.streets.lat_lon
        offsets = rng.normal(0, 1e-4, (count, 2)) * rng.integers(2, size=(count, 1))
        return list(map(tuple, (lat_lon[rng.integers(len(lat_lon), size=count)] + offsets).tolist()))

    return draw
