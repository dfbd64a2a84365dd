"""Text, Moving AI maps and arrays, read as rows of cells."""

import re
from itertools import islice
from pathlib import Path

from navplanner.errors import BadInput
from navplanner.mazes.alphabet import read_alphabet
from navplanner.mazes.grid import MAX_CELLS, Cell, check_size
from navplanner.mazes.layout import Layout, drawing_layout, split_lines
from navplanner.mazes.source import Reading, Source
from navplanner.mazes.tables import find_delimiter, table_layout
from navplanner.support.files import FilePath, file_text, readable_file

MAX_TEXT_BYTES = 5 * MAX_CELLS
MAX_ARRAY_BYTES = 8 * MAX_CELLS + 4096
MAX_MARKS_LISTED = 5

MOVING_AI_HEADER = re.compile(
    r"[\s\ufeff]*type +\w+\s+height +([0-9]{1,9})\s+width +([0-9]{1,9})\s+map\s", re.IGNORECASE
)
MOVING_AI_FLOORS, MOVING_AI_WALLS = set(".GS"), set("@OTW")


def read_file(path: FilePath, *, wall: str, open: str) -> Reading:
    if Path(path).suffix.lower() == ".npy":
        from navplanner.mazes.arrays import read_npy

        return read_npy(readable_file(path, what="maze", max_bytes=MAX_ARRAY_BYTES))
    return read_text(file_text(readable_file(path, what="maze", max_bytes=MAX_TEXT_BYTES)), wall=wall, open=open)


def read_text(text: str, *, wall: str, open: str) -> Reading:
    if header := MOVING_AI_HEADER.match(text):
        layout = _moving_ai_layout(text[header.end() :], height=int(header[1]), width=int(header[2]))
        wall, open = wall + "".join(MOVING_AI_WALLS - set(open)), open + "".join(MOVING_AI_FLOORS - set(wall))
    else:
        lines = split_lines(text)
        delimiter = find_delimiter(lines, cell_characters=wall + open)
        layout = table_layout(lines, delimiter) if delimiter else drawing_layout(lines, wall=wall, open=open)
    rows = layout.rows()
    cells = "".join(rows)
    found = set(cells)
    alphabet = read_alphabet(found, wall=wall, open=open)
    is_open = {ord(character): int(character not in alphabet.walls) for character in found}

    def marked(marks: set[str]) -> list[Cell]:
        matches = re.finditer(f"[{''.join(marks)}]", cells) if marks else iter(())
        return [divmod(match.start(), layout.width) for match in islice(matches, MAX_MARKS_LISTED)]

    floor = [row.translate(is_open).encode() for row in rows]
    return Reading(floor, Source(layout, alphabet, marked(alphabet.starts), marked(alphabet.goals)))


def _moving_ai_layout(body: str, *, height: int, width: int) -> Layout:
    check_size(height, width)
    lines = [line for line in map(str.strip, split_lines(body)) if line]
    if len(lines) != height or set(map(len, lines)) != {width}:
        raise BadInput(f"The map is cut short or damaged: its header promises {height} rows of {width} cells.")
    return Layout(lines, width)
