"""The hierarchy of a street network. Whole streets are ordered, which is quicker and keeps their states together."""

import numpy as np

from navplanner.graphs.hierarchy.ordering import dissect
from navplanner.graphs.hierarchy.structure import Hierarchy, build_hierarchy
from navplanner.streets.network.build import Network
from navplanner.support.arrays import Ints, adjacency, expand, group_by, owners

WORTH_ANOTHER_ROUND = 0.01


def street_hierarchy(network: Network) -> Hierarchy:
    streets, turns = network.streets, network.turns
    first_state = turns.first_state[::2]
    _, order = expand(first_state, _street_order(streets.start, np.diff(first_state)))
    return build_hierarchy(turns.state_count, turns.tail, turns.head, order=order, links=_links(network, order))


def _street_order(junction: Ints, sizes: Ints) -> Ints:
    """No separator needs a dead end, or more than one street of a chain. Those go first, and the core is dissected.

    `junction` is where each segment starts, and `sizes` counts each street's states.
    """
    core, rounds, junction = np.arange(len(sizes), dtype=np.int32), list[Ints](), junction.copy()
    while len(core):
        is_spare = _join_chains(junction, sizes[core]) if len(rounds) % 2 else _is_dead_end(junction)
        rounds.append(core[is_spare])
        core, junction = core[~is_spare], junction[~is_spare.repeat(2)]
        if len(rounds) > 1 and len(rounds[-2]) + len(rounds[-1]) <= WORTH_ANOTHER_ROUND * len(core):
            break
    return np.concatenate([*rounds, core[dissect(len(core), *_meeting_streets(junction), sizes[core])]])


def _is_dead_end(junction: Ints) -> np.ndarray:
    """By street. A loop is one too."""
    ends_here = (np.bincount(junction) == 1)[junction]
    return ends_here[::2] | ends_here[1::2] | (junction[::2] == junction[1::2])


def _join_chains(junction: Ints, sizes: Ints) -> np.ndarray:
    """Where only two streets meet, stretch the smaller over the other in `junction`. Returns which it replaces."""
    segment = np.flatnonzero((np.bincount(junction) == 2)[junction])
    one, other = segment[np.argsort(junction[segment], kind="stable")].reshape(-1, 2).T
    # A street takes part in one join at a time. Drawing lots for it shortens a long chain by a third in each round.
    lot, rival = np.random.default_rng(0).permutation(len(one)), np.full(len(junction), -1, np.int32)
    rival[one ^ 1] = rival[other ^ 1] = lot
    wins = (lot > rival[one]) & (lot > rival[other])
    one, other = one[wins], other[wins]
    is_smaller = sizes[one >> 1] <= sizes[other >> 1]
    kept, replaced = np.where(is_smaller, one, other), np.where(is_smaller, other, one)
    junction[kept] = junction[replaced ^ 1]
    is_replaced = np.zeros(len(sizes), bool)
    is_replaced[replaced >> 1] = True
    return is_replaced


def _meeting_streets(junction: Ints) -> tuple[Ints, Ints]:
    """Each pair that shares a junction."""
    first, leaving = group_by(junction, 1 + junction.max(initial=0))
    segment, position = expand(first, junction)
    other = leaving[position]
    return segment[segment < other] >> 1, other[segment < other] >> 1


def _links(network: Network, order: Ints) -> tuple[Ints, Ints]:
    """A search starts from all the states of a street or of a junction at once.

    They share a path to the root if each is linked to the next in the order.
    """
    start, segment = network.streets.start, network.turns.segment[order]
    position = np.arange(len(order), dtype=np.int32)
    junctions = np.concatenate([start[segment], start[segment ^ 1]])
    first, touching = adjacency(len(network.streets.node_id), junctions, np.tile(position, 2))
    state, same_junction = order[touching], np.diff(owners(first)) == 0
    return state[:-1][same_junction], state[1:][same_junction]
