"""Share stops among vehicles, given what each leg takes. PyVRP does the search."""

import warnings
from collections.abc import Sequence
from math import inf
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.queries.fleet.day import Day, Van
from navplanner.support.arrays import Floats
from navplanner.support.threads import stop_if_cancelled

Orders = dict[int, tuple[int, ...]]
"""By a vehicle's position in the fleet: the rows that it visits, without the depot."""

# The solver counts in whole numbers.
DEAREST_LEG = 10**5
TICKS_PER_S = 10
LOAD_DIGITS = 7
NEVER_S = 10**8
PRIZE = 20 * DEAREST_LEG
"""For serving a stop: more than any detour."""
HISTORY, NEIGHBOURS = 50, 30
ROUNDS_PER_STOP, FEWEST_ROUNDS, MOST_ROUNDS = 30, 300, 12_000
REPAIR_SHARE = 0.1


def require_solver() -> None:
    try:
        import pyvrp  # noqa: F401
    except ModuleNotFoundError:
        raise BadInput('A fleet needs PyVRP. Install the fleet extra. In a clone: pip install ".[fleet]"') from None


def share_stops(day: Day, rows: Sequence[int], cost: Floats, seconds: Floats, start: Orders | None = None) -> Orders:
    """Serves as many of `rows` as it can, and then as cheaply. From a `start`, it searches less.

    The seed is fixed and the search stops by count, not by the clock, so the answer is repeatable.
    """
    import pyvrp
    from pyvrp.exceptions import PenaltyBoundWarning
    from pyvrp.search import NeighbourhoodParams
    from pyvrp.stop import MaxIterations, MultipleCriteria

    if not rows:
        return {}
    kinds: dict[Van, list[int]] = {}
    for position, van in enumerate(day.vans):
        kinds.setdefault(van, []).append(position)
    problem, client = _problem(day, rows, cost, seconds, kinds), {row: at for at, row in enumerate(rows)}
    rounds = min(max(ROUNDS_PER_STOP * len(rows), FEWEST_ROUNDS), MOST_ROUNDS) * (REPAIR_SHARE if start else 1)
    routes = [
        pyvrp.Route(problem, [client[row] for row in order], list(kinds).index(day.vans[position]))
        for position, order in (start or {}).items()
    ]
    with warnings.catch_warnings(action="ignore", category=PenaltyBoundWarning):
        result = pyvrp.solve(
            problem,
            MultipleCriteria([_unless_cancelled, MaxIterations(int(rounds))]),
            seed=0,
            collect_stats=False,
            params=pyvrp.SolveParams(
                pyvrp.IteratedLocalSearchParams(history_length=HISTORY),
                pyvrp.PenaltyParams(max_penalty=4 * PRIZE),
                NeighbourhoodParams(num_neighbours=NEIGHBOURS),
            ),
            initial_solution=pyvrp.Solution(problem, routes) if routes else None,
        )
    idle = list(map(iter, kinds.values()))
    return {
        next(idle[route.vehicle_type()]): tuple(rows[visit.idx] for visit in route if visit.is_client())
        for route in result.best.routes()
    }


def _unless_cancelled(best_cost: int) -> bool:
    """A stopping criterion that raises, so that a half-finished plan is never taken for the best."""
    stop_if_cancelled()
    return False


def _problem(day: Day, rows: Sequence[int], cost: Floats, seconds: Floats, kinds: dict[Van, list[int]]) -> Any:
    """Everything is rounded to the safe side."""
    import pyvrp

    def ticks(time_s: Any, rounding: Any) -> Any:
        return rounding(np.clip(time_s, 0, NEVER_S) * TICKS_PER_S).astype(np.int64)

    total = day.load[list(rows)].sum()
    per_unit = 10.0 ** (LOAD_DIGITS - np.ceil(np.log10(total or 1)))
    loads = np.ceil((day.load * per_unit).round(4))
    opens, service = ticks(day.opens_s, np.ceil), ticks(day.service_s, np.ceil)
    closes = np.maximum(ticks(day.closes_s, np.floor), opens)
    between = np.ix_([0, *rows], [0, *rows])
    cost, seconds = cost[between], seconds[between]
    is_possible = (cost < inf) & (seconds < inf)
    scaled: Any = np.where(is_possible, cost * (DEAREST_LEG / (cost[is_possible].max() or 1)), 2 * PRIZE)
    return pyvrp.ProblemData(
        locations=[pyvrp.Location(0, 0)] * len(cost),
        clients=[
            pyvrp.Client(
                at, delivery=[int(loads[row])], service_duration=service[row], tw_early=opens[row],
                tw_late=closes[row], prize=PRIZE, required=False,
            )
            for at, row in enumerate(rows, 1)
        ],
        depots=[pyvrp.Depot(0)],
        vehicle_types=[
            pyvrp.VehicleType(
                min(len(positions), len(rows)), [int(min(round(van.capacity * per_unit, 4), loads[list(rows)].sum()))],
                tw_early=ticks(van.start_s, np.ceil),
                tw_late=max(ticks(van.end_s, np.floor), ticks(van.start_s, np.ceil)),
            )
            for van, positions in kinds.items()
        ],
        distance_matrices=[scaled.round().astype(np.int64)],
        duration_matrices=[ticks(np.where(is_possible, seconds, 0), np.ceil)],
    )  # fmt: skip
