"""Many paths, each between a pair of its own.

A climb spends most of its time among the few nodes at the top of the tree. These hubs get their costs to all their
ancestors in advance, so a search climbs only to the first of them and adds up their rows. This is a hub labelling of
the top alone, after Abraham et al., "A Hub-Based Labeling Algorithm for Shortest Paths on Road Networks", 2011.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds, add_sources
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.query import SEED, Label, Labels, relax
from navplanner.graphs.hierarchy.structure import DOWN, UP
from navplanner.native.jit import inlined, kernel, subroutine, wide
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.support.arrays import Floats, Ints, offsets
from navplanner.support.threads import share_out

NO_ROW = -1
ENTRIES_PER_NODE, MOST_ENTRIES = 6, 8_000_000


class Hubs(NamedTuple):
    """A hub's row has an entry for each of its ancestors, by depth, and for itself."""

    row: Ints
    """By rank: where it starts, or NO_ROW."""
    ancestor: Ints
    cost: Floats
    """At side * size + entry: of the best path that only climbs."""
    link: Ints
    """The first of that path."""
    size: int


def label_hubs(metric: Pinned[CustomizedMetric], *, is_worth_it: bool = True) -> Pinned[Hubs]:
    """The nodes with the most below them are the hubs. With none, searches climb all the way."""
    tree = metric.record.tree
    below = np.arange(tree.size) - tree.lowest_below
    budget = min(ENTRIES_PER_NODE * tree.size, MOST_ENTRIES) * is_worth_it
    entries_from = np.bincount(below, tree.depth + 1)[::-1].cumsum()[::-1]
    is_hub = below >= np.count_nonzero(entries_from > budget)
    first = offsets((tree.depth + 1) * is_hub)
    size, row = int(first[-1]), np.where(is_hub, first[:-1], np.int32(NO_ROW))
    hubs = Pinned(Hubs(row, np.empty(size, np.int32), np.empty(2 * size), np.empty(2 * size, np.int32), size))
    ranks = np.flatnonzero(is_hub)[::-1].astype(np.int32)
    _list_ancestors(metric.address, hubs.address, ranks)
    share_out(lambda side: _fill_rows(metric.address, hubs.address, ranks, side), (UP, DOWN))
    return hubs


@kernel
def _list_ancestors(metric_address: Address[CustomizedMetric], hubs_address: Address[Hubs], ranks: Ints) -> None:
    tree, hubs = unpin(metric_address, CustomizedMetric).tree, unpin(hubs_address, Hubs)
    for rank in ranks:
        for depth in range(tree.depth[rank]):
            hubs.ancestor[hubs.row[rank] + depth] = hubs.ancestor[hubs.row[tree.parent[rank]] + depth]
        hubs.ancestor[hubs.row[rank] + tree.depth[rank]] = rank


@kernel
def _fill_rows(metric_address: Address[CustomizedMetric], hubs_address: Address[Hubs], ranks: Ints, side: int) -> None:
    metric, hubs = unpin(metric_address, CustomizedMetric), unpin(hubs_address, Hubs)
    for rank in ranks:
        row, own_depth = side * hubs.size + hubs.row[rank], metric.tree.depth[rank]
        for depth in range(own_depth):
            hubs.cost[row + depth] = inf
        hubs.cost[row + own_depth] = 0.0
        for link in range(metric.first[2 * rank + side], metric.first[2 * rank + side + 1]):
            above, weight = metric.upper_depth[link], metric.weight[link]
            upper_row = side * hubs.size + hubs.row[hubs.ancestor[hubs.row[rank] + above]]
            for depth in range(above + 1):
                cost, known = weight + hubs.cost[upper_row + depth], hubs.cost[row + depth]
                known_link = hubs.link[row + depth]
                hubs.link[row + depth] = link if cost < known else known_link
                hubs.cost[row + depth] = cost if cost < known else known


