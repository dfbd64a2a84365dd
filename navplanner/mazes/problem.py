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
TO_WHOLE, TO_TICKS = 2.0**52, 2.0**52 / TICKS
"""Adding these to a float leaves it no bits for less than 1, or for less than a tick."""


def true_cost(cost: float) -> float:
    """A search's cost with the rounding undone. Its fraction tells how many of the moves were diagonal."""
    diagonals = int(cost * TICKS) * TICKS_TO_DIAGONALS % TICKS
    straight = round(cost - diagonals * SEARCH_DIAGONAL)
    return straight + diagonals * DIAGONAL if diagonals else straight


class Lattice(NamedTuple):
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


def lattice_of(grid: Grid) -> Lattice:
    shift = (len(grid.floor) * grid.stride).bit_length()
    reciprocal = (1 << shift) // grid.stride + 1
    return Lattice(grid.exits, grid.offsets, grid.directions, SEARCH_DIAGONAL, inf, grid.stride, reciprocal, shift)


class GridProblem(NamedTuple):
    """A state is the number of a cell and an action is a direction."""

    lattice: Lattice
    start: int
    goal: int
    informed: bool
    """Whether to estimate at all."""

    def actions(self, state: int) -> range:
        return range(self.lattice.directions)

    def result(self, state: int, action: int) -> int:
        return state + self.lattice.offsets[action]

    def action_cost(self, state: int, action: int, next_state: int) -> float:
        if not self.lattice.exits[state] >> action & 1:
            return self.lattice.wall_cost
        return 1 if action < STRAIGHT else self.lattice.diagonal_cost

    def is_goal(self, state: int) -> bool:
        return state == self.goal

    def estimate(self, state: int) -> float:
        if not self.informed:
            return 0
        down = self.row_of(state) - self.row_of(self.goal)
        across = state - self.goal - down * self.lattice.stride
        if self.lattice.directions == STRAIGHT:
            return manhattan(across, down)
        return octile(across, down, self.lattice.diagonal_cost)

    def row_of(self, cell: int) -> int:
        return cell * self.lattice.reciprocal >> self.lattice.shift

    def seed(self, frontier: SearchFrontier[int], tree: SearchTree[int, int, int]) -> None:
        frontier.push(tree.add(self.start, -1, 0, 0), 0, self.estimate(self.start))


class Tariff(NamedTuple):
    """What a search reads of a terrain. It counts in units of 1 / scale, in which `least` is a whole number."""

    costs: Any
    least: float
    scale: float
    rounder: float

    def charge(self, length: Any, entered: Any) -> Any:
        """For a move, or for arrays of them."""
        return length * self.costs[entered] * self.scale + self.rounder - self.rounder


def tariff_of(grid: Grid) -> Tariff | None:
    if (terrain := grid.terrain) is None:
        return None
    if terrain.is_whole:
        return Tariff(terrain.costs, int(terrain.least), 1, 0)
    if terrain.denominator and not grid.diagonal:
        return Tariff(terrain.costs, round(terrain.least * terrain.denominator), terrain.denominator, TO_WHOLE)
    return Tariff(terrain.costs, int(terrain.least > 0), 1 / terrain.least_positive, TO_TICKS)


class TerrainProblem(NamedTuple):
    """A move costs its length times the cell that it enters. The estimate takes every cell for the cheapest."""

    steps: GridProblem
    tariff: Tariff

    def actions(self, state: int) -> range:
        return self.steps.actions(state)

    def result(self, state: int, action: int) -> int:
        return self.steps.result(state, action)

    def action_cost(self, state: int, action: int, next_state: int) -> float:
        length = self.steps.action_cost(state, action, next_state)
        return length if length == inf else self.tariff.charge(length, next_state)

    def is_goal(self, state: int) -> bool:
        return self.steps.is_goal(state)

    def estimate(self, state: int) -> float:
        return self.steps.estimate(state) * self.tariff.least

    def seed(self, frontier: SearchFrontier[int], tree: SearchTree[int, int, int]) -> None:
        frontier.push(tree.add(self.steps.start, -1, 0, 0), 0, self.estimate(self.steps.start))
