"""All the columns that came with some stops, to be read for a fleet and written back beside a result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from navplanner.streets.inputs.point_frames import frame_columns, titled_roles
from navplanner.streets.inputs.point_table import PointTable
from navplanner.streets.inputs.stop import Stop
from navplanner.streets.inputs.stop_titles import FOUND_TITLES, meaning
from navplanner.streets.inputs.table_rows import cell_text

GivenColumns = Sequence[tuple[str, Any]]
"""The title and the cells of each. Titles may repeat."""
SAME_DEGREES = 1e-7
OF_A_TRIP = frozenset({"stop", "name", "lat", "lon", "distance_m", "duration_s", "arrive"})


def given_columns(stops: Any, table: PointTable) -> GivenColumns:
    """`table` was made of `stops`."""
    if table.own is not None:
        return table.own
    if hasattr(stops, "columns"):
        return frame_columns(stops)
    columns: dict[tuple[str, int], np.ndarray] = {}
    for row, point in table.others.items():
        pairs = point.columns if isinstance(point, Stop) else point.items() if hasattr(point, "keys") else ()
        seen: list[str] = []
        for title, cell in pairs:
            key = str(title), seen.count(str(title))
            if key not in columns:
                columns[key] = np.full(len(table), None)
            columns[key][row] = cell
            seen.append(str(title))
    return [(title, cells) for (title, _), cells in columns.items()]


def with_given_labels(table: PointTable, columns: GivenColumns) -> PointTable:
    """Rows that came as dicts go by their names and ids, as those of a data frame do."""
    if table.keys is not None:
        return table
    roles = titled_roles([title for title, _ in columns])
    ids, names = (columns[roles[role]][1] if role in roles else None for role in ("id", "name"))
    return replace(table, ids=ids, names=names)


def beside(results: Mapping[str, Sequence[Any]], given: GivenColumns, rows: Sequence[int]) -> dict[str, Any]:
    """The columns of a result, which has a lat and a lon, and then these `rows` of those that were given.

    A title that would clash, or keep the table from being read back, ends in _given. A mere copy is left out, and so
    are the columns of an earlier result.
    """
    columns = dict[str, Any](results)
    titles = {title for title, _ in given}
    is_earlier_result = {"stop", "distance_m", "duration_s"} <= titles
    # Beside an earlier trip, a "vehicle" or a "problem" is the user's own.
    outdated = (titles if "load_aboard" in titles else OF_A_TRIP) if is_earlier_result else ()
    for number, (title, all_cells) in enumerate(given, 1):
        cells = all_cells[list(rows)]
        if title in results and (title in outdated or all(map(_is_copy, cells, results[title]))):
            continue
        if not title and not any(map(cell_text, cells)):
            continue
        says_where = (known := meaning(title)) and known.role in ("lat", "lon", *FOUND_TITLES)
        title = f"{title}_given" if says_where else title or f"column {number}"
        while title.casefold() in map(str.casefold, [*columns, "geometry"]):
            title += "_given"
        columns[title] = cells
    return columns


def _is_copy(given: Any, result: Any) -> bool:
    try:
        return cell_text(given) in ("", cell_text(result)) or (
            isinstance(result, float) and abs(float(given) - result) < SAME_DEGREES
        )
    except (TypeError, ValueError):
        return False
