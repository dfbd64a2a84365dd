"""A size line above a maze, perhaps followed by a start line and a goal line."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from statistics import median_low
from typing import NamedTuple

from navplanner.errors import BadInput
from navplanner.mazes.grid import Cell
from navplanner.mazes.layout import Layout
from navplanner.mazes.source import Ends, Reading

NUMBERS = r'[\s:=(\["]*([0-9]{1,7})(?:[\s,;x×"]+([0-9]{1,7}))?[\s,;)\]"]*'
HEADER_LINES = [re.compile(rf"(?i)\s*+(?:{label})?{NUMBERS}") for label in ("size", "start", "goal|end|finish")]
BOTH_ENDS = re.compile(r"\s*+(?:[0-9]{1,7}[\s,;]++){3}[0-9]{1,7}\s*+")
FIELD = re.compile(r"[^\s,;]+")


class Header(NamedTuple):
    size: tuple[int, ...]
    ends: list[tuple[int, ...]]
    line_count: int


def read_below_header(
    lines: list[str], lay_out: Callable[[list[str]], Layout], read: Callable[[Layout], Reading]
) -> Reading:
    """Numbers are a header only if the rest has that size, since they could as well be a row."""
    headers = list(_possible_headers(lines))
    written = [line for line in map(str.strip, lines) if line] if headers else []
    same_fields = len({len(FIELD.findall(line)) for line in written[:100]}) == 1
    if not headers or (same_fields and len(set(map(len, written))) == 1 and "x" not in written[0].lower()):
        return read(lay_out(lines))
    for header in headers:
        layout = lay_out([""] * header.line_count + lines[header.line_count :])  # errors keep their line numbers
        if layout.shape in (header.size, header.size[::-1]):
            reading = read(layout)
            return reading._replace(ends=reading.ends.over(_ends(header, reading)))
    first, is_one_number = written[0], len(FIELD.findall(written[0])) == 1
    could_be_a_row = len(first) >= median_low(map(len, written[1:])) if is_one_number else same_fields
    if could_be_a_row or set(first) <= set("1 "):
        return read(lay_out(lines))
    height, width = lay_out([""] * headers[0].line_count + lines[headers[0].line_count :]).shape
    raise BadInput(
        f"The first line, {first!r}, looks like a size, but the maze below has {height} rows of {width} cells. "
        "Mend the rows or that line."
    )


def _possible_headers(lines: list[str]) -> Iterator[Header]:
    """The longest first. Each leaves at least one line for the maze."""
    written = list(islice(((count, line) for count, line in enumerate(lines, 1) if line.strip()), 4))
    numbers: list[tuple[int, ...]] = []
    for pattern, (_, line) in zip(HEADER_LINES, written[:-1], strict=False):
        if not (match := pattern.fullmatch(line)):
            break
        numbers.append(tuple(int(number) for number in match.groups() if number))
    if not numbers:
        return
    size, counts = (numbers[0][0], numbers[0][-1]), list(map(len, numbers))
    if counts[1:] == [2, 2]:
        yield Header(size, numbers[1:], written[2][0])
    if len(written) > 2 and BOTH_ENDS.fullmatch(written[1][1]):
        ends = tuple(map(int, FIELD.findall(written[1][1])))
        yield Header(size, [ends[:2], ends[2:]], written[1][0])
    if counts[:2] == [1, 1]:
        yield Header(numbers[0] + numbers[1], [], written[1][0])
    yield Header(size, [], written[0][0])


def _ends(header: Header, reading: Reading) -> Ends:
    """Courses write row, column or x, y. The size line's order tells which, or else the walls may."""
    if not header.ends:
        return Ends()
    rows = reading.rows
    shape = len(rows), len(rows[0])

    def is_open(cell: Cell) -> bool:
        return cell[0] < shape[0] and cell[1] < shape[1] and rows[cell[0]][cell[1]] == 1

    (a, b), (c, d) = header.ends
    orders = [(header.size, ((a, b), (c, d))), (header.size[::-1], ((b, a), (d, c)))]
    fitting = list(dict.fromkeys(ends for size, ends in orders if size == shape and all(map(is_open, ends))))
    # Some courses give the width first and still give cells as row, column.
    fitting = fitting or list(dict.fromkeys(ends for _, ends in orders if all(map(is_open, ends))))
    if len(fitting) == 1:
        return Ends(fitting[0][0], [fitting[0][1]])
    if fitting:
        doubt = (
            "Cannot tell the order of the numbers in the start and goal lines. If they are row and column, pass "
            f"--start {a},{b} --goal {c},{d}. If they are x and y, pass --start {b},{a} --goal {d},{c}."
        )
    else:
        doubt = (
            f"The start and goal lines give {a, b} and {c, d}, which are not both open cells, counted from 0. "
            "Mend them, or pass --start and --goal as ROW,COLUMN."
        )
    return Ends(start_doubt=doubt, goal_doubt=doubt)
