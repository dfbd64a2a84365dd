"""Text, Moving AI maps and arrays, read as rows of cells."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from navplanner.errors import BadInput
from navplanner.mazes.alphabet import Alphabet, read_alphabet
from navplanner.mazes.grid import MAX_CELLS, Cell, check_size
from navplanner.mazes.layout import Layout, drawing_layout, split_lines
from navplanner.mazes.tables import find_delimiter, table_layout
from navplanner.support.files import FilePath, file_text, readable_file

MAX_TEXT_BYTES = 5 * MAX_CELLS
MAX_ARRAY_BYTES = 8 * MAX_CELLS + 4096
MAX_MARKS_LISTED = 5

MOVING_AI_HEADER = re.compile(
    r"[\s\ufeff]*type +\w+\s+height +([0-9]{1,9})\s+width +([0-9]{1,9})\s+map\s", re.IGNORECASE
)
MOVING_AI_FLOORS, MOVING_AI_WALLS = set(".GS"), set("@OTW")


class Source(NamedTuple):
    """The text that a maze was read from."""

    layout: Layout
    alphabet: Alphabet
    starts: Sequence[Cell] = ()
    goals: Sequence[Cell] = ()


Reading = tuple[Sequence[bytes], Source | None]
"""The rows, in which 1 is an open cell and 0 a wall, and their text if there was any."""


def read_file(path: FilePath, *, wall: str, open: str) -> Reading:
    if Path(path).suffix.lower() == ".npy":
        return read_array(_load_array(readable_file(path, what="maze", max_bytes=MAX_ARRAY_BYTES)))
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
    return floor, Source(layout, alphabet, marked(alphabet.starts), marked(alphabet.goals))


def _moving_ai_layout(body: str, *, height: int, width: int) -> Layout:
    check_size(height, width)
    lines = [line for line in map(str.strip, split_lines(body)) if line]
    if len(lines) != height or set(map(len, lines)) != {width}:
        raise BadInput(f"The map is cut short or damaged: its header promises {height} rows of {width} cells.")
    return Layout(lines, width)


def _load_array(file: Path) -> Any:
    import numpy as np

    try:
        return np.lib.format.open_memmap(file, mode="r")
    except Exception as error:  # a damaged header is parsed as Python, which can raise nearly anything
        raise BadInput(f"{file} is not a whole NumPy array of numbers: {error}") from None


def read_array(walls: Any) -> Reading:
    import numpy as np

    try:
        array = np.asarray(walls)
    except ValueError:
        raise BadInput("The rows of the array differ in length.") from None
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise BadInput(f"A maze is a 2-D array of booleans or numbers, not {array.dtype} of shape {array.shape}.")
    check_size(*array.shape)
    is_open = array == 0
    wall_value = array.flat[is_open.argmin()]
    if not (known := is_open | (array == wall_value)).all():
        raise BadInput(
            "An array must hold 0 for open cells and one other number for walls, but this also holds "
            f"{array.flat[known.argmin()]}. Pass a condition instead, such as array > 0."
        )
    return [row.tobytes() for row in is_open], None
