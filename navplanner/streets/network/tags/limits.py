"""Limits on a vehicle's weight and size, and their exceptions for deliveries."""

import re
from collections.abc import Iterator
from math import inf

from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.tags.access import Access
from navplanner.streets.network.tags.conditions import SUFFIX, split_clauses
from navplanner.streets.network.tags.tag_values import size_m, weight_t
from navplanner.streets.osm.roads import LIMITS, Tags

PURPOSES = ("destination", "delivery")
LOCAL = re.compile(r"\b(?:destination|deliver(?:y|ies)|loading|access)\b")
ONLY_USERS = re.compile(r"[a-z_ ;,|()]+")
LOWEST_USUAL_HEIGHT_M = 3.0
"""All that `below_default` promises."""


def fit(tags: Tags, profile: Profile, direction: str | None = None) -> Access:
    """OPEN within every limit, and ENDS_ONLY where each that it breaks has an exception for local traffic."""
    stems = {stem for key in tags if (stem := key.partition(":")[0]) in LIMITS}
    return max((_fit(stem, tags, profile, direction) for stem in stems), default=Access.OPEN)


def _fit(stem: str, tags: Tags, profile: Profile, direction: str | None) -> Access:
    own = getattr(profile.size, LIMITS[stem])
    if own > _limit(stem, tags.get(f"{stem}:physical", "")):
        return Access.CLOSED
    keys = [*(f"{stem}:{traveller}" for traveller in profile.limit_keys), stem]
    for key in keys:
        if value := tags.get(f"{key}:{direction}") or tags.get(key):
            if own <= _limit(stem, value):
                return Access.OPEN
            forms = (form for each in keys for form in (each, f"{each}:{direction}"))
            is_excepted = any(own <= _limit(stem, wider) for form in forms for wider in _for_local_traffic(form, tags))
            return Access.ENDS_ONLY if is_excepted else Access.CLOSED
    return Access.OPEN


def _for_local_traffic(key: str, tags: Tags) -> Iterator[str]:
    """One that also names hours is not relied on."""
    yield from filter(None, (tags.get(f"{key}:{purpose}") for purpose in PURPOSES))
    for value, condition in split_clauses(tags.get(key + SUFFIX, "")):
        if (
            ONLY_USERS.fullmatch(condition)
            and LOCAL.search(condition)
            and not re.search(r"\b(?:and|except)\b", condition)
        ):
            yield value


def _limit(stem: str, value: str) -> float:
    """The lowest that it names. Words such as `none` and `unsigned` set none."""
    if value == "below_default":
        return LOWEST_USUAL_HEIGHT_M
    parse = weight_t if LIMITS[stem].endswith("_t") else size_m
    return min(filter(None, map(parse, value.split(";"))), default=inf) + 1e-9
