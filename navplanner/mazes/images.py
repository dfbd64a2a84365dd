"""A maze as a black-and-white image. Dark is wall."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from navplanner.errors import BadInput
from navplanner.mazes.grid import Cell, check_size
from navplanner.mazes.source import Ends, Reading

FORMATS = ("PNG", "GIF", "BMP", "JPEG", "PPM", "TIFF")
HALF_BRIGHT = 128
COLOURED_SPREAD = 96
"""Between a pixel's brightest and darkest channel."""


def read_image(file: Path) -> Reading:
    walls = _one_pixel_a_cell(_without_margin(_dark_pixels(file)))
    gaps = _gaps_in_border(walls)
    ends = Ends(gaps[0], gaps[1:]) if len(gaps) == 2 else Ends()
    return Reading([row.tobytes() for row in ~walls], ends=ends)


def _dark_pixels(file: Path) -> Any:
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(file, formats=FORMATS) as image,
        ):
            check_size(image.height, image.width)
            on_paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    except BadInput:
        raise
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise BadInput(f"{file} cannot be read as an image: {error}") from None
    channels = [np.asarray(channel) for channel in on_paper.split()[:3]]
    brightest, darkest = np.maximum.reduce(channels), np.minimum.reduce(channels)
    dark = brightest < HALF_BRIGHT
    # A little colour marks the ends or a path. More may be the walls.
    if 4 * np.count_nonzero(brightest - darkest > COLOURED_SPREAD) > np.count_nonzero(dark) or dark.all():
        raise BadInput(f"{file} is not black and white. Save it with black walls on white.")
    if not dark.any() and brightest.min() != brightest.max():
        raise BadInput(f"{file} has no dark pixels. Save it with black walls on white.")
    return dark


def _without_margin(walls: Any) -> Any:
    """Paper around an outer wall would be a way round the maze."""
    if not walls.any():
        return walls
    rows, columns = (np.flatnonzero(walls.any(axis=axis)) for axis in (1, 0))
    inside = walls[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    is_walled = all(side.mean() > 0.5 for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1]))
    return inside if is_walled and not inside.all() else walls


def _one_pixel_a_cell(walls: Any) -> Any:
    """Undo an enlargement, in which every cell is a square of the same size."""
    row_edges = np.flatnonzero((walls[1:] != walls[:-1]).any(axis=1)) + 1
    column_edges = np.flatnonzero((walls[:, 1:] != walls[:, :-1]).any(axis=0)) + 1
    if not (len(row_edges) and len(column_edges)):
        return walls
    side = np.gcd.reduce([*row_edges, *column_edges, *walls.shape])
    return walls[::side, ::side]


def _gaps_in_border(walls: Any) -> list[Cell]:
    """The middle of each gap in an outer wall, in reading order."""
    height, width = walls.shape
    down, across = np.arange(height - 1), np.arange(width - 1)
    rows = np.concatenate([0 * across, down, 0 * across + height - 1, height - 1 - down])
    columns = np.concatenate([across, 0 * down + width - 1, width - 1 - across, 0 * down])
    ring = walls[rows, columns]
    if 2 * ring.sum() <= len(ring):
        return []
    first_wall = ring.argmax()  # so that no gap wraps around
    edges = np.flatnonzero(np.diff(np.roll(ring, -first_wall), append=True)).reshape(-1, 2)
    middles = (first_wall + (edges.sum(axis=1) + 1) // 2) % len(ring)
    return sorted(zip(rows[middles].tolist(), columns[middles].tolist(), strict=True))
