"""The cheapest order of visits, given the cost from each stop to each other."""

from itertools import permutations

import numpy as np

from navplanner.runtime.arrays import Floats

MOST_STOPS_TO_TRY_EVERY_ORDER = 9
DEAREST_LEG = 10**7
"""The solver counts in whole numbers."""


def best_order(costs: Floats, last: int) -> list[int]:
    """The stops to visit between stop 0 and stop `last`, which is 0 again for a round trip."""
    between = [stop for stop in range(1, len(costs)) if stop != last]
    if len(costs) <= MOST_STOPS_TO_TRY_EVERY_ORDER:
        tours = np.array([(0, *order, last) for order in permutations(between)])
        return tours[costs[tours[:, :-1], tours[:, 1:]].sum(axis=1).argmin(), 1:-1].tolist()
    return _search(costs, between, last)


def _search(costs: Floats, between: list[int], last: int) -> list[int]:
    """The seed is fixed and the search stops by count, not by the clock, so the answer is repeatable."""
    import pyvrp
    from pyvrp.stop import NoImprovement

    possible = np.isfinite(costs)
    scaled = costs * (DEAREST_LEG / (costs[possible].max() or 1))
    whole = np.where(possible, scaled.round(), DEAREST_LEG * len(costs)).astype(np.int64)
    problem = pyvrp.ProblemData(
        locations=[pyvrp.Location(0, 0)] * len(costs),
        clients=[pyvrp.Client(stop) for stop in between],
        depots=[pyvrp.Depot(0), pyvrp.Depot(last)],
        vehicle_types=[pyvrp.VehicleType(start_depot=0, end_depot=1)],
        distance_matrices=[whole],
        duration_matrices=[np.zeros_like(whole)],
    )
    (tour,) = pyvrp.solve(problem, NoImprovement(500), seed=0, collect_stats=False).best.routes()
    return [between[visit.idx] for visit in tour if visit.is_client()]
