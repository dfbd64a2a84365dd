"""Search a grid in the interpreter. compiled.py does the same through Numba."""

from math import inf
from typing import Any, NamedTuple

from navplanner.mazes.grid import Grid
from navplanner.mazes.jump_points import JumpProblem
from navplanner.mazes.problem import GridProblem, TerrainProblem, lattice_of, tariff_of
from navplanner.search.algorithms import ALGORITHMS, ALL_ALGORITHMS, Algorithm
from navplanner.search.loop import search
from navplanner.search.protocols import SearchProblem
from navplanner.search.tree import Tree

JPS = ALGORITHMS["astar"]._replace(title="JPS")
GRID_ALGORITHMS = {**ALL_ALGORITHMS, "jps": JPS}


class Found(NamedTuple):
    """A search's outcome, as lists or arrays of cell numbers. `path` is empty if there is none."""

    path: Any
    cost: float
    explored: Any


class Arrivals:
    """A tree's actions, read as if they were an array."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def __getitem__(self, state: int) -> int:
        return self.tree.reached[state].action


def _explore(grid: Grid, algorithm: Algorithm, start: int, goal: int) -> tuple[SearchProblem[int, int], Tree]:
    """The problem, and the tree that searching it leaves."""
    frontier = algorithm.frontier()
    tree = Tree(frontier.revises)
    steps = GridProblem(lattice_of(grid), start, goal, algorithm.uses_estimate)
    problem: SearchProblem[int, int] = steps
    if algorithm is JPS:
        problem = JumpProblem(steps, Arrivals(tree))
    elif tariff := tariff_of(grid):
        problem = TerrainProblem(steps, tariff)
    frontier.push(tree.add(start, None, None, 0), 0, problem.estimate(start))
    search(problem, frontier, tree)
    return problem, tree


def find_interpreted(grid: Grid, algorithm: Algorithm, start: int, goal: int) -> Found:
    _, tree = _explore(grid, algorithm, start, goal)
    if goal not in tree.reached:
        return Found((), inf, tree.explored)
    node = tree.reached[goal]
    return Found([step.state for step in node.path()], node.cost, tree.explored)


def explored_ranks(grid: Grid, algorithm: Algorithm, start: int, goal: int) -> dict[int, float]:
    problem, tree = _explore(grid, algorithm, start, goal)
    if algorithm.order != "priority":
        arrivals = {cell: position for position, cell in enumerate(tree.reached)}
        return {cell: arrivals[cell] for cell in tree.explored}
    ranks = {cell: algorithm.rank(tree.reached[cell].cost, problem.estimate(cell)) for cell in tree.explored}
    scale = tariff.scale if (tariff := tariff_of(grid)) else 1
    return ranks if scale == 1 else {cell: rank / scale for cell, rank in ranks.items()}
