"""The one place where points become snaps. It knows nothing of closed ways and areas, so they move no point."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from navplanner.native.pinning import Pinned
from navplanner.streets.network.build import Network
from navplanner.streets.network.components import CLOSED, MAINLAND, NO_COMPONENT, TURNING_STOP, Components
from navplanner.streets.network.segments import by_direction
from navplanner.streets.network.ways import Flag
from navplanner.streets.routing.candidates import WIDTH, Candidates
from navplanner.streets.routing.nearest import (
    EdgeFilter,
    PendingBoxes,
    StreetIndex,
    snap_candidates,
    snap_one,
    snap_several,
)
from navplanner.streets.routing.snap import BACKWARD_ONLY, FORWARD_ONLY, NO_STREET, SNAP, Snap, SnapRule, Snaps
from navplanner.support.arrays import Floats, Ints
from navplanner.support.coordinates import LatLon
from navplanner.support.threads import PerThread, once, share_out

DOORLESS = Flag.TUNNEL | Flag.OFF_GROUND | Flag.MOTORWAY | Flag.FERRY
POINTS_PER_TASK = 512
LARGE_ISLAND_M = 20_000
JUST_INSIDE = 1e-7
"""Of a street, from its end."""


class Snapper:
    """`avoided` are flags of the kinds of road that no point snaps to."""

    def __init__(self, network: Network, components: Callable[[], Components], avoided: int = 0) -> None:
        self._network, self._all_components = network, components
        self._flags = network.ways.flags[network.streets.way]
        forward, backward = by_direction(network.speed_kmh > 0)
        directions = np.uint8(FORWARD_ONLY) * forward + np.uint8(BACKWARD_ONLY) * backward
        is_underground = (self._flags & np.uint8(Flag.TUNNEL) != 0).view(np.uint8)
        self._index = Pinned(StreetIndex(network.streets, network.boxes, directions, is_underground))
        self._pending = PerThread(lambda: Pinned(PendingBoxes.allocate()))
        self.is_avoided = (self._flags & avoided != 0) | (directions == 0)  # at some times, a street is closed
        self._usable = self._filter(self.is_avoided)

    def avoiding(self, flags: int) -> "Snapper":
        return Snapper(self._network, self._all_components, flags) if flags else self

    def nearest(self, point: LatLon, rule: SnapRule, among: Pinned[EdgeFilter] | None = None) -> Snap:
        """Its street is NO_STREET where the rule allows none."""
        addresses = self._index.address, self._pending.value.address, (among or self._usable).address
        return tuple.__new__(Snap, snap_one(*addresses, *point, *rule))

    def nearest_first(self, point: LatLon, rule: SnapRule) -> Iterator[Snap]:
        """A snap on each street that the rule allows."""
        among = None
        while (snap := self.nearest(point, rule, among)).street != NO_STREET:
            yield snap
            among = among or self._filter(self.is_avoided)
            among.record.component[snap.street] = CLOSED

    def k_nearest(self, lat_lon: Floats, k: int, rules: Floats) -> Snaps:
        """A row of `k` for each point, nearest first, and then NO_STREET. With a SnapRule each, or one for all."""
        snaps = np.empty((len(lat_lon), k), SNAP)
        addresses = self._index.address, self._pending.value.address, self._usable.address
        snap_several(*addresses, lat_lon, rules, snaps)
        return snaps

    def on_the_ground(self, point: LatLon, rule: SnapRule) -> Snap:
        """A tunnel, a viaduct or a motorway may be nearer, but has no door."""
        return self.nearest(point, rule, self._with_doors)

    def among(self, streets: Ints, point: LatLon, rule: SnapRule) -> Snap:
        """On the nearest of a few streets."""
        only = self._none.value
        only.record.component[streets] = self._usable.record.component[streets]
        try:
            return self.nearest(point, rule, only)
        finally:
            only.record.component[streets] = CLOSED

    def candidates(self, lat_lon: Floats, rules: Floats, roles: Sequence[tuple[int, int]]) -> Candidates:
        """For rows of points, with a SnapRule each or one for all. `roles` has runs such as (ORIGIN, how many)."""
        shape = len(lat_lon), WIDTH
        found = Candidates(np.full(shape, CLOSED, np.int32), np.zeros(shape, SNAP))
        found.snaps["street"] = NO_STREET
        tasks, start = [], 0
        for role, count in roles:
            firsts, start = range(start, start + count, POINTS_PER_TASK), start + count
            tasks += [(slice(at, min(at + POINTS_PER_TASK, start)), self.components[role]) for at in firsts]

        def fill(task: tuple[slice, Ints]) -> None:
            rows, component = task
            points = (
                lat_lon[rows],
                rules[rows] if len(rules) > 1 else rules,
                component,
                found.component[rows],
                found.snaps[rows],
            )
            snap_candidates(self._index.address, self._pending.value.address, *points)

        share_out(fill, tasks, alone=len(lat_lon) < POINTS_PER_TASK)
        self._drop_stepping_stones(found)
        for rows, component in tasks:
            if component is self.components[TURNING_STOP]:
                self._keep_room_to_turn(found.rows(rows))
        return found

    @once
    def components(self) -> Components:
        components = self._all_components()
        if not self.is_avoided.any():
            return components
        return Components(*(np.where(self.is_avoided, np.int32(CLOSED), ranks) for ranks in components))

    def _drop_stepping_stones(self, found: Candidates) -> None:
        """A point that can reach the main network does not move to a small island, unless its street is part of it."""
        point, column = np.nonzero((found.component[:, 1:] > MAINLAND) & (found.component[:, 1:] < NO_COMPONENT))
        if len(point):
            column, street = column + 1, found.snaps["street"][point, 0]
            island = found.component[point, column]
            own = np.minimum(self.components.leads_to[street], self.components.comes_from[street])
            dropped = (found.component[point] == MAINLAND).any(axis=1) & (island != own) & (island >= self._large_count)
            found.component[point[dropped], column[dropped]] = CLOSED
            found.snaps["street"][point[dropped], column[dropped]] = NO_STREET

    def _keep_room_to_turn(self, found: Candidates) -> None:
        """Where only turning in a street leads back from a junction, a stop there lies just inside that street."""
        streets, within, (component, snaps) = self._network.streets, self.components.within, found
        needs_to_turn = (snaps["fraction"] % 1 == 0) & (component < within[snaps["street"]])
        for at in zip(*np.nonzero(needs_to_turn), strict=True):
            street, fraction = snaps["street"][at], snaps["fraction"][at]
            junction = streets.start[2 * street + int(fraction)]
            meeting = streets.leaving[streets.first_leaving[junction] : streets.first_leaving[junction + 1]] >> 1
            if within[meeting].min() > component[at]:
                snaps["fraction"][at] = abs(fraction - JUST_INSIDE)

    @once
    def _large_count(self) -> int:
        within = self.components.within
        is_cyclic = within < NO_COMPONENT
        return int((np.bincount(within[is_cyclic], self._network.streets.length_m[is_cyclic]) >= LARGE_ISLAND_M).sum())

    @once
    def has_doors(self) -> np.ndarray:
        """By street. A road that mostly runs off the ground has none on its ramps either."""
        streets, is_doorless = self._network.streets, self._flags & DOORLESS != 0
        label = self._network.ways.label[streets.way]
        is_mostly = 2 * np.bincount(label, streets.length_m * is_doorless) > np.bincount(label, streets.length_m)
        return ~(self.is_avoided | is_doorless | (is_mostly[label] & (label != 0)))

    @once
    def _with_doors(self) -> Pinned[EdgeFilter]:
        return self._filter(~self.has_doors)

    @once
    def _none(self) -> PerThread[Pinned[EdgeFilter]]:
        count = len(self._flags)
        return PerThread(lambda: Snapper._filter(np.ones(count, bool)))

    @staticmethod
    def _filter(passed_over: np.ndarray) -> Pinned[EdgeFilter]:
        return Pinned(EdgeFilter(np.where(passed_over, np.int32(CLOSED), np.int32(MAINLAND))))
