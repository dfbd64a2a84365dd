"""Paths between two snaps through a via state."""

from math import inf

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.plateaus import NO_ARC, Trees, root_of, unpack_through
from navplanner.native.jit import inlined, wide
from navplanner.streets.network.components import ORIGIN
from navplanner.streets.routing.ends import can_leave, found, starts_inside_cut_street
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.tracing import Path
from navplanner.support.arrays import Ints


@inlined
def write_roots(graph: Graph, ends: Seeds, roots: Seeds) -> None:
    """The ends as the hierarchy takes them. It has no way out of a cut street, so the first turn is taken here.

    The value of a root is the arc of that turn, or NO_ARC.
    """
    turns = graph.turns
    for end in range(2):
        roots.first[end + 1] = roots.first[end]
        for seed in range(ends.first[end], ends.first[end + 1]):
            _add_root(roots, end, ends.node[seed], ends.cost[seed], NO_ARC)
            if end == ORIGIN and starts_inside_cut_street(graph, ends, seed) and can_leave(graph, ends, seed):
                for arc in range(turns.first_out[ends.node[seed]], turns.first_out[ends.node[seed] + 1]):
                    _add_root(roots, end, turns.head[arc], ends.cost[seed] + graph.metric.arc_cost[arc], arc)


@inlined
def _add_root(roots: Seeds, end: int, state: int, cost: float, arc: int) -> None:
    at = roots.first[end]
    while at < roots.first[end + 1] and roots.node[at] != state:
        at += 1
    if at == roots.first[end + 1]:
        roots.first[end + 1], roots.node[at], roots.cost[at] = at + 1, state, inf
    if cost < roots.cost[at]:
        roots.cost[at], roots.value[at] = cost, arc


@inlined
def path_through(
    graph: Graph, customized: CustomizedMetric, trees: Trees, ends: Seeds, roots: Seeds, via: int, arcs: Ints
) -> Path:
    """It lies in `arcs`. It has none if the via state is under both snaps, or if they do not fit."""
    root, first, count = root_of(trees.forward, via), roots.first[ORIGIN], wide(0)
    while customized.tree.rank[roots.node[first]] != root:
        first += 1
    if roots.value[first] != NO_ARC:
        arcs[0], count = roots.value[first], wide(1)
    count = unpack_through(customized, trees, via, arcs, count)
    if not 0 < count < len(arcs):
        return Path(wide(0), 0.0, arcs[:0], 0.0)
    _, source, target, _ = found(graph.turns, ends, 0.0, arcs, count)
    return Path(wide(ends.node[source]), ends.value[source], arcs[:count], ends.value[target])


@inlined
def state_at(graph: Graph, path: Path, position: int) -> int:
    """From 0 to the number of arcs."""
    return graph.turns.head[path.arcs[position - 1]] if position else path.first_state


@inlined
def stretch_at(graph: Graph, path: Path, position: int) -> tuple[int, float, float]:
    """The segment at a position, and the fractions of it between which the path runs."""
    start, end = 0.0 if position else path.start_fraction, path.end_fraction if position == len(path.arcs) else 1.0
    return graph.turns.segment[state_at(graph, path, position)], start, end
