"""Read a table of stops, as people and spreadsheets save it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from sys import maxsize

from navplanner.errors import BadInput
from navplanner.streets.inputs.stop import Point, Stop
from navplanner.streets.inputs.stop_cells import by_header, guessed_roles
from navplanner.streets.inputs.stop_titles import found_columns, meaning
from navplanner.streets.inputs.stops_header import Columns, header_score, read_header
from navplanner.streets.inputs.table import Table, read_table
from navplanner.streets.inputs.table_rows import HEADER_WITHIN_ROWS, filled
from navplanner.streets.places.place import PRECISIONS, marked
from navplanner.support.files import FilePath

MAX_STOPS = 50_000
MAY_HOLD_COMMAS = ("address", "place", "lat_lon", "lon_lat")
PLAIN_ROLES = (*MAY_HOLD_COMMAS, "name", "id", "geometry")


@dataclass(frozen=True)
class StopTable:
    """A table whose header is understood, and whose rows may yet be bad."""

    table: Table
    columns: Columns | None

    def label_and_point(self, cells: list[str]) -> tuple[str, Point]:
        if self.columns:
            columns, cells = self.columns, self._fitted(cells, self.columns)
        else:
            columns = Columns((), guessed_roles(cells, self.table.delimiter))
        label, point = by_header(cells, columns, geometry_first=self.table.format == "geojson")
        return label or (point if isinstance(point, str) else "{},{}".format(*point)), point

    def found_place(self, cells: list[str]) -> str:
        """What an earlier run of `locate` took the row to mean."""
        name, precision = (cells[at] if at < len(cells) else "" for at in self._found_columns)
        return marked(name, precision) if name and precision in PRECISIONS else ""

    @cached_property
    def _found_columns(self) -> list[int]:
        columns = found_columns(list(map(str, self.table.header.values))) if self.table.header else {}
        return [columns.get(title, maxsize) for title in ("found_name", "found_precision")]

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

    Args:
        path: A CSV file, an .xlsx workbook or GeoJSON of points.
        encoding: That of a text file that is not Unicode, such as "windows-1252" or "gbk".
        sheet: The name of the workbook's sheet, if several hold stops.
    """
    stops = read_stop_table(path, encoding=encoding, sheet=sheet)
    found = stops.table.read_rows(stops.label_and_point)
    return [
        Stop(label, point, row.line, stops.found_place(row.cells) if isinstance(point, tuple) else "")
        for (label, point), row in zip(found, stops.table.rows, strict=True)
    ]


def read_stop_table(path: FilePath, *, encoding: str | None = None, sheet: str | None = None) -> StopTable:
    table = read_table(path, of="stops", header_score=header_score, max_rows=MAX_STOPS, encoding=encoding, sheet=sheet)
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
