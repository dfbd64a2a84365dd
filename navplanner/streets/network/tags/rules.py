"""What a way's tags mean for one profile."""

from collections.abc import Sequence
from typing import NamedTuple

from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.tags.access import Access, access_value, is_too_hard, stated_access
from navplanner.streets.network.tags.conditions import Conditions, Holds, Reading
from navplanner.streets.network.tags.limits import fit
from navplanner.streets.network.tags.one_ways import BOTH, LANE_KEYS, LANES, open_directions, walking_directions
from navplanner.streets.network.tags.tag_values import speed_kmh
from navplanner.streets.osm.roads import LIMITS, Tags

SURFACE_KEYS = ("surface", "tracktype", "smoothness")
SPEED_CODE_KEYS = ("maxspeed:type", "zone:maxspeed", "source:maxspeed", "zone:traffic")
MAIN_ROADS = ("motorway", "trunk", "primary", "secondary", "tertiary")
SIDE_ROADS = ("unclassified", "residential", "road", "busway")
MINOR_WORKS = ("no", "minor", "widening")

# The first word of every key that the rules read, besides the profile's access keys and WHOLE_KEYS.
KEY_STEMS = frozenset({
    "highway", "route", "man_made", "railway", "public_transport", "access", "foot", "oneway", "junction", "area",
    "service", "motorroad", "sidewalk", "construction", "impassable", "maxspeed", *LIMITS,
    "cycleway", "conveying", "hov", *SURFACE_KEYS,
})  # fmt: skip
WHOLE_KEYS = frozenset({*SPEED_CODE_KEYS, "sac_scale", "mtb:scale", "via_ferrata_scale"})


class Passage(NamedTuple):
    """One direction of a way."""

    speed_kmh: float = 0
    """0 where it is closed."""
    reluctance: float = 1
    ends_only: bool = False
    closure: str = ""
    """The tag that closes it at times, if any."""


def way_kinds(tags: Tags) -> list[str]:
    """Its `highway`, or what stands for one. An edge that osmnx merged has several."""
    if tags.get("route") in ("ferry", "shuttle_train"):
        return [tags["route"]]
    if "highway" in tags:
        return tags["highway"].split(";")
    if "platform" in (tags.get("railway"), tags.get("public_transport")):
        return ["platform"]
    return ["pier" if tags.get("man_made") == "pier" else ""]


def passages(tags: Tags, profile: Profile, conditions: Conditions) -> list[Passage]:
    """Forward and backward, each as open as it ever is."""
    cases = (passages_while(tags, profile, case) for case in conditions.cases(tags))
    return list(map(_most_open, zip(*cases, strict=True)))


def _most_open(cases: Sequence[Passage]) -> Passage:
    fastest = max(cases, key=lambda case: case.speed_kmh)
    return (
        fastest._replace(ends_only=False) if any(case.speed_kmh and not case.ends_only for case in cases) else fastest
    )


def passages_while(tags: Tags, profile: Profile, conditions: Conditions) -> list[Passage]:
    usual, readings = conditions.settle(tags)
    return [_passage_at_any_time(usual, readings, profile, direction) for direction in BOTH]


def _passage_at_any_time(tags: Tags, readings: list[Reading], profile: Profile, direction: str) -> Passage:
    """`readings` are the tags as they may stand at times.

    A one-way that holds at times is obeyed always, since whoever misread a note would meet traffic head-on.
    """
    usual = _passage(tags, profile, direction)
    if not readings:
        return usual
    others = [(reading, _passage(reading.tags, profile, direction)) for reading in readings]
    if usual.speed_kmh and any(reading.key.startswith("oneway") and not other.speed_kmh for reading, other in others):
        return Passage()
    for reading, other in others:
        is_permission = reading.holds is Holds.AT_TIMES and not reading.key.startswith("oneway")
        if is_permission and not usual.speed_kmh and other.speed_kmh and not other.ends_only:
            usual = other._replace(closure=reading.quote)
    for reading, other in others if usual.speed_kmh else ():
        if not other.speed_kmh or other.ends_only > usual.ends_only:
            usual = usual._replace(closure=usual.closure or reading.quote)
        elif other.speed_kmh < usual.speed_kmh:
            usual = other._replace(ends_only=usual.ends_only, closure=usual.closure)
    return usual


