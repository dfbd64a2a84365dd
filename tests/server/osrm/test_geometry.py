import numpy as np
import polyline
import pytest
import shapely

from navplanner.server.osrm.geometry import OVERVIEW_PIXELS, geometry, simplified


def frozen(points):
    line = np.array(points, np.float64)
    line.setflags(write=False)
    return line


@pytest.mark.parametrize(("style", "digits"), [("polyline", 5), ("polyline6", 6)])
def test_lines_are_encoded_as_the_polyline_package_does(style, digits):
    points = np.random.default_rng(0).uniform((-90, -180), (90, 180), (300, 2)).round(digits).tolist()
    points += [[90, 180], [-90, -180], [90, 180], [0, 0], [0, 0]]
    assert geometry(frozen(points), style) == polyline.encode(points, digits)


@pytest.mark.parametrize("closed", [False, True])
def test_a_simplified_line_keeps_its_ends_and_its_shape(closed):
    walk = np.random.default_rng(1).normal(0, 1e-4, (200, 2)).repeat(10, axis=0).cumsum(axis=0)
    line = frozen([*walk, walk[0]] if closed else walk)
    short = simplified(line)
    assert len(short) < len(line) / 8
    assert (short[[0, -1]] == line[[0, -1]]).all()
    error = shapely.distance(shapely.points(line), shapely.LineString(short)).max()
    assert error <= 1.001 * np.ptp(line, axis=0).max() / OVERVIEW_PIXELS


def test_a_line_that_stands_still_keeps_two_points():
    assert simplified(frozen([[1, 2], [1, 2]])).tolist() == [[1, 2], [1, 2]]
