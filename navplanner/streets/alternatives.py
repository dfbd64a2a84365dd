"""Choose, among the candidates, the routes that a person would call sensible and different."""

from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.streets.alternatives_plateaus import Plateaus
from navplanner.streets.route import Route
from navplanner.streets.routing.router import Router, Spot
from navplanner.streets.routing.tracing import Path

if TYPE_CHECKING:
    from navplanner.streets.planner import Planner

MOST_ROUTES = 3
MOST_COST = 1.4
MOST_SHARED = 0.7


def find_alternatives(
    planner: "Planner", origin: Any, destination: Any, *, minimize: str, max_snap_m: float
) -> tuple[Route, ...]:
    requests = planner.resolve(origin), planner.resolve(destination)
    best = planner.route(*requests, minimize=minimize, max_snap_m=max_snap_m)
    router, legs = planner.router(minimize), [best.parts[0]]
    spots = _ends(router, legs[0].path)
    plateaus = Plateaus(router, *spots, best.cost, MOST_COST * best.cost)
    length_m, turns = planner.network.streets.length_m, planner.network.turns
    for plateau in np.argsort(plateaus.cost - plateaus.length)[:30].tolist():
        if plateaus.length[plateau] > 0.1 * best.cost and (path := plateaus.path(plateau)):
            leg, streets = router.trace(path), turns.segment[turns.head[path.arcs]] >> 1
            if len(legs) < MOST_ROUTES and all(
                length_m[np.intersect1d(streets, turns.segment[turns.head[other.path.arcs]] >> 1)].sum()
                <= MOST_SHARED * min(leg.distance_m, other.distance_m)
                for other in legs
            ):
                legs.append(leg)
    others = sorted(legs[1:], key=lambda leg: leg.cost)
    return best, *(Route(planner, [leg], requests, spots, best.algorithm, minimize) for leg in others)


def _ends(router: Router, path: Path) -> tuple[Spot, Spot]:
    turns = router.network.turns

    def spot(state: int, share: float) -> Spot:
        street, is_reverse = divmod(int(turns.segment[state]), 2)
        return street, 1 - share if is_reverse else share, 0.0

    last_state = turns.head[path.arcs[-1]] if len(path.arcs) else path.first_state
    return spot(path.first_state, path.start_share), spot(last_state, path.end_share)
