from itertools import permutations

import numpy as np
import pytest

from benchmarks.inspector.tours import least_tour_cost


@pytest.mark.parametrize("seed", range(3))
def test_the_least_tour_is_that_of_trying_every_order(seed):
    # Two clusters, so that the first solution has a subtour in each.
    cluster = np.arange(8) % 2
    costs = np.random.default_rng(seed).uniform(1, 10, (8, 8)) + 100 * (cluster[:, None] != cluster)
    least = min(costs[(0, *order), (*order, 0)].sum() for order in permutations(range(1, 8)))
    assert least_tour_cost(costs) == pytest.approx(least)
