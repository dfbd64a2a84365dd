"""Read a table of stops, as people and spreadsheets save it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from navplanner.errors import BadInput
from navplanner.streets.inputs.column_report import say_columns
from navplanner.streets.inputs.earlier_result import Reading, asked_for, reread, say_edits
from navplanner.streets.inputs.own_columns import OwnColumns, whole_as_int
from navplanner.streets.inputs.stop import Point, Stop
from navplanner.streets.inputs.stop_cells import by_header, guessed_roles
from navplanner.streets.inputs.stop_titles import meaning
from navplanner.streets.inputs.stops_header import Columns, header_score, read_header
from navplanner.streets.inputs.table import Table, read_table
from navplanner.streets.inputs.table_rows import HEADER_WITHIN_ROWS, Row, filled
from navplanner.streets.inputs.unread_columns import UnreadColumn, unread_columns
from navplanner.support.files import FilePath

MAX_STOPS = 50_000
MAY_HOLD_COMMAS = ("address", "place", "lat_lon", "lon_lat")
PLAIN_ROLES = (*MAY_HOLD_COMMAS, "name", "id", "geometry")


@dataclass(frozen=True)
class StopTable:
    """A table whose header is understood, and whose rows may yet be bad."""

    table: Table
    columns: Columns | None

    @property
    def _geometry_first(self) -> bool:
        return self.table.format == "geojson"

    def reading(self, cells: list[str]) -> Reading:
        if not self.columns:
            return Reading(cells, cells)
        return reread(self._fitted(cells, self.columns), self.columns, geometry_first=self._geometry_first)

    def label_and_point(self, cells: list[str]) -> tuple[str, Point]:
        """Of the cells of a `reading`."""
        columns = self.columns or Columns((), guessed_roles(cells, self.table.delimiter))
        label, point = by_header(cells, columns, geometry_first=self._geometry_first)
        return label or (point if isinstance(point, str) else "{},{}".format(*point)), point

    def asked_for(self, reading: Reading) -> Point | None:
        """By the user's own columns."""
        return asked_for(reading.own, self.columns, self._geometry_first) if self.columns else None

    def review(self, rows: Sequence[tuple[Row, Reading, Point]]) -> tuple[UnreadColumn, ...]:
        """Says how the rows were read, and returns what only a map can check."""
        table = self.table
        row_word = "feature" if self._geometry_first else "row" if table.sheet else "line"
        say_edits(table.file, row_word, ((row.line, reading.edit) for row, reading, _ in rows))
        looked_up = [(reading.cells, point) for _, reading, point in rows if isinstance(point, str)]
        if not (self.columns and looked_up):
            return ()
        say_columns(table.file, self.columns)
        return unread_columns(str(table.file), self.columns, looked_up)

    def _fitted(self, cells: list[str], columns: Columns) -> list[str]:
        """In text, cells beyond the header mean that one was split. Only a last address can be joined again."""
        delimiter, last = self.table.delimiter, len(columns.titles) - 1
        if len(cells) <= last + 1 or not delimiter:
            return cells
        if delimiter != "," or last not in map(columns.roles.get, MAY_HOLD_COMMAS) or "lat" in columns.roles:
            raise BadInput(
                f"The row has {len(cells)} cells and the header {last + 1}. "
                f"Put quotation marks around any cell that holds {delimiter!r}, and give every column a title."
            )
        return [*cells[:last], ", ".join(cells[last:])]


def read_stops(path: FilePath, *, encoding: str | None = None, sheet: str | None = None) -> list[Stop]:
    """A stop for each row, which holds coordinates, an address or the name of a place.

    One `BadInput` lists all the bad rows. Titles, comments and totals are skipped, with a warning in the log.
    The log also tells which columns were read as an address, and what was edited in a located sheet.

    Args:
        path: A CSV file, an .xlsx workbook or GeoJSON of points.
        encoding: That of a text file that is not Unicode, such as "windows-1252" or "gbk".
        sheet: The name of the workbook's sheet, if several hold stops.
    """
    stops = read_stop_table(path, encoding=encoding, sheet=sheet)

    def read(cells: list[str]) -> tuple[Reading, str, Point]:
        reading = stops.reading(cells)
        return reading, *stops.label_and_point(reading.cells)

    rows = list(zip(stops.table.rows, stops.table.read_rows(read), strict=True))
    unread = stops.review([(row, reading, point) for row, (reading, _, point) in rows])
    own = OwnColumns(stops.table, keeps_found=True)

    def columns(row: Row) -> tuple[tuple[str, Any], ...]:
        return tuple(zip(own.titles, map(whole_as_int, own.values(row)), strict=True))

    return [Stop(label, point, row.line, reading.found, unread, columns(row)) for row, (reading, label, point) in rows]


def read_stop_table(path: FilePath, *, encoding: str | None = None, sheet: str | None = None) -> StopTable:
    return stop_table(
        read_table(path, of="stops", header_score=header_score, max_rows=MAX_STOPS, encoding=encoding, sheet=sheet)
    )


def stop_table(table: Table) -> StopTable:
    first_rows = [row.cells for row in table.rows[:HEADER_WITHIN_ROWS]]
    columns = table.read_header(lambda cells: read_header(cells, first_rows))
    if not table.rows:
        raise BadInput(f"{table.file} has no stops.")
    if table.header and table.format != "geojson" and _could_be_a_stop(filled(table.header), table.delimiter):
        table.say_skipped([(table.header, "the header")])
    return StopTable(table, columns)


def _could_be_a_stop(header: list[str], delimiter: str) -> bool:
    """As "Depot;Place" could, or "Street", which is a town."""
    titles = [title for cell in header if (title := meaning(cell)) and title.is_sure]
    if len(titles) > 1 or (len(header) == len(titles) and titles[0].role in PLAIN_ROLES):
        return False
    with suppress(BadInput):
        return bool(guessed_roles(header, delimiter))
    return False
