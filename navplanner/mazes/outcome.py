"""How the search of a maze ends. Both outcomes know their maze, so either can be drawn or saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import fsum, inf
from typing import Any

from navplanner.errors import NoPath
from navplanner.mazes.grid import Cell, Grid
from navplanner.mazes.interpreted import Found
from navplanner.mazes.jump_points import fill_jumps
from navplanner.mazes.problem import true_cost
from navplanner.mazes.terrain import Terrain
from navplanner.search.solution import Labelled, Solution
from navplanner.support.display import Displayed


@dataclass(frozen=True, slots=True, repr=False)
class MazeSolution(Solution, Displayed):
    result_kind = "maze solution"
    algorithm: Any
    """Its name, or an unused copy of the user's frontier."""
    maze: Any = field(compare=False)
    """With the start, goals and heuristic of this search."""


class Blocked(NoPath, Displayed):
    """Walls separate the start from the goal."""

    result_kind = "maze solution"
    states: Sequence[Cell] = ()
    actions: Sequence[str] = ()
    cost = inf

    def __init__(self, explored: Sequence[Cell], algorithm: Any, maze: Any) -> None:
        goal = f"any of the {len(maze.goals)} goals" if len(maze.goals) > 1 else maze.goal
        super().__init__(f"There is no path from {maze.start} to {goal}.", explored)
        self.algorithm = algorithm
        self.maze = maze

    def __reduce__(self) -> tuple[Any, ...]:
        return Blocked, (self.explored, self.algorithm, self.maze)


Outcome = MazeSolution | Blocked


def maze_solution(found: Found, algorithm: Any, maze: Any, *, jumps: bool = False) -> MazeSolution:
    """A search's numbers, as cells and the names of moves. Raises Blocked."""
    grid = maze.grid
    explored = Labelled(found.explored, grid.cell)
    if not len(found.path):
        raise Blocked(explored, algorithm, maze)
    path = fill_jumps(grid, found.path) if jumps else found.path
    if len(maze.goals) > 1:
        maze = replace(maze, goal=grid.cell(path[-1]))
    actions = Labelled(range(len(path) - 1), lambda step: grid.move_names[path[step + 1] - path[step]])
    cost = _terrain_cost(grid, grid.terrain, found) if grid.terrain else true_cost(found.cost)
    return MazeSolution(Labelled(path, grid.cell), actions, cost, explored, algorithm, maze)


def _terrain_cost(grid: Grid, terrain: Terrain, found: Found) -> float:
    """Searches round all but whole costs, so those are added up afresh."""
    if terrain.is_whole and not grid.diagonal:
        return int(found.cost)
    if not grid.diagonal and not isinstance(found.path, list):  # from a compiled search, so perhaps long
        import numpy as np

        return fsum(np.asarray(memoryview(terrain.costs)).take(found.path[1:]).data)
    moves = pairwise(map(int, found.path))
    return fsum(grid.move_cost(grid.move_names[there - here], there) for here, there in moves)
