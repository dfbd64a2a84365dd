"""The route from each origin to its own destination, in bulk."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.hubs import Hubs, add_links, meet_at_hubs
from navplanner.graphs.hierarchy.query import Labels, unpack
from navplanner.native.jit import inlined, kernel, wide
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.streets.network.components import DESTINATION, MAINLAND, ORIGIN
from navplanner.streets.routing.candidates import Candidates, move_pairs
from navplanner.streets.routing.ends import starts_inside_cut_street, write_end
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.hierarchy_leg import hierarchy_leg
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import NO_STREET, Snaps, coincide
from navplanner.streets.routing.tracing import Measures, add_up
from navplanner.support.arrays import Floats, Ints
from navplanner.support.threads import share_out

PAIRS_PER_TASK = 2048
PAIRS_WORTH_HUBS = 1000


class Job(NamedTuple):
    measures: Measures
    totals: Floats
    """A row of cost, seconds and metres for each pair."""
    demand: Floats
    by_segment: Floats
    """Where the demand is added, if `is_loaded`."""
    is_loaded: int


def pair_snaps(router: Router, origins: Candidates, destinations: Candidates) -> tuple[Snaps, Snaps]:
    """Those that each pair's route would use. Whether a point moves is for the map to decide, not for closures."""
    starts, ends = origins.snaps[:, 0].copy(), destinations.snaps[:, 0].copy()
    doubtful = np.flatnonzero((origins.component[:, 0] != MAINLAND) | (destinations.component[:, 0] != MAINLAND))
    if len(doubtful):
        apart = doubtful[np.isinf(pair_totals(router.unclosed, starts[doubtful], ends[doubtful])[:, 0])]
        starts[apart], ends[apart] = move_pairs(origins.rows(apart), destinations.rows(apart))
    return starts, ends


def pair_totals(router: Router, starts: Snaps, ends: Snaps, measures: Measures | None = None) -> Floats:
    """Rows of cost, seconds and metres: inf where there is no route, and NaN where a snap has no street."""
    job = Pinned(Job(measures or router.measures, np.empty((len(starts), 3)), np.empty(0), np.empty(0), False))
    hubs, order = _hubs(router, len(starts)), _by_origin(starts)
    tasks = range(0, len(order), PAIRS_PER_TASK)
    share_out(lambda at: _run(router, hubs, job, starts, ends, order[at : at + PAIRS_PER_TASK]), tasks)
    totals, may_pay = job.record.totals, router.may_pay_surcharge
    if measures is None and (rows := may_pay(starts, ORIGIN) | may_pay(ends, DESTINATION)).any():
        totals[rows, 0] = pair_totals(router, starts[rows], ends[rows], Measures(*[router.net_costs] * 2))[:, 1]
    return totals


def add_demand(router: Router, starts: Snaps, ends: Snaps, demand: Floats, by_segment: Floats) -> None:
    """Add each pair's demand to all the segments that its route travels, wholly or in part."""
    hubs, halves = _hubs(router, len(starts)), np.array_split(_by_origin(starts), 2)
    loads, totals = np.zeros((2, len(by_segment))), np.empty((len(starts), 3))
    jobs = [Pinned(Job(router.measures, totals, demand, load, True)) for load in loads]
    share_out(lambda half: _run(router, hubs, jobs[half], starts, ends, halves[half]), range(2))
    by_segment += loads.sum(axis=0)


def _hubs(router: Router, count: int) -> Pinned[Hubs]:
    return router.hubs if count >= PAIRS_WORTH_HUBS else router.no_hubs


def _by_origin(starts: Snaps) -> Ints:
    """Neighbouring origins share their hubs, which then stay in the CPU's cache."""
    return np.argsort(starts["street"]).astype(np.int32)


def _run(router: Router, hubs: Pinned[Hubs], job: Pinned[Job], starts: Snaps, ends: Snaps, rows: Ints) -> None:
    (seeds, arcs, _), hierarchy = router.workspace.value, router.hierarchy
    addresses = router.graph.address, hierarchy.metric.address, hubs.address, hierarchy.labels.value.address
    _route_pairs(*addresses, seeds.address, job.address, arcs, starts, ends, rows)


@inlined
def _needs_first_turn(graph: Graph, ends: Seeds) -> bool:
    """The hierarchy alone could go backwards along a shared segment, and cannot leave a cut one."""
    for source in range(ends.first[DESTINATION]):
        if starts_inside_cut_street(graph, ends, source):
            return True
        for target in range(ends.first[DESTINATION], ends.first[DESTINATION + 1]):
            if ends.node[source] == ends.node[target]:
                return True
    return False


@inlined
def _seed_at(customized: CustomizedMetric, ends: Seeds, part: int, depth: int) -> int:
    seed = wide(ends.first[part])
    while customized.tree.depth[customized.tree.rank[ends.node[seed]]] != depth:
        seed += 1
    return seed


@inlined
def _load(graph: Graph, job: Job, row: int, ends: Seeds, source: int, target: int, arcs: Ints, count: int) -> None:
    for step in range(count + 1):
        state = graph.turns.head[arcs[step - 1]] if step else ends.node[source]
        if (0.0 if step else ends.value[source]) < (1.0 if step < count else ends.value[target]):
            job.by_segment[graph.turns.segment[state]] += job.demand[row]


@kernel
def _route_pairs(
    graph_address: Address[Graph], customized_address: Address[CustomizedMetric], hubs_address: Address[Hubs],
    labels_address: Address[Labels], ends_address: Address[Seeds], job_address: Address[Job], arcs: Ints,
    starts: Snaps, stops: Snaps, rows: Ints,
) -> None:  # fmt: skip
    graph, customized = unpin(graph_address, Graph), unpin(customized_address, CustomizedMetric)
    hubs, labels = unpin(hubs_address, Hubs), unpin(labels_address, Labels)
    ends, job = unpin(ends_address, Seeds), unpin(job_address, Job)
    for row in rows:
        start, stop, at = starts[row], stops[row], 3 * row
        is_lost = start.street == NO_STREET or stop.street == NO_STREET
        if is_lost or coincide(graph.streets, start, stop):
            job.totals[at] = job.totals[at + 1] = job.totals[at + 2] = np.nan if is_lost else 0.0
            continue
        write_end(graph, ends, wide(ORIGIN), wide(ORIGIN), start.street, start.fraction, start.directions)
        write_end(graph, ends, wide(DESTINATION), wide(DESTINATION), stop.street, stop.fraction, stop.directions)
        meeting = wide(-1)
        if _needs_first_turn(graph, ends):
            cost, source, target, count = hierarchy_leg(
                graph_address, customized_address, labels_address, ends_address, arcs
            )
        else:
            (cost, meeting), source, target, count = meet_at_hubs(customized, hubs, labels, ends), 0, 0, 0
        job.totals[at] = job.totals[at + 1] = job.totals[at + 2] = cost
        if cost == inf:
            continue
        for column in range(2):
            quantity, total = job.measures[column], 0.0
            if meeting >= 0:
                before, source_depth = add_links(customized, labels.forward, meeting, quantity.link)
                after, target_depth = add_links(customized, labels.backward, meeting, quantity.link)
                source, total = _seed_at(customized, ends, ORIGIN, source_depth), before + after
                target = _seed_at(customized, ends, DESTINATION, target_depth)
            job.totals[at + 1 + column] = total + add_up(graph, quantity, ends, source, target, arcs, count)
        if job.is_loaded:
            count = unpack(customized, labels, meeting, arcs, wide(0), len(arcs) - 2) if meeting >= 0 else count
            _load(graph, job, row, ends, source, target, arcs, count)
