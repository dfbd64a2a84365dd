"""The states on which a snap lies. A search counts cost up to the start of a state, so an origin's is negative."""

from math import inf

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.native.jit import inlined, kernel, subroutine, wide
from navplanner.native.pinning import Address, unpin
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.network.turns import Turns
from navplanner.streets.network.weights import ENDS, STARTS
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.metric import is_clear, is_cut
from navplanner.streets.routing.snap import EITHER_WAY, Snaps
from navplanner.support.arrays import Ints

NO_STATE = -1
Found = tuple[float, int, int, int]
"""What a search between two ends gives: the cost, the seeds where it starts and ends, and how many arcs it wrote."""


@inlined
def _add_states(
    graph: Graph, ends: Seeds, end: int, part: int, segment: int, fraction: float, on_junction: bool
) -> None:
    """On a closed street they still say where the snap is, and cost inf."""
    turns, cost = graph.turns, graph.metric.segment_cost[segment]
    if cost < inf:
        cost *= -fraction if part == ORIGIN else fraction
    if part != ORIGIN and not is_clear(graph.metric.cuts, segment, 0.0, fraction):
        cost = inf
    for state in range(turns.first_state[segment], turns.first_state[segment + 1]):
        if on_junction:
            serves = graph.metric.at_junction[state] & (STARTS if part == ORIGIN else ENDS) != 0
        else:
            serves = part != ORIGIN or turns.can_start[state] != 0
        if serves:
            seed = ends.first[end + 1]
            ends.node[seed], ends.value[seed], ends.cost[seed] = state, fraction, cost
            ends.first[end + 1] = seed + 1


@subroutine
def write_end(graph: Graph, ends: Seeds, end: int, part: int, street: int, fraction: float, directions: int) -> None:
    """Fill end number `end`, after the ones before it. On a junction, every street there will do."""
    streets = graph.streets
    ends.first[end + 1] = ends.first[end]
    if directions == EITHER_WAY and not 0 < fraction < 1:
        arrives, junction = int(part != ORIGIN), streets.start[2 * street + int(fraction)]
        for position in range(streets.first_leaving[junction], streets.first_leaving[junction + 1]):
            _add_states(graph, ends, end, part, streets.leaving[position] ^ arrives, float(arrives), True)
    # At the far end of a one-way stub there is none, and the street's own states stand in.
    if ends.first[end + 1] == ends.first[end]:
        for reverse in range(2):
            if directions >> reverse & 1:
                _add_states(graph, ends, end, part, 2 * street + reverse, 1 - fraction if reverse else fraction, False)


@kernel
def write_ends(graph_address: Address[Graph], ends_address: Address[Seeds], part: int, snaps: Snaps) -> None:
    graph, ends = unpin(graph_address, Graph), unpin(ends_address, Seeds)
    for end in range(len(snaps)):
        write_end(graph, ends, end, part, snaps[end].street, snaps[end].fraction, snaps[end].directions)


@kernel
def set_ends(
    graph_address: Address[Graph], ends_address: Address[Seeds], street: int, fraction: float, directions: int,
    end_street: int, end_fraction: float, end_directions: int,
) -> None:  # fmt: skip
    graph, ends = unpin(graph_address, Graph), unpin(ends_address, Seeds)
    write_end(graph, ends, wide(ORIGIN), wide(ORIGIN), street, fraction, directions)
    write_end(graph, ends, wide(DESTINATION), wide(DESTINATION), end_street, end_fraction, end_directions)


@inlined
def starts_inside_cut_street(graph: Graph, ends: Seeds, source: int) -> bool:
    return ends.value[source] > 0 and is_cut(graph.metric.cuts, graph.turns.segment[ends.node[source]])


@inlined
def can_leave(graph: Graph, ends: Seeds, source: int) -> bool:
    """Whether the way is clear from an origin's seed to the end of its segment."""
    return is_clear(graph.metric.cuts, graph.turns.segment[ends.node[source]], ends.value[source], 1.0)


@inlined
def along_one_segment(graph: Graph, ends: Seeds) -> tuple[float, int, bool]:
    """(cost, state) of going straight on to the destination, and whether it lies behind on any shared state."""
    best, best_state, lies_behind = inf, NO_STATE, False
    for source in range(ends.first[1]):
        for target in range(ends.first[1], ends.first[2]):
            if ends.node[source] != ends.node[target]:
                continue
            segment, start, end = graph.turns.segment[ends.node[source]], ends.value[source], ends.value[target]
            cost = ends.cost[source] + end * graph.metric.segment_cost[segment]
            if end < start:
                lies_behind = True
            elif cost < best and is_clear(graph.metric.cuts, segment, start, end):
                best, best_state = cost, ends.node[source]
    return best, best_state, lies_behind


@inlined
def found(turns: Turns, ends: Seeds, cost: float, arcs: Ints, count: int) -> Found:
    """With a `count` of 0, the first of `arcs` is the path's only state."""
    source, target = ends.first[ORIGIN], ends.first[DESTINATION]
    if cost < inf:
        first, last = (turns.tail[arcs[0]], turns.head[arcs[count - 1]]) if count else (arcs[0], arcs[0])
        while ends.node[source] != first:
            source += 1
        while ends.node[target] != last:
            target += 1
    return cost, wide(source), wide(target), wide(count)
