"""Walk a path, and note each junction where a traveller needs telling. Angles are positive to the right."""

from math import inf

import numpy as np

from navplanner.runtime.arrays import Ints
from navplanner.runtime.jit import inlined, kernel
from navplanner.runtime.pinning import unpin
from navplanner.runtime.sphere import wrap
from navplanner.streets.directions.signs import CLOSED, MINOR, TRUNK, Signs
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.ways import Flag
from navplanner.streets.routing.engine import Engine

inlined(wrap)

(
    NOTHING, DEPART, ARRIVE, NEW_NAME, TURN, END_OF_ROAD, FORK, U_TURN,
    ON_RAMP, OFF_RAMP, MERGE, ROUNDABOUT, EXIT_ROUNDABOUT, BOARD, LAND,
) = range(15)  # fmt: skip
IS_FERRY, IS_LINK, IS_ROUND, IS_STEPS = map(int, (Flag.FERRY, Flag.LINK, Flag.ROUNDABOUT, Flag.STEPS))

AHEAD_DEGREES = 50
FORK_DEGREES = 45
"""Two roads ahead that are closer together than this make a fork."""
OBVIOUS_DEGREES = 25
"""The way on needs no word if it is more natural than every other by this much."""
SAME_NAME_DEGREES = 35
DEGREES_PER_RANK = 15

NOTE = np.dtype(
    [
        *((name, np.int32) for name in ("kind", "side", "exit", "point", "segment", "road_before", "road")),
        *((name, np.float64) for name in ("at_m", "at_s", "at_cost", "bearing_before", "bearing_after")),
    ]
)


@inlined
def _surprise(signs: Signs, before: int, after: int, angle: float) -> float:
    """How unnatural a way on is, in degrees: its angle, less if it keeps the name, more if it is a lesser road."""
    surprise = abs(angle) + DEGREES_PER_RANK * min(3, max(0, np.int64(signs.rank[before]) - signs.rank[after]))
    if signs.rank[after] == MINOR and signs.rank[before] != MINOR:
        surprise += AHEAD_DEGREES
    if signs.flags[after] & ~signs.flags[before] & IS_LINK:
        return surprise + AHEAD_DEGREES
    return surprise - SAME_NAME_DEGREES * (signs.road[after] == signs.road[before] != 0)


@inlined
def _judge(streets: Streets, signs: Signs, before: int, after: int) -> tuple[int, int, int]:
    """(kind, which side of the other road to keep, whether another road leaves a roundabout here)."""
    arriving = signs.heading[before ^ 1] + 180
    angle = wrap(signs.heading[after] - arriving)
    rival_surprise, rival_angle, joining_angle, has_ahead, has_exit = inf, 180.0, 0.0, False, 0
    junction = streets.start[after]
    for position in range(streets.first_leaving[junction], streets.first_leaving[junction + 1]):
        other = streets.leaving[position]
        if other == after or other == before ^ 1:
            continue
        other_angle = wrap(signs.heading[other] - arriving)
        has_ahead |= abs(other_angle) < AHEAD_DEGREES
        joining_angle = other_angle if abs(other_angle) > abs(joining_angle) else joining_angle
        if signs.rank[other] != CLOSED:
            has_exit |= signs.rank[other] > MINOR and not signs.flags[other] & IS_ROUND
            surprise = _surprise(signs, before, other, other_angle)
            if surprise < rival_surprise:
                rival_surprise, rival_angle = surprise, other_angle

    gained, lost = signs.flags[after] & ~signs.flags[before], signs.flags[before] & ~signs.flags[after]
    side = 1 if angle > rival_angle else -1
    is_ahead, is_renamed = abs(angle) < AHEAD_DEGREES, signs.road[after] != signs.road[before]
    has_rival_ahead = abs(rival_angle) < AHEAD_DEGREES
    if after == before ^ 1:
        kind = U_TURN
    elif (gained | lost) & IS_FERRY or (is_renamed and signs.flags[after] & IS_FERRY):
        kind = LAND if lost & IS_FERRY else BOARD
    elif (signs.flags[after] | lost) & IS_ROUND:
        kind = ROUNDABOUT if gained & IS_ROUND else EXIT_ROUNDABOUT if lost & IS_ROUND else NOTHING
    elif gained & IS_LINK and signs.rank[before] >= TRUNK and has_rival_ahead:
        kind = OFF_RAMP
    elif gained & IS_LINK and signs.rank[after] >= TRUNK > signs.rank[before]:
        kind, side = ON_RAMP, side if is_ahead and has_rival_ahead else 0
    elif lost & IS_LINK and signs.rank[after] >= TRUNK and is_ahead and abs(joining_angle) > 120:
        kind, side = MERGE, 1 if joining_angle > 0 else -1
    elif _surprise(signs, before, after, angle) + OBVIOUS_DEGREES < rival_surprise and (
        is_ahead or joining_angle == 0 or not is_renamed
    ):
        kind = TURN if gained & IS_STEPS else NEW_NAME if is_renamed else NOTHING
    elif is_ahead and has_rival_ahead and abs(angle - rival_angle) < FORK_DEGREES:
        kind = FORK
    elif not is_ahead and not has_ahead and angle * joining_angle < 0 and is_renamed:
        kind = END_OF_ROAD
    else:
        kind = TURN
    return kind, side, has_exit


@inlined
def _points_after(streets: Streets, segment: int, start: float) -> int:
    """How many points a route gains between a share of a segment and its end."""
    first, last = streets.first_point[segment >> 1], streets.first_point[(segment >> 1) + 1] - 1
    if start == 0:
        return last - first
    count = int(start < 1)
    for point in range(first + 1, last):
        count += start + 1e-9 < (1 - streets.share[point] if segment & 1 else streets.share[point]) < 1 - 1e-9
    return count


@kernel
def note_junctions(
    engine: int, signs_address: int, notes: np.ndarray, state: int, start: float, arcs: Ints, end: float
) -> int:
    """Write a NOTE for the start of a Path, and for each junction worth one. Returns how many."""
    streets, turns, _, weights = unpin(engine, Engine)
    signs = unpin(signs_address, Signs)
    before = after = turns.segment[state]
    count, point, exits, kind, side = 0, 0, 0, DEPART, 0
    metres, seconds, cost = 0.0, 0.0, -start * weights.segment_cost[after]
    for position in range(len(arcs) + 1):
        if kind != NOTHING:
            note, count = notes[count], count + 1
            note.kind, note.side, note.exit = kind, side, exits * (kind == EXIT_ROUNDABOUT)
            note.segment, note.road_before, note.road = after, signs.road[before], signs.road[after]
            note.point, note.at_m, note.at_s, note.at_cost = point, metres, seconds, cost
            note.bearing_before, note.bearing_after = signs.heading[before ^ 1] + 180, signs.heading[after]
        if position == len(arcs) or (position == len(arcs) - 1 and end == 0):
            break
        arc = arcs[position]
        metres += (1 - start) * streets.length_m[after >> 1]
        seconds += (1 - start) * weights.segment_s[after] + turns.seconds[arc]
        cost += weights.arc_cost[arc]
        point += _points_after(streets, after, start)
        before, after = after, turns.segment[turns.head[arc]]
        kind, side, has_exit = _judge(streets, signs, before, after)
        exits = exits + (has_exit | (kind == EXIT_ROUNDABOUT)) if signs.flags[before] & IS_ROUND else 0
        if start == 1:  # The path stood at the end of its first segment, and really starts on this one.
            count, kind = 0, DEPART
        start = 0.0
    return count
