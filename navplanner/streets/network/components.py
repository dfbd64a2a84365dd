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
    leads_to = np.where(turns.can_start, rank[flood(head, tail, no_borders, seeds)[0]], CLOSED)
    comes_from = rank[flood(tail, head, no_borders, seeds)[0]]
    leads_to, comes_from = (np.minimum.reduceat(ranks, turns.first_state[:-1:2]) for ranks in (leads_to, comes_from))
    within = np.where(leads_to == comes_from, leads_to, np.maximum(NO_COMPONENT, leads_to))
    return Components(leads_to, comes_from, within)
