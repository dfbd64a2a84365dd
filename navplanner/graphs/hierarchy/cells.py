"""What is left of a graph at one level of dissection, and directions across it that need no coordinates."""

from typing import NamedTuple

import numpy as np

from navplanner.native.jit import kernel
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
    first_node, first_arc = np.zeros((2, count + 1), np.int32)
    neighbour, old = np.empty_like(graph.neighbour), np.empty(count, np.int32)
    cell_count = _renumber(graph, number, old, first_node, first_arc, neighbour)
    first_node, neighbour = first_node[: cell_count + 1], neighbour[: first_arc[-1]]
    return Cells(first_node, first_arc, neighbour, graph.size[old], graph.original[old])


@kernel
def _renumber(graph: Cells, number: Ints, old: Ints, first_node: Ints, first_arc: Ints, neighbour: Ints) -> int:
    cell_count = node = count = arc_count = 0
    for root in range(len(number)):
        if number[root] != UNSEEN:
            continue
        number[root], old[count] = count, root
        count += 1
        while node < count:
            for arc in range(graph.first_arc[old[node]], graph.first_arc[old[node] + 1]):
                other = graph.neighbour[arc]
                if number[other] == UNSEEN:
                    number[other], old[count] = count, other
                    count += 1
                if number[other] != REMOVED:
                    neighbour[arc_count] = number[other]
                    arc_count += 1
            node += 1
            first_arc[node] = arc_count
        cell_count += 1
        first_node[cell_count] = count
    return cell_count


def hops_from_landmarks(cells: Cells, count: int) -> Ints:
    """A row for each landmark. Every cell has its own, each as far as can be from those before it."""
    hops = np.full((count, len(cells.size)), UNSEEN, np.int32)
    # Higher numbers are farther from the cell's first node, which picks the first landmark.
    remoteness, queue = np.arange(len(cells.size), dtype=np.int32), np.empty(len(cells.size), np.int32)
    for landmark, row in enumerate(hops):
        _count_hops(cells, remoteness, row, queue)
        remoteness = np.minimum(remoteness, row) if landmark else row
    return hops


@kernel
def _count_hops(cells: Cells, remoteness: Ints, hops: Ints, queue: Ints) -> None:
    for cell in range(len(cells.first_node) - 1):
        start, stop = cells.first_node[cell], cells.first_node[cell + 1]
        landmark = start
        for node in range(start, stop):
            if remoteness[node] > remoteness[landmark]:
                landmark = node
        queue[start], hops[landmark], end = landmark, 0, start + 1
        for position in range(start, stop):
            node = queue[position]
            for arc in range(cells.first_arc[node], cells.first_arc[node + 1]):
                other = cells.neighbour[arc]
                if hops[other] == UNSEEN:
                    queue[end], hops[other] = other, hops[node] + 1
                    end += 1
