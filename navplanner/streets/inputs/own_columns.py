"""Tell the user's own columns from those that locating a sheet adds, so that a result can be located again."""

from contextlib import suppress
from typing import Any

from navplanner.errors import BadInput
from navplanner.streets.inputs.stop_cells import guessed_roles
from navplanner.streets.inputs.stop_titles import FOUND_TITLE, FOUND_TITLES, found_columns
from navplanner.streets.inputs.table import Table
from navplanner.streets.inputs.table_geojson import GEOMETRY
from navplanner.streets.inputs.table_rows import Row


class OwnColumns:
    """`titles` are the user's, and `found_titles` differ from them all."""

    def __init__(self, table: Table, *, keeps_found: bool = False) -> None:
        self._table = table
        widest = max(table.rows, key=lambda row: len(row.cells))
        titles = list(map(str, table.header.values)) if table.header else _guessed_titles(widest, table.delimiter)
        if not table.delimiter:
            titles += [""] * (len(widest.cells) - len(titles))
        self._width, self._earlier = len(titles), {} if keeps_found else found_columns(titles)
        self._geometry = titles.index(GEOMETRY) if table.format == "geojson" else None
        # A Markdown table's first bar opens no column.
        first = int(table.delimiter == "|" and not titles[0] and not any(row.cells[0] for row in table.rows))
        self._own = [column for column in range(first, len(titles)) if column not in self._earlier.values()]
        self.titles = [titles[column] for column in self._own]
        taken = {(found[2] or "") for title in self.titles if (found := FOUND_TITLE.fullmatch(title.strip()))}
        # The reader takes the highest number.
        number = max((int(ending[1:] or 1) for ending in taken), default=0) + 1
        self.found_titles = [f"{title}_{number}" if taken else title for title in FOUND_TITLES]

    def values(self, row: Row) -> tuple[Any, ...]:
        """One under each title. Cells beyond the header are joined to the last again."""
        if len(row.values) == self._width == len(self._own):
            return tuple(row.values)
        values = [*row.values, *[""] * (self._width - len(row.values))]
        if len(values) > self._width:
            joint = ", " if self._table.delimiter == "," else self._table.delimiter
            values[self._width - 1] = joint.join(values[self._width - 1 :])
        return tuple(values[column] for column in self._own)

    def with_own_geometry(self, row: Row, own_cells: list[str]) -> Row:
        """In a result saved as GeoJSON, the found point has taken its place."""
        if self._geometry is None or not self._earlier or len(row.values) <= self._geometry:
            return row
        return Row(row.line, row.cells, [*row.values[: self._geometry], own_cells[self._geometry]])


def whole_as_int(cell: Any) -> Any:
    """A workbook holds every number as a float, ids too."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53 else cell


def _guessed_titles(row: Row, delimiter: str) -> list[str]:
    roles = {}
    with suppress(BadInput):
        roles = {column: role for role, column in guessed_roles(row.cells, delimiter).items()}
    return [roles.get(column, f"column {column + 1}" if cell else "") for column, cell in enumerate(row.cells)]
