"""Of the cues at a leg's junctions, join those that are made as one, and leave out what needs no step.

Each pass works in place on so many cues, and one that drops any returns how many are left.
"""

from navplanner.native.jit import inlined
from navplanner.streets.directions.cues import (
    ARRIVE,
    BECOMES,
    CHANGE_FERRY,
    DEPART,
    END_OF_ROAD,
    EXIT_ROUNDABOUT,
    FORK,
    MAKE_U_TURN,
    NEW_NAME,
    NO_WAY,
    OFF_RAMP,
    ON_RAMP,
    ROUNDABOUT,
    TURN,
    Cue,
    Cues,
)
from navplanner.streets.directions.streetscape import IS_LINK, THE_STEPS

STRAIGHT_DEGREES, SLIGHT_DEGREES, SHARP_DEGREES = 20, 50, 135
UNNOTICED_M = 3.0
DOGLEG_M = 6.0
ONE_JUNCTION_M = 12.0
MEDIAN_M = 35.0
SLIP_ROAD_M = 120.0
WORTH_NAMING_M = 50.0
WORTH_A_STEP_M = 3000.0
MOST_NEW_NAMES = 3
"""In one sentence."""
RUN_OF_FORKS_M = 120.0

APART, ONLY_RENAMED = -1, -2


@inlined
def angle_of(cue: Cue) -> int:
    """Positive to the right."""
    return (cue.bearing_after - cue.bearing_before + 180) % 360 - 180


@inlined
def join_movements(cues: Cues, count: int) -> int:
    """Also drops those too near the end to be noticed."""
    kept, arrival = 1, cues[count - 1]
    for position in range(1, count - 1):
        last, cue = cues[kept - 1], cues[position]
        if cue.kind != EXIT_ROUNDABOUT and cue.at_m > arrival.at_m - UNNOTICED_M:
            break
        kind = _joint_kind(last, cue)
        if kind == APART:
            cues[kept], kept = cue, kept + 1
            continue
        last.way, last.flags, last.road, last.faces_signpost = cue.way, cue.flags, cue.road, cue.faces_signpost
        if kind != ONLY_RENAMED:
            last.kind, last.side, last.bearing_after, last.exit = kind, 0, cue.bearing_after, cue.exit
    cues[kept] = arrival
    return kept + 1


@inlined
def _is_turn(cue: Cue) -> bool:
    return (cue.kind == TURN) | (cue.kind == END_OF_ROAD) | (cue.kind == FORK)


@inlined
def _joint_kind(last: Cue, new: Cue) -> int:
    """What `last` turns into when it stands for `new` too, or else APART or ONLY_RENAMED."""
    gap_m = new.at_m - last.at_m
    if new.kind == EXIT_ROUNDABOUT:
        return ROUNDABOUT if last.kind == ROUNDABOUT and last.exit == 0 else APART
    if gap_m > SLIP_ROAD_M or not (_is_turn(new) or new.kind == NEW_NAME):
        return APART
    if last.kind == DEPART and gap_m < UNNOTICED_M:
        return DEPART
    if last.road == THE_STEPS or new.road == THE_STEPS:
        return APART
    if new.kind == NEW_NAME and (_is_turn(last) or last.kind == ROUNDABOUT):
        return ONLY_RENAMED if new.road != 0 and (last.road == 0 or gap_m <= MEDIAN_M) else APART
    return _joint_turn(last, new, gap_m) if _is_turn(last) else APART


@inlined
def _joint_turn(last: Cue, new: Cue, gap_m: float) -> int:
    first, second = angle_of(last), angle_of(new)
    whole, same_side, same_road = abs(first + second), first * second > 0, new.road == last.road_before != 0
    if gap_m < MEDIAN_M and same_road and abs(whole - 180) < 30:
        return MAKE_U_TURN
    is_dogleg = not same_side and min(abs(first), abs(second)) > SLIGHT_DEGREES
    on_slip_road = last.flags & IS_LINK != 0
    cuts_corner = on_slip_road and same_side and new.kind != FORK and abs(second) < SLIGHT_DEGREES < whole
    if whole < SHARP_DEGREES and (cuts_corner or gap_m < (DOGLEG_M if is_dogleg else ONE_JUNCTION_M)):
        return NEW_NAME if is_dogleg and same_road and whole < STRAIGHT_DEGREES else TURN
    return APART


@inlined
def follow_slip_roads(cues: Cues, count: int) -> None:
    for position in range(count - 2, -1, -1):
        cue, later = cues[position], cues[position + 1]
        if cue.flags & IS_LINK and (cue.kind in (ON_RAMP, OFF_RAMP) or cue.road == 0):
            cue.leads_to = later.way if later.leads_to == NO_WAY else later.leads_to


@inlined
def drop_idle(cues: Cues, count: int) -> int:
    """What is left says whether it `stays` on the road that the traveller was last told."""
    kept = 1
    for position in range(1, count - 1):
        last, cue = cues[kept - 1], cues[position]
        cue.stays = cue.road == last.road != 0
        if cue.kind == NEW_NAME:
            is_idle = cue.stays or cue.road == 0 or cues[position + 1].at_m - cue.at_m < WORTH_NAMING_M
        elif not cue.stays:
            is_idle = False
        elif cue.kind == FORK and cue.road != THE_STEPS:
            # Whoever has just been told to keep left is still doing so.
            is_idle = last.kind == FORK and last.side == cue.side and cue.at_m - last.at_m <= RUN_OF_FORKS_M
            forks, earlier = 0, kept - 1
            while earlier > 0 and cue.at_m - cues[earlier].at_m <= RUN_OF_FORKS_M:
                forks, earlier = forks + (cues[earlier].kind == FORK and cues[earlier].stays), earlier - 1
            cue.is_brief = forks >= 2
        else:
            is_idle = cue.kind == CHANGE_FERRY or (last.road == THE_STEPS and abs(angle_of(cue)) < STRAIGHT_DEGREES)
        if not is_idle:
            cues[kept], kept = cue, kept + 1
    cues[kept] = cues[count - 1]
    return kept + 1


@inlined
def fold_new_names(cues: Cues, count: int) -> None:
    """Where there is nothing to do at a new name, the step before says what its road BECOMES."""
    last = cues[0]
    for position in range(1, count - 1):
        cue, following = cues[position], cues[position + 1]
        if cue.kind == NEW_NAME and _can_fold(last, cue, following):
            cue.kind, last.new_names, following.stays = BECOMES, last.new_names + 1, False
        else:
            last = cue


@inlined
def _can_fold(last: Cue, new_name: Cue, following: Cue) -> bool:
    if new_name.needs_care or last.road == THE_STEPS or last.new_names == MOST_NEW_NAMES:
        return False
    # "To stay on" needs a step on that street before it. An exit of a roundabout reads as well with "onto".
    if following.stays and following.kind not in (ROUNDABOUT, ARRIVE):
        return False
    # A long road should not go by the name of the short one that leads to it.
    return following.at_m - new_name.at_m < max(WORTH_A_STEP_M, new_name.at_m - last.at_m)
