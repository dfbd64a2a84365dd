"""What a network's timed conditions do to its streets and turns, from one moment to the next.

The network itself is as open and as fast as it ever is. A rule can only slow, reserve or close a part of it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, partial
from itertools import compress
from math import inf
from typing import Any

import numpy as np

from navplanner.streets.network.build import Network, build_network
from navplanner.streets.network.effects import Effects
from navplanner.streets.network.nodes import node_effect
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.restrictions import RESTRICTION, Run, restriction_values
from navplanner.streets.network.segments import by_segment
from navplanner.streets.network.tags.access import Access
from navplanner.streets.network.tags.conditions import Conditions
from navplanner.streets.network.tags.hours import TimedConditions, Timing
from navplanner.streets.network.tags.rules import passages_while
from navplanner.streets.network.timed_u_turns import TimedUTurns, with_timed_ways_on
from navplanner.streets.osm.roads import Roads, Tags
from navplanner.support.arrays import Floats, Ints, expand

NO_RULE = 0
RULES_PER_WAY = 4
"""Forward and backward, and both again for a segment with a speed of the user's own."""
ENTRY_SURCHARGE = 100_000.0
"""For entering what is reserved for those who start or end there. They pay it once at most, whichever way they take."""

Judge = Callable[[Tags, Profile, Conditions], Any]
Truths = Mapping[str, np.ndarray]
"""For each condition, whether it holds in each of some epochs."""


