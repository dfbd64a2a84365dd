"""Whom a way or a node lets in: by its access tags, its size, and how hard a trail it is."""

import re
from collections.abc import Sequence
from enum import IntEnum

from navplanner.streets.network.profiles import HARDEST_GRADE, Profile
from navplanner.streets.osm.roads import IN_SERIES, Tags


class Access(IntEnum):
    OPEN = 0
    DISMOUNT = 1
    ENDS_ONLY = 2
    CLOSED = 3


ACCESS_VALUES = {
    **dict.fromkeys(("yes", "permissive", "designated", "public", "discouraged", "optional_sidepath"), Access.OPEN),
    **dict.fromkeys(("private", "destination", "customers", "delivery", "permit", "residents"), Access.ENDS_ONLY),
    "dismount": Access.DISMOUNT,
}
CAR_POOL_VALUES = frozenset({"designated", "2", "2+", "3", "3+"})
# A street that a graded route happens to follow is no harder for it.
TRAILS = ("path", "footway", "track", "bridleway", "cycleway", "steps", "via_ferrata")
SAC_GRADES = {
    "strolling": 0, "hiking": 1, "mountain_hiking": 2, "demanding_mountain_hiking": 3,
    "alpine_hiking": 4, "demanding_alpine_hiking": 5, "difficult_alpine_hiking": 6,
}  # fmt: skip


def access_value(value: str | None) -> Access | None:
    """Any value that we do not know reserves the way for someone else, as `agricultural` and `psv` do."""
    if not value or value == "unknown":
        return None
    return max(
        min(ACCESS_VALUES.get(option.strip(), Access.CLOSED) for option in piece.split(";"))
        for piece in value.lower().split(IN_SERIES)
    )


def stated_access(tags: Tags, profile: Profile, direction: str | None = None) -> tuple[Access | None, bool]:
    """What the most specific tag says, and whether it names this traveller rather than everyone."""
    access, is_named = _most_specific(tags, profile, (*profile.access_keys, "access"), direction)
    if profile.lighter_keys and _most_specific(tags, profile, profile.access_keys[:1], direction)[0] is None:
        lighter, _ = _most_specific(tags, profile, profile.lighter_keys, direction)
        if lighter is not None and lighter > (access or Access.OPEN):
            return lighter, False
    return access, is_named


def _most_specific(
    tags: Tags, profile: Profile, stems: Sequence[str], direction: str | None
) -> tuple[Access | None, bool]:
    for stem in stems:
        for key in (f"{stem}:{direction}", stem) if direction else (stem,):
            if key in tags:
                named = stem != "access"
                access = Access.OPEN if named and tags[key] == "official" else access_value(tags[key])
                if access is not None:
                    return access, named
        if stem == "motor_vehicle" and "hov" not in profile.access_keys and _is_for_car_pools(tags, direction):
            return Access.CLOSED, False
    return None, False


def _is_for_car_pools(tags: Tags, direction: str | None) -> bool:
    """In every lane. Where car pools go free and others pay, others may drive too."""
    for key in (f"hov:lanes:{direction}", "hov:lanes", f"hov:{direction}", "hov"):
        if key in tags:
            is_tolled = tags.get("toll") == "yes" and tags.get("toll:hov") == "no"
            return CAR_POOL_VALUES.issuperset(tags[key].split("|")) and not is_tolled
    return False


def is_too_hard(kind: str, tags: Tags, profile: Profile, *, is_named: bool) -> bool:
    """`sac_scale` grades the walk. Where a tag names a rider and `mtb:scale` grades the ride, that alone counts."""
    if kind not in TRAILS:
        return False
    if kind == "via_ferrata" or tags.get("via_ferrata_scale", "no") != "no":
        grade = _grade(tags.get("via_ferrata_scale", ""), ungraded=HARDEST_GRADE)
        if profile.max_via_ferrata_scale is None or grade > profile.max_via_ferrata_scale:
            return True
    mtb_grade = _grade(tags.get("mtb:scale", ""), ungraded=-1)
    is_graded_ride = profile.is_vehicle and is_named and mtb_grade >= 0
    is_hard_walk = _grade(tags.get("sac_scale", "")) > profile.max_sac_scale
    return mtb_grade > profile.max_mtb_scale or (is_hard_walk and not is_graded_ride)


def _grade(value: str, ungraded: int = 0) -> int:
    """The hardest that it names, as in `2+`, `T3` or `hiking;alpine_hiking`."""
    words = re.findall("[a-z_]+|[0-6]", re.sub(r"(?<=\w) (?=\w)", "_", value.lower()))
    grades = [int(word) if word.isdigit() else SAC_GRADES.get(word) for word in words]
    return max((grade for grade in grades if grade is not None), default=ungraded)
