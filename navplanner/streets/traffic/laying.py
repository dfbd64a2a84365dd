"""Lay rules on a network. Segments that the same timed rules select share one pattern for the week."""

from typing import NamedTuple

import numpy as np

from navplanner.streets.inputs.changes import capped_speeds
from navplanner.streets.network.build import Network
from navplanner.streets.network.congestion import HOURS, Congestion, Weekly
from navplanner.streets.network.profiles import Profile
from navplanner.streets.traffic.rules import ANY_ID, Rules, distinct, hour_counts, hours_held, specificity
from navplanner.streets.traffic.sites import Sites
from navplanner.support.arrays import Floats, Ints, Longs, Singles

MOST_SLOWDOWN = 1e4
"""However many factors meet on a street."""
RULES_AT_A_TIME = 20_000


class Selection(NamedTuple):
    """Rules, the selector that each has, and (selector, site) pairs."""

    rules: Rules
    selector_of_rule: Longs
    selector: Longs
    site: np.ndarray

    def only(self, is_kept: np.ndarray) -> "Selection":
        """Its selectors are numbered afresh."""
        used, selector_of_rule = np.unique(self.selector_of_rule[is_kept], return_inverse=True)
        number = np.full(len(self.rules), -1)
        number[used] = np.arange(len(used))
        selector = number[self.selector]
        return Selection(self.rules[is_kept], selector_of_rule, selector[selector >= 0], self.site[selector >= 0])

    def giving(self, quantity: str) -> "Selection":
        return self.only(~np.isnan(self.rules[quantity]))

    @property
    def selector_count(self) -> int:
        return int(self.selector_of_rule.max(initial=-1)) + 1


def lay(rules: Rules, network: Network, profile: Profile) -> tuple[Congestion, np.ndarray]:
    """And whether each rule selects anything."""
    sites = Sites(network, np.setdiff1d(rules["where"]["node"], [ANY_ID]))
    examples, selector_of_rule = distinct(rules["where"])
    selection = Selection(rules, selector_of_rule, *sites.selected(rules["where"][examples]))
    is_used = (np.bincount(selection.selector, minlength=len(examples)) > 0)[selector_of_rule]
    selection = selection.only(is_used)
    along = selection._replace(site=sites.segment[selection.site])

    slowdown = _product(along.giving("slowdown"), "slowdown", sites.segment_count)
    slowdown = _at_speeds(slowdown, along.giving("speed_kmh"), network, profile)
    turn_slowdown = _product(selection.giving("turn_slowdown"), "turn_slowdown", sites.segment_count)
    by_hour = turn_slowdown.base[0] * turn_slowdown.table[turn_slowdown.pattern[0]].astype(np.float64)
    return Congestion(slowdown, _delays(selection, sites), by_hour), is_used


def _product(selection: Selection, quantity: str, site_count: int) -> Weekly:
    """Of all the factors that hold."""
    is_timed = hour_counts(selection.rules) < HOURS
    always, timed = selection.only(~is_timed), selection.only(is_timed)
    by_selector = np.bincount(always.selector_of_rule, np.log(always.rules[quantity]))
    base = np.bincount(always.site, by_selector[always.selector], site_count)

    weeks, logs = np.zeros((timed.selector_count, HOURS), np.float32), np.log(timed.rules[quantity], dtype=np.float32)
    for start in range(0, len(logs), RULES_AT_A_TIME):
        rule, hour = hours_held(timed.rules[start : start + RULES_AT_A_TIME])
        np.add.at(weeks, (timed.selector_of_rule[start + rule], hour), logs[start + rule])
    examples, pattern = _alike(_signature(timed, site_count))
    table, is_example = np.zeros((len(examples), HOURS), np.float32), examples[pattern[timed.site]] == timed.site
    np.add.at(table, pattern[timed.site[is_example]], weeks[timed.selector[is_example]])
    limit = float(np.log(MOST_SLOWDOWN))
    return Weekly(np.exp(base.clip(-limit, limit), dtype=np.float64), pattern, np.exp(table.clip(-limit, limit)))


