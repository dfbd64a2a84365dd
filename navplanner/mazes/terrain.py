"""What it costs to enter each cell of a maze, without NumPy."""

from array import array
from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from navplanner.errors import BadInput

MAX_BYTE_COST = 255
# Within these, no sum or ratio of costs can overflow.
MIN_COST, MAX_COST = 1e-100, 1e100
DENOMINATORS = 2, 3, 4, 10, 100
MAX_NUMERATOR = 2**20


class Terrain(NamedTuple):
    costs: "bytes | array[float]"
    """By cell, with any positive cost at a wall. Bytes if every cost fits one, which allows a faster search."""
    least: float
    least_positive: float
    most: float
    denominator: int = 0
    """What makes every cost whole, as 10 does for tenths, or 0 if nothing small does."""

    @property
    def is_whole(self) -> bool:
        return isinstance(self.costs, bytes)

    def levelled(self, cost: float) -> "Terrain":
        """With every cell at one cost."""
        return Terrain(array("d", [cost]) * len(self.costs), cost, cost, cost)

    def padded(self, width: int) -> "Terrain":
        """From costs row by row, to costs by the numbers that a Grid gives its cells."""
        wall: Any = b"\1" if self.is_whole else array("d", [1])
        costs: Any = bytearray() if self.is_whole else array("d")
        costs += wall * (width + 2)
        for first in range(0, len(self.costs), width):
            costs += self.costs[first : first + width] + wall
        costs += wall * (width + 1)
        return self._replace(costs=bytes(costs) if self.is_whole else costs)


def checked_cost(cost: Any, owner: str) -> float:
    try:
        if cost in (0, inf) or MIN_COST <= cost <= MAX_COST:
            return float(cost)
    except (TypeError, ValueError):
        pass
    raise BadInput(f"{owner} costs {cost!r}. A cost is 0, a number from {MIN_COST} to {MAX_COST}, or inf for a wall.")


def fits_a_byte(cost: Any) -> Any:
    """Of a number, or of each in an array."""
    return (cost <= MAX_BYTE_COST) & (cost % 1 == 0)


def common_denominator(most: float, suits_every_cost: Callable[[int], Any]) -> int:
    return next((each for each in DENOMINATORS if most * each <= MAX_NUMERATOR and suits_every_cost(each)), 0)
