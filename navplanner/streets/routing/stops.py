"""How a traveller may leave a stop, given how they came to it."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.routing.metric import is_cut
from navplanner.streets.routing.router import Leg, Router, Seed
from navplanner.streets.routing.snap import EITHER_WAY, Snap
from navplanner.support.arrays import Ints


class Departure(NamedTuple):
    state: int
    fraction: float
    cost: float
    """As a Seed's, with any turn."""
    turns_round: bool = False


def first_departures(router: Router, origin: Snap) -> list[Departure]:
    _, state, cost, fraction = (column.tolist() for column in router.seeds([origin], ORIGIN))
    return list(map(Departure, state, fraction, cost))


def arrivals(router: Router, snaps: list[Snap]) -> list[list[Seed]]:
    first, state, cost, fraction = (column.tolist() for column in router.seeds(snaps, DESTINATION))
    seeds = list(zip(state, fraction, cost, strict=True))
    return [seeds[start:stop] for start, stop in pairwise(first)]


def departures(router: Router, stop: Snap, arrival: Seed, continue_straight: bool) -> list[Departure]:
    """Going on in the state of arrival keeps any banned turn banned. Turning round starts afresh."""
    turns, segment_cost = router.network.turns, router.metric.segment_cost
    state, fraction = turns.after_stop.item(arrival[0]), arrival[1]
    segment = turns.segment.item(state)
    if segment_cost.item(segment) == inf:
        return [Departure(state, fraction, inf)]
    leaving = [Departure(state, fraction, -fraction * segment_cost.item(segment))]
    # Before a closure there is no other way on.
    may_turn = not continue_straight and router.can_turn_round.item(segment >> 1)
    may_turn = may_turn or (fraction < 1 and is_cut(router.metric.cuts, segment))
    may_turn = may_turn and stop.directions == EITHER_WAY and segment_cost.item(segment ^ 1) < inf
    if may_turn and (fraction < 1 or len(router.always_legal(turn_into(router, state, segment ^ 1)))):
        back = turns.first_state.item(segment ^ 1)
        while not turns.can_start.item(back):
            back += 1
        cost = router.turning_s * router.metric.delay_cost - (1 - fraction) * segment_cost.item(segment ^ 1)
        leaving.append(Departure(back, 1 - fraction, cost, True))
    return leaving


def starts_by_turning(router: Router, leg: Leg) -> bool:
    """In the street, or by a U-turn where the stop is the end of a dead end."""
    segment, (state, start, arcs, _) = router.network.turns.segment, leg.path
    if start == 1 and len(arcs):
        return segment[router.network.turns.head[arcs[0]]] == segment[state] ^ 1
    return leg.turns_round


def turn_into(router: Router, state: int, segment: int) -> Ints:
    """The arc, if one is legal, from a state into a segment at its end."""
    turns = router.network.turns
    arcs = np.arange(*turns.first_out[state : state + 2], dtype=np.int32)
    return arcs[turns.segment[turns.head[arcs]] == segment][:1]
