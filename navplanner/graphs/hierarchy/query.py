"""One path through the hierarchy: climb the tree from both ends, and meet at the best common ancestor."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.customization import ORIGINAL, CustomizedMetric
from navplanner.graphs.hierarchy.structure import DOWN, UP, EliminationTree
from navplanner.native.jit import inlined, kernel, subroutine, wide
from navplanner.native.pinning import Address, unpin
from navplanner.support.arrays import Floats, Ints

SEED = -1


class Label(NamedTuple):
    """What one end of a search knows about its ancestors, by their depth."""

    cost: Floats
    link: Ints
    """The link that gave the cost, or SEED."""
    value: Floats
    """Another quantity, added up along the same links."""
    chain: Ints
    """The ancestors' ranks."""

    @staticmethod
    def allocate(tree: EliminationTree) -> "Label":
        link, chain = np.zeros((2, tree.height), np.int32)
        return Label(np.empty(tree.height), link, np.zeros(tree.height), chain)


class Labels(NamedTuple):
    """One thread's workspace."""

    forward: Label
    backward: Label
    stack: Ints

    @staticmethod
    def allocate(tree: EliminationTree) -> "Labels":
        return Labels(Label.allocate(tree), Label.allocate(tree), np.empty(3 * tree.height, np.int32))


@inlined
def clear(label: Label, tree: EliminationTree, lowest: int) -> None:
    for depth in range(tree.depth[lowest] + 1):
        label.cost[depth] = inf


@inlined
def add_source(label: Label, tree: EliminationTree, rank: int, cost: float) -> None:
    """Start from `rank` at `cost`. It must be an ancestor of the node that the label was cleared for, or that node."""
    label.cost[tree.depth[rank]], label.link[tree.depth[rank]] = cost, SEED


@inlined
def relax(metric: CustomizedMetric, side: int, label: Label, rank: int, depth: int, keep_links: bool) -> None:
    base = label.cost[depth]
    for link in range(metric.first[2 * rank + side], metric.first[2 * rank + side + 1]):
        above, cost = metric.upper_depth[link], base + metric.weight[link]
        known = label.cost[above]
        if keep_links:
            known_link = label.link[above]
            label.link[above] = link if cost < known else known_link
        label.cost[above] = cost if cost < known else known


@inlined
def meet(
    metric: CustomizedMetric, labels: Labels, source: int, target: int, slack: float, keep_links: bool
) -> tuple[float, int]:
    """(cost, depth) of the best meeting above two ranks whose sources are added. No seed's cost may be below -slack."""
    tree, forward, backward = metric.tree, labels.forward, labels.backward
    source_depth, target_depth = tree.depth[source], tree.depth[target]
    while source != target:
        if source < target:
            if forward.cost[source_depth] < inf:
                relax(metric, UP, forward, source, source_depth, keep_links)
            source, source_depth = tree.parent[source], source_depth - 1
        else:
            if backward.cost[target_depth] < inf:
                relax(metric, DOWN, backward, target, target_depth, keep_links)
            target, target_depth = tree.parent[target], target_depth - 1
    best, best_depth = inf, -1
    for depth in range(source_depth, -1, -1):
        if forward.cost[depth] + backward.cost[depth] < best:
            best, best_depth = forward.cost[depth] + backward.cost[depth], depth
        if forward.cost[depth] < best + slack:
            relax(metric, UP, forward, source, depth, keep_links)
        if backward.cost[depth] < best + slack:
            relax(metric, DOWN, backward, source, depth, keep_links)
        source = tree.parent[source]
    return best, best_depth


@inlined
def unpack_links(metric: CustomizedMetric, stack: Ints, size: int, arcs: Ints, count: int, capacity: int) -> int:
    """Write the graph's arcs for a stack of links, top first, from arcs[count] on, and return the new count."""
    halves = metric.halves
    while size > 0 and count < capacity:
        size -= 1
        link = stack[size]
        while halves[2 * link + 1] != ORIGINAL:
            stack[size], size, link = halves[2 * link + 1], size + 1, halves[2 * link]
        arcs[count], count = halves[2 * link], count + 1
    return count


@subroutine
def unpack(metric: CustomizedMetric, labels: Labels, meeting: int, arcs: Ints, count: int, capacity: int) -> int:
    """The same for the path through a meeting."""
    stack, size = labels.stack, wide(0)
    source_depth = target_depth = meeting
    while labels.forward.link[source_depth] != SEED:
        link = labels.forward.link[source_depth]
        stack[size], size, source_depth = link, size + 1, metric.lower_depth[link]
    count = unpack_links(metric, stack, size, arcs, count, capacity)
    while labels.backward.link[target_depth] != SEED:
        stack[0] = labels.backward.link[target_depth]
        target_depth = metric.lower_depth[stack[0]]
        count = unpack_links(metric, stack, wide(1), arcs, count, capacity)
    return count


@inlined
def _meet_between(
    metric: CustomizedMetric, labels: Labels, source: int, target: int, keep_links: bool
) -> tuple[float, int]:
    tree = metric.tree
    for label, rank in ((labels.forward, tree.rank[source]), (labels.backward, tree.rank[target])):
        clear(label, tree, rank)
        add_source(label, tree, rank, 0.0)
    return meet(metric, labels, tree.rank[source], tree.rank[target], 0.0, keep_links)


@kernel
def cost_between(metric: Address[CustomizedMetric], labels: Address[Labels], source: int, target: int) -> float:
    return _meet_between(unpin(metric, CustomizedMetric), unpin(labels, Labels), source, target, False)[0]


@kernel
def path_between(
    metric_address: Address[CustomizedMetric], labels_address: Address[Labels], source: int, target: int, arcs: Ints
) -> tuple[float, int]:
    """The cost, and the number of arcs written."""
    metric, labels = unpin(metric_address, CustomizedMetric), unpin(labels_address, Labels)
    cost, meeting = _meet_between(metric, labels, source, target, True)
    return cost, unpack(metric, labels, meeting, arcs, 0, len(arcs)) if cost < inf else 0
