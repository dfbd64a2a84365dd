"""What every reader of mazes gives."""

from collections.abc import Sequence
from typing import NamedTuple

from navplanner.mazes.alphabet import Alphabet
from navplanner.mazes.grid import Cell
from navplanner.mazes.layout import Layout
from navplanner.mazes.terrain import Terrain


class Source(NamedTuple):
    """The text that a maze was read from, and the cells in it that are marked as ends."""

    layout: Layout
    alphabet: Alphabet
    marked: Sequence[Cell] = ()


class Ends(NamedTuple):
    """The start and goals that a file gives. A doubt says why it is unclear, which matters unless the user chooses."""

    start: Cell | None = None
    goals: Sequence[Cell] = ()
    start_doubt: str = ""
    goal_doubt: str = ""

    def over(self, other: "Ends") -> "Ends":
        """With `other` for whichever end these lack."""
        first = self if self.start or self.start_doubt else other
        last = self if self.goals or self.goal_doubt else other
        return Ends(first.start, last.goals, first.start_doubt, last.goal_doubt)


class Reading(NamedTuple):
    rows: Sequence[bytes]
    """1 is an open cell and 0 a wall."""
    source: Source | None = None
    terrain: Terrain | None = None
    ends: Ends = Ends()
