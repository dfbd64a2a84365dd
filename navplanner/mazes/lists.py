"""A maze written in JSON or Python: a list of rows, or a dict that holds one beside a start and a goal."""

import json
import re
from typing import Any

from navplanner.errors import BadInput
from navplanner.mazes.grid import check_size
from navplanner.mazes.source import Ends
from navplanner.support.literals import PREAMBLE, read_literals

OPENING = re.compile(PREAMBLE + r"""(?=[\[(]\s*[\[("'\#]|\[\s*[-\d\]]|\{\s*["'])""")
PRINTED_ARRAY = re.compile(r"\s*+\[(?:\s*+(?:\[[-+.\w\s]++\]|\.\.\.)){2,}+\s*+\]\s*+")
"""NumPy prints no commas."""
ROWS_KEYS, GOAL_KEYS = ("maze", "grid", "map", "rows", "cells"), ("goal", "goals", "end", "finish", "target")


def is_list(text: str) -> bool:
    return OPENING.match(text) is not None


def list_lines(text: str) -> tuple[list[str], str | None, Ends]:
    """The rows as lines, the delimiter between their cells if they have one, and any ends."""
    if PRINTED_ARRAY.fullmatch(text):
        text = _with_commas(text)
    rows, named = read_literals(text, "a list")
    fields = {str(key).lower(): value for key, value in (rows | named if isinstance(rows, dict) else named).items()}
    rows, ends = _rows(fields) if isinstance(rows, dict) else rows, _ends(fields)
    if not isinstance(rows, list | tuple) or not all(isinstance(row, list | tuple | str) for row in rows):
        raise BadInput("A maze is a list of rows, and each row a list or a string, as in [[0, 1], [0, 0]].")
    check_size(len(rows), max(map(len, rows), default=0))
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise BadInput(f"Row {number} of the list has {len(row)} cells, but row 0 has {len(rows[0])}.")
    if all(isinstance(row, str) for row in rows) and any(map(str.strip, rows)):
        return list(rows), None, ends
    return [",".join(map(_field, row)) for row in rows], ",", ends


def _with_commas(text: str) -> str:
    if "..." in text:
        raise BadInput("NumPy left cells out of this printout. Save the array with numpy.savetxt or numpy.save.")
    rows = re.findall(r"\[([^\[\]]+)\]", re.sub(r"\.(?!\d)", "", text).replace("True", "1").replace("False", "0"))
    return json.dumps([row.split() for row in rows])


def _rows(fields: dict[str, Any]) -> Any:
    keys = [key for key in ROWS_KEYS if isinstance(fields.get(key), list | tuple)]
    if len(keys) != 1:
        raise BadInput(f"Put the maze's rows under one of these keys: {', '.join(ROWS_KEYS)}.")
    return fields[keys[0]]


def _ends(fields: dict[str, Any]) -> Ends:
    goal = next((fields[key] for key in GOAL_KEYS if key in fields), None)
    return Ends(fields.get("start"), () if goal is None else goal)


def _field(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(int(cell))
    return str(cell) if isinstance(cell, int | float) else '"{}"'.format(str(cell).replace('"', '""'))
