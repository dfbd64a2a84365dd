"""The part of the world to download."""

import math
from typing import NamedTuple

import networkx as nx
import shapely

from navplanner.errors import BadInput
from navplanner.streets.osm.box import Box, box_around
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import area_m2

MAX_AREA_KM2 = 2500
MAX_RADIUS_M = 500 * math.isqrt(MAX_AREA_KM2)
OR_AN_EXTRACT = "or use a regional extract from https://download.geofabrik.de."
USE_AN_EXTRACT = f"Choose a smaller area, {OR_AN_EXTRACT}"
# About 500 m. Streets along a boundary often connect just outside it.
MARGIN_DEGREES = 0.005
# Parts up to about 100 km apart are joined, by corridors about 20 m wide.
MAX_CORRIDOR_DEGREES = 1
CORRIDOR_DEGREES = 0.0002


class Area(NamedTuple):
    """`filters` select the area in Overpass QL, and the server runs the whole query once for each."""

    name: str
    size_km2: float
    filters: list[str]

    def __str__(self) -> str:
        return f"{self.name} ({self.size_km2:,.{1 if self.size_km2 >= 1 else 3}f} km²)"


def box_area(box: Box) -> Area:
    west, south, east, north, name = box
    spans = [(west, east)] if west < east else [(west, 180.0), (-180.0, east)]
    return Area(
        name,
        sum(_size_km2(shapely.box(left, south, right, north)) for left, right in spans),
        [f"({south:.7f},{left:.7f},{north:.7f},{right:.7f})" for left, right in spans],
    )


def area_around(centre: LatLon, radius_m: float | None) -> Area:
    return box_area(box_around(centre, radius_m))


def area_within(name: str, boundary: shapely.Geometry) -> Area:
    """A boundary, with a margin and few enough corners for the server to test quickly."""
    if (size_km2 := _size_km2(boundary)) > MAX_AREA_KM2:  # it will be refused, and joining many islets is slow
        return Area(name, size_km2, [])
    outline = boundary.simplify(MARGIN_DEGREES / 5).buffer(MARGIN_DEGREES).simplify(MARGIN_DEGREES / 3)
    parts = shapely.get_parts(_joined(outline) & shapely.box(-180, -90, 180, 90))
    rings = (part.exterior.coords[:-1] for part in parts)
    corners = (" ".join(f"{lat:.5f} {lon:.5f}" for lon, lat in ring) for ring in rings)
    return Area(name, size_km2, [f'(poly:"{ring}")' for ring in corners])


def _joined(outline: shapely.Geometry) -> shapely.Geometry:
    """Islets and exclaves in one ring, without the land between them that a hull would take in."""
    parts = shapely.get_parts(outline)
    pairs = shapely.STRtree(parts).query(parts, "dwithin", distance=MAX_CORRIDOR_DEGREES)
    one, other = pairs[:, pairs[0] < pairs[1]]
    gaps = nx.Graph()
    gaps.add_weighted_edges_from(zip(one, other, shapely.distance(parts[one], parts[other]), strict=True))
    lines = [shapely.shortest_line(parts[a], parts[b]) for a, b in nx.minimum_spanning_edges(gaps, data=False)]
    return shapely.union_all([*parts, *(line.buffer(CORRIDOR_DEGREES / 2, cap_style="square") for line in lines)])


def within_limit(area: Area, advice: str) -> Area:
    if area.size_km2 > MAX_AREA_KM2:
        raise BadInput(f"Cannot download {area}: the limit is {MAX_AREA_KM2:,} km². {advice}, {OR_AN_EXTRACT}")
    return area


def _size_km2(shape: shapely.Geometry) -> float:
    return float(area_m2(shape)) / 1e6
