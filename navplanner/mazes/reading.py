"""Tell which form a maze comes in, and hand it to that form's reader."""

import re
from functools import partial
from pathlib import Path

from navplanner.errors import BadInput
from navplanner.mazes.alphabet import Legend
from navplanner.mazes.characters import read_characters
from navplanner.mazes.grid import MAX_CELLS, check_size
from navplanner.mazes.header import read_below_header
from navplanner.mazes.layout import Layout, drawing_layout, split_lines
from navplanner.mazes.lists import is_list, list_lines
from navplanner.mazes.micromouse import is_micromouse, read_micromouse
from navplanner.mazes.source import Reading
from navplanner.mazes.tables import find_delimiter, table_layout
from navplanner.support.files import FilePath, file_text, readable_file

MAX_TEXT_BYTES = 5 * MAX_CELLS
MAX_ARRAY_BYTES = 8 * MAX_CELLS + 4096
IMAGE_SUFFIXES = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".pbm", ".pgm", ".tif", ".tiff")

FENCE = "```"
FENCE_LINE = re.compile(rf"^{FENCE}\w*[ \r]*$", re.MULTILINE)
MOVING_AI_HEADER = re.compile(
    r"[\s\ufeff]*type +\w+\s+height +([0-9]{1,9})\s+width +([0-9]{1,9})\s+map\s", re.IGNORECASE
)
MOVING_AI_FLOORS, MOVING_AI_WALLS = set(".GS"), set("@OTW")


def read_file(path: FilePath, legend: Legend) -> Reading:
    suffix = Path(path).suffix.lower()
    if suffix == ".npy":
        from navplanner.mazes.arrays import read_npy

        return read_npy(readable_file(path, what="maze", max_bytes=MAX_ARRAY_BYTES))
    file = readable_file(path, what="maze", max_bytes=MAX_TEXT_BYTES)
    if suffix in IMAGE_SUFFIXES:
        from navplanner.mazes.images import read_image

        if legend.named:
            raise BadInput("An image has no characters to name. Its dark pixels are the walls.")
        return read_image(file)
    return read_text(file_text(file), legend)


def read_text(text: str, legend: Legend) -> Reading:
    if FENCE in text and "`" not in legend.named:
        text = FENCE_LINE.sub("", text)
    if header := MOVING_AI_HEADER.match(text):
        return _read_moving_ai(text[header.end() :], legend, height=int(header[1]), width=int(header[2]))
    if "[" not in legend.named and is_list(text):
        lines, delimiter, ends = list_lines(text)
        layout = table_layout(lines, delimiter, legend) if delimiter else drawing_layout(lines, legend)
        reading = read_characters(layout, legend)
        return reading._replace(ends=ends.over(reading.ends))
    lines = split_lines(text)
    if not legend.named and is_micromouse(lines):
        return read_micromouse(lines)
    return read_below_header(lines, partial(_layout, legend=legend), partial(read_characters, legend=legend))


def _layout(lines: list[str], legend: Legend) -> Layout:
    delimiter = find_delimiter(lines, cell_characters=legend.named)
    return table_layout(lines, delimiter, legend) if delimiter else drawing_layout(lines, legend)


def _read_moving_ai(body: str, legend: Legend, *, height: int, width: int) -> Reading:
    check_size(height, width)
    lines = [line for line in map(str.strip, split_lines(body)) if line]
    if len(lines) != height or set(map(len, lines)) != {width}:
        raise BadInput(f"The map is cut short or damaged: its header promises {height} rows of {width} cells.")
    walls, floors = ("".join(usual - set(legend.named)) for usual in (MOVING_AI_WALLS, MOVING_AI_FLOORS))
    return read_characters(Layout(lines, width), legend._replace(wall=legend.wall + walls, open=legend.open + floors))
