"""Make the cues of a leg, with all that a step needs but its words."""

import numpy as np

from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.streets.directions.cues import (
    ARRIVE,
    BACK,
    BECOMES,
    BOARD,
    BRIEF_FORK,
    CHANGE_FERRY,
    CLIMB,
    CONTINUE,
    CUE,
    DEPART,
    EXIT_ROUNDABOUT,
    MAKE_U_TURN,
    NO_MODIFIER,
    NO_WAY,
    NOTHING,
    ROUNDABOUT,
    STRAIGHT,
    TURN,
    TURN_ROUND,
    Cue,
    Cues,
    pack_gist,
)
from navplanner.streets.directions.exits import exit_number
from navplanner.streets.directions.junctions import read_verdict
from navplanner.streets.directions.maneuvers import (
    SHARP_DEGREES,
    SLIGHT_DEGREES,
    STRAIGHT_DEGREES,
    UNNOTICED_M,
    angle_of,
    drop_idle,
    fold_new_names,
    follow_slip_roads,
    join_movements,
)
from navplanner.streets.directions.streetscape import IS_FERRY, IS_ROUND, NO_ENTRY, THE_STEPS, Signs
from navplanner.streets.network.segments import is_backward, reverse_of
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.router import Leg, Router
from navplanner.streets.routing.stops import starts_by_turning
from navplanner.streets.routing.tracing import Stretches
from navplanner.support.arrays import Floats, Ints
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import bearing, haversine_m

inlined(bearing)
inlined(haversine_m)

MODIFIER_LIMITS = (-SHARP_DEGREES, -SLIGHT_DEGREES, -STRAIGHT_DEGREES, STRAIGHT_DEGREES, SLIGHT_DEGREES, SHARP_DEGREES)


def cue_sheet(router: Router, signs: Pinned[Signs], leg: Leg, stretches: Stretches, target: LatLon) -> Cues:
    """`target` is the point that was asked for, which may lie to one side of the street."""
    path, distance_m, duration_s, cost, lat_lon, _, _, _ = leg
    cues = np.empty(len(stretches) + 1, CUE)
    count = _note_junctions(router.graph.address, signs.address, path.arcs, stretches, cues)
    heading = 0 if distance_m else _heading_on_the_spot(router, signs.record, stretches[0])
    start = bool(starts_by_turning(router, leg)), heading
    return cues[: _complete(signs.address, cues, count, lat_lon, *start, distance_m, duration_s, cost, *target)]


def _heading_on_the_spot(router: Router, signs: Signs, stretch: np.void) -> int:
    """A leg of no length has no shape to tell it, so it takes that of its street, in a direction that is open."""
    behind, ahead = (
        router.snap_on(stretch["state"], min(1, max(0, stretch["start"] + step))) for step in (-1e-3, 1e-3)
    )
    if signs.rank[stretch["segment"]] == NO_ENTRY:
        behind, ahead = ahead, behind
    return _whole_bearing(behind.lat, behind.lon, ahead.lat, ahead.lon)


@inlined
def _whole_bearing(lat: float, lon: float, to_lat: float, to_lon: float) -> int:
    return round(bearing(lat, lon, to_lat, to_lon)) % 360


@kernel
def _note_junctions(
    graph: Address[Graph], signs_address: Address[Signs], arcs: Ints, stretches: Stretches, cues: Cues
) -> int:
    """Begin a cue for the start of a leg, and for each junction worth one. Returns how many."""
    streets, signs = unpin(graph, Graph).streets, unpin(signs_address, Signs)
    count = entering = 0
    for position in range(len(stretches)):
        stretch = stretches[position]
        before, after = stretches[max(0, position - 1)].segment, stretch.segment
        if position > 0 and stretch.end == 0:
            break
        kind, side, needs_care = DEPART, 0, False
        if position > 0:
            kind, side, needs_care = read_verdict(signs.verdict[arcs[position - 1]])
        if kind == ROUNDABOUT:
            entering = position
        if position == 1 and stretches[0].start == 1:  # The leg stood at the end of a segment, and really starts here.
            count, kind, side = 0, DEPART, 0
        if kind != NOTHING:
            cue, count = cues[count], count + 1
            leaves = kind in (ROUNDABOUT, EXIT_ROUNDABOUT) and not signs.flags[after] & IS_ROUND
            cue.exit = exit_number(streets, signs, stretches, max(1, entering), position) if leaves else 0
            cue.kind, cue.side, cue.needs_care = kind, side, needs_care
            cue.way, cue.flags, cue.faces_signpost = stretch.way, signs.flags[after], not is_backward(after)
            cue.road_before, cue.road = signs.road[before], signs.road[after]
            cue.point, cue.at_m, cue.at_s, cue.at_cost = stretch.point, stretch.at_m, stretch.at_s, stretch.at_cost
            cue.leads_to, cue.new_names, cue.stays, cue.is_brief, cue.turns_round = NO_WAY, 0, False, False, False
            cue.bearing_before = round(signs.heading[reverse_of(before)] + 180) % 360
            cue.bearing_after = round(signs.heading[after]) % 360
    return count


