"""Micromouse mazes, in the text form of github.com/micromouseonline/mazefiles: posts are o, and walls --- and |."""

import re
from math import inf

from navplanner.mazes.alphabet import BLANK, Legend
from navplanner.mazes.characters import read_characters
from navplanner.mazes.layout import Layout, common_width
from navplanner.mazes.source import Ends, Reading

TOP_WALL = re.compile(r"\s*o(?:---o)++\s*")
HALF_A_SQUARE = 0.5
"""The wall or gap between two squares is a cell too. At this cost for each, a path's cost counts squares."""
LEGEND = Legend("", "", {**dict.fromkeys("o-|", inf), BLANK: HALF_A_SQUARE})


def is_micromouse(lines: list[str]) -> bool:
    return TOP_WALL.fullmatch(next(line for line in lines if line.strip())) is not None


def read_micromouse(lines: list[str]) -> Reading:
    """Without marks, the contest's rules hold: from the bottom left square to any in the centre."""
    rows = {number: row for number, row in enumerate(map(str.strip, lines), 1) if row}
    layout = Layout(list(rows.values()), common_width({number: len(row[::2]) for number, row in rows.items()}), step=2)
    reading = read_characters(layout, LEGEND)
    height, width = layout.shape
    centre = [(row, column) for row in _middle(height) for column in _middle(width)]
    terrain = reading.terrain and reading.terrain.levelled(HALF_A_SQUARE)
    return reading._replace(terrain=terrain, ends=reading.ends.over(Ends((height - 2, 1), centre)))


def _middle(cells: int) -> list[int]:
    """Squares lie at odd positions."""
    half = cells // 2
    return [half] if half % 2 else [half - 1, half + 1]
