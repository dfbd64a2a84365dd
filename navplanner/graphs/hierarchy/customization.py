"""Put weights on a hierarchy, and keep only the shortcuts that lie on shortest paths."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.structure import DOWN, UP, EliminationTree, Hierarchy
from navplanner.runtime.arrays import Floats, Ints
from navplanner.runtime.jit import kernel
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
    """By way, as Hierarchy numbers them."""

    through_lower: Floats
    """The cost of the best path that passes only lower nodes."""
    shortest: Floats
    halves: Ints
    link: Ints
    by_depth: Floats
    """The ways of the node in hand, for both sides."""
    halves_by_depth: Ints


def customize(hierarchy: Hierarchy, arc_weight: Floats) -> Overlay:
    ways, tree = 2 * hierarchy.count, hierarchy.tree
    draft = Draft(
        through_lower=np.full(ways, inf),
        shortest=np.empty(ways),
        halves=np.empty(2 * ways, np.int32),
        link=np.zeros(ways, np.int32),
        by_depth=np.empty(2 * tree.height),
        halves_by_depth=np.empty(4 * tree.height, np.int32),
    )
    pinned_hierarchy, pinned_draft = Pinned(hierarchy), Pinned(draft)
    addresses = pinned_hierarchy.address, pinned_draft.address
    _weigh_from_below(*addresses, arc_weight)
    draft.shortest[:] = draft.through_lower
    count = _weigh_from_above(*addresses)
    upper_depth, lower_depth = np.empty((2, count), np.int32)
    first, halves = np.empty(2 * tree.size + 1, np.int32), np.empty(2 * count, np.int32)
    overlay = Pinned(Overlay(tree, first, upper_depth, np.empty(count), lower_depth, halves))
    _collect_links(*addresses, overlay.address)
    return overlay.record


@kernel
def _weigh_from_below(hierarchy_address: int, draft_address: int, arc_weight: Floats) -> None:
    """From the leaves up: a way costs its arc, or less by the two lower sides of a triangle."""
    tree, first_up, upper_depth, first_down, down_shortcut, down_end, way_of_arc, count = unpin(
        hierarchy_address, Hierarchy
    )
    cost, _, halves, _, best, best_halves = unpin(draft_address, Draft)
    for arc in range(len(arc_weight)):
        way = way_of_arc[arc]
        if way >= 0 and arc_weight[arc] < cost[way]:
            cost[way], halves[2 * way], halves[2 * way + 1] = arc_weight[arc], arc, ORIGINAL

    for node in range(tree.size):
        for side in (UP, DOWN):
            same, opposite = side * count, (1 - side) * count
            for shortcut in range(first_up[node], first_up[node + 1]):
                best[upper_depth[shortcut]] = cost[same + shortcut]
            for entry in range(first_down[node], first_down[node + 1]):
                near = down_shortcut[entry]
                near_cost = cost[opposite + near]
                if near_cost == inf:
                    continue
                for far in range(near + 1, down_end[entry]):
                    depth, total = upper_depth[far], near_cost + cost[same + far]
                    if total < best[depth]:
                        best[depth] = total
                        best_halves[2 * depth + side], best_halves[2 * depth + 1 - side] = (
                            opposite + near,
                            same + far,
                        )
            for shortcut in range(first_up[node], first_up[node + 1]):
                depth, way = upper_depth[shortcut], same + shortcut
                if best[depth] < cost[way]:
                    cost[way] = best[depth]
                    halves[2 * way], halves[2 * way + 1] = best_halves[2 * depth], best_halves[2 * depth + 1]


@kernel
def _weigh_from_above(hierarchy_address: int, draft_address: int) -> int:
    """From the root down: find the true distances, and mark and count the ways that achieve them."""
    tree, first_up, upper_depth, first_down, down_shortcut, down_end, _, count = unpin(
        hierarchy_address, Hierarchy
    )
    through_lower, shortest, halves, needed, distance, _ = unpin(draft_address, Draft)
    needed_count = 0
    for node in range(tree.size - 1, -1, -1):
        for side in (UP, DOWN):
            for shortcut in range(first_up[node], first_up[node + 1]):
                way = side * count + shortcut
                distance[side * tree.height + upper_depth[shortcut]] = shortest[way]
                if (
                    needed[way]
                    or (through_lower[way] * CLEARLY_LESS <= shortest[way]
                    and through_lower[way] < inf)
                ):
                    needed[way] = 1
                    needed_count += 1
                    if halves[2 * way + 1] != ORIGINAL:
                        needed[halves[2 * way]] = needed[halves[2 * way + 1]] = 1
        for side in (UP, DOWN):
            same, onward, back = side * count, side * tree.height, (1 - side) * tree.height
            for entry in range(first_down[node], first_down[node + 1]):
                near, end = down_shortcut[entry], down_end[entry]
                near_cost = shortest[same + near]
                for far in range(near + 1, end):
                    near_cost = min(near_cost, shortest[same + far] + distance[back + upper_depth[far]])
                shortest[same + near] = near_cost
                if near_cost < through_lower[same + near] * CLEARLY_LESS:
                    continue  # no shortest path starts with a detour
                for far in range(near + 1, end):
                    shortest[same + far] = min(
                        shortest[same + far], near_cost + distance[onward + upper_depth[far]]
                    )
    return needed_count


@kernel
def _collect_links(hierarchy_address: int, draft_address: int, overlay_address: int) -> None:
    """Copy the marked ways. Halves are lower than their whole, so they are numbered before it."""
    hierarchy, draft = unpin(hierarchy_address, Hierarchy), unpin(draft_address, Draft)
    tree, first, upper_depth, weight, lower_depth, halves = unpin(overlay_address, Overlay)
    link = first[0] = 0
    for node in range(tree.size):
        for side in (UP, DOWN):
            for shortcut in range(hierarchy.first_up[node], hierarchy.first_up[node + 1]):
                way = side * hierarchy.count + shortcut
                if draft.link[way]:
                    draft.link[way] = link
                    upper_depth[link], lower_depth[link] = hierarchy.upper_depth[shortcut], tree.depth[node]
                    weight[link] = draft.through_lower[way]
                    before, after = draft.halves[2 * way], draft.halves[2 * way + 1]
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
