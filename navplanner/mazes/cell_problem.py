"""A maze as a problem in the user's own terms, for every search that the compiled engines lack."""

from collections.abc import Iterator, Sequence
from math import inf

from navplanner.errors import NoPath
from navplanner.mazes.grid import MOVES, Cell, Grid
from navplanner.mazes.interpreted import Found
from navplanner.mazes.problem import GridProblem, TerrainProblem, lattice_of, tariff_of
from navplanner.search.algorithms import Algorithm
from navplanner.search.estimates import OwnHeuristic, as_estimate
from navplanner.search.frontiers import Frontier
from navplanner.search.solve import search_problem

DIRECTIONS = {move: direction for direction, move in enumerate(MOVES)}
MOVE_NAMES = {step: move for move, step in MOVES.items()}


class CellProblem:
    """A state is a cell and an action is the name of a move. Costs and estimates are those of the numbered problem."""

    def __init__(self, grid: Grid, start: Cell, goals: Sequence[Cell], heuristic: OwnHeuristic | None) -> None:
        self.grid, self.initial, self.goals = grid, start, goals
        self.is_goal = set(goals).__contains__
        self.estimate = self._nearest_goal if heuristic is None else as_estimate(heuristic, goals)
        tariff, lattice = tariff_of(grid), lattice_of(grid)
        plain = [GridProblem(lattice, grid.number(start), grid.number(goal), True) for goal in goals]
        self.by_goal = [TerrainProblem(steps, tariff) if tariff else steps for steps in plain]
        self.scale = tariff.scale if tariff else 1

    def actions(self, cell: Cell) -> Iterator[str]:
        return iter(self.grid.moves_from(cell))

    def predecessors(self, cell: Cell) -> Iterator[tuple[Cell, str]]:
        for before in self.grid.moves_from(cell).values():
            yield before, MOVE_NAMES[cell[0] - before[0], cell[1] - before[1]]

    def result(self, cell: Cell, move: str) -> Cell:
        down, across = MOVES[move]
        return cell[0] + down, cell[1] + across

    def action_cost(self, cell: Cell, move: str, next_cell: Cell) -> float:
        number = self.grid.number
        return self._unscaled(self.by_goal[0].action_cost(number(cell), DIRECTIONS[move], number(next_cell)))

    def _nearest_goal(self, cell: Cell) -> float:
        number = self.grid.number(cell)
        return self._unscaled(min(problem.estimate(number) for problem in self.by_goal))

    def _unscaled(self, cost: float) -> float:
        return cost if self.scale == 1 else cost / self.scale


def find_by_cells(problem: CellProblem, chosen: Algorithm | Frontier, max_states: int | None) -> Found:
    numbers = problem.grid.numbers
    try:
        solution = search_problem(problem, chosen, max_states=max_states)
    except NoPath as failure:
        return Found((), inf, numbers(failure.explored))
    return Found(numbers(solution.states), solution.cost, numbers(solution.explored))
