"""The parts of a network within which every trip is possible, numbered from the longest."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.streets.network.build import Network
from navplanner.streets.network.flood import component_ranks, flood
from navplanner.streets.network.ways import Flag
from navplanner.support.arrays import Floats, Ints

MAINLAND, NO_COMPONENT, CLOSED = 0, 2**31 - 2, 2**31 - 1
# The parts that a point can play in a route. Each has its field in Components.
ORIGIN, DESTINATION, STOP, TURNING_STOP = range(4)


class Components(NamedTuple):
    """For each street, the largest component that it leads to, that leads to it, and that does both."""

    leads_to: Ints
    comes_from: Ints
    within: Ints
    within_by_turning: Ints
    """For one who may turn round at a stop."""


def find_components(network: Network, segment_cost: Floats, arc_cost: Floats, can_turn_round: np.ndarray) -> Components:
    turns, streets, is_open = network.turns, network.streets, arc_cost < inf
    tail, head = turns.tail[is_open], turns.head[is_open]
    rank, cyclic_count = component_ranks(turns.state_count, tail, head)
    # A car park has many streets and little length. A ferry line has the length, and is no land.
    land_m = np.where(network.ways.flags[streets.way] & Flag.FERRY, 0, streets.length_m)[turns.segment >> 1]
    by_length = np.argsort(np.argsort(-np.bincount(rank, land_m)[:cyclic_count], kind="stable"))
    rank[rank < cyclic_count] = by_length[rank[rank < cyclic_count]]
    seeds = np.argsort(rank, kind="stable").astype(np.int32)
    rank[rank >= cyclic_count] = NO_COMPONENT
    rank[segment_cost[turns.segment] == inf] = CLOSED
    onward = rank[flood(head, tail, seeds)[0]]
    comes_from = rank[flood(tail, head, seeds)[0]]
    leads_to = np.where(turns.can_start, onward, CLOSED)
    # Without turning round, one goes on from a stop in the direction of arrival.
    within = np.where(onward[turns.after_stop] == comes_from, comes_from, NO_COMPONENT)
    by_state = leads_to, comes_from, within
    leads_to, comes_from, within = (np.minimum.reduceat(ranks, turns.first_state[:-1:2]) for ranks in by_state)
    within_by_turning = np.where(can_turn_round & (leads_to == comes_from), leads_to, within)
    return Components(leads_to, comes_from, within, within_by_turning)
