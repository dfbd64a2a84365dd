"""The best order of visits as it will be driven, where the side of one stop bears on the next leg."""

from functools import cache
from itertools import permutations
from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, kernel, subroutine, wide
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.streets.queries.trips.order import best_order
from navplanner.streets.queries.trips.sides import Sides
from navplanner.support.arrays import Floats, Longs
from navplanner.support.threads import stop_if_cancelled

MOST_BETWEEN_TO_TRY_EVERY_ORDER = 8
WIDEST_MOVE = 30
"""Sides only change what is best among neighbours, and the local search has settled the rest."""
LONGEST_RUN_MOVED = 3
LEAST_GAIN = 1e-6

DrivenOrder = tuple[list[int], list[int] | None]


class Tour(NamedTuple):
    sides: Sides
    side_count: int
    stop_count: int
    by_stop: Floats
    order: Longs
    ahead: Floats
    behind: Floats
    """By side, as (cost, value) pairs: the best way from the start to there, and from there to the end."""
    trial: Floats
    window: Longs


def driven_order(sides: Sides, by_stop: Floats) -> DrivenOrder:
    """Every stop, from the first to the last, and which of its sides each between them is reached on.

    There are no sides if that order cannot be driven.
    """
    count, side_count = len(by_stop), len(sides.cost)
    order, window = np.arange(count), np.empty(count, np.int64)
    ahead, behind, trial = np.zeros((3, 2 * side_count))
    tour = Pinned(Tour(sides, side_count, count, by_stop, order, ahead, behind, trial, window))
    if count - 2 <= MOST_BETWEEN_TO_TRY_EVERY_ORDER:
        orders = _every_order(count - 2)
        order[:] = orders[_best_of(tour.address, orders)]
    else:
        order[:] = best_order(by_stop)
        while side_count > count and _improve(tour.address):
            stop_if_cancelled()
    chosen = np.zeros(count, np.int64)
    is_possible = _choose_sides(tour.address, chosen)
    return order.tolist(), (chosen - sides.first[order])[1:-1].tolist() if is_possible else None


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


@inlined
def _least_leg(tour: Tour, start: int, end: int) -> float:
    """Between the stops at two positions, whatever their sides."""
    return tour.by_stop[tour.order[start] * tour.stop_count + tour.order[end]]


@inlined
def _least_label(tour: Tour, labels: Floats, at: int) -> float:
    least = inf
    for side in range(tour.sides.first[tour.order[at]], tour.sides.first[tour.order[at] + 1]):
        least = min(least, labels[2 * side + 1])
    return least


@inlined
def _move_from(tour: Tour, start: int, value: float) -> bool:
    """Reverse or rotate a window of stops that begins at `start`, if any such move beats `value`."""
    before, forwards, backwards = _least_label(tour, tour.ahead, start - 1), 0.0, 0.0
    for end in range(start + 1, min(start + WIDEST_MOVE, tour.stop_count - 1)):
        width, outside = end + 1 - start, before + _least_label(tour, tour.behind, end + 1)
        forwards, backwards = forwards + _least_leg(tour, end - 1, end), backwards + _least_leg(tour, end, end - 1)
        longest = min(LONGEST_RUN_MOVED, width - 1)
        for shift in range(-longest, longest + 1):
            # Few moves would gain even if every leg had its best sides, and that is quick to tell.
            first, last, inside = end, start, backwards
            if shift:
                first = start + shift if shift > 0 else end + 1 + shift
                last, inside = first - 1, forwards - _least_leg(tour, first - 1, first) + _least_leg(tour, end, start)
            if outside + _least_leg(tour, start - 1, first) + inside + _least_leg(tour, last, end + 1) >= value:
                continue
            for at in range(width):
                rotated = first + at if first + at <= end else first + at - width
                tour.window[at] = tour.order[rotated if shift else end - at]
            if _value_with_window(tour, start, width) < value:
                for at in range(width):
                    tour.order[start + at] = tour.window[at]
                return True
    return False


@kernel
def _improve(tour_address: Address[Tour]) -> bool:
    """One pass that reverses runs of stops, and moves short ones earlier or later. Returns whether any helped."""
    tour = unpin(tour_address, Tour)
    least = value = _label(tour)
    for start in range(1, tour.stop_count - 2):
        if _move_from(tour, start, least - LEAST_GAIN):
            least = _label(tour)
    return least < value - LEAST_GAIN


@kernel
def _choose_sides(tour_address: Address[Tour], chosen: Longs) -> bool:
    """Those of the cheapest way through the order, by position. Returns whether there is one."""
    tour = unpin(tour_address, Tour)
    first, cost, _ = tour.sides
    is_possible = _label(tour) < inf
    for at in range(1, tour.stop_count):
        least = inf
        for side in range(first[tour.order[at]], first[tour.order[at] + 1]):
            onward = cost[chosen[at - 1] * tour.side_count + side] + tour.behind[2 * side]
            if onward < least:
                least, chosen[at] = onward, side
    return is_possible
