"""Data frames as files. Where there is no route, a cell is empty."""

import json
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shapely

from navplanner.errors import BadInput
from navplanner.render.exports.spreadsheet import own_cell
from navplanner.render.exports.workbook import MAX_CELL_LENGTH, check_size, workbook_bytes
from navplanner.render.text.plain import printable
from navplanner.streets.inputs.point_frames import says_where
from navplanner.streets.inputs.point_table import numbers
from navplanner.streets.inputs.shapes import WGS84
from navplanner.streets.inputs.stop_titles import meaning
from navplanner.support.files import FilePath, replacing, user_path
from navplanner.support.geodesy import METRES_PER_DEGREE

DECIMALS = {"duration_s": 2, "distance_m": 2, "along_m": 2, "lat": 7, "lon": 7, "matched_lat": 7, "matched_lon": 7}
DECIMALS |= {"ascent_m": 1, "descent_m": 1, "area_km2": 4}
STREET_DECIMALS = {"length": 2, "travel_time": 2, "grade": 4}
ROWS_AT_A_TIME = 100_000
PLAIN_TEXT = r"-[0-9.]{1,40}|[0-9A-Za-z][ -~]*"


def write_frame(frame: Any, path: FilePath) -> None:
    suffix = Path(path).suffix.lower()
    frame = _flat(frame, holds_inf=suffix not in (".xlsx", ".geojson"))
    if suffix in (".gpkg", ".geojson") and _shapes(frame) is None:
        raise BadInput(f"Cannot save a table without geometry as {path}. End the name with .csv, .xlsx or .parquet.")
    with replacing(path) as scratch:
        if suffix == ".csv":
            # Without a byte order mark, Excel misreads accents.
            with scratch.open("w", encoding="utf-8-sig", newline="") as file:
                file.writelines(csv_text(frame))
        elif suffix == ".xlsx":
            check_size(*frame.shape)
            cells = _as_cells(frame)
            if (shapes := _shapes(frame)) is not None and shapes.name in cells:
                cells[shapes.name] = _fitting_cells(cells[shapes.name])
            rows = cells.astype(object).where(cells.notna(), None).itertuples(index=False)
            scratch.write_bytes(workbook_bytes("Table", list(cells.columns), rows, numbers_are_text=False))
        elif suffix == ".geojson":
            with scratch.open("w", encoding="utf-8") as file:
                file.writelines(_geojson_text(frame.to_crs(WGS84) if frame.crs else frame))
        else:
            if suffix == ".gpkg" and user_path(path).is_file():
                _copy_layers(user_path(path), scratch)
            _write_typed(_one_type_each(frame), scratch, Path(path).stem)


def csv_text(frame: Any) -> Iterator[str]:
    """Some rows at a time. Text stays text: no cell can be taken for a formula."""
    frame = _flat(frame, holds_inf=True)
    for start in range(0, max(len(frame), 1), ROWS_AT_A_TIME):
        cells = _as_cells(frame.iloc[start : start + ROWS_AT_A_TIME])
        for title in cells.select_dtypes(exclude=["number", "bool", "datetime"]):
            cells[title] = _own_cells(cells[title])
        header = list(map(own_cell, cells.columns)) if start == 0 else False
        yield cells.to_csv(index=False, header=header, lineterminator="\n")


def _own_cells(column: Any) -> Any:
    """`own_cell` of each. Most text needs no change, which pandas can tell for a whole column."""
    is_plain = column.str.fullmatch(PLAIN_TEXT, na=True) if isinstance(column.dtype, pd.StringDtype) else column.isna()
    cells, rows = np.array(column, object), np.flatnonzero(~is_plain)
    cells[rows] = np.frompyfunc(own_cell, 1, 1)(cells[rows])
    return pd.Series(cells, column.index, object)


def json_text(frame: Any) -> str:
    cells = _as_cells(_flat(frame, holds_inf=False))
    rows = cells.to_json(orient="records", force_ascii=False, date_format="iso", default_handler=str)
    return printable(f'{{"rows": {rows}}}\n')


def _geojson_text(frame: Any) -> Iterator[str]:
    """GeoPandas would make a Python tuple of every coordinate, which takes most of its time."""
    encode, shapes = json.JSONEncoder(ensure_ascii=False, default=str).encode, np.array(frame.geometry).copy()
    cells = pd.DataFrame(frame).drop(columns=frame.geometry.name)
    titles, rows = list(cells.columns), cells.astype(object).where(cells.notna(), None).to_numpy()
    shapes[shapely.is_empty(shapes)] = None
    yield '{"type": "FeatureCollection", "features": ['
    for at, (row, geometry) in enumerate(zip(rows, shapely.to_geojson(shapes), strict=True)):
        properties = printable(encode(dict(zip(titles, row, strict=True))))
        yield f'{", " * bool(at)}{{"type": "Feature", "properties": {properties}, "geometry": {geometry or "null"}}}'
    yield "]}\n"


