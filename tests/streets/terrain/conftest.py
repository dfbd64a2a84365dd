import pytest

import navplanner as nav
from tests.streets.terrain.land import write_land

ROAD = "a         b         c         d"


@pytest.fixture
def road(sketch):
    """3 km eastward."""
    return sketch(ROAD, "ab bc cd")


@pytest.fixture
def over(tmp_path):
    """A planner for a sketch on some land."""

    def planner(town, height, mode="bike", **options):
        elevation = write_land(tmp_path / "land.tif", height, **options) if callable(height) else height
        return nav.Planner.open(town.file, mode, elevation=elevation, cache=False)

    return planner
