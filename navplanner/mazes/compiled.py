"""Search a grid through Numba, in the same order as interpreted.py."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic

from navplanner.mazes.grid import STRAIGHT, Grid
from navplanner.mazes.interpreted import JPS, Found
from navplanner.mazes.jump_points import JumpProblem
from navplanner.mazes.problem import SEARCH_DIAGONAL, GridProblem
from navplanner.mazes.step_tree import HIGHEST_BASE, UNREACHED, StepTree
from navplanner.runtime.arrays import Bytes, Ints, Longs
from navplanner.runtime.jit import inlined, kernel, with_methods
from navplanner.runtime.pinning import Pinned, unpin
from navplanner.runtime.threads import PerThread
from navplanner.search.algorithms import Algorithm
from navplanner.search.array_tree import ROOT
from navplanner.search.bucket_frontier import BucketFrontier
from navplanner.search.compiled import BY_COST, SearchWorkspace, frontier_code, run_search
from navplanner.search.heuristics import manhattan
from navplanner.search.loop import search

inlined(manhattan)
with_methods(GridProblem)
with_methods(JumpProblem)


class GridArrays(NamedTuple):
    exits: Bytes
    offsets: Longs
    stride: int
    directions: int


class GeneralSpace(NamedTuple):
    grid: GridArrays
    workspace: SearchWorkspace


class StepSpace(NamedTuple):
    grid: GridArrays
    labels: Ints
    explored: Ints
    nodes: Ints


@inlined
def _problem(grid: GridArrays, start: int, goal: int, informed: bool) -> GridProblem:
    diagonal_cost = SEARCH_DIAGONAL if grid.directions > STRAIGHT else 2.0
    return GridProblem(
        grid.exits, grid.offsets, grid.stride, grid.directions, start, goal, informed, diagonal_cost
    )


@inlined
def _write_path_backwards(workspace: SearchWorkspace, cell: int) -> int:
    """Once a search is over, its line of nodes is free to hold the path."""
    length = 0
    while cell != ROOT:
        workspace.line.nodes[length] = cell
        length, cell = length + 1, workspace.tree.parent[cell]
    return length


@kernel
def _search_cells(address: int, start: int, goal: int, informed: bool, frontier: int) -> int:
    grid, workspace = unpin(address, GeneralSpace)
    found = run_search(_problem(grid, start, goal, informed), workspace, frontier)
    return _write_path_backwards(workspace, goal) if found else 0


@kernel
def _search_jumps(address: int, start: int, goal: int) -> int:
    grid, workspace = unpin(address, GeneralSpace)
    problem = JumpProblem(_problem(grid, start, goal, True), workspace.tree.action)
    return _write_path_backwards(workspace, goal) if run_search(problem, workspace, BY_COST) else 0


@intrinsic
def _local_counters(typing_context: Any) -> Any:
    """Four zeros on the stack. No array can overlap them, so the compiler keeps them in registers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = context.get_value_type(types.int64)
        four = cgutils.alloca_once_value(builder, cgutils.pack_array(builder, [word(0)] * 4))
        return builder.bitcast(four, word.as_pointer())

    return types.CPointer(types.int64)(), generate


@kernel
def _search_steps(address: int, start: int, goal: int, informed: bool, base: int) -> tuple[int, int]:
    grid, labels, explored, nodes = unpin(address, StepSpace)
    # Constants here let the compiler unroll the four moves and count in integers.
    problem = GridProblem(grid.exits, grid.offsets, grid.stride, STRAIGHT, start, goal, informed, 2)
    tree = StepTree(labels, explored, _local_counters(), base, grid.offsets)
    frontier = BucketFrontier(nodes, _local_counters())
    frontier.empty_out()
    problem.seed(frontier, tree)
    length = tree.write_cells(goal, nodes) if search(problem, frontier, tree) else 0
    return length, tree.explored_count[0]


class GeneralSearcher:
    """One thread's storage for any algorithm."""

    def __init__(self, grid: GridArrays) -> None:
        # A heap has room for twice this: a push for each pair of neighbours.
        workspace = SearchWorkspace.allocate(len(grid.exits), len(grid.exits) * grid.directions // 4)
        self.space = Pinned(GeneralSpace(grid, workspace))

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found:
        address, (tree, line, _) = self.space.address, self.space.record.workspace
        if algorithm is JPS:
            length = _search_jumps(address, start, goal)
        else:
            length = _search_cells(address, start, goal, algorithm.uses_estimate, frontier_code(algorithm))
        return Found(line.nodes[:length][::-1].copy(), float(tree.cost[goal]), tree.explored_states())


class StepSearcher:
    """One thread's storage for four-way Dijkstra and A*."""

    def __init__(self, grid: GridArrays) -> None:
        labels, explored = np.empty((2, len(grid.exits)), np.int32)
        self.space = Pinned(StepSpace(grid, labels, explored, BucketFrontier.storage(len(labels))))
        self.base = 0

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found:
        _, labels, explored, nodes = self.space.record
        highest_cost = len(labels)
        if self.base <= highest_cost:
            labels.fill(UNREACHED)
            self.base = HIGHEST_BASE
        self.base -= highest_cost + 1
        length, count = _search_steps(self.space.address, start, goal, algorithm.uses_estimate, self.base)
        return Found(nodes[:length].copy(), length - 1, explored[:count].copy())


class Searchers:
    """Each is allocated when a thread first needs it."""

    def __init__(self, grid: GridArrays) -> None:
        self.grid = grid

    @cached_property
    def general(self) -> GeneralSearcher:
        return GeneralSearcher(self.grid)

    @cached_property
    def steps(self) -> StepSearcher:
        return StepSearcher(self.grid)


class CompiledGrid:
    def __init__(self, grid: Grid) -> None:
        exits, offsets = np.frombuffer(grid.exits, np.uint8), np.array(grid.offsets, np.int64)
        arrays = GridArrays(exits, offsets, grid.stride, grid.directions)
        self.diagonal = grid.diagonal
        self.searchers = PerThread(lambda: Searchers(arrays))

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found:
        searchers = self.searchers.value
        two_ranks = algorithm.uses_cost and not self.diagonal and algorithm is not JPS
        return (searchers.steps if two_ranks else searchers.general).find(algorithm, start, goal)
