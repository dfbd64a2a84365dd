"""The exact cost to one end, worked out only for the nodes that are asked about: a heuristic for A*.

These are CH-Potentials: Strasser and Zeitz, "A Fast and Tight Heuristic for A* in Road Networks", 2021. It is the
sweep of one_to_all.py, down just the branch of the tree that leads to a node.
"""

from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds, best_from_above, climb
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.query import Labels
from navplanner.graphs.hierarchy.structure import DOWN, EliminationTree
from navplanner.native.jit import inlined, subroutine
from navplanner.support.arrays import Floats, Longs

QUERY, CLIMBED_DEPTH, BRANCH_DEPTH = range(3)


class Potentials(NamedTuple):
    """One thread's workspace. One label has the end's climb, and the other the branch last swept."""

    labels: Labels
    cost: Floats
    """By rank. It holds only where `known_in` is the present query, so nothing needs clearing."""
    known_in: Longs
    counters: Longs

    @staticmethod
    def allocate(tree: EliminationTree) -> "Potentials":
        return Potentials(
            Labels.allocate(tree), np.empty(tree.size), np.zeros(tree.size, np.int64), np.zeros(3, np.int64)
        )


@inlined
def aim(metric: CustomizedMetric, potentials: Potentials, seeds: Seeds, end: int) -> None:
    """From now on, give costs to this end."""
    potentials.counters[QUERY] += 1
    potentials.counters[CLIMBED_DEPTH] = climb(metric, DOWN, potentials.labels.backward, seeds, end, metric.weight)
    potentials.counters[BRANCH_DEPTH] = -1


@subroutine
def potential(metric: CustomizedMetric, potentials: Potentials, node: int) -> float:
    tree, climbed, branch = metric.tree, potentials.labels.backward, potentials.labels.forward
    counters, known_in, cost = potentials.counters, potentials.known_in, potentials.cost
    asked = tree.rank[node]
    if known_in[asked] == counters[QUERY]:
        return cost[asked]
    # Go up to where its ancestors part from the last branch, and sweep down from there.
    rank, top = asked, int(tree.depth[asked])
    while top >= 0 and not (top <= counters[BRANCH_DEPTH] and branch.chain[top] == rank):
        branch.chain[top] = rank
        rank, top = tree.parent[rank], top - 1
    for depth in range(top + 1, tree.depth[asked] + 1):
        rank = branch.chain[depth]
        if known_in[rank] != counters[QUERY]:
            known_in[rank], cost[rank] = counters[QUERY], best_from_above(metric, DOWN, branch.cost, rank)[0]
            if depth <= counters[CLIMBED_DEPTH] and climbed.chain[depth] == rank:
                cost[rank] = min(cost[rank], climbed.cost[depth])
        branch.cost[depth] = cost[rank]
    counters[BRANCH_DEPTH] = tree.depth[asked]
    return cost[asked]
