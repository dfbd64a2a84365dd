"""A table as an Excel workbook. Text stays text: no cell is a formula or a link."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from io import BytesIO
from math import isfinite
from typing import Any

import xlsxwriter

from navplanner.errors import BadInput
from navplanner.render.exports.spreadsheet import matrix_cells, rounded
from navplanner.render.results import kind_of
from navplanner.render.text.plain import printable

MAX_CELL_LENGTH, MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 32_767, 1_048_575, 16_384, 25_000_000
# Text that a number gives back unchanged. A postcode's leading zero would be lost, and a long id would be rounded.
PLAIN_NUMBER = re.compile(r"(?=.{1,15}$)(?!-0$)-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]*[1-9])?")
TIME_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}


def result_workbook(result: Any, quantity: str) -> bytes:
    """Of a located sheet or a matrix, laid out as its CSV is."""
    if kind_of(result) == "sheet":
        return workbook_bytes("Stops", result.titles, result.values(), numbers_are_text=result.is_from_text)
    check_size(len(result.origins), len(result.destinations) + 1)
    table, places = matrix_cells(result, quantity)
    rows = (
        [label, *(cell if isfinite(cell) else None for cell in rounded(row, places).tolist())]
        for label, row in zip(result.origins, table, strict=True)
    )
    return workbook_bytes("Matrix", [quantity, *result.destinations], rows, numbers_are_text=False)


def check_size(rows: int, columns: int) -> None:
    """XlsxWriter would drop the cells beyond Excel's limits unsaid, and it holds all the others in memory."""
    limits = {"rows": (rows, MAX_ROWS), "columns": (columns, MAX_COLUMNS), "cells": (rows * columns, MAX_CELLS)}
    for what, (count, most) in limits.items():
        if count > most:
            raise BadInput(f"A workbook holds at most {most:,} {what}. Save the table as .csv.")


def workbook_bytes(name: str, titles: Sequence[str], rows: Iterable[Sequence[Any]], *, numbers_are_text: bool) -> bytes:
    """With one sheet of this name. `numbers_are_text` in rows that came from CSV."""
    content = BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True})
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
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
