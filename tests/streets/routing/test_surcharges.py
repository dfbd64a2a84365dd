"""A surcharge steers a route. It is in no reported cost, and decides between no two ends."""

from datetime import datetime
from itertools import permutations

import numpy as np
import pytest
import shapely

from tests.streets.test_departure import LISBON

NIGHT = datetime(2027, 1, 11, 23)
LOCAL_AT_NIGHT = {"motor_vehicle:conditional": "destination @ (22:00-06:00)"}
MARKS = "123456"


@pytest.fixture
def town(sketch):
    """At night, 2, 3 and 4 lie on a street for local traffic."""
    picture = "a 1b2   3     4c5 d\n\n   e6          f"
    return sketch(picture, {"ab": "", "bc": LOCAL_AT_NIGHT, "cd": "", "befc": ""}, at=LISBON)


def test_every_question_reports_the_cost_of_the_travel_alone(town):
    planner, points = town.planner(), [town[mark] for mark in MARKS]
    matrix = planner.matrix(points, depart=NIGHT)
    assert matrix.cost == pytest.approx(matrix.duration_s)
    pairs = list(permutations(range(len(points)), 2))
    origins, destinations = ([points[pair[part]] for pair in pairs] for part in range(2))
    cells = [matrix.cost[pair] for pair in pairs]
    assert planner.routes(origins, destinations, depart=NIGHT).cost == pytest.approx(cells)
    assert [planner.route(*ends, depart=NIGHT).cost for ends in zip(origins, destinations, strict=True)] == (
        pytest.approx(cells)
    )


@pytest.mark.parametrize("towards", [False, True])
@pytest.mark.parametrize("k", [1, 2, 4])
@pytest.mark.parametrize("marks", ["26", "2356", "34", "56"])
def test_the_nearest_facility_is_the_quickest_to_get_to(town, marks, k, towards):
    planner, homes, facilities = town.planner(), [town[mark] for mark in "a1236"], [town[mark] for mark in marks]
    sides = (facilities, homes) if towards else (homes, facilities)
    seconds = planner.matrix(*sides, depart=NIGHT).duration_s
    seconds, filled = seconds.T if towards else seconds, min(k, len(marks))
    nearest = planner.nearest(homes, facilities, k=k, towards=towards, depart=NIGHT)
    assert nearest.facility[:, :filled].tolist() == np.argsort(seconds)[:, :filled].tolist()
    assert nearest.cost[:, :filled] == pytest.approx(np.sort(seconds)[:, :filled])


def test_a_trip_takes_the_quickest_order(town):
    planner, points = town.planner(), [town[mark] for mark in "12456"]
    trip = planner.trip(points, depart=NIGHT)
    driven = (planner.route(points[0], points[0], via=via, depart=NIGHT) for via in permutations(points[1:]))
    assert trip.duration_s == pytest.approx(min(route.duration_s for route in driven))


def test_a_reach_includes_a_street_for_local_traffic(town):

    planner = town.planner()
    minutes = planner.route(town["1"], town["3"], depart=NIGHT).duration_s / 60
    (band,) = planner.reach(town["1"], 1.1 * minutes, depart=NIGHT).polygons
    assert shapely.contains_xy(band, *town["3"][::-1])


def test_a_truck_pays_nothing_more_for_turning_in_a_dead_end(sketch):
    route = sketch("a b1c", "ab bc").route("a1a", "truck")
    assert route.duration_s <= route.cost <= 4 * route.duration_s
