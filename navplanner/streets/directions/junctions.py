"""Judge whether a traveller needs telling at a turn, and what. Angles are positive to the right."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, unpin
from navplanner.streets.directions.cues import (
    BOARD,
    CHANGE_FERRY,
    END_OF_ROAD,
    EXIT_ROUNDABOUT,
    FORK,
    LAND,
    MAKE_U_TURN,
    MERGE,
    NEW_NAME,
    NOTHING,
    OFF_RAMP,
    ON_RAMP,
    ROUNDABOUT,
    TURN,
)
from navplanner.streets.directions.roundabouts import NO_ARM
from navplanner.streets.directions.streetscape import (
    IS_FERRY,
    IS_LINK,
    IS_ROUND,
    IS_STEPS,
    MINOR,
    NO_ENTRY,
    STREET,
    TRUNK,
    Signs,
    turn_angle,
)
from navplanner.streets.network.segments import reverse_of
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.turns import U_TURN, Turns
from navplanner.support.arrays import Bytes

AHEAD_DEGREES = 50
FORK_DEGREES = 45
"""Two roads ahead that are closer together than this make a fork."""
OBVIOUS_DEGREES = 25
"""The road taken needs no word if it is more natural than every other by this much."""
BEND_DEGREES, NAMED_BEND_DEGREES = 35, 60
"""At a junction, anything sharper is a turn. A road that keeps its name may bend further."""
BEHIND_DEGREES = 135
SAME_NAME_DEGREES = 35
DEGREES_PER_RANK = 15


class Others(NamedTuple):
    """The roads at a junction besides the two that the route takes."""

    rival: int
    """The open one that a traveller would most likely take instead, if `rival_surprise` is finite."""
    rival_angle: float
    rival_surprise: float
    straightest_angle: float
    sharpest_angle: float
    """These two leave out driveways and the like. With no others, they are 180 and 0."""
    has_old_road: bool
    """Whether one that is open, and does not lead back, has the name of the road that the traveller came by."""
    has_roundabout: bool
    has_land: bool


@inlined
def _surprise(signs: Signs, before: int, after: int, angle: float) -> float:
    """How unnatural a road onward is, in degrees: less if it keeps the name, and more if it is a lesser road."""
    ranks_down = min(3, max(0, np.int64(signs.rank[before]) - signs.rank[after]))
    surprise = abs(angle) + DEGREES_PER_RANK * ranks_down
    if signs.rank[after] == MINOR != signs.rank[before]:
        surprise += AHEAD_DEGREES
    if signs.flags[after] & ~signs.flags[before] & IS_LINK:
        return surprise + AHEAD_DEGREES
    if signs.road[after] == signs.road[before] != 0:
        return surprise - SAME_NAME_DEGREES
    return surprise - DEGREES_PER_RANK * (signs.ref[after] == signs.ref[before] != 0)


@inlined
def _look_around(streets: Streets, signs: Signs, before: int, after: int) -> Others:
    rival, rival_angle, rival_surprise = after, 180.0, inf
    straightest, sharpest, has_old_road, has_roundabout, has_land = 180.0, 0.0, False, False, False
    junction, least_rank = streets.start[after], min(STREET, signs.rank[before], signs.rank[after])
    for position in range(streets.first_leaving[junction], streets.first_leaving[junction + 1]):
        other = streets.leaving[position]
        if other == after or other == reverse_of(before):
            continue
        angle = turn_angle(signs, before, other)
        has_land |= not signs.flags[other] & IS_FERRY
        if max(signs.rank[other], signs.rank[reverse_of(other)]) >= least_rank:
            straightest = angle if abs(angle) < abs(straightest) else straightest
            sharpest = angle if abs(angle) >= abs(sharpest) else sharpest
        if signs.rank[other] != NO_ENTRY:
            has_old_road |= signs.road[other] == signs.road[before] != 0 and abs(angle) < BEHIND_DEGREES
            has_roundabout |= signs.flags[other] & IS_ROUND != 0
            surprise = _surprise(signs, before, other, angle)
            if surprise < rival_surprise:
                rival, rival_angle, rival_surprise = other, angle, surprise
    return Others(rival, rival_angle, rival_surprise, straightest, sharpest, has_old_road, has_roundabout, has_land)


@inlined
def _is_obvious(signs: Signs, before: int, after: int, angle: float, others: Others) -> bool:
    """Whether a traveller who is told nothing takes this road."""
    if _surprise(signs, before, after, angle) + OBVIOUS_DEGREES >= others.rival_surprise:
        return False
    if others.straightest_angle == 180:
        return True
    if abs(angle - others.rival_angle) < FORK_DEGREES:
        # At speed, and on slip roads, a name is no help in choosing between two of a kind.
        are_links = signs.flags[after] & signs.flags[others.rival] & IS_LINK != 0
        are_fast = signs.rank[others.rival] >= signs.rank[after] >= TRUNK
        if are_links or (are_fast and not signs.flags[others.rival] & IS_LINK):
            return False
    if signs.road[after] == signs.road[before] != 0:
        return abs(angle) < min(NAMED_BEND_DEGREES, abs(others.straightest_angle) + AHEAD_DEGREES)
    return abs(angle) < BEND_DEGREES


@inlined
def _judge(signs: Signs, before: int, after: int, others: Others, turns_back: bool, at_mini: bool) -> tuple[int, int]:
    """(kind, side). The side is that of the other road to keep to: 1 right, -1 left, or else 0."""
    angle = turn_angle(signs, before, after)
    gained, lost = signs.flags[after] & ~signs.flags[before], signs.flags[before] & ~signs.flags[after]
    is_ahead, has_rival_ahead = abs(angle) < AHEAD_DEGREES, abs(others.rival_angle) < AHEAD_DEGREES
    is_renamed = signs.road[after] != signs.road[before] and not signs.road[after] == signs.ref[before] != 0
    side = 1 if angle > others.rival_angle else -1
    if signs.flags[before] & signs.flags[after] & IS_FERRY:
        # Nobody steers a ferry, and a name that stops in open water is a gap in the map.
        return CHANGE_FERRY if is_renamed and (signs.road[after] != 0 or others.has_land) else NOTHING, 0
    if (gained | lost) & IS_FERRY:
        return LAND if lost & IS_FERRY else BOARD, 0
    if after == reverse_of(before) and not (at_mini and others.rival_surprise < inf):
        return MAKE_U_TURN, 0
    if signs.flags[before] & IS_ROUND:
        return EXIT_ROUNDABOUT if lost & IS_ROUND else NOTHING, 0
    if gained & IS_ROUND or others.has_roundabout or at_mini:
        return ROUNDABOUT, 0
    if turns_back:
        return MAKE_U_TURN, 0
    if gained & IS_LINK and signs.rank[before] >= TRUNK and has_rival_ahead:
        return OFF_RAMP, side
    if gained & IS_LINK and signs.rank[after] >= TRUNK > signs.rank[before]:
        return ON_RAMP, side if is_ahead and has_rival_ahead else 0
    if lost & IS_LINK and signs.rank[after] >= TRUNK and is_ahead and abs(others.straightest_angle) > 120:
        return MERGE, 1 if others.sharpest_angle > 0 else -1
    if _is_obvious(signs, before, after, angle, others):
        return TURN if gained & IS_STEPS else NEW_NAME if is_renamed else NOTHING, 0
    if is_ahead and has_rival_ahead and abs(angle - others.rival_angle) < FORK_DEGREES:
        return FORK, side
    is_t_junction = AHEAD_DEGREES <= -np.sign(angle) * others.straightest_angle < 180 - AHEAD_DEGREES
    return END_OF_ROAD if is_t_junction and is_renamed and not is_ahead else TURN, 0


@inlined
def _needs_care(signs: Signs, before: int, after: int, others: Others) -> bool:
    is_corner = others.straightest_angle != 180 and abs(turn_angle(signs, before, after)) >= AHEAD_DEGREES
    return others.has_old_road or is_corner


@kernel
def judge_turns(
    streets_address: Address[Streets], turns_address: Address[Turns], signs_address: Address[Signs], verdicts: Bytes
) -> None:
    """Once for the whole map. Looking around each junction of a route would take half as long as finding it."""
    streets, turns, signs = unpin(streets_address, Streets), unpin(turns_address, Turns), unpin(signs_address, Signs)
    for arc in range(len(verdicts)):
        before, after = turns.segment[turns.tail[arc]], turns.segment[turns.head[arc]]
        others = _look_around(streets, signs, before, after)
        at_mini = signs.mini_side[streets.start[after]] != 0 and min(signs.arm[before], signs.arm[after]) > NO_ARM
        kind, side = _judge(signs, before, after, others, turns.kind[arc] == U_TURN, at_mini)
        needs_care = kind == NEW_NAME and _needs_care(signs, before, after, others)
        verdicts[arc] = kind << 3 | needs_care << 2 | side + 1


@inlined
def read_verdict(verdict: int) -> tuple[int, int, bool]:
    """(kind, side, needs_care)"""
    return verdict >> 3, (verdict & 3) - 1, verdict & 4 != 0
