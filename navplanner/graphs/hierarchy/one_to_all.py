"""From one end to every node, or back: climb the tree, then sweep all of it from the roots down."""

from math import inf

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds, best_from_above, climb
from navplanner.graphs.hierarchy.customization import Overlay
from navplanner.graphs.hierarchy.query import Labels
from navplanner.graphs.hierarchy.structure import DOWN, UP
from navplanner.runtime.arrays import Floats
from navplanner.runtime.jit import kernel
from navplanner.runtime.pinning import Pinned, unpin


def one_to_all(overlay: Pinned[Overlay], end: Seeds, link_value: Floats, *, towards: bool = False) -> Floats:
    """For each node, the sum of `link_value` along the cheapest path from `end` to it, or from it `towards` the end."""
    tree = overlay.record.tree
    labels, seeds, by_rank = Pinned(Labels.allocate(tree)), Pinned(end), np.empty(tree.size)
    _sweep(overlay.address, labels.address, seeds.address, DOWN if towards else UP, link_value, by_rank)
    return by_rank[tree.rank]


@kernel
def _sweep(
    overlay_address: int, labels_address: int, seeds: int, side: int, link_value: Floats, by_rank: Floats
) -> None:
    overlay = unpin(overlay_address, Overlay)
    climbed, above, _ = unpin(labels_address, Labels)
    deepest = climb(overlay, side, climbed, unpin(seeds, Seeds), 0, link_value)
    # In reverse postorder, the last node seen at each smaller depth is an ancestor.
    for rank in range(overlay.tree.size - 1, -1, -1):
        depth = overlay.tree.depth[rank]
        cost, link = best_from_above(overlay, side, above.cost, rank)
        value = above.value[overlay.upper_depth[link]] + link_value[link] if cost < inf else inf
        if depth <= deepest and climbed.chain[depth] == rank and climbed.cost[depth] < cost:
            cost, value = climbed.cost[depth], climbed.value[depth]
        above.cost[depth] = cost
        above.value[depth] = by_rank[rank] = value
