"""What each leg of a trip takes, by the sides of the street from which its two stops are reached."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.streets.routing.legs import turns_freely
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import SNAP, Snap, face_alike, location_key
from navplanner.streets.routing.stops import arrivals, departures, first_departures
from navplanner.streets.routing.tables import seed_table, snap_table
from navplanner.support.arrays import Floats, Ints, offsets, owners


class Sides(NamedTuple):
    """A side is a state in which a stop can be reached. Those of stop s are first[s] up to first[s + 1].

    The first stop and the last have one side each, which stands for any.
    """

    first: Ints
    cost: Floats
    """From side to side: what decides between the sides of a stop, as it does in a route."""
    value: Floats
    """And what decides between orders: seconds, unless the cost is no kind of time."""

    def by_stop(self) -> Floats:
        """The least value from each stop to each other."""
        return np.minimum.reduceat(np.minimum.reduceat(self.value, self.first[:-1]), self.first[:-1], axis=1)


def measure_sides(router: Router, snaps: Sequence[Snap], continue_straight: bool) -> Sides:
    records, quantity = np.array(snaps, SNAP), router.seconds if router.metric.is_time else router.net_costs
    if turns_freely(router, continue_straight):
        table = snap_table(router, records, records, quantity)
        return Sides(offsets(np.ones(len(snaps), np.int32)), table, table)

    reached = arrivals(router, list(snaps[1:-1]))
    leaving = [
        first_departures(router, snaps[0]),
        *(
            departures(router, stop, arrival, continue_straight)
            for stop, sides in zip(snaps[1:-1], reached, strict=True)
            for arrival in sides
        ),
        first_departures(router, snaps[-1]),
    ]
    arriving = [[side] for sides in reached for side in sides]
    start, end = arrivals(router, [snaps[0], snaps[-1]])
    sources, targets = _seeds(leaving), _seeds([start, *arriving, end])
    turned_s = router.turning_s * np.array([departure.turns_round for each in leaving for departure in each])
    per_second = 1 if router.metric.is_time else router.metric.delay_cost
    cost = np.empty((len(leaving), len(leaving)))
    value = seed_table(router, sources, targets, quantity, per_second * turned_s, costs=cost)
    sides = Sides(offsets(np.array([1, *map(len, reached), 1])), cost, value)
    street, directions = records["street"], records["directions"]
    at = location_key(router.network.streets, street, records["fraction"])
    coincide = (at[:, None] == at) & face_alike(street[:, None], directions[:, None], street, directions)
    _stand_still(sides, coincide, targets.node[targets.first[:-1]])
    return sides


def _seeds(ends: Sequence[Sequence[tuple]]) -> Seeds:
    state, fraction, cost = np.array([seed[:3] for seeds in ends for seed in seeds]).T.copy()
    return Seeds(offsets(np.array([len(seeds) for seeds in ends])), state.astype(np.int32), cost, fraction)


def _stand_still(sides: Sides, coincide: np.ndarray, state: Ints) -> None:
    """Between stops at one location nothing moves, so the side stays as it is."""
    stop = owners(sides.first)
    row, column = np.nonzero(coincide[np.ix_(stop, stop)])
    is_any = (np.minimum(row, column) == 0) | (np.maximum(row, column) == len(stop) - 1)
    sides.cost[row, column] = sides.value[row, column] = np.where(is_any | (state[row] == state[column]), 0, inf)
