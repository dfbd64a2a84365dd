"""Turn restriction relations, as rules about runs of segments."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from navplanner.runtime.arrays import Bytes, group_by
from navplanner.runtime.sphere import wrap
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.tag_values import conditional_values
from navplanner.streets.profiles import Profile
from navplanner.streets.reading.roads import Relation, Roads, Tags

Run = tuple[int, ...]
MAX_VIA_WAYS = 32
TURNS = "left|right|straight|u_turn"
STRAIGHT_DEGREES = 35


class Malformed(Exception):
    """A relation whose members are missing or do not join up."""


class TurnRules(NamedTuple):
    """After travelling a run of segments, some segments are banned next, or only some are allowed."""

    banned: dict[Run, set[int]]
    only: dict[Run, set[int]]
    applied: int
    skipped: int


def turn_rules(roads: Roads, streets: Streets, is_open: Bytes, profile: Profile) -> TurnRules:
    banned: dict[Run, set[int]] = defaultdict(set)
    only: dict[Run, set[int]] = defaultdict(set)
    applied = skipped = 0
    tracer = _Tracer(roads, streets, is_open) if roads.restrictions else None
    for relation in roads.restrictions or ():
        assert tracer
        try:
            found = [(value, run) for value in _values(relation.tags, profile) for run in tracer.runs(relation, value)]
        except Malformed:
            skipped += 1
            continue
        applied += bool(found)
        for value, run in found:
            if value.startswith("no_"):
                banned[run[:-1]].add(run[-1])
            else:
                for length in range(1, len(run)):
                    only[run[:length]].add(run[length])
    return TurnRules(dict(banned), dict(only), applied, skipped)


def _values(tags: Tags, profile: Profile) -> list[str]:
    """The restrictions that bind this traveller, at any time."""
    if not any(key.startswith("restriction") for key in tags):
        raise Malformed
    vehicle = tags.get("type", "").partition(":")[2]
    excepted = set(re.split(r"[;,\s]+", tags.get("except", ""))) & set(profile.access_keys)
    keys = [f"restriction:{stem}" for stem in profile.access_keys]
    if vehicle in profile.access_keys or (profile.is_vehicle and not vehicle):
        keys.append("restriction")
    values: list[str] = []
    for key in () if excepted else keys:
        values += conditional_values(tags.get(f"{key}:conditional", ""))
        if key in tags:
            values.append(tags[key])
            break
    # Waiting for green makes a turn that is banned on red legal.
    values = [value for value in values if value != "none" and not value.endswith("_on_red")]
    if not all(value.startswith(("no_", "only_")) for value in values):
        raise Malformed
    return values


class _Tracer:
    def __init__(self, roads: Roads, streets: Streets, is_open: Bytes) -> None:
        self.way_number = dict(zip(roads.way_id.tolist(), range(len(roads.way_id)), strict=True))
        in_order = np.argsort(streets.place_in_way)
        self.first_street, position = group_by(streets.way[in_order], len(roads.way_id))
        self.street = in_order[position]
        self.start_node = streets.node_id[streets.start]
        self.heading = streets.headings()
        self.is_open = is_open

    def runs(self, relation: Relation, value: str) -> list[Run]:
        """Each run of open segments from a `from` way, through the `via` members, into a `to` way."""
        origins, via_ways, goals = (
            [self._segments(ref) for kind, ref, role in relation.members if (kind, role) == ("w", wanted)]
            for wanted in ("from", "via", "to")
        )
        via_nodes = [ref for kind, ref, role in relation.members if (kind, role) == ("n", "via")]
        if via_nodes:  # a stray member that does not touch the junction leaves the meaning clear
            origins, goals = (
                [way for way in ways if not way or via_nodes[0] in self.start_node[_both_ways(way)]]
                for ways in (origins, goals)
            )
        if not origins or not goals or len(via_nodes) + bool(via_ways) != 1 or len(via_ways) > MAX_VIA_WAYS:
            raise Malformed
        if (len(origins) > 1 and value != "no_entry") or (len(goals) > 1 and value != "no_exit"):
            raise Malformed
        if not all((*via_ways, any(origins), any(goals))):
            return []  # this traveller cannot use those ways at all

        runs: list[Run] = []
        for origin in filter(None, origins):
            arrivals = [(g,) for g in _both_ways(origin) if not via_nodes or self._end(g) == via_nodes[0]]
            through = [run for arrival in arrivals if (run := self._through(arrival, via_ways))]
            for goal in filter(None, goals):
                runs += [
                    (*run, g) for run in through for g in _both_ways(goal) if self.start_node[g] == self._end(run[-1])
                ]
        if not runs:
            raise Malformed
        is_ambiguous = len(runs) > len(origins) * len(goals)
        runs = [run for run in runs if self.is_open[list(run)].all()]
        if is_ambiguous and (len(runs) > 1 or origins == goals):
            # A way runs on through the junction, so the kind of turn must say which side is meant.
            runs = [run for run in runs if self._turn(*run[-2:]) in value or not re.search(TURNS, value)]
        return runs

    def _turn(self, before: int, after: int) -> str:
        if after == before ^ 1:
            return "u_turn"
        angle = wrap(self.heading[after] - self.heading[before ^ 1] - 180)
        return "straight" if abs(angle) < STRAIGHT_DEGREES else "left" if angle < 0 else "right"

    def _segments(self, way_id: int) -> list[int]:
        if way_id not in self.way_number:
            raise Malformed
        way = self.way_number[way_id]
        return (2 * self.street[self.first_street[way] : self.first_street[way + 1]]).tolist()

    def _end(self, segment: int) -> int:
        return self.start_node[segment ^ 1]

    def _through(self, run: Run, via_ways: list[list[int]]) -> Run | None:
        """Extend `run` along all the via ways, in whatever order they join up."""
        remaining = list(via_ways)
        while remaining:
            onward = (
                (way, segments)
                for way in remaining
                for segments in (way, [g ^ 1 for g in reversed(way)])
                if self.start_node[segments[0]] == self._end(run[-1])
            )
            way, segments = next(onward, (None, []))
            if way is None:
                return None
            remaining.remove(way)
            run += tuple(segments)
        return run


def _both_ways(forward_segments: list[int]) -> list[int]:
    return [segment ^ reverse for segment in forward_segments for reverse in (0, 1)]
