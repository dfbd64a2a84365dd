"""A router whose costs follow a timetable. It searches by A*, under bounds from the hierarchy."""

from collections.abc import Sequence
from math import inf

import numpy as np

from navplanner.graphs.hierarchy.lazy_tree import LazyTree
from navplanner.graphs.hierarchy.structure import DOWN
from navplanner.graphs.positions import NO_POSITIONS
from navplanner.native.pinning import Pinned
from navplanner.search.algorithms import ALGORITHMS, HIERARCHY_ASTAR, Algorithm
from navplanner.search.arrays.run import frontier_code
from navplanner.streets.network.congestion import Congestion
from navplanner.streets.routing.ends import Found
from navplanner.streets.routing.lower_bounds import HourGroup, group_hours
from navplanner.streets.routing.router import NOTHING, Router
from navplanner.streets.routing.search_leg import StreetWorkspace
from navplanner.streets.routing.snap import Snap
from navplanner.streets.routing.timed_leg import Clocks, Outlook, timed_leg, timed_leg_by_potentials
from navplanner.streets.routing.timetable import Timetable, epoch_at
from navplanner.streets.routing.tracing import Path
from navplanner.support.arrays import Floats, Ints
from navplanner.support.geodesy import in_space
from navplanner.support.threads import PerThread, once

LOOKAHEAD_S = 2 * 3600
_BLIND = Pinned(NO_POSITIONS)


class TimedSearch:
    """What all the timetables of one router and one congestion share."""

    def __init__(self, router: Router, congestion: Congestion, reluctance: Floats, *, is_congested: bool) -> None:
        self.router, self.congestion, self.reluctance = router, congestion, reluctance
        self.groups = group_hours(router, congestion, is_congested=is_congested)
        self.least_per_second = min(float(reluctance.min()), router.metric.delay_cost)
        turns, seeds = router.network.turns, len(router.workspace.value.ends.record.node)
        self.workspaces = PerThread(lambda: Pinned(StreetWorkspace.allocate(turns)))
        self.clocks = PerThread(lambda: Pinned(Clocks(np.empty(3 * turns.state_count), np.empty(seeds), np.empty(1))))

    @once
    def potentials(self) -> PerThread[list[Pinned[LazyTree]]]:
        tree = self.router.structure().tree
        return PerThread(lambda: [Pinned(LazyTree.allocate(tree, DOWN)) for _ in range(2)])


class TimedRouter(Router):
    """It shares the metric of `search.router`, to which the timetable adds. `is_tagged` is the Schedule's."""

    def __init__(self, search: TimedSearch, timetable: Pinned[Timetable], is_tagged: np.ndarray) -> None:
        usual = search.router
        vars(self).update({name: value for name, value in vars(usual).items() if not name.startswith("_lock")})
        self._unclosed, self._shared, self._is_tagged = usual.unclosed, search, is_tagged
        self.timetable, self._timetable_address = timetable, timetable.address
        self._outlooks: dict[int, tuple[Pinned[Outlook], HourGroup, HourGroup]] = {}

    def arrival_s(self, path: Path, turns_round: bool, start_s: float) -> float:
        return self.trace(path, NOTHING, turns_round, start_s).end_s

    def always_legal(self, arcs: Ints) -> Ints:
        return arcs[~self._is_tagged[arcs]]

    def _run_loop(self, destination: Snap, algorithm: Algorithm | None, start_s: Sequence[float]) -> tuple[Found, Ints]:
        shared, (ends, arcs, _) = self._shared, self.workspace.value
        clocks, workspace = shared.clocks.value, shared.workspaces.value
        clocks.record.by_seed[: ends.record.first.item(1)] = start_s
        epoch = epoch_at(self.timetable.record.epochs, min(start_s))
        outlook, first, second = self._outlooks.get(epoch) or self._outlooks.setdefault(epoch, self._outlook(epoch))
        timed = (
            self.graph.address,
            self.timetable.address,
            outlook.address,
            workspace.address,
            clocks.address,
            ends.address,
        )
        if (algorithm is None or algorithm is HIERARCHY_ASTAR) and self.hierarchy.exists:
            one, other = shared.potentials.value
            sooner, later = first.by_hierarchy, second.by_hierarchy
            found = timed_leg_by_potentials(*timed, arcs, sooner.address, one.address, later.address, other.address)
        else:
            chosen, goal = algorithm or ALGORITHMS["astar"], tuple(in_space(destination.lat, destination.lon).tolist())
            near, far = (group.by_positions if chosen.uses_estimate else _BLIND for group in (first, second))
            found = timed_leg(*timed, arcs, near.address, far.address, frontier_code(chosen), goal)
        return found, NOTHING if algorithm is None else self._explored(workspace.record, found)

    def _outlook(self, epoch: int) -> tuple[Pinned[Outlook], HourGroup, HourGroup]:
        """From this epoch's group of hours to the next, if that comes soon."""
        (end_s, hour, *_), groups = self.timetable.record.epochs, self._shared.groups
        soon = (at for at in range(epoch, len(hour) - 1) if end_s[at] < end_s[epoch] + LOOKAHEAD_S)
        last = next((at for at in soon if groups[hour[at + 1]] is not groups[hour[epoch]]), None)
        first, second = groups[hour[epoch]], groups[hour[epoch if last is None else last + 1]]
        switch_s = inf if last is None else end_s.item(last)
        return Pinned(Outlook(first.scale, second.scale, switch_s, self._shared.least_per_second)), first, second
