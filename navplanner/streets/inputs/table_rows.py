"""The rows of a table, whatever file they came from, and which of them is the header."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, time
from math import isclose, isfinite
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import BadInput

MAX_COLUMNS = 1000
HEADER_WITHIN_ROWS = 20
# The sum of more coordinates than this is out of range.
MOST_ROWS_SUMMED = 200
# A code fence, or a line drawn under a header.
DECORATION = re.compile(r"(?:```|~~~)[`~]* ?\w*|[-=_:+| ]*(?:[-=_─]{3}|:-|-:|-\|-)[-=_:+|─ ]*")
# What exports, navplanner's too, put before text that a spreadsheet would take for a formula.
TEXT_MARK = re.compile(r"^'(?=\s*[-=+@])")
FINE_DECIMAL = re.compile(r"\d[.,]\d{3}")
NUMBER = re.compile(r"(?:([-−])|\+)?(\d[\d.,]{0,30}?)(?:[.,](\d+))?")
COMMENT = re.compile(r"#+ |//")
LONE_COMMENT = re.compile(r"#+ |//|#(?!N/A|DIV/|[A-Z]+[!?])[^\W\d]")
TOTAL = re.compile(
    r"(?:(?:sub|grand)[ -]?)?(?:total(?:s|e|es|t)?|totaal|sum|(?:zwischen|gesamt)?summe|gesamt(?:ergebnis)?|somme|suma"
    r"|summa|yhteensä|razem|итого?|всего|[合总總小][计計])(?: (?:général|general|geral))?(?:\s*:.*| \(?\d+\)? \w+)?",
    re.IGNORECASE,
)
AVERAGE = re.compile("average|mean|mittelwert|moyenne|promedio|среднее|平均值?", re.IGNORECASE)
SUMMARY_START = re.compile(f"{TOTAL.pattern}|{AVERAGE.pattern}", re.IGNORECASE)

HeaderScore = Callable[[list[str]], int]
"""How many titles a row has. It is 0 for a row that is no header."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    """As trimmed text, without the empty last ones."""
    values: Sequence[Any]
    """As the file has them, for writing them back."""


class Grid(NamedTuple):
    """What each kind of file is read into. `rows` has the header and what is above it, too."""

    header: Row | None
    rows: Iterable[Row]
    delimiter: str = ""
    sheet: str | None = None


def cell_text(value: Any) -> str:
    """A whole number has no decimals, though workbooks and data frames hold it as a float."""
    if isinstance(value, str):
        return TEXT_MARK.sub("", value).strip() if value.startswith("'") else value.strip()
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, datetime) and value == value and value.time() == time():
        value = value.date()
    return "" if value is None or str(value) in ("<NA>", "NaT", "nan") else str(value)


def plain_value(value: Any) -> Any:
    """As JSON can hold it: a number, text, or None for an empty cell."""
    if isinstance(value, datetime) and value.tzinfo:
        return value.isoformat()
    value = value.item() if isinstance(value, np.number | np.bool) else value
    return (
        value if isinstance(value, int) or (isinstance(value, float) and isfinite(value)) else cell_text(value) or None
    )


def written_rows(numbered: Iterable[tuple[int, Sequence[Any]]], source: object) -> Iterator[Row]:
    """Those that hold more than spaces or a drawn line."""
    for line, values in numbered:
        if len(values) > MAX_COLUMNS and any(values[MAX_COLUMNS:]):
            raise BadInput(f"{source}, line {line}: There are more than {MAX_COLUMNS:,} columns, which is the limit.")
        cells = _texts(values[:MAX_COLUMNS])
        while cells and not cells[-1]:
            cells.pop()
        if cells and (cells[0][:1].isalnum() or not _is_drawn_line(cells)):
            yield Row(line, cells, cells if cells == values else values[: len(cells)])


def _texts(values: Sequence[Any]) -> list[str]:
    """`cell_text` of each, and quickly for a row of plain text."""
    try:
        if "'" not in "".join(values):
            return list(map(str.strip, values))
    except TypeError:
        pass
    return list(map(cell_text, values))


def _is_drawn_line(cells: list[str]) -> bool:
    return len(text := "|".join(cells)) < MAX_COLUMNS and bool(DECORATION.fullmatch(text))


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def best_header(first_rows: Sequence[Row], header_score: HeaderScore) -> tuple[int, Row | None]:
    """With its score. A title may stand above the header, but data may not: in a list of names, "Place" is one more."""
    best: tuple[int, Row | None] = 0, None
    above: list[Row] = []
    for row in first_rows:
        width, score = len(filled(row)), header_score(row.cells)
        if is_comment(row):
            score *= score > 1  # NumPy writes its header as a comment
        elif score < 2 and len(FINE_DECIMAL.findall(" ".join(row.cells))) >= 2:
            break
        else:
            stands_out = not above or row.line > above[-1].line + 1 or all(len(filled(each)) < width for each in above)
            score *= score > 1 or stands_out or len(above) == width == 1
            above.append(row)
        if score > best[0]:
            best = score, row
    return best


def starts_like_data(row: Row) -> bool:
    """False for every comment, row of totals and line of prose, and for few other rows."""
    first = row.cells[0]
    return len(row.cells) > 1 and first[:1].isalnum() and not SUMMARY_START.match(first)


def is_comment(row: Row) -> bool:
    """A row that starts with "# 12" and goes on is a numbered one."""
    first = row.cells[0]
    if len(row.cells) == 1:
        return bool(LONE_COMMENT.match(first))
    return bool(COMMENT.match(first)) and not first[2:3].isdigit()


def is_total(row: Row, above: Sequence[Row]) -> bool:
    """Total is also a filling station. So a row with more text is none, nor one with coordinates that are no sums."""
    first, *others = (cell.strip("* ") for cell in filled(row))
    if not ((is_average := AVERAGE.fullmatch(first)) or TOTAL.fullmatch(first)) or None in map(_number, others):
        return False
    angles = {at: number for at, cell in enumerate(row.cells) if (number := _number(cell)) and abs(number) <= 180}
    if is_average or len(angles) < 2 or all(number.is_integer() for number in angles.values()):
        return True
    return 1 < len(above) <= MOST_ROWS_SUMMED and all(
        isclose(number, sum(_number("".join(each.cells[at : at + 1])) or 0 for each in above), abs_tol=0.01)
        for at, number in angles.items()
    )


def _number(cell: str) -> float | None:
    """Roughly: the marks of thousands are not told from decimal ones."""
    number = NUMBER.fullmatch(cell.strip("* "))
    return float(f"{'-' * bool(number[1])}{re.sub('[.,]', '', number[2])}.{number[3] or 0}") if number else None
