"""Tracks from a table with a row for each fix: a file's or a data frame."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from navplanner.errors import MAX_PROBLEMS_LISTED, BadInput, all_at_once
from navplanner.streets.inputs.point_table import numbers
from navplanner.streets.inputs.shapes import WGS84
from navplanner.streets.inputs.table import Table
from navplanner.streets.inputs.table_rows import cell_text
from navplanner.streets.inputs.tracks.times import read_times
from navplanner.streets.inputs.tracks.titles import hinted_role, position_roles, roles_of, says_utc
from navplanner.streets.inputs.tracks.track import LARGEST_ANGLES, MAX_FIXES, Track
from navplanner.support.arrays import Floats
from navplanner.support.coordinates import LatLon, checked_coordinates, parse_angle, parse_coordinates

NO_VALUE = {"", "nan", "na", "n/a", "#n/a", "null", "none", "-"}

Where = Callable[[int], str]
"""What to call a row."""


def tracks_of_table(table: Table) -> list[Track]:
    if not table.header:
        raise BadInput(f"{table.file} has no header. A table of fixes needs lat and lon, and may have time and track.")
    titles = table.header.cells
    table.read_header(lambda cells: position_roles(roles_of(cells), cells))
    for row in table.rows:
        if len(row.cells) > len(titles):
            raise table.problem(row, f"This row has {len(row.cells)} cells, and the header {len(titles)}.")
    frame = pd.DataFrame([row.cells + [""] * (len(titles) - len(row.cells)) for row in table.rows], columns=titles)
    return _tracks(frame, str(table.file), lambda row: table.where(table.rows[row]))


def tracks_of_frame(frame: Any) -> list[Track]:
    """pandas's, GeoPandas's, or any with `to_dict`, such as Polars's."""
    if len(frame) > MAX_FIXES:
        raise BadInput(f"The data frame has {len(frame):,} fixes. The limit is {MAX_FIXES:,}.")
    frame = frame if isinstance(frame, pd.DataFrame) else pd.DataFrame(frame.to_dict())
    if getattr(frame, "crs", None) not in (None, WGS84):
        frame = frame.to_crs(WGS84)
    labels = frame.index
    if isinstance(labels, pd.DatetimeIndex) and "time" not in roles_of(frame.columns):
        frame = frame.rename_axis("time")
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    return _tracks(frame, "The data frame", lambda row: f"The data frame, row {labels[row]}")


def _tracks(frame: Any, source: str, where: Where) -> list[Track]:
    roles = roles_of(frame.columns)
    if shapes := getattr(frame, "active_geometry_name", None):
        roles["geometry"] = list(frame.columns).index(shapes)
    columns = {role: frame.iloc[:, column] for role, column in roles.items()}
    position, problems = position_roles(roles, frame.columns), dict[int, str]()
    row, lat_lon = _positions({role: columns[role] for role in position}, problems)
    seconds, is_naive = _times(columns, len(frame), problems)
    if problems:
        listed = sorted(problems)[:MAX_PROBLEMS_LISTED]
        raise all_at_once([BadInput(f"{where(at)}: {problems[at]}") for at in listed], len(problems))
    if not len(row):
        raise BadInput(f"{source} has no fixes.")
    if len(empty := np.setdiff1d(np.arange(len(frame)), row)):
        more = f", and {len(empty) - 1:,} more such" * (len(empty) > 1)
        logging.getLogger("navplanner").warning("%s: Skipped a row with no position%s.", where(empty[0]), more)
    ids = _track_ids(columns, len(frame), are_lines=len(row) > len(frame) - len(empty))
    _say_unused(frame, roles, source, {"time": np.isnan(seconds).all(), "track": len(pd.unique(ids)) == 1})
    tracks = []
    for id_, fixes in pd.Series(row).groupby(ids[row], sort=False).indices.items():
        times = seconds[row[fixes]]
        naive = is_naive[row[fixes]][~np.isnan(times)]
        if naive.any() and not naive.all():
            raise BadInput(f"{source}: Track {id_} has times with a zone and times without. Write them all one way.")
        # A fix with no time stays after the one above it.
        filled = times if len(naive) == len(times) else pd.Series(times).ffill().bfill().to_numpy()
        order = np.argsort(filled, kind="stable")
        id_ = id_.item() if isinstance(id_, np.generic) else id_
        tracks.append(Track(id_, lat_lon[fixes[order]], times[order], bool(naive.any())))
    return tracks


