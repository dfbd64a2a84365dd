"""The geometry of a frame as points, lines and rings, each of which knows its row."""

from typing import Any

import numpy as np
import shapely
from shapely import GeometryType

from navplanner.errors import BadInput
from navplanner.render.maps.packing import UNITS_PER_DEGREE, Json, packed, packed_points
from navplanner.streets.inputs.points import point_table
from navplanner.streets.inputs.shapes import WGS84
from navplanner.support.arrays import Floats, Longs
from navplanner.support.geodesy import METRES_PER_DEGREE

MOST_CORNERS = 600_000
TOLERANCES_M = (1, 5, 20, 100)
LAST_LONGITUDE = 180 - 1 / UNITS_PER_DEGREE  # a page could not tell 180° west from 180° east


class Shapes:
    """
    Attributes:
        is_drawn: By row, whether it has a shape on the Earth.
        simplified_m: How far outlines were moved to fit a page, if at all.
    """

    def __init__(self, frame: Any) -> None:
        shapes = _in_degrees(frame)
        self._boxes = shapely.bounds(shapes)
        self.is_drawn = _is_on_earth(self._boxes)
        self._parts, self._row = _single_parts(shapes[self.is_drawn], np.flatnonzero(self.is_drawn))
        self.simplified_m, exact = 0, self._parts
        for tolerance_m in TOLERANCES_M:
            # Two corners of each shape stay at any tolerance.
            if shapely.get_num_coordinates(self._parts).sum() - 2 * len(exact) > MOST_CORNERS:
                simple = shapely.simplify(exact, tolerance_m / METRES_PER_DEGREE, preserve_topology=False)
                self._parts, self.simplified_m = np.where(shapely.is_empty(simple), exact, simple), tolerance_m
        self._dimension = shapely.get_dimensions(self._parts)

    def corners(self, rows: Any = True) -> Floats:
        """Two (lat, lon) for the box of each of the `rows` that is drawn."""
        return self._boxes[self.is_drawn & rows].reshape(-1, 2)[:, ::-1]

    @property
    def commonest(self) -> str:
        return ("dot", "line", "band")[np.bincount(self._dimension, minlength=1).argmax()]

    @property
    def runs_both_ways(self) -> bool:
        """Whether some line is another one backwards."""
        lines = self._parts[self._dimension == 1]
        corners, sizes = shapely.get_coordinates(lines).round(6) @ [1, 1j], shapely.get_num_coordinates(lines)
        ends = np.cumsum(sizes)
        first, last = corners[ends - sizes].tolist(), corners[ends - 1].tolist()
        spans = {(start, end) for start, end in zip(first, last, strict=True) if start != end}
        return any((end, start) in spans for start, end in spans)

    def packed(self) -> Json:
        """Areas come largest first, so that none hides a smaller one."""
        points, lines, areas = (np.flatnonzero(self._dimension == dimension) for dimension in range(3))
        areas = areas[np.argsort(-shapely.area(self._parts[areas]), kind="stable")]
        rings, area = shapely.get_rings(self._parts[areas], return_index=True)
        return {
            "points": _packed(self._parts[points], self._row[points]),
            "lines": _packed(self._parts[lines], self._row[lines]),
            "rings": _packed(rings, self._row[areas][area]) | {"area": packed(area)},
        }


def _in_degrees(frame: Any) -> np.ndarray:
    if getattr(frame, "active_geometry_name", None) not in frame.columns:
        return _from_columns(frame)
    if frame.crs is None:
        boxes = frame.geometry.bounds.dropna().to_numpy()
        if not _is_on_earth(boxes).all():
            raise BadInput("The table has no CRS, and its coordinates are not degrees. Give it one with set_crs.")
        return np.array(frame.geometry.values, object)
    from pyproj.exceptions import ProjError

    try:
        return np.array(frame.geometry.to_crs(WGS84).values, object)
    except ProjError:
        raise BadInput(f"The table's CRS, {frame.crs.name}, cannot be placed on the Earth.") from None


def _from_columns(frame: Any) -> np.ndarray:
    refusal = BadInput("The table has nothing to draw. It needs a geometry, or the columns lat and lon.")
    try:
        lat_lon = point_table(frame).lat_lon
    except BadInput:
        raise refusal from None
    if np.isnan(lat_lon).all():
        raise refusal
    return shapely.points(lat_lon[:, ::-1])


def _is_on_earth(boxes: Floats) -> Any:
    return (np.abs(boxes) <= [360, 90.001, 360, 90.001]).all(axis=1)


def _single_parts(shapes: np.ndarray, rows: Longs) -> tuple[np.ndarray, Longs]:
    while (shapely.get_type_id(shapes) >= GeometryType.MULTIPOINT).any():
        shapes, whole = shapely.get_parts(shapes, return_index=True)
        rows = rows[whole]
    is_filled = ~shapely.is_empty(shapes)
    return shapes[is_filled], rows[is_filled]


def _packed(shapes: np.ndarray, rows: Longs) -> Json:
    lon, lat = np.nan_to_num(shapely.get_coordinates(shapes)).T
    lon = np.where(np.abs(lon).round(6) == 180, np.sign(lon) * LAST_LONGITUDE, lon)
    return packed_points(np.column_stack([lat, lon]), shapely.get_num_coordinates(shapes)) | {"row": packed(rows)}