def _passage(tags: Tags, profile: Profile, direction: str) -> Passage:
    if _is_impassable(tags, profile):
        return Passage()
    passages = [_passage_on(kind, tags, profile, direction) for kind in way_kinds(tags)]
    return min(passages, key=lambda one: one.speed_kmh / one.reluctance)


def _passage_on(kind: str, tags: Tags, profile: Profile, direction: str) -> Passage:
    access, by_name = stated_access(tags, profile, direction)
    by_size = fit(tags, profile, direction)
    if Access.CLOSED in (access, by_size) or is_too_hard(kind, tags, profile, is_named=by_name):
        return Passage()
    has_lane = profile.lane_reluctance is not None and any(tags.get(key) in LANES for key in LANE_KEYS)
    invited = by_name or has_lane or (not profile.is_vehicle and _has_sidewalk(tags))
    if tags.get("motorroad") == "yes" and "motor_vehicle" not in profile.access_keys and not invited:
        return Passage()
    speed = profile.speeds_kmh.get(kind) or (profile.permitted_speeds_kmh.get(kind) if invited else None)
    reluctance = profile.reluctance.get(tags.get("service", ""), profile.reluctance.get(kind, 1))
    if profile.is_heavy and tags.get("hgv") == "designated":
        reluctance = min(reluctance, 1)
    if not invited:
        reluctance *= profile.uninvited_reluctance.get(kind, 1)
    ends_only = Access.ENDS_ONLY in (access, by_size)

    if speed and access is not Access.DISMOUNT and direction in open_directions(tags, profile, kind):
        if profile.lane_reluctance is not None and (has_lane or tags.get("bicycle") == "designated"):
            reluctance = min(reluctance, profile.lane_reluctance)
        return Passage(limited_speed(speed, kind, tags, profile, direction), reluctance, ends_only)
    walkable = kind in profile.pushing or (speed and profile.pushing and access is Access.DISMOUNT)
    if walkable and access_value(tags.get("foot")) is not Access.CLOSED and direction in walking_directions(tags, kind):
        return Passage(profile.pushing_kmh, reluctance, ends_only)
    return Passage()


def _is_impassable(tags: Tags, profile: Profile) -> bool:
    # Walkers and riders cross a square by its outline. To a car, an outline is not a road.
    if tags.get("area") == "yes" and "motor_vehicle" in profile.access_keys:
        return True
    if "emergency_access" in tags.get("service", "") and "motor_vehicle" in profile.access_keys:
        return not stated_access(tags, profile)[1]
    return (
        tags.get("impassable") == "yes"
        or (tags.get("smoothness") == "impassable" and profile.is_vehicle)
        or tags.get("construction", "no") not in MINOR_WORKS
    )


def _has_sidewalk(tags: Tags) -> bool:
    return any(
        tags.get(f"sidewalk{side}") in ("yes", "both", "left", "right") for side in ("", ":both", ":left", ":right")
    )


def limited_speed(speed: float, kind: str, tags: Tags, profile: Profile, direction: str) -> float:
    limit, suits_road = _speed_limit(kind, tags, direction)
    own_keys = (f"maxspeed:{stem}{side}" for stem in profile.access_keys for side in (f":{direction}", ""))
    if own_limit := next(filter(None, (speed_kmh(tags[key]) for key in own_keys if key in tags)), None):
        limit, suits_road = (own_limit, suits_road) if not limit or own_limit < limit else (limit, suits_road)
    if limit:
        allowed = limit * (profile.share_of_limit or 1)
        speed = allowed if suits_road and profile.share_of_limit else min(speed, allowed)
    return min(speed, profile.top_kmh, *(profile.surface_kmh.get(tags.get(key, ""), speed) for key in SURFACE_KEYS))


def _speed_limit(kind: str, tags: Tags, direction: str) -> tuple[float | None, bool]:
    """The limit, and whether it tells how fast this road is. A code such as `DE:rural` covers every farm track too."""
    is_main_road = kind.removesuffix("_link") in MAIN_ROADS
    for key in (f"maxspeed:{direction}", "maxspeed"):
        if key in tags and (limit := speed_kmh(tags[key])):
            return limit, is_main_road or kind in SIDE_ROADS or any(map(str.isdigit, tags[key]))
    # These keys also hold words such as `sign` and `survey`, which give no limit.
    limits = (speed_kmh(tags[key]) for key in SPEED_CODE_KEYS if ":" in tags.get(key, ""))
    return next(filter(None, limits), None), is_main_road
