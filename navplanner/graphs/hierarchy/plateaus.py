"""The best route through a via node, and its plateau.

A plateau is a run of nodes in both the tree of best paths from the origin and that of best paths to the destination
(Bader, Dees, Geisberger and Sanders, 2011). The route through it is a best path up to its end and a best path from
its start, so no stretch shorter than the plateau could be improved. Here the trees consist of links, and each end of
a plateau is found by halving the link in which it lies.
"""

from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.customization import ORIGINAL, CustomizedMetric
from navplanner.graphs.hierarchy.lazy_tree import LazyTree, cost_at
from navplanner.graphs.hierarchy.query import SEED, unpack_links
from navplanner.graphs.hierarchy.structure import DOWN, UP, EliminationTree
from navplanner.native.jit import inlined, subroutine, wide
from navplanner.support.arrays import Ints

NO_ARC = -1
ROUNDING = 1e-10
"""Costs that differ by less than this share of a route's are the same."""
CLOSE_ENOUGH = 0.2
"""The share of a good plateau's length that may stay in doubt. The last halvings cost the most and tell the least."""


class Limits(NamedTuple):
    """All are costs but `most_detour`, which is the cost of a stretch over that of the best way between its ends."""

    best: float
    most_cost: float
    most_detour: float
    least_plateau: float


class Trees(NamedTuple):
    """One thread's workspace. Both must know a via node, and both ends, before it is used here."""

    forward: LazyTree
    backward: LazyTree
    stack: Ints

    @staticmethod
    def allocate(tree: EliminationTree) -> "Trees":
        return Trees(LazyTree.allocate(tree, UP), LazyTree.allocate(tree, DOWN), np.empty(3 * tree.height, np.int32))


class Extent(NamedTuple):
    """What is known of a plateau on one side of its via node."""

    at_least: float
    at_most: float
    link: int
    """The one between those two costs, or SEED if the plateau runs to the route's end."""
    saving: float
    """How much cheaper than by this route the far end of the link can be reached."""


@inlined
def route_cost(trees: Trees, via: int) -> float:
    return trees.forward.cost[via] + trees.backward.cost[via]


@inlined
def is_highest(trees: Trees, via: int) -> bool:
    """Whether no ancestor lies on the same plateau, and so gives the same route."""
    same = route_cost(trees, via) * (1 - ROUNDING)
    for paths in (trees.forward, trees.backward):
        if paths.link[via] != SEED and paths.parent[via] > via and route_cost(trees, paths.parent[via]) >= same:
            return False
    return True


@inlined
def rough_extent(trees: Trees, paths: LazyTree, via: int) -> Extent:
    """Towards the root of `paths`, by whole links. That takes no search."""
    cost, rank = route_cost(trees, via), via
    while paths.link[rank] != SEED:
        parent = paths.parent[rank]
        saving = cost - route_cost(trees, parent)
        if saving > ROUNDING * cost:
            here = paths.cost[via]
            return Extent(here - paths.cost[rank], here - paths.cost[parent], wide(paths.link[rank]), saving)
        rank = parent
    # What an origin has cost before its seed is in neither tree.
    length = paths.cost[via] - (max(paths.cost[rank], 0.0) if paths.side == UP else 0.0)
    return Extent(length, length, wide(SEED), np.inf)


@subroutine
def measure(metric: CustomizedMetric, trees: Trees, via: int, limits: Limits) -> tuple[float, int]:
    """(length, arc) of a via node's plateau. Unless that is NO_ARC, the length includes the arc that leaves it.

    It is 0 for one that is too short, or a bulge such as a crescent, whose ends have a far shorter way between them.
    """
    behind, ahead = rough_extent(trees, trees.forward, via), rough_extent(trees, trees.backward, via)
    cost = route_cost(trees, via)
    while behind.at_most + ahead.at_most >= limits.least_plateau:
        length, arc = behind.at_least + ahead.at_least, wide(NO_ARC)
        doubt_behind, doubt_ahead = _doubt(metric, behind), _doubt(metric, ahead)
        is_exact = max(doubt_behind, doubt_ahead) < 0
        if is_exact and ahead.link != SEED:
            length, arc = behind.at_least + ahead.at_most, wide(metric.halves[2 * ahead.link])
        saving = min(behind.saving, ahead.saving, cost - limits.best)
        is_good = limits.least_plateau <= length <= limits.most_detour * (length - saving)
        if is_good and max(doubt_behind, doubt_ahead) <= CLOSE_ENOUGH * length:
            return length, arc
        if is_exact:
            break
        if doubt_behind > doubt_ahead:
            behind = _halve(metric, trees.backward, via, behind, ROUNDING * cost)
        else:
            ahead = _halve(metric, trees.forward, via, ahead, ROUNDING * cost)
    return 0.0, wide(NO_ARC)


@inlined
def _doubt(metric: CustomizedMetric, extent: Extent) -> float:
    """Negative when there is nothing left to halve."""
    if extent.link == SEED or metric.halves[2 * extent.link + 1] == ORIGINAL:
        return -1.0
    return metric.weight[extent.link]


@inlined
def _halve(metric: CustomizedMetric, paths: LazyTree, via: int, extent: Extent, rounding: float) -> Extent:
    """Ask whether the best path from the root of `paths` to the middle of the link still passes the via node."""
    near, far = metric.halves[2 * extent.link + paths.side], metric.halves[2 * extent.link + 1 - paths.side]
    middle = extent.at_least + metric.weight[near]
    saving = paths.cost[via] + middle - cost_at(metric, paths, _lower_end(metric, near))
    if saving > rounding:
        return Extent(extent.at_least, middle, wide(near), saving)
    return Extent(middle, extent.at_most, wide(far), extent.saving)


@inlined
def _lower_end(metric: CustomizedMetric, link: int) -> int:
    low, count = 0, metric.tree.size
    while count > 1:
        half = count >> 1
        low, count = low + half * (metric.first[2 * (low + half)] <= link), count - half
    return low


@subroutine
def unpack_through(metric: CustomizedMetric, trees: Trees, via: int, arcs: Ints, count: int) -> int:
    """Write the arcs of the route from arcs[count] on, as far as they fit, and return the new count."""
    forward, backward, stack = trees
    rank, size = via, wide(0)
    while forward.link[rank] != SEED:
        stack[size], size, rank = forward.link[rank], size + 1, forward.parent[rank]
    count, rank = unpack_links(metric, stack, size, arcs, count, len(arcs)), via
    while backward.link[rank] != SEED:
        stack[0] = backward.link[rank]
        count = unpack_links(metric, stack, wide(1), arcs, count, len(arcs))
        rank = backward.parent[rank]
    return count


@inlined
def root_of(paths: LazyTree, rank: int) -> int:
    while paths.link[rank] != SEED:
        rank = paths.parent[rank]
    return rank
