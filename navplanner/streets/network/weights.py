"""What each segment and turn costs, under one objective and one set of speeds."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.positions import HAVERSINE, Positions, least_cost_per_unit
from navplanner.runtime.arrays import Floats, Ints
from navplanner.runtime.sphere import in_space
from navplanner.streets.network.build import Network
from navplanner.streets.network.flood import component_ranks, flood
from navplanner.streets.network.turns import ONWARD, U_TURN
from navplanner.streets.profiles import Profile

CLOSED, NO_COMPONENT = 2**31 - 1, 2**31 - 2


class Weights(NamedTuple):
    """An arc costs all of the segment that it leaves, and then the turn. What is closed costs inf."""

    segment_s: Floats
    segment_cost: Floats
    arc_cost: Floats
    leads_to: Ints
    """For each street, the largest strongly connected component that it can reach. 0 is the mainland."""
    comes_from: Ints
    within: Ints


def weigh(network: Network, profile: Profile, speed_kmh: Floats, *, by_distance: bool) -> Weights:
    streets, turns = network.streets, network.turns
    length_m, is_open = np.repeat(streets.length_m, 2), speed_kmh > 0
    segment_s = np.divide(3.6 * length_m, speed_kmh, out=np.full(len(length_m), inf), where=is_open)
    reluctance = network.ways.reluctance[streets.way].reshape(-1)
    segment_cost = np.where(is_open, length_m, inf) if by_distance else segment_s * reluctance

    state_cost = segment_cost[turns.segment]
    arc_cost = state_cost[turns.tail] + (0 if by_distance else turns.seconds)
    arc_cost[state_cost[turns.head] == inf] = inf
    if not profile.turns_round_anywhere:
        # A state and its copy for leaving private streets stand at the same junction.
        place = turns.after_stop[turns.tail]
        has_way_on = np.zeros(turns.state_count, bool)
        has_way_on[place[(turns.kind == ONWARD) & (arc_cost < inf)]] = True
        arc_cost[(turns.kind == U_TURN) & has_way_on[place]] = inf
    return Weights(segment_s, segment_cost, arc_cost, *_components(network, arc_cost < inf, is_open))


def _components(network: Network, arc_is_open: np.ndarray, is_open: np.ndarray) -> list[Ints]:
    turns = network.turns
    tail, head = turns.tail[arc_is_open], turns.head[arc_is_open]
    rank, cyclic_count = component_ranks(turns.state_count, tail, head)
    seeds, no_borders = np.argsort(rank, kind="stable").astype(np.int32), np.zeros(len(tail), np.uint8)
    rank[rank >= cyclic_count] = NO_COMPONENT
    rank[~is_open[turns.segment]] = CLOSED
    leads_to = rank[flood(head, tail, no_borders, seeds)[0]]
    comes_from = rank[flood(tail, head, no_borders, seeds)[0]]
    leads_to[turns.can_start == 0] = CLOSED
    leads_to, comes_from = (
        np.minimum.reduceat(by_state, turns.first_state[:-1:2]) for by_state in (leads_to, comes_from)
    )
    return [
        leads_to,
        comes_from,
        np.where(leads_to == comes_from, leads_to, np.maximum(NO_COMPONENT, leads_to)),
    ]


def state_positions(network: Network, weights: Weights) -> Positions:
    """Where each state starts, for the haversine heuristic, scaled by the cheapest metre in the network."""
    streets = network.streets
    xyz = in_space(*streets.lat_lon[streets.start_point()[network.turns.segment]].T)
    # A graph's stored lengths can be below the length of its shapes.
    cost_per_m = least_cost_per_unit(weights.segment_cost, np.repeat(streets.shape_m, 2))
    return Positions(xyz.reshape(-1), HAVERSINE, cost_per_m)