@inlined
def _climb_to_a_hub(metric: CustomizedMetric, hubs: Hubs, side: int, label: Label, lowest: int) -> int:
    """The hub's depth, or -1 in a tree that has none. The chain is filled up to it."""
    rank, depth = lowest, wide(metric.tree.depth[lowest])
    while depth >= 0:
        label.chain[depth] = rank
        if hubs.row[rank] != NO_ROW:
            break
        if label.cost[depth] < inf:
            relax(metric, side, label, rank, depth, True)
        rank, depth = metric.tree.parent[rank], depth - 1
    return depth


@inlined
def _ancestor(hubs: Hubs, label: Label, hub_depth: int, depth: int) -> int:
    return label.chain[depth] if depth >= hub_depth else hubs.ancestor[hubs.row[label.chain[hub_depth]] + depth]


@inlined
def _row(hubs: Hubs, side: int, label: Label, hub_depth: int, depth: int) -> int:
    return side * hubs.size + hubs.row[hubs.ancestor[hubs.row[label.chain[hub_depth]] + depth]]


@subroutine
def _add_rows(hubs: Hubs, side: int, label: Label, hub_depth: int, shared: int) -> None:
    """Put the cost of each of the first `shared` ancestors in `label.value`."""
    for depth in range(shared):
        label.value[depth] = label.cost[depth]
    for entered in range(hub_depth + 1):
        base = label.cost[entered]
        if base < inf:
            row = _row(hubs, side, label, hub_depth, entered)
            for depth in range(min(entered, shared)):
                cost, known = base + hubs.cost[row + depth], label.value[depth]
                label.value[depth] = cost if cost < known else known


@subroutine
def _link_up(metric: CustomizedMetric, hubs: Hubs, side: int, label: Label, hub_depth: int, meeting: int) -> None:
    """Leave the links to the meeting in the label, as a whole climb would have."""
    depth, best = meeting, label.cost[meeting]
    for entered in range(meeting + 1, hub_depth + 1):
        if label.cost[entered] < inf:
            cost = label.cost[entered] + hubs.cost[_row(hubs, side, label, hub_depth, entered) + meeting]
            if cost < best:
                depth, best = entered, cost
    while depth != meeting:
        link = hubs.link[_row(hubs, side, label, hub_depth, depth) + meeting]
        depth = wide(metric.upper_depth[link])
        label.link[depth] = link


@inlined
def meet_at_hubs(metric: CustomizedMetric, hubs: Hubs, labels: Labels, ends: Seeds) -> tuple[float, int]:
    """(cost, depth) of the best meeting between ends 0 and 1, as `query.meet` gives it."""
    tree, forward, backward = metric.tree, labels.forward, labels.backward
    source, target = add_sources(forward, tree, ends, 0), add_sources(backward, tree, ends, 1)
    source_hub = _climb_to_a_hub(metric, hubs, UP, forward, source)
    target_hub = _climb_to_a_hub(metric, hubs, DOWN, backward, target)

    shared, unshared = wide(0), wide(tree.depth[source]) + 1
    while shared < unshared:
        middle = (shared + unshared) >> 1
        rank = _ancestor(hubs, forward, source_hub, middle)
        if tree.lowest_below[rank] <= target <= rank:
            shared = middle + 1
        else:
            unshared = middle

    _add_rows(hubs, wide(UP), forward, source_hub, shared)
    _add_rows(hubs, wide(DOWN), backward, target_hub, shared)
    best, meeting = inf, wide(-1)
    for depth in range(shared):
        if forward.value[depth] + backward.value[depth] < best:
            best, meeting = forward.value[depth] + backward.value[depth], depth
    if best < inf:
        _link_up(metric, hubs, wide(UP), forward, source_hub, meeting)
        _link_up(metric, hubs, wide(DOWN), backward, target_hub, meeting)
    return best, meeting


@inlined
def add_links(metric: CustomizedMetric, label: Label, meeting: int, link_value: Floats) -> tuple[float, int]:
    """Their total between a meeting and the seed that led there, and the seed's depth."""
    total, depth = 0.0, meeting
    while label.link[depth] != SEED:
        total, depth = total + link_value[label.link[depth]], wide(metric.lower_depth[label.link[depth]])
    return total, depth
