"""Put weights on a hierarchy, and keep only the shortcuts that lie on shortest paths."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.structure import DOWN, UP, EliminationTree, Hierarchy
from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.support.arrays import Floats, Ints, Longs
from navplanner.support.threads import share_out

ORIGINAL = -1
# Sums that differ only by rounding count as ties, and a tie never removes anything.
CLEARLY_LESS = 1 - 1e-12


class CustomizedMetric(NamedTuple):
    """What queries search. The links of node v on `side` start at first[2 * v + side].

    An UP link leads from v to an ancestor, and a DOWN link from an ancestor to v.
    """

    tree: EliminationTree
    first: Ints
    upper_depth: Ints
    weight: Floats
    lower_depth: Ints
    halves: Ints
    """Two for each link: the links it stands for, in order of travel, or the graph's arc and ORIGINAL."""


class Shortcuts(NamedTuple):
    """By directed shortcut, which is 2 * shortcut + UP or + DOWN. Those that are kept become links."""

    cost: Floats
    """Of the best path that passes only lower nodes."""
    halves: Longs
    """The two directed shortcuts, or the arc and ORIGINAL, that the path consists of, packed."""
    link: Ints
    """Whether it is kept, and later its number as a link."""


class Workspace(NamedTuple):
    """One thread's notes on the ancestors of the node in hand, by depth. They stay in the CPU's cache."""

    between: Floats
    halves_between: Longs
    shortest: Floats

    @staticmethod
    def allocate(height: int) -> "Workspace":
        return Workspace(np.full(2 * height**2, inf), np.empty(height**2, np.int64), np.empty(height))


def customize(hierarchy: Hierarchy, arc_weight: Floats) -> CustomizedMetric:
    """Two threads each take half of the ranks. Only the nodes with descendants in both halves are done twice."""
    size, tree = 2 * len(hierarchy.upper_depth), hierarchy.tree
    structure = Pinned(hierarchy)
    shortcuts = Pinned(Shortcuts(np.full(size, inf), np.empty(size, np.int64), np.zeros(size, np.int32)))
    lower_workspace, upper_workspace = (Pinned(Workspace.allocate(tree.height)) for _ in range(2))
    shared, middle = (structure.address, shortcuts.address), tree.size // 2
    lower, upper = np.split(np.arange(tree.size, dtype=np.int32), [middle])
    spanning = upper[tree.lowest_below[middle:] < middle]

    _weigh_arcs(*shared, arc_weight)
    tasks = [(upper_workspace.address, upper, middle), (lower_workspace.address, lower, 0)]
    share_out(lambda task: _weigh_from_below(*shared, task[0], task[1], task[2]), tasks)
    _weigh_from_below(*shared, lower_workspace.address, spanning, 0)
    halves_to_prune = [(upper_workspace.address, upper), (lower_workspace.address, np.concatenate([lower, spanning]))]
    share_out(lambda task: _prune_from_above(*shared, *task), halves_to_prune)

    count = np.count_nonzero(shortcuts.record.link)
    upper_depth, lower_depth = np.empty((2, count), np.int32)
    first, halves = np.empty(2 * tree.size + 1, np.int32), np.empty(2 * count, np.int32)
    metric = Pinned(CustomizedMetric(tree, first, upper_depth, np.empty(count), lower_depth, halves))
    _collect_links(*shared, metric.address)
    return metric.record


@inlined
def _pack(before: int, after: int) -> int:
    return (before << 32) + (after - ORIGINAL)


@inlined
def _unpack(halves: int) -> tuple[int, int]:
    return halves >> 32, (halves & 0xFFFFFFFF) + ORIGINAL


@kernel
def _weigh_arcs(hierarchy: Address[Hierarchy], shortcuts: Address[Shortcuts], arc_weight: Floats) -> None:
    _, _, _, directed_of_arc = unpin(hierarchy, Hierarchy)
    cost, halves, _ = unpin(shortcuts, Shortcuts)
    for arc in range(len(arc_weight)):
        directed = directed_of_arc[arc]
        if directed >= 0 and arc_weight[arc] < cost[directed]:
            cost[directed], halves[directed] = arc_weight[arc], _pack(arc, ORIGINAL)


