"""The proven best round trip, by the integer program of Dantzig, Fulkerson and Johnson."""

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse.csgraph import connected_components


def least_tour_cost(costs: np.ndarray) -> float:
    """Subtours are forbidden as they turn up, which suits up to about 100 stops."""
    count = len(costs)
    identity, ones = sparse.eye(count), np.ones((1, count))
    constraints = [LinearConstraint(sparse.vstack([sparse.kron(identity, ones), sparse.kron(ones, identity)]), 1, 1)]
    no_loops = Bounds(0, 1 - np.eye(count).ravel())
    while True:
        best = milp(costs.ravel(), integrality=1, bounds=no_loops, constraints=constraints, options={"mip_rel_gap": 0})
        tours, tour_of = connected_components(best.x.reshape(count, count) > 0.5)
        if tours == 1:
            return float(best.fun)
        for members in tour_of == np.arange(tours)[:, None]:
            constraints.append(LinearConstraint(np.outer(members, members).ravel(), 0, members.sum() - 1))
