"""A maze: read it, solve it, compare algorithms on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from navplanner.errors import BadInput, choose
from navplanner.mazes.grid import Cell, Grid
from navplanner.mazes.interpreted import GRID_ALGORITHMS, JPS, explored_ranks
from navplanner.mazes.outcome import MazeSolution, maze_solution
from navplanner.mazes.reading import read_file, read_text
from navplanner.mazes.source import Reading, Source
from navplanner.mazes.views import GridViews
from navplanner.search.algorithms import ALGORITHMS, Algorithm
from navplanner.search.comparison import Comparison, compare
from navplanner.support.files import FilePath

MAX_RANKED_CELLS = 300_000


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Maze:
    """A grid of walls and open cells, made by `read`, `parse`, `from_array` or `from_costs`.

    A cell is (row, column), from 0. A maze never changes, and many threads may solve it at once.

    >>> maze = nav.Maze.parse("A#B\\n...")
    >>> maze.solve("bfs").actions
    ('down', 'right', 'right', 'up')
    >>> maze.compare(["greedy", "astar"])
    Comparison(greedy=4, astar=4)
    """

    result_kind = "maze"
    views: GridViews
    source: Source | None
    start: Cell | None
    goal: Cell | None

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        diagonal: bool = False,
        wall: str = "",
        open: str = "",
        start: Cell | None = None,
        goal: Cell | None = None,
    ) -> Self:
        """Read a maze from a file.

        Args:
            path: A drawing, a CSV table, a Moving AI map or a .npy array.
            diagonal: Allow diagonal moves. They cost √2, and cut no corners.
            wall: The characters that are walls, where that is not obvious.
            open: The characters that are floor, likewise.
            start: A cell, instead of the one marked A or S.
            goal: A cell, instead of the one marked B, G, E or F.
        """
        return cls._from_reading(read_file(path, wall=wall, open=open), diagonal, start, goal)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        diagonal: bool = False,
        wall: str = "",
        open: str = "",
        start: Cell | None = None,
        goal: Cell | None = None,
    ) -> Self:
        """As `read`, from a string with a line for each row."""
        if not isinstance(text, str):
            raise BadInput(f"A maze is one string, not {type(text).__name__}. Join its rows with line breaks.")
        return cls._from_reading(read_text(text, wall=wall, open=open), diagonal, start, goal)

    @classmethod
    def from_array(
        cls, walls: Any, *, diagonal: bool = False, start: Cell | None = None, goal: Cell | None = None
    ) -> Self:
        """As `read`, from a 2-D array that is true, or not zero, at each wall."""
        from navplanner.mazes.arrays import read_walls

        return cls._from_reading(read_walls(walls), diagonal, start, goal)

    @classmethod
    def from_costs(
        cls, costs: Any, *, diagonal: bool = False, start: Cell | None = None, goal: Cell | None = None
    ) -> Self:
        """As `read`, from a 2-D array of what it costs to enter each cell, with inf at each wall.

        >>> maze = nav.Maze.from_costs([[1, 9, 1], [1, 1, 1]], start=(0, 0), goal=(0, 2))
        >>> maze.compare(["bfs", "dijkstra"])
        Comparison(bfs=10, dijkstra=4)
        """
        from navplanner.mazes.arrays import read_costs

        return cls._from_reading(read_costs(costs), diagonal, start, goal)

    @classmethod
    def _from_reading(cls, reading: Reading, diagonal: bool, start: Cell | None, goal: Cell | None) -> Self:
        rows, source, terrain = reading
        if source:
            start = _only_mark("start", source.starts) if start is None else start
            goal = _only_mark("goal", source.goals) if goal is None else goal
        return cls(GridViews(Grid(rows, terrain, diagonal=diagonal)), source, None, None).between(start, goal)

    @property
    def grid(self) -> Grid:
        return self.views.grid

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        return self.grid.height, self.grid.width

    @property
    def diagonal(self) -> bool:
        return self.grid.diagonal

    @property
    def walls(self) -> Any:
        """A read-only NumPy array, true at each wall."""
        return self.views.walls

    @property
    def costs(self) -> Any:
        """A read-only NumPy array of what it costs to enter each cell, with inf at each wall. None without terrain."""
        return self.views.costs

    @property
    def graph(self) -> Any:
        """A frozen networkx DiGraph of the open cells. Each edge has an `action` and a `weight`."""
        return self.views.graph

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells one move away."""
        return list(self.grid.moves_from(self.grid.inside("cell", cell)).values())

    def between(self, start: Cell | None = None, goal: Cell | None = None) -> Self:
        """The same maze with another start, goal or both."""
        if start is None and goal is None:
            return self
        return type(self)(
            self.views,
            self.source,
            self.start if start is None else self.grid.open_cell("start", start),
            self.goal if goal is None else self.grid.open_cell("goal", goal),
        )

    def solve(
        self,
        algorithm: str = "astar",
        start: Cell | None = None,
        goal: Cell | None = None,
        *,
        compiled: bool | None = None,
    ) -> MazeSolution:
        """Search from the start to the goal.

        Args:
            algorithm: "dfs", "bfs", "dijkstra", "greedy", "astar", or "jps" for jump point search.
            start: A cell to leave from, instead of the maze's own.
            goal: A cell to reach, instead of the maze's own.
            compiled: Whether to run through Numba. By default only large mazes do. The result is the same.

        Raises:
            NoPath: Walls separate the two. It has `explored`, and can be drawn like a solution.
        """
        chosen, maze = self._algorithm(algorithm), self.between(start, goal)
        return maze_solution(self.views.find(chosen, *maze._end_numbers(), compiled), algorithm, maze)

    def compare(
        self, algorithms: Iterable[str] = ALGORITHMS, *, start: Cell | None = None, goal: Cell | None = None
    ) -> Comparison:
        """Time each of `algorithms`, as `solve` names them, and measure its path against the best."""
        maze = self.between(start, goal)
        return compare(maze.solve, algorithms, subject=maze, known=GRID_ALGORITHMS)

    def ranks(self, algorithm: str = "astar") -> dict[Cell, float]:
        """What the frontier ranked each explored cell by. For DFS and BFS, that is order of arrival."""
        grid = self.grid
        if grid.height * grid.width > MAX_RANKED_CELLS:
            raise BadInput(f"Costs can be shown for mazes of up to {MAX_RANKED_CELLS:,} cells.")
        ranks = explored_ranks(grid, self._algorithm(algorithm), *self._end_numbers())
        return {grid.cell(number): rank for number, rank in ranks.items()}

    def _algorithm(self, name: str) -> Algorithm:
        chosen = choose("algorithm", name, GRID_ALGORITHMS)
        if chosen is JPS and self.grid.terrain:
            raise BadInput("Jump point search needs a maze without terrain. Use astar.")
        return chosen

    def _end_numbers(self) -> tuple[int, int]:
        if self.start is None or self.goal is None:
            what, marks = ("start", "A or S") if self.start is None else ("goal", "B, G, E or F")
            raise BadInput(
                f"The maze has no {what}. Mark one with {marks}, "
                f"or pass --{what} ROW,COLUMN ({what}=(row, column) in Python)."
            )
        return self.grid.number(self.start), self.grid.number(self.goal)

    def __repr__(self) -> str:
        return f"Maze(shape={self.shape}, start={self.start}, goal={self.goal}, diagonal={self.diagonal})"


def _only_mark(what: str, marked: Sequence[Cell]) -> Cell | None:
    if len(marked) > 1:
        raise BadInput(
            f"The maze has more than one {what}, at {' and '.join(map(str, marked))}. "
            f"Keep one, or choose with --{what} ROW,COLUMN."
        )
    return marked[0] if marked else None
