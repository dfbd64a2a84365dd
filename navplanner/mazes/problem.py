"""A grid as a search problem. The same source runs interpreted and compiled."""

from typing import Any, NamedTuple

from navplanner.mazes.grid import STRAIGHT
from navplanner.search.heuristics import DIAGONAL, manhattan

# Searches count a diagonal move as √2 rounded to a whole number of ticks. Their sums are then exact,
# so two orders of the same moves tie, and rounding never reopens a cell.
TICKS = 2**27
DIAGONAL_TICKS = round(DIAGONAL * TICKS)
SEARCH_DIAGONAL = DIAGONAL_TICKS / TICKS
TICKS_TO_DIAGONALS = pow(DIAGONAL_TICKS, -1, TICKS)


def true_cost(cost: float) -> float:
    """A search's cost with the rounding undone. Only diagonal moves leave a fraction, so it tells their count."""
    diagonals = int(cost * TICKS) * TICKS_TO_DIAGONALS % TICKS
    straight = round(cost - diagonals * SEARCH_DIAGONAL)
    return straight + diagonals * DIAGONAL if diagonals else straight


class GridProblem(NamedTuple):
    """A state is the number of a cell and an action is a direction."""

    exits: Any
    offsets: Any
    stride: int
    directions: int
    start: int
    goal: int
    informed: bool
    """Whether to estimate at all."""
    diagonal_cost: float
    """2 where there are no diagonal moves: one across and one down."""

    def actions(self, state: int) -> range:
        return range(self.directions)

    def result(self, state: int, action: int) -> int:
        """Walking into a wall leads nowhere new, so the search drops it."""
        return state + self.offsets[action] if self.exits[state] >> action & 1 else state

    def action_cost(self, state: int, action: int, next_state: int) -> float:
        return 1 if action < STRAIGHT else self.diagonal_cost

    def is_goal(self, state: int) -> bool:
        return state == self.goal

    def estimate(self, state: int) -> float:
        return self.cost_without_walls(state, self.goal) if self.informed else 0

    def cost_without_walls(self, cell: int, other: int) -> float:
        """Manhattan distance, or octile distance where there are diagonal moves."""
        down = abs(cell // self.stride - other // self.stride)
        across = abs(cell % self.stride - other % self.stride)
        return manhattan(across, down) - (2 - self.diagonal_cost) * min(across, down)

    def seed(self, frontier: Any, tree: Any) -> None:
        frontier.push(tree.add(self.start, -1, 0, 0), 0, self.estimate(self.start))
