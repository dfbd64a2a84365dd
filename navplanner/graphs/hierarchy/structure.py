"""The part of the hierarchy that does not depend on weights. Here a node is known by its rank."""

from typing import NamedTuple

import numpy as np

from navplanner.errors import BadInput
from navplanner.graphs.hierarchy.ordering import dissect
from navplanner.native.jit import kernel
from navplanner.support.arrays import Ints, Shorts, adjacency, offsets
from navplanner.support.progress import Tally, shown

UP, DOWN = 0, 1

# Road networks need a fraction of these. Past them, plain search is the better use of time and memory.
MAX_SHORTCUTS, MAX_HEIGHT = 150_000_000, 5_000
SHORTCUTS_PER_ARC, SHORTCUTS_ANYWAY = 24, 1_000_000
TRIANGLES_PER_NODE, TRIANGLES_ANYWAY = 15_000, 200_000_000


class NoSeparators(BadInput):
    """The graph is too dense or too random for a hierarchy."""

    def __init__(self) -> None:
        super().__init__("This network is too densely connected for a hierarchy. Route with the astar algorithm.")


class EliminationTree(NamedTuple):
    rank: Ints
    """Of each of the graph's nodes. Ranks run in postorder: v's subtree is lowest_below[v] up to v."""
    parent: Ints
    """`size` for a root."""
    depth: Ints
    lowest_below: Ints
    size: int
    height: int


class Hierarchy(NamedTuple):
    """A shortcut joins a node to an ancestor. It has two directions: 2 * shortcut + UP, and + DOWN."""

    tree: EliminationTree
    first_up: Ints
    upper_depth: Shorts
    """The depth of each shortcut's ancestor. A node's shortcuts start with the nearest."""
    directed_of_arc: Ints
    """-1 for a loop."""


def build_hierarchy(
    node_count: int, tail: Ints, head: Ints, *, order: Ints | None = None, links: tuple[Ints, Ints] | None = None
) -> Hierarchy:
    """`links` pairs nodes that must share a path to the root, so that one search can start from both."""
    if order is None:
        order = dissect(node_count, tail, head)
    with shown(None, "Adding shortcuts") as heard:
        return _contract(tail, head, order, links, Tally(heard, 4))


def _contract(tail: Ints, head: Ints, order: Ints, links: tuple[Ints, Ints] | None, tally: Tally) -> Hierarchy:
    node_count = len(order)
    position = np.empty(node_count, np.int32)
    position[order] = np.arange(node_count, dtype=np.int32)
    first, earlier = _earlier_neighbours(position, [(tail, head)] if links is None else [(tail, head), links])
    tally.add(1)
    tree, rank, by_rank = _elimination_tree(first, earlier, position)
    tally.add(1)
    if tree.height > MAX_HEIGHT:
        raise NoSeparators

    up_count, mark = np.zeros((2, node_count), np.int32)
    walk = (first, earlier, by_rank, rank, tree.parent, tree.depth, mark)
    limit = min(MAX_SHORTCUTS, SHORTCUTS_ANYWAY + SHORTCUTS_PER_ARC * len(tail))
    count = _add_shortcuts(*walk, up_count, np.empty(0, np.int16), limit)
    triangles = np.square(up_count, dtype=np.float64).sum() / 2
    if count > limit or triangles > TRIANGLES_ANYWAY + TRIANGLES_PER_NODE * node_count:
        raise NoSeparators
    tally.add(1)
    first_up, upper_depth = offsets(up_count), np.empty(count, np.int16)
    _add_shortcuts(*walk, first_up.copy(), upper_depth, limit)

    directed_of_arc = np.empty(len(tail), np.int32)
    _locate_arcs(tail, head, tree.rank, tree.depth, first_up, upper_depth, directed_of_arc)
    return Hierarchy(tree, first_up, upper_depth, directed_of_arc)


def _earlier_neighbours(position: Ints, edges: list[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    """(first, earlier), with every node known by its position in the order."""
    one, other = (position[np.concatenate(ends)] for ends in zip(*edges, strict=True))
    later = np.maximum(one, other)
    return adjacency(len(position), later, np.minimum(one, other, out=one))


def _elimination_tree(first: Ints, earlier: Ints, position: Ints) -> tuple[EliminationTree, Ints, Ints]:
    """The tree, the rank at each position, and the reverse. Postorder gives the same shortcuts as the order."""
    size = len(position)
    parent, top, weight, rank, depth = (np.empty(size + 1, np.int32) for _ in range(5))
    _grow_tree(first, earlier, parent, top, weight, rank, depth)
    by_rank = np.empty(size, np.int32)
    by_rank[rank[:size]] = np.arange(size, dtype=np.int32)
    lowest_below = (rank - weight + 1)[by_rank]
    height = int(depth[:size].max(initial=0)) + 1
    tree = EliminationTree(rank[position], rank[parent[by_rank]], depth[by_rank], lowest_below, size, height)
    return tree, rank, by_rank


@kernel
def _grow_tree(first: Ints, earlier: Ints, parent: Ints, top: Ints, weight: Ints, rank: Ints, depth: Ints) -> None:
    """Each node adopts the roots of its earlier neighbours' trees. `weight` is the size of a subtree."""
    size = len(first) - 1
    for node in range(size + 1):
        parent[node] = top[node] = size
        weight[node] = 1
    for node in range(size):
        for arc in range(first[node], first[node + 1]):
            below = earlier[arc]
            while below < node:
                above = top[below]
                top[below] = node  # so that the next walk from here is short
                if above == size:
                    parent[below] = node
                    weight[node] += weight[below]
                below = above
    free_below = top
    rank[size], depth[size], free_below[size] = size, -1, size
    for node in range(size - 1, -1, -1):
        above = parent[node]
        rank[node] = free_below[node] = free_below[above] - 1
        free_below[above] -= weight[node]
        depth[node] = depth[above] + 1


@kernel
def _add_shortcuts(
    first: Ints, earlier: Ints, by_rank: Ints, rank: Ints, parent: Ints, depth: Ints, mark: Ints,
    next_up: Ints, upper_depth: Shorts, limit: int,
) -> int:  # fmt: skip
    """A node has a shortcut from all on the paths up from its lower neighbours.

    With an empty `upper_depth`, only count them.
    """
    count = 0
    for node in range(len(by_rank)):
        mark[node] = node
        for arc in range(first[by_rank[node]], first[by_rank[node] + 1]):
            below = rank[earlier[arc]]
            while below < node and mark[below] != node:
                mark[below] = node
                if len(upper_depth):
                    upper_depth[next_up[below]] = depth[node]
                next_up[below] += 1
                count += 1
                below = parent[below]
        if count > limit:
            break
    return count


@kernel
def _locate_arcs(
    tail: Ints, head: Ints, rank: Ints, depth: Ints, first_up: Ints, upper_depth: Shorts, directed_of_arc: Ints
) -> None:
    for arc in range(len(tail)):
        lower, upper = min(rank[tail[arc]], rank[head[arc]]), max(rank[tail[arc]], rank[head[arc]])
        directed_of_arc[arc] = -1
        if lower != upper:
            shortcut = first_up[lower]
            while upper_depth[shortcut] != depth[upper]:
                shortcut += 1
            directed_of_arc[arc] = 2 * shortcut + (UP if lower == rank[tail[arc]] else DOWN)
