"""A table in an Excel workbook: choose the sheet, and read its cells."""

import logging
import re
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from navplanner.errors import BadInput
from navplanner.streets.inputs.table_rows import HEADER_WITHIN_ROWS, Grid, HeaderScore, best_header, written_rows

MAX_UNPACKED_BYTES = 100_000_000
MAX_SHEET_CELLS = 10_000_000
# A cell that holds something. One that is only formatted closes its own tag.
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]+)(\d{1,20})["'][^<>]*(?<!/)>""")
CHOOSE_A_SHEET = "with --sheet NAME (in Python, sheet=)."


def workbook_grid(file: Path, sheet: str | None, header_score: HeaderScore) -> Grid:
    """The sheet of that name, or else the only one that can be meant."""
    try:
        content = BytesIO(file.read_bytes())
        _check_size(file, content)
        content.seek(0)
        with CalamineWorkbook.from_filelike(content) as book:
            sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
            names = [each.name for each in sheets]
            if sheet is not None:
                return _grid(file, book, _named(file, sheet, names), header_score) or Grid(None, ())
            grids = {name: grid for name in names if (grid := _grid(file, book, name, header_score))}
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise BadInput(f"{file} is damaged, or is not an .xlsx workbook: {error}.") from None
    shown = [each.name for each in sheets if each.name in grids and each.visible == SheetVisibleEnum.Visible]
    likely = [name for name in shown if grids[name].header] or shown or list(grids)
    if len(likely) > 1:
        raise BadInput(f"{file} has several sheets: {_quoted(likely)}. Choose one {CHOOSE_A_SHEET}")
    if others := [name for name in grids if name not in likely]:
        message = "%s: Read the sheet %s, and not %s. Choose another %s"
        logging.getLogger("navplanner").warning(message, file, _quoted(likely), _quoted(others), CHOOSE_A_SHEET)
    return grids[likely[0]] if likely else Grid(None, ())


def _named(file: Path, sheet: str, names: list[str]) -> str:
    for name in names:
        if name.strip().casefold() == str(sheet).strip().casefold():
            return name
    raise BadInput(f"{file} has no sheet called {sheet!r}. It has {_quoted(names)}.")


def _quoted(names: list[str]) -> str:
    return ", ".join(map(repr, names))


def _grid(file: Path, book: CalamineWorkbook, name: str, header_score: HeaderScore) -> Grid | None:
    """None for an empty sheet."""
    rows = written_rows(_numbered_values(book.get_sheet_by_name(name, load_merged_cells=True)), file)
    start = list(islice(rows, HEADER_WITHIN_ROWS))
    return Grid(best_header(start, header_score)[1], chain(start, rows), sheet=name) if start else None


def _numbered_values(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    if sheet.start is None:
        return
    (top, left), rows = sheet.start, sheet.to_python(preserve_errors=True)
    # A town that is merged down several rows belongs to each, but only the first holds it.
    for (first, column), (last, _) in sheet.merged_cell_ranges:
        if top <= first < top + len(rows) and 0 <= column - left < sheet.width:
            for row in filter(any, rows[first - top + 1 : last - top + 1]):
                row[column - left] = rows[first - top][column - left]
    for line, row in enumerate(rows, top + 1):
        yield line, [value.value if type(value) is CellError else value for value in row]


def _check_size(file: Path, content: BytesIO) -> None:
    """calamine holds a sheet as a full rectangle, so one stray cell far away would take all the memory."""
    with zipfile.ZipFile(content) as archive:
        parts = [part for part in archive.infolist() if part.filename.lower().endswith(".xml")]
        if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
            raise BadInput(f"{file} is not an .xlsx workbook. Save it as one, or as CSV.")
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES / 1e6:.0f} MB"
            raise BadInput(f"{file} unpacks to more than {limit}, which is the limit. Save the table on its own.")
        for part in parts:
            if part.header_offset < 0:  # zipfile would seek there
                raise zipfile.BadZipFile("a part starts before the file does")
            if cells := FILLED_CELL.findall(archive.read(part)):
                column = max({letters for letters, _ in cells}, key=_column_number)
                row = max(map(int, {digits for _, digits in cells}))
                if _column_number(column) * row > MAX_SHEET_CELLS:
                    raise BadInput(
                        f"{file} has a sheet that reaches column {column.decode():.9} and row {row:,}. "
                        f"The limit is {MAX_SHEET_CELLS:,} cells. Delete what lies outside the table."
                    )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[:-10:-1]))
