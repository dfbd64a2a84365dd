"""Join a row of points, leg by leg."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple, Protocol

import numpy as np

from navplanner.errors import NoPath
from navplanner.search.algorithms import Algorithm
from navplanner.streets.network.components import DESTINATION, MAINLAND, ORIGIN, STOP, TURNING_STOP
from navplanner.streets.routing.router import NOTHING, Leg, Router, Seed
from navplanner.streets.routing.snap import Snap, SnapRule
from navplanner.streets.routing.stops import Departure, arrivals, departures, first_departures, turn_into
from navplanner.streets.routing.tracing import Path
from navplanner.support.arrays import Ints
from navplanner.support.coordinates import LatLon
from navplanner.support.threads import stop_if_cancelled

ARRIVED = Departure(0, 0.0, 0.0)
Leaving = Callable[[int, float], float]
"""The clock on leaving a stop, given its number and the clock on getting there."""


class LegSearch(NamedTuple):
    origin: Snap
    destination: Snap
    explored: Ints


class NoLeg(NoPath):
    """There is no way from snap number `leg` of `snaps` to the next. `explored` has an array for each leg so far."""

    def __init__(self, snaps: Sequence[Snap], explored: Sequence[Any]) -> None:
        super().__init__()
        self.snaps, self.leg = snaps, len(explored) - 1
        self.searches = list(map(LegSearch, snaps, snaps[1:], explored))


class Snappable(Protocol):
    @property
    def point(self) -> LatLon: ...
    @property
    def rule(self) -> SnapRule | None: ...


class Approach(NamedTuple):
    """The best way found to a stop, to leave it in one state. `seed` has all the cost so far."""

    seed: Seed
    turns_round: bool
    path: Path | None = None
    explored: Ints = NOTHING
    before: "Approach | None" = None
    clock_s: float = 0.0


def join_points(
    router: Router, points: Sequence[Snappable], nearest: Sequence[Snap],
    algorithm: Algorithm | None, continue_straight: bool, start_s: float = 0.0,
) -> tuple[Sequence[Snap], list[Leg]]:  # fmt: skip
    """Join the nearest snaps, or else others, if the map itself does not connect those. Raises NoLeg."""
    snaps = nearest
    if router.unclosed is router or not _are_on_the_mainland(router, nearest, continue_straight):
        try:
            legs = join_snaps(router.unclosed, nearest, algorithm, continue_straight, start_s)
            if router.unclosed is router:
                return nearest, legs
        except NoLeg as no_leg:
            roles = [(ORIGIN, 1), (stop_role(continue_straight), len(points) - 2), (DESTINATION, 1)]
            rules = np.array([each.rule or SnapRule() for each in points])
            found = router.snapper.candidates(np.array([each.point for each in points]), rules, roles)
            if connected := found.connected():
                snaps = connected
            elif len(points) > 2:
                snaps = found.best_connected()  # so that the stop at fault is the one that blocks
            elif router.unclosed is router:
                no_leg.snaps = found.best_connected()
                raise
    return snaps, join_snaps(router, snaps, algorithm, continue_straight, start_s)


def stop_role(continue_straight: bool) -> int:
    return STOP if continue_straight else TURNING_STOP


def _at_once(stop: int, clock_s: float) -> float:
    return clock_s


def join_snaps(
    router: Router, snaps: Sequence[Snap], algorithm: Algorithm | None, continue_straight: bool, start_s: float = 0.0,
    leaves: Leaving = _at_once,
) -> list[Leg]:  # fmt: skip
    if len(snaps) > 2 and not turns_freely(router, continue_straight):
        return _drive_through(router, snaps, algorithm, continue_straight, start_s, leaves)
    legs, clock_s = list[Leg](), start_s
    try:
        for origin, destination in pairwise(snaps):
            if legs:
                stop_if_cancelled()
                clock_s = leaves(len(legs), legs[-1].end_s)
            legs.append(router.join(origin, destination, algorithm, clock_s))
    except NoPath as failure:
        raise NoLeg(snaps, [*(leg.explored for leg in legs), failure.explored]) from None
    if len(legs) > 1 and not _turns_legally(router, [leg.path for leg in legs if leg.distance_m]):
        return _drive_through(router, snaps, algorithm, continue_straight, start_s, leaves)
    return legs


def turns_freely(router: Router, continue_straight: bool) -> bool:
    """Whether each leg can be planned without regard to the one before."""
    return router.profile.turns_round_anywhere and not continue_straight


def pass_through(router: Router, leg: Leg, following: Leg) -> Leg | None:
    """Two legs as one that does not stop, or None where the second turns round in the street."""
    turns, before, after = router.network.turns, leg.path, following.path
    fractions = before.end_fraction, after.start_fraction
    if following.turns_round:
        return None
    if following.distance_m == 0:
        return leg
    if leg.distance_m == 0:
        return following
    segment, onward = turns.segment[before.last_state(turns)], turns.segment[after.first_state]
    if segment == onward and fractions[0] == fractions[1]:
        turn = NOTHING
    elif fractions == (1, 0) and onward != segment ^ 1:
        turn = _turn_between(router, before, after)
    else:
        return None
    arcs = np.concatenate([before.arcs, turn, after.arcs])
    return router.trace(
        before._replace(arcs=arcs, end_fraction=after.end_fraction), NOTHING, leg.turns_round, leg.start_s
    )


def _are_on_the_mainland(router: Router, snaps: Sequence[Snap], continue_straight: bool) -> bool:
    components = router.snapper.components
    stops = components[stop_role(continue_straight)]
    ends = components.leads_to.item(snaps[0].street), components.comes_from.item(snaps[-1].street)
    return ends == (MAINLAND, MAINLAND) and all(stops.item(snap.street) == MAINLAND for snap in snaps[1:-1])


def _turn_between(router: Router, before: Path, after: Path) -> Ints:
    """The arc, if there is one, from a path that ends on a junction to one that starts there."""
    turns = router.network.turns
    return turn_into(router, turns.after_stop[before.last_state(turns)], turns.segment[after.first_state])


def _turns_legally(router: Router, paths: Sequence[Path]) -> bool:
    """Whether no stop on a junction hides a banned turn or a barrier."""
    on_junctions = (pair for pair in pairwise(paths) if (pair[0].end_fraction, pair[1].start_fraction) == (1, 0))
    return all(len(router.always_legal(_turn_between(router, *pair))) for pair in on_junctions)


def _drive_through(
    router: Router, snaps: Sequence[Snap], algorithm: Algorithm | None, continue_straight: bool, start_s: float,
    leaves: Leaving,
) -> list[Leg]:  # fmt: skip
    """Which side of a stop is best depends on the legs after it, so the best way to leave in each state is kept."""
    moves = [number for number, pair in enumerate(pairwise(snaps), 1) if not router.coincide(*pair)]
    next_move = dict(pairwise([0, *moves, len(snaps) - 1]))

    def moving_on(number: int, clock_s: float) -> float:
        """After this stop, and any others at the same spot."""
        for stop in range(max(number, 1), next_move[number]):
            clock_s = leaves(stop, clock_s)
        return clock_s

    first_s = moving_on(0, start_s)
    best = {start.state: Approach(start[:3], False, clock_s=first_s) for start in first_departures(router, snaps[0])}
    for number, targets in zip(moves, arrivals(router, [snaps[number] for number in moves]), strict=True):
        stop_if_cancelled()
        stop, sources, onward = snaps[number], [approach.seed for approach in best.values()], dict[int, Approach]()
        clocks = [approach.clock_s + router.turning_s * approach.turns_round for approach in best.values()]
        in_vain: Any = NOTHING
        for target in targets:
            try:
                cost, path, explored = router.connect(sources, target, stop, algorithm, clocks)
            except NoPath as failure:
                in_vain = failure.explored
            else:
                leaving = departures(router, stop, target, continue_straight) if number < moves[-1] else [ARRIVED]
                before = best[path.first_state]
                clock_s = moving_on(number, router.arrival_s(path, before.turns_round, before.clock_s))
                for state, fraction, more, turns_round in leaving:
                    if cost + more < (onward[state].seed[2] if state in onward else inf):
                        seed = state, fraction, cost + more
                        onward[state] = Approach(seed, turns_round, path, explored, before, clock_s)
        if not onward:
            raise NoLeg(snaps, [*_explored_before(next(iter(best.values()), None), moves, number), in_vain])
        best = onward

    approaches: dict[int, Approach] = {}
    approach = next(iter(best.values()))
    for number in reversed(moves):
        assert approach.before
        approaches[number], approach = approach, approach.before
    legs, standing = list[Leg](), approach.seed[:2]
    for number in range(1, len(snaps)):
        clock_s = leaves(number - 1, legs[-1].end_s) if legs else start_s
        if (moving := approaches.get(number)) and moving.path and moving.before:
            legs.append(router.trace(moving.path, moving.explored, moving.before.turns_round, clock_s))
            standing = moving.path.last_state(router.network.turns), moving.path.end_fraction
        else:
            legs.append(router.stand_still(*standing, clock_s))
    return legs


def _explored_before(approach: Approach | None, moves: Sequence[int], stop: int) -> list[Ints]:
    """By each leg on the way to the snap before `stop`. Only those that end at one of `moves` were searched."""
    explored = [NOTHING] * (stop - 1)
    for number in reversed(moves[: moves.index(stop)]):
        assert approach
        explored[number - 1], approach = approach.explored, approach.before
    return explored
