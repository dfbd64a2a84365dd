"""What a picture needs to know about the streets. A street is a number, and points are rows of (lat, lon)."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from navplanner.streets.network.ways import Flag
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats, Ints, expand
from navplanner.support.geodesy import in_space

MAX_FOCUS_POINTS = 256
STREETS_PER_BLOCK = 64


def street_count(scenario: Scenario) -> int:
    return len(scenario.network.streets.way)


def middle(scenario: Scenario, among: Ints | None = None) -> Floats:
    """One row, on a street near the middle of the map, or of these streets."""
    streets = scenario.network.streets
    lat_lon = streets.lat_lon if among is None else streets.lat_lon[streets.first_point[among]]
    sample = lat_lon[:: len(lat_lon) // 1000 + 1]
    return sample[[np.abs(sample - np.median(sample, axis=0)).sum(axis=1).argmin()]]


def meridian(scenario: Scenario) -> float:
    """Drawn within 180° of this longitude, a map across the antimeridian stays whole."""
    return float(scenario.network.boxes.origin_lon)


def streets_near(
    scenario: Scenario, focus: Floats, max_points: int, importance: Callable[[str], float], among: Ints | None = None
) -> Ints:
    """As many as `max_points` allows, way by way. A kind of twice the `importance` is kept twice as far out."""
    streets = scenario.network.streets
    chosen = np.arange(len(streets.way), dtype=np.int32) if among is None else among
    sizes = np.diff(streets.first_point)[chosen]
    if sizes.sum() > max_points:
        nearest = np.argsort(_metres_to_streets(scenario, focus)[chosen] / by_kind(scenario, chosen, importance))
        chosen = chosen[nearest[np.cumsum(sizes[nearest]) <= max_points]]
    return chosen[np.argsort(streets.position_in_way[chosen])]


def street_shapes(scenario: Scenario, streets: Ints) -> tuple[Floats, Ints]:
    """Their points end to end, and how many each street has."""
    shapes = scenario.network.streets
    return shapes.lat_lon[expand(shapes.first_point, streets)[1]], np.diff(shapes.first_point)[streets]


def by_kind(scenario: Scenario, streets: Ints, value: Callable[[str], float]) -> Any:
    """For each street, the `value` of its kind, such as "primary" or "ferry". A slip road counts as its road."""
    ways = scenario.network.ways
    values = np.array([value(kind.partition(";")[0].removesuffix("_link")) for kind in ways.kinds])
    return values[ways.kind[scenario.network.streets.way[streets]]]


def street_names(scenario: Scenario, streets: Ints, language: str) -> tuple[list[str], Any]:
    """A list of names, and each street's position in it."""
    ways, way = scenario.network.ways, scenario.network.streets.way[streets]
    _, examples, position = np.unique(ways.label[way], return_index=True, return_inverse=True)
    labels = map(ways.names, way[examples].tolist())
    return [name_in(language, tags) for tags in labels], position


def name_in(language: str, tags: Mapping[str, str]) -> str:
    return tags.get(f"name:{language}") or tags.get("name") or tags.get("ref", "")


def is_tunnel(scenario: Scenario, streets: Ints) -> Any:
    return scenario.network.ways.flags[scenario.network.streets.way[streets]] & Flag.TUNNEL != 0


def metres_from(focus: Floats, lat_lon: Floats) -> Floats:
    """Roughly, from the nearest point of `focus` to each of `lat_lon`."""
    points, nearest = in_space(*lat_lon.T), np.full(len(lat_lon), np.inf)
    for point in in_space(*focus[:: len(focus) // MAX_FOCUS_POINTS + 1].T):
        np.minimum(nearest, np.linalg.norm(points - point, axis=1), out=nearest)
    return nearest


def _metres_to_streets(scenario: Scenario, focus: Floats) -> Floats:
    """Roughly, for each street. Streets lie along a space-filling curve, so one stands for its block."""
    streets = scenario.network.streets
    blocks = streets.lat_lon[streets.first_point[:-1:STREETS_PER_BLOCK]]
    return np.repeat(metres_from(focus, blocks), STREETS_PER_BLOCK)
