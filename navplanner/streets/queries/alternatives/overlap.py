"""The streets that a candidate has in common with the chosen routes, and the junctions that it passes twice."""

from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, subroutine
from navplanner.streets.network.segments import reverse_of, street_of
from navplanner.streets.network.streets import Streets
from navplanner.streets.queries.alternatives.chosen import MOST_ROUTES
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.tracing import Path
from navplanner.streets.routing.via_paths import state_at, stretch_at
from navplanner.support.arrays import Bytes, Floats

PASSED, FORGIVEN = 1, 2


class Overlap(NamedTuple):
    """One thread's workspace. All marks are 0 between requests."""

    used_by: Bytes
    """By street: a bit for each chosen route."""
    junction_marks: Bytes
    shared_m: Floats
    """By chosen route: how far the candidate runs on its streets."""

    @staticmethod
    def allocate(streets: Streets) -> "Overlap":
        marks = np.zeros(len(streets.way), np.uint8), np.zeros(len(streets.node_id), np.uint8)
        return Overlap(*marks, np.zeros(MOST_ROUTES))


@subroutine
def compare(graph: Graph, overlap: Overlap, path: Path, number: int) -> tuple[float, float]:
    """Fill `shared_m` for a candidate for route `number`. Return its length, and the cost that the best shares."""
    streets, _, metric = graph
    metres, shared_cost, was_on_best = 0.0, 0.0, False
    for other in range(number):
        overlap.shared_m[other] = 0.0
    for position in range(len(path.arcs) + 1):
        segment, start, end = stretch_at(graph, path, position)
        length_m, used_by = (end - start) * streets.length_m[street_of(segment)], overlap.used_by[street_of(segment)]
        metres += length_m
        for other in range(number):
            overlap.shared_m[other] += length_m * (used_by >> other & 1)
        is_on_best = used_by & 1 == 1
        if is_on_best:
            shared_cost += (end - start) * metric.segment_cost[segment]
            if was_on_best:
                shared_cost += turn_cost(graph, metric.net_arc_cost, path.arcs[position - 1])
        was_on_best = is_on_best
    return metres, shared_cost


@inlined
def turn_cost(graph: Graph, arc_cost: Floats, arc: int) -> float:
    return arc_cost[arc] - graph.metric.segment_cost[graph.turns.segment[graph.turns.tail[arc]]]


@inlined
def _junction_at(graph: Graph, path: Path, position: int) -> int:
    """Where the state at a position starts. One past the last position gives where that ends."""
    segment = graph.turns.segment[state_at(graph, path, min(position, len(path.arcs)))]
    return graph.streets.start[reverse_of(segment) if position > len(path.arcs) else segment]


@subroutine
def has_loop(graph: Graph, overlap: Overlap, path: Path, is_best: bool) -> bool:
    """A junction that turn rules make the best route pass twice is forgiven from then on. A state never is."""
    marks, loops = overlap.junction_marks, False
    first, stop = int(path.start_fraction > 0), len(path.arcs) + 1 + int(path.end_fraction == 1)
    for position in range(first, stop):
        junction = _junction_at(graph, path, position)
        if marks[junction] & PASSED:
            marks[junction] |= FORGIVEN * is_best
            loops |= not marks[junction] & FORGIVEN or _repeats_state(graph, path, position)
        marks[junction] |= PASSED
    for position in range(first, stop):
        marks[_junction_at(graph, path, position)] &= FORGIVEN
    return loops and not is_best


@inlined
def _repeats_state(graph: Graph, path: Path, position: int) -> bool:
    repeats = False
    for earlier in range(1, position if position <= len(path.arcs) else 0):
        repeats |= state_at(graph, path, earlier) == state_at(graph, path, position)
    return repeats


@subroutine
def mark(graph: Graph, overlap: Overlap, path: Path, number: int) -> None:
    for position in range(len(path.arcs) + 1):
        overlap.used_by[street_of(graph.turns.segment[state_at(graph, path, position)])] |= 1 << number


@subroutine
def unmark(graph: Graph, overlap: Overlap, path: Path) -> None:
    for position in range(len(path.arcs) + 1):
        segment = graph.turns.segment[state_at(graph, path, position)]
        overlap.used_by[street_of(segment)] = 0
        overlap.junction_marks[graph.streets.start[segment]] = 0
