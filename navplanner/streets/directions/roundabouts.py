"""What counting a roundabout's exits takes: which roads look like exits, and which way traffic goes round."""

import numpy as np

from navplanner.streets.network.build import Network
from navplanner.streets.network.closed_exits import closed_exit_bearings, is_mini_roundabout
from navplanner.streets.network.segments import (
    by_direction,
    by_segment,
    is_backward,
    reverse_of,
    segment_of,
    turn_degrees,
)
from navplanner.streets.network.streets import Streets, segments_leaving
from navplanner.streets.routing.snap import LEFT, RIGHT
from navplanner.support.arrays import Bytes, Floats, Ints, offsets
from navplanner.support.geodesy import wrap

NO_ARM, PATH, DRIVEWAY, AISLE, ROAD = range(5)
"""AISLE is the lane of a car park, or a service road that may be no more than that."""
DRIVEWAYS = ("driveway", "drive-through", "emergency_access")
LONGEST_STUB = 8
"""In streets. Gates and changes of tags cut one stub into several."""
SPLIT_DEGREES = 60
"""The two carriageways of a road part at less than this."""


def classify_arms(network: Network, is_road: np.ndarray, is_named: np.ndarray, is_round: np.ndarray) -> Bytes:
    """By segment, as are the arguments. Neither `access` nor a user's closure hides a road from a driver."""
    ways, streets, is_open = network.ways, network.streets, network.speed_kmh > 0
    tag_set = ways.tag_set[by_segment(streets.way)]
    arm = np.array([_lesser_arm(tags) for tags in ways.tag_sets], np.uint8)[tag_set]
    arm[is_road] = ROAD

    # Mappers often leave `service` out. A name, a separate entrance or a junction further on shows a real road.
    is_aisle = np.array([tags.get("service") == "parking_aisle" for tags in ways.tag_sets])[tag_set]
    is_unsure = (arm == AISLE) & ~is_aisle & ~is_round
    is_one_way = is_open != is_open[reverse_of(np.arange(len(arm)))]
    arm[is_unsure & (is_named | is_one_way)] = ROAD
    for segment in np.flatnonzero(is_unsure & np.isin(streets.start, streets.start[is_round])).tolist():
        if _leads_on(streets, arm, segment):
            arm[segment] = ROAD
    return arm * is_open


def closed_arms(network: Network) -> tuple[Ints, Floats]:
    """Where each junction's closed exits start in a list, and that list of their bearings."""
    tag_set, tag_sets = network.junction_tags
    bearings = [closed_exit_bearings(tags) for tags in tag_sets]
    counts = np.array([len(each) for each in bearings], np.int32)[tag_set]
    return offsets(counts), np.array([one for number in tag_set[counts > 0] for one in bearings[number]], np.float64)


def _lesser_arm(tags: dict[str, str]) -> int:
    kinds = tags.get("highway", "").split(";")
    if "service" in kinds:
        return DRIVEWAY if tags.get("service") in DRIVEWAYS else AISLE
    if "track" in kinds:
        return DRIVEWAY
    return PATH if "cycleway" in kinds or "path" in kinds or tags.get("bicycle") == "designated" else NO_ARM


def _leads_on(streets: Streets, arm: Bytes, segment: int) -> bool:
    """Whether it reaches a road or a fork before it ends."""
    for _ in range(LONGEST_STUB):
        end = streets.start[reverse_of(segment)]
        leaving = streets.leaving[streets.first_leaving[end] : streets.first_leaving[end + 1]].tolist()
        onward = [other for other in leaving if other != reverse_of(segment) and arm[other] >= DRIVEWAY]
        if len(onward) != 1 or arm[onward[0]] == ROAD:
            return bool(onward)
        segment = onward[0]
    return True


def find_driving_side(network: Network, heading: Floats, road: Ints, is_road: np.ndarray, is_round: np.ndarray) -> int:
    """Maps do not say which side of the road traffic keeps to, but the shapes of their roads do.

    Roundabouts and the points where a road divides each have a vote. With none, it is RIGHT, as in most places.
    """
    streets, ways = network.streets, network.ways
    # The tags and not the speeds, since a walker's network has no one-way streets.
    is_one_way = np.array([tags.get("oneway") == "yes" for tags in ways.tag_sets])[ways.tag_set[streets.way]]
    is_carriageway = by_segment(is_one_way) & is_road & ~is_round

    def meetings(chosen: np.ndarray) -> tuple[Ints, Ints]:
        """Pairs of chosen segments that leave one junction, the first with the traffic and the second against it."""
        forward = segment_of(np.flatnonzero(by_direction(chosen)[0]).astype(np.int32))
        owner, other = segments_leaving(streets, streets.start[forward])
        is_pair = chosen[other] & is_backward(other)
        return forward[owner[is_pair]], other[is_pair]

    onward, back = meetings(is_round)
    bends_left = -np.sign(turn_degrees(heading[back], heading[onward]))
    out, back = meetings(is_carriageway)
    angle = wrap(heading[out] - heading[back])
    leaves_on_right = np.sign(angle[(np.abs(angle) < SPLIT_DEGREES) & (road[out] == road[back])])
    votes = bends_left.sum() + leaves_on_right.sum() + mini_roundabouts(network, 0).sum()
    return LEFT if votes < 0 else RIGHT


def mini_roundabouts(network: Network, usual_side: int) -> Ints:
    """By junction: the side that traffic keeps to at a mini-roundabout, and 0 at any other."""
    tag_set, tag_sets = network.junction_tags
    sides = [
        _stated_side(tags.get("direction", "")) or usual_side if is_mini_roundabout(tags) else 0 for tags in tag_sets
    ]
    return np.array(sides, np.int32)[tag_set]


def _stated_side(direction: str) -> int:
    """Anticlockwise has several spellings."""
    return LEFT if direction == "clockwise" else RIGHT if direction.endswith("clockwise") else 0
