"""Find the cells in a maze's text, and remember where they stand so that it can be printed as it came."""

import re
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from navplanner.errors import BadInput
from navplanner.mazes.alphabet import BLANK, GOALS, STARTS, Legend
from navplanner.mazes.grid import MAX_CELLS, MAX_SIDE, check_size

MIN_INDENT = 4
MIN_EMPTY_LINES = 3
MIN_TITLE_LETTERS = 2
WORD = re.compile(r"(?<![^\s#/\"])[^\W\d_]{4}")
SPACED_NEIGHBOURS = re.compile(f"[^ {STARTS}{GOALS}] [^ {STARTS}{GOALS}]")


class Layout(NamedTuple):
    """Cell (row, column) is lines[row * line_step][position(column)], or blank if the line is shorter."""

    lines: Sequence[str]
    width: int
    line_step: int = 1
    indent: int = 0
    step: int = 1
    numbers: Sequence[float] = ()
    """The cost of each cell that is a NUMBER, in reading order."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(range(0, len(self.lines), self.line_step)), self.width

    def position(self, column: int) -> int:
        return self.indent + column * self.step

    def rows(self) -> list[str]:
        """One character for each cell."""
        lines = self.lines[:: self.line_step]
        check_size(len(lines), self.width)
        return [line[self.indent :: self.step][: self.width].ljust(self.width) for line in lines]


def split_lines(text: str) -> list[str]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", BLANK)
    if not text or text.isspace():
        raise BadInput("The maze is empty.")
    if (count := text.count("\n")) > MAX_SIDE:
        raise BadInput(f"The maze has {count:,} lines. The limit is {MAX_SIDE:,}.")
    return text.split("\n")


def drawing_layout(lines: list[str], legend: Legend) -> Layout:
    written = [line for line in map(str.strip, lines) if line]
    lines = [line.strip("\t") for line in lines]
    # At least every other character is a cell, so a far larger text is refused unread.
    if (longest := max(map(len, written))) * len(written) > 2 * (MAX_CELLS + MAX_SIDE):
        check_size(len(written), longest)
    _refuse_titles(lines, written, legend)
    if BLANK in legend.wall or BLANK in legend.terrain:
        return _drawn_with_blanks(lines, step=1)
    visible_floor = legend.shows_floor(written)
    if visible_floor and not any(BLANK in line for line in written):
        return _drawn_in_full(lines, step=1)
    if visible_floor and all(_is_spaced(line) and BLANK not in line[::2] for line in written):
        return _drawn_in_full(lines, step=2)
    indent = _indent(lines)
    spaced = all(_is_spaced(line[indent:]) for line in lines) and any(map(SPACED_NEIGHBOURS.search, written))
    return _drawn_with_blanks(lines, step=2 if spaced else 1)


def _refuse_titles(lines: list[str], written: list[str], legend: Legend) -> None:
    """Under --wall, words above or below would be an open row, and so a way round the maze."""
    for line in (written[0], written[-1]) if len(written) > 1 else ():
        letters = set(filter(str.isalpha, line)) - set(STARTS + GOALS + legend.named)
        own = [letter for letter in letters if 2 * sum(letter in row for row in written) <= len(written)]
        if len(own) >= MIN_TITLE_LETTERS and WORD.search(line):
            number = [line.strip() for line in lines].index(line) + 1
            raise BadInput(
                f"Line {number}, {line[:40]!r}, looks like words and not a row of the maze. "
                "Delete it, or name its letters with --wall, --open or --terrain."
            )


def _is_spaced(line: str) -> bool:
    return not line[1::2].strip()


def _indent(lines: list[str]) -> int:
    return min(len(line) - len(line.lstrip()) for line in lines if line.strip())


def common_width(widths: dict[int, int]) -> int:
    """The one width of all the rows, which are keyed by line number."""
    width = median_low(widths.values())
    check_size(len(widths), width)
    for number, count in widths.items():
        if count != width:
            raise BadInput(f"Line {number} has {count} cells, but other rows of the maze have {width}.")
    return width


def _drawn_in_full(lines: list[str], *, step: int) -> Layout:
    """The floor has a character of its own, so white space means nothing."""
    rows = {number: row for number, row in enumerate(map(str.strip, lines), 1) if row}
    width = common_width({number: len(row[::step]) for number, row in rows.items()})
    return Layout(list(rows.values()), width, step=step)


def _drawn_with_blanks(lines: list[str], *, step: int) -> Layout:
    """Editors trim blanks, so short lines end in blank cells and an empty line is a row of them."""
    written = [number for number, line in enumerate(lines) if line.strip()]
    first, last = written[0], written[-1]
    # Stray spaces after a few lines must not open a corridor down the side.
    visible_length = max(len(lines[number].rstrip()) for number in written)
    length = max(visible_length, median_low(len(lines[number]) for number in written))

    gaps = lines[first + 1 : last : 2]
    all_blank = bool(gaps) and (last - first) % 2 == 0 and not any(map(str.strip, gaps))
    double_spaced = all_blank and (step > 1 or (len(gaps) >= MIN_EMPTY_LINES and not any(gaps)))
    line_step = 2 if double_spaced else 1

    # A line of spaces above or below is a row only if it is as long as the others.
    while first >= line_step and len(lines[first - line_step]) >= visible_length:
        first -= line_step
    while last + line_step < len(lines) and len(lines[last + line_step]) >= visible_length:
        last += line_step

    # A narrow margin, or one beside an edge that is mostly open, is part of the maze.
    indent = _indent(lines)
    edge = [lines[number][indent] for number in written]
    if indent < MIN_INDENT or 2 * edge.count(BLANK) >= len(edge) or len(edge) == 1:
        indent %= step
    return Layout(lines[first : last + 1], len(range(indent, length, step)), line_step, indent, step)
