"""How the search of a maze ends. Both outcomes know their maze, so either can be drawn or saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any

from navplanner.errors import NoPath
from navplanner.mazes.grid import Cell
from navplanner.search.solution import Solution


@dataclass(frozen=True, slots=True, repr=False)
class MazeSolution(Solution):
    algorithm: str
    maze: Any = field(compare=False)
    """With the start and goal of this search."""


class Blocked(NoPath):
    """Walls separate the start from the goal."""

    states: Sequence[Cell] = ()
    actions: Sequence[str] = ()
    cost = inf

    def __init__(self, explored: Sequence[Cell], algorithm: str, maze: Any) -> None:
        super().__init__(f"There is no path from {maze.start} to {maze.goal}.", explored)
        self.algorithm = algorithm
        self.maze = maze

    def __reduce__(self) -> tuple[Any, ...]:
        return Blocked, (self.explored, self.algorithm, self.maze)


Outcome = MazeSolution | Blocked
