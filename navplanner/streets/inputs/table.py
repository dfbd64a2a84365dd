"""The one reader of tables: CSV, Markdown, Excel workbooks and GeoJSON. It leaves no row out without saying so."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from navplanner.errors import BadInput, all_at_once
from navplanner.streets.inputs.table_geojson import geojson_grid
from navplanner.streets.inputs.table_rows import Grid, HeaderScore, Row, filled, is_comment, is_total, starts_like_data
from navplanner.streets.inputs.table_text import text_grid
from navplanner.support.files import FilePath, file_text, readable_file

MAX_FILE_BYTES = 20_000_000
MAX_SKIPPED_NAMED = 10
ZIP_START, OLD_OFFICE_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
GEOJSON_START = re.compile(r'\s*\{.{0,2000}?"(?:features|Feature|FeatureCollection)"', re.DOTALL)
NAME_AN_ENCODING = (
    'Save it as "CSV UTF-8", or name its encoding with --encoding (in Python, encoding=). '
    "Excel writes windows-1252 in Western Europe and the Americas, windows-1251 in Russia and gbk in China."
)

Format = Literal["text", "workbook", "geojson"]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Table:
    file: Path
    format: Format
    delimiter: str
    """Empty unless the format is text."""
    sheet: str | None
    header: Row | None
    rows: list[Row]
    """Those that hold data."""
    skipped: list[tuple[Row, str]]
    """Each with what it was taken for."""

    def where(self, row: Row) -> str:
        if self.format == "geojson":
            return f"{self.file}, feature {row.line}" if row.line else str(self.file)
        return f"{self.file}, sheet {self.sheet!r}, row {row.line}" if self.sheet else f"{self.file}, line {row.line}"

    def problem(self, row: Row, error: object) -> BadInput:
        return BadInput(f"{self.where(row)}: {error}")

    def read_header(self, read: Callable[[list[str]], Item]) -> Item | None:
        return self.read_rows(read, [self.header])[0] if self.header else None

    def read_rows(self, read: Callable[[list[str]], Item], rows: Sequence[Row] | None = None) -> list[Item]:
        """What `read` makes of each row's cells. Raises one BadInput for all the rows that it refuses."""
        items, problems = [], []
        for row in self.rows if rows is None else rows:
            try:
                items.append(read(row.cells))
            except BadInput as error:
                problems.append(self.problem(row, error))
        if problems:
            raise all_at_once(problems)
        return items

    def say_skipped(self, skipped: Sequence[tuple[Row, str]]) -> None:
        warn = logging.getLogger("navplanner").warning
        for row, taken_for in skipped[:MAX_SKIPPED_NAMED]:
            warn("%s: Skipped %r as %s.", self.where(row), ", ".join(filled(row))[:80], taken_for)
        if len(skipped) > MAX_SKIPPED_NAMED:
            warn("%s: Skipped %d more such rows.", self.file, len(skipped) - MAX_SKIPPED_NAMED)


def read_table(
    path: FilePath, *, of: str, header_score: HeaderScore, max_rows: int, encoding: str | None = None,
    sheet: str | None = None, max_bytes: int = MAX_FILE_BYTES,
) -> Table:  # fmt: skip
    """`of` is what its rows are, such as "stops". `encoding` is that of a text file, and `sheet` one of a workbook."""
    file = readable_file(path, what=f"table of {of}", max_bytes=max_bytes)
    format_, grid = _grid(file, header_score, encoding, sheet)
    table = Table(file, format_, grid.delimiter, grid.sheet, grid.header, [], [])
    titles = [title.casefold() for title in grid.header.cells] if grid.header else []
    header_line, title_set = grid.header.line if grid.header else 0, set(titles)
    for row in grid.rows:
        # Most rows are cleared at a glance, which matters at a million.
        is_plain = row.line > header_line and row.cells[0].casefold() not in title_set and starts_like_data(row)
        if is_plain or format_ == "geojson":
            table.rows.append(row)
        elif (cells := [cell.casefold() for cell in row.cells]) == titles:
            if row != grid.header and len(filled(row)) == 1:
                table.skipped.append((row, "the header again"))
        elif taken_for := _why_no_data(row, grid, table.rows):
            table.skipped.append((row, taken_for))
        elif len(cells) == len(titles) and sorted(cells) == sorted(titles):
            raise table.problem(row, "This header has the columns in another order. Give all the rows one order.")
        else:
            table.rows.append(row)
        if max(len(table.rows), len(table.skipped)) > max_rows:
            raise BadInput(f"{file} has more than {max_rows:,} {of}, which is the limit.")
    table.say_skipped(table.skipped)
    return table


def _grid(file: Path, header_score: HeaderScore, encoding: str | None, sheet: str | None) -> tuple[Format, Grid]:
    with file.open("rb") as stream:
        start = stream.read(len(ZIP_START))
    if start == ZIP_START:
        from navplanner.streets.inputs.table_workbook import workbook_grid

        return "workbook", workbook_grid(file, sheet, header_score)
    if start == OLD_OFFICE_START:
        raise BadInput(f"{file} is an old .xls workbook, or has a password. Save it as .xlsx, without one.")
    if sheet is not None:
        raise BadInput(f"{file} is not a workbook, so it has no sheet {sheet!r}.")
    text = file_text(file, encoding, advice=NAME_AN_ENCODING)
    if file.suffix.lower() in (".geojson", ".json") or GEOJSON_START.match(text):
        return "geojson", geojson_grid(file, text)
    return "text", text_grid(file, text, header_score)


def _why_no_data(row: Row, grid: Grid, above: Sequence[Row]) -> str | None:
    header = grid.header
    if is_comment(row):
        return "a comment"
    if header and row.line < header.line:
        return f"a title above the header in line {header.line}"
    # A row of a Markdown table starts with a bar, and the prose around it does not.
    if header and grid.delimiter == "|" and not header.cells[0] and len(row.cells) == 1:
        return "text outside the table"
    if is_total(row, above) and (len(filled(row)) > 1 or (header and len(filled(header)) > 1)):
        return "a row of totals"
    return None
