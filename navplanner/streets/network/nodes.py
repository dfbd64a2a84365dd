"""What the tags of nodes mean for one profile: barriers, signals and mini-roundabouts."""

from typing import NamedTuple

import numpy as np

from navplanner.streets.network.closed_exits import CLOSED_EXITS, is_mini_roundabout
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.tags.access import Access, stated_access
from navplanner.streets.network.tags.conditions import Conditions, Holds, is_gate_with_hours
from navplanner.streets.network.tags.limits import fit
from navplanner.streets.network.tags.one_ways import BACKWARD, BOTH, FORWARD
from navplanner.streets.osm.roads import LIMITS, Roads, Tags
from navplanner.support.arrays import Ints

# The first word of every key that the functions below read, besides the profile's access keys.
NODE_KEY_STEMS = frozenset({
    "highway", "barrier", "access", *LIMITS, "kerb", "sensory", "locked", "traffic_signals",
    "direction", "opening_hours", "hov", CLOSED_EXITS,
})  # fmt: skip


class NodeEffect(NamedTuple):
    access: Access
    forward_delay_s: float
    backward_delay_s: float
    is_mini_roundabout: bool
    closure: str
    """The tag that closes it at times, if any."""
    has_closed_exits: bool
    is_timed: bool = False


class JunctionTags(NamedTuple):
    tag_set: Ints
    """Of each junction. Set 0 is empty."""
    tag_sets: list[dict[str, str]]


def junction_tags(roads: Roads, streets: Streets, profile: Profile) -> JunctionTags:
    stems = NODE_KEY_STEMS | {*profile.access_keys, *profile.lighter_keys}
    tag_sets: dict[tuple[tuple[str, str], ...], int] = {(): 0}
    tag_set = np.zeros(len(streets.node_id), np.int32)
    for junction, tags in streets.at_junctions(roads.node_tags).items():
        kept = tuple([tag for tag in tags.items() if tag[0].partition(":")[0] in stems])
        tag_set[junction] = tag_sets.setdefault(kept, len(tag_sets))
    return JunctionTags(tag_set, [dict(tags) for tags in tag_sets])


def node_effects(roads: Roads, profile: Profile, conditions: Conditions) -> dict[int, NodeEffect]:
    """Of the nodes that have any."""
    distinct = {id(tags): tags for tags in roads.node_tags.values()}
    effects = {key: _most_open(tags, profile, conditions) for key, tags in distinct.items()}
    return {node: effects[id(tags)] for node, tags in roads.node_tags.items() if any(effects[id(tags)])}


def _most_open(tags: Tags, profile: Profile, conditions: Conditions) -> NodeEffect:
    cases = [node_effect(tags, profile, case) for case in conditions.cases(tags)]
    return min(cases)._replace(is_timed=len(cases) > 1)


def node_effect(tags: Tags, profile: Profile, conditions: Conditions) -> NodeEffect:
    usual, readings = conditions.settle(tags)
    access, closure = _access(usual, profile), ""
    for reading in readings:
        other = _access(reading.tags, profile)
        if other > max(access, Access.DISMOUNT):
            closure = reading.quote
        elif access is Access.CLOSED and other <= Access.DISMOUNT and reading.holds is Holds.AT_TIMES:
            access, closure = other, reading.quote
    if (
        is_gate_with_hours(tags)
        and access is not Access.CLOSED
        and conditions.judge(tags["opening_hours"]) < Holds.ALWAYS
    ):
        if conditions.is_timed(tags["opening_hours"]):
            access = Access.CLOSED
        else:
            closure = closure or f"opening_hours={tags['opening_hours']}"
    delays_s = _delay_s(tags, profile, FORWARD), _delay_s(tags, profile, BACKWARD)
    return NodeEffect(access, *delays_s, profile.is_vehicle and is_mini_roundabout(tags), closure, CLOSED_EXITS in tags)


def _access(tags: Tags, profile: Profile) -> Access:
    stated, _ = stated_access(tags, profile)
    return max(fit(tags, profile), _barrier_access(tags, profile) if stated is None else stated)


def _barrier_access(tags: Tags, profile: Profile) -> Access:
    barrier = tags.get("barrier")
    flush = tags.get("kerb") in ("flush", "lowered", "no") or tags.get("highway") == "crossing"
    if barrier is None or (barrier == "kerb" and flush) or "sensory" in tags:
        return Access.OPEN
    if barrier not in profile.passes if profile.stopped_by is None else barrier in profile.stopped_by:
        return Access.CLOSED
    return Access.ENDS_ONLY if tags.get("locked") == "yes" else Access.OPEN


def has_signals(tags: Tags, direction: str) -> bool:
    facing = tags.get("traffic_signals:direction", tags.get("direction"))
    return tags.get("highway") == "traffic_signals" and (facing not in BOTH or facing == direction)


def _delay_s(tags: Tags, profile: Profile, direction: str) -> float:
    if tags.get("highway") == "traffic_signals":
        return profile.signal_s * has_signals(tags, direction)
    return profile.gate_s if tags.get("barrier", "").endswith(("gate", "toll_booth", "border_control")) else 0
