"""Put weights on a hierarchy, and keep only the shortcuts that lie on shortest paths.

Most shortcuts are dropped, so they only ever get a cost. The few that are kept, the links, are then weighed again
to learn what each stands for. That way the work needs little more memory than its result.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.structure import DOWN, UP, EliminationTree, Hierarchy
from navplanner.native.jit import inlined, kernel, wide
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.support.arrays import Floats, Ints, Longs, Shorts
from navplanner.support.progress import Tally, shown
from navplanner.support.threads import share_out

ORIGINAL = -1
NODES_PER_CALL = 100_000
# Sums that differ only by rounding count as ties, and a tie never removes anything.
CLEARLY_LESS = 1 - 1e-12


class CustomizedMetric(NamedTuple):
    """What queries search. The links of node v on `side` start at first[2 * v + side].

    An UP link leads from v to an ancestor, and a DOWN link from an ancestor to v.
    """

    tree: EliminationTree
    first: Ints
    upper_depth: Shorts
    weight: Floats
    lower_depth: Shorts
    halves: Ints
    """Two for each link: the links it stands for, in order of travel, or the graph's arc and ORIGINAL."""


class Shortcuts(NamedTuple):
    hierarchy: Hierarchy
    cost: Floats
    """By directed shortcut: that of the best path that passes only lower nodes. It becomes inf when dropped."""


class Workspace(NamedTuple):
    """One thread's notes on the ancestors of the node in hand, by depth. They stay in the CPU's cache."""

    between: Floats
    halves_between: Longs
    shortest: Floats

    @staticmethod
    def allocate(height: int) -> "Workspace":
        return Workspace(np.full(2 * height**2, inf), np.empty(height**2, np.int64), np.empty(height))


class Passes:
    """Through the tree, where two threads each take half of the ranks. Nodes that span both halves are done twice."""

    def __init__(self, tree: EliminationTree, tally: Tally) -> None:
        self._height, self._middle, self._tally = tree.height, tree.size // 2, tally
        self._lower, self._upper = np.split(np.arange(tree.size, dtype=np.int32), [self._middle])
        self._spanning = self._upper[tree.lowest_below[self._middle :] < self._middle]

    def up(self, visit: Callable[[Address[Workspace], Ints, int], None]) -> None:
        """`visit` also gets the lowest rank that its thread has seen."""
        lower, upper = (Pinned(Workspace.allocate(self._height)) for _ in range(2))
        self._run(visit, (upper, self._upper, self._middle), (lower, self._lower, 0))
        visit(lower.address, self._spanning, 0)

    def down(self, visit: Callable[[Address[Workspace], Ints], None]) -> None:
        halves = self._upper, np.concatenate([self._lower, self._spanning])
        self._run(visit, *((Pinned(Workspace.allocate(self._height)), nodes[::-1].copy()) for nodes in halves))

    def _run(self, visit: Callable[..., None], *tasks: tuple[Any, ...]) -> None:
        def run(task: tuple[Any, ...]) -> None:
            workspace, nodes, *others = task
            for start in range(0, len(nodes), NODES_PER_CALL):
                visit(workspace.address, some := nodes[start : start + NODES_PER_CALL], *others)
                self._tally.add(len(some))

        share_out(run, tasks)


def customize(hierarchy: Hierarchy, arc_weight: Floats) -> CustomizedMetric:
    with shown(None, "Weighing the network") as heard:
        passes, structure = Passes(hierarchy.tree, Tally(heard, 3 * hierarchy.tree.size)), Pinned(hierarchy)
        first, upper_depth, link_of_arc = _useful_links(hierarchy, arc_weight, passes)
        count = len(upper_depth)
        weight, lower_depth, halves = np.full(count, inf), np.empty(count, np.int16), np.empty(2 * count, np.int32)
        metric = Pinned(CustomizedMetric(hierarchy.tree, first, upper_depth, weight, lower_depth, halves))
        _weigh_arcs(link_of_arc, arc_weight, weight, halves)
        del link_of_arc
        passes.up(partial(_weigh_links, structure.address, metric.address))
    return metric.record


def _useful_links(hierarchy: Hierarchy, arc_weight: Floats, passes: Passes) -> tuple[Ints, Shorts, Ints]:
    """`first` and `upper_depth` of the metric, and the link that each arc lies on, or -1."""
    cost, first = np.full(2 * len(hierarchy.upper_depth), inf), np.zeros(2 * hierarchy.tree.size + 1, np.int32)
    shortcuts = Pinned(Shortcuts(hierarchy, cost))
    _weigh_arcs(hierarchy.directed_of_arc, arc_weight, cost, first[:0])
    passes.up(partial(_weigh_shortcuts, shortcuts.address))
    passes.down(partial(_prune, shortcuts.address))
    # Pages that are never touched cost no memory.
    upper_depth, link_of_arc = np.empty(len(cost), np.int16), np.empty_like(hierarchy.directed_of_arc)
    _number_links(shortcuts.address, first, upper_depth, link_of_arc)
    return first, upper_depth[: first[-1]], link_of_arc


@kernel
def _weigh_arcs(slot_of_arc: Ints, arc_weight: Floats, weight: Floats, halves: Ints) -> None:
    """Put the lightest arc in each slot, and note which it is unless `halves` is empty."""
    for arc in range(len(arc_weight)):
        slot = slot_of_arc[arc]
        if slot >= 0 and arc_weight[arc] < weight[slot]:
            weight[slot] = arc_weight[arc]
            if len(halves):
                halves[2 * slot], halves[2 * slot + 1] = arc, ORIGINAL


