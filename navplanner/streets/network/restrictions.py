"""Turn restriction relations, as rules about runs of segments."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import turn_degrees
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.tags.conditions import Conditions
from navplanner.streets.osm.roads import Relation, Roads, Tags
from navplanner.support.arrays import find, group_by

Run = tuple[int, ...]
NOWHERE = -1
RESTRICTION = {"restriction"}
MAX_VIA_WAYS = 32
TURNS = "left|right|straight|u_turn"
STRAIGHT_DEGREES = 35


class Malformed(Exception):
    """A relation whose members are missing or do not join up."""


class RestrictionCounts(NamedTuple):
    known: bool
    """False for a graph, which cannot hold any."""
    applied: int
    skipped: int
    """Malformed, or with members that the map lacks."""


class TimedRule(NamedTuple):
    """A restriction that the clock switches on and off. It bans or compels the last segment of `run`."""

    tags: dict[str, str]
    value: str
    run: Run

    def runs(self) -> list[Run]:
        """Those after which it has a say."""
        return [
            self.run[:length]
            for length in range(len(self.run) - 1 if self.value.startswith("no_") else 1, len(self.run))
        ]


class TurnRules(NamedTuple):
    """After travelling a run of segments, some segments are banned next, or only some are allowed."""

    banned: dict[Run, set[int]]
    only: dict[Run, set[int]]
    counts: RestrictionCounts
    timed: list[TimedRule]


def turn_rules(
    roads: Roads, streets: Streets, is_open: np.ndarray, profile: Profile, conditions: Conditions
) -> TurnRules:
    if not roads.restrictions:
        return TurnRules({}, {}, RestrictionCounts(roads.restrictions is not None, 0, 0), [])
    tracer = _Tracer(roads, streets, is_open, conditions)
    banned, only_always, only_at_times = (defaultdict[Run, set[int]](set) for _ in range(3))
    applied, skipped, timed = 0, 0, list[TimedRule]()
    for relation in roads.restrictions:
        try:
            cases = [
                restriction_values(relation.tags, profile, case)
                for case in conditions.cases(relation.tags, RESTRICTION)
            ]
            rules = dict.fromkeys(rule for case in cases for rule in case)
            found = [(*rule, run) for rule in rules for run in tracer.runs(relation, rule[0])]
        except Malformed:
            skipped += 1
            continue
        applied += bool(found)
        for value, is_conditional, run in found:
            if not all(value in dict(case) for case in cases):
                timed.append(TimedRule(dict(relation.tags), value, run))
                banned.update({each: banned[each] for each in timed[-1].runs()})  # so that states remember them
            elif value.startswith("no_"):
                banned[run[:-1]].add(run[-1])
            else:
                for length in range(1, len(run)):
                    (only_at_times if is_conditional else only_always)[run[:length]].add(run[length])
    # Several rules that always hold give a choice. One that holds at times never widens it.
    only = {**only_always, **{run: turns & only_always.get(run, turns) for run, turns in only_at_times.items()}}
    return TurnRules(dict(banned), only, RestrictionCounts(True, applied, skipped), timed)


def restriction_values(tags: Tags, profile: Profile, conditions: Conditions) -> list[tuple[str, bool]]:
    """The restrictions that bind this traveller at any time, and whether each depends on the time."""
    if not any(key.startswith("restriction") for key in tags):
        raise Malformed
    vehicle = tags.get("type", "").partition(":")[2]
    excepted = set(re.split(r"[;,\s]+", tags.get("except", ""))) & set(profile.access_keys)
    stems = (*profile.access_keys[:1], *profile.lighter_keys, *profile.access_keys[1:])
    keys = [f"restriction:{stem}" for stem in stems]
    if vehicle in stems or (profile.is_vehicle and not vehicle):
        keys.append("restriction")
    values: list[tuple[str, bool]] = []
    tags, readings = conditions.settle(tags, RESTRICTION)
    for key in () if excepted else keys:
        # Under its condition, a more specific key may lift or replace this one.
        values += [(next(filter(None, map(one.tags.get, keys)), "none"), True) for one in readings if one.key == key]
        if key in tags:
            values.append((tags[key], False))
            break
    # Waiting for green makes a turn that is banned on red legal.
    values = [rule for rule in values if rule[0] != "none" and not rule[0].endswith("_on_red")]
    if not all(value.startswith(("no_", "only_")) for value, _ in values):
        raise Malformed
    return values


class _Tracer:
    def __init__(self, roads: Roads, streets: Streets, is_open: np.ndarray, conditions: Conditions) -> None:
        members = [ref for relation in roads.restrictions or () for kind, ref, _ in relation.members if kind == "w"]
        ways, _ = find(roads.way_id, np.sort(np.array(members, np.int64)))
        self.way_number = dict(zip(roads.way_id[ways].tolist(), ways.tolist(), strict=True))
        in_order = np.empty_like(streets.position_in_way)
        in_order[streets.position_in_way] = np.arange(len(in_order))
        self.first_street, position = group_by(streets.way[in_order], len(roads.way_id))
        self.street = in_order[position]
        self.start_node = streets.node_id[streets.start]
        self.headings = streets.headings
        self.is_open, self.tags, self.conditions = is_open, roads.way_tags, conditions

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
        # A compulsory turn into a street that closes at times still bans the other turns.
        outlasts_goal = value.startswith("only_") and self._closes_at_times(relation)
        if not all((*via_ways, any(origins), any(goals) or outlasts_goal)):
            return []  # this traveller cannot use those ways at all

        arrivals = [(g,) for way in origins for g in _both_ways(way) if not via_nodes or self._end(g) == via_nodes[0]]
        through = [run for arrival in arrivals if (run := self._through(arrival, via_ways))]
        exits = [g for way in goals for g in _both_ways(way)]
        runs = [(*run, g) for run in through for g in exits if self.start_node[g] == self._end(run[-1])]
        if exits and not runs:
            raise Malformed
        is_ambiguous = bool(via_nodes) and len(runs) > len(origins) * len(goals)
        runs = [run for run in runs if self.is_open[list(run)].all()]
        if outlasts_goal and not runs:
            return [(*run, NOWHERE) for run in through if self.is_open[list(run)].all()]
        if is_ambiguous and (len(runs) > 1 or origins == goals) and re.search(TURNS, value):
            # A way runs on through the junction, so the kind of turn must say which side is meant.
            meant = [run for run in runs if self._turn(*run) in value]
            if len(runs) > 1 and not meant:
                raise Malformed
            return meant
        return runs

    def _closes_at_times(self, relation: Relation) -> bool:
        ways = (self.way_number[ref] for kind, ref, role in relation.members if (kind, role) == ("w", "to"))
        return any(self.conditions.settle(self.tags[way])[1] for way in ways)

    def _turn(self, before: int, after: int) -> str:
        if after == before ^ 1:
            return "u_turn"
        angle = turn_degrees(*self.headings(np.array([before ^ 1, after], np.int32)))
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
            end = self._end(run[-1])
            way = next((way for way in remaining if end in (self.start_node[way[0]], self._end(way[-1]))), None)
            if way is None:
                return None
            remaining.remove(way)
            run += tuple(way if self.start_node[way[0]] == end else [g ^ 1 for g in reversed(way)])
        return run


def _both_ways(forward_segments: list[int]) -> list[int]:
    return [segment ^ reverse for segment in forward_segments for reverse in (0, 1)]
