"""For every node, its k nearest of some ends: one sweep up the tree and one down, as in one_to_all.py."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.support.arrays import Floats

COST, END, FIRST_VALUE, SECOND_VALUE = range(4)
FIELDS = 4
Entry = tuple[float, float, float, float]
"""Its cost, the number of its end, and two other quantities along the same path."""


class Shortlists(NamedTuple):
    """Each has k entries, the cheapest first and no end twice. An unused entry is all inf."""

    entries: Floats
    k: int

    @staticmethod
    def empty(count: int, k: int) -> "Shortlists":
        return Shortlists(np.full((count, k, FIELDS), inf), k)


@inlined
def _beats(lists: Shortlists, at: int, cost: float, end: float) -> bool:
    """Of two ends that cost the same, the earlier wins."""
    return cost < lists.entries[at + COST] or (cost == lists.entries[at + COST] and end < lists.entries[at + END])


@inlined
def offer(lists: Shortlists, number: int, entry: Entry) -> bool:
    """Keep it if it is among the best. False if it is too dear for that, as any dearer one would be."""
    (cost, end, _, _), first = entry, number * lists.k * FIELDS
    last = first + (lists.k - 1) * FIELDS
    if cost == inf or not _beats(lists, last, cost, end):
        return False
    at = first
    while at < last and lists.entries[at + END] != end and lists.entries[at + COST] < inf:
        at += FIELDS
    if _beats(lists, at, cost, end):
        while at > first and _beats(lists, at - FIELDS, cost, end):
            for field in range(FIELDS):
                lists.entries[at + field] = lists.entries[at - FIELDS + field]
            at -= FIELDS
        for field in range(FIELDS):
            lists.entries[at + field] = entry[field]
    return True


@inlined
def merge(lists: Shortlists, number: int, others: Shortlists, other: int, added: tuple[float, float, float]) -> None:
    """Offer all of another list, with a cost and two values `added`."""
    entries = others.entries
    for position in range(others.k):
        at = (other * others.k + position) * FIELDS
        values = entries[at + FIRST_VALUE] + added[1], entries[at + SECOND_VALUE] + added[2]
        if not offer(lists, number, (entries[at + COST] + added[0], entries[at + END], values[0], values[1])):
            break


def spread(
    metric: Pinned[CustomizedMetric], by_rank: Pinned[Shortlists], side: int, first_value: Floats, second_value: Floats
) -> None:
    """Complete lists that hold only the ends on their own node. The ends climb on `side`. Values are by link."""
    by_depth = Pinned(Shortlists.empty(metric.record.tree.height, by_rank.record.k))
    _sweep(metric.address, by_rank.address, by_depth.address, side, first_value, second_value)


@kernel
def _sweep(
    metric_address: Address[CustomizedMetric], by_rank_address: Address[Shortlists],
    by_depth_address: Address[Shortlists], side: int, first_value: Floats, second_value: Floats,
) -> None:  # fmt: skip
    """`by_depth` holds the lists of the ancestors of the node in hand."""
    metric = unpin(metric_address, CustomizedMetric)
    by_rank, by_depth = unpin(by_rank_address, Shortlists), unpin(by_depth_address, Shortlists)
    size = by_rank.k * FIELDS
    for rank in range(metric.tree.size):
        depth = metric.tree.depth[rank]
        if by_depth.entries[depth * size + COST] < inf:
            merge(by_rank, rank, by_depth, depth, (0.0, 0.0, 0.0))
            for field in range(size):
                by_depth.entries[depth * size + field] = inf
        if by_rank.entries[rank * size + COST] < inf:
            for link in range(metric.first[2 * rank + side], metric.first[2 * rank + side + 1]):
                added = metric.weight[link], first_value[link], second_value[link]
                merge(by_depth, metric.upper_depth[link], by_rank, rank, added)
    for rank in range(metric.tree.size - 1, -1, -1):
        for link in range(metric.first[2 * rank + 1 - side], metric.first[2 * rank + 2 - side]):
            added = metric.weight[link], first_value[link], second_value[link]
            merge(by_rank, rank, by_depth, metric.upper_depth[link], added)
        for field in range(size):
            by_depth.entries[metric.tree.depth[rank] * size + field] = by_rank.entries[rank * size + field]
