import numpy as np
import pytest
import shapely

from navplanner.streets.osm.box import checked_box
from navplanner.streets.osm.download.area import (
    MARGIN_DEGREES,
    MAX_AREA_KM2,
    MAX_RADIUS_M,
    area_around,
    area_within,
    box_area,
)


def test_a_box_is_written_south_west_north_east():
    assert box_area(checked_box((-8.7, 41.1, -8.5, 41.2))).filters == ["(41.1000000,-8.7000000,41.2000000,-8.5000000)"]


def test_an_area_across_the_antimeridian_is_two_boxes():
    area = area_around((-16.8, 179.999), 5000)
    assert area.size_km2 == pytest.approx(100, rel=0.01)
    assert area.filters[0].endswith(",180.0000000)")
    assert ",-180.0000000," in area.filters[1]


def outlines(area):
    rings = (list(map(float, outline.split('"')[1].split())) for outline in area.filters)
    return [shapely.Polygon(zip(numbers[1::2], numbers[::2], strict=True)) for numbers in rings]


def test_islands_across_the_antimeridian_each_get_a_short_outline():
    islands = shapely.MultiPolygon([shapely.Point(lon, -17).buffer(0.05, quad_segs=500) for lon in (179.9, -179.9)])
    found = outlines(area_within("Islands", islands))
    assert [len(outline.exterior.coords) < 50 for outline in found] == [True, True]
    assert shapely.MultiPolygon(found).contains(islands)


@pytest.mark.parametrize("count", [1, 10, 300])
def test_islets_share_one_outline_that_leaves_out_what_lies_between(count):
    islets = shapely.buffer(shapely.points(np.random.default_rng(0).uniform((10, 50), (11, 51), (count, 2))), 0.001)
    boundary = shapely.union_all([shapely.box(9.8, 50, 9.9, 50.1), *islets])
    (outline,) = outlines(area_within("Town", boundary))
    assert outline.is_valid
    assert outline.contains(boundary)
    assert outline.area < 1.15 * boundary.buffer(MARGIN_DEGREES).area


@pytest.mark.parametrize("lat", [0, 41, -78])
def test_the_largest_radius_that_is_advised_is_within_the_limit(lat):
    assert 0.99 * MAX_AREA_KM2 < area_around((lat, 10), MAX_RADIUS_M).size_km2 <= MAX_AREA_KM2
