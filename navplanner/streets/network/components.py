"""The parts of a network within which every trip is possible, numbered from the largest."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.runtime.arrays import Ints
from navplanner.streets.network.flood import component_ranks, flood
from navplanner.streets.network.turns import Turns
from navplanner.streets.network.weights import Weights

MAINLAND, NO_COMPONENT, CLOSED = 0, 2**31 - 2, 2**31 - 1


class Components(NamedTuple):
    """For each street, the largest component that it leads to, that leads to it, and that does both."""

    leads_to: Ints
    comes_from: Ints
    within: Ints


def find_components(turns: Turns, weights: Weights) -> Components:
    is_open = weights.arc_cost < inf
    tail, head = turns.tail[is_open], turns.head[is_open]
    rank, cyclic_count = component_ranks(turns.state_count, tail, head)
    seeds, no_borders = np.argsort(rank, kind="stable").astype(np.int32), np.zeros(len(tail), np.uint8)
    rank[rank >= cyclic_count] = NO_COMPONENT
    rank[weights.segment_cost[turns.segment] == inf] = CLOSED
    onward = rank[flood(head, tail, no_borders, seeds)[0]]
    comes_from = rank[flood(tail, head, no_borders, seeds)[0]]
    leads_to = np.where(turns.can_start, onward, CLOSED)
    # A car must go on from a stop in the direction in which it arrived.
    within = np.where(onward[turns.after_stop] == comes_from, comes_from, NO_COMPONENT)
    by_state = leads_to, comes_from, within
    return Components(*(np.minimum.reduceat(ranks, turns.first_state[:-1:2]) for ranks in by_state))
