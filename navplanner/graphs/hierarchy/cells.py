"""What is left of a graph at one level of dissection, and directions across it that need no coordinates."""

from typing import NamedTuple

import numpy as np

from navplanner.native.jit import kernel
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.support.arrays import Ints

UNSEEN, REMOVED = -1, -2


class Cells(NamedTuple):
    """An undirected graph. Each connected part, a cell, is numbered consecutively and breadth first."""

    first_node: Ints
    first_arc: Ints
    neighbour: Ints
    size: Ints
    """What it costs to put each node in a separator."""
    original: Ints
    """Each node's number in the whole graph."""


def cells_of(first_arc: Ints, neighbour: Ints, size: Ints) -> Cells:
    """The cells of a whole graph."""
    nodes = np.arange(len(size), dtype=np.int32)
    return cells_without(Cells(nodes[:0], first_arc, neighbour, size, nodes), nodes[:0])


def cells_without(graph: Cells, removed: Ints) -> Cells:
    """The cells that the other nodes fall into."""
    number = np.full(len(graph.size), UNSEEN, np.int32)
    number[removed] = REMOVED
    count = len(number) - len(removed)
    (first_node, first_arc), (size, original, old) = np.zeros((2, count + 1), np.int32), np.empty((3, count), np.int32)
    before, after = Pinned(graph), Pinned(Cells(first_node, first_arc, np.empty_like(graph.neighbour), size, original))
    cell_count = _renumber(before.address, after.address, number, old)
    return Cells(first_node[: cell_count + 1], first_arc, after.record.neighbour[: first_arc[-1]], size, original)


def batches(cells: Cells, most_nodes: int) -> list[Cells]:
    """Runs of cells with at most so many nodes together. A larger cell is alone."""
    found, cell = [], 0
    while cell < len(cells.first_node) - 1:
        start = cells.first_node[cell]
        end = max(cell + 1, int(cells.first_node.searchsorted(start + most_nodes, "right")) - 1)
        first_node, stop = cells.first_node[cell : end + 1] - start, cells.first_node[end]
        first_arc = cells.first_arc[start : stop + 1]
        neighbour = cells.neighbour[first_arc[0] : first_arc[-1]] - start
        by_node = cells.size[start:stop].copy(), cells.original[start:stop].copy()
        found.append(Cells(first_node, first_arc - first_arc[0], neighbour, *by_node))
        cell = end
    return found


@kernel
def _renumber(graph_address: Address[Cells], cells_address: Address[Cells], number: Ints, old: Ints) -> int:
    """Fill the cells, and return how many there are."""
    graph, (first_node, first_arc, neighbour, size, original) = unpin(graph_address, Cells), unpin(cells_address, Cells)
    cell_count = node = count = arc_count = 0
    for root in range(len(number)):
        if number[root] != UNSEEN:
            continue
        number[root], old[count] = count, root
        count += 1
        while node < count:
            for arc in range(graph.first_arc[old[node]], graph.first_arc[old[node] + 1]):
                other = np.uint32(graph.neighbour[arc])
                if number[other] == UNSEEN:
                    number[other], old[count] = count, other
                    count += 1
                if number[other] != REMOVED:
                    neighbour[arc_count] = number[other]
                    arc_count += 1
            size[node], original[node] = graph.size[old[node]], graph.original[old[node]]
            node += 1
            first_arc[node] = arc_count
        cell_count += 1
        first_node[cell_count] = count
    return cell_count


def hops_from_landmarks(cells: Cells, count: int) -> Ints:
    """A row for each landmark. Every cell has its own, each as far as can be from those before it."""
    hops = np.full((count, len(cells.size)), UNSEEN, np.int32)
    # Higher numbers are farther from the cell's first node, which picks the first landmark.
    remoteness, queue = np.arange(len(cells.size), dtype=np.int32), np.empty(len(cells.size) + 1, np.int32)
    pinned = Pinned(cells)
    for landmark, row in enumerate(hops):
        _count_hops(pinned.address, len(cells.first_node) - 1, remoteness, row, queue)
        remoteness = np.minimum(remoteness, row) if landmark else row
    return hops


@kernel
def _count_hops(address: Address[Cells], cell_count: int, remoteness: Ints, hops: Ints, queue: Ints) -> None:
    cells = unpin(address, Cells)
    for cell in range(cell_count):
        start, stop = cells.first_node[cell], cells.first_node[cell + 1]
        landmark = start
        for node in range(start, stop):
            if remoteness[node] > remoteness[landmark]:
                landmark = node
        queue[start], hops[landmark], end = landmark, 0, start + 1
        for position in range(start, stop):
            node = queue[position]
            further = hops[node] + 1
            for arc in range(cells.first_arc[node], cells.first_arc[node + 1]):
                # Without a branch, which the CPU would often mispredict.
                other = np.uint32(cells.neighbour[arc])
                is_new = hops[other] == UNSEEN
                queue[np.uint32(end)], hops[other] = other, hops[other] + is_new * (further - UNSEEN)
                end += is_new
