from itertools import permutations

import numpy as np
import pytest

from navplanner.streets.trips import order as trip_order
from navplanner.streets.trips.order import best_order


def street_like_costs(points, rng):
    return np.linalg.norm(points[:, None] - points, axis=2) * rng.uniform(1, 1.3, (len(points),) * 2)


@pytest.mark.parametrize("last", [0, 7])
@pytest.mark.parametrize("seed", range(5))
def test_the_solver_equals_brute_force(monkeypatch, seed, last):
    monkeypatch.setattr(trip_order, "MOST_STOPS_TO_TRY_EVERY_ORDER", 0)
    rng = np.random.default_rng(seed)
    costs = street_like_costs(rng.random((8, 2)), rng)
    tours = np.array([(0, *order, last) for order in permutations(set(range(8)) - {0, last})])
    assert best_order(costs, last) == min(tours, key=lambda tour: costs[tour[:-1], tour[1:]].sum()).tolist()


def test_two_hundred_stops_on_a_circle_are_visited_round_it():
    place = np.random.default_rng(0).permutation(200)
    points = np.exp(2j * np.pi * place / 200)
    steps = np.diff(place[best_order(np.abs(points[:, None] - points), 0)]) % 200
    assert set(steps) in ({1}, {199})


def test_the_order_is_repeatable():
    rng = np.random.default_rng(0)
    costs = street_like_costs(rng.random((60, 2)), rng)
    order = best_order(costs, 59)
    assert order == best_order(costs, 59)
    assert (order[0], order[-1], sorted(order)) == (0, 59, list(range(60)))
