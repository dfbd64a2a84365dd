"""What each segment and turn costs, under one objective and one set of speeds."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.positions import HAVERSINE, Positions, least_cost_per_unit
from navplanner.streets.network.build import Network
from navplanner.streets.network.last_resort import open_last_resorts
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_segment
from navplanner.streets.network.turning_round import too_small_to_turn
from navplanner.streets.network.turns import ONWARD, U_TURN
from navplanner.support.arrays import Bytes, Floats
from navplanner.support.geodesy import in_space

STARTS, ENDS = 1, 2
CRAMPED_TURN_S = 100_000.0
"""More than any way round, so that a truck only turns in a dead end that it has to leave."""


class Weights(NamedTuple):
    """An arc costs all of the segment that it leaves, and then the turn. What is closed costs inf."""

    segment_s: Floats
    segment_cost: Floats
    arc_cost: Floats
    at_junction: Bytes
    """By state: whether a trip STARTS or ENDS in it, for a point on a junction."""
    net_cost: Floats
    """`arc_cost` without the surcharges that keep trips off a turn. Empty where there are none."""

    @property
    def net_arc_cost(self) -> Floats:
        return self.net_cost if len(self.net_cost) else self.arc_cost


def weigh(
    network: Network, profile: Profile, speed_kmh: Floats, reluctance: Floats | float, charge: Floats | float,
    turn_cost: Floats, surcharge: Floats | float, second_cost: float,
) -> Weights:  # fmt: skip
    turns, is_open = network.turns, speed_kmh > 0
    seconds = 3.6 * by_segment(network.streets.length_m) / np.where(is_open, speed_kmh, 1)
    segment_s, segment_cost = np.where(is_open, seconds, inf), np.where(is_open, charge + seconds * reluctance, inf)

    state_cost = segment_cost[turns.segment]
    arc_cost = state_cost[turns.tail] + turn_cost
    arc_cost[(state_cost[turns.head] == inf) | (surcharge == inf)] = inf
    if not profile.turns_round_anywhere:
        # A state and its copy for leaving private streets stand at the same junction.
        same = turns.after_stop[turns.tail]
        can_go_on = np.zeros(turns.state_count, bool)
        can_go_on[same[(turns.kind == ONWARD) & (turns.reserve == 0) & (arc_cost < inf)]] = True
        arc_cost[(turns.kind == U_TURN) & can_go_on[same]] = inf
    net_cost = arc_cost.copy()
    arc_cost += surcharge * second_cost
    if profile.no_turning_on:
        is_cramped = by_segment(too_small_to_turn(network, profile))[turns.segment[turns.tail]]
        arc_cost[is_cramped & (turns.kind == U_TURN)] += CRAMPED_TURN_S * second_cost
    at_junction = turns.can_start * np.uint8(STARTS) | np.uint8(ENDS)
    if turns.reserve.any():
        is_main = open_last_resorts(turns, arc_cost)
        _keep_junctions_off_closures(at_junction, network, arc_cost, is_main)
    net_cost[arc_cost == inf] = inf
    is_surcharged = (net_cost < arc_cost).any()
    return Weights(segment_s, segment_cost, arc_cost, at_junction, net_cost if is_surcharged else np.empty(0))


def _keep_junctions_off_closures(ends: Bytes, network: Network, arc_cost: Floats, is_main: np.ndarray) -> None:
    """A junction of the main network is not on the recurring closures that meet it, and gives no way through."""
    if is_main.sum() == 1:  # no cycle, so no main network
        return
    turns, start, is_open = network.turns, network.streets.start, arc_cost < inf
    closes = network.closures.of_segment[turns.segment] > 0
    on_main = np.zeros(len(network.streets.node_id), bool)
    on_main[start[turns.segment[is_main & ~closes & (turns.can_start != 0)]]] = True
    copies = np.flatnonzero(turns.after_stop != np.arange(turns.state_count))
    # One with a copy of a copy is private too, and the rule for private streets holds there.
    has_one_copy = np.bincount(turns.after_stop[copies], minlength=turns.state_count) == 1
    entering = copies[closes[copies] & ~is_main[copies] & has_one_copy[turns.after_stop[copies]]]
    starts_on_main, ends_on_main = on_main[start[turns.segment[entering]]], on_main[start[turns.segment[entering] ^ 1]]

    # A trip from such a junction sets out as if it had come from the main network.
    first = entering[starts_on_main & np.isin(entering, turns.head[is_main[turns.tail] & is_open])]
    first = first[turns.can_start[turns.after_stop[first]] != 0]
    ends[turns.after_stop[first]] = ENDS
    ends[first] |= STARTS

    # A trip to one does not arrive through a closure, unless a turn out of it has been opened.
    reserve = np.flatnonzero(turns.reserve)
    held_back = np.setdiff1d(turns.tail[reserve], turns.tail[reserve[is_open[reserve]]])
    ends[entering[ends_on_main & np.isin(entering, held_back)]] &= STARTS


def state_positions(network: Network, segment_cost: Floats) -> Positions:
    """Where each state starts, for the haversine heuristic, scaled by the cheapest metre in the network."""
    streets = network.streets
    xyz = in_space(*streets.lat_lon[streets.start_point()[network.turns.segment]].T)
    # A graph's stored lengths can be below the length of its shapes.
    cost_per_m = least_cost_per_unit(segment_cost, by_segment(streets.shape_m))
    return Positions(xyz.reshape(-1), HAVERSINE, cost_per_m)
