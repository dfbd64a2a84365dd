"""One leg through the hierarchy."""

from math import inf

from navplanner.graphs.hierarchy.climb import Seeds, add_sources
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.query import Labels, add_source, clear, meet, unpack
from navplanner.native.jit import kernel, subroutine, wide
from navplanner.native.pinning import Address, unpin
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.routing.ends import Found, along_one_segment, can_leave, found, starts_inside_cut_street
from navplanner.streets.routing.graph import Graph
from navplanner.support.arrays import Ints


@subroutine
def _improve(
    customized: CustomizedMetric, labels: Labels, ends: Seeds, arcs: Ints, source: int, slack: float, best: float,
    count: int, kept: int,
) -> tuple[float, int]:  # fmt: skip
    """Meet the sources that were added. If that beats `best`, write its arcs after the first `kept`."""
    tree = customized.tree
    cost, meeting = meet(customized, labels, source, add_sources(labels.backward, tree, ends, DESTINATION), slack, True)
    if not cost < best:
        return best, count
    for seed in range(ends.first[DESTINATION]):
        if kept == 0 and tree.depth[tree.rank[ends.node[seed]]] == meeting:
            arcs[0] = ends.node[seed]
    return cost, unpack(customized, labels, meeting, arcs, kept, len(arcs) - 2)


@kernel
def hierarchy_leg(
    graph_address: Address[Graph], customized_address: Address[CustomizedMetric], labels_address: Address[Labels],
    ends_address: Address[Seeds], arcs: Ints,
) -> Found:  # fmt: skip
    graph, ends = unpin(graph_address, Graph), unpin(ends_address, Seeds)
    customized, labels = unpin(customized_address, CustomizedMetric), unpin(labels_address, Labels)
    turns, tree = graph.turns, customized.tree
    slack, count = 0.0, wide(0)
    best, arcs[0], by_hand = along_one_segment(graph, ends)
    for seed in range(ends.first[1]):
        slack = max(slack, -ends.cost[seed])
        by_hand |= starts_inside_cut_street(graph, ends, seed)
    if not by_hand:
        source = add_sources(labels.forward, tree, ends, ORIGIN)
        best, count = _improve(customized, labels, ends, arcs, source, slack, inf, count, count)
        return found(turns, ends, best, arcs, count)

    # The hierarchy would go backwards along a shared segment, and cannot leave a cut one: take the first turn here.
    for seed in range(ends.first[1]):
        if not can_leave(graph, ends, seed):
            continue
        for arc in range(turns.first_out[ends.node[seed]], turns.first_out[ends.node[seed] + 1]):
            cost, rank = ends.cost[seed] + graph.metric.arc_cost[arc], wide(tree.rank[turns.head[arc]])
            if cost < best:
                clear(labels.forward, tree, rank)
                add_source(labels.forward, tree, rank, cost)
                cost, count = _improve(customized, labels, ends, arcs, rank, slack, best, count, wide(1))
                if cost < best:
                    best, arcs[0] = cost, arc
    return found(turns, ends, best, arcs, count)