@kernel
def _weigh_shortcuts(
    shortcuts: Address[Shortcuts], workspace: Address[Workspace], nodes: Ints, lowest_known: int
) -> None:
    """From the leaves up, each node takes the offers made to it, then offers its ancestors a path through itself."""
    (tree, first_up, upper_depth, _), cost = unpin(shortcuts, Shortcuts)
    offers, height = unpin(workspace, Workspace).between, tree.height
    for node in nodes:
        start, stop, depth = first_up[node], first_up[node + 1], tree.depth[node]
        for shortcut in range(start, stop):
            above = upper_depth[shortcut]
            up, down = depth * height + above, above * height + depth
            cost[2 * shortcut + UP], offers[up] = _least(offers[up], cost[2 * shortcut + UP]), inf
            cost[2 * shortcut + DOWN], offers[down] = _least(offers[down], cost[2 * shortcut + DOWN]), inf
        if tree.lowest_below[node] < lowest_known:
            continue  # the other thread has offers for it too
        for arriving in range(start, stop):
            cost_in, row = cost[2 * arriving + DOWN], upper_depth[arriving] * height
            if cost_in < inf:
                for leaving in range(start, stop):
                    cell = row + upper_depth[leaving]
                    offers[cell] = _least(cost_in + cost[2 * leaving + UP], offers[cell])


@kernel
def _prune(shortcuts: Address[Shortcuts], workspace: Address[Workspace], nodes: Ints) -> None:
    """From the root down, find the true distances to ancestors, and drop the shortcuts that do not achieve them.

    Both threads may do that to one node at once. A dropped shortcut is on no shortest path, so they agree.
    """
    (tree, first_up, upper_depth, _), cost = unpin(shortcuts, Shortcuts)
    distance, _, shortest = unpin(workspace, Workspace)
    height = tree.height
    for node in nodes:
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
                    total = hop_cost + distance[row + upper_depth[shortcut]]
                    shortest[shortcut - start] = _least(total, shortest[shortcut - start])

            distance[(side * height + depth) * height + depth] = 0
            for shortcut in range(start, stop):
                directed, above, true_cost = 2 * shortcut + side, upper_depth[shortcut], shortest[shortcut - start]
                distance[(side * height + depth) * height + above] = true_cost
                distance[((1 - side) * height + above) * height + depth] = true_cost
                cost[directed] = cost[directed] if _achieves(cost[directed], true_cost) else inf


@inlined
def _least(one: float, other: float) -> float:
    """One instruction, which `min` is not."""
    return one if one < other else other


@inlined
def _achieves(cost: float, shortest: float) -> bool:
    return (cost < inf) & (cost * CLEARLY_LESS <= shortest)


@kernel
def _number_links(shortcuts: Address[Shortcuts], first: Ints, link_depth: Shorts, link_of_arc: Ints) -> None:
    """The costs have served, so each gives its place to the number of its link."""
    (tree, first_up, upper_depth, directed_of_arc), cost = unpin(shortcuts, Shortcuts)
    link = 0
    for node in range(tree.size):
        for side in range(2):
            for shortcut in range(first_up[node], first_up[node + 1]):
                is_kept = cost[2 * shortcut + side] < inf
                link_depth[link], cost[2 * shortcut + side] = upper_depth[shortcut], is_kept * (link + 1) - 1
                link += is_kept
            first[2 * node + side + 1] = link
    for arc in range(len(link_of_arc)):
        link_of_arc[arc] = cost[directed_of_arc[arc]] if directed_of_arc[arc] >= 0 else -1


@kernel
def _weigh_links(
    hierarchy_address: Address[Hierarchy], metric: Address[CustomizedMetric], workspace: Address[Workspace],
    nodes: Ints, lowest_known: int,
) -> None:  # fmt: skip
    """As `_weigh_shortcuts`, with the halves. Those of a shortest path are shortest paths, so they were kept."""
    hierarchy = unpin(hierarchy_address, Hierarchy)
    tree, first, upper_depth, weight, lower_depth, halves = unpin(metric, CustomizedMetric)
    offers, offered_halves, _ = unpin(workspace, Workspace)
    height = tree.height
    for node in nodes:
        start, middle, stop, depth = first[2 * node], first[2 * node + 1], first[2 * node + 2], tree.depth[node]
        for link in range(start, stop):
            above, lower_depth[link] = upper_depth[link], depth
            cell = depth * height + above if link < middle else above * height + depth
            if offers[cell] < weight[link]:
                weight[link], both = offers[cell], offered_halves[cell]
                halves[2 * link], halves[2 * link + 1] = both >> 32, both & 0xFFFFFFFF
            elif weight[link] == inf:  # it was kept for a tie within rounding, and no search will take it
                halves[2 * link], halves[2 * link + 1] = 0, ORIGINAL
        for shortcut in range(hierarchy.first_up[node], hierarchy.first_up[node + 1]):
            above = hierarchy.upper_depth[shortcut]
            offers[depth * height + above] = offers[above * height + depth] = inf
        if tree.lowest_below[node] < lowest_known:
            continue
        for arriving in range(middle, stop):
            cost_in, row = weight[arriving], upper_depth[arriving] * height
            for leaving in range(start, middle):
                cell, total = row + upper_depth[leaving], cost_in + weight[leaving]
                known, both = offers[cell], offered_halves[cell]
                offered_halves[cell] = wide(arriving) << 32 | leaving if total < known else both
                offers[cell] = _least(total, known)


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
