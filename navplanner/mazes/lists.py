"""A maze written in JSON or Python: a list of rows, or a dict that holds one beside a start and a goal."""

import ast
import json
import re
from typing import Any

from navplanner.errors import BadInput
from navplanner.mazes.grid import check_size
from navplanner.mazes.source import Ends

OPENING = re.compile(r"""[\s\ufeff]*+(?:\#[ ].*\n\s*+)*+(?:\w+\ *=\s*)?(?=[\[(]\s*[\[("'\#]|\[\s*[-\d\]]|\{\s*["'])""")
MAX_PYTHON_CHARACTERS = 1_000_000
"""Python's parser takes hundreds of bytes for each."""
ROWS_KEYS, GOAL_KEYS = ("maze", "grid", "map", "rows", "cells"), ("goal", "goals", "end", "finish", "target")


def is_list(text: str) -> bool:
    return OPENING.match(text) is not None


def list_lines(text: str) -> tuple[list[str], str | None, Ends]:
    """The rows as lines, the delimiter between their cells if they have one, and any ends."""
    rows, ends = _parse(OPENING.sub("", text, count=1).strip()), Ends()
    if isinstance(rows, dict):
        rows, ends = _rows_and_ends({str(key).lower(): value for key, value in rows.items()})
    if not isinstance(rows, list | tuple) or not all(isinstance(row, list | tuple | str) for row in rows):
        raise BadInput("A maze is a list of rows, and each row a list or a string, as in [[0, 1], [0, 0]].")
    check_size(len(rows), max(map(len, rows), default=0))
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise BadInput(f"Row {number} of the list has {len(row)} cells, but row 0 has {len(rows[0])}.")
    if all(isinstance(row, str) for row in rows) and any(map(str.strip, rows)):
        return list(rows), None, ends
    return [",".join(map(_field, row)) for row in rows], ",", ends


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        if len(text) > MAX_PYTHON_CHARACTERS:
            raise BadInput(f"A list of over {MAX_PYTHON_CHARACTERS:,} characters must be JSON: {error}.") from None
    try:
        return ast.literal_eval(text)
    except SyntaxError as error:
        cause = f"{error.msg.rstrip('.?')}, on its line {error.lineno}"
    except (ValueError, TypeError, RecursionError, MemoryError):
        cause = "it may hold only numbers and quoted text"
    raise BadInput(f"The maze starts like a list, but is neither JSON nor Python: {cause}.")


def _rows_and_ends(fields: dict[str, Any]) -> tuple[Any, Ends]:
    keys = [key for key in ROWS_KEYS if isinstance(fields.get(key), list | tuple)]
    if len(keys) != 1:
        raise BadInput(f"Put the maze's rows under one of these keys: {', '.join(ROWS_KEYS)}.")
    goal = next((fields[key] for key in GOAL_KEYS if key in fields), None)
    return fields[keys[0]], Ends(fields.get("start"), () if goal is None else goal)


def _field(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(int(cell))
    return str(cell) if isinstance(cell, int | float) else '"{}"'.format(str(cell).replace('"', '""'))