class Schedule:
    """`segment_rule` and `arc_rule` give the rows of its Effects. `is_tagged` says which arcs a timed tag is about.

    `is_open` and `has_own_speed` are by segment, and tell of the user's changes. No limit lowers an own speed.
    """

    def __init__(
        self, network: Network, profile: Profile, is_open: np.ndarray | None = None,
        has_own_speed: np.ndarray | bool = False,
    ) -> None:  # fmt: skip
        self._network, self._profile, self._conditions = network, profile, TimedConditions(profile)
        ways, streets, turns = network.ways, network.streets, network.turns
        self._ways = [number for number, tags in enumerate(ways.tag_sets) if self._conditions.timed_in(tags)]
        first_rule = np.full(len(ways.tag_sets), NO_RULE, np.int32)
        first_rule[self._ways] = 1 + RULES_PER_WAY * np.arange(len(self._ways))
        of_way = by_segment(first_rule[ways.tag_set[streets.way]])
        within_way = np.arange(len(of_way)) % 2 + 2 * has_own_speed
        self.segment_rule = np.where(of_way, of_way + within_way, NO_RULE).astype(np.int32)

        before, after, at_junctions = turns.segment[turns.tail], turns.segment[turns.head], network.junction_tags
        passed = np.where(after == before ^ 1, 0, at_junctions.tag_set[streets.start[after]])
        gates = (number for number, tags in enumerate(at_junctions.tag_sets) if self._conditions.timed_in(tags))
        self._gates = [(at_junctions.tag_sets[number], np.flatnonzero(passed == number)) for number in gates]
        self._arcs_after = {run: self._arcs_leaving(run) for rule in network.turn_rules.timed for run in rule.runs()}
        self.is_tagged = np.zeros(len(turns.head), bool)
        for arcs in [*self._arcs_after.values()] + [arcs for _, arcs in self._gates]:
            self.is_tagged[arcs] = True
        self._u_turns = TimedUTurns(turns, network.speed_kmh > 0 if is_open is None else is_open)
        ruled = np.union1d(np.flatnonzero(self.is_tagged), self._u_turns.arcs)
        self.arc_rule = np.full(len(turns.head), NO_RULE, np.int32)
        self.arc_rule[ruled] = 1 + np.arange(len(ruled))
        self._entries = self._rule_entries(before, after)

    @property
    def may_close(self) -> np.ndarray:
        """By arc: whether it, or the street that it enters, may be closed at times."""
        turns = self._network.turns
        return self.is_tagged | self._may_close_by_segment[turns.segment[turns.head]]

    @cached_property
    def _may_close_by_segment(self) -> np.ndarray:
        ways = self._network.ways
        closing = [number for number in self._ways if self._conditions.may_close(ways.tag_sets[number])]
        return by_segment(np.isin(ways.tag_set[self._network.streets.way], closing))

    @property
    def timings(self) -> dict[str, Timing]:
        conditions = self._conditions
        return {
            text: conditions.timing(text) for tags, stems in self._tags() for text in conditions.timed_in(tags, stems)
        }

    def effects(self, truths: Truths, epochs: int) -> Effects:
        ways = self._network.ways
        shape = 1 + RULES_PER_WAY * len(self._ways), epochs
        cap_kmh, is_reserved = np.full(shape, inf), np.zeros(shape, np.uint8)
        for position, number in enumerate(self._ways):
            speed_kmh, ends_only = self._by_epoch(truths, ways.tag_sets[number], _speeds_and_reservations).T
            rows = slice(1 + RULES_PER_WAY * position, 1 + RULES_PER_WAY * (position + 1))
            way = int(np.argmax(ways.tag_set == number))
            capped = np.where(speed_kmh < ways.speed_kmh[way, :, None], speed_kmh, inf)
            cap_kmh[rows] = np.vstack([capped, np.where(capped == 0, 0, inf)])
            is_reserved[rows] = np.tile(ends_only > ways.ends_only[way, :, None], (2, 1))
        effects = Effects(cap_kmh, is_reserved, self._turn_surcharges(truths, epochs))
        arc_rule, left, entered = self._entries
        effects.turn_surcharge[arc_rule] += ENTRY_SURCHARGE * (is_reserved[entered] > is_reserved[left])
        self._u_turns.ban(effects, self.segment_rule, self.arc_rule)
        return effects

    def segment_quote(self, segment: int) -> str:
        number = self._ways[(self.segment_rule[segment] - 1) // RULES_PER_WAY]
        return self._conditions.quote(self._network.ways.tag_sets[number])

    def arc_quote(self, arc: int) -> str:
        gates = (self._conditions.quote(tags) for tags, arcs in self._gates if arc in arcs)
        timed = (
            rule for rule in self._network.turn_rules.timed if any(arc in self._arcs_after[run] for run in rule.runs())
        )
        return ", ".join(dict.fromkeys([*gates, *(self._conditions.quote(rule.tags, RESTRICTION) for rule in timed)]))

    def _rule_entries(self, before: Ints, after: Ints) -> Ints:
        """Give a rule to each arc into a street that may be reserved. Rows: its rule, and those of its two segments."""
        left, entered = self.segment_rule[before], self.segment_rule[after]
        arcs = np.flatnonzero(self._may_close_by_segment[after] & (left != entered))
        plain = arcs[self.arc_rule[arcs] == NO_RULE]
        _, pair = np.unique(left[plain].astype(np.int64) << 32 | entered[plain], return_inverse=True)
        self.arc_rule[plain] = self.arc_rule.max(initial=NO_RULE) + 1 + pair
        return np.unique([self.arc_rule[arcs], left[arcs], entered[arcs]], axis=1)

    def _turn_surcharges(self, truths: Truths, epochs: int) -> Floats:
        turns = self._network.turns
        surcharge = np.zeros((self.arc_rule.max(initial=NO_RULE) + 1, epochs))
        for tags, arcs in self._gates:
            access = self._by_epoch(truths, tags, _access)
            is_reserved = (access == Access.ENDS_ONLY) & (access.min() < Access.ENDS_ONLY)
            surcharge[self.arc_rule[arcs]] += np.where(access == Access.CLOSED, inf, ENTRY_SURCHARGE * is_reserved)
        compulsory = defaultdict[Run, list[tuple[int, np.ndarray]]](list)
        for rule in self._network.turn_rules.timed:
            holds = self._by_epoch(truths, rule.tags, partial(_binds, rule.value), RESTRICTION)
            for run in rule.runs():
                if rule.value.startswith("no_"):
                    arcs = self._arcs_after[run][turns.segment[turns.head[self._arcs_after[run]]] == rule.run[-1]]
                    surcharge[np.ix_(self.arc_rule[arcs], holds)] = inf
                else:
                    compulsory[run].append((rule.run[len(run)], holds))
        # Several compulsory turns that hold together give a choice.
        for run, choices in compulsory.items():
            onward, holds = np.array([turn for turn, _ in choices]), np.array([holds for _, holds in choices])
            for arc in self._arcs_after[run].tolist():
                is_allowed = holds[onward == turns.segment[turns.head[arc]]].any(axis=0)
                surcharge[self.arc_rule[arc], holds.any(axis=0) & ~is_allowed] = inf
        return surcharge

    def _by_epoch(self, truths: Truths, tags: Tags, judged: Judge, stems: set[str] | None = None) -> np.ndarray:
        timed = self._conditions.timed_in(tags, stems)
        verdict = cache(
            lambda holds: judged(tags, self._profile, self._conditions.during(frozenset(compress(timed, holds))))
        )
        return np.array([verdict(holds) for holds in zip(*(truths[text].tolist() for text in timed), strict=True)])

    def _tags(self) -> Iterator[tuple[Tags, set[str] | None]]:
        yield from ((self._network.ways.tag_sets[number], None) for number in self._ways)
        yield from ((tags, None) for tags, _ in self._gates)
        yield from ((rule.tags, RESTRICTION) for rule in self._network.turn_rules.timed)

    def _arcs_leaving(self, run: Run) -> Ints:
        """Those out of the states that remember the run."""
        turns = self._network.turns
        _, arcs = expand(turns.first_out, np.arange(*turns.first_state[run[0] : run[0] + 2]))
        for segment in run[1:]:
            heads = turns.head[arcs]
            _, arcs = expand(turns.first_out, np.unique(heads[turns.segment[heads] == segment]))
        return arcs


def build_timed_network(roads: Roads, profile: Profile) -> Network:
    network = build_network(roads, profile, source="The map", conditions=TimedConditions(profile))
    return (
        network if profile.turns_round_anywhere else with_timed_ways_on(network, Schedule(network, profile).may_close)
    )


def _speeds_and_reservations(tags: Tags, profile: Profile, case: Conditions) -> list[tuple[float, bool]]:
    return [(passage.speed_kmh, passage.ends_only) for passage in passages_while(tags, profile, case)]


def _access(tags: Tags, profile: Profile, case: Conditions) -> Access:
    return node_effect(tags, profile, case).access


def _binds(value: str, tags: Tags, profile: Profile, case: Conditions) -> bool:
    return value in dict(restriction_values(tags, profile, case))
