"""The k facilities that are nearest to each of many points, to travel to or to be reached from."""

from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.shortlists import COST, END, FIELDS, Shortlists, merge, offer, spread
from navplanner.graphs.hierarchy.structure import DOWN, UP
from navplanner.native.jit import inlined, kernel, wide
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.streets.network.components import DESTINATION, MAINLAND, NO_COMPONENT, ORIGIN
from navplanner.streets.routing.candidates import Candidates
from navplanner.streets.routing.ends import can_leave, write_end
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.metric import is_clear
from navplanner.streets.routing.pairs import pair_snaps, pair_totals
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import NO_STREET, Snaps, face_alike, location_key
from navplanner.streets.routing.tables import candidate_table
from navplanner.streets.routing.tracing import Measures
from navplanner.support.arrays import Floats, Ints, group_by, owners
from navplanner.support.threads import share_out

POINTS_PER_TASK = 4096
# Past these, a shortlist for every state takes longer than a table's rows, or too much memory.
LONGEST_SHORTLIST, MOST_ENTRIES = 32, 30_000_000
CELLS_AT_A_TIME = 4_000_000


class Sweep(NamedTuple):
    """A path's source always takes its first turn by hand, so the lists hold no path that runs backwards."""

    measures: Measures
    rank: Ints
    lists: Shortlists
    part: int
    """The points'. The facilities play the other."""
    facilities: Seeds
    facility: Ints
    """Of each seed."""
    first_on_state: Ints
    by_state: Ints
    location: Floats
    by_location: Ints
    """The facilities, in the order of `location`."""


class Facilities:
    """Each answer is that of a table's row, with the same snaps. `part` is ORIGIN if the points travel to them."""

    def __init__(self, router: Router, found: Candidates, k: int, part: int) -> None:
        # A sweep would rank a facility by its surcharge.
        may_pay = router.may_pay_surcharge(found.snaps.ravel(), 1 - part).reshape(found.snaps.shape).any(axis=1)
        self._k = k
        self._groups = [
            (rows, FacilityGroup(router, found.rows(rows), min(k, len(rows)), part, may_sweep=not pays))
            for pays in (False, True)
            if len(rows := np.flatnonzero(may_pay == pays))
        ]

    def nearest(self, points: Candidates) -> tuple[Floats, Snaps]:
        """A shortlist for each point, of cost, facility, seconds and metres, and the snap for the first of them."""
        lists, snaps = zip(*(group.nearest(points) for _, group in self._groups), strict=True)
        if len(lists) == 1:
            return lists[0], snaps[0]
        for (rows, _), entries in zip(self._groups, lists, strict=True):
            is_used = entries[..., END] < inf
            entries[is_used, END] = rows[entries[is_used, END].astype(int)]
        both = np.concatenate(lists, axis=1)
        best = np.lexsort((both[..., END], both[..., COST]))[:, : self._k]
        return np.take_along_axis(both, best[..., None], 1), np.where(best[:, 0] == 0, snaps[0], snaps[1])


