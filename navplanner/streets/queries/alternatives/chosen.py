"""The routes chosen so far, and the candidate for the next. They are numbered from 0, for the best."""

from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, wide
from navplanner.streets.routing.tracing import Path
from navplanner.support.arrays import Floats, Ints, Longs

MOST_ROUTES = 3
MOST_SHARED = 0.7


class Chosen(NamedTuple):
    """By route. Their arcs are the rows of another array, since a pinned one cannot be sliced."""

    first_state: Longs
    arc_count: Longs
    start_fraction: Floats
    end_fraction: Floats
    metres: Floats

    @staticmethod
    def allocate() -> "Chosen":
        return Chosen(*np.zeros((2, MOST_ROUTES), np.int64), *np.zeros((3, MOST_ROUTES)))

    def copy_out(self, arcs: Ints, number: int) -> Path:
        own = arcs[number, : self.arc_count.item(number)].copy()
        return Path(
            self.first_state.item(number), self.start_fraction.item(number), own, self.end_fraction.item(number)
        )


@inlined
def store(chosen: Chosen, number: int, path: Path) -> None:
    """All but its arcs."""
    chosen.first_state[number], chosen.arc_count[number] = path.first_state, len(path.arcs)
    chosen.start_fraction[number], chosen.end_fraction[number] = path.start_fraction, path.end_fraction


@inlined
def path_of(chosen: Chosen, arcs: Ints, number: int) -> Path:
    own = arcs[number][: chosen.arc_count[number]]
    return Path(wide(chosen.first_state[number]), chosen.start_fraction[number], own, chosen.end_fraction[number])
