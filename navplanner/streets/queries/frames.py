"""Results as GeoDataFrames, under the ids and in the CRS that came in."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from navplanner.streets.inputs.point_table import PointTable
from navplanner.streets.inputs.requests import Requests
from navplanner.streets.inputs.shapes import WGS84
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats, Longs


def row_frame(
    side: Requests, columns: Mapping[str, Any], rows: Longs | None = None, shapes: Any = None, *, keeps_own: bool = True
) -> Any:
    """The user's `rows`, by default each once, with more `columns`. They keep their geometry, unless given `shapes`."""
    import geopandas
    import shapely

    table, chosen = side.table, slice(None) if rows is None else rows
    crs = getattr(table.shapes, "crs", None) or WGS84
    if shapes is not None:
        geometry = geopandas.array.from_shapely(shapes, WGS84).to_crs(crs)
    elif table.shapes is not None and not table.others:
        geometry = table.shapes.set_crs(crs).values[chosen]
    else:
        lat, lon = side.requested.T
        geometry = geopandas.array.from_shapely(np.where(np.isnan(lat), None, shapely.points(lon, lat)), WGS84)
        if table.shapes is not None:
            own = table.shapes.set_crs(crs).values
            geometry = geopandas.array.from_shapely(np.where(own.isna() | own.is_empty, geometry.to_crs(crs), own), crs)
        geometry = geometry[chosen]
    own = _own_columns(table, {*columns, "geometry"}) if keeps_own else {}
    kept = {title: cells[chosen] for title, cells in own.items()}
    return geopandas.GeoDataFrame(kept | dict(columns), geometry=geometry, index=index_of(table)[chosen])


def with_notes(frame: Any, notes: Sequence[str]) -> Any:
    """A page of the frame shows them, as it would those of the result that the frame came from."""
    if notes:
        frame.attrs["notes"] = tuple(notes)
    return frame


def notes_of(result: Any) -> Sequence[str]:
    """Of a result or a frame. A frame's `notes` would be a column, and its attrs may be the user's own."""
    notes = result.notes if hasattr(type(result), "notes") else getattr(result, "attrs", {}).get("notes")
    return [note for note in notes if isinstance(note, str)] if isinstance(notes, tuple | list) else ()


def index_of(table: PointTable) -> Any:
    import pandas as pd

    if table.index is None:
        return pd.RangeIndex(len(table))
    return table.index if isinstance(table.index, pd.Index) else pd.Index(table.index)


def keys_of(table: PointTable) -> Any:
    """Its own index, or else its ids, names or positions."""
    import pandas as pd

    return index_of(table).to_flat_index() if table.keys is None or table.has_own_index else pd.Index(table.keys)


def id_columns(table: PointTable, rows: Longs, title: str) -> dict[str, Any]:
    """What another table calls these rows. Row -1 stands for none."""
    import pandas as pd

    cells = {title: index_of(table).to_flat_index(), f"{title}_id": table.ids, f"{title}_name": table.names}
    if table.own is not None and not table.has_own_index:  # a file has no index but its ids, or else its lines
        positions = table.lines or cells[title]
        cells = (
            {title: table.ids} if table.ids is not None else {f"{title}_{'line' if table.lines else 'row'}": positions}
        )
        cells[f"{title}_name"] = table.names
    columns = {title: pd.Series(values) for title, values in cells.items() if values is not None}
    if (rows < 0).any():
        columns = {title: column.convert_dtypes() for title, column in columns.items()}
    return {title: column.array.take(rows, allow_fill=True) for title, column in columns.items()}


def measure_columns(scenario: Scenario, duration_s: Floats, distance_m: Floats, cost: Any) -> dict[str, Any]:
    """`cost` gives the costs, which are only worth a column where they are the user's own."""
    columns = {"duration_s": duration_s.ravel(), "distance_m": distance_m.ravel()}
    if scenario.start:
        import pandas as pd

        seconds = np.where(np.isfinite(duration_s), duration_s, np.nan).ravel()
        columns["arrive"] = pd.Timestamp(scenario.start) + pd.to_timedelta(seconds.round(), "s")
    return columns | {"cost": cost().ravel()} if scenario.minimize == "cost" else columns


def remark_columns(is_unreachable: np.ndarray, reason: str, *sides: tuple[Requests, Longs]) -> dict[str, Any]:
    """The `problem` of each row, and a `note` where a place is not quite the one asked for. Each side has its rows."""
    problem = _joined(len(is_unreachable), [(side.problems, rows) for side, rows in sides])
    problem[is_unreachable] = reason
    notes = [(side.row_notes(), rows) for side, rows in sides]
    noted = {"note": _as_text(_joined(len(problem), notes))} if any(texts for texts, _ in notes) else {}
    return noted | {"problem": _as_text(problem)}


def _joined(count: int, texts_by_side: Sequence[tuple[Mapping[int, Any], Longs]]) -> np.ndarray:
    cells = np.full(count, None)
    for texts, rows in texts_by_side:
        for at in np.flatnonzero(np.isin(rows, list(texts))).tolist() if texts else ():
            text = " ".join(str(texts[rows.item(at)]).split())
            cells[at] = f"{cells[at]} {text}" if cells[at] not in (None, text) else text
    return cells


def _as_text(cells: np.ndarray) -> Any:
    import pandas as pd

    return pd.array(cells, "string")


def _own_columns(table: PointTable, taken: set[str]) -> dict[str, Any]:
    """All those of a file. A data frame's can be joined on again, so only its ids come along."""
    if table.own is None:
        return {} if table.ids is None else {"id": table.ids}
    columns = {}
    for title, cells in table.own:
        while title in taken or title in columns:
            title = f"{title}_given"
        columns[title] = cells
    return columns
