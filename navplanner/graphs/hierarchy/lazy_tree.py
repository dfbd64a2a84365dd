"""The tree of best paths from one end, or to it, worked out only for the nodes that are asked about.

It is the sweep of one_to_all.py, down just the branch of the elimination tree that leads to a node. As a
heuristic for A*, these are CH-Potentials: Strasser and Zeitz, "A Fast and Tight Heuristic for A* in Road Networks",
2021.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds, best_from_above, climb
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.query import SEED, Label
from navplanner.graphs.hierarchy.structure import DOWN, EliminationTree
from navplanner.native.jit import inlined, subroutine
from navplanner.support.arrays import Floats, Ints, Longs

QUERY, CLIMBED_DEPTH, BRANCH_DEPTH = range(3)


class LazyTree(NamedTuple):
    """One thread's workspace. Arrays are by rank, and hold only where `known_in` is the present query."""

    side: int
    """UP for paths from the end, and DOWN for paths to it."""
    climbed: Label
    """From the end."""
    branch: Ints
    branch_cost: Floats
    """These two are by depth, for the ancestors of the node that was last swept."""
    cost: Floats
    link: Ints
    """The first on the way back to the end, or SEED."""
    parent: Ints
    """The rank at the other end of that link."""
    known_in: Longs
    counters: Longs

    @staticmethod
    def allocate(tree: EliminationTree, side: int) -> "LazyTree":
        link, parent = np.empty((2, tree.size), np.int32)
        known_in, counters = np.zeros(tree.size, np.int64), np.zeros(3, np.int64)
        by_depth = Label.allocate(tree), np.empty(tree.height, np.int32), np.empty(tree.height)
        return LazyTree(side, *by_depth, np.empty(tree.size), link, parent, known_in, counters)


@inlined
def set_root(metric: CustomizedMetric, paths: LazyTree, seeds: Seeds, end: int) -> int:
    """Start again from an end, and return its lowest rank."""
    deepest = climb(metric, paths.side, paths.climbed, seeds, end, metric.weight)
    paths.counters[QUERY] += 1
    paths.counters[CLIMBED_DEPTH], paths.counters[BRANCH_DEPTH] = deepest, -1
    return paths.climbed.chain[deepest]


@subroutine
def cost_at(metric: CustomizedMetric, paths: LazyTree, rank: int) -> float:
    """After this, the arrays hold for the rank and for all its ancestors."""
    return _sweep_to(metric, paths, rank, paths.side, True)


@subroutine
def potential(metric: CustomizedMetric, paths: LazyTree, node: int) -> float:
    """The cost from a node, in a DOWN tree. It spares A* the links, which then do not hold until the next root."""
    return _sweep_to(metric, paths, metric.tree.rank[node], DOWN, False)


@inlined
def _sweep_to(metric: CustomizedMetric, paths: LazyTree, asked: int, side: int, keep_links: bool) -> float:
    tree, branch, counters = metric.tree, paths.branch, paths.counters
    if paths.known_in[asked] == counters[QUERY]:
        return paths.cost[asked]
    # Go up to where its ancestors part from the last branch, and sweep down from there.
    rank, top, last_depth = asked, int(tree.depth[asked]), counters[BRANCH_DEPTH]
    while top >= 0 and not (top <= last_depth and branch[top] == rank):
        branch[top] = rank
        rank, top = tree.parent[rank], top - 1
    for depth in range(top + 1, tree.depth[asked] + 1):
        rank = branch[depth]
        if paths.known_in[rank] != counters[QUERY]:
            _settle(metric, paths, rank, depth, side, keep_links)
        paths.branch_cost[depth] = paths.cost[rank]
    counters[BRANCH_DEPTH] = tree.depth[asked]
    return paths.cost[asked]


@inlined
def _settle(metric: CustomizedMetric, paths: LazyTree, rank: int, depth: int, side: int, keep_links: bool) -> None:
    climbed, (cost, link) = paths.climbed, best_from_above(metric, side, paths.branch_cost, rank)
    paths.cost[rank], paths.known_in[rank] = cost, paths.counters[QUERY]
    if keep_links:
        paths.link[rank] = link
        if link != SEED:
            paths.parent[rank] = paths.branch[metric.upper_depth[link]]
    if depth <= paths.counters[CLIMBED_DEPTH] and climbed.chain[depth] == rank:
        paths.cost[rank] = min(cost, climbed.cost[depth])
        if keep_links and climbed.cost[depth] == paths.cost[rank] < inf:
            link = paths.link[rank] = climbed.link[depth]
            if link != SEED:
                paths.parent[rank] = climbed.chain[metric.lower_depth[link]]
