"""The time at any point of a street, and how far the bands extend.

Where the bands measure distance, every "second" in this package stands for a metre.
"""

from math import cos, inf, radians
from typing import NamedTuple

from navplanner.native.jit import inlined, kernel, wide
from navplanner.native.pinning import Address, unpin
from navplanner.streets.network.segments import is_backward, segment_of, street_of
from navplanner.streets.routing.bounded_search import Scope, segment_total
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.metric import is_clear, is_cut
from navplanner.streets.routing.snap import Snap
from navplanner.streets.routing.vicinity import SegmentTotals
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

inlined(wrap)

Sides = tuple[float, float, float, float]
"""Metres west, south, east and north of the origin."""


class Origin(NamedTuple):
    scope: Scope
    lat: float
    lon: float
    metres_per_lon: float

    @staticmethod
    def at(snap: Snap, scope: Scope) -> "Origin":
        return Origin(scope, snap.lat, snap.lon, METRES_PER_DEGREE * cos(radians(snap.lat)))


@inlined
def position(graph: Graph, origin: Origin, point: int, scale: float) -> tuple[float, float]:
    """Metres east and north of the origin, times `scale`."""
    north, east = graph.streets.lat_lon[2 * point] - origin.lat, graph.streets.lat_lon[2 * point + 1] - origin.lon
    east = east if abs(east) <= 180 else wrap(east)
    return east * (origin.metres_per_lon * scale), north * (METRES_PER_DEGREE * scale)


@inlined
def rise_s(graph: Graph, scope: Scope, segment: int) -> float:
    """How much later the end of a segment is than its start. Towards the origin, it is earlier."""
    return -segment_total(graph, scope, segment) if scope.towards else segment_total(graph, scope, segment)


@inlined
def _seconds_along(graph: Graph, scope: Scope, segment: int, start_s: float, entry: float, fraction: float) -> float:
    """By one path, which meets the segment at the fraction `entry`. It does not lead behind the origin."""
    if start_s == inf or not is_clear(graph.metric.cuts, segment, entry, fraction):
        return inf
    seconds = start_s + fraction * rise_s(graph, scope, segment)
    return seconds if seconds > -1e-6 else inf


@inlined
def _seconds_on_segment(graph: Graph, totals: SegmentTotals, scope: Scope, segment: int, fraction: float) -> float:
    entry, start_s, lap_s = 1.0 if scope.towards else 0.0, totals.at_start[segment], inf
    if street_of(segment) == scope.street:
        after_lap_s = totals.at_start_after_lap[wide(is_backward(segment))]
        lap_s = _seconds_along(graph, scope, segment, after_lap_s, entry, fraction)
        if is_cut(graph.metric.cuts, segment):
            entry = 1 - scope.fraction if is_backward(segment) else scope.fraction
            start_s = -entry * rise_s(graph, scope, segment) if graph.metric.segment_s[segment] < inf else inf
    return min(lap_s, _seconds_along(graph, scope, segment, start_s, entry, fraction))


@inlined
def seconds_at(graph: Graph, totals: SegmentTotals, scope: Scope, street: int, fraction: float) -> float:
    """By the quicker direction. It also holds on the origin's own street, and on one that is cut."""
    forward_s = _seconds_on_segment(graph, totals, scope, segment_of(street, False), fraction)
    return min(forward_s, _seconds_on_segment(graph, totals, scope, segment_of(street, True), 1 - fraction))


@kernel
def extent(
    graph_address: Address[Graph], totals_address: Address[SegmentTotals], origin: Origin, limit_s: float
) -> Sides:
    """Nothing beyond it is reached within the limit."""
    graph, totals, scope = unpin(graph_address, Graph), unpin(totals_address, SegmentTotals), origin.scope
    streets = graph.streets
    # The origin's own street is followed from the origin, and not from an end.
    forward, backward = segment_of(scope.street, False), segment_of(scope.street, True)
    own_s = min(segment_total(graph, scope, forward), segment_total(graph, scope, backward))
    west = south = east = north = streets.shape_m[scope.street] * min(1.0, (limit_s + 1e-9) / own_s)
    for number in range(totals.filled[0]):
        segment = totals.segments[number]
        street, segment_s = street_of(segment), segment_total(graph, scope, segment)
        earliest_s = totals.at_start[segment] - (segment_s if scope.towards else 0.0)
        if earliest_s <= limit_s:
            # The time that is left bounds how far the street leads from its nearer end.
            ahead_m = streets.shape_m[street] * min(1.0, (limit_s - earliest_s + 1e-9) / segment_s)
            is_last = is_backward(segment) != scope.towards
            x, y = position(graph, origin, streets.first_point[street + is_last] - is_last, 1.0)
            west, east = max(west, ahead_m - x), max(east, ahead_m + x)
            south, north = max(south, ahead_m - y), max(north, ahead_m + y)
    return west, south, east, north
