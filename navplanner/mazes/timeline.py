"""When each cell joined the frontier and when it left, worked out from the order of exploration."""

from collections.abc import Sequence

import numpy as np

from navplanner.mazes.grid import Cell
from navplanner.mazes.maze import Maze
from navplanner.support.arrays import Ints

NEVER = np.iinfo(np.int32).max


def timeline(maze: Maze, algorithm: str | None, explored: Sequence[Cell]) -> tuple[Ints, Ints]:
    """The steps that reached and that explored each cell, in the maze's shape: positions in `explored`, or NEVER."""
    grid = maze.grid
    numbers = np.asarray(grid.numbers(explored), np.int32)
    explored_at = np.full(len(grid.floor), NEVER, np.int32)
    explored_at[numbers] = np.arange(len(numbers), dtype=np.int32)
    reached_at = explored_at.copy()
    if algorithm != "jps":  # its successors are not its neighbours, so its frontier is left out
        expanded = numbers[:-1] if explored and explored[-1] == maze.goal else numbers
        exits = np.frombuffer(grid.exits, np.uint8)[expanded]
        for direction, offset in enumerate(grid.offsets[: grid.directions]):
            steps = np.flatnonzero(exits >> direction & 1).astype(np.int32)
            np.minimum.at(reached_at, expanded[steps] + offset, steps)
    return grid.shaped(reached_at), grid.shaped(explored_at)
