import numpy as np
import pytest

from navplanner.streets.terrain.heights import climb
from tests.streets.terrain.conftest import ROAD
from tests.streets.terrain.land import ramp


def hill(height_m):
    """Between b and c."""
    return lambda east, south: 200 + height_m * np.clip(1 - abs(east - 1500) / 400, 0, 1)


@pytest.mark.parametrize("seed", range(3))
def test_noise_and_buildings_are_no_climb(road, over, seed):
    def town(east, south):
        return 50 + np.random.default_rng(seed).normal(0, 3, east.shape) + 15 * (abs(east % 700 - 350) < 20)

    route = road.route("ad", planner=over(road, town))
    assert max(route.ascent_m, route.descent_m) < 3
    assert route.duration_s == pytest.approx(road.route("ad", "bike").duration_s, rel=0.02)


def test_a_hill_between_two_shape_points_counts(road, over):
    route = road.route("ad", planner=over(road, hill(60)))
    assert (route.ascent_m, route.descent_m) == pytest.approx((60, 60), rel=0.15)


@pytest.mark.parametrize(("tag", "height_m"), [("bridge=yes", -80), ("bridge=viaduct", -80), ("tunnel=yes", 80)])
def test_a_chain_of_spans_ignores_the_ground(sketch, over, tag, height_m):
    drawing = "a         b   x y   c         d\n              s"
    town = sketch(drawing, {"ab": "", "bx": tag, "xy": tag, "yc": tag, "cd": "", "xs": "highway=steps"})
    route = town.route("ad", planner=over(town, hill(height_m), "foot"))
    assert route.height_profile[:, 1] == pytest.approx(200, abs=1)


def test_a_bridge_on_a_slope_is_straight(sketch, over):
    town = sketch(ROAD, {"ab": "", "bc": "bridge=yes", "cd": ""})
    route = town.route("bc", planner=over(town, lambda *at: ramp(*at) + hill(-80)(*at)))
    along_m, height_m = route.height_profile.T
    slope = np.diff(height_m) / np.diff(along_m)
    assert slope == pytest.approx(slope[0], abs=1e-5)
    assert slope[0] == pytest.approx(0.05, abs=0.01)


def test_a_ferry_is_flat_and_keeps_its_time(sketch, over):
    town = sketch(ROAD, {"ab": "", "bc": "highway= route=ferry", "cd": ""})
    route = town.route("bc", planner=over(town, lambda east, south: east / 300 + hill(-300)(east, south)))
    assert (route.ascent_m, route.descent_m) == (0, 0)
    assert route.duration_s == town.route("bc", "bike").duration_s


def test_part_of_a_street_in_both_directions(sketch, over):
    town = sketch("a  1   b    2  c", "abc")
    planner = over(town, ramp)
    assert town.route("12", planner=planner).heights_m == pytest.approx([115, 135, 160], abs=0.1)
    assert town.route("21", planner=planner).heights_m == pytest.approx([160, 135, 115], abs=0.1)
    still = town.route("11", planner=planner)
    assert (still.ascent_m, *still.heights_m) == pytest.approx([0, 115, 115], abs=0.1)


@pytest.mark.parametrize(
    ("heights", "expected"),
    [([0, 2, 0, 2, 0], (0, 0)), ([0, 10, 8, 20], (20, 0)), ([0, 10, 5, 6], (10, 4)), ([5, 4], (0, 1))],
)
def test_small_bumps_are_left_out(heights, expected):
    assert climb(np.array(heights, float)) == expected
