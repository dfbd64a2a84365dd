"""How much of one route runs close to another. The far pavement is not another route."""

from math import cos, radians, sqrt
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, subroutine
from navplanner.streets.network.segments import is_backward, street_of
from navplanner.streets.network.streets import Streets
from navplanner.streets.queries.alternatives.chosen import MOST_ROUTES, MOST_SHARED
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.tracing import Path, locate
from navplanner.streets.routing.via_paths import stretch_at
from navplanner.support.arrays import Floats
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

inlined(wrap)

BESIDE_M = 40.0
BESIDE_SHARE_OF_LENGTH = 0.03
"""On a very short trip, the next street is another way however near it is."""
SAMPLES = 60
LAT, LON, METRES_EAST_PER_DEGREE = range(3)


class Samples(NamedTuple):
    """One thread's workspace: SAMPLES evenly spaced points on each route, in metres from the origin."""

    origin: Floats
    north: Floats
    east: Floats
    spacing_m: Floats

    @staticmethod
    def allocate() -> "Samples":
        north, east = np.empty((2, MOST_ROUTES * SAMPLES))
        return Samples(np.empty(3), north, east, np.empty(MOST_ROUTES))


@subroutine
def take_samples(graph: Graph, samples: Samples, path: Path, number: int) -> None:
    """Of route `number`. Route 0 must come first."""
    streets, length_m = graph.streets, 0.0
    for position in range(len(path.arcs) + 1):
        segment, start, end = stretch_at(graph, path, position)
        length_m += (end - start) * streets.shape_m[street_of(segment)]
        if position == 0 and number == 0:
            lat, lon = _locate(streets, segment, start)
            samples.origin[LAT], samples.origin[LON] = lat, lon
            samples.origin[METRES_EAST_PER_DEGREE] = METRES_PER_DEGREE * cos(radians(lat))
    spacing_m = samples.spacing_m[number] = length_m / SAMPLES
    at, ahead_m = number * SAMPLES, spacing_m / 2
    for position in range(len(path.arcs) + 1):
        segment, start, end = stretch_at(graph, path, position)
        street_m = streets.shape_m[street_of(segment)]
        while ahead_m < (end - start) * street_m:
            lat, lon = _locate(streets, segment, start + ahead_m / street_m)
            samples.north[at], samples.east[at] = _project(samples, lat, lon)
            at, ahead_m = at + 1, ahead_m + spacing_m
        ahead_m -= (end - start) * street_m


@inlined
def _locate(streets: Streets, segment: int, fraction: float) -> tuple[float, float]:
    return locate(streets, street_of(segment), 1 - fraction if is_backward(segment) else fraction)


@inlined
def _project(samples: Samples, lat: float, lon: float) -> tuple[float, float]:
    origin = samples.origin
    return (lat - origin[LAT]) * METRES_PER_DEGREE, wrap(lon - origin[LON]) * origin[METRES_EAST_PER_DEGREE]


@subroutine
def runs_beside(graph: Graph, samples: Samples, shorter: int, longer: int, longer_path: Path) -> bool:
    """Whether too many samples of the shorter route are near the longer. Its samples alone settle that for most."""
    near_m = min(BESIDE_M, BESIDE_SHARE_OF_LENGTH * SAMPLES * samples.spacing_m[shorter])
    surely_apart_m, may_be_near = near_m + samples.spacing_m[longer] / 2, SAMPLES
    for at in range(shorter * SAMPLES, (shorter + 1) * SAMPLES):
        may_be_near -= not _is_near_a_sample(samples, at, longer, surely_apart_m)
        if may_be_near <= MOST_SHARED * SAMPLES:
            return False
    for at in range(shorter * SAMPLES, (shorter + 1) * SAMPLES):
        if _is_near_a_sample(samples, at, longer, surely_apart_m) and not _is_near_a_sample(
            samples, at, longer, near_m
        ):
            may_be_near -= not _is_near_path(graph, samples, at, longer_path, near_m)
    return may_be_near > MOST_SHARED * SAMPLES


@inlined
def _is_near_a_sample(samples: Samples, at: int, route: int, near_m: float) -> bool:
    north, east, is_near = samples.north[at], samples.east[at], False
    for other in range(route * SAMPLES, (route + 1) * SAMPLES):
        is_near |= (samples.north[other] - north) ** 2 + (samples.east[other] - east) ** 2 <= near_m**2
    return is_near


@inlined
def _is_near_path(graph: Graph, samples: Samples, at: int, path: Path, near_m: float) -> bool:
    """A path that is far away cannot come close before it has run that far, so most of its streets are skipped."""
    streets, clear_m = graph.streets, 0.0
    for position in range(len(path.arcs) + 1):
        segment, _, _ = stretch_at(graph, path, position)
        street = street_of(segment)
        clear_m -= streets.shape_m[street]
        if clear_m <= 0:
            clear_m = _metres_to_street(streets, samples, at, street) - near_m
            if clear_m <= 0:
                return True
    return False


@inlined
def _metres_to_street(streets: Streets, samples: Samples, at: int, street: int) -> float:
    least, north, east = np.inf, 0.0, 0.0
    for point in range(streets.first_point[street], streets.first_point[street + 1]):
        from_north, from_east = north, east
        north, east = _project(samples, streets.lat_lon[2 * point], streets.lat_lon[2 * point + 1])
        north, east = north - samples.north[at], east - samples.east[at]
        if point > streets.first_point[street]:
            up, across = north - from_north, east - from_east
            back = min(max((north * up + east * across) / max(up**2 + across**2, 1e-18), 0.0), 1.0)
            least = min(least, (north - back * up) ** 2 + (east - back * across) ** 2)
    return sqrt(least)
