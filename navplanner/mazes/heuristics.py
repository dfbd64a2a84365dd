"""The heuristics that a maze knows by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from navplanner.errors import choose
from navplanner.mazes.grid import Cell, Grid
from navplanner.mazes.problem import SEARCH_DIAGONAL
from navplanner.search.heuristics import euclidean, manhattan, octile

DISTANCES: dict[str, Callable[[float, float], float]] = {
    "manhattan": manhattan,
    "euclidean": euclidean,
    "octile": partial(octile, diagonal_cost=SEARCH_DIAGONAL),
    "zero": manhattan,
}


@dataclass(frozen=True)
class ScaledDistance:
    distance: Callable[[float, float], float]
    scale: float

    def __call__(self, cell: Cell, goal: Cell) -> float:
        return self.scale * self.distance(cell[0] - goal[0], cell[1] - goal[1])


def named_heuristic(name: str, grid: Grid) -> ScaledDistance:
    """As on a graph, it is scaled by the least that a move costs for its distance, so that it never overestimates."""
    distance = choose("heuristic", name, DISTANCES)
    least = 0 if name == "zero" else grid.terrain.least if grid.terrain else 1
    return ScaledDistance(distance, least * (min(SEARCH_DIAGONAL / distance(1, 1), 1) if grid.diagonal else 1))
