"""The streets nearest to a point."""

from itertools import islice
from typing import NamedTuple

from navplanner.streets.inputs.waypoints import USUAL_RULE, Request
from navplanner.streets.network.segments import by_direction
from navplanner.streets.routing.snap import Snap
from navplanner.streets.scenario import Scenario


class NearbyStreet(NamedTuple):
    snap: Snap
    nodes: list[int]
    """The junctions at its ends."""


def find_nearest_streets(scenario: Scenario, request: Request, count: int) -> list[NearbyStreet]:
    """The first is where a route would start. Raises OffMap."""
    streets, snaps = scenario.network.streets, [scenario.locator.nearest(request)]
    if count > 1:
        snaps = list(islice(scenario.router.snapper.nearest_first(request.point, request.rule or USUAL_RULE), count))
    ends = by_direction(streets.start)
    return [NearbyStreet(snap, streets.node_id[ends[:, snap.street]].tolist()) for snap in snaps]
