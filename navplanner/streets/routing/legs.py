"""Join a row of points, leg by leg."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np

from navplanner.errors import NoPath
from navplanner.search.algorithms import Algorithm
from navplanner.streets.points import LatLon
from navplanner.streets.routing.engine import DESTINATION, ORIGIN, STOP
from navplanner.streets.routing.fallback import choose_options, find_options
from navplanner.streets.routing.router import Leg, Router, Spot
from navplanner.streets.routing.tracing import Path


class Blocked(NoPath):
    """There is no way from point number `leg` to the next."""

    leg = 0


def join_or_move(
    router: Router, points: Sequence[LatLon], spots: Sequence[Spot], algorithm: Algorithm | None, within_m: float,
    may_reverse: bool,
) -> tuple[Sequence[Spot], list[Leg]]:  # fmt: skip
    """Join the nearest spots, or else others within reach of `points`. Raises Blocked."""
    try:
        return spots, join_spots(router, spots, algorithm, may_reverse=may_reverse)
    except Blocked:
        others = connected_spots(router, points, within_m)
        if others is None:
            raise
    return others, join_spots(router, others, algorithm, may_reverse=may_reverse)


def join_spots(router: Router, spots: Sequence[Spot], algorithm: Algorithm | None, *, may_reverse: bool) -> list[Leg]:
    if len(spots) > 2 and not may_reverse:
        return _drive_through(router, spots, algorithm)
    legs: list[Leg] = []
    try:
        for origin, destination in pairwise(spots):
            legs.append(router.join(origin, destination, algorithm))
    except NoPath as failure:
        raise _blocked(len(legs), failure) from None
    if len(legs) > 1 and not _turns_legally(router, [leg.path for leg in legs if leg.distance_m]):
        return _drive_through(router, spots, algorithm)
    return legs


def _turns_legally(router: Router, paths: Sequence[Path]) -> bool:
    """Whether no stop on a junction hides a banned turn or a barrier."""
    turns = router.network.turns
    for before, after in pairwise(paths):
        state = turns.after_stop[before.last_state(turns)]
        exits = turns.segment[turns.head[turns.first_out[state] : turns.first_out[state + 1]]]
        if before.end_share == 1 and turns.segment[after.first_state] not in exits:
            return False
    return True


def connected_spots(router: Router, points: Sequence[LatLon], within_m: float) -> list[Spot] | None:
    """Other spots, further away, between which the trip is possible."""
    lat_lon = np.array(points)
    groups = [(lat_lon[:1], ORIGIN), (lat_lon[1:-1], STOP), (lat_lon[-1:], DESTINATION)]
    options = find_options(router, groups, within_m)
    chosen = np.empty(len(points), np.int32)
    if not choose_options(*options, np.arange(len(points), dtype=np.int32), chosen):
        return None
    return [(int(street), share, metres) for street, share, metres in options.spot[chosen].tolist()]


def _drive_through(router: Router, spots: Sequence[Spot], algorithm: Algorithm | None) -> list[Leg]:
    """Leave each stop in the state of arrival, so that no U-turn or banned turn hides there.

    Which side of a stop is best depends on the legs after it, so the best way into each state is kept.
    """

    def states(spot: Spot, part: int) -> list[tuple[int, float]]:
        seeds = router.seeds(np.array([spot]), part)
        return list(zip(seeds.node.tolist(), seeds.value.tolist(), strict=True))

    after_stop = router.network.turns.after_stop
    best: dict[tuple[int, float], tuple[float, list[Leg]]] = {start: (0.0, []) for start in states(spots[0], ORIGIN)}
    for number, (here, there) in enumerate(pairwise(spots)):
        if router.coincide(here, there):
            best = {start: (cost, [*legs, router.stand_still(*start)]) for start, (cost, legs) in best.items()}
            continue
        onward: dict[tuple[int, float], tuple[float, list[Leg]]] = {}
        for end in states(there, DESTINATION):
            leaving = (int(after_stop[end[0]]), end[1])
            for start, (cost, legs) in best.items():
                with suppress(NoPath):
                    leg = router.join_states(start, end, there, algorithm)
                    if leaving not in onward or cost + leg.cost < onward[leaving][0]:
                        onward[leaving] = (cost + leg.cost, [*legs, leg])
        if not onward:
            raise _blocked(number, NoPath())
        best = onward
    return min(best.values(), key=lambda option: option[0])[1]


def _blocked(leg: int, failure: NoPath) -> Blocked:
    blocked = Blocked(explored=failure.explored)
    blocked.leg = leg
    return blocked
