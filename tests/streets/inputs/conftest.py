from datetime import date

import pytest
import xlsxwriter


@pytest.fixture
def written(tmp_path):
    def write(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def workbook(tmp_path):
    """A sheet for each keyword. `finish` may change the book before it is saved."""

    def write(finish=lambda book: None, **sheets):
        with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
            day = book.add_format({"num_format": "d-mmm"})
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for row, values in enumerate(rows):
                    for column, value in enumerate(values):
                        if value in ("#N/A", "#REF!"):
                            sheet.write_formula(row, column, "=NA()", None, value)
                        else:
                            sheet.write(row, column, value, day if isinstance(value, date) else None)
            finish(book)
        return tmp_path / "book.xlsx"

    return write
