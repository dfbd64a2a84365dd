"""What every reader of mazes gives."""

from collections.abc import Sequence
from typing import NamedTuple

from navplanner.mazes.alphabet import Alphabet
from navplanner.mazes.grid import Cell
from navplanner.mazes.layout import Layout
from navplanner.mazes.terrain import Terrain


class Source(NamedTuple):
    """The text that a maze was read from, and the ends that are marked in it."""

    layout: Layout
    alphabet: Alphabet
    starts: Sequence[Cell] = ()
    goals: Sequence[Cell] = ()


class Reading(NamedTuple):
    rows: Sequence[bytes]
    """1 is an open cell and 0 a wall."""
    source: Source | None = None
    terrain: Terrain | None = None
