"""The least that travel can cost in each hour of the week, for A* under traffic.

Hours in which traffic differs by little more than one common factor form a group, and share one metric. It bounds its
own hours closely, and every other hour at some lower scale.
"""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.customization import CustomizedMetric, customize
from navplanner.graphs.positions import Positions
from navplanner.native.pinning import Pinned
from navplanner.streets.network.congestion import HOURS, Congestion
from navplanner.streets.network.weights import state_positions
from navplanner.streets.routing.router import Router
from navplanner.support.arrays import Floats, Ints
from navplanner.support.threads import once

MOST_GROUPS = 16
ALIKE = 0.002
"""The mean difference between two hours that is not worth another group, as a share of the time."""


class Bounds(NamedTuple):
    """In each hour, a segment or an arc costs at least that hour's `scale` times these."""

    segment_cost: Floats
    arcs: CustomizedMetric


class HourGroup:
    """`common` is the factor of each of its `hours`. Without those, no traffic changes the router's own costs."""

    def __init__(
        self, router: Router, congestion: Congestion, hours: Ints | None = None, common: Floats | None = None
    ) -> None:
        self._router, self._congestion, self._is_scaled, self.scale = (
            router,
            congestion,
            hours is not None,
            np.ones(HOURS),
        )
        if hours is not None and common is not None:
            tables: tuple[Any, ...] = (
                congestion.slowdown.rows_in_use(),
                congestion.delay_s.rows_in_use(),
                congestion.turn_slowdown[None],
            )
            self._least = [(table[:, hours] / common).min(axis=1) for table in tables]
            ratios = [
                table[least > 0] / least[least > 0, None] for table, least in zip(tables, self._least, strict=True)
            ]
            self.scale = np.concatenate(ratios).min(axis=0)

    @once
    def by_hierarchy(self) -> Pinned[Bounds]:
        router = self._router
        if not self._is_scaled:
            return Pinned(Bounds(self._segment_cost, router.hierarchy.metric.record))
        metric, turns, delay_s = router.metric, router.network.turns, self._congestion.delay_s
        segment = turns.segment[turns.tail]
        turn_s = metric.turn_s * self._least[2] + (delay_s.base * self._least[1][delay_s.pattern])[segment]
        arc_cost = np.where(metric.through_cost < inf, self._segment_cost[segment] + metric.delay_cost * turn_s, inf)
        return Pinned(Bounds(self._segment_cost, customize(router.structure(), arc_cost)))

    @once
    def by_positions(self) -> Pinned[Positions]:
        return Pinned(state_positions(self._router.network, self._segment_cost))

    @once
    def _segment_cost(self) -> Floats:
        cost, slowdown = self._router.metric.segment_cost, self._congestion.slowdown
        return cost * slowdown.base * self._least[0][slowdown.pattern] if self._is_scaled else cost


def group_hours(router: Router, congestion: Congestion, *, is_congested: bool) -> list[HourGroup]:
    """The group of each hour. Each further group starts from the hour that the others fit worst."""
    if not (is_congested and router.metric.is_time):
        return [HourGroup(router, congestion)] * HOURS
    slowdown, segment_s = congestion.slowdown, router.metric.segment_s
    weights = np.bincount(slowdown.pattern, np.where(segment_s < inf, segment_s, 0), len(slowdown.table)) + 1e-9
    weights, logs = (weights / weights.sum()).astype(np.float32), np.log(slowdown.table)
    common = weights @ logs
    logs -= common
    gaps = [weights @ np.abs(logs - logs[:, :1])]
    while len(gaps) < MOST_GROUPS and (gap := np.min(gaps, axis=0)).max() > ALIKE:
        gaps.append(weights @ np.abs(logs - logs[:, [gap.argmax()]]))
    number = np.argmin(gaps, axis=0)
    members = (np.flatnonzero(number == each).astype(np.int32) for each in range(len(gaps)))
    groups = [HourGroup(router, congestion, hours, np.exp(common[hours], dtype=np.float64)) for hours in members]
    return [groups[each] for each in number]
