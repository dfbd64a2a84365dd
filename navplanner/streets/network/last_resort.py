"""Open a path through recurring closures where nothing else is left, as after a closure of the user's own.

The states keep such streets for the ends of a trip. The turns that would lead through them are held in reserve.
"""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from navplanner.streets.network.flood import arcs_leading_to, component_ranks, flood_outskirts, sparse_graph
from navplanner.streets.network.states import INWARD, OUTWARD
from navplanner.streets.network.turns import Turns
from navplanner.support.arrays import Floats, Ints, Longs, expand

ROUNDING = 1e-6
NO_HUB = -1


class Outskirts(NamedTuple):
    """The states at the ends of some arcs, numbered anew. Most of a network is left out, which saves most time."""

    rank: Ints
    seeds: Ints
    """The states by rank."""
    can_start: np.ndarray
    street: Ints
    """Numbered anew too."""
    first_of_street: Longs


def open_last_resorts(turns: Turns, arc_cost: Floats) -> np.ndarray:
    """Close the reserve turns in `arc_cost`, but for those that some trip cannot do without.

    Returns which states make up the main network without them.
    """
    is_open = arc_cost < inf
    is_usual = is_open & (turns.reserve == 0)
    rank, cyclic_count = component_ranks(turns.state_count, turns.tail[is_usual], turns.head[is_usual])
    is_main = rank == 0
    arcs = np.flatnonzero(is_open & ~(is_main[turns.tail] & is_main[turns.head]))
    is_needed, is_spare = np.zeros(len(arc_cost), bool), np.zeros(len(arcs), bool)
    if (reserve := turns.reserve[arcs]).any():
        outskirts, *ends = _outskirts(turns, arcs, rank)
        hub = _hubs(outskirts, ends, cyclic_count)
        for side, (tail, head) in ((INWARD, ends), (OUTWARD, ends[::-1])):
            serves, counts = (reserve == 0) | (reserve & side != 0), outskirts.can_start | (side == INWARD)
            needed, served_by = _needed(outskirts, tail[serves], head[serves], reserve[serves] != 0, counts)
            is_needed[arcs[serves]] |= needed
            # A trip that cannot go through a hub has an end that is stranded, as one-way streets can leave it.
            is_spare |= arcs_leading_to(counts & (served_by != hub), tail, head, among=outskirts.rank[head] != 0)
    spare = arcs[is_spare & (reserve != 0) & ~is_needed[arcs]]
    spare_cost = arc_cost[spare]
    arc_cost[~is_usual & ~is_needed] = inf
    if is_needed.any():
        arc_cost[is_needed] += _short_cut_savings(turns, arc_cost, is_needed, rank)
    if len(spare):
        # More than any other path can cost, so only a trip that has none takes these.
        arc_cost[spare] = spare_cost + arc_cost[arc_cost < inf].sum()
    return is_main


def _outskirts(turns: Turns, arcs: Longs, rank: Ints) -> tuple[Outskirts, Ints, Ints]:
    """With every state of their streets. Also returns the arcs' tails and heads in the new numbers."""
    tail, head = turns.tail[arcs], turns.head[arcs]
    is_touched = np.zeros(len(turns.first_state) // 2, bool)
    is_touched[turns.segment[tail] >> 1] = is_touched[turns.segment[head] >> 1] = True
    street, states = expand(turns.first_state[::2], np.flatnonzero(is_touched))
    number = np.empty(turns.state_count, np.int32)
    number[states] = np.arange(len(states))
    seeds, first = np.argsort(rank[states], kind="stable").astype(np.int32), np.flatnonzero(np.diff(street, prepend=-1))
    return Outskirts(rank[states], seeds, turns.can_start[states] != 0, street, first), number[tail], number[head]


def _hubs(outskirts: Outskirts, ends: list[Ints], cyclic_count: int) -> Ints:
    """For each state, the rank of the largest component on its island, or NO_HUB where that holds no cycle."""
    tail, head = np.concatenate(ends), np.concatenate(ends[::-1])
    hub = outskirts.rank[flood_outskirts(tail, head, np.zeros(len(tail), bool), outskirts.seeds, outskirts.rank)[0]]
    return np.where(hub < cyclic_count, hub, NO_HUB)


def _needed(
    outskirts: Outskirts, tail: Ints, head: Ints, in_reserve: np.ndarray, counts: np.ndarray
) -> tuple[np.ndarray, Longs]:
    """Which arcs are in reserve, and on a path to a street that takes the fewest such.

    Also, by state, the rank of the component where that path starts. A street is served if any of its states
    that `counts` is, in either direction.
    """
    source, depth = flood_outskirts(tail, head, in_reserve, outskirts.seeds, outskirts.rank)
    remoteness = np.where(counts, outskirts.rank[source].astype(np.int64) << 32 | depth, np.iinfo(np.int64).max)
    least = np.minimum.reduceat(remoteness, outskirts.first_of_street)[outskirts.street]
    is_cut_off = (depth > 0) & (remoteness == least)
    if not is_cut_off.any():
        return np.zeros(len(tail), bool), least >> 32
    is_direct = (source[head] == source[tail]) & (depth[head] == depth[tail] + in_reserve)
    return in_reserve & arcs_leading_to(is_cut_off, tail, head, among=is_direct), least >> 32


def _short_cut_savings(turns: Turns, arc_cost: Floats, is_needed: np.ndarray, rank: Ints) -> Floats:
    """The most that each opened turn could save a trip that has another path.

    Charging that keeps such a trip on that path. A turn that leads only to what was cut off stays free.
    """
    from scipy.sparse.csgraph import breadth_first_order, dijkstra

    def graph_of(arcs: np.ndarray) -> Any:
        return sparse_graph(turns.state_count, turns.tail[arcs], turns.head[arcs], arc_cost[arcs])

    tail, head, is_open = turns.tail, turns.head, arc_cost < inf
    usual, opened_at = graph_of(is_open & ~is_needed), tail[is_needed]
    has_opened = np.bincount(opened_at, minlength=turns.state_count) > 0
    leads_there = arcs_leading_to(has_opened, tail, head, among=is_open & (rank[head] != 0))
    leaves = is_needed | (leads_there & (rank[tail] != rank[head]))
    exits = np.unique(tail[leaves & (np.bincount(rank)[rank[tail]] > 1)])
    savings = np.zeros(len(opened_at))
    for component in np.unique(rank[exits]):
        is_inside = rank == component
        outside = graph_of(is_open & (is_needed | ~(is_inside[tail] & is_inside[head])))
        starts = exits[is_inside[exits]].tolist()
        reachable = breadth_first_order(usual, starts[0], return_predecessors=False)
        for start in starts:
            through = dijkstra(outside, indices=start)
            returns = reachable[through[reachable] < inf]
            # The detour is usually short, so look nearby first.
            limit = 1 + through[returns].max()
            while (around := dijkstra(usual, indices=start, limit=limit)[returns]).max() == inf:
                limit *= 4
            if (saving := (around - through[returns]).max()) > ROUNDING:
                savings = np.maximum(savings, (saving + 1) * (through[opened_at] < inf))
    return savings
