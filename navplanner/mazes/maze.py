"""A maze: read it, solve it, compare algorithms on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from navplanner.errors import BadInput
from navplanner.mazes.alphabet import Legend
from navplanner.mazes.grid import Cell, Goal, Grid
from navplanner.mazes.heuristics import named_heuristic
from navplanner.mazes.interpreted import GRID_ALGORITHMS, JPS, explored_ranks
from navplanner.mazes.outcome import MazeSolution, maze_solution
from navplanner.mazes.reading import read_file, read_text
from navplanner.mazes.source import Reading, Source
from navplanner.mazes.views import GridViews
from navplanner.search.algorithms import ALGORITHMS, Algorithm, Strategy, algorithm_named
from navplanner.search.comparison import Comparison, Strategies, compare
from navplanner.search.copying import kept_for_showing, unused_copy
from navplanner.search.estimates import OwnHeuristic, takes_goal
from navplanner.search.frontiers import Frontier
from navplanner.search.solve import chosen_strategy, search_problem
from navplanner.support.display import Displayed
from navplanner.support.files import FilePath

MAX_RANKED_CELLS = 300_000


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Maze(Displayed):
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
    """Of several `goals` the first or, in a solution's maze, the one reached."""
    _goals: tuple[Cell, ...] = ()
    heuristic: OwnHeuristic | None = None
    """In the maze of a solution or a comparison, the user's own, so that the search can be shown again."""

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        diagonal: bool = False,
        wall: str = "",
        open: str = "",
        terrain: Mapping[str, float] | None = None,
        start: Cell | None = None,
        goal: Goal | None = None,
    ) -> Self:
        """Read a maze from a file.

        Args:
            path: A drawing, a table, a JSON or Python list, a Pacman, micromouse or Moving AI file, an image or .npy.
            diagonal: Allow diagonal moves. They cost √2, and cut no corners.
            wall: The characters that are walls, where that is not obvious.
            open: The characters that are floor, likewise.
            terrain: What it costs to enter a character's cells, as in {"~": 5}. Digits cost what they say.
            start: A cell, instead of the one marked A or S.
            goal: A cell or a list of them, instead of those marked B, G, E or F.
        """
        return cls._from_reading(read_file(path, Legend.checked(wall, open, terrain or {})), diagonal, start, goal)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        diagonal: bool = False,
        wall: str = "",
        open: str = "",
        terrain: Mapping[str, float] | None = None,
        start: Cell | None = None,
        goal: Goal | None = None,
    ) -> Self:
        """As `read`, from a string with a line for each row."""
        if not isinstance(text, str):
            raise BadInput(f"A maze is one string, not {type(text).__name__}. Join its rows with line breaks.")
        return cls._from_reading(read_text(text, Legend.checked(wall, open, terrain or {})), diagonal, start, goal)

    @classmethod
    def from_array(
        cls, walls: Any, *, diagonal: bool = False, start: Cell | None = None, goal: Goal | None = None
    ) -> Self:
        """As `read`, from a 2-D array that is true, or not zero, at each wall."""
        from navplanner.mazes.arrays import read_walls

        return cls._from_reading(read_walls(walls), diagonal, start, goal)

    @classmethod
    def from_costs(
        cls, costs: Any, *, diagonal: bool = False, start: Cell | None = None, goal: Goal | None = None
    ) -> Self:
        """As `read`, from a 2-D array of what it costs to enter each cell, with inf at each wall.

        >>> maze = nav.Maze.from_costs([[1, 9, 1], [1, 1, 1]], start=(0, 0), goal=(0, 2))
        >>> maze.compare(["bfs", "dijkstra"])
        Comparison(bfs=10, dijkstra=4)
        """
        from navplanner.mazes.arrays import read_costs

        return cls._from_reading(read_costs(costs), diagonal, start, goal)

    @classmethod
    def _from_reading(cls, reading: Reading, diagonal: bool, start: Cell | None, goal: Goal | None) -> Self:
        rows, source, terrain, ends = reading
        for given, doubt in ((start, ends.start_doubt), (goal, ends.goal_doubt)):
            if doubt and given is None:
                raise BadInput(doubt)
        maze = cls(GridViews(Grid(rows, terrain, diagonal=diagonal)), source, None, None)
        return maze.between(ends.start if start is None else start, ends.goals or None if goal is None else goal)

    @property
    def goals(self) -> tuple[Cell, ...]:
        """A search ends at any of them."""
        return self._goals or ((self.goal,) if self.goal else ())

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

    @property
    def problem(self) -> Any:
        """The maze as a `Problem`, whose states are cells and whose actions are the names of moves."""
        from navplanner.mazes.cell_problem import CellProblem

        return CellProblem(self.grid, self._ends()[0], self.goals, self.heuristic)

    @property
    def exact_algorithm(self) -> str:
        """The quickest that is sure to find the lowest cost. A heuristic of the user's may overestimate."""
        return "astar" if self.heuristic is None else "dijkstra"

    def between(self, start: Cell | None = None, goal: Goal | None = None) -> Self:
        """The same maze with another start, goal or both. `goal` may be a list of cells, of which any will do.

        Another goal keeps a named heuristic, or one of (cell, goal). A dict or a function of (cell) is left behind.
        """
        if start is None and goal is None:
            return self
        start = self.start if start is None else self.grid.open_cell("start", start)
        if goal is None:
            return type(self)(self.views, self.source, start, self.goal, self.goals, self.heuristic)
        goals = self.grid.open_goals(goal)
        keeps_heuristic = self.heuristic is None or goals == self.goals or takes_goal(self.heuristic)
        return type(self)(self.views, self.source, start, goals[0], goals, self.heuristic if keeps_heuristic else None)

    def solve(
        self,
        algorithm: Strategy = "astar",
        start: Cell | None = None,
        goal: Goal | None = None,
        *,
        heuristic: str | OwnHeuristic | None = None,
        max_states: int | None = None,
        compiled: bool | None = None,
    ) -> MazeSolution:
        """Search from the start to the goal.

        Args:
            algorithm: "dfs", "bfs", "dijkstra" or "ucs", "greedy", "astar", "wastar" or "wastar:1.5", "bidirectional",
                "iddfs", "idastar", "jps" for jump point search, or a new `Frontier`.
            start: A cell to leave from, instead of the maze's own.
            goal: A cell to reach, or a list of them, instead of the maze's own.
            heuristic: "manhattan", "euclidean", "octile" or "zero", a function of (cell, goal) or of (cell), or a
                dict by cell. The default is Manhattan, or octile with diagonal moves.
            max_states: How many cells to explore at most. Only "iddfs" and "idastar" have a default, of a million.
            compiled: Whether to run through Numba. By default only large mazes do. The result is the same.

        Raises:
            NoPath: Walls separate the two. It has `explored`, and can be drawn like a solution.
            GaveUp: The search reached `max_states`.

        >>> nav.Maze.parse("A.#\\n..B").solve("astar", heuristic=lambda cell, goal: abs(cell[1] - goal[1])).cost
        3
        """
        maze = self.between(start, goal).under(heuristic)
        chosen = maze._strategy(algorithm)
        if max_states is None and (numbered := maze._on_numbers(chosen)):
            return maze_solution(self.views.find(*numbered, compiled), algorithm, maze, jumps=chosen is JPS)
        if compiled or chosen is JPS:
            raise BadInput(
                "Jump point search and compiled searches take one goal, and no frontier, heuristic or max_states. "
                f"Only {', '.join(ALGORITHMS)} and jps can be compiled."
            )
        from navplanner.mazes.cell_problem import find_by_cells

        unused = kept_for_showing(algorithm)
        return maze_solution(find_by_cells(maze.problem, chosen, max_states), unused, maze)

    def compare(
        self,
        algorithms: Strategies = tuple(ALGORITHMS),
        *,
        start: Cell | None = None,
        goal: Goal | None = None,
        heuristic: str | OwnHeuristic | None = None,
        max_states: int | None = None,
    ) -> Comparison:
        """Time each of `algorithms`, and measure its path against the best.

        They are names and frontiers as for `solve`, or a dict of those by title.
        """
        maze = self.between(start, goal).under(heuristic)
        run = partial(maze.solve, max_states=max_states)
        return compare(run, algorithms, subject=maze, known=GRID_ALGORITHMS, exact=maze.exact_algorithm)

    def ranks(self, algorithm: Strategy = "astar", *, max_states: int | None = None) -> dict[Cell, float]:
        """What the frontier ranked each explored cell by. Where it has no number, that is order of arrival."""
        grid = self.grid
        if grid.height * grid.width > MAX_RANKED_CELLS:
            raise BadInput(f"Costs can be shown for mazes of up to {MAX_RANKED_CELLS:,} cells.")
        chosen = self._strategy(unused_copy(algorithm))
        if numbered := self._on_numbers(chosen):
            return {grid.cell(number): rank for number, rank in explored_ranks(grid, *numbered).items()}
        from navplanner.search.trace import record

        return record(partial(search_problem, self.problem, max_states=max_states), chosen).ranks()

    def under(self, heuristic: str | OwnHeuristic | None) -> Self:
        """The same maze with another heuristic, as `solve` takes it."""
        if isinstance(heuristic, str):
            heuristic = named_heuristic(heuristic, self.grid)
        return self if heuristic is None else replace(self, heuristic=heuristic)

    def _strategy(self, algorithm: Strategy) -> Algorithm | Frontier:
        chosen = (
            algorithm_named(algorithm, GRID_ALGORITHMS) if isinstance(algorithm, str) else chosen_strategy(algorithm)
        )
        if chosen is JPS and (self.grid.terrain or len(self.goals) > 1 or self.heuristic is not None):
            raise BadInput(
                "Jump point search needs a maze without terrain, one goal and the default heuristic. Use astar."
            )
        return chosen

    def _on_numbers(self, chosen: Algorithm | Frontier) -> tuple[Algorithm, int, int] | None:
        """The algorithm and its ends, if it can run on numbered cells. That is quicker, and can be compiled."""
        start, goal = self._ends()
        if not (isinstance(chosen, Algorithm) and chosen.is_basic and len(self.goals) == 1):
            return None
        if chosen.uses_estimate and self.heuristic is not None:
            return None
        return chosen, self.grid.number(start), self.grid.number(goal)

    def _ends(self) -> tuple[Cell, Cell]:
        if self.start is None or self.goal is None:
            what, marks = ("start", "A or S") if self.start is None else ("goal", "B, G, E or F")
            advice = f"Mark one with {marks}, or pass" if self.source else "Pass"
            raise BadInput(f"The maze has no {what}. {advice} --{what} ROW,COLUMN ({what}=(row, column) in Python).")
        return self.start, self.goal

    def __repr__(self) -> str:
        goal = f"goals={len(self.goals)}" if len(self.goals) > 1 else f"goal={self.goal}"
        return f"Maze(shape={self.shape}, start={self.start}, {goal}, diagonal={self.diagonal})"
