"""Read costs of the user's own from a table of edges."""

from collections.abc import Callable
from typing import Any

from navplanner.errors import BadInput
from navplanner.streets.inputs.amounts import read_amounts
from navplanner.streets.inputs.point_files import MAX_BYTES, MAX_ROWS, is_gis_file, read_frame
from navplanner.streets.inputs.table import read_table
from navplanner.streets.inputs.table_rows import cell_text
from navplanner.support.collector import collector_paused
from navplanner.support.files import FilePath

Edge = tuple[int, ...]
EDGE = ("u", "v", "key")
ADVICE = "`navplanner streets` writes u, v and key for a map. Add a column called cost."


@collector_paused()
def read_costs(path: FilePath, column: str = "cost", *, encoding: str | None = None) -> dict[Edge, float]:
    """By (u, v, key). An empty cell gives no cost."""
    if is_gis_file(path):
        frame = read_frame(path).reset_index(allow_duplicates=True)
        columns = _columns([str(title) for title in frame.columns], column, path)
        rows = [_edge_and_cost(list(map(cell_text, row))) for row in frame.iloc[:, columns].astype(object).values]
        return _by_edge(rows, column, lambda row: f"{path}, row {row}")
    limits: dict[str, Any] = {"max_rows": 10 * MAX_ROWS, "max_bytes": MAX_BYTES}
    table = read_table(path, of="costs", header_score=_header_score, encoding=encoding, **limits)
    titles = table.header.cells if table.header else []
    columns = _columns(titles, column, table.file)

    def read(cells: list[str]) -> tuple[Edge, str]:
        if table.delimiter and len(cells) > len(titles):
            raise BadInput(f"The row has {len(cells)} cells and the header {len(titles)}.")
        return _edge_and_cost([cells[at] if at < len(cells) else "" for at in columns])

    return _by_edge(table.read_rows(read), column, lambda row: table.where(table.rows[row]))


def _header_score(cells: list[str]) -> int:
    return 3 * {cell.lower() for cell in cells}.issuperset(EDGE)


def _columns(titles: list[str], cost: str, source: object) -> list[int]:
    known = [title.lower() for title in titles]
    if missing := [title for title in (*EDGE, cost) if title.lower() not in known]:
        others = f" Or name one of {', '.join(titles)} with --cost-column." if missing == [cost] else ""
        raise BadInput(f"{source} has no column {' or '.join(missing)}. {ADVICE}{others}")
    return [known.index(title.lower()) for title in (*EDGE, cost)]


def _edge_and_cost(cells: list[str]) -> tuple[Edge, str]:
    *edge, cost = cells
    try:
        return tuple(int(cell.removesuffix(".0")) for cell in edge), "" if cost.lower() == "nan" else cost
    except ValueError:
        raise BadInput(
            f"u, v and key are whole numbers, not {', '.join(edge)[:80]}. Has a spreadsheet rounded them?"
        ) from None


def _by_edge(rows: list[tuple[Edge, str]], title: str, where: Callable[[int], str]) -> dict[Edge, float]:
    amounts = read_amounts([cell for _, cell in rows], title, where, may_be_empty=True)
    costs: dict[Edge, float] = {}
    for row, ((edge, cell), cost) in enumerate(zip(rows, amounts.tolist(), strict=True)):
        if cell and costs.setdefault(edge, cost) != cost:
            raise BadInput(f"{where(row)}: Each street has one cost, but there are several for {edge}.")
    return costs
