"""Shorten a cycle whose legs may cost more one way than the other, until no move helps.

The moves are 2-opt, which reverses a run of stops, and the one 3-opt move that reverses nothing, which swaps two runs.
Each is built a leg at a time, nearest stops first, for as long as it gains (Lin and Kernighan, 1973).
"""

from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, subroutine, wide
from navplanner.support.arrays import Longs


class Cycle(NamedTuple):
    """`after` is the cycle itself. `before`, `position` and `skew` are derived from it."""

    size: int
    cost: Longs
    """Whole numbers, so that rounding cannot pass for a gain."""
    neighbours: Longs
    """For each stop, all the others from the cheapest to go on to. Short lists would never lead out of a village."""
    after: Longs
    before: Longs
    position: Longs
    skew: Longs
    """How much more the way from stop 0 to each costs backwards. At [size], the whole cycle's."""
    is_awake: Longs
    awake: Longs
    """A stack of the stops whose legs changed since they were last tried. Its height is at [0]."""

    @staticmethod
    def through(order: Longs, cost: Longs) -> "Cycle":
        size, cost = len(order), cost.copy()
        np.fill_diagonal(cost, 3 * cost.max() + 1)
        # Every cycle enters and leaves each stop once, so this changes all alike. It makes remote stops neighbours too.
        cost -= cost.min(axis=1, keepdims=True)
        cost -= cost.min(axis=0)
        # No two keys tie, so every machine's sort gives the same.
        neighbours = np.sort(cost * size + np.arange(size)) % size
        after, before, position, skew, is_awake, awake = np.ones((6, size + 1), np.int64)
        after[order[:-1]], after[order[-1]] = order[1:], order[0]
        awake[0], awake[1:] = size, order
        return Cycle(size, cost, neighbours, after, before, position, skew, is_awake, awake)


@inlined
def _leg(cycle: Cycle, origin: int, destination: int) -> int:
    return cycle.cost[origin * cycle.size + destination]


@inlined
def _steps(cycle: Cycle, first: int, last: int) -> int:
    steps = cycle.position[last] - cycle.position[first]
    return steps + cycle.size if steps < 0 else steps


@inlined
def _cost_of_reversing(cycle: Cycle, first: int, last: int) -> int:
    wraps = cycle.position[last] < cycle.position[first]
    return cycle.skew[last] - cycle.skew[first] + wraps * cycle.skew[cycle.size]


@inlined
def link(cycle: Cycle, origin: int, destination: int) -> None:
    cycle.after[origin] = destination
    for stop in (origin, destination):
        if not cycle.is_awake[stop]:
            cycle.awake[0] += 1
            cycle.awake[cycle.awake[0]], cycle.is_awake[stop] = stop, 1


@inlined
def _renumber(cycle: Cycle) -> int:
    """Returns the cycle's cost."""
    stop = forwards = backwards = wide(0)
    for position in range(cycle.size):
        following = cycle.after[stop]
        cycle.before[following], cycle.position[stop], cycle.skew[stop] = stop, position, backwards - forwards
        forwards += _leg(cycle, stop, following)
        backwards += _leg(cycle, following, stop)
        stop = following
    cycle.skew[cycle.size] = backwards - forwards
    return forwards


@inlined
def _reverse_run(cycle: Cycle, stop: int, last: int, gain: int) -> bool:
    """stop, first … last, rest becomes stop, last … first, rest, if that is cheaper."""
    first, rest = cycle.after[stop], cycle.after[last]
    if gain + _leg(cycle, last, rest) <= _leg(cycle, first, rest) + _cost_of_reversing(cycle, first, last):
        return False
    link(cycle, stop, last)
    while last != first:
        cycle.after[last] = cycle.before[last]
        last = cycle.before[last]
    link(cycle, first, rest)
    return True


@inlined
def _swap_runs(cycle: Cycle, stop: int, second: int, gain: int) -> bool:
    """stop, first … end, second … last, rest becomes stop, second … last, first … end, rest, if that is cheaper."""
    first, end = cycle.after[stop], cycle.before[second]
    gain, room = gain + _leg(cycle, end, second), _steps(cycle, second, stop)
    for at in range(end * cycle.size, (end + 1) * cycle.size):
        rest = cycle.neighbours[at]
        left, last = gain - _leg(cycle, end, rest), cycle.before[rest]
        if left <= 0:
            break
        if left + _leg(cycle, last, rest) > _leg(cycle, last, first) and _steps(cycle, second, last) < room:
            link(cycle, stop, second)
            link(cycle, last, first)
            link(cycle, end, rest)
            return True
    return False


@inlined
def _improve_after(cycle: Cycle, stop: int) -> bool:
    """Make the first move that helps, of those that go on from `stop` to a nearer one."""
    for at in range(stop * cycle.size, (stop + 1) * cycle.size):
        nearer = cycle.neighbours[at]
        gain = _leg(cycle, stop, cycle.after[stop]) - _leg(cycle, stop, nearer)
        if gain <= 0:
            break
        if _reverse_run(cycle, stop, nearer, gain) or _swap_runs(cycle, stop, nearer, gain):
            return True
    return False


@subroutine
def descend(cycle: Cycle) -> int:
    """Move until no stop is awake, and return the cycle's cost."""
    total = _renumber(cycle)
    while cycle.awake[0]:
        stop = cycle.awake[cycle.awake[0]]
        cycle.awake[0] -= 1
        cycle.is_awake[stop] = 0
        if _improve_after(cycle, stop):
            total = _renumber(cycle)
    return total
