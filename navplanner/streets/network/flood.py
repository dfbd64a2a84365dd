"""Which states can reach which."""

from typing import Any

import numpy as np

from navplanner.native.jit import kernel
from navplanner.support.arrays import Bytes, Floats, Ints, group_by, offsets

UNSEEN, FINISHED = -1, 2**31 - 1


def sparse_graph(state_count: int, tail: Ints, head: Ints, cost: Floats) -> Any:
    """For SciPy's searches. `tail` must be sorted."""
    from scipy.sparse import csr_array

    return csr_array((cost, head, _first_out(state_count, tail)), shape=(state_count, state_count))


def _first_out(state_count: int, tail: Ints) -> Ints:
    return offsets(np.bincount(tail, minlength=state_count))


def component_ranks(state_count: int, tail: Ints, head: Ints) -> tuple[Ints, int]:
    """Each state's strongly connected component, numbered from the largest, and how many hold a cycle.

    `tail` must be sorted.
    """
    first, (component, lowest) = _first_out(state_count, tail), np.full((2, state_count), UNSEEN, np.int32)
    _find_components(first, head, component, lowest, *np.empty((4, state_count), np.int32))
    sizes = np.bincount(component)
    rank = np.argsort(np.argsort(-sizes, kind="stable")).astype(np.int32)
    return rank[component], int((sizes > 1).sum())


def flood(tail: Ints, head: Ints, seeds: Ints, is_border: np.ndarray | None = None) -> tuple[Ints, Ints]:
    """Flood from each seed in turn, over states that are still dry. `seeds` lists every state.

    Returns the seed that reached each state, and the fewest border arcs from there.
    """
    first, order = group_by(tail, len(seeds))
    source, borders = np.full((2, len(seeds)), -1, np.int32)
    now, later = np.empty((2, len(tail) + 1), np.int32)
    border = np.zeros(len(tail), np.uint8) if is_border is None else is_border[order].astype(np.uint8)
    _flood(first, head[order], border, seeds, source, borders, now, later)
    return source, borders


def flood_outskirts(tail: Ints, head: Ints, is_border: np.ndarray, seeds: Ints, rank: Ints) -> tuple[Ints, Ints]:
    """As `flood`, but far quicker, given the ranks of components that hold together without a border arc.

    The first seed's component, which is most of the network, stands as that one state.
    """
    in_core = rank == rank[seeds[0]]
    arcs = np.flatnonzero(~(in_core[tail] & in_core[head]))
    tail, head = (np.where(in_core[end[arcs]], seeds[0], end[arcs]) for end in (tail, head))
    source, borders = flood(tail, head, seeds, is_border[arcs])
    source[in_core] = seeds[0]
    return source, borders


def arcs_leading_to(is_goal: np.ndarray, tail: Ints, head: Ints, among: np.ndarray) -> np.ndarray:
    """Which of the arcs `among` these lead, by such arcs alone, to a state that is a goal."""
    seeds = np.argsort(~is_goal, kind="stable").astype(np.int32)
    source, _ = flood(head[among], tail[among], seeds)
    return among & is_goal[source[head]]


@kernel
def _find_components(
    first: Ints, head: Ints, component: Ints, lowest: Ints, path: Ints, next_arc: Ints, found_at: Ints, waiting: Ints
) -> None:
    """Tarjan's algorithm (1972). SciPy has it too, and takes longer to import than a city takes to search.

    `path`, `next_arc` and `found_at` are the stack of the search. A state is known by its place in `waiting`.
    """
    count = waiting_count = 0
    for root in range(len(component)):
        depth, entering = -1, root if lowest[root] == UNSEEN else UNSEEN
        while depth >= 0 or entering != UNSEEN:
            if entering != UNSEEN:
                depth += 1
                path[depth], next_arc[depth], found_at[depth] = entering, first[entering + 1], waiting_count
                waiting[waiting_count], lowest[entering] = entering, waiting_count
                waiting_count, entering = waiting_count + 1, UNSEEN
            state = path[depth]
            if next_arc[depth] > first[state]:
                other = head[next_arc[depth] - 1]
                if lowest[other] == UNSEEN:
                    entering = other
                else:
                    lowest[state] = min(lowest[state], lowest[other])
                    next_arc[depth] -= 1
                continue
            if lowest[state] == found_at[depth]:
                for place in range(found_at[depth], waiting_count):
                    component[waiting[place]], lowest[waiting[place]] = count, FINISHED
                count, waiting_count = count + 1, found_at[depth]
            depth -= 1


@kernel
def _flood(
    first: Ints, head: Ints, is_border: Bytes, seeds: Ints, source: Ints, borders: Ints, now: Ints, later: Ints
) -> None:
    for seed in seeds:
        now[0], now_count, later_count, crossed = seed, 1, 0, 0
        while now_count > 0:
            now_count -= 1
            state = now[now_count]
            if source[state] < 0:
                source[state], borders[state] = seed, crossed
                for arc in range(first[state], first[state + 1]):
                    if is_border[arc]:
                        later[later_count], later_count = head[arc], later_count + 1
                    elif source[head[arc]] < 0:
                        now[now_count], now_count = head[arc], now_count + 1
            if now_count == 0:
                now, later, now_count, later_count, crossed = later, now, later_count, 0, crossed + 1