@kernel
def _weigh_from_below(
    hierarchy: Address[Hierarchy],
    shortcuts: Address[Shortcuts],
    workspace: Address[Workspace],
    nodes: Ints,
    lowest_known: int,
) -> None:
    """From the leaves up, each node takes the offers made to it, then offers its ancestors a path through itself."""
    tree, first_up, upper_depth, _ = unpin(hierarchy, Hierarchy)
    cost, halves, _ = unpin(shortcuts, Shortcuts)
    offers, offered_halves, _ = unpin(workspace, Workspace)
    height = tree.height
    for node in nodes:
        start, stop, depth = first_up[node], first_up[node + 1], tree.depth[node]
        for shortcut in range(start, stop):
            above = upper_depth[shortcut]
            up, down = depth * height + above, above * height + depth
            for directed, cell in ((2 * shortcut + UP, up), (2 * shortcut + DOWN, down)):
                if offers[cell] < cost[directed]:
                    cost[directed], halves[directed] = offers[cell], offered_halves[cell]
                offers[cell] = inf
        if tree.lowest_below[node] < lowest_known:
            continue  # the other thread has offers for it too
        for arriving in range(start, stop):
            directed_in, row = 2 * arriving + DOWN, upper_depth[arriving] * height
            cost_in = cost[directed_in]
            if cost_in == inf:
                continue
            for leaving in range(start, stop):
                cell, total = row + upper_depth[leaving], cost_in + cost[2 * leaving + UP]
                if total < offers[cell]:
                    offers[cell], offered_halves[cell] = total, _pack(directed_in, 2 * leaving + UP)


@kernel
def _prune_from_above(
    hierarchy: Address[Hierarchy], shortcuts: Address[Shortcuts], workspace: Address[Workspace], nodes: Ints
) -> None:
    """From the root down, find the true distances to ancestors, and mark the shortcuts that achieve them."""
    tree, first_up, upper_depth, _ = unpin(hierarchy, Hierarchy)
    cost, halves, needed = unpin(shortcuts, Shortcuts)
    distance, _, shortest = unpin(workspace, Workspace)
    height = tree.height
    for node in nodes[::-1]:
        start, stop, depth = first_up[node], first_up[node + 1], tree.depth[node]
        for side in range(2):
            for shortcut in range(start, stop):
                shortest[shortcut - start] = cost[2 * shortcut + side]
            for first_hop in range(start, stop):
                hop_cost = cost[2 * first_hop + side]
                if not _achieves(hop_cost, shortest[first_hop - start]):
                    continue  # no shortest path starts with a detour
                row = (side * height + upper_depth[first_hop]) * height
                for shortcut in range(start, stop):
                    total, known = (hop_cost + distance[row + upper_depth[shortcut]], shortest[shortcut - start])
                    shortest[shortcut - start] = total if total < known else known

            distance[(side * height + depth) * height + depth] = 0
            for shortcut in range(start, stop):
                directed, above, true_cost = 2 * shortcut + side, upper_depth[shortcut], shortest[shortcut - start]
                distance[(side * height + depth) * height + above] = true_cost
                distance[((1 - side) * height + above) * height + depth] = true_cost
                if needed[directed] or _achieves(cost[directed], true_cost):
                    needed[directed] = 1
                    before, after = _unpack(halves[directed])
                    if after != ORIGINAL:
                        needed[before] = needed[after] = 1


@inlined
def _achieves(cost: float, shortest: float) -> bool:
    return (cost < inf) & (cost * CLEARLY_LESS <= shortest)


@kernel
def _collect_links(
    hierarchy_address: Address[Hierarchy], shortcuts_address: Address[Shortcuts], metric: Address[CustomizedMetric]
) -> None:
    """Copy the marked shortcuts. Halves are lower than their whole, so they are numbered before it."""
    hierarchy, shortcuts = unpin(hierarchy_address, Hierarchy), unpin(shortcuts_address, Shortcuts)
    tree, first, upper_depth, weight, lower_depth, halves = unpin(metric, CustomizedMetric)
    link = first[0] = 0
    for node in range(tree.size):
        for side in range(2):
            for shortcut in range(hierarchy.first_up[node], hierarchy.first_up[node + 1]):
                directed = 2 * shortcut + side
                if shortcuts.link[directed]:
                    shortcuts.link[directed] = link
                    upper_depth[link], lower_depth[link] = hierarchy.upper_depth[shortcut], tree.depth[node]
                    weight[link] = shortcuts.cost[directed]
                    before, after = _unpack(shortcuts.halves[directed])
                    if after != ORIGINAL:
                        before, after = shortcuts.link[before], shortcuts.link[after]
                    halves[2 * link], halves[2 * link + 1] = before, after
                    link += 1
            first[2 * node + side + 1] = link


def link_totals(metric: CustomizedMetric, arc_value: Floats) -> Floats:
    """Add up another quantity, such as distance, along the arcs that each link stands for."""
    totals = np.empty(len(metric.weight))
    _add_halves(metric.halves, arc_value, totals)
    return totals


@kernel
def _add_halves(halves: Ints, arc_value: Floats, totals: Floats) -> None:
    for link in range(len(totals)):
        before, after = halves[2 * link], halves[2 * link + 1]
        totals[link] = arc_value[before] if after == ORIGINAL else totals[before] + totals[after]
