"""The cheapest order of visits, given the cost from each stop to each other."""

from typing import Any

import numpy as np

from navplanner.support.arrays import Floats, Longs
from navplanner.support.threads import stop_if_cancelled

DEAREST_LEG = 10**7
"""The solver counts in whole numbers."""
OUTLINES = 16
FEW_STOPS, STARTS = 120, 5
"""A short tour gains more from further starts than from a longer search."""
NEIGHBOURS = 20
HISTORY = 20
"""The solver goes on from a tour that beats the one it had this many rounds ago."""
ROUNDS_WITHOUT_GAIN = 200
MOST_ROUNDS = 5000


def best_order(costs: Floats) -> list[int]:
    """Every stop, from the first to the last."""
    last = len(costs) - 1
    possible = np.isfinite(costs)
    scaled = costs * (DEAREST_LEG / (costs[possible].max() or 1))
    whole = np.where(possible, scaled.round(), DEAREST_LEG * len(costs)).astype(np.int64)

    # The solver moves a stop or two at a time, so it needs starts whose overall shape is good.
    outlines = [_outline(whole, via, last) for via in range(1, last, max(1, last // OUTLINES))]
    tours = np.unique([*outlines, *([0, *tour[-2:0:-1], last] for tour in outlines)], axis=0)
    starts = tours[_totals(whole, tours).argsort(kind="stable")[: STARTS if len(costs) <= FEW_STOPS else 1]]
    tours = np.array([_improve(whole, tour.tolist()) for tour in starts])
    return tours[_totals(whole, tours).argmin()].tolist()


def _totals(costs: Floats | Longs, tours: Longs) -> Floats:
    return costs[tours[:, :-1], tours[:, 1:]].sum(axis=1)


def _outline(costs: Longs, via: int, last: int) -> Longs:
    """Farthest insertion (Rosenkrantz, Stearns and Lewis, 1977): keep adding the farthest stop where it costs least."""
    tour = np.array([0, via, last])
    gap = (costs[tour] + costs.T[tour]).min(axis=0)
    gap[tour] = -1
    while gap[stop := gap.argmax()] >= 0:
        before, after = tour[:-1], tour[1:]
        at = 1 + (costs[before, stop] + costs[stop, after] - costs[before, after]).argmin()
        tour = np.concatenate([tour[:at], [stop], tour[at:]])
        gap = np.minimum(gap, costs[stop] + costs[:, stop])
        gap[stop] = -1
    return tour


def unless_cancelled(best_cost: int) -> bool:
    """A stopping criterion that raises, so that a half-finished tour is never taken for the best."""
    stop_if_cancelled()
    return False


def _improve(costs: Any, start: list[int]) -> list[int]:
    """The seed is fixed and the search stops by count, not by the clock, so the answer is repeatable."""
    import pyvrp
    from pyvrp.search import NeighbourhoodParams
    from pyvrp.stop import MaxIterations, MultipleCriteria, NoImprovement

    first, *order, last = start
    problem = pyvrp.ProblemData(
        locations=[pyvrp.Location(0, 0)] * len(costs),
        clients=[pyvrp.Client(stop) for stop in order],
        depots=[pyvrp.Depot(first), pyvrp.Depot(last)],
        vehicle_types=[pyvrp.VehicleType(start_depot=0, end_depot=1)],
        distance_matrices=[costs],
        duration_matrices=[0 * costs],
    )
    result = pyvrp.solve(
        problem,
        MultipleCriteria([unless_cancelled, NoImprovement(ROUNDS_WITHOUT_GAIN), MaxIterations(MOST_ROUNDS)]),
        seed=0,
        collect_stats=False,
        params=pyvrp.SolveParams(
            pyvrp.IteratedLocalSearchParams(history_length=HISTORY),
            neighbourhood=NeighbourhoodParams(num_neighbours=NEIGHBOURS),
        ),
        initial_solution=pyvrp.Solution(problem, [list(range(len(order)))]),
    )
    (tour,) = result.best.routes()
    return [first, *(order[visit.idx] for visit in tour if visit.is_client()), last]
