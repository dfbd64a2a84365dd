from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse.csgraph import connected_components

from navplanner.streets.queries.trips.order import best_order


def street_like_costs(points, rng):
    return np.linalg.norm(points[:, None] - points, axis=2) * rng.uniform(1, 1.3, (len(points),) * 2)


@pytest.mark.parametrize("returns", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_the_solver_equals_brute_force(seed, returns):
    rng = np.random.default_rng(seed)
    stops = [*range(8), 0 if returns else 8]
    costs = street_like_costs(rng.random((9, 2))[stops], rng)
    tours = np.array([(0, *order, 8) for order in permutations(range(1, 8))])
    assert best_order(costs) == min(tours, key=lambda tour: costs[tour[:-1], tour[1:]].sum()).tolist()


def least_round_trip(costs):
    """By integer programming, which forbids each short cycle as it turns up."""
    size = len(costs)
    once = np.vstack([np.kron(np.eye(size), np.ones(size)), np.kron(np.ones(size), np.eye(size))])
    rules, bounds = [LinearConstraint(once, 1, 1)], Bounds(0, 1 - np.eye(size).ravel())
    while True:
        result = milp(costs.ravel(), constraints=rules, integrality=1, bounds=bounds)
        count, cycle = connected_components(result.x.reshape(size, size) > 0.5)
        if count == 1:
            return result.fun
        for inside in cycle == np.arange(count)[:, None]:
            rules.append(LinearConstraint(np.outer(inside, inside).ravel(), ub=inside.sum() - 1))


@pytest.mark.parametrize("seed", range(3))
def test_thirty_stops_come_within_a_hundredth_of_the_optimum(seed):
    rng = np.random.default_rng(seed)
    costs, stops = street_like_costs(rng.random((30, 2)), rng), [*range(30), 0]
    order = np.array(best_order(costs[np.ix_(stops, stops)])) % 30
    assert costs[order[:-1], order[1:]].sum() <= 1.01 * least_round_trip(costs)


@pytest.mark.parametrize("seed", range(5))
def test_districts_with_no_way_back_are_visited_in_turn(seed):
    rng = np.random.default_rng(seed)
    costs, district = street_like_costs(rng.random((150, 2)), rng), np.array([0, *rng.integers(40, size=148), 40])
    costs[district[:, None] > district] = np.inf
    order = best_order(costs)
    assert sorted(order) == list(range(150))
    assert (np.diff(district[order]) >= 0).all()


def test_villages_of_many_stops_are_each_visited_once():
    crowd = np.random.default_rng(0).permutation(240)[np.arange(241) % 240] % 8
    points = np.exp(2j * np.pi * crowd / 8)
    steps = np.diff(crowd[best_order(np.abs(points[:, None] - points))]) % 8
    assert steps[steps > 0].tolist() in ([1] * 8, [7] * 8)


@pytest.mark.parametrize("cost", [0.0, 1.0, np.inf])
def test_equal_costs_still_give_an_order(cost):
    assert sorted(best_order(np.full((12, 12), cost))) == list(range(12))


def test_two_hundred_stops_on_a_circle_are_visited_round_it():
    place = np.random.default_rng(0).permutation(200)[np.arange(201) % 200]
    points = np.exp(2j * np.pi * place / 200)
    steps = np.diff(place[best_order(np.abs(points[:, None] - points))]) % 200
    assert set(steps) in ({1}, {199})


def test_the_order_is_repeatable():
    rng = np.random.default_rng(0)
    costs = street_like_costs(rng.random((60, 2)), rng)
    order = best_order(costs)
    assert order == best_order(costs)
    assert (order[0], order[-1], sorted(order)) == (0, 59, list(range(60)))
