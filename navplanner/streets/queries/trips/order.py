"""A cheap order of visits, given the cost from each stop to each other.

An iterated local search: kick the tour out of its local optimum, descend again, and go on from there unless it is
much worse. The kicks are seeded and counted, not timed, so the answer is repeatable.
"""

from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.streets.queries.trips.local_search import Cycle, descend, link
from navplanner.support.arrays import Floats, Longs
from navplanner.support.threads import stop_if_cancelled

DEAREST_LEG = 10**7
"""The search counts in whole numbers."""
KICKS_SCALE, KICKS_POWER = 0.4, 1.5
"""50 stops get 141 kicks, and 1,000 get 12,649."""
KICKS_BETWEEN_CHECKS = 200
LONGEST_RUN_KICKED = 40


class Search(NamedTuple):
    """`kept` and `best` are as the cycle's `after`, with their cost at [size]."""

    cycle: Cycle
    kept: Longs
    best: Longs


def best_order(costs: Floats) -> list[int]:
    """Every stop, from the first to the last. There must be at least three between them."""
    size, possible = len(costs) - 1, np.isfinite(costs)
    scaled = costs * (DEAREST_LEG / (costs.max(where=possible, initial=0) or 1))
    whole = np.where(possible, scaled.round(), DEAREST_LEG * len(costs)).astype(np.int64)
    # To make a cycle, one stop is left as the first is, and entered as the last is.
    whole[:, 0] = whole[:, -1]
    # Where there is no way back, the stops that lead to the most others must come first.
    start = np.append(0, 1 + np.argsort(-possible[1:-1, 1:-1].sum(axis=1), kind="stable"))
    kept, best = np.full((2, size + 1), np.iinfo(np.int64).max)
    search = Pinned(Search(Cycle.through(start, whole[:-1, :-1]), kept, best))

    count, random = round(KICKS_SCALE * size**KICKS_POWER), np.random.default_rng(0)
    kicks = random.integers(1, min(LONGEST_RUN_KICKED, (size - 1) // 3) + 1, (count, 4))
    kicks[:, 0] = random.integers(size, size=count)
    # Up to the cost of an average leg at first, and nothing by the end.
    tolerances = random.random(count) * np.arange(count, 0, -1) / (count * size)
    for done in range(0, count, KICKS_BETWEEN_CHECKS):
        stop_if_cancelled()
        batch = slice(done, done + KICKS_BETWEEN_CHECKS)
        _iterate(search.address, kicks[batch], tolerances[batch])

    order, after = [0], best.tolist()
    while stop := after[order[-1]]:
        order.append(stop)
    return [*order, size]


@inlined
def _stop_ahead(cycle: Cycle, stop: int, steps: int) -> int:
    for _ in range(steps):
        stop = cycle.after[stop]
    return stop


@inlined
def _double_bridge(cycle: Cycle, stop: int, first_run: int, second_run: int, third_run: int) -> None:
    """Of the three runs after `stop`, swap the first and the third. No single move undoes that."""
    first_end = _stop_ahead(cycle, stop, first_run)
    second_end = _stop_ahead(cycle, first_end, second_run)
    third_end = _stop_ahead(cycle, second_end, third_run)
    first, second, third = cycle.after[stop], cycle.after[first_end], cycle.after[second_end]
    link(cycle, first_end, cycle.after[third_end])
    link(cycle, stop, third)
    link(cycle, third_end, second)
    link(cycle, second_end, first)


@inlined
def _copy(source: Longs, target: Longs, size: int) -> None:
    for stop in range(size):
        target[stop] = source[stop]


@inlined
def _settle(search: Search, tolerance: float) -> None:
    """Descend, and go back to the kept cycle if this one is dearer by more than a fraction of the best."""
    cycle, kept, best = search
    total, size = descend(cycle), cycle.size
    if total < best[size]:
        _copy(cycle.after, best, size)
        best[size] = total
    if total - kept[size] <= tolerance * best[size]:
        _copy(cycle.after, kept, size)
        kept[size] = total
    else:
        _copy(kept, cycle.after, size)


@kernel
def _iterate(search_address: Address[Search], kicks: Longs, tolerances: Floats) -> None:
    """Each kick is a stop and the lengths of three runs."""
    search = unpin(search_address, Search)
    _settle(search, 0.0)
    for at in range(len(kicks)):
        _double_bridge(search.cycle, kicks[at, 0], kicks[at, 1], kicks[at, 2], kicks[at, 3])
        _settle(search, tolerances[at])
