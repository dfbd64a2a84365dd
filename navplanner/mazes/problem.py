"""A grid as a search problem. The same source runs interpreted and compiled."""

from math import inf
from typing import Any, NamedTuple

from navplanner.mazes.grid import STRAIGHT, Grid
from navplanner.search.heuristics import DIAGONAL, manhattan, octile
from navplanner.search.protocols import SearchFrontier, SearchTree

# Searches count a diagonal move as √2 rounded to a whole number of ticks. Their sums are then exact,
# so two orders of the same moves tie, and rounding never reopens a cell.
TICKS = 2**27
DIAGONAL_TICKS = round(DIAGONAL * TICKS)
SEARCH_DIAGONAL = DIAGONAL_TICKS / TICKS
TICKS_TO_DIAGONALS = pow(DIAGONAL_TICKS, -1, TICKS)


def true_cost(cost: float) -> float:
    """A search's cost with the rounding undone. Its fraction tells how many of the moves were diagonal."""
    diagonals = int(cost * TICKS) * TICKS_TO_DIAGONALS % TICKS
    straight = round(cost - diagonals * SEARCH_DIAGONAL)
    return straight + diagonals * DIAGONAL if diagonals else straight


class Terrain(NamedTuple):
    """What a search reads of a grid."""

    exits: Any
    offsets: Any
    directions: int
    diagonal_cost: float
    wall_cost: float
    stride: int
    reciprocal: int
    shift: int
    """number * reciprocal >> shift is number // stride. Dividing would take a third of a compiled search."""


def terrain_of(grid: Grid) -> Terrain:
    shift = (len(grid.floor) * grid.stride).bit_length()
    reciprocal = (1 << shift) // grid.stride + 1
    return Terrain(grid.exits, grid.offsets, grid.directions, SEARCH_DIAGONAL, inf, grid.stride, reciprocal, shift)


class GridProblem(NamedTuple):
    """A state is the number of a cell and an action is a direction."""

    terrain: Terrain
    start: int
    goal: int
    informed: bool
    """Whether to estimate at all."""

    def actions(self, state: int) -> range:
        return range(self.terrain.directions)

    def result(self, state: int, action: int) -> int:
        return state + self.terrain.offsets[action]

    def action_cost(self, state: int, action: int, next_state: int) -> float:
        if not self.terrain.exits[state] >> action & 1:
            return self.terrain.wall_cost
        return 1 if action < STRAIGHT else self.terrain.diagonal_cost

    def is_goal(self, state: int) -> bool:
        return state == self.goal

    def estimate(self, state: int) -> float:
        if not self.informed:
            return 0
        down = self.row_of(state) - self.row_of(self.goal)
        across = state - self.goal - down * self.terrain.stride
        if self.terrain.directions == STRAIGHT:
            return manhattan(across, down)
        return octile(across, down, self.terrain.diagonal_cost)

    def row_of(self, cell: int) -> int:
        return cell * self.terrain.reciprocal >> self.terrain.shift

    def seed(self, frontier: SearchFrontier[int], tree: SearchTree[int, int, int]) -> None:
        frontier.push(tree.add(self.start, -1, 0, 0), 0, self.estimate(self.start))
