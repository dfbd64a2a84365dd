"""Apply a profile to every way, and keep what routes and directions need to know about it."""

from enum import IntFlag
from itertools import chain
from typing import NamedTuple

import numpy as np

from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.tags.conditions import Conditions
from navplanner.streets.network.tags.rules import KEY_STEMS, WHOLE_KEYS, passages, way_kinds
from navplanner.streets.osm.roads import Roads, Tags
from navplanner.support.arrays import Bytes, Floats, Ints, Longs, offsets
from navplanner.support.languages import LANGUAGES

NAME_KEYS = frozenset({"name", "ref", "destination", "destination:ref", *(f"name:{code}" for code in LANGUAGES)})
DESCRIPTIVE_KEYS = frozenset({"toll", "tunnel", "bridge", "lit", "layer", "level", "location", "indoor"})
SEPARATOR = "\0"


class Flag(IntFlag):
    TOLL = 1
    MOTORWAY = 2
    FERRY = 4
    STEPS = 8
    ROUNDABOUT = 16
    LINK = 32
    TUNNEL = 64
    OFF_GROUND = 128
    """On a bridge, or below the streets around it."""


class Ways(NamedTuple):
    """One row for each way that was read. Columns are forward and backward."""

    speed_kmh: Floats
    reluctance: Floats
    ends_only: Bytes
    closure: Ints
    closures: list[str]
    """The tags that close a way at times. Closure 0 is none."""
    flags: Bytes
    kind: Ints
    kinds: list[str]
    """`highway`, or ferry, pier and the like."""
    label: Ints
    labels: list[str]
    """The tags in NAME_KEYS, joined. Label 0 has none."""
    tag_set: Ints
    tag_sets: list[dict[str, str]]
    """The tags that the rules read, and those in DESCRIPTIVE_KEYS."""
    first_osm_id: Ints
    osm_id: Longs
    """One for a way of a map file, and maybe several for an edge that osmnx merged."""

    def names(self, way: int) -> dict[str, str]:
        words = self.labels[self.label[way]].split(SEPARATOR)
        return dict(zip(words[::2], words[1::2], strict=False))

    def osm_ids(self, way: int) -> list[int]:
        return self.osm_id[self.first_osm_id[way] : self.first_osm_id[way + 1]].tolist()


def judge_ways(roads: Roads, profile: Profile, conditions: Conditions) -> Ways:
    """Most ways differ only in name, so the rules run once for each distinct set of other tags."""
    stems = KEY_STEMS | DESCRIPTIVE_KEYS | {*profile.access_keys, *profile.lighter_keys}
    # The reader gives ways with equal tags one dict between them.
    addresses = np.fromiter(map(id, roads.way_tags), np.uint64, len(roads.way_tags))
    _, first_way, shared = np.unique(addresses, return_index=True, return_inverse=True)
    in_order = np.argsort(first_way)
    way_tags = [roads.way_tags[way] for way in first_way[in_order].tolist()]
    ruling = {key for key in set(chain.from_iterable(way_tags)) if key.partition(":")[0] in stems} | WHOLE_KEYS
    tag_sets: dict[tuple[tuple[str, str], ...], int] = {}
    labels: dict[tuple[tuple[str, str], ...], int] = {(): 0}
    numbers = [
        (
            tag_sets.setdefault(tuple([tag for tag in tags.items() if tag[0] in ruling]), len(tag_sets)),
            labels.setdefault(tuple([tag for tag in tags.items() if tag[0] in NAME_KEYS]), len(labels)),
        )
        for tags in way_tags
    ]
    tag_set, label = np.array(numbers, np.int32).reshape(-1, 2)[np.argsort(in_order)[shared]].T.copy()

    distinct = [dict(tags) for tags in tag_sets]
    judged = [one for tags in distinct for one in passages(tags, profile, conditions)]
    closures = {"": 0}
    rows = [(*one[:3], closures.setdefault(one.closure, len(closures))) for one in judged]
    speed, reluctance, ends_only, closure = np.array(rows, np.float64).reshape(-1, 2, 4)[tag_set].transpose(2, 0, 1)
    kinds, kind = np.unique([";".join(way_kinds(tags)) for tags in distinct], return_inverse=True)
    osm_ids = roads.edges.osm_ids if roads.edges else None
    return Ways(
        speed_kmh=speed.copy(),
        reluctance=reluctance.copy(),
        ends_only=ends_only.astype(np.uint8),
        closure=closure.astype(np.int32),
        closures=list(closures),
        flags=np.array([_flags(tags, profile) for tags in distinct], np.uint8)[tag_set],
        kind=kind.astype(np.int32)[tag_set],
        kinds=kinds.tolist(),
        label=label,
        labels=[SEPARATOR.join(chain.from_iterable(tags)) for tags in labels],
        tag_set=tag_set,
        tag_sets=distinct,
        first_osm_id=offsets(np.array([len(ids) for ids in osm_ids]) if osm_ids else np.ones(len(label), np.int32)),
        osm_id=np.fromiter(chain.from_iterable(osm_ids), np.int64) if osm_ids else roads.way_id,
    )


def _flags(tags: Tags, profile: Profile) -> int:
    kinds = way_kinds(tags)
    tolls = (tags[key] for key in (*(f"toll:{stem}" for stem in profile.access_keys), "toll") if key in tags)
    holds = {
        Flag.TOLL: "yes" in next(tolls, ""),
        Flag.MOTORWAY: "motorway" in kinds or "motorway_link" in kinds,
        Flag.FERRY: "ferry" in kinds or "shuttle_train" in kinds,
        Flag.STEPS: "steps" in kinds,
        Flag.ROUNDABOUT: "roundabout" in tags.get("junction", "") or "circular" in tags.get("junction", ""),
        Flag.LINK: any(kind.endswith("_link") for kind in kinds),
        Flag.TUNNEL: is_underground(tags),
        Flag.OFF_GROUND: tags.get("bridge", "no") != "no" or tags.get("layer", "0") != "0",
    }
    return sum(flag for flag, held in holds.items() if held)


def is_underground(tags: Tags) -> bool:
    """A low `layer` alone may only mean that a bridge passes over."""
    is_basement = all(tags.get(key, "").startswith("-") for key in ("level", "layer") if key in tags)
    return (
        "yes" in tags.get("tunnel", "")
        or tags.get("location") == "underground"
        or (is_basement and ("level" in tags or ("layer" in tags and tags.get("indoor", "no") != "no")))
    )
