"""The loop, compiled for graphs."""

from typing import NamedTuple

import numpy as np

from navplanner.graphs.positions import Positions
from navplanner.graphs.problem import Arcs, GraphProblem, graph_problem
from navplanner.native.jit import inlined, kernel, with_methods
from navplanner.native.pinning import Address, unpin
from navplanner.native.stack import four_counters
from navplanner.search.arrays.frontiers import FineRingFrontier
from navplanner.search.arrays.run import BY_COST, SearchWorkspace, run_search
from navplanner.search.loop import search
from navplanner.support.arrays import Floats, Ints, Longs

with_methods(Positions)
with_methods(GraphProblem)
inlined(graph_problem)

EVERYWHERE = -1
SECTORS = 64
LEAST_SLOTS_AN_ARC = 16
"""For the median arc. With fewer, as where one arc costs far more than the rest, ranks crowd the ring."""
MOST_SLOTS_AN_ESTIMATE = 2.0**48
"""Beyond this, rounding could throw a rank out of the ring."""


class GraphWorkspace(NamedTuple):
    """Dijkstra and A* try a ring first, which gives the heap's order sooner. A `scale` of 0 rules it out."""

    search: SearchWorkspace
    links: Ints
    ranks: Floats
    occupied: Longs
    scale: float
    most_waiting: int

    @staticmethod
    def allocate(arcs: Arcs, scale: float) -> "GraphWorkspace":
        count = len(arcs.head)
        ring = FineRingFrontier.storage(SECTORS, 2 * count + 1, np.float64)
        return GraphWorkspace(SearchWorkspace.allocate(len(arcs.first_out) - 1, count), *ring, scale, count + 1)


def ring_scale(weight: Floats) -> float:
    """An arc raises a rank by its weight, and by at most as much again through the estimate."""
    usable = weight[(weight > 0) & (weight < np.inf)]
    if not len(usable):
        return 0.0
    scale = FineRingFrontier.scale_for(SECTORS, 2 * float(usable.max()))
    median = float(np.quantile(usable, 0.5, method="lower"))  # the mean of two could overflow
    return scale if LEAST_SLOTS_AN_ARC <= scale * median < np.inf else 0.0


@kernel
def search_graph(
    arcs: Address[Arcs], positions: Address[Positions], workspace: Address[GraphWorkspace],
    frontier: int, start: int, goal: int, path: Ints,
) -> int:  # fmt: skip
    """Write the arcs found to path[1:], and return the number of states on the path, or 0 for no path.

    A goal of EVERYWHERE explores all that can be reached.
    """
    space, links, ranks, occupied, scale, most_waiting = unpin(workspace, GraphWorkspace)
    problem, tree = graph_problem(unpin(arcs, Arcs), unpin(positions, Positions), start, goal), space.tree
    if frontier == BY_COST and scale > 0 and problem.estimate(start) * scale < MOST_SLOTS_AN_ESTIMATE:
        ring = FineRingFrontier(links, ranks, occupied, SECTORS, scale, most_waiting, four_counters(), four_counters())
        ring.start_at(problem.estimate(start))
        tree.reset(True)
        problem.seed(ring, tree)
        if search(problem, ring, tree):
            return tree.write_actions(goal, path)
        if not ring.gave_up():
            return 0
    return tree.write_actions(goal, path) if run_search(problem, space, frontier) else 0
