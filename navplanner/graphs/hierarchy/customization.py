"""Put weights on a hierarchy, and keep only the shortcuts that lie on shortest paths."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.structure import DOWN, UP, EliminationTree, Hierarchy
from navplanner.runtime.arrays import Floats, Ints, Longs
from navplanner.runtime.jit import inlined, kernel
from navplanner.runtime.pinning import Pinned, unpin

ORIGINAL = -1
# Sums that differ only by rounding count as ties, and a tie never removes anything.
CLEARLY_LESS = 1 - 1e-12


class Overlay(NamedTuple):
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


class Draft(NamedTuple):
    """The first three are by way."""

    cost: Floats
    """Of the best path that passes only lower nodes."""
    halves: Longs
    """The two ways, or the arc and ORIGINAL, that the path consists of, packed."""
    link: Ints
    between: Floats
    """Between two ancestors of the node in hand, at [side, depth, other depth]. It stays in the CPU's cache."""
    halves_between: Longs
    shortest: Floats


def customize(hierarchy: Hierarchy, arc_weight: Floats) -> Overlay:
    ways, tree = 2 * len(hierarchy.upper_depth), hierarchy.tree
    draft = Draft(
        cost=np.full(ways, inf),
        halves=np.empty(ways, np.int64),
        link=np.zeros(ways, np.int32),
        between=np.full(2 * tree.height**2, inf),
        halves_between=np.empty(tree.height**2, np.int64),
        shortest=np.empty(tree.height),
    )
    pinned_hierarchy, pinned_draft = Pinned(hierarchy), Pinned(draft)
    addresses = pinned_hierarchy.address, pinned_draft.address
    _weigh_from_below(*addresses, arc_weight)
    count = _prune_from_above(*addresses)
    upper_depth, lower_depth = np.empty((2, count), np.int32)
    first, halves = np.empty(2 * tree.size + 1, np.int32), np.empty(2 * count, np.int32)
    overlay = Pinned(Overlay(tree, first, upper_depth, np.empty(count), lower_depth, halves))
    _collect_links(*addresses, overlay.address)
    return overlay.record


@inlined
def _pack(before: int, after: int) -> int:
    return (before << 32) + (after - ORIGINAL)


@inlined
def _unpack(halves: int) -> tuple[int, int]:
    return halves >> 32, (halves & 0xFFFFFFFF) + ORIGINAL


@kernel
def _weigh_from_below(hierarchy_address: int, draft_address: int, arc_weight: Floats) -> None:
    """From the leaves up, each node offers its ancestors a way between them through itself."""
    tree, first_up, upper_depth, way_of_arc = unpin(hierarchy_address, Hierarchy)
    cost, halves, _, offers, offered_halves, _ = unpin(draft_address, Draft)
    for arc in range(len(arc_weight)):
        way = way_of_arc[arc]
        if way >= 0 and arc_weight[arc] < cost[way]:
            cost[way], halves[way] = arc_weight[arc], _pack(arc, ORIGINAL)

    height = tree.height
    for node in range(tree.size):
        start, stop, depth = first_up[node], first_up[node + 1], tree.depth[node]
        for shortcut in range(start, stop):
            above = upper_depth[shortcut]
            for way, cell in (
                (2 * shortcut + UP, depth * height + above),
                (2 * shortcut + DOWN, above * height + depth),
            ):
                if offers[cell] < cost[way]:
                    cost[way], halves[way] = offers[cell], offered_halves[cell]
                offers[cell] = inf
        for arriving in range(start, stop):
            way_in, row = 2 * arriving + DOWN, upper_depth[arriving] * height
            cost_in = cost[way_in]
            if cost_in == inf:
                continue
            for leaving in range(start, stop):
                cell, total = row + upper_depth[leaving], cost_in + cost[2 * leaving + UP]
                if total < offers[cell]:
                    offers[cell], offered_halves[cell] = total, _pack(way_in, 2 * leaving + UP)


@kernel
def _prune_from_above(hierarchy_address: int, draft_address: int) -> int:
    """From the root down, find the true distances to ancestors. Mark and count the ways that achieve them."""
    tree, first_up, upper_depth, _ = unpin(hierarchy_address, Hierarchy)
    cost, halves, needed, distance, _, shortest = unpin(draft_address, Draft)
    height, needed_count = tree.height, 0
    for node in range(tree.size - 1, -1, -1):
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
                    total, known = (
                        hop_cost + distance[row + upper_depth[shortcut]],
                        shortest[shortcut - start],
                    )
                    shortest[shortcut - start] = total if total < known else known

            distance[(side * height + depth) * height + depth] = 0
            for shortcut in range(start, stop):
                way, above, true_cost = 2 * shortcut + side, upper_depth[shortcut], shortest[shortcut - start]
                distance[(side * height + depth) * height + above] = true_cost
                distance[((1 - side) * height + above) * height + depth] = true_cost
                if needed[way] or _achieves(cost[way], true_cost):
                    needed[way] = 1
                    needed_count += 1
                    before, after = _unpack(halves[way])
                    if after != ORIGINAL:
                        needed[before] = needed[after] = 1
    return needed_count


@inlined
def _achieves(cost: float, shortest: float) -> bool:
    return (cost < inf) & (cost * CLEARLY_LESS <= shortest)


@kernel
def _collect_links(hierarchy_address: int, draft_address: int, overlay_address: int) -> None:
    """Copy the marked ways. Halves are lower than their whole, so they are numbered before it."""
    hierarchy, draft = unpin(hierarchy_address, Hierarchy), unpin(draft_address, Draft)
    tree, first, upper_depth, weight, lower_depth, halves = unpin(overlay_address, Overlay)
    link = first[0] = 0
    for node in range(tree.size):
        for side in range(2):
            for shortcut in range(hierarchy.first_up[node], hierarchy.first_up[node + 1]):
                way = 2 * shortcut + side
                if draft.link[way]:
                    draft.link[way] = link
                    upper_depth[link], lower_depth[link] = hierarchy.upper_depth[shortcut], tree.depth[node]
                    weight[link] = draft.cost[way]
                    before, after = _unpack(draft.halves[way])
                    if after != ORIGINAL:
                        before, after = draft.link[before], draft.link[after]
                    halves[2 * link], halves[2 * link + 1] = before, after
                    link += 1
            first[2 * node + side + 1] = link


def link_totals(overlay: Overlay, arc_value: Floats) -> Floats:
    """Add up another quantity, such as distance, along the arcs that each link stands for."""
    totals = np.empty(len(overlay.weight))
    _add_halves(overlay.halves, arc_value, totals)
    return totals


@kernel
def _add_halves(halves: Ints, arc_value: Floats, totals: Floats) -> None:
    for link in range(len(totals)):
        before, after = halves[2 * link], halves[2 * link + 1]
        totals[link] = arc_value[before] if after == ORIGINAL else totals[before] + totals[after]