class FacilityGroup:
    def __init__(self, router: Router, found: Candidates, k: int, part: int, *, may_sweep: bool) -> None:
        self._router, self._found, self._k, self._part = router, found, k, part
        self._entries = k * router.network.turns.state_count
        self._may_sweep = may_sweep and k <= LONGEST_SHORTLIST and self._entries <= MOST_ENTRIES

    def nearest(self, points: Candidates) -> tuple[Floats, Snaps]:
        snaps, k = points.snaps[:, 0].copy(), self._k
        lists, is_special = Shortlists.empty(len(snaps), k).entries, np.ones(len(snaps), bool)
        may_move = (points.snaps["street"][:, 1:] != NO_STREET).any(axis=1)
        home = np.where(may_move, NO_COMPONENT, points.component[:, 0])
        for component in self._worth_sweeping(home):
            swept, outliers = self._mainland_sweep if component == MAINLAND else self._sweep(component)
            rows = np.flatnonzero(home == component)
            lists[rows] = swept.read(at_home := snaps[rows])
            is_special[rows] = self._router.may_pay_surcharge(at_home, self._part)
            if outliers:
                is_special[rows] |= outliers.read(at_home)[:, 0, COST] < inf
        special = np.flatnonzero(is_special & (snaps["street"] != NO_STREET))
        step = max(CELLS_AT_A_TIME // len(self._found.snaps), 1)
        for start in range(0, len(special), step):
            rows = special[start : start + step]
            lists[rows], snaps[rows] = self._by_table(points.rows(rows))
        return lists, snaps

    def _worth_sweeping(self, home: Ints) -> list[int]:
        """The main network, and any island whose points would make a table larger than the sweep."""
        islands, counts = np.unique(home[(home != MAINLAND) & (home < NO_COMPONENT)], return_counts=True)
        crowded = islands[counts * len(self._found.snaps) > self._entries]
        return [MAINLAND, *crowded.tolist()] if self._may_sweep else []

    @cached_property
    def _mainland_sweep(self) -> "tuple[SweptFacilities, SweptFacilities | None]":
        """The only one that is kept: each is as large as the map."""
        return self._sweep(MAINLAND)

    def _sweep(self, component: int) -> "tuple[SweptFacilities, SweptFacilities | None]":
        """For the points that stay in a component, to which a facility on a smaller one moves if it can.

        The second finds the few points that reach such a facility where it is, as on a road into the map.
        """
        router, found, part = self._router, self._found, self._part
        unmoved = found.snaps[(found.component[:, 1:] == component).any(axis=1), 0]
        outliers = SweptFacilities(router.unclosed, unmoved, 1, part) if len(unmoved) else None
        return SweptFacilities(router, found.towards(component), self._k, part), outliers

    def _by_table(self, points: Candidates) -> tuple[Floats, Snaps]:
        router, k, in_order = self._router, self._k, slice(None, None, 1 if self._part == ORIGIN else -1)
        sides = [points, self._found][in_order]
        table = candidate_table(router, Candidates.joined(sides), len(sides[0].snaps), router.net_costs, None).values
        best = np.argsort(table if self._part == ORIGIN else table.T, axis=1, kind="stable")[:, :k]
        sides = [points.rows(np.arange(len(best)).repeat(k)), self._found.rows(best.ravel())][in_order]
        snaps = pair_snaps(router, *sides)
        lists = np.insert(pair_totals(router, *snaps), END, best.ravel(), axis=1)
        lists[lists[:, COST] == inf] = inf
        return lists.reshape(-1, k, FIELDS), snaps[self._part][::k]


class SweptFacilities:
    def __init__(self, router: Router, snaps: Snaps, k: int, part: int) -> None:
        turns, metric = router.network.turns, router.hierarchy.metric
        seeds, lists = router.seeds(snaps, 1 - part), Pinned(Shortlists.empty(turns.state_count, k))
        location = location_key(router.network.streets, snaps["street"], snaps["fraction"])
        by_location = np.argsort(location, kind="stable").astype(np.int32)
        self._router, self._snaps = router, snaps
        self._sweep = Pinned(Sweep(
            router.measures, metric.record.tree.rank, lists.record, part, seeds, owners(seeds.first),
            *group_by(seeds.node, turns.state_count), location[by_location], by_location,
        ))  # fmt: skip
        _list_facilities(router.graph.address, self._sweep.address, len(seeds.node))
        spread(metric, lists, DOWN if part == ORIGIN else UP, *(quantity.link for quantity in router.measures))

    def read(self, snaps: Snaps) -> Floats:
        router, answers = self._router, Pinned(Shortlists.empty(len(snaps), self._sweep.record.lists.k))

        def read_some(start: int) -> None:
            addresses = router.graph.address, self._sweep.address, router.workspace.value.ends.address, answers.address
            _read_lists(*addresses, self._snaps, snaps, start, min(start + POINTS_PER_TASK, len(snaps)))

        share_out(read_some, range(0, len(snaps), POINTS_PER_TASK))
        return answers.record.entries


@inlined
def _gates(graph: Graph, seeds: Seeds, seed: int, part: int) -> range:
    """The arcs that a source may leave by. A target has one way in, whose number means nothing."""
    if seeds.cost[seed] == inf or (part == ORIGIN and not can_leave(graph, seeds, seed)):
        return range(wide(0))
    first_out, state = graph.turns.first_out, seeds.node[seed]
    return range(wide(first_out[state]), wide(first_out[state + 1])) if part == ORIGIN else range(wide(1))


@inlined
def _through_gate(
    graph: Graph, sweep: Sweep, seeds: Seeds, seed: int, part: int, arc: int
) -> tuple[int, tuple[float, float, float]]:
    """The rank beyond, and the cost, seconds and metres between there and the seed."""
    (seconds, metres), state, fraction = sweep.measures, seeds.node[seed], seeds.value[seed]
    segment, cost = graph.turns.segment[state], seeds.cost[seed]
    along_s, along_m = fraction * seconds.segment[segment], fraction * metres.segment[segment]
    if part != ORIGIN:
        return sweep.rank[state], (cost, along_s, along_m)
    added = cost + graph.metric.arc_cost[arc], seconds.arc[arc] - along_s, metres.arc[arc] - along_m
    return sweep.rank[graph.turns.head[arc]], added


@kernel
def _list_facilities(graph_address: Address[Graph], sweep_address: Address[Sweep], seed_count: int) -> None:
    graph, sweep = unpin(graph_address, Graph), unpin(sweep_address, Sweep)
    for seed in range(seed_count):
        for arc in _gates(graph, sweep.facilities, seed, 1 - sweep.part):
            rank, (cost, seconds, metres) = _through_gate(graph, sweep, sweep.facilities, seed, 1 - sweep.part, arc)
            offer(sweep.lists, rank, (cost, float(sweep.facility[seed]), seconds, metres))


@inlined
def _offer_own_segment(graph: Graph, sweep: Sweep, ends: Seeds, seed: int, answers: Shortlists, point: int) -> None:
    (seconds, metres), state = sweep.measures, ends.node[seed]
    segment = graph.turns.segment[state]
    for position in range(sweep.first_on_state[state], sweep.first_on_state[state + 1]):
        other = sweep.by_state[position]
        here, there, cost = ends.value[seed], sweep.facilities.value[other], graph.metric.segment_cost[segment]
        part = there - here if sweep.part != DESTINATION else here - there
        if part >= 0 and cost < inf and is_clear(graph.metric.cuts, segment, here, there):
            facility = float(sweep.facility[other])
            offer(
                answers, point, (part * cost, facility, part * seconds.segment[segment], part * metres.segment[segment])
            )


@kernel
def _read_lists(
    graph_address: Address[Graph], sweep_address: Address[Sweep], ends_address: Address[Seeds],
    answers_address: Address[Shortlists], facilities: Snaps, snaps: Snaps, start: int, stop: int,
) -> None:  # fmt: skip
    graph, sweep = unpin(graph_address, Graph), unpin(sweep_address, Sweep)
    ends, answers = unpin(ends_address, Seeds), unpin(answers_address, Shortlists)
    for point in range(start, stop):
        snap = snaps[point]
        if snap.street == NO_STREET:
            continue
        write_end(graph, ends, wide(0), sweep.part, snap.street, snap.fraction, snap.directions)
        for seed in range(ends.first[1]):
            _offer_own_segment(graph, sweep, ends, seed, answers, point)
            for arc in _gates(graph, ends, seed, sweep.part):
                rank, added = _through_gate(graph, sweep, ends, seed, sweep.part, arc)
                merge(answers, point, sweep.lists, rank, added)

        location, low, high = location_key(graph.streets, snap.street, snap.fraction), 0, len(facilities)
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if sweep.location[middle] < location else (low, middle)
        while low < len(facilities) and sweep.location[low] == location:
            facility = sweep.by_location[low]
            if face_alike(snap.street, snap.directions, facilities[facility].street, facilities[facility].directions):
                offer(answers, point, (0.0, float(facility), 0.0, 0.0))
            low += 1