def _most_specific(selection: Selection, quantity: str, site_count: int) -> tuple[Ints, Singles]:
    """Each site's pattern, and their table, which is NaN where no rule holds."""
    rules, weeks = selection.rules, np.full((selection.selector_count, HOURS), -1)
    widest_first = np.argsort(-hour_counts(rules), kind="stable")
    for start in range(0, len(rules), RULES_AT_A_TIME):
        some = widest_first[start : start + RULES_AT_A_TIME]
        rule, hour = hours_held(rules[some])
        np.maximum.at(weeks, (selection.selector_of_rule[some[rule]], hour), start + rule)
    rank = np.zeros(selection.selector_count, np.int64)
    rank[selection.selector_of_rule] = specificity(rules["where"])
    weeks = np.where(weeks < 0, -1, rank[:, None] << 32 | weeks)

    examples, pattern = _alike(_signature(selection, site_count))
    winner, is_example = np.full((len(examples), HOURS), -1), examples[pattern[selection.site]] == selection.site
    np.maximum.at(winner, pattern[selection.site[is_example]], weeks[selection.selector[is_example]])
    values = np.append(rules[quantity][widest_first], np.nan).astype(np.float32)
    return pattern, values[winner.astype(np.int32)]


def _at_speeds(slowdown: Weekly, selection: Selection, network: Network, profile: Profile) -> Weekly:
    """A speed was measured with the traffic in it, so it replaces the slowdowns."""
    if not len(selection.rules):
        return slowdown
    pattern, speeds = _most_specific(selection, "speed_kmh", len(slowdown.base))
    given = np.flatnonzero((np.isfinite(speeds).sum(axis=1) > 0)[pattern] & (network.speed_kmh > 0))
    own_kmh, base = network.speed_kmh[given], slowdown.base[given]
    top_kmh = capped_speeds(network, profile, np.full(len(pattern), np.inf))[given]
    examples, alike = _alike(pattern[given], slowdown.pattern[given], own_kmh, top_kmh, base)
    kmh = np.minimum(speeds[pattern[given[examples]]], top_kmh[examples, None])
    table = np.where(
        np.isnan(kmh), slowdown.table[slowdown.pattern[given[examples]]], (own_kmh / base)[examples, None] / kmh
    )
    # A speed that holds all week needs no pattern of its own.
    is_steady, level = np.ptp(table, axis=1) == 0, table[:, 0]
    slowdown.base[given] *= np.where(is_steady, level, 1)[alike]
    rows = np.where(is_steady, 0, np.cumsum(~is_steady))[alike]
    return _with_patterns(slowdown, given, rows, np.vstack([np.ones(HOURS), table[~is_steady]]))


def _delays(selection: Selection, sites: Sites) -> Weekly:
    """The waits within a street are added to the one at its end."""
    count, waits = len(sites.segment), selection.giving("delay_s")
    factor = _product(selection.giving("delay_slowdown"), "delay_slowdown", count)
    pattern, seconds = _most_specific(waits, "delay_s", count)
    seconds = np.nan_to_num(seconds)
    longest = seconds.max(axis=1)
    shapes = np.divide(seconds, longest[:, None], out=np.ones_like(seconds), where=longest[:, None] > 0)
    shape = distinct(shapes.view(f"V{shapes[0].nbytes}").reshape(-1))[1][pattern]
    examples, alike = _alike(shape, factor.pattern)
    base, table = factor.base * longest[pattern], shapes[pattern[examples]] * factor.table[factor.pattern[examples]]

    by_segment = Weekly(base[: sites.segment_count], alike[: sites.segment_count], table)
    summed = np.flatnonzero(np.isin(sites.segment, sites.segment[sites.segment_count :]))
    segments, row = np.unique(sites.segment[summed], return_inverse=True)
    sums = np.zeros((len(segments), HOURS))
    np.add.at(sums, row, base[summed, None] * table[alike[summed]])
    by_segment.base[segments] = 1
    return _with_patterns(by_segment, segments, np.arange(len(segments)), sums)


def _with_patterns(weekly: Weekly, segments: np.ndarray, rows: np.ndarray, table: Floats) -> Weekly:
    pattern = weekly.pattern.copy()
    pattern[segments] = len(weekly.table) + rows
    return Weekly(weekly.base, pattern, np.concatenate([weekly.table, table], dtype=np.float32))


def _signature(selection: Selection, site_count: int) -> np.ndarray:
    """Equal for the sites that the same selectors select: the sum of a random 64-bit number for each."""
    numbers = np.random.default_rng(0).integers(2**64, size=selection.selector_count, dtype=np.uint64)
    signature = np.zeros(site_count, np.uint64)
    np.add.at(signature, selection.site, numbers[selection.selector])
    return signature


def _alike(first: np.ndarray, *others: np.ndarray) -> tuple[np.ndarray, Ints]:
    """An example of each combination of values, and the combination at each position."""
    _, examples, kind = np.unique(first, return_index=True, return_inverse=True)
    for values in others:
        combined = kind * len(values) + np.unique(values, return_inverse=True)[1]
        _, examples, kind = np.unique(combined, return_index=True, return_inverse=True)
    return examples, kind.astype(np.int32)
