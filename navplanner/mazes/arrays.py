"""Arrays of walls or of costs, read as rows of cells."""

from array import array
from pathlib import Path
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.mazes.grid import check_size
from navplanner.mazes.source import Reading
from navplanner.mazes.terrain import MAX_COST, MIN_COST, Terrain, checked_cost, common_denominator, fits_a_byte


def read_npy(file: Path) -> Reading:
    try:
        cells = np.lib.format.open_memmap(file, mode="r")
    except Exception as error:  # a damaged header is parsed as Python, which can raise nearly anything
        raise BadInput(f"{file} is not a whole NumPy array of numbers: {error}") from None
    cells = _table_of_numbers(cells)
    # Without a 0 there would be no open cell.
    return read_costs(cells) if cells.all() else read_walls(cells)


def read_walls(walls: Any) -> Reading:
    cells = _table_of_numbers(walls)
    is_open = cells == 0
    wall_value = cells.flat[is_open.argmin()]
    if not (known := is_open | (cells == wall_value)).all():
        raise BadInput(
            "An array must hold 0 for open cells and one other number for walls, but this also holds "
            f"{cells.flat[known.argmin()]}. If the numbers are costs, use Maze.from_costs, with inf at each wall. "
            "If not, give Maze.from_array a condition that is true at the walls."
        )
    return Reading([row.tobytes() for row in is_open])


def read_costs(given: Any) -> Reading:
    cells = _table_of_numbers(given)
    if cells.dtype == bool:
        raise BadInput("Costs are numbers. For an array that is true at each wall, use Maze.from_array.")
    precision = np.float32 if cells.dtype == np.float32 else float  # in which 1.2 is as near to 1.2 as can be
    cells = cells.astype(float)
    if np.ma.is_masked(given):
        cells[given.mask] = np.inf
    is_open = cells != np.inf
    if not (valid := ~is_open | (cells == 0) | ((cells >= MIN_COST) & (cells <= MAX_COST))).all():
        cell = divmod(int(valid.argmin()), cells.shape[1])
        checked_cost(float(cells[cell]), f"Cell {cell}")
    rows, costs = [row.tobytes() for row in is_open], cells[is_open]
    if not costs.size:
        return Reading(rows)
    cells[~is_open] = 1
    packed = cells.astype(np.uint8).tobytes() if fits_a_byte(costs).all() else array("d", cells.tobytes())
    least_positive = float(costs.min(where=costs > 0, initial=MAX_COST))
    least, most = float(costs.min()), float(costs.max())
    denominator = common_denominator(
        most, lambda parts: ((np.rint(costs * parts) / parts).astype(precision) == costs).all()
    )
    return Reading(rows, terrain=Terrain(packed, least, least_positive, most, denominator))


def _table_of_numbers(given: Any) -> Any:
    try:
        cells = np.asarray(given)
    except ValueError:
        raise BadInput("The rows of the array differ in length.") from None
    if cells.ndim != 2 or cells.dtype.kind not in "biuf":
        raise BadInput(f"A maze is a 2-D array of booleans or numbers, not {cells.dtype} of shape {cells.shape}.")
    check_size(*cells.shape)
    return cells
