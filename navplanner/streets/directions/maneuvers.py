"""Turn the notes on junctions into maneuvers: join those that are made as one, and leave out what needs no step."""

from itertools import pairwise, starmap, takewhile
from math import atan2, cos, degrees, hypot, radians, remainder

import numpy as np

from navplanner.native.pinning import Pinned
from navplanner.streets.directions.junctions import (
    ARRIVE,
    CHANGE_FERRY,
    DEPART,
    END_OF_ROAD,
    EXIT_ROUNDABOUT,
    FORK,
    MAKE_U_TURN,
    NEW_NAME,
    NOTE,
    OFF_RAMP,
    ON_RAMP,
    ROUNDABOUT,
    TURN,
    note_junctions,
)
from navplanner.streets.directions.maneuver import ANGLES, SHARP_DEGREES, SLIGHT_DEGREES, STRAIGHT_DEGREES, Maneuver
from navplanner.streets.directions.signs import IS_LINK, NO_ENTRY, THE_STEPS, Signs
from navplanner.streets.routing.router import Leg, Router
from navplanner.streets.routing.stops import starts_by_turning
from navplanner.streets.routing.tracing import Stretches
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import METRES_PER_DEGREE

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

TURNS = (TURN, END_OF_ROAD, FORK)


def leg_maneuvers(
    router: Router, signs: Pinned[Signs], leg: Leg, stretches: Stretches, target: LatLon
) -> list[Maneuver]:
    """From DEPART to ARRIVE. `target` is the point that was asked for, which may lie to one side of the street."""
    notes, lat_lon = np.empty(len(stretches), NOTE), leg.coordinates.reshape(-1).data
    count = note_junctions(router.graph.address, signs.address, leg.path.arcs, stretches, notes)
    depart, *noted = starmap(Maneuver, notes[:count].tolist())
    # A turn at the stop belongs to the first step.
    depart.at_s, depart.at_cost, depart.turns_round = 0.0, 0.0, starts_by_turning(router, leg)
    depart.bearing_before, depart.bearing_after, heading = 0, _offset(*lat_lon[:4])[0], _offset(*lat_lon[-4:])[0]
    if leg.distance_m == 0:
        depart.bearing_after = heading = _heading_on_the_spot(router, signs.record, stretches[0])

    maneuvers = [depart]
    previous, arrived_m = depart, leg.distance_m - UNNOTICED_M
    for maneuver in noted:
        if maneuver.kind == EXIT_ROUNDABOUT:
            if previous.kind == ROUNDABOUT and not previous.exit:
                previous.absorb(maneuver, ROUNDABOUT)
                previous.exit = maneuver.exit
                continue
        elif maneuver.at_m > arrived_m:
            break
        elif maneuver.at_m - previous.at_m <= SLIP_ROAD_M and _join(previous, maneuver):
            continue
        maneuvers.append(maneuver)
        previous = maneuver

    target_bearing, target_m = _offset(lat_lon[-2], lat_lon[-1], *target)
    angle = ANGLES[target_bearing - heading]
    is_beside = leg.distance_m > 0 and target_m > UNNOTICED_M and 30 < abs(angle) < 150
    final = noted[-1] if noted else depart
    side = (1 if angle > 0 else -1) if is_beside and not final.is_ferry else 0
    maneuvers.append(
        Maneuver(
            ARRIVE, side, 0, len(leg.coordinates) - 1, final.way, final.flags, final.road, final.road,
            leg.distance_m, leg.duration_s, leg.cost, heading, 0, final.faces_signpost, False,
        )
    )  # fmt: skip
    _follow_slip_roads(maneuvers)
    maneuvers = _fold_new_names(_without_idle(maneuvers))
    for maneuver, following in pairwise([*maneuvers, maneuvers[-1]]):
        maneuver.run_to(following, (lat_lon[2 * maneuver.point], lat_lon[2 * maneuver.point + 1]))
    return maneuvers


def _heading_on_the_spot(router: Router, signs: Signs, stretch: np.void) -> int:
    """A leg of no length has no shape to tell it, so it takes that of its street, in a direction that is open."""
    behind, ahead = (
        router.snap_on(stretch["state"], min(1, max(0, stretch["start"] + step))) for step in (-1e-3, 1e-3)
    )
    if signs.rank[stretch["segment"]] == NO_ENTRY:
        behind, ahead = ahead, behind
    return _offset(behind.lat, behind.lon, ahead.lat, ahead.lon)[0]


