"""Shapely geometries, as they come in and go out."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.support.arrays import Floats

WGS84 = "EPSG:4326"


def geo_frame(columns: Mapping[str, Any], shapes: Any, index: Any = None) -> Any:
    """A GeoDataFrame of `shapes` in (lon, lat)."""
    import geopandas

    geometry = geopandas.array.from_shapely(np.array(shapes, object), WGS84)
    return geopandas.GeoDataFrame(dict(columns), geometry=geometry, index=index)


def inner_points(shapes: Any, crs: Any = None) -> Floats:
    """Rows of (lat, lon), and NaN for no shape. A centroid outside its shape gives way to a point on it."""
    import shapely

    points = np.array(shapes, object)
    kind = np.where(shapely.is_empty(points), shapely.GeometryType.MISSING, shapely.get_type_id(points))
    points[kind == shapely.GeometryType.MISSING] = None
    if len(wide := np.flatnonzero(kind > shapely.GeometryType.POINT)):
        whole = shapely.make_valid(points[wide])
        centre = shapely.centroid(whole)
        points[wide] = np.where(shapely.intersects(whole, centre), centre, shapely.point_on_surface(whole))
    x, y = shapely.get_x(points), shapely.get_y(points)
    if crs is not None and crs != WGS84:
        import pyproj

        try:
            x, y = pyproj.Transformer.from_crs(crs, WGS84, always_xy=True).transform(x.tolist(), y.tolist())
        except pyproj.exceptions.ProjError:
            raise BadInput(f'The CRS "{crs.name}" cannot be converted to latitude and longitude.') from None
    return np.column_stack([y, x])
