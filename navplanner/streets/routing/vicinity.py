"""The seconds or metres between a snap and all that lies within a limit of it."""

from math import inf
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from navplanner.native.jit import inlined, kernel, wide
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.streets.network.turns import Turns
from navplanner.streets.routing.bounded_search import (
    GAVE_UP,
    BoundedWorkspace,
    Incoming,
    Scope,
    search_within,
    segment_total,
)
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.metric import is_clear
from navplanner.streets.routing.router import NOTHING, Router
from navplanner.streets.routing.snap import Snap
from navplanner.streets.routing.snapper import Snapper
from navplanner.support.arrays import Floats, Ints, expand, group_by
from navplanner.support.threads import PerThread, once

STATES_WORTH_A_SWEEP, SHARE_WORTH_A_SWEEP = 2500, 0.1
"""A sweep of the hierarchy takes about as long as the loop does for so many states, plus this share of them all."""
_NO_INCOMING = Pinned(Incoming(NOTHING, NOTHING))


class SegmentTotals(NamedTuple):
    """One thread's, and good until its next search."""

    at_start: Floats
    """Of each segment, or inf. On the snap's own, it is negative for a start behind the snap."""
    at_start_after_lap: Floats
    """Of the snap's own two, by a path round the block. That leads behind the snap, or to the far side of a cut."""
    segments: Ints
    """Those that have an `at_start` come first."""
    filled: Ints
    """One number: how many they are."""

    @staticmethod
    def allocate(count: int) -> "SegmentTotals":
        return SegmentTotals(np.full(count, inf), np.empty(2), np.empty(count, np.int32), np.zeros(1, np.int32))


class _Shared:
    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self.workspace = PerThread(lambda: Pinned(BoundedWorkspace.allocate(turns)))
        self.totals = PerThread(lambda: Pinned(SegmentTotals.allocate(len(turns.first_state) - 1)))

    @once
    def incoming(self) -> Pinned[Incoming]:
        return Pinned(Incoming(*group_by(self._turns.head, self._turns.state_count)))


_by_snapper: WeakKeyDictionary[Snapper, _Shared] = WeakKeyDictionary()


def _shared(router: Router) -> _Shared:
    """Routers that differ only in their metric have one snapper, and so need no further memory."""
    return _by_snapper.get(router.snapper) or _by_snapper.setdefault(router.snapper, _Shared(router.network.turns))


def states_within(router: Router, snap: Snap, scope: Scope) -> tuple[Ints, Floats]:
    """The states within the limit and some beyond it, and by state, the total to the start of each of those.

    Both are good until this thread's next search.
    """
    shared, state_count = _shared(router), router.network.turns.state_count
    incoming, workspace = shared.incoming if scope.towards else _NO_INCOMING, shared.workspace.value
    addresses = router.graph.address, incoming.address, workspace.address, router.workspace.value.ends.address
    count = search_within(*addresses, scope, STATES_WORTH_A_SWEEP + SHARE_WORTH_A_SWEEP * state_count)
    if count == GAVE_UP:
        if router.hierarchy.exists:
            return _swept(router, snap, scope)
        count = search_within(*addresses, scope, inf)
    return workspace.record.tree.reached[:count], workspace.record.total


def _swept(router: Router, snap: Snap, scope: Scope) -> tuple[Ints, Floats]:
    quantity, turns = router.metres if scope.in_metres else router.seconds, router.network.turns
    totals = router.to_all_states(snap, quantity, towards=scope.towards, limit=scope.limit)
    if scope.towards and len(router.metric.cuts.start):
        # The sweep finds no way out of a cut street, but its open end has some. The cheapest counts.
        costs = router.to_all_states(snap, router.costs, towards=True, limit=inf)
        _, arcs = expand(turns.first_out, np.flatnonzero(router.is_cut[turns.segment]))
        arc_costs = router.metric.arc_cost[arcs] + costs[turns.head[arcs]]
        np.minimum.at(costs, turns.tail[arcs], arc_costs)
        arcs = arcs[(arc_costs < inf) & (arc_costs == costs[turns.tail[arcs]])]
        totals[turns.tail[arcs]] = quantity.arc[arcs] + totals[turns.head[arcs]]
    return np.flatnonzero(totals < inf).astype(np.int32), totals


def segments_within(router: Router, snap: Snap, scope: Scope) -> Pinned[SegmentTotals]:
    totals = _shared(router).totals.value
    _total_segments(router.graph.address, totals.address, *states_within(router, snap, scope), scope)
    return totals


@kernel
def _total_segments(
    graph_address: Address[Graph], totals_address: Address[SegmentTotals], states: Ints, by_state: Floats, scope: Scope
) -> None:
    """A segment's total is the least of its states', but a trip cannot set out from a copy with a history."""
    graph, (at_start, after_lap, segments, filled) = unpin(graph_address, Graph), unpin(totals_address, SegmentTotals)
    turns, junction = graph.turns, graph.streets.start
    own_junctions = junction[2 * scope.street], junction[2 * scope.street + 1]
    after_lap[0] = after_lap[1] = inf
    for position in range(filled[0]):
        at_start[segments[position]] = inf
    count = 0
    for state in states:
        segment = turns.segment[state]
        far_junction = junction[segment ^ (not scope.towards)]
        if far_junction == own_junctions[0] or far_junction == own_junctions[1]:
            _note_laps(graph, scope, after_lap, state, by_state[state])
        if not scope.towards or turns.can_start[state]:
            if at_start[segment] == inf:
                segments[count] = segment
                count += 1
            at_start[segment] = min(at_start[segment], by_state[state])
    filled[0] = count


@inlined
def _note_laps(graph: Graph, scope: Scope, at_start_after_lap: Floats, state: int, total: float) -> None:
    """Take the turns between a state that was reached and the snap's own street."""
    _, turns, metric = graph
    segment, near_end = turns.segment[state], 1.0 if scope.towards else 0.0
    if segment >> 1 == scope.street:
        near_end = 1 - scope.fraction if segment & 1 else scope.fraction
    if not is_clear(metric.cuts, segment, near_end, 0.0 if scope.towards else 1.0):
        return
    first, stop = wide(state), wide(state) + 1
    if scope.towards:
        first, stop = wide(turns.first_state[2 * scope.street]), wide(turns.first_state[2 * scope.street + 2])
    for arc in range(turns.first_out[first], turns.first_out[stop]):
        tail, head = turns.tail[arc], turns.head[arc]
        own = turns.segment[tail if scope.towards else head]
        is_joined = head == state and turns.can_start[tail] != 0 if scope.towards else own >> 1 == scope.street
        if is_joined and metric.arc_cost[arc] < inf:
            along = segment_total(graph, scope, turns.segment[tail]) + (0.0 if scope.in_metres else metric.turn_s[arc])
            at_start_after_lap[own & 1] = min(at_start_after_lap[own & 1], total + along)
