"""The streets that a point on the ground would snap to, and which of them lie under a grid."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from navplanner.native.jit import inlined
from navplanner.native.pinning import Pinned
from navplanner.streets.network.box_tree import BoxTree
from navplanner.streets.network.components import NO_COMPONENT, Components
from navplanner.streets.network.ways import Flag
from navplanner.streets.routing.bounded_search import Scope
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snapper import Snapper
from navplanner.support.arrays import Bytes, Ints
from navplanner.support.geodesy import wrap
from navplanner.support.threads import PerThread

inlined(wrap)


class Ground(NamedTuple):
    boxes: BoxTree
    is_ground: Bytes
    """By street. A ferry's line is water, and a tunnel is out of sight."""
    components: Components
    queue: Ints
    """One thread's, with room for every box."""


_by_snapper: WeakKeyDictionary[Snapper, PerThread[Pinned[Ground]]] = WeakKeyDictionary()


def ground_of(router: Router) -> Pinned[Ground]:
    snapper, network = router.snapper, router.network
    if snapper not in _by_snapper:
        is_visible = (network.ways.flags & np.uint8(Flag.FERRY | Flag.TUNNEL) == 0).take(network.streets.way)
        shared = network.boxes, (is_visible & ~snapper.is_avoided).view(np.uint8), snapper.components
        box_count = len(network.boxes.bounds)
        _by_snapper[snapper] = PerThread(lambda: Pinned(Ground(*shared, np.empty(box_count, np.int32))))
    return _by_snapper[snapper].value


@inlined
def is_connected(ground: Ground, scope: Scope, street: int) -> bool:
    """Whether a street belongs with the origin's, though it may be beyond the limit or cut off by a closure."""
    leads_to, comes_from = ground.components.leads_to, ground.components.comes_from
    component = leads_to[street] if scope.towards else comes_from[street]
    return component < NO_COMPONENT and (component == leads_to[scope.street] or component == comes_from[scope.street])


@inlined
def queue_leaves(ground: Ground, west: float, south: float, east: float, north: float) -> range:
    """Where the queue has the leaves that meet a box of longitudes and latitudes, which may pass the antimeridian."""
    (bounds, first_child, _, inner_count, origin_lat, origin_lon), queue = ground.boxes, ground.queue
    south, north, width = south - origin_lat, north - origin_lat, east - west
    west = wrap(west - origin_lon)
    east = west + width
    queue[0], front, back = 0, 0, 1
    while front < back and queue[front] < inner_count:
        for box in range(first_child[queue[front]], first_child[queue[front] + 1]):
            is_across = (bounds[4 * box] <= east) & (west <= bounds[4 * box + 1]) | (bounds[4 * box] <= east - 360)
            queue[back] = box
            back += is_across & (bounds[4 * box + 2] <= north) & (south <= bounds[4 * box + 3])
        front += 1
    return range(front, back)
