"""Jump point search: A* with another successor function. The same source runs interpreted and compiled.

An open area holds many shortest paths that differ only in the order of their moves. This keeps the one that
sweeps first: moves diagonally or, where there are no diagonal moves, vertically. Such a path turns only
beside the corner of a wall or in line with one, so the search jumps from one of those cells to the next.
After Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", 2011.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from navplanner.mazes.grid import STRAIGHT, Grid
from navplanner.mazes.problem import GridProblem
from navplanner.search.protocols import SearchFrontier, SearchTree

# Sets of directions have a bit for each, like Grid.exits.
VERTICAL, HORIZONTAL = 0b0101, 0b1010


class JumpProblem(NamedTuple):
    """An action is still a direction, but it runs on to the next jump point."""

    steps: GridProblem
    arrivals: Any
    """For each state reached, the action that reached it."""

    def actions(self, state: int) -> range:
        return self.steps.actions(state)

    def result(self, state: int, action: int) -> int:
        if not self.directions_on(state) >> action & 1:
            return state
        return self.sweep_from(state, action) if self.is_sweep(action) else self.scan_from(state, action)

    def action_cost(self, state: int, action: int, next_state: int) -> float:
        if next_state == state:
            return inf
        moves = (next_state - state) // self.steps.lattice.offsets[action]
        return moves * self.steps.action_cost(state, action, next_state)

    def is_goal(self, state: int) -> bool:
        return self.steps.is_goal(state)

    def estimate(self, state: int) -> float:
        return self.steps.estimate(state)

    def seed(self, frontier: SearchFrontier[int], tree: SearchTree[int, int, int]) -> None:
        self.steps.seed(frontier, tree)

    def is_sweep(self, direction: int) -> bool:
        return direction >= STRAIGHT if self.steps.lattice.directions > STRAIGHT else direction % 2 == 0

    def branches_of(self, sweep: int) -> tuple[int, int]:
        """The two directions that are scanned from every cell of a sweep."""
        return (sweep if sweep >= STRAIGHT else sweep - 1) % STRAIGHT, (sweep + 1) % STRAIGHT

    def forced_turns(self, cell: int, direction: int) -> int:
        """The sides that are open at `cell` and were walled one move before."""
        exits, before = self.steps.lattice.exits, cell - self.steps.lattice.offsets[direction]
        return exits[cell] & ~exits[before] & (VERTICAL if direction % 2 else HORIZONTAL)

    def directions_on(self, cell: int) -> int:
        """The directions in which a path that we keep can leave `cell`."""
        if cell == self.steps.start:
            return self.steps.lattice.exits[cell]
        arrival = self.arrivals[cell]
        if self.is_sweep(arrival):
            one, other = self.branches_of(arrival)
            return 1 << arrival | 1 << one | 1 << other
        straight = 1 << arrival | self.forced_turns(cell, arrival)
        between = straight & (straight >> 1 | straight << STRAIGHT - 1)
        return straight | between << STRAIGHT

    def scan_from(self, origin: int, direction: int) -> int:
        """The first cell in a straight line that is the goal or has a forced turn, or else `origin`."""
        cell = origin
        while self.steps.lattice.exits[cell] >> direction & 1:
            cell += self.steps.lattice.offsets[direction]
            if self.is_goal(cell) or self.forced_turns(cell, direction):
                return cell
        return origin

    def sweep_from(self, origin: int, direction: int) -> int:
        """The first cell that is the goal or from which a scan finds something, or else `origin`."""
        one, other = self.branches_of(direction)
        cell = origin
        while self.steps.lattice.exits[cell] >> direction & 1:
            cell += self.steps.lattice.offsets[direction]
            if self.is_goal(cell) or self.scan_from(cell, one) != cell or self.scan_from(cell, other) != cell:
                return cell
        return origin


def fill_jumps(grid: Grid, jump_points: Sequence[int]) -> list[int]:
    """Every cell of the path through `jump_points`."""
    cells: list[int] = []
    for here, there in pairwise(map(int, jump_points)):
        (row, column), (next_row, next_column) = grid.cell(here), grid.cell(there)
        moves = max(abs(next_row - row), abs(next_column - column))
        cells += range(here, there, (there - here) // moves)
    return [*cells, int(jump_points[-1])]
