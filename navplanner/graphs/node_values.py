"""Tables with a node on each line, and its estimate or its position."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from navplanner.errors import BadInput
from navplanner.graphs.typed_tables import (
    MAX_BYTES,
    holds_numbers,
    is_number,
    typed_dict,
    typed_number,
    typed_rows,
    uncommented,
)
from navplanner.support.delimited import Row, naming
from navplanner.support.files import FilePath, file_text, readable_file

AXES = {"x": "x", "y": "y", "lat": "lat", "latitude": "lat", "lon": "lon", "lng": "lon", "longitude": "lon"}
ASSIGNED = re.compile(r"^ *(?:h\((.+)\)|([^\s\"]+?)) *[=:] *([-+.\d]+|inf) *$", re.MULTILINE)
"""As in "h(Arad) = 366" or "Arad=366"."""
ESTIMATES = dict.fromkeys(("h", "h(n)", "heuristic", "estimate"), "estimate")


def read_heuristic(path: FilePath) -> dict[str, float]:
    """From a table with a node and its estimate on each line, as in "Arad,366", or from a dict."""
    _, values = _values_by_node(path, ["estimate"], ESTIMATES)
    return {node: estimate for node, (estimate,) in values.items()}


def read_positions(path: FilePath) -> tuple[list[str], dict[str, list[float]]]:
    """The names of the two axes, and each node's place along them."""
    titles, values = _values_by_node(path, ["x", "y"], AXES)
    axes = [AXES.get(title.lower(), "") for title in titles]
    if set(axes) not in ({"x", "y"}, {"lat", "lon"}):
        raise BadInput(f"{path} has the columns {' and '.join(titles)}. Call them x and y, or lat and lon.")
    return axes, values


def _values_by_node(
    path: FilePath, names: list[str], usual_titles: Mapping[str, str]
) -> tuple[list[str], dict[str, list[float]]]:
    """The numbers' titles, or without a header `names`, and each node's numbers."""
    file, count, titles = readable_file(path, what="table", max_bytes=MAX_BYTES), len(names), names
    text = file_text(file)
    if (written := typed_dict(file, text)) is not None:
        return names, {node: _dict_numbers(file, node, value, names) for node, value in written.items()}
    rows = typed_rows(file, ASSIGNED.sub(r'"\1\2" \3', uncommented(text)))
    if rows and len(rows[0].cells) > count and not any(map(is_number, rows[0].cells)):
        header, *rows = _numbers_last(rows, count, usual_titles)
        titles = header.cells[-count:]
    if not rows:
        raise BadInput(f"{file} lists no nodes. Write a node and its {' and '.join(names)} on each line.")
    values: dict[str, list[float]] = {}
    for line, cells in rows:
        with naming(file, line):
            if len(cells) <= count or any(map(is_number, cells[1:-count])):
                raise BadInput(f"Expected a node and its {' and '.join(names)}. Put a name with a number in quotes.")
            node = " ".join(cells[:-count]).rstrip(" :=")
            if node in values:
                raise BadInput(f"{node!r} is listed twice.")
            values[node] = list(map(typed_number, cells[-count:], names))
    return titles, values


def _dict_numbers(file: Path, node: str, value: Any, names: list[str]) -> list[float]:
    cells = list(map(str, value if isinstance(value, list | tuple) else [value]))
    if len(cells) != len(names) or not all(map(is_number, cells)):
        raise BadInput(f"{file}, under {node!r}: Expected its {' and '.join(names)}, not {value!r:.40}.")
    return list(map(typed_number, cells, names))


def _numbers_last(rows: list[Row], count: int, usual_titles: Mapping[str, str]) -> list[Row]:
    """Only the node's column and the numbers', if the header or the cells tell which those are."""
    columns = range(len(rows[0].cells))
    titled = [at for at in columns if rows[0].cells[at].lower() in usual_titles]
    numeric = titled if len(titled) == count else [at for at in columns if holds_numbers(rows[1:], at)]
    if len(numeric) != count or any(len(row.cells) > len(columns) for row in rows):  # spaces may split a name
        return rows
    others = [at for at in columns if at not in numeric]
    node = next((at for at in others if rows[0].cells[at]), others[0])  # pandas leaves its index untitled
    return [Row(line, [(cells + [""] * len(columns))[at] for at in (node, *numeric)]) for line, cells in rows]
