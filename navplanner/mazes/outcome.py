"""How the search of a maze ends. Both outcomes know their maze, so either can be drawn or saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import fsum, inf
from typing import Any

from navplanner.errors import NoPath
from navplanner.mazes.grid import Cell, Grid
from navplanner.mazes.interpreted import GRID_ALGORITHMS, JPS, Found
from navplanner.mazes.jump_points import fill_jumps
from navplanner.mazes.problem import true_cost
from navplanner.search.solution import Labelled, Solution


@dataclass(frozen=True, slots=True, repr=False)
class MazeSolution(Solution):
    result_kind = "maze solution"
    algorithm: str
    maze: Any = field(compare=False)
    """With the start and goal of this search."""


class Blocked(NoPath):
    """Walls separate the start from the goal."""

    result_kind = "maze solution"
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


def maze_solution(found: Found, algorithm: str, maze: Any) -> MazeSolution:
    """A search's numbers, as cells and the names of moves. Raises Blocked."""
    grid = maze.grid
    explored = Labelled(found.explored, grid.cell)
    if not len(found.path):
        raise Blocked(explored, algorithm, maze)
    path = fill_jumps(grid, found.path) if GRID_ALGORITHMS[algorithm] is JPS else found.path
    actions = Labelled(range(len(path) - 1), lambda step: grid.move_names[path[step + 1] - path[step]])
    cost = _terrain_cost(grid, found) if grid.terrain else true_cost(found.cost)
    return MazeSolution(Labelled(path, grid.cell), actions, cost, explored, algorithm, maze)


def _terrain_cost(grid: Grid, found: Found) -> float:
    """Searches round all but whole costs, so those are added up afresh."""
    if grid.terrain and grid.terrain.is_whole and not grid.diagonal:
        return int(found.cost)
    moves = pairwise(map(int, found.path))
    return fsum(grid.move_cost(grid.move_names[there - here], there) for here, there in moves)
