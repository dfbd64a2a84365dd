"""The cells of a maze and the moves between them, without NumPy.

Searches number the cells row by row, inside a ring of extra walls, so that no move leaves the numbers.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import index
from typing import Any

from navplanner.errors import BadInput
from navplanner.mazes.terrain import Terrain
from navplanner.search.heuristics import DIAGONAL
from navplanner.search.solution import Labelled

Cell = tuple[int, int]
Goal = Cell | Iterable[Cell]

MAX_CELLS = 25_000_000
MAX_SIDE = 2_000_000
MAX_GOALS = 1_000

# Both kinds run clockwise, so diagonal 4 + d lies between the straight directions d and d + 1.
MOVES = {
    "up": (-1, 0),
    "right": (0, 1),
    "down": (1, 0),
    "left": (0, -1),
    "up-right": (-1, 1),
    "down-right": (1, 1),
    "down-left": (1, -1),
    "up-left": (-1, -1),
}
STRAIGHT = 4


def check_size(height: int, width: int) -> None:
    if height * width > MAX_CELLS or max(height, width) > MAX_SIDE:
        raise BadInput(
            f"The maze has {height:,} rows of {width:,} cells. "
            f"The limit is {MAX_CELLS:,} cells, and {MAX_SIDE:,} along a side."
        )
    if height * width == 0:
        raise BadInput("The maze is empty.")


class Grid:
    """`floor[number]` is 1 for an open cell. Bit d of `exits[number]` is set if direction d is open."""

    def __init__(self, rows: Sequence[bytes], terrain: Terrain | None = None, *, diagonal: bool) -> None:
        """Each row has a byte for each cell: 1 if it is open and 0 for a wall."""
        self.height, self.width = len(rows), len(rows[0])
        self.stride = self.width + 1
        self.origin = self.stride + 1
        self.diagonal = diagonal
        self.floor = b"\0".join([bytes(self.stride), *rows, bytes(self.stride)])
        self.terrain = terrain.padded(self.width) if terrain else None
        self.offsets = tuple(down * self.stride + across for down, across in MOVES.values())
        self.directions = len(MOVES) if diagonal else STRAIGHT
        self.move_names = dict(zip(self.offsets[: self.directions], MOVES, strict=False))
        self.exits = self._find_exits()

    def _find_exits(self) -> bytes:
        # As one long integer, the whole grid shifts by a move in a single operation.
        floor = int.from_bytes(self.floor, "little")
        straight: list[int] = []
        exits = 0
        for direction, offset in enumerate(self.offsets[: self.directions]):
            is_open = floor & (floor >> 8 * offset if offset > 0 else floor << -8 * offset)
            if direction < STRAIGHT:
                straight.append(is_open)
            else:  # no cutting corners
                is_open &= straight[direction % STRAIGHT] & straight[(direction + 1) % STRAIGHT]
            exits |= is_open << direction
        return exits.to_bytes(len(self.floor), "little")

    def cell(self, number: int) -> Cell:
        return divmod(number - self.origin, self.stride)

    def number(self, cell: Cell) -> int:
        return self.origin + cell[0] * self.stride + cell[1]

    def numbers(self, cells: Iterable[Cell]) -> Sequence[int]:
        if isinstance(cells, Labelled) and cells.label == self.cell:  # a graph numbers its nodes another way
            return cells.numbers
        return list(map(self.number, cells))

    def rows(self) -> Iterator[bytes]:
        firsts = range(self.origin, self.number((self.height, 0)), self.stride)
        return (self.floor[first : first + self.width] for first in firsts)

    def shaped(self, numbered: Any) -> Any:
        """A NumPy array by cell number, as one by row and column."""
        return numbered[self.origin : self.number((self.height, 0))].reshape(self.height, -1)[:, :-1]

    def moves_from(self, cell: Cell) -> dict[str, Cell]:
        exits = self.exits[self.number(cell)]
        return {
            name: (cell[0] + down, cell[1] + across)
            for direction, (name, (down, across)) in enumerate(MOVES.items())
            if exits >> direction & 1
        }

    def move_cost(self, move: str, entered: int) -> float:
        length = DIAGONAL if all(MOVES[move]) else 1
        return length * self.terrain.costs[entered] if self.terrain else length

    def inside(self, what: str, cell: Any) -> Cell:
        try:
            row, column = map(index, cell)
        except (TypeError, ValueError):
            raise BadInput(f"The {what} must be two whole numbers, (row, column), not {cell!r}.") from None
        if not (0 <= row < self.height and 0 <= column < self.width):
            raise BadInput(
                f"The {what} {row, column} is outside the maze. "
                f"Rows run from 0 to {self.height - 1} and columns from 0 to {self.width - 1}."
            )
        return row, column

    def open_cell(self, what: str, cell: Any) -> Cell:
        checked = self.inside(what, cell)
        if not self.floor[self.number(checked)]:
            raise BadInput(f"The {what} {checked} is a wall. A cell is (row, column), counted from 0.")
        return checked

    def open_goals(self, goal: Any) -> tuple[Cell, ...]:
        """From one cell, or a collection of them."""
        if type(goal) is tuple and goal and type(goal[0]) is int:  # the usual case, which must be quick
            return (self.open_cell("goal", goal),)
        parts = list(islice(goal, MAX_GOALS + 1)) if isinstance(goal, Iterable) else [None]
        if not parts or len(parts) > MAX_GOALS:
            raise BadInput(f"Give from 1 to {MAX_GOALS:,} goals.")
        is_one = isinstance(parts[0], str) or not isinstance(parts[0], Iterable)
        if is_one:
            return (self.open_cell("goal", parts if isinstance(goal, Iterator) else goal),)
        return tuple(dict.fromkeys(self.open_cell("goal", cell) for cell in parts))