@kernel
def _complete(
    signs: Address[Signs], cues: Cues, count: int, lat_lon: Floats, turns_round: bool, heading: int,
    distance_m: float, duration_s: float, cost: float, target_lat: float, target_lon: float,
) -> int:  # fmt: skip
    """Add the ends of a leg to the cues at its junctions, and settle them all. Returns how many there are then."""
    cues[count] = cues[count - 1]
    depart, arrive, end = cues[0], cues[count], len(lat_lon) - 1
    # A turn at the stop belongs to the first step.
    depart.at_s, depart.at_cost, depart.turns_round = 0.0, 0.0, turns_round
    arrive.kind, arrive.side, arrive.exit, arrive.point = ARRIVE, 0, 0, end
    arrive.at_m, arrive.at_s, arrive.at_cost = distance_m, duration_s, cost
    depart.bearing_after = arrive.bearing_before = heading
    if distance_m > 0:
        lat, lon = lat_lon[end, 0], lat_lon[end, 1]
        depart.bearing_after = _whole_bearing(lat_lon[0, 0], lat_lon[0, 1], lat_lon[1, 0], lat_lon[1, 1])
        arrive.bearing_before = _whole_bearing(lat_lon[end - 1, 0], lat_lon[end - 1, 1], lat, lon)
        arrive.bearing_after = _whole_bearing(lat, lon, target_lat, target_lon)
        is_beside = 30 < abs(angle_of(arrive)) < 150 and haversine_m(lat, lon, target_lat, target_lon) > UNNOTICED_M
        if is_beside and not arrive.flags & IS_FERRY:
            arrive.side = 1 if angle_of(arrive) > 0 else -1
    depart.bearing_before = arrive.bearing_after = 0

    joined = join_movements(cues, count + 1)
    follow_slip_roads(cues, joined)
    kept = drop_idle(cues, joined)
    fold_new_names(cues, kept)
    step = following = cues[kept - 1]
    for position in range(kept - 1, -1, -1):
        cue = cues[position]
        cue.namesake, cue.road_m = unpin(signs, Signs).namesake[cue.way], round(following.at_m - cue.at_m)
        cue.lat, cue.lon, cue.last_point = lat_lon[cue.point, 0], lat_lon[cue.point, 1], step.point
        cue.distance_m, cue.duration_s = step.at_m - cue.at_m, step.at_s - cue.at_s
        cue.cost, following = step.at_cost - cue.at_cost, cue
        _classify(cue)
        if cue.kind != BECOMES:
            step = cue
    return kept


@inlined
def _classify(cue: Cue) -> None:
    """Give it its type and modifier as OSRM has them, and choose its sentence."""
    cue.modifier, cue.is_ferry = _modifier(cue), cue.flags & IS_FERRY != 0
    if cue.stays and cue.kind in (TURN, MAKE_U_TURN):
        cue.kind = CONTINUE
    sentence, compass = cue.kind, 0
    if cue.is_ferry:
        sentence = BOARD
    elif cue.kind == DEPART:
        sentence, compass = TURN_ROUND if cue.turns_round else DEPART, round(cue.bearing_after / 45) % 8
    elif cue.road == THE_STEPS and cue.modifier == STRAIGHT:
        sentence = CLIMB
    elif cue.is_brief:
        sentence = BRIEF_FORK
    cue.gist = pack_gist(cue.kind, sentence, cue.modifier, compass, cue.exit)


@inlined
def _modifier(cue: Cue) -> int:
    """Its place among MODIFIERS, which run from left to right."""
    if cue.kind in (DEPART, ARRIVE):
        return STRAIGHT + 2 * cue.side if cue.side else NO_MODIFIER
    if cue.side or cue.kind == CHANGE_FERRY:
        return STRAIGHT + cue.side
    if cue.kind == MAKE_U_TURN:
        return BACK
    angle, modifier = angle_of(cue), 0
    for limit in MODIFIER_LIMITS:
        modifier += angle >= limit
    return modifier
