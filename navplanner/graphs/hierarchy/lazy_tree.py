"""The tree of best paths from one end, or to it, worked out only for the nodes that are asked about.

It is the sweep of one_to_all.py, down just the branch of the elimination tree that leads to a node.
"""

from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds, best_from_above, climb
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.query import SEED, Label
from navplanner.graphs.hierarchy.structure import EliminationTree
from navplanner.native.jit import inlined, subroutine
from navplanner.support.arrays import Floats, Ints, Longs

QUERY, BRANCH_DEPTH = range(2)


class LazyTree(NamedTuple):
    """One thread's workspace. Arrays are by rank, and hold only where `known_in` is the present query."""

    side: int
    """UP for paths from the end, and DOWN for paths to it."""
    branch: Label
    """The ancestors of the node that was last swept."""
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
        known_in, counters = np.zeros(tree.size, np.int64), np.zeros(2, np.int64)
        return LazyTree(side, Label.allocate(tree), np.empty(tree.size), link, parent, known_in, counters)


@subroutine
def set_root(metric: CustomizedMetric, paths: LazyTree, seeds: Seeds, end: int) -> int:
    """Start again from an end, and return its lowest rank."""
    branch = paths.branch
    deepest = climb(metric, paths.side, branch, seeds, end, metric.weight)
    paths.counters[QUERY] += 1
    paths.counters[BRANCH_DEPTH] = deepest
    for depth in range(deepest + 1):
        rank, link = branch.chain[depth], branch.link[depth]
        _settle(metric, paths, rank)
        if branch.cost[depth] <= paths.cost[rank] and branch.cost[depth] < np.inf:
            paths.cost[rank], paths.link[rank] = branch.cost[depth], link
            if link != SEED:
                paths.parent[rank] = branch.chain[metric.lower_depth[link]]
        branch.cost[depth] = paths.cost[rank]
    return branch.chain[deepest]


@subroutine
def cost_at(metric: CustomizedMetric, paths: LazyTree, asked: int) -> float:
    """After this, the arrays hold for the rank and for all its ancestors."""
    tree, branch, counters = metric.tree, paths.branch, paths.counters
    if paths.known_in[asked] == counters[QUERY]:
        return paths.cost[asked]
    # Go up to where its ancestors part from the last branch, and sweep down from there.
    rank, top, last_depth = asked, int(tree.depth[asked]), counters[BRANCH_DEPTH]
    while top >= 0 and not (top <= last_depth and branch.chain[top] == rank):
        branch.chain[top] = rank
        rank, top = tree.parent[rank], top - 1
    for depth in range(top + 1, tree.depth[asked] + 1):
        rank = branch.chain[depth]
        if paths.known_in[rank] != counters[QUERY]:
            _settle(metric, paths, rank)
        branch.cost[depth] = paths.cost[rank]
    counters[BRANCH_DEPTH] = tree.depth[asked]
    return paths.cost[asked]


@inlined
def _settle(metric: CustomizedMetric, paths: LazyTree, rank: int) -> None:
    cost, link = best_from_above(metric, paths.side, paths.branch.cost, rank)
    paths.cost[rank], paths.link[rank], paths.known_in[rank] = cost, link, paths.counters[QUERY]
    if link != SEED:
        paths.parent[rank] = paths.branch.chain[metric.upper_depth[link]]
