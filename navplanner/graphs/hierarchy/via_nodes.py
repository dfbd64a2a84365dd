"""Via nodes for alternative routes, from the separators that a route has to cross.

After Bacherle, Bläsius and Zündorf, "Separator-Based Alternative Paths in Customizable Contraction Hierarchies".
The ancestors of a node are the separators around it. Most are no use, so each is ranked by the longest plateau that
it could have, and only measured when it comes first.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.lazy_tree import QUERY, LazyTree, cost_at, set_root
from navplanner.graphs.hierarchy.plateaus import NO_ARC, Limits, Trees, is_highest, measure, rough_extent, route_cost
from navplanner.graphs.hierarchy.query import SEED
from navplanner.graphs.hierarchy.structure import EliminationTree
from navplanner.native.jit import inlined, subroutine, wide
from navplanner.support.arrays import Floats, Ints, Longs

NO_VIA = -1
UNMEASURED = -1.0


class Queue(NamedTuple):
    """Unsorted, with what `measure` gave for each via node."""

    via: Ints
    key: Floats
    length: Floats
    arc_out: Ints
    size: Longs


class ViaNodes(NamedTuple):
    """One thread's workspace. The last two hold the number of a query, by rank."""

    trees: Trees
    queue: Queue
    offered_in: Longs
    on_best_in: Longs

    @staticmethod
    def allocate(tree: EliminationTree) -> "ViaNodes":
        (via, arc_out), (key, length) = np.empty((2, tree.size), np.int32), np.empty((2, tree.size))
        queue = Queue(via, key, length, arc_out, np.zeros(1, np.int64))
        return ViaNodes(Trees.allocate(tree), queue, *np.zeros((2, tree.size), np.int64))


@inlined
def is_detour(limits: Limits, cost: float, shared: float) -> bool:
    """Whether the part of a route that it does not share with the best costs too much."""
    return cost - shared > limits.most_detour * (limits.best - shared)


@inlined
def set_roots(metric: CustomizedMetric, vias: ViaNodes, ends: Seeds) -> tuple[int, int]:
    """Start a query from end 0 to end 1, and return their lowest ranks."""
    forward, backward, _ = vias.trees
    source, target = wide(set_root(metric, forward, ends, wide(0))), wide(set_root(metric, backward, ends, wide(1)))
    for paths in (forward, backward):
        cost_at(metric, paths, source)
        cost_at(metric, paths, target)
    vias.queue.size[0] = 0
    return source, target


@inlined
def mark_best(vias: ViaNodes, rank: int) -> None:
    vias.on_best_in[rank] = vias.trees.forward.counters[QUERY]


@subroutine
def offer_ancestors(metric: CustomizedMetric, vias: ViaNodes, rank: int, limits: Limits) -> None:
    """Queue a rank and its ancestors, but for those that were offered before or plainly break the limits."""
    trees, queue, query = vias.trees, vias.queue, vias.trees.forward.counters[QUERY]
    cost_at(metric, trees.forward, rank)
    cost_at(metric, trees.backward, rank)
    while rank < metric.tree.size and vias.offered_in[rank] != query:
        via, rank = rank, metric.tree.parent[rank]
        vias.offered_in[via], cost = query, route_cost(trees, via)
        if not (0 < cost <= limits.most_cost and vias.on_best_in[via] != query and is_highest(trees, via)):
            continue
        longest = rough_extent(trees, trees.forward, via).at_most + rough_extent(trees, trees.backward, via).at_most
        if longest < limits.least_plateau:
            continue
        if not is_detour(limits, cost, _shared(vias, trees.forward, via) + _shared(vias, trees.backward, via)):
            at = queue.size[0]
            queue.via[at], queue.key[at], queue.length[at] = via, _key(cost, longest), UNMEASURED
            queue.size[0] = at + 1


@inlined
def _key(cost: float, plateau_length: float) -> float:
    """The most natural route is a cheap one with a long plateau."""
    return 2 * cost - plateau_length


@inlined
def _shared(vias: ViaNodes, paths: LazyTree, rank: int) -> float:
    """A lower bound on the cost that the path from the root has in common with the best route."""
    while vias.on_best_in[rank] != paths.counters[QUERY]:
        if paths.link[rank] == SEED:
            return 0.0
        rank = paths.parent[rank]
    return max(paths.cost[rank], 0.0)


@subroutine
def take_best(metric: CustomizedMetric, vias: ViaNodes, limits: Limits) -> tuple[int, float, int]:
    """The first via node with a good plateau, or NO_VIA, and what `measure` gave for it."""
    queue = vias.queue
    while queue.size[0] > 0:
        first, least = 0, inf
        for at in range(queue.size[0]):
            if queue.key[at] < least:
                first, least = at, queue.key[at]
        via, length, arc = wide(queue.via[first]), queue.length[first], wide(queue.arc_out[first])
        if length != UNMEASURED:
            _remove(queue, first)
            return via, length, arc
        queue.length[first], queue.arc_out[first] = measure(metric, vias.trees, via, limits)
        queue.key[first] = _key(route_cost(vias.trees, via), queue.length[first])
        if queue.length[first] == 0:
            _remove(queue, first)
    return NO_VIA, 0.0, NO_ARC


@inlined
def _remove(queue: Queue, at: int) -> None:
    last = queue.size[0] = queue.size[0] - 1
    queue.via[at], queue.key[at] = queue.via[last], queue.key[last]
    queue.length[at], queue.arc_out[at] = queue.length[last], queue.arc_out[last]