def _join(last: Maneuver, new: Maneuver) -> bool:
    """Make `last` stand for `new` too, if they are one movement."""
    gap_m = new.at_m - last.at_m
    if not (new.kind in TURNS or new.kind == NEW_NAME):
        return False
    if last.kind == DEPART and gap_m < UNNOTICED_M:
        last.absorb(new, DEPART)
    elif THE_STEPS in (last.road, new.road):
        return False
    elif new.kind == NEW_NAME and last.kind in (*TURNS, ROUNDABOUT):
        if not new.road or (last.road and gap_m > MEDIAN_M):
            return False
        last.lead_onto(new)
    elif last.kind in TURNS:
        return _join_turns(last, new, gap_m)
    else:
        return False
    return True


def _join_turns(last: Maneuver, new: Maneuver, gap_m: float) -> bool:
    on_slip_road = last.flags & IS_LINK
    if gap_m >= MEDIAN_M and not on_slip_road:
        return False
    first, second = last.angle(), new.angle()
    whole, same_side, same_road = abs(first + second), first * second > 0, new.road == last.road_before != 0
    is_dogleg = not same_side and min(abs(first), abs(second)) > SLIGHT_DEGREES
    cuts_corner = on_slip_road and same_side and new.kind != FORK and abs(second) < SLIGHT_DEGREES < whole
    if gap_m < MEDIAN_M and same_road and abs(whole - 180) < 30:
        last.absorb(new, MAKE_U_TURN)
    elif whole < SHARP_DEGREES and (cuts_corner or gap_m < (DOGLEG_M if is_dogleg else ONE_JUNCTION_M)):
        stays_straight = is_dogleg and same_road and whole < STRAIGHT_DEGREES
        last.absorb(new, NEW_NAME if stays_straight else TURN)
    else:
        return False
    return True


def _follow_slip_roads(maneuvers: list[Maneuver]) -> None:
    for later, maneuver in pairwise(reversed(maneuvers)):
        if (maneuver.kind in (ON_RAMP, OFF_RAMP) or not maneuver.road) and maneuver.flags & IS_LINK:
            maneuver.leads_to = later.way if later.leads_to is None else later.leads_to


def _without_idle(maneuvers: list[Maneuver]) -> list[Maneuver]:
    """What is left says whether it `stays` on the road that the traveller was last told."""
    kept = maneuvers[:1]
    for maneuver, following in pairwise(maneuvers[1:]):
        last, kind = kept[-1], maneuver.kind
        stays = maneuver.stays = maneuver.road == last.road != 0
        if kind == NEW_NAME:
            is_idle = stays or not maneuver.road or following.at_m - maneuver.at_m < WORTH_NAMING_M
        elif not stays:
            is_idle = False
        elif kind == FORK and maneuver.road != THE_STEPS:
            # Whoever has just been told to keep left is still doing so.
            is_idle = last.kind == FORK and last.side == maneuver.side and maneuver.at_m - last.at_m <= RUN_OF_FORKS_M
            maneuver.is_brief = _forks_just_told(kept, maneuver.at_m) >= 2
        else:
            is_idle = kind == CHANGE_FERRY or (last.road == THE_STEPS and abs(maneuver.angle()) < STRAIGHT_DEGREES)
        if not is_idle:
            kept.append(maneuver)
    return [*kept, maneuvers[-1]]


def _forks_just_told(kept: list[Maneuver], at_m: float) -> int:
    recent = takewhile(lambda earlier: at_m - earlier.at_m <= RUN_OF_FORKS_M, reversed(kept))
    return sum(earlier.kind == FORK and earlier.stays for earlier in recent)


def _fold_new_names(maneuvers: list[Maneuver]) -> list[Maneuver]:
    """Where there is nothing to do at a new name, the step before says what its road `becomes`."""
    kept = maneuvers[:1]
    for maneuver, following in pairwise(maneuvers[1:]):
        if maneuver.kind == NEW_NAME and _can_fold(kept[-1], maneuver, following):
            kept[-1].becomes += (maneuver,)
            following.stays = False
        else:
            kept.append(maneuver)
    return [*kept, maneuvers[-1]]


def _can_fold(last: Maneuver, new_name: Maneuver, following: Maneuver) -> bool:
    if new_name.needs_care or last.road == THE_STEPS or len(last.becomes) == MOST_NEW_NAMES:
        return False
    # "To stay on" needs a step on that street before it. An exit of a roundabout reads as well with "onto".
    if following.stays and following.kind not in (ROUNDABOUT, ARRIVE):
        return False
    # A long road should not go by the name of the short one that leads to it.
    return following.at_m - new_name.at_m < max(WORTH_A_STEP_M, new_name.at_m - last.at_m)


def _offset(lat: float, lon: float, to_lat: float, to_lon: float) -> tuple[int, float]:
    """(bearing, metres) between nearby points. NumPy's versions take too long over one pair."""
    north, east = to_lat - lat, remainder(to_lon - lon, 360) * cos(radians(lat))
    return round(degrees(atan2(east, north))) % 360, hypot(east, north) * METRES_PER_DEGREE
