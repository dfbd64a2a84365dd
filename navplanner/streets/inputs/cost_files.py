"""Read costs of the user's own from a table of edges."""

from typing import Any

from navplanner.errors import BadInput
from navplanner.streets.inputs.point_files import MAX_BYTES, MAX_ROWS, is_gis_file, read_frame
from navplanner.streets.inputs.table import read_table
from navplanner.streets.inputs.table_rows import cell_text
from navplanner.support.collector import collector_paused
from navplanner.support.files import FilePath

EDGE = ("u", "v", "key")
ADVICE = "`navplanner streets` writes u, v and key for a map. Add a column called cost."


@collector_paused()
def read_costs(path: FilePath, column: str = "cost", *, encoding: str | None = None) -> dict[tuple[int, ...], float]:
    """By (u, v, key). An empty cell gives no cost."""
    if is_gis_file(path):
        frame = read_frame(path).reset_index()
        columns = _columns([str(title) for title in frame.columns], column, path)
        return _by_edge([_edge_and_cost(list(map(cell_text, row))) for row in frame.iloc[:, columns].to_numpy(object)])
    limits: dict[str, Any] = {"max_rows": 10 * MAX_ROWS, "max_bytes": MAX_BYTES}
    table = read_table(path, of="costs", header_score=_header_score, encoding=encoding, **limits)
    titles = table.header.cells if table.header else []
    columns = _columns(titles, column, table.file)

    def read(cells: list[str]) -> Any:
        if table.delimiter and len(cells) > len(titles):
            raise BadInput(f"The row has {len(cells)} cells and the header {len(titles)}.")
        return _edge_and_cost([cells[at] if at < len(cells) else "" for at in columns])

    return _by_edge(table.read_rows(read))


def _header_score(cells: list[str]) -> int:
    return 3 * {cell.lower() for cell in cells}.issuperset(EDGE)


def _columns(titles: list[str], cost: str, source: object) -> list[int]:
    known = [title.lower() for title in titles]
    if missing := [title for title in (*EDGE, cost) if title.lower() not in known]:
        others = f" Or name one of {', '.join(titles)} with --cost-column." if missing == [cost] else ""
        raise BadInput(f"{source} has no column {' or '.join(missing)}. {ADVICE}{others}")
    return [known.index(title.lower()) for title in (*EDGE, cost)]


def _edge_and_cost(cells: list[str]) -> tuple[tuple[int, ...], float]:
    *edge, cost = cells
    try:
        named = tuple(int(cell.removesuffix(".0")) for cell in edge)
    except ValueError:
        raise BadInput(
            f"u, v and key are whole numbers, not {', '.join(edge)[:80]}. Has a spreadsheet rounded them?"
        ) from None
    try:
        return named, float(cost.replace(",", ".") or "nan")
    except ValueError:
        raise BadInput(f'"{cost[:80]}" is not a cost.') from None


def _by_edge(rows: list[tuple[tuple[int, ...], float]]) -> dict[tuple[int, ...], float]:
    costs: dict[tuple[int, ...], float] = {}
    for edge, cost in rows:
        if cost == cost and costs.setdefault(edge, cost) != cost:
            raise BadInput(f"Each street has one cost, but there are several for {edge}.")
    return costs