def _say_unused(frame: Any, roles: dict[str, int], source: str, is_missing: dict[str, Any]) -> None:
    """Without its ids, a fleet would pass for one track that leaps about."""
    for column, title in enumerate(frame.columns):
        if column in roles.values() or not (role := hinted_role(title)) or not is_missing[role]:
            continue
        if role == "time" or 1 < frame.iloc[:, column].astype(str).nunique() <= len(frame) / 2:
            advice = '%s: The column "%.80s" is not used. If it gives the %s of each fix, call it "%s".'
            logging.getLogger("navplanner").warning(advice, source, title, role, role)


def _positions(columns: dict[str, Any], problems: dict[int, str]) -> tuple[np.ndarray, Floats]:
    """The row and the (lat, lon) of each fix. An empty row has none, and one with a line has many."""
    first, *_ = cells = list(columns.values())
    read: Callable[..., LatLon | None]
    if "geometry" in columns:
        return _shape_points(first, problems)
    if len(cells) == 2:
        lat_lon, read = np.column_stack(list(map(numbers, cells))), _two_angles
    else:
        lat_lon, read = np.full((len(first), 2), np.nan), partial(parse_coordinates, lon_first="lon_lat" in columns)
    for row in np.flatnonzero(~(np.abs(lat_lon) <= LARGEST_ANGLES).all(axis=1)).tolist():
        texts = [cell_text(column.iat[row]) for column in cells]
        if not NO_VALUE.issuperset(map(str.lower, texts)):
            try:
                if (point := read(*texts)) is None:
                    raise BadInput(f"{', '.join(texts)!r:.80} is not a latitude and a longitude.")
                lat_lon[row] = point
            except BadInput as error:
                problems[row] = str(error)
    rows = np.flatnonzero(~np.isnan(lat_lon[:, 0]))
    return rows, lat_lon[rows]


def _two_angles(lat: str, lon: str) -> LatLon | None:
    angles = parse_angle(lat, "lat"), parse_angle(lon, "lon")
    return None if None in angles else checked_coordinates(angles)


def _shape_points(column: Any, problems: dict[int, str]) -> tuple[np.ndarray, Floats]:
    import shapely

    shapes = np.array(column, object)
    is_text = ~shapely.is_geometry(shapes)
    texts = np.array([cell_text(cell) or None for cell in shapes[is_text]], object)
    shapes[is_text] = shapely.from_wkt(texts, on_invalid="ignore")
    is_bad = shapely.get_dimensions(shapes) > 1
    is_bad[is_text] |= shapely.is_missing(shapes[is_text]) & texts.astype(bool)
    lon_lat, rows = shapely.get_coordinates(shapes, return_index=True)
    is_bad[rows[~(np.abs(lon_lat[:, ::-1]) <= LARGEST_ANGLES).all(axis=1)]] = True
    problems |= dict.fromkeys(np.flatnonzero(is_bad).tolist(), "This is no point or line in longitude and latitude.")
    return rows, lon_lat[:, ::-1].copy()


def _times(columns: dict[str, Any], count: int, problems: dict[int, str]) -> tuple[Floats, np.ndarray]:
    if (column := columns.get("time", columns.get("date"))) is None:
        return np.full(count, np.nan), np.zeros(count, bool)
    is_utc = says_utc(column.name)
    if "time" in columns and "date" in columns:
        clock = column.astype("string")
        column = clock.mask(clock.str.match(r"\d\d?:").fillna(False), columns["date"].map(cell_text) + " " + clock)
    seconds, is_naive, unread = read_times(column)
    problems |= unread
    return seconds, is_naive & (not is_utc)


def _track_ids(columns: dict[str, Any], count: int, *, are_lines: bool) -> np.ndarray:
    """By row. Trips may be numbered anew for each vehicle, and a column called "id" may number the fixes."""
    keys = [columns[role] for role in ("traveller", "journey", "segment") if role in columns]
    if not keys and "label" in columns and (are_lines or 2 * columns["label"].nunique() <= count):
        keys = [columns["label"]]
    if not keys:
        return np.arange(1, count + 1) if are_lines else np.ones(count, int)
    if "journey" in columns and columns["journey"].nunique() == len(pd.concat(keys, axis=1).drop_duplicates()):
        keys = [columns["journey"]]
    if len(keys) == 1:
        # A spreadsheet may give the id only in a track's first row.
        return keys[0].replace("", None).ffill().astype(object).fillna("").to_numpy()
    return np.array([" ".join(map(cell_text, parts)) for parts in zip(*keys, strict=True)], object)
