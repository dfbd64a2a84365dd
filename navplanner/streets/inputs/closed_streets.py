"""Streets and bridges that are closed by name, with the pavements and cycle tracks along them."""

import logging
from collections.abc import Sequence
from math import cos, radians
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.streets.inputs.changes import Change
from navplanner.streets.network.build import Network
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_segment
from navplanner.streets.network.streets import containing_streets
from navplanner.streets.network.ways import Flag
from navplanner.streets.routing.metric import Rates
from navplanner.support.arrays import Floats, Ints, expand, owners
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

if TYPE_CHECKING:
    from navplanner.streets.places.courses import Course

ALONGSIDE_M, OUTLINE_SLACK_M = 20.0, 2.0
MOSTLY = 0.75
PATHS = ("footway", "cycleway", "path", "steps", "pedestrian")


class ClosedStreets(Change):
    def __init__(self, name: str, streets: Ints) -> None:
        self.name, self.streets = name, streets

    def apply(self, network: Network, profile: Profile, rates: Rates) -> Rates:
        is_closed = np.zeros(len(network.streets.way), bool)
        is_closed[self.streets] = True
        return rates._replace(is_closed=rates.is_closed | by_segment(is_closed))

    def carried(self, old: Network, new: Network) -> Change:
        is_closed = np.isin(containing_streets(new.streets, old.streets), self.streets)
        return ClosedStreets(self.name, np.flatnonzero(is_closed).astype(np.int32))

    def closing(self, network: Network, streets: Ints) -> list[str]:
        return [self.name] * bool(np.isin(streets, self.streets).any())


def closed_by_name(network: Network, course: "Course") -> ClosedStreets:
    import shapely

    ways, streets = network.ways, network.streets
    origin = (course.lines + course.outlines)[0][0]

    def in_metres(lat_lon: Floats) -> Floats:
        east, north = wrap(lat_lon[:, 1] - origin[1]) * cos(radians(origin[0])), lat_lon[:, 0] - origin[0]
        return METRES_PER_DEGREE * np.column_stack([east, north])

    def joined(shapes: Sequence[Floats]) -> Any:
        return shapely.MultiLineString([in_metres(shape) for shape in shapes if len(shape) > 1])

    line = joined(course.lines)
    bridge = joined([shape for shape, is_bridge in zip(course.lines, course.is_bridge, strict=True) if is_bridge])
    decks = [shapely.make_valid(shapely.Polygon(in_metres(shape))) for shape in course.outlines]
    deck = shapely.union_all(decks).buffer(OUTLINE_SLACK_M)

    is_named = np.isin(streets.way, owners(ways.first_osm_id)[np.isin(ways.osm_id, course.ways[course.ways != 0])])
    near = _streets_near(network, in_metres(streets.lat_lon), shapely.union(line.buffer(ALONGSIDE_M), deck))
    owner, point = expand(streets.first_point, near)
    shapes = shapely.linestrings(in_metres(streets.lat_lon[point]), indices=owner) if len(near) else np.empty(0, object)
    way = streets.way[near]
    names = [ways.names(each).get("name", "") for each in way.tolist()]
    has_no_other_name = np.array([not name or course.name in name for name in names], bool)
    is_path = np.isin(ways.kind[way], [number for number, kind in enumerate(ways.kinds) if kind in PATHS])
    is_bridge = np.array([ways.tag_sets[tags].get("bridge", "no") != "no" for tags in ways.tag_set[way]], bool)
    is_on_ground = ways.flags[way] & (Flag.OFF_GROUND | Flag.TUNNEL) == 0

    on_deck = is_bridge & (shapely.length(shapely.intersection(shapes, deck)) >= MOSTLY * shapely.length(shapes))
    on_bridge = is_bridge & has_no_other_name & _run_along(shapes, bridge)
    on_pavement = is_path & is_on_ground & has_no_other_name & _run_along(shapes, shapely.difference(line, bridge))
    # A graph's lines have no ids.
    is_namesake = np.array([course.name in name.split(";") for name in names], bool) & (not course.ways.any())
    is_named[near[on_deck | on_bridge | on_pavement | is_namesake]] = True
    if not is_named.any():
        logging.getLogger("navplanner").warning("%s is closed to this mode of travel already.", course.name)
    return ClosedStreets(course.name, np.flatnonzero(is_named).astype(np.int32))


def _streets_near(network: Network, points: Floats, area: Any) -> Ints:
    import shapely

    west, south, east, north = area.bounds
    within = np.flatnonzero(((points >= (west, south)) & (points <= (east, north))).all(axis=1))
    within = within[shapely.contains_xy(area, *points[within].T)]
    return np.unique(np.searchsorted(network.streets.first_point, within, "right") - 1).astype(np.int32)


def _run_along(shapes: np.ndarray, lines: Any) -> np.ndarray:
    """Whether each lies mostly beside the lines and in their direction, as a crossing does not."""
    import shapely

    if lines.is_empty:
        return np.zeros(len(shapes), bool)
    length = shapely.length(shapes)
    is_beside = shapely.length(shapely.intersection(shapes, lines.buffer(ALONGSIDE_M))) >= MOSTLY * length
    ends = [shapely.get_point(shapes, end) for end in (0, -1)]
    feet = [shapely.get_point(shapely.shortest_line(lines, end), 0) for end in ends]
    return is_beside & (shapely.distance(*feet) >= MOSTLY * shapely.distance(*ends))
