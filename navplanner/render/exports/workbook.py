"""A table as an Excel workbook. Text stays text: no cell is a formula or a link."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from io import BytesIO
from typing import Any

import xlsxwriter

from navplanner.errors import BadInput
from navplanner.render.text.plain import printable

MAX_CELL_LENGTH = 32_767
# Text that a number gives back unchanged. A postcode's leading zero would be lost, and a long id would be rounded.
PLAIN_NUMBER = re.compile(r"(?=.{1,15}$)(?!-0$)-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]*[1-9])?")
TIME_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}


def workbook_bytes(titles: Sequence[str], rows: Iterable[Sequence[Any]], *, numbers_are_text: bool) -> bytes:
    """`numbers_are_text` in rows that came from CSV."""
    content = BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True})
    sheet, bold = book.add_worksheet("Stops"), book.add_format({"bold": True})
    formats = {kind: book.add_format({"num_format": shown}) for kind, shown in TIME_FORMATS.items()}
    sheet.freeze_panes(1, 0)
    sheet.set_row(0, None, bold)
    sheet.set_column(0, len(titles) - 1, 18)
    for row, values in enumerate([titles, *rows]):
        for column, value in enumerate(values):
            if value is None or value == "":
                continue
            if type(value) in formats:
                sheet.write_datetime(row, column, value, formats[type(value)])
            elif isinstance(value, bool):
                sheet.write_boolean(row, column, value)
            elif isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e15):
                sheet.write_number(row, column, value)
            elif numbers_are_text and PLAIN_NUMBER.fullmatch(str(value)):
                sheet.write_number(row, column, float(value))
            else:
                _write_text(sheet, row, column, printable(str(value)))
    book.close()
    return content.getvalue()


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if len(text) > MAX_CELL_LENGTH:
        raise BadInput(f"A cell of row {row + 1} is too long for a workbook. Save the table as .csv.")
    if text.startswith("<r>"):  # XlsxWriter would take it for its own markup
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