def _flat(frame: Any, *, holds_inf: bool) -> Any:
    """Its index as columns, unless that only counts the rows, and its titles as distinct text.

    A street's inf closes it, so that stays: as text, unless the format `holds_inf`.
    """
    is_count = frame.index.name is None and frame.index.equals(pd.RangeIndex(len(frame)))
    if frame.index.names == [None] and "id" not in frame.columns:
        frame = frame.rename_axis("id")
    if (shapes := _shapes(frame)) is not None:
        frame = frame.rename_axis([f"{name}_" if name == shapes.name else name for name in frame.index.names])
    frame = frame.reset_index(drop=is_count, allow_duplicates=True)
    titles = dict[str, str]()
    for title in map(str, frame.columns):
        while not title or title.lower() in titles:
            title += "_"
        titles[title.lower()] = title
    shapes, renamed = _shapes(frame), dict(zip(frame.columns, titles.values(), strict=True))
    frame = frame.set_axis(list(titles.values()), axis=1)
    if shapes is not None and renamed[shapes.name] != shapes.name:
        frame = frame.set_geometry(renamed[shapes.name])
    for title in frame.select_dtypes("floating"):
        if not _lists_streets(frame):
            frame[title] = frame[title].replace([np.inf, -np.inf], np.nan)
        elif not holds_inf and np.isinf(frame[title]).any():
            frame[title] = frame[title].astype(object).mask(frame[title].isin([np.inf]), "inf")
    return frame


def _lists_streets(frame: Any) -> bool:
    return {"u", "v", "key"} <= set(frame.columns)


def _as_cells(frame: Any) -> Any:
    """Points become lat and lon, and other shapes WKT, in degrees."""
    cells = pd.DataFrame(frame).copy()
    if (shapes := _shapes(frame)) is not None:
        del cells[shapes.name]
        shapes = shapes.to_crs(WGS84) if shapes.crs else shapes
        are_points, is_located = (shapes.geom_type.dropna() == "Point").all(), says_where(list(cells.columns))
        if are_points and not is_located:
            cells["lat"], cells["lon"] = shapes.y, shapes.x
        elif not (are_points and _has_column(cells, shapes.y) and _has_column(cells, shapes.x)):
            cells[shapes.name] = shapes.to_wkt(rounding_precision=7)
    decimals = DECIMALS | {title: 1 for title in cells if title.endswith("moved_m")}
    return cells.round(decimals | STREET_DECIMALS if _lists_streets(cells) else decimals)


def _fitting_cells(texts: Any) -> Any:
    """WKT, with the shapes simplified that a workbook's cell could not hold."""
    cells, most_m = np.array(texts, object), 0
    rows = [row for row, text in enumerate(cells) if isinstance(text, str) and len(text) > MAX_CELL_LENGTH]
    for row in rows:
        shape, metres = shapely.from_wkt(cells[row]), 1
        while len(cells[row]) > MAX_CELL_LENGTH and metres < METRES_PER_DEGREE:
            cells[row] = shapely.to_wkt(shape.simplify(metres / METRES_PER_DEGREE, preserve_topology=False), 7)
            most_m, metres = max(most_m, metres), 2 * metres
    if rows:
        message = "To fit a workbook's cells, %s of the shapes are simplified by up to %s m. A .gpkg keeps them whole."
        logging.getLogger("navplanner").warning(message, f"{len(rows):,}", f"{most_m:,}")
    return cells


def _has_column(cells: Any, degrees: Any) -> bool:
    """Columns called x and y may hold metres, or where the points were before."""
    has_point = degrees.notna().to_numpy()
    columns = (numbers(column[has_point]) for title, column in cells.items() if meaning(title))
    return any(np.allclose(column, degrees[has_point], rtol=0, atol=1e-6) for column in columns)


def _shapes(frame: Any) -> Any:
    return frame.geometry if getattr(frame, "active_geometry_name", None) in frame.columns else None


def _one_type_each(frame: Any) -> Any:
    """A column of several types, such as a workbook's, becomes text."""
    for title in (title for title, kind in frame.dtypes.items() if kind == np.dtype(object)):
        if pd.api.types.infer_dtype(frame[title]) in ("mixed", "mixed-integer", "unknown-array"):
            frame[title] = frame[title].map(str, na_action="ignore")
    return frame.infer_objects()


def _copy_layers(geopackage: Path, scratch: Path) -> None:
    """SQLite would replay a journal of the old file onto the new one, and ruin it."""
    if any(Path(f"{geopackage.resolve()}-{journal}").exists() for journal in ("wal", "journal")):
        raise BadInput(f"Cannot write {geopackage}: another program has it open. Close it, or choose another name.")
    shutil.copyfile(geopackage, scratch)


def _write_typed(frame: Any, file: Path, layer: str) -> None:
    import pyarrow
    import pyogrio.errors

    try:
        if file.suffix.lower() == ".parquet":
            frame.to_parquet(file)
        else:  # a column of the user's called fid would be taken for the key of the rows
            key = "row_number" if "fid" in map(str.lower, frame.columns) else "fid"
            in_utc = {title: frame[title].dt.tz_convert("UTC") for title in frame.select_dtypes("datetimetz")}
            options = {"FID": key, "OVERWRITE": "YES"}  # layers whose names differ only in case are one
            frame.assign(**in_utc).to_file(file, driver="GPKG", layer=layer, promote_to_multi=False, **options)
    except (pyarrow.ArrowException, pyogrio.errors.DataSourceError, pyogrio.errors.DataLayerError, ValueError) as error:
        raise BadInput(f"Cannot save the table as {layer}{file.suffix}: {error}") from None
