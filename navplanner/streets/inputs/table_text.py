"""A table in a text file: find the delimiter of CSV or Markdown."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from navplanner.errors import BadInput
from navplanner.streets.inputs.table_rows import HEADER_WITHIN_ROWS, Grid, HeaderScore, Row, best_header, written_rows
from navplanner.support.delimited import split_rows

# The comma is last because the others leave it free for decimals and addresses.
DELIMITERS = "\t;|,"


def text_grid(file: Path, text: str, header_score: HeaderScore) -> Grid:
    """Split by the delimiter that reveals the best header; else by the one that splits most rows."""
    # A spreadsheet may save a million empty rows below the last one.
    text = text.rstrip(DELIMITERS + " \n")

    def rows(delimiter: str) -> Iterator[Row]:
        return written_rows(split_rows(text, delimiter, source=file), file)

    starts: dict[str, list[Row]] = {delimiter: [] for delimiter in DELIMITERS}
    for delimiter, start in starts.items():
        with suppress(BadInput):
            start.extend(islice(rows(delimiter), HEADER_WITHIN_ROWS))
    split = {delimiter: sum(len(row.cells) > 1 for row in start) for delimiter, start in starts.items()}
    best = {delimiter: best_header(start, header_score) for delimiter, start in starts.items()}
    headers = [(score, split[mark], -row.line, mark == ",", mark, row) for mark, (score, row) in best.items() if row]
    if headers:
        *_, delimiter, header = max(headers)
        return Grid(header, rows(delimiter), delimiter)
    delimiter = next((mark for mark in DELIMITERS if 2 * split[mark] >= max(*split.values(), 1)), ",")
    return Grid(None, rows(delimiter), delimiter)
