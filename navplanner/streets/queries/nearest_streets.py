"""The streets nearest to a point."""

from itertools import islice
from typing import NamedTuple

from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.network.segments import by_direction
from navplanner.streets.routing.snap import Snap, SnapRule
from navplanner.streets.scenario import Scenario


class NearbyStreet(NamedTuple):
    snap: Snap
    nodes: list[int]
    """The junctions at its ends."""


def find_nearest_streets(scenario: Scenario, request: Request, count: int) -> list[NearbyStreet]:
    """The first is where a route would start. Raises OffMap."""
    streets, nearest_first = scenario.network.streets, scenario.router.snapper.nearest_first
    snaps = list(islice(nearest_first(request.point, request.rule or SnapRule()), max(count, 1)))
    return [
        NearbyStreet(snap, streets.node_id[by_direction(streets.start)[:, snap.street]].tolist())
        for snap in snaps or [scenario.locator.nearest(request)]
    ]
