"""The edges in a text file: one to a line, as two nodes and perhaps a cost."""

import re
from ast import literal_eval
from pathlib import Path
from typing import NamedTuple

from navplanner.errors import BadInput
from navplanner.graphs.typed_tables import holds_numbers, is_number, typed_rows, uncommented
from navplanner.support.delimited import Row, naming

END_TITLES = (
    ("from", "to"), ("source", "target"), ("source", "destination"), ("origin", "destination"), ("src", "dst"),
    ("start", "end"), ("tail", "head"), ("node1", "node2"), ("city1", "city2"), ("fromnode", "tonode"),
)  # fmt: skip
COST_TITLES = ("weight", "cost", "distance", "length")
# "A -> B: 5", "A -- B 5" and "A - B = 5". A lone hyphen needs its spaces, since names have hyphens too.
DRAWN = re.compile(r"(.+?)(<-+>|↔|-+>|→|--| - )(.+?)(?:\s*[:=,]\s*(\S+)|\s+(-?[\d.,]+))?")
NETWORKX = re.compile(r"(\S+) (\S+) (\{.*\})")


class Edge(NamedTuple):
    line: int
    tail: str
    head: str
    cost: str | None
    """As written."""
    one_way: bool | None = None
    """None where the line does not say."""


def read_edges(file: Path, text: str, weight: str | None) -> list[Edge]:
    text = uncommented(text)
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise BadInput(f"{file} lists no edges. Write one to a line, as in: Arad, Sibiu, 140")
    if all(NETWORKX.fullmatch(line) for _, line in lines):
        return [_networkx_edge(file, *line, weight) for line in lines]
    if 2 * sum(_is_drawn(line) for _, line in lines) > len(lines) and not weight:
        return [_drawn_edge(file, *line) for line in lines]
    return _table_edges(file, typed_rows(file, text), weight)


def _is_drawn(line: str) -> bool:
    match = DRAWN.fullmatch(line) if len(line) < 300 else None
    return match is not None and not re.search("[\t;|,]", match[1] + match[3])


def _drawn_edge(file: Path, number: int, line: str) -> Edge:
    with naming(file, number):
        if not (_is_drawn(line) and (match := DRAWN.fullmatch(line))):
            raise BadInput("Expected an edge like the others, as in: Arad -> Sibiu: 140")
    tail, link, head, labelled, bare = match.groups()
    one_way = link[0] != "<" and link[-1] in ">→"
    return Edge(number, tail.strip(' "'), head.strip(' "'), labelled or bare, one_way)


def _networkx_edge(file: Path, number: int, line: str, weight: str | None) -> Edge:
    tail, head, written = line.split(" ", 2)
    with naming(file, number):
        try:
            attributes = dict(literal_eval(written))
        except (ValueError, SyntaxError, TypeError, RecursionError):
            raise BadInput(f"Cannot read the attributes {written:.60}.") from None
        title = _cost_title(list(map(str, attributes)), weight)
    return Edge(number, tail, head, None if title is None else str(attributes.get(title)))


def _table_edges(file: Path, rows: list[Row], weight: str | None) -> list[Edge]:
    if not rows:
        return []
    titles = rows[0].cells
    with naming(file, rows[0].line):
        if ends := _header_ends(rows):
            others = {at: title for at, title in enumerate(titles) if at not in ends}
            numeric = [title for at, title in others.items() if holds_numbers(rows[1:], at)]
            title = _cost_title(numeric if numeric and not weight else list(others.values()), weight)
            cost_at, width, rows = None if title is None else titles.index(title), len(titles), rows[1:]
        elif weight:
            raise BadInput(f"There is no header to find {weight!r} in. Start the file with: from,to,{weight}")
        else:
            ends, cost_at, width, rows = (0, 1), 2, 3, _without_counts(rows)

    def edge(row: Row) -> Edge:
        cells = row.cells + [""] * width
        with naming(file, row.line):
            if len(row.cells) > width or not all(cells[at] for at in ends):
                raise BadInput(
                    "Expected two nodes and a cost, as in: Arad,Sibiu,140. "
                    "Put a name that holds the separator in double quotes."
                )
        return Edge(row.line, cells[ends[0]], cells[ends[1]], None if cost_at is None else cells[cost_at] or None)

    return list(map(edge, rows))


def _without_counts(rows: list[Row]) -> list[Row]:
    """Courses often put the numbers of nodes and of edges on the first line."""
    first, *edges = rows
    if len(first.cells) != 2 or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in first.cells):
        return rows
    node_count, edge_count = map(int, first.cells)
    if edge_count != len(edges) or node_count < len({node for row in edges for node in row.cells[:2]}) or not edges:
        return rows
    if all(len(row.cells) > 2 for row in edges):
        return edges
    raise BadInput(
        f"This may be an edge, or the counts of {node_count} nodes and {edge_count} edges. "
        "If it is the counts, delete it. If it is an edge, put a header above it that names from and to."
    )


def _header_ends(rows: list[Row]) -> tuple[int, int] | None:
    """The columns of the two nodes, if the first row is a header."""
    titles = [re.sub(r"[\s_]", "", cell.lower()) for cell in rows[0].cells]
    for tail, head in END_TITLES:
        # Nodes may be called "start" and "end" too, but then a cost follows or they come again.
        if tail in titles and head in titles and not any(map(is_number, titles)):
            named = {rows[0].cells[titles.index(tail)], rows[0].cells[titles.index(head)]}
            if not any(named.intersection(row.cells) for row in rows[1:]):
                return titles.index(tail), titles.index(head)
    is_titled = len(titles) > 2 and not any(re.match(r"[-+.]?\d", title) for title in titles)
    return (0, 1) if is_titled and len(rows) > 1 and any(map(is_number, rows[1].cells[2:])) else None


def _cost_title(titles: list[str], weight: str | None) -> str | None:
    listed = ", ".join(map(repr, titles)) or "none"
    if weight:
        if weight not in titles:
            raise BadInput(f"The edges have no {weight!r}. They have: {listed}.")
        return weight
    usual = next((title for name in COST_TITLES for title in titles if title.lower() == name), None)
    if usual is None and len(titles) > 1:
        raise BadInput(f"Which is the cost: {listed}? Choose with --weight NAME (weight= in Python).")
    return usual or next(iter(titles), None)
