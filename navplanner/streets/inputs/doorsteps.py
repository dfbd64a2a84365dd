"""Where to head for a place: its entrance, from its own street, on the ground."""

from typing import TYPE_CHECKING

import numpy as np

from navplanner.streets.network.build import Network
from navplanner.streets.routing.snap import NO_STREET, Snap, SnapRule
from navplanner.streets.routing.snapper import Snapper
from navplanner.support.arrays import Ints, Longs, expand, group_by, owners
from navplanner.support.coordinates import LatLon
from navplanner.support.threads import once

if TYPE_CHECKING:
    from navplanner.streets.places.index import Approach

DOORSTEP = SnapRule(within_m=300.0)
# An entrance says more than an address does, so a drive that leads to it wins over a street this much farther off.
OWN_STREET_LEAD_M = 30


class Doorsteps:
    def __init__(self, network: Network, snapper: Snapper) -> None:
        self._network, self._snapper = network, snapper

    def of(self, point: LatLon, approach: "Approach") -> LatLon:
        """The point itself where its nearest street is the right one."""
        snapper, doors = self._snapper, approach.entrances or [point]
        snap = _nearest([snapper.on_the_ground(door, DOORSTEP) for door in doors])
        if len(own := self._streets_of(approach.ways)):
            grounded = own[snapper.has_doors[own]]
            on_own = _nearest([snapper.among(grounded, door, DOORSTEP) for door in doors])
            if approach.is_street or on_own.street == NO_STREET:  # a bridge has a name, and may have houses
                on_own = _nearest([snapper.among(own, door, DOORSTEP) for door in doors])
            has_drive = approach.entrances and snap.moved_m + OWN_STREET_LEAD_M < on_own.moved_m
            snap = snap if on_own.street == NO_STREET or (has_drive and not approach.is_house) else on_own
        is_plain = not approach.entrances and snap.street == snapper.nearest(point, DOORSTEP).street
        return point if is_plain or snap.street == NO_STREET else (snap.lat, snap.lon)

    def _streets_of(self, osm_ids: Longs) -> Ints:
        if not len(osm_ids):
            return np.empty(0, np.int32)
        ids, way, first, streets = self._by_osm_id
        position = np.minimum(ids.searchsorted(osm_ids), len(ids) - 1)
        return streets[expand(first, way[position[ids[position] == osm_ids]])[1]]

    @once
    def _by_osm_id(self) -> tuple[Longs, Ints, Ints, Ints]:
        ways, order = self._network.ways, np.argsort(self._network.ways.osm_id)
        return (
            ways.osm_id[order],
            owners(ways.first_osm_id)[order],
            *group_by(self._network.streets.way, len(ways.flags)),
        )


def _nearest(snaps: list[Snap]) -> Snap:
    return min(snaps, key=lambda snap: snap.moved_m)
