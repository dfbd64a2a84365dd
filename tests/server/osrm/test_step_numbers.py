import json

import numpy as np
import polyline
import pytest

from navplanner.server.osrm import step_numbers as gaps
from navplanner.streets.directions.cues import CUE
from tests.server.osrm.test_geometry import frozen

POINTS = [[0.0, -0.0000004], [-0.00015, 179.9999996], [-89.123456, -179.000001], [12.5, 0.00001]]


def fill(part, style="polyline", **columns):
    count = len(next(iter(columns.values())))
    cues = np.zeros(count, CUE)
    for name, values in columns.items():
        cues[name] = values
    return gaps.filled((part + b" %c" % gaps.NEXT_CUE) * count, cues, frozen(POINTS), style).decode().split()


def test_totals_have_one_decimal():
    totals = [0, 0.04, 0.26, 9.96, 100, 1234567.89, -0.3]
    part = b"%c/%c/%c" % (gaps.DISTANCE, gaps.DURATION, gaps.WEIGHT)
    written = fill(part, distance_m=totals, duration_s=[1] * 7, cost=[20.5] * 7)
    assert written == [f"{total}/1.0/20.5" for total in (0.0, 0.0, 0.3, 10.0, 100.0, 1234567.9, -0.3)]


def test_bearings_are_whole():
    part = b"%c/%c/%c" % (gaps.BEARING_BEFORE, gaps.BEARING_AFTER, gaps.BEARING_BACK)
    assert fill(part, bearing_before=[0, 180, 359], bearing_after=[10, 0, 7]) == ["0/10/180", "180/0/0", "359/7/179"]


def test_a_location_has_six_decimals_at_most():
    lat, lon = np.transpose(POINTS)
    written = fill(b"%c" % gaps.LOCATION, lat=lat, lon=lon)
    assert written == ["[0.0,0.0]", "[180.0,-0.00015]", "[-179.000001,-89.123456]", "[0.00001,12.5]"]


@pytest.mark.parametrize("style", ["polyline", "polyline6", "geojson"])
def test_a_line_is_cut_into_parts_and_one_that_goes_nowhere_has_two_points(style):
    a, b, c, d = np.round(POINTS, 6).tolist()
    parts = [[a, a], [a, b, c, d], [d, d]]
    written = fill((b"%c" if style == "geojson" else b'"%c"') % gaps.LINE, style, point=[0, 0, 3], last_point=[0, 3, 3])
    if style == "geojson":
        assert [np.fliplr(json.loads(line)).tolist() for line in written] == parts
    else:
        assert list(map(json.loads, written)) == [polyline.encode(part, 5 + (style == "polyline6")) for part in parts]
    assert style != "polyline" or "\\\\" in written[1]
