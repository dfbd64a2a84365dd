"""Mazes saved as tables, by a spreadsheet, pandas or numpy.savetxt. An empty field is a blank."""

import re
from collections.abc import Iterator
from itertools import chain
from math import inf

from navplanner.errors import BadInput
from navplanner.mazes.alphabet import BLANK, DEAR_DIGITS, NUMBER, Legend
from navplanner.mazes.grid import MAX_CELLS
from navplanner.mazes.layout import Layout, common_width
from navplanner.mazes.terrain import checked_cost
from navplanner.support.delimited import Row, split_rows

SPACE_AFTER_QUOTED_CELL = re.compile(r'("[^"\n]*") *')
DELIMITERS = ",;\t"
DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?|inf(inity)?", re.IGNORECASE)
WALL_NUMBERS = (inf, -1)
LINES_SAMPLED = 100
MIN_NUMBERED_COLUMNS = 4


def find_delimiter(lines: list[str], *, cell_characters: str) -> str | None:
    written = [line for line in map(str.strip, lines) if line]
    for delimiter in DELIMITERS:
        if delimiter not in cell_characters and 2 * sum(delimiter in line for line in written) > len(written):
            return delimiter
    return BLANK if _are_spaced_numbers(written[:LINES_SAMPLED]) else None


def _are_spaced_numbers(lines: list[str]) -> bool:
    """Single characters are left to be a spaced drawing, and runs of 1 and 0 to be its walls and floor."""
    if not all(BLANK in line for line in lines):
        return False
    longer = {field for line in lines for field in line.split() if len(field) > 1}
    is_table = len({len(line.split()) for line in lines}) == 1 and any("0" in field for field in longer)
    return all(map(DECIMAL.fullmatch, longer)) and (is_table or any(field.strip("01") for field in longer))


def table_layout(lines: list[str], delimiter: str, legend: Legend) -> Layout:
    if delimiter == BLANK:
        lines = [BLANK.join(line.split()) for line in lines]
    if (count := sum(line.count(delimiter) + 1 for line in lines if delimiter in line)) > MAX_CELLS:
        raise BadInput(f"The maze has {count:,} cells. The limit is {MAX_CELLS:,}.")
    table = split_rows(SPACE_AFTER_QUOTED_CELL.sub(r"\1", "\n".join(lines)), delimiter, source="The maze")
    numbers: list[float] = []
    numbered = {row.line: _characters(row, numbers) for row in _without_labels(table)}
    rows = list(numbered.values())
    if not rows:
        raise BadInput("The maze is empty.")
    if numbers and (NUMBER in legend.named or sum(row.count(NUMBER) for row in rows) != len(numbers)):
        raise BadInput(f"A table with costs of several digits cannot use {NUMBER} as a cell.")
    has_blanks = any(BLANK in row.strip() for row in rows)
    if delimiter == BLANK or (not has_blanks and legend.shows_floor(rows)):
        # The floor is visible, so empty rows and columns are only the spreadsheet's margins.
        kept = {number: row.strip() for number, row in numbered.items() if row.strip()}
        common_width({number: len(row) for number, row in kept.items()})
        rows = list(kept.values())
    elif numbers or any(digit in row for digit in DEAR_DIGITS for row in rows):
        width = max(len(row.rstrip()) for row in rows)  # a delimiter after each line must not open a cheap way round
        rows = [row[:width] for row in rows]
    padded = not has_blanks and all(delimiter + BLANK in lines[number - 1] for number in numbered)
    separator = delimiter + BLANK if padded else delimiter
    return Layout([separator.join(row) for row in rows], max(map(len, rows)), step=len(separator) + 1, numbers=numbers)


def _without_labels(table: Iterator[Row]) -> Iterator[Row]:
    """pandas numbers the columns, and the rows too unless it is told not to."""
    if (first := next(table, None)) is None:
        return table
    counted = list(map(str, range(len(first.cells))))
    if len(counted) >= MIN_NUMBERED_COLUMNS and first.cells == counted:
        raise BadInput(f"Line {first.line} numbers the columns. Delete it, or save with header=False.")
    if len(counted) > 2 and first.cells == ["", *counted[:-1]]:
        rows = list(table)
        if all(row.cells[0] == str(position) for position, row in enumerate(rows)):
            return (Row(row.line, row.cells[1:]) for row in rows)
        table = iter(rows)
    return chain([first], table)


def _characters(row: Row, numbers: list[float]) -> str:
    """Adds to `numbers` the costs that are not single digits."""

    def character(field: str) -> str:
        if len(field) <= 1:
            return field or BLANK
        if not DECIMAL.fullmatch(field):
            raise BadInput(f"Line {row.line} holds {field[:40]!r}, but a cell must be a single character or a number.")
        if (number := float(field)) in WALL_NUMBERS:
            return "#"
        checked_cost(number, f"A cell in line {row.line}")
        return str(int(number)) if number < 10 and number.is_integer() else NUMBER

    characters = {field: character(field.strip()) for field in dict.fromkeys(row.cells)}
    if costs := {field for field, mark in characters.items() if mark == NUMBER != field.strip()}:
        numbers += (float(field) for field in row.cells if field in costs)
    return "".join(map(characters.__getitem__, row.cells))
