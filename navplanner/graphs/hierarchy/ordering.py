"""The order of contraction: nested dissection (George, "Nested Dissection of a Regular Finite Element Mesh", 1973).

A separator splits the graph into cells and is ranked above them. Then the same is done to the cells: a large one
by itself, and small ones in batches that fit the CPU's cache.
"""

from functools import partial

import numpy as np

from navplanner.graphs.hierarchy.cells import Cells, batches, cells_of, cells_without
from navplanner.graphs.hierarchy.separators import find_separators
from navplanner.support.arrays import Ints, adjacency
from navplanner.support.progress import Tally, shown
from navplanner.support.threads import results

# From landmark to landmark. Nearly all of a query's work lies in the top separators, so those get more tries.
TOP_LEVELS, LARGE_CELL, TOP_DIRECTIONS = 7, 1_000, ((0, 1), (1, 0), (2, 3), (3, 2))
DIRECTIONS = ((0, 1),)
LEAST_HUB_DEGREE = 32
NODES_PER_BATCH = 16_000


def undirected(node_count: int, tail: Ints, head: Ints) -> tuple[Ints, Ints]:
    """(first, neighbour): each node's neighbours, ascending, without loops or repeats."""
    apart = tail != head
    tail, head = tail[apart], head[apart]
    return adjacency(node_count, np.concatenate([tail, head]), np.concatenate([head, tail]))


def dissect(node_count: int, tail: Ints, head: Ints, sizes: Ints | None = None) -> Ints:
    """The nodes in the order to contract them. `sizes` counts the states that each stands for."""
    first, neighbour = undirected(node_count, tail, head)
    cells = cells_of(first, neighbour, np.ones(node_count, np.int32) if sizes is None else sizes)
    degree = np.diff(first)
    # A hub brings all nodes within a few hops of each other, which leaves no direction to cut across.
    hubs = np.flatnonzero(degree[cells.original] > max(LEAST_HUB_DEGREE, 10 * len(neighbour) / max(node_count, 1)))
    levels, waiting = [cells.original[hubs]], batches(cells_without(cells, hubs.astype(np.int32)), NODES_PER_BATCH)
    del cells, first, neighbour
    with shown(None, "Ordering the network") as heard:
        tally, level = Tally(heard, _work(node_count)), 0
        while waiting:
            cuts = results(partial(_cut, degree=degree, level=level, tally=tally), waiting)
            levels += [separators for separators, _ in cuts]
            waiting, level = [batch for _, parts in cuts for batch in parts], level + 1
    return np.concatenate(levels[::-1])


def _cut(cells: Cells, degree: Ints, level: int, tally: Tally) -> tuple[Ints, list[Cells]]:
    """Separators in the order to contract them, and the batches that are left. Small cells are cut to the end."""
    levels, count = list[Ints](), len(cells.size)
    is_small = count <= NODES_PER_BATCH
    while len(cells.size) and (is_small or not levels):
        is_top = level + len(levels) < TOP_LEVELS or np.diff(cells.first_node).max() > LARGE_CELL
        removed = find_separators(cells, TOP_DIRECTIONS if is_top else DIRECTIONS)
        separators = cells.original[removed]
        # The best connected go last. They lie on the most shortest paths, so more shortcuts are dropped.
        levels.append(separators[np.argsort(degree[separators], kind="stable")])
        cells = cells_without(cells, removed)
    parts = batches(cells, NODES_PER_BATCH)
    tally.add(_work(count) - sum(_work(len(part.size)) for part in parts))
    return np.concatenate(levels[::-1]), parts


def _work(node_count: int) -> float:
    return node_count * node_count.bit_length()
