import geopandas as gpd
import numpy as np
import pytest
import shapely

from tests.streets.test_random_towns import random_town


@pytest.fixture
def changed_town(sketch):
    """A random town's planner, often with an area closed, and points on and off its junctions."""

    def make(seed):
        town, rng = random_town(sketch, seed)
        planner, points = town.planner(rng.choice(["car", "car", "bike", "foot"])), list(town.points.values())
        if seed % 2:
            lat, lon = np.mean(rng.sample(points, 2), axis=0)
            planner = planner.avoiding(areas=[shapely.Point(lon, lat).buffer(0.0005)])
        between = [tuple(np.average(rng.sample(points, 2), 0, (1, rng.random()))) for _ in range(12)]
        return planner, points + between, {"minimize": rng.choice(["time", "distance"]), "max_snap_m": 2000}

    return make


@pytest.fixture(scope="session")
def homes(monaco, points_near_streets):
    """On the main network, in a projected CRS, under ids of their own."""
    points, stadium = np.array(points_near_streets(monaco, 80, seed=5)), (43.7276, 7.4156)
    is_joined = np.isfinite(monaco.routes(points, stadium).duration_s + monaco.routes(stadium, points).duration_s)
    lat, lon = points[is_joined][:40].T
    frame = gpd.GeoDataFrame({"people": range(40)}, geometry=gpd.points_from_xy(lon, lat), crs=4326)
    return frame.set_index(np.array([f"h{number}" for number in range(40, 0, -1)])).to_crs(32632)
