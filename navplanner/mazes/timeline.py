"""When each cell joined the frontier and when it left, worked out from the order of exploration."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from navplanner.mazes.grid import Cell
from navplanner.mazes.maze import Maze
from navplanner.support.arrays import Ints

NEVER = np.iinfo(np.int32).max
SKIP_NEIGHBOURS = ("jps", "iddfs", "idastar")
"""These do not push every neighbour of a cell, so their frontier is left out."""


def timeline(maze: Maze, algorithm: Any, explored: Sequence[Cell]) -> tuple[Ints, Ints]:
    """The steps that reached and that explored each cell, in the maze's shape: positions in `explored`, or NEVER."""
    grid = maze.grid
    numbers = np.asarray(grid.numbers(explored), np.int32)
    explored_at = np.full(len(grid.floor), NEVER, np.int32)
    np.minimum.at(explored_at, numbers, np.arange(len(numbers), dtype=np.int32))  # some searches come back
    reached_at = explored_at.copy()
    if algorithm not in SKIP_NEIGHBOURS:
        stopped = explored and (explored[-1] in maze.goals or algorithm == "bidirectional")
        expanded = numbers[:-1] if stopped else numbers
        exits = np.frombuffer(grid.exits, np.uint8)[expanded]
        for direction, offset in enumerate(grid.offsets[: grid.directions]):
            steps = np.flatnonzero(exits >> direction & 1).astype(np.int32)
            np.minimum.at(reached_at, expanded[steps] + offset, steps)
    return grid.shaped(reached_at), grid.shaped(explored_at)
