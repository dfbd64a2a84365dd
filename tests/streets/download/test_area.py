import pytest
import shapely

from navplanner.streets.download.area import area_around, area_within, box_area


def test_a_box_is_written_south_west_north_east():
    assert box_area((-8.7, 41.1, -8.5, 41.2)).filters == ["(41.1000000,-8.7000000,41.2000000,-8.5000000)"]


def test_an_area_across_the_antimeridian_is_two_boxes():
    area = area_around((-16.8, 179.999), 5000)
    assert area.size_km2 == pytest.approx(100, rel=0.01)
    assert area.filters[0].endswith(",180.0000000)")
    assert ",-180.0000000," in area.filters[1]


def test_each_island_gets_a_short_outline_that_covers_it():
    islands = [shapely.Point(lon, 50).buffer(0.05, quad_segs=500) for lon in (10, 11)]
    area = area_within("Islands", shapely.MultiPolygon(islands))
    outlines = []
    for outline in area.filters:
        numbers = list(map(float, outline.split('"')[1].split()))
        assert len(numbers) < 100
        outlines.append(shapely.Polygon(zip(numbers[1::2], numbers[::2], strict=True)))
    assert len(outlines) == 2
    assert shapely.MultiPolygon(outlines).contains(shapely.MultiPolygon(islands))
