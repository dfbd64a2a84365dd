"""Small tables as people type them or spreadsheets save them: edge lists, and values by node."""

import re
import shlex
from collections.abc import Iterator
from math import isnan
from pathlib import Path
from typing import Any

from navplanner.errors import BadInput
from navplanner.support.delimited import Row, naming, split_rows
from navplanner.support.literals import PREAMBLE, read_literals

MAX_BYTES = 200_000_000
# The comma is last because the others leave it free for decimals.
DELIMITERS = "\t;|,"
NOT_DATA = re.compile(r"^[ \t]*(?:(?:#|//|%|```).*|[-=:+| ]+)$", re.MULTILINE)
QUOTED = re.compile(r'"[^"\n]*"|\{.*\}')
DICT = re.compile(PREAMBLE + r"\{")
THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def uncommented(text: str) -> str:
    """Its lines keep their numbers."""
    return NOT_DATA.sub("", text)


def typed_dict(file: Path, text: str) -> dict[str, Any] | None:
    """By node, if the text is a dict in JSON or Python."""
    if not DICT.match(text):
        return None
    try:
        written, later = read_literals(text, "a dict")
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    if later or not isinstance(written, dict) or not written:
        raise BadInput(f"{file} must hold one dict by node, and nothing else.")
    return {str(node): value for node, value in written.items()}


def typed_rows(file: Path, text: str) -> list[Row]:
    """Split at the delimiter that most lines have, or else at spaces."""
    lines = [QUOTED.sub("", line) or "_" for line in map(str.strip, text.splitlines()) if line]
    delimiter = next((mark for mark in DELIMITERS if 2 * sum(mark in line for line in lines) > len(lines)), None)
    if delimiter == "|":  # Markdown has one at each end too
        text = re.sub(r"^ *\|", "", text, flags=re.MULTILINE)
    split = split_rows(text, delimiter, source=file) if delimiter else _spaced_rows(file, text)
    return _without_empty_columns([Row(line, trimmed) for line, cells in split if (trimmed := _trimmed(cells))])


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    if len(used) > max(used, default=-1):
        return rows
    return [Row(line, [cell for at, cell in enumerate(cells) if at in used]) for line, cells in rows]


def holds_numbers(rows: list[Row], column: int) -> bool:
    return any(is_number(row.cells[column]) for row in rows if column < len(row.cells))


def _spaced_rows(file: Path, text: str) -> Iterator[Row]:
    for line, content in enumerate(text.split("\n"), 1):
        words = shlex.shlex(re.sub(r"\s#\s.*", "", content), posix=True)
        words.whitespace_split, words.commenters, words.quotes, words.escape = True, "", '"', ""
        with naming(file, line):
            try:
                cells = list(words) if '"' in content or "#" in content else content.split()
            except ValueError:
                raise BadInput("A quotation mark is astray.") from None
        yield Row(line, cells)


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def is_number(cell: str) -> bool:
    try:
        return not isnan(float(cell.replace(",", ".")))
    except ValueError:
        return False


def typed_number(cell: str, what: str) -> float:
    """With a decimal point or a decimal comma."""
    if THOUSANDS.fullmatch(cell):
        raise BadInput(f"{cell!r} may be {cell.replace(',', '')} or {cell.replace(',', '.')}. Write one of those.")
    if not is_number(cell):
        raise BadInput(f"The {what} {cell!r:.40} is not a number." if cell else f"The {what} is missing.")
    return float(cell.replace(",", "."))


def typed_cost(cell: str) -> float:
    if (cost := typed_number(cell, "cost")) < 0:
        raise BadInput(f"The cost is {cell}. A cost is 0 or more.")
    return cost
