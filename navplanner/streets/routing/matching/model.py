"""How unlikely each thing is. A score is a negative log probability, so the lowest wins."""

from math import inf, log1p
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined
from navplanner.streets.network.segments import by_segment
from navplanner.streets.network.turns import U_TURN
from navplanner.streets.routing.router import Router
from navplanner.support.arrays import Bytes, Floats

DEGREES_OF_FREEDOM = 16.0
OUTLIER_SCORE = 12.0
SPIKE_SHARE = 0.6
BREAK_SCORE = 18.0
U_TURN_SCORE = 5.0
OFF_ROAD_EFFORT = 2.0
"""Of a metre in a straight line, where a track is not followed. Any likely path costs less."""
LEAST_DETOUR_M, DETOUR_PER_METRE = 14.0, 0.08
LENGTH_SHARE = 0.4


class Efforts(NamedTuple):
    """People take quick ways and short ones, so effort blends the two. It is in metres of a typical street."""

    segment: Floats
    arc: Floats
    is_u_turn: Bytes
    """By arc."""
    can_turn_round: Bytes
    """By street."""
    start_lat_lon: Floats
    """By state."""
    turning: float
    least_per_m: float

    @staticmethod
    def of(router: Router) -> "Efforts":
        (streets, turns, metric), can_turn_round = router.graph.record, router.can_turn_round
        length_m, is_open = by_segment(streets.length_m), metric.segment_cost < inf
        per_cost = (1 - LENGTH_SHARE) * length_m[is_open].sum() / max(metric.segment_cost[is_open].sum(), 1e-9) or 1.0
        segment = LENGTH_SHARE * length_m + per_cost * metric.segment_cost
        before, after = turns.segment[turns.tail], turns.segment[turns.head]
        arc, turning = LENGTH_SHARE * length_m[before] + per_cost * metric.through_cost, per_cost * router.turning_s
        # A route turns round only where it must. A driver does wherever no sign forbids it.
        is_u_turn = turns.kind == U_TURN
        may_turn = is_u_turn & (arc == inf) & (turns.reserve == 0) & is_open[after] & ~router.is_cut[before]
        may_turn &= (after != before ^ 1) | can_turn_round[before >> 1]
        arc[may_turn] = segment[before[may_turn]] + turning
        least_per_m = (segment / np.maximum(by_segment(streets.shape_m), 1e-9))[length_m > 1].min(initial=1.0)
        start = streets.lat_lon[streets.start_point()[turns.segment]]
        return Efforts(
            segment, arc, is_u_turn.view(np.uint8), can_turn_round.view(np.uint8), start, turning, least_per_m
        )


@inlined
def emission_score(moved_m: float, noise_m: float) -> float:
    """Student's t, because beside tall buildings a receiver errs by far more than a bell curve allows."""
    return (DEGREES_OF_FREEDOM + 1) / 2 * log1p((moved_m / noise_m) ** 2 / DEGREES_OF_FREEDOM)


@inlined
def backward_score(metres: float, noise_m: float) -> float:
    """For seeming to go back along a street, which takes the noise of two fixes."""
    return (metres / noise_m) ** 2 / 4


@inlined
def spike_score(spike_m: float, usual_step_m: float) -> float:
    """More for an outlier that adds `spike_m` to the track. Within usual steps, that is likelier a turn round."""
    return SPIKE_SHARE * min(spike_m, 2 * usual_step_m) / detour_m(usual_step_m)


@inlined
def detour_m(usual_step_m: float) -> float:
    """Newson and Krumm's beta: the effort that adds 1 to a score. More happens between fixes that are far apart."""
    return LEAST_DETOUR_M + DETOUR_PER_METRE * usual_step_m
