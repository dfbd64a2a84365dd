"""From one end to every node, or back: climb the tree, then sweep it from the roots down.

This is PHAST: Delling, Goldberg, Nowatzyk and Werneck, "Hardware-Accelerated Shortest Path Trees", 2011.
"""

from math import inf

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds, best_from_above, climb
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.query import Labels
from navplanner.graphs.hierarchy.structure import DOWN, UP, Hierarchy
from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.support.arrays import Floats

SUBTREE_WORTH_A_TEST = 64


def one_to_all(
    hierarchy: Hierarchy, metric: Pinned[CustomizedMetric], end: Seeds, link_value: Floats, *,
    towards: bool, limit: float,
) -> Floats:  # fmt: skip
    """For each node, the sum of `link_value` along the cheapest path from `end` to it, or from it `towards` the end.

    A sum above `limit` may be given as inf.
    """
    tree = hierarchy.tree
    structure, labels, seeds = Pinned(hierarchy), Pinned(Labels.allocate(tree)), Pinned(end)
    addresses, by_rank = (structure.address, metric.address, labels.address, seeds.address), np.full(tree.size, inf)
    _sweep(*addresses, DOWN if towards else UP, link_value, float(limit), by_rank)
    return by_rank.take(tree.rank)


@inlined
def _is_out_of_reach(hierarchy: Hierarchy, value_by_depth: Floats, rank: int, limit: float) -> bool:
    """Every path into a subtree passes an ancestor that its top node has a shortcut to."""
    if rank - hierarchy.tree.lowest_below[rank] < SUBTREE_WORTH_A_TEST:
        return False
    for shortcut in range(hierarchy.first_up[rank], hierarchy.first_up[rank + 1]):
        if value_by_depth[hierarchy.upper_depth[shortcut]] <= limit:
            return False
    return True


@kernel
def _sweep(
    hierarchy_address: Address[Hierarchy], metric_address: Address[CustomizedMetric], labels_address: Address[Labels],
    seeds: Address[Seeds], side: int, link_value: Floats, limit: float, by_rank: Floats,
) -> None:  # fmt: skip
    hierarchy, metric = unpin(hierarchy_address, Hierarchy), unpin(metric_address, CustomizedMetric)
    climbed, above, _ = unpin(labels_address, Labels)
    deepest = climb(metric, side, climbed, unpin(seeds, Seeds), 0, link_value)
    # In reverse postorder, the last node seen at each smaller depth is an ancestor.
    rank = metric.tree.size - 1
    while rank >= 0:
        depth = metric.tree.depth[rank]
        was_climbed = depth <= deepest and climbed.chain[depth] == rank
        if not was_climbed and _is_out_of_reach(hierarchy, above.value, rank, limit):
            rank = metric.tree.lowest_below[rank] - 1
            continue
        cost, link = best_from_above(metric, side, above.cost, rank)
        value = above.value[metric.upper_depth[link]] + link_value[link] if cost < inf else inf
        if was_climbed and climbed.cost[depth] < cost:
            cost, value = climbed.cost[depth], climbed.value[depth]
        above.cost[depth] = cost
        above.value[depth] = by_rank[rank] = value
        rank -= 1
