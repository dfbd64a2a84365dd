"""A graph written node by node: an adjacency matrix, or a dict of neighbours."""

from math import inf
from pathlib import Path
from typing import Any

from navplanner.errors import BadInput
from navplanner.graphs.typed_tables import is_number, typed_cost, typed_dict, typed_rows, uncommented
from navplanner.support.delimited import Row, naming

Adjacency = dict[str, dict[str, float]]
NO_EDGE = ("", "-", "∞")
EDGE_COLUMNS = 3


def read_adjacency(file: Path, text: str) -> Adjacency | None:
    """Each node's neighbours and their costs, or None if the text is in neither form."""
    if (written := typed_dict(file, text)) is not None:
        return {node: _neighbours(file, node, neighbours) for node, neighbours in written.items()}
    text = uncommented(text)
    lines = [line for line in text.split("\n") if line.strip()]
    # A row is longer than there are rows, which spares a long edge list from being split twice.
    if not lines or len(lines) > max(map(len, lines)) + 1:
        return None
    try:
        rows = typed_rows(file, text)
    except BadInput:
        return None
    return _named_matrix(file, rows) or _bare_matrix(file, rows)


def _neighbours(file: Path, node: str, written: Any) -> dict[str, float]:
    where = f"{file}, under {node!r}"
    pairs: list[Any]
    if isinstance(written, dict):
        pairs = list(written.items())
    elif isinstance(written, list | tuple):
        pairs = [item if isinstance(item, list | tuple) else (item, 1) for item in written]
    else:
        pairs = [()]
    if not all(len(pair) == 2 and isinstance(pair[0], str | int) for pair in pairs):
        raise BadInput(f'{where}: Expected its neighbours, as in {{"A": 1, "B": 4}}, [["A", 1]] or ["A", "B"].')
    costs: dict[str, float] = {}
    for neighbour, cost in pairs:
        try:
            costs[str(neighbour)] = min(typed_cost(str(cost)), costs.get(str(neighbour), inf))
        except BadInput as error:
            raise BadInput(f"{where}: {error}") from None
    return costs


def _named_matrix(file: Path, rows: list[Row]) -> Adjacency | None:
    """The first row names the nodes, and so does the first column."""
    names = [row.cells[0] for row in rows[1:]]
    if len(names) < 2 or len(set(names)) < len(names) or names not in (rows[0].cells, rows[0].cells[1:]):
        return None
    if not all(cell in NO_EDGE or is_number(cell) for row in rows[1:] for cell in row.cells[1:]):
        return None
    width = max(len(row.cells) for row in rows)
    if width < EDGE_COLUMNS or (width == EDGE_COLUMNS and any(map(is_number, rows[0].cells))):
        return None  # edges whose first nodes happen to repeat the first line
    return _matrix(file, names, [Row(line, cells[1:]) for line, cells in rows[1:]])


def _bare_matrix(file: Path, rows: list[Row]) -> Adjacency | None:
    is_square = len(rows) >= EDGE_COLUMNS and all(len(row.cells) == len(rows) for row in rows)
    if not is_square or not all(cell in NO_EDGE or is_number(cell) for row in rows for cell in row.cells):
        return None
    if len(rows) > EDGE_COLUMNS:
        return _matrix(file, list(map(str, range(len(rows)))), rows)
    if not all(_is_no_edge(row.cells[at]) for at, row in enumerate(rows)):
        return None
    raise BadInput(
        f"{file} may be three edges or a matrix. Above edges, put a header that names from, to and cost. "
        "For a matrix, name the nodes in a first row and a first column."
    )


def _matrix(file: Path, names: list[str], rows: list[Row]) -> Adjacency:
    adjacency = {}
    for name, (line, cells) in zip(names, rows, strict=True):
        with naming(file, line):
            if len(cells) > len(names):
                raise BadInput(f"The matrix has {len(names)} nodes, but this row has {len(cells)} costs.")
            listed = zip(names, cells, strict=False)
            adjacency[name] = {head: typed_cost(cell) for head, cell in listed if not _is_no_edge(cell)}
    return adjacency


def _is_no_edge(cell: str) -> bool:
    return cell in NO_EDGE or float(cell.replace(",", ".")) in (0, -1, inf)
