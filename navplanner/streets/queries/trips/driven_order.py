"""The best order of visits as it will be driven, where the side of one stop bears on the next leg."""

from functools import cache
from itertools import permutations
from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import kernel, subroutine, wide
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.streets.queries.trips.order import best_order
from navplanner.streets.queries.trips.sides import Sides
from navplanner.support.arrays import Floats, Longs
from navplanner.support.threads import stop_if_cancelled

MOST_BETWEEN_TO_TRY_EVERY_ORDER = 8
WIDEST_MOVE = 30
"""Sides only change what is best among neighbours, and the solver has settled the rest."""
LONGEST_RUN_MOVED = 3
LEAST_GAIN = 1e-6


class Tour(NamedTuple):
    sides: Sides
    side_count: int
    stop_count: int
    order: Longs
    ahead: Floats
    behind: Floats
    """By side, as (cost, value) pairs: the best way from the start to there, and from there to the end."""
    trial: Floats
    window: Longs


def driven_order(sides: Sides) -> list[int]:
    """Every stop, from the first to the last."""
    count, side_count = len(sides.first) - 1, len(sides.cost)
    ahead, behind, trial = np.zeros((3, 2 * side_count))
    tour = Pinned(Tour(sides, side_count, count, np.arange(count), ahead, behind, trial, np.empty(count, np.int64)))
    if count - 2 <= MOST_BETWEEN_TO_TRY_EVERY_ORDER:
        orders = _every_order(count - 2)
        return orders[_best_of(tour.address, orders)].tolist()
    tour.record.order[:] = best_order(sides.by_stop())
    while side_count > count and _improve(tour.address):
        stop_if_cancelled()
    return tour.record.order.tolist()


@cache
def _every_order(count: int) -> Longs:
    """Rows that shuffle `count` stops between two fixed ends. Listing them holds the GIL for long."""
    return np.array([(0, *order, count + 1) for order in permutations(range(1, count + 1))])


@subroutine
def _step(tour: Tour, known: Floats, here: int, labels: Floats, there: int, backwards: int) -> None:
    """Label the sides of stop `there` from those of its neighbour `here`."""
    first, cost, value = tour.sides
    for side in range(first[there], first[there + 1]):
        best = best_value = inf
        for other in range(first[here], first[here + 1]):
            cell = side * tour.side_count + other if backwards else other * tour.side_count + side
            if known[2 * other] + cost[cell] < best:
                best, best_value = known[2 * other] + cost[cell], known[2 * other + 1] + value[cell]
        labels[2 * side], labels[2 * side + 1] = best, best_value


@kernel
def _best_of(tour_address: Address[Tour], orders: Longs) -> int:
    tour = unpin(tour_address, Tour)
    best, least = 0, inf
    for number in range(len(orders)):
        # The labels along what this order shares with the one before are still right.
        shared = 1
        while number and orders[number, shared] == orders[number - 1, shared]:
            shared += 1
        for at in range(shared, tour.stop_count):
            _step(tour, tour.ahead, orders[number, at - 1], tour.ahead, orders[number, at], wide(0))
        if tour.ahead[2 * tour.side_count - 1] < least:
            best, least = number, tour.ahead[2 * tour.side_count - 1]
    return best


@subroutine
def _label(tour: Tour) -> float:
    """Fill `ahead` and `behind`, and return the value of the whole."""
    order, last = tour.order, tour.stop_count - 1
    for at in range(last):
        _step(tour, tour.ahead, order[at], tour.ahead, order[at + 1], wide(0))
        _step(tour, tour.behind, order[last - at], tour.behind, order[last - at - 1], wide(1))
    return tour.ahead[2 * tour.side_count - 1]


@subroutine
def _value_with_window(tour: Tour, start: int, width: int) -> float:
    """That of the tour, if `window` replaced so many of its stops from `start` on."""
    _step(tour, tour.ahead, tour.order[start - 1], tour.trial, tour.window[0], wide(0))
    tour.window[width] = after = tour.order[start + width]
    for at in range(width):
        _step(tour, tour.trial, tour.window[at], tour.trial, tour.window[at + 1], wide(0))
    best = best_value = inf
    for side in range(tour.sides.first[after], tour.sides.first[after + 1]):
        cost = tour.trial[2 * side] + tour.behind[2 * side]
        if cost < best:
            best, best_value = cost, tour.trial[2 * side + 1] + tour.behind[2 * side + 1]
    return best_value


@kernel
def _improve(tour_address: Address[Tour]) -> bool:
    """One pass that reverses runs of stops, and moves short ones earlier or later. Returns whether any helped."""
    tour = unpin(tour_address, Tour)
    order, window = tour.order, tour.window
    least = value = _label(tour)
    for start in range(1, tour.stop_count - 2):
        for width in range(2, min(WIDEST_MOVE, tour.stop_count - 1 - start) + 1):
            for shift in range(-LONGEST_RUN_MOVED, LONGEST_RUN_MOVED + 1):
                if abs(shift) >= width:
                    continue
                for at in range(width):
                    window[at] = order[start + ((at + shift) % width if shift else width - 1 - at)]
                trial = _value_with_window(tour, start, width)
                if trial < least - LEAST_GAIN:
                    for at in range(width):
                        order[start + at] = window[at]
                    least = trial
                    _label(tour)
    return _label(tour) < value - LEAST_GAIN
