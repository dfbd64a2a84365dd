"""The part of the world to download."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import osmnx
import shapely

from navplanner.errors import BadInput
from navplanner.runtime.sphere import EARTH_RADIUS_M, wrap
from navplanner.streets.points import LatLon, checked_coordinates

MAX_AREA_KM2 = 2500
USE_AN_EXTRACT = "Choose a smaller area, or use a regional extract from https://download.geofabrik.de."
# About 500 m. Streets along a boundary often connect just outside it.
MARGIN_DEGREES = 0.005


class Area(NamedTuple):
    """`filters` select the area in Overpass QL, one for each separate part."""

    name: str
    size_km2: float
    filters: list[str]

    def __str__(self) -> str:
        return f"{self.name} ({self.size_km2:,.{1 if self.size_km2 >= 1 else 3}f} km²)"


def box_area(box: Sequence[float]) -> Area:
    """(west, south, east, north). A west greater than the east crosses the antimeridian."""
    (south, west), (north, east) = (checked_coordinates((box[1], box[0])), checked_coordinates((box[3], box[2])))
    if south >= north or west == east or 0 < west - east <= 180:
        raise BadInput("A box is west,south,east,north, with west before east and south below north.")
    spans = [(west, east)] if west < east else [(west, 180.0), (-180.0, east)]
    return Area(
        f"the box {west:g},{south:g},{east:g},{north:g}",
        sum(_size_km2(shapely.box(left, south, right, north)) for left, right in spans),
        [f"({south:.7f},{left:.7f},{north:.7f},{right:.7f})" for left, right in spans],
    )


def area_around(centre: LatLon, radius_m: float) -> Area:
    """The square that holds the circle."""
    if not 0 < radius_m < math.inf:
        raise BadInput(f"The radius must be a positive number of metres, not {radius_m}.")
    west, south, east, north = osmnx.utils_geo.bbox_from_point(centre, radius_m)
    west, east = (wrap(west), wrap(east)) if east - west < 180 else (-180, 180)
    square = box_area((west, max(south, -90), east, min(north, 90)))
    return square._replace(name=f"{radius_m:,g} m around {centre[0]:.5f},{centre[1]:.5f}")


def area_within(name: str, boundary: shapely.Geometry) -> Area:
    """A boundary, with a margin and few enough corners for the server to test quickly."""
    outline = boundary.simplify(MARGIN_DEGREES / 5).buffer(MARGIN_DEGREES).simplify(MARGIN_DEGREES / 3)
    rings = (part.exterior.coords[:-1] for part in shapely.get_parts(outline & shapely.box(-180, -90, 180, 90)))
    corners = (" ".join(f"{lat:.5f} {lon:.5f}" for lon, lat in ring) for ring in rings)
    return Area(name, _size_km2(boundary), [f'(poly:"{ring}")' for ring in corners])


def check_size(area: Area) -> None:
    if area.size_km2 > MAX_AREA_KM2:
        raise BadInput(f"Cannot download {area}: the limit is {MAX_AREA_KM2:,} km². {USE_AN_EXTRACT}")


def _size_km2(shape: shapely.Geometry) -> float:
    def equal_area(lon_lat: np.ndarray) -> np.ndarray:
        lon, lat = np.radians(lon_lat).T
        return np.column_stack([lon, np.sin(lat)]) * EARTH_RADIUS_M / 1000

    return shapely.transform(shape, equal_area).area
