"""Large tables of points in files, with all their columns, for results that are written back beside them."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.inputs.own_columns import OwnColumns, whole_as_int
from navplanner.streets.inputs.pair_titles import pair_header_score, side_titles
from navplanner.streets.inputs.point_frames import frame_columns, table_of_frame
from navplanner.streets.inputs.point_table import PointTable, numbers, plain_rows
from navplanner.streets.inputs.shapes import WGS84, inner_points
from navplanner.streets.inputs.stop import Stop
from navplanner.streets.inputs.stops import StopTable, stop_table
from navplanner.streets.inputs.stops_header import header_score
from navplanner.streets.inputs.table import Table, read_table
from navplanner.streets.inputs.table_rows import HeaderScore, Row
from navplanner.support.collector import collector_paused
from navplanner.support.files import FilePath, readable_file, user_path

MAX_ROWS, MAX_BYTES = 2_000_000, 300_000_000
GIS_SUFFIXES = (".gpkg", ".parquet", ".geoparquet", ".shp", ".fgb")


@collector_paused()
def read_points(
    path: FilePath, *, encoding: str | None = None, sheet: str | None = None, max_rows: int | None = None
) -> PointTable:
    """A bad row raises nothing yet. `sheet` also names a GeoPackage's layer."""
    if is_gis_file(path):
        frame = read_frame(path, sheet)
        return _with_columns(table_of_frame(frame), frame)
    stops = stop_table(_large_table(path, "points", header_score, encoding, sheet, max_rows))
    return _of_stops(stops, _own_columns(stops))


def read_labelled_points(path: FilePath, *, encoding: str | None = None, sheet: str | None = None) -> PointTable:
    """For a matrix, whose rows go by their labels, as those of `read_stops` do."""
    table = read_points(path, encoding=encoding, sheet=sheet)
    return table if table.names is None else replace(table, ids=None)


@collector_paused()
def read_pairs(path: FilePath, *, encoding: str | None = None, sheet: str | None = None) -> tuple[PointTable, ...]:
    """The origins and the destinations of a table that has both in each row."""
    if is_gis_file(path):
        frame = read_frame(path, sheet)
        plain = frame.drop(columns=getattr(frame, "active_geometry_name", None) or [])
        sides = side_titles(list(map(str, plain.columns)), path)
        origins, destinations = (table_of_frame(plain.set_axis(titles, axis=1)) for titles in sides)
        origins = _with_columns(origins, plain)
        return origins, replace(destinations, own=origins.own)
    table = _large_table(path, "pairs", pair_header_score, encoding, sheet)
    header = table.header or Row(0, [], [])
    headers = [header._replace(cells=titles) for titles in side_titles(header.cells, table.file)]
    ends = [stop_table(replace(table, header=header)) for header in headers]
    own = _own_columns(StopTable(table, None))
    return tuple(_of_stops(end, own) for end in ends)


def is_gis_file(path: FilePath) -> bool:
    return user_path(path).suffix.lower() in GIS_SUFFIXES


def read_frame(path: FilePath, layer: str | None = None) -> Any:
    import geopandas
    import pandas as pd
    import pyarrow
    import pyogrio

    file = readable_file(path, what="table", max_bytes=10 * MAX_BYTES)
    try:
        if "parquet" in file.suffix.lower():
            with suppress(ValueError):  # it has no geometry
                return geopandas.read_parquet(file)
            return pd.read_parquet(file)
        layers = pyogrio.list_layers(file)[:, 0].tolist()
        if layer not in layers and (layer or len(layers) > 1):
            raise BadInput(f"{file} has the layers {', '.join(layers)}. Choose one with --sheet NAME.")
        return geopandas.read_file(file, layer=layer)
    except (pyogrio.errors.DataSourceError, pyogrio.errors.DataLayerError, pyarrow.ArrowException, OSError) as error:
        raise BadInput(f"Cannot read {file}: {str(error).partition(';')[0]}") from None


def _large_table(
    path: FilePath, of: str, score: HeaderScore, encoding: str | None, sheet: str | None, max_rows: int | None = None
) -> Table:
    limits: dict[str, Any] = {"max_rows": max_rows or MAX_ROWS, "max_bytes": MAX_BYTES}
    return read_table(path, of=of, header_score=score, encoding=encoding, sheet=sheet, **limits)


def _with_columns(table: PointTable, frame: Any) -> PointTable:
    """A Parquet file may have kept an index, which is then one more column."""
    plain = frame.reset_index(drop=not table.has_own_index)
    return replace(table, own=frame_columns(plain))


def _own_columns(stops: StopTable) -> list[tuple[str, np.ndarray]]:
    own, rows = OwnColumns(stops.table, keeps_found=True), stops.table.rows
    cells = np.empty((len(rows), len(own.titles)), object)
    cells[:] = list(map(own.values, rows))
    if stops.table.format == "workbook":
        cells = np.frompyfunc(whole_as_int, 1, 1)(cells)
    return list(zip(own.titles, cells.T, strict=True))


def _of_stops(stops: StopTable, own: list[tuple[str, np.ndarray]]) -> PointTable:
    """Coordinates are taken column by column, and only the other rows one at a time."""
    rows, roles = stops.table.rows, stops.columns.roles if stops.columns else {}

    def column(role: str) -> np.ndarray:
        at = roles[role]
        return np.array([row.cells[at] if at < len(row.cells) else "" for row in rows], object)

    lat_lon, shapes = np.full((len(rows), 2), np.nan), None
    if stops.columns and "found_lat" not in roles:
        if "geometry" in roles and ("lat" not in roles or stops.table.format == "geojson"):
            import geopandas

            shapes = geopandas.GeoSeries.from_wkt(column("geometry"), crs=WGS84, on_invalid="ignore")
            lat_lon = inner_points(shapes.values)
            own = [(title, cells) for title, cells in own if title != stops.columns.titles[roles["geometry"]]]
        elif "lat" in roles:
            lat_lon = np.column_stack([numbers(column("lat")), numbers(column("lon"))])
        lat_lon[[len(row.cells) > len(stops.columns.titles) for row in rows]] = np.nan

    others, readable = dict[int, Any](), []
    for number in np.flatnonzero(~plain_rows(lat_lon)).tolist():
        try:
            reading = stops.reading(rows[number].cells)
            readable.append((number, reading, *stops.label_and_point(reading.cells)))
        except BadInput as error:
            others[number] = error
    unread = stops.review([(rows[number], reading, point) for number, reading, _, point in readable])
    for number, reading, label, point in readable:
        others[number] = Stop(label, point, rows[number].line, reading.found, unread)
    ids, names = (column(role) if role in roles else None for role in ("id", "name"))
    lines, file = [row.line for row in rows], Path(stops.table.file)
    return PointTable(lat_lon, others, None, ids, names, shapes, lines, own, file)
