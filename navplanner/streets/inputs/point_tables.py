"""Points as an analyst holds them: in arrays, data frames, dicts and Shapely geometries."""

from collections.abc import Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import BadInput, all_at_once

if TYPE_CHECKING:
    from navplanner.streets.inputs.earlier_result import Edit
    from navplanner.streets.inputs.stops_header import Columns

MAX_VIA_STOPS = 2000


def listed_points(points: Any) -> Any:
    """A list or an array with a point in each row."""
    if type(points) is list:
        return points
    if isinstance(points, str) or not hasattr(points, "__iter__"):
        raise BadInput(f"Expected a list of points, not {points!r:.80}.")
    if hasattr(points, "to_crs"):
        points = _geometries(points.to_crs("EPSG:4326") if points.crs else points)
    elif hasattr(points, "columns"):
        points = _frame_points(points)
    return np.asarray(points) if hasattr(points, "__array__") else list(points)


def route_points(origin: Any, via: Any, destination: Any) -> list[Any]:
    if via is None or (type(via) is tuple and not via):
        return [origin, destination]
    stops = [via] if isinstance(via, str) else list(listed_points(via))
    if stops and isinstance(stops[0], Real):
        raise BadInput("via is a list of points. For one stop, write via=[(lat, lon)].")
    if len(stops) > MAX_VIA_STOPS:
        raise BadInput(f"{len(stops):,} stops are too many for one route. The limit is {MAX_VIA_STOPS:,}.")
    return [origin, *stops, destination]


def plain_point(point: Any) -> Any:
    """The (lat, lon) or text in a Shapely point, a dict or a row of a data frame. Anything else stays as it is."""
    if hasattr(point, "keys"):
        if "type" in point and "coordinates" in point and str(point["type"]) == "Point":
            point = {"geometry": point}
        titles = list(point.keys())
        values = [point[title] for title in titles]
        if columns := _columns(titles, [values]):
            point, _ = _row_point(values, columns)
    if getattr(point, "geom_type", None) == "Point" and not point.is_empty:
        return point.y, point.x
    return point


def _geometries(frame: Any) -> Any:
    """A row without a geometry is left whole, so that its address is read."""
    shapes = frame.geometry
    missing = np.flatnonzero(shapes.isna() | shapes.is_empty).tolist() if hasattr(frame, "columns") else []
    points = list(shapes)
    for row in missing:
        points[row] = frame.iloc[row]
    return points


def _frame_points(frame: Any) -> Any:
    titles = list(frame.columns)
    columns = _columns(titles, np.asarray(frame.head(20), object).tolist())
    if not columns:
        return frame
    if "lat" in columns.roles and "found_lat" not in columns.roles:
        lat_lon = np.asarray(frame[[titles[columns.roles[role]] for role in ("lat", "lon")]])
        if lat_lon.dtype.kind in "fi" and (np.abs(lat_lon) <= 180).all():
            return lat_lon
    from navplanner.streets.inputs.column_report import say_columns
    from navplanner.streets.inputs.earlier_result import say_edits

    points, edits, problems = [], [], []
    for number, values in enumerate(np.asarray(frame, object).tolist()):
        try:
            point, edit = _row_point(values, columns)
            points.append(point)
            edits.append((number, edit))
        except BadInput as error:
            problems.append(BadInput(f"Row {number}: {error}"))
    if problems:
        raise all_at_once(problems)
    say_edits("The data frame", "row", edits)
    if any(isinstance(point, str) for point in points):
        say_columns("The data frame", columns)
    return points


def _columns(titles: list[Any], first_rows: Sequence[Sequence[Any]]) -> "Columns | None":
    """Found as in a file of stops."""
    from navplanner.streets.inputs.stops_header import header_score, read_header
    from navplanner.streets.inputs.table_rows import cell_text

    cells = [title if isinstance(title, str) else "" for title in titles]
    return read_header(cells, [list(map(cell_text, row)) for row in first_rows]) if header_score(cells) else None


def _row_point(values: list[Any], columns: "Columns") -> "tuple[Any, Edit | None]":
    from navplanner.streets.inputs.earlier_result import reread
    from navplanner.streets.inputs.stop_cells import by_header
    from navplanner.streets.inputs.table_geojson import well_known_text
    from navplanner.streets.inputs.table_rows import cell_text

    # Unlike a file's cell, these may hold an object that is a point already.
    held = {role: values[column] for role, column in columns.roles.items()}
    if not getattr(shape := held.get("geometry"), "is_empty", True):
        return shape, None
    if isinstance(shape, dict):
        values[columns.roles["geometry"]] = well_known_text(shape)
    for role in () if "lat" in held else ("lat_lon", "place", "address"):
        if isinstance(value := held.get(role), tuple | list | np.ndarray) or hasattr(value, "__geo_interface__"):
            return value, None
    reading = reread(list(map(cell_text, values)), columns, geometry_first=isinstance(shape, dict))
    return by_header(reading.cells, columns, geometry_first=isinstance(shape, dict))[1], reading.edit
