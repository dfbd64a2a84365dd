"""The forms of a grid that need NumPy, networkx or Numba. Each is imported and built on first use."""

from functools import cached_property
from typing import Any

from navplanner.errors import BadInput
from navplanner.mazes.grid import Grid
from navplanner.mazes.interpreted import Found, find_interpreted
from navplanner.search.algorithms import Algorithm

GRADES = 9
MAX_GRAPH_CELLS = 1_100_000
"""networkx takes a few kilobytes for each."""
MAX_INTERPRETED_CELLS = 16_000
"""Up to here, a search takes far less time than importing Numba."""


class GridViews:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    @cached_property
    def walls(self) -> Any:
        import numpy as np

        walls = np.frombuffer(b"".join(self.grid.rows()), np.uint8).reshape(self.grid.height, -1) == 0
        walls.flags.writeable = False
        return walls

    @cached_property
    def costs(self) -> Any:
        grid = self.grid
        if grid.terrain is None:
            return None
        import numpy as np

        costs = np.where(self.walls, np.inf, grid.shaped(np.asarray(memoryview(grid.terrain.costs), float)))
        costs.flags.writeable = False
        return costs

    @cached_property
    def grades(self) -> Any:
        """Each cell's cost on a scale from 0, the cheapest and all walls, to GRADES - 1."""
        import numpy as np

        terrain = self.grid.terrain
        if terrain is None or terrain.least == terrain.most:
            return np.zeros(self.walls.shape, np.uint8)
        shares = np.where(self.walls, 0, (self.costs - terrain.least) / (terrain.most - terrain.least))
        # Only the cheapest cells get grade 0. The margin keeps rounding from raising an exact grade.
        return np.maximum(np.ceil(shares * (GRADES - 1) - 1e-9), shares > 0).astype(np.uint8)

    @cached_property
    def graph(self) -> Any:
        import networkx as nx

        grid = self.grid
        if (count := grid.floor.count(1)) > MAX_GRAPH_CELLS:
            raise BadInput(
                f"The maze has {count:,} open cells. "
                f"The limit for its networkx graph is {MAX_GRAPH_CELLS:,}; solve() needs no graph."
            )
        cells = [grid.cell(number) for number, is_open in enumerate(grid.floor) if is_open]
        graph = nx.DiGraph()
        graph.add_nodes_from(cells)
        graph.add_edges_from(
            (cell, neighbour, {"action": action, "weight": grid.move_cost(action, grid.number(neighbour))})
            for cell in cells
            for action, neighbour in grid.moves_from(cell).items()
        )
        return nx.freeze(graph)

    @cached_property
    def compiled(self) -> Any:
        from navplanner.mazes.compiled import CompiledGrid

        return CompiledGrid(self.grid)

    def find(self, algorithm: Algorithm, start: int, goal: int, compiled: bool | None) -> Found:
        if compiled is None:
            compiled = self.grid.height * self.grid.width > MAX_INTERPRETED_CELLS
        if compiled:
            return self.compiled.find(algorithm, start, goal)
        return find_interpreted(self.grid, algorithm, start, goal)

    def __reduce__(self) -> tuple[type, tuple[Grid]]:
        return GridViews, (self.grid,)
