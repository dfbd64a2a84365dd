"""Points as an analyst holds them: in arrays, data frames, dicts and Shapely geometries."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from os import PathLike
from typing import Any

import numpy as np

from navplanner.errors import BadInput, NavError, all_at_once
from navplanner.streets.inputs.point_table import PointTable, table_of_list
from navplanner.streets.inputs.shapes import inner_points
from navplanner.streets.inputs.stop import Stop

MAX_VIA_STOPS = 2000
MAX_COLUMNS = 200
"""A longer dict or Series holds many points, whatever its keys."""


def point_table(points: Any) -> PointTable:
    if isinstance(points, PointTable):
        return points
    if isinstance(points, list | tuple) and points and isinstance(points[-1], Mapping):
        from navplanner.streets.inputs.point_frames import unread_in_dicts

        return replace(table_of_list(points), unread=unread_in_dicts(points))
    if isinstance(points, list | np.ndarray):
        return table_of_list(points)
    if isinstance(points, PathLike):
        from navplanner.streets.inputs.point_files import read_points

        return read_points(points)
    if isinstance(points, str) or not hasattr(points, "__iter__"):
        raise BadInput(f"Expected a list of points, not {points!r:.80}.")
    if isinstance(points, Mapping):
        return replace(table_of_list(list(points.values())), index=list(points))
    if hasattr(points, "columns") or hasattr(points, "to_crs"):
        from navplanner.streets.inputs.point_frames import table_of_frame

        return table_of_frame(points)
    table = table_of_list(np.asarray(points) if hasattr(points, "__array__") else list(points))
    return replace(table, index=points.index.copy()) if hasattr(points, "iloc") else table


def one_or_many(points: Any) -> PointTable:
    return point_table([points] if is_one_point(points) else points)


def is_one_point(value: Any) -> bool:
    if hasattr(value, "columns") or hasattr(value, "to_crs") or isinstance(value, PointTable | PathLike):
        return isinstance(value, Stop)
    if isinstance(value, str) or hasattr(value, "point") or not hasattr(value, "__iter__"):
        return True
    if hasattr(value, "keys"):
        from navplanner.streets.inputs.point_frames import is_header

        if _is_geojson(value) or (len(value) <= MAX_COLUMNS and is_header(list(value.keys()))):
            return len(value) == 1 or not all(_is_pair_or_shape(cell) for _, cell in value.items())
        if isinstance(value, Mapping):
            return False
    cells = list(value) if hasattr(value, "__len__") and len(value) in (2, 3) else []
    return bool(cells) and all(
        isinstance(cell, Real) or (isinstance(cell, str) and _is_decimal(cell)) for cell in cells
    )


def listed_points(points: Any) -> list[Any]:
    table = point_table(points)
    if bad := [BadInput(f"Row {row}: {error}") for row, error in table.others.items() if isinstance(error, NavError)]:
        raise all_at_once(bad)
    return [table.others.get(row, tuple(point)) for row, point in enumerate(table.lat_lon.tolist())]


def route_points(origin: Any, via: Any, destination: Any) -> list[Any]:
    if via is None or (type(via) is tuple and not via):
        return [origin, destination]
    stops = [via] if isinstance(via, str) else listed_points(via)
    if stops and isinstance(stops[0], Real):
        raise BadInput("via is a list of points. For one stop, write via=[(lat, lon)].")
    if len(stops) > MAX_VIA_STOPS:
        raise BadInput(f"{len(stops):,} stops are too many for one route. The limit is {MAX_VIA_STOPS:,}.")
    return [origin, *stops, destination]


def plain_point(point: Any) -> Any:
    """The (lat, lon) or text in a Shapely geometry, a dict or a row of a data frame. Anything else stays as it is."""
    if hasattr(point, "keys"):
        from navplanner.streets.inputs.point_frames import columns_of, row_point

        point = {"geometry": point} if _is_geojson(point) else point
        titles = list(point.keys())
        values = [point[title] for title in titles]
        if columns := columns_of(titles, [values]):
            point, _ = row_point(values, columns)
    if isinstance(getattr(point, "geom_type", None), str) and not point.is_empty:
        return (point.y, point.x) if point.geom_type == "Point" else tuple(inner_points([point])[0].tolist())
    return point


def _is_pair_or_shape(cell: Any) -> bool:
    return isinstance(cell, tuple | list | np.ndarray) or hasattr(cell, "__geo_interface__")


def _is_decimal(text: str) -> bool:
    return "." in text and text.strip().lstrip("+-").replace(".", "", 1).isdecimal()


def _is_geojson(value: Any) -> bool:
    return "type" in value and "coordinates" in value and isinstance(value["type"], str)
