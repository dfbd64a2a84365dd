"""The points in a data frame, or in one of its rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.inputs.column_report import say_columns
from navplanner.streets.inputs.earlier_result import Edit, reread, say_edits
from navplanner.streets.inputs.point_table import PointTable, numbers, plain_rows, table_of_list
from navplanner.streets.inputs.shapes import inner_points
from navplanner.streets.inputs.stop_cells import by_header
from navplanner.streets.inputs.stop_titles import meaning
from navplanner.streets.inputs.stops_header import ANGLES, Columns, header_score, read_header
from navplanner.streets.inputs.table_geojson import well_known_text
from navplanner.streets.inputs.table_rows import cell_text
from navplanner.streets.inputs.unread_columns import UnreadColumn, unread_columns


def table_of_frame(frame: Any) -> PointTable:
    """Coordinates are taken column by column, and only the other rows one at a time."""
    shapes, titles = _shapes_of(frame), list(getattr(frame, "columns", ()))
    lat_lon = np.full((len(frame), 2), np.nan)
    if shapes is not None:
        titles = ["geometry" if title == shapes.name else "" if title == "geometry" else title for title in titles]
        lat_lon = inner_points(shapes.values, shapes.crs)
        if shapes.crs is None:
            _check_degrees(lat_lon)
        if not titles or plain_rows(lat_lon.copy()).all():
            return _named(table_of_list(lat_lon), frame, shapes, titled_roles(titles))
    if not (columns := columns_of(titles, np.asarray(frame.head(20), object).tolist())):
        return _named(table_of_list(np.asarray(frame)), frame, None, {})
    if shapes is None and "lat" in columns.roles and "found_lat" not in columns.roles:
        lat_lon = np.column_stack([numbers(_column(frame, columns.roles[role])) for role in ("lat", "lon")])
    given, others, edits, looked_up = lat_lon.copy(), dict[int, Any](), [], []
    rows = np.flatnonzero(~plain_rows(lat_lon)).tolist()
    for row, values in zip(
        rows, np.asarray(frame[rows] if _index_of(frame) is None else frame.iloc[rows], object), strict=True
    ):
        try:
            is_misplaced = shapes is not None and not np.isnan(given[row, 0])
            others[row], edit = (tuple(given[row].tolist()), None) if is_misplaced else row_point(list(values), columns)
            edits.append((row, edit))
            if isinstance(others[row], str) and columns.unknown:
                looked_up.append((list(map(cell_text, values)), others[row]))
        except BadInput as error:
            others[row] = error
    _say_how_read(columns, others, edits)
    unread = unread_columns("The data frame", columns, looked_up)
    return _named(PointTable(lat_lon, others, unread=unread), frame, shapes, columns.roles)


def unread_in_dicts(points: Sequence[Any]) -> list[UnreadColumn]:
    """Those with the same keys are the rows of one table."""
    tables, unread = defaultdict[tuple[Any, ...], list[list[Any]]](list), list[UnreadColumn]()
    for point in points:
        if isinstance(point, Mapping):
            tables[tuple(point)].append(list(point.values()))
    for titles, rows in tables.items():
        with suppress(BadInput):  # bad titles say so when a row is read
            if (columns := columns_of(list(titles), rows[:20])) and columns.unknown:
                unread += unread_columns("The dicts", columns, list(_looked_up(rows, columns)))
    return unread


def _looked_up(rows: Sequence[list[Any]], columns: Columns) -> Iterator[tuple[list[str], str]]:
    """The cells and the text of each row that asks for a place by name."""
    for row in rows:
        with suppress(BadInput):  # a bad row says so when it is read
            if isinstance(point := row_point(row, columns)[0], str):
                yield list(map(cell_text, row)), point


def _check_degrees(lat_lon: np.ndarray) -> None:
    """One cause, which an error for each row would hide."""
    largest = np.abs(lat_lon).max(axis=1)
    if (largest > 360).any() and not (largest <= 360).any():
        raise BadInput(
            "The shapes have no CRS, and their coordinates are not degrees. "
            "Give them the CRS that they are in, as with set_crs in GeoPandas or a shapefile's .prj."
        )


def _named(table: PointTable, frame: Any, shapes: Any, roles: Mapping[str, int]) -> PointTable:
    ids, names = (_column(frame, roles[role]) if role in roles else None for role in ("id", "name"))
    return replace(
        table, index=_index_of(frame), ids=ids, names=names, shapes=None if shapes is None else shapes.copy()
    )


def _column(frame: Any, number: int) -> Any:
    """A copy, in its own dtype: NumPy would round long nullable ids. Titles may repeat in pandas."""
    return frame.iloc[:, number].array.copy() if hasattr(frame, "iloc") else np.array(frame[frame.columns[number]])


def frame_columns(frame: Any) -> list[tuple[str, Any]]:
    """The title and the cells of each but its geometry."""
    titles, shapes = list(frame.columns), getattr(frame, "active_geometry_name", None)
    return [(str(title), _column(frame, number)) for number, title in enumerate(titles) if title != shapes]


def says_where(titles: list[Any]) -> bool:
    """Whether some of these columns hold a latitude and a longitude."""
    roles = titled_roles(titles).keys()
    return any(roles >= set(pair) for pair in ANGLES)


def _shapes_of(frame: Any) -> Any:
    """None for a plain data frame, and for one that has lost its geometry."""
    return getattr(frame, "geometry", None) if hasattr(frame, "to_crs") else None


def _index_of(points: Any) -> Any:
    return points.index.copy() if hasattr(points, "iloc") else None


def _say_how_read(columns: Columns, others: Mapping[int, Any], edits: list[tuple[int, Edit | None]]) -> None:
    say_edits("The data frame", "row", edits)
    if any(isinstance(point, str) for point in others.values()):
        say_columns("The data frame", columns)


def _cells(titles: list[Any]) -> list[str]:
    return [title if isinstance(title, str) else "" for title in titles]


def is_header(titles: list[Any]) -> bool:
    return header_score(_cells(titles)) > 0


def titled_roles(titles: list[Any]) -> dict[str, int]:
    """The first column of each role, where no column need say where a row is."""
    meanings = reversed(list(enumerate(map(meaning, _cells(titles)))))
    return {title.role: column for column, title in meanings if title}


def columns_of(titles: list[Any], first_rows: Sequence[Sequence[Any]]) -> Columns | None:
    """Found as in a file of stops."""
    if not is_header(titles):
        return None
    return read_header(_cells(titles), [list(map(cell_text, row)) for row in first_rows])


def row_point(values: list[Any], columns: Columns) -> tuple[Any, Edit | None]:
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
