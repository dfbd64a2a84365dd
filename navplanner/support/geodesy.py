"""Geometry on the globe. Angles are degrees, and every function takes numbers or arrays."""

from typing import Any

import numpy as np

EARTH_RADIUS_M = 6_371_009.0
METRES_PER_DEGREE = EARTH_RADIUS_M * np.pi / 180


def wrap(degrees: Any) -> Any:
    """The same angle within ±180, so that differences hold across the antimeridian."""
    return degrees - 360.0 * np.rint(degrees / 360.0)


def haversine_m(lat1: Any, lon1: Any, lat2: Any, lon2: Any) -> Any:
    north, east = np.sin(np.radians(lat2 - lat1) / 2), np.sin(np.radians(lon2 - lon1) / 2)
    half_chord = np.sqrt(north**2 + np.cos(np.radians(lat1)) * np.cos(np.radians(lat2)) * east**2)
    return 2 * EARTH_RADIUS_M * np.arcsin(np.minimum(half_chord, 1.0))


def bearing(lat1: Any, lon1: Any, lat2: Any, lon2: Any) -> Any:
    """Clockwise from north, from 0 to 360, between two nearby points."""
    return np.degrees(np.arctan2(wrap(lon2 - lon1) * np.cos(np.radians(lat1)), lat2 - lat1)) % 360.0


def area_m2(shapes: Any) -> Any:
    """Of Shapely geometries in (lon, lat), by a cylindrical equal-area projection."""
    import shapely

    def project(lon_lat: np.ndarray) -> np.ndarray:
        lon, lat = np.radians(lon_lat).T
        return EARTH_RADIUS_M * np.column_stack([lon, np.sin(lat)])

    return shapely.area(shapely.transform(shapes, project))


def in_space(lat: Any, lon: Any) -> Any:
    """Rows of (x, y, z), in metres from the centre of the Earth."""
    lat, lon = np.radians(lat), np.radians(lon)
    return EARTH_RADIUS_M * np.stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], axis=-1)
