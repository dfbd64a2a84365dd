"""What the routing kernels work on."""

from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.native.pinning import Pinned
from navplanner.streets.network.segments import by_direction
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.turns import Turns
from navplanner.streets.routing.metric import Metric
from navplanner.support.arrays import Floats, Ints


class Graph(NamedTuple):
    """Shared by all threads, and never changed."""

    streets: Streets
    turns: Turns
    metric: Metric


class Workspace(NamedTuple):
    """One thread's buffers. Each is handed to the kernel that fills it, and copied out before the next leg."""

    ends: Pinned[Seeds]
    arcs: Ints
    lat_lon: Floats

    @staticmethod
    def allocate(streets: Streets, turns: Turns) -> "Workspace":
        """For the longest path there can be. Pages that are never touched cost no memory."""
        points = np.diff(streets.first_point)
        lat_lon = np.empty((int((points * np.diff(turns.first_state[::2])).sum()) + int(points.max()) + 2, 2))
        return Workspace(empty_ends(2, most_seeds(streets, turns)), np.empty(turns.state_count + 2, np.int32), lat_lon)


def empty_ends(count: int, seeds_each: int) -> Pinned[Seeds]:
    size = count * seeds_each
    return Pinned(Seeds(np.zeros(count + 1, np.int32), np.empty(size, np.int32), np.empty(size), np.empty(size)))


def most_seeds(streets: Streets, turns: Turns) -> int:
    """The most states that one point can lie on."""
    at_junction, on_street = np.zeros(len(streets.node_id), np.int32), np.diff(turns.first_state[::2])
    for end in by_direction(streets.start):
        np.add.at(at_junction, end, on_street)
    return int(at_junction.max())
