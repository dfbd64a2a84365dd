"""Search a grid through Numba, in the same order as interpreted.py."""

from typing import Any, NamedTuple

import numpy as np

from navplanner.mazes.grid import STRAIGHT, Grid
from navplanner.mazes.interpreted import JPS, Found
from navplanner.mazes.jump_points import JumpProblem
from navplanner.mazes.problem import GridProblem, Terrain, terrain_of
from navplanner.mazes.step_tree import HIGHEST_BASE, UNREACHED, WALL, StepTree
from navplanner.native.jit import inlined, kernel, with_methods
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.native.stack import four_counters
from navplanner.search.algorithms import Algorithm
from navplanner.search.arrays.frontiers import ArrayHeap, BucketFrontier
from navplanner.search.arrays.run import BY_COST, SearchWorkspace, frontier_code, run_search
from navplanner.search.arrays.tree import ROOT
from navplanner.search.loop import search
from navplanner.support.arrays import Bytes, Ints, Longs
from navplanner.support.threads import PerThread

with_methods(GridProblem)
with_methods(JumpProblem)

CELLS_PER_HEAP_SLOT = 16
NEVER_FILLED = -1


class ArrayTerrain(Terrain):
    exits: Bytes
    offsets: Longs


class GeneralSpace(NamedTuple):
    terrain: ArrayTerrain
    workspace: SearchWorkspace


class StepSpace(NamedTuple):
    terrain: ArrayTerrain
    labels: Ints
    explored: Ints
    nodes: Ints


@inlined
def _write_path_backwards(workspace: SearchWorkspace, cell: int) -> int:
    """Once a search is over, its line of nodes is free to hold the path."""
    length = 0
    while cell != ROOT:
        workspace.line.nodes[length] = cell
        length, cell = length + 1, workspace.tree.parent[cell]
    return length


@kernel
def _search_cells(address: Address[GeneralSpace], start: int, goal: int, informed: bool, frontier: int) -> int:
    terrain, workspace = unpin(address, GeneralSpace)
    found = run_search(GridProblem(terrain, start, goal, informed), workspace, frontier)
    return _write_path_backwards(workspace, goal) if found else 0


@kernel
def _search_jumps(address: Address[GeneralSpace], start: int, goal: int) -> int:
    terrain, workspace = unpin(address, GeneralSpace)
    problem = JumpProblem(GridProblem(terrain, start, goal, True), workspace.tree.action)
    return _write_path_backwards(workspace, goal) if run_search(problem, workspace, BY_COST) else 0


@kernel
def _search_steps(address: Address[StepSpace], start: int, goal: int, informed: bool, base: int) -> tuple[int, int]:
    given, labels, explored, nodes = unpin(address, StepSpace)
    # Constants let the compiler unroll the moves and count in integers. Walls are left to the tree.
    terrain = Terrain(given.exits, given.offsets, STRAIGHT, 2, 1, given.stride, given.reciprocal, given.shift)
    problem = GridProblem(terrain, start, goal, informed)
    tree = StepTree(labels, explored, four_counters(), base, terrain.offsets)
    frontier = BucketFrontier(nodes, four_counters())
    frontier.empty_out()
    problem.seed(frontier, tree)
    length = tree.write_cells(goal, nodes) if search(problem, frontier, tree) else 0
    return length, tree.explored_count[0]


class GeneralSearcher:
    """One thread's workspace for any algorithm."""

    def __init__(self, terrain: ArrayTerrain) -> None:
        cells = len(terrain.exits)
        # A frontier is a thin outline. Room for the worst case would be a gigabyte on a large maze.
        self._adopt(GeneralSpace(terrain, SearchWorkspace.allocate(cells, cells // CELLS_PER_HEAP_SLOT)))

    def _adopt(self, space: GeneralSpace) -> None:
        heap = space.workspace.heap
        heap.tickets[heap.capacity - 1] = NEVER_FILLED
        self.space = Pinned(space)

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found:
        address, (terrain, (tree, line, heap)) = self.space.address, self.space.record
        if algorithm is JPS:
            length = _search_jumps(address, start, goal)
        else:
            length = _search_cells(address, start, goal, algorithm.uses_estimate, frontier_code(algorithm))
        if heap.tickets[heap.capacity - 1] != NEVER_FILLED:  # so it may have dropped a node
            self._adopt(GeneralSpace(terrain, SearchWorkspace(tree, line, ArrayHeap.allocate(2 * heap.capacity))))
            return self.find(algorithm, start, goal)
        return Found(line.nodes[:length][::-1].copy(), float(tree.cost[goal]), tree.explored_states())


class StepSearcher:
    """One thread's workspace for four-way Dijkstra and A*."""

    def __init__(self, terrain: ArrayTerrain) -> None:
        labels, explored = np.empty((2, len(terrain.exits)), np.int32)
        self.space = Pinned(StepSpace(terrain, labels, explored, BucketFrontier.storage(len(labels))))
        self.base = 0

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found:
        terrain, labels, explored, nodes = self.space.record
        self.base -= len(labels)  # more than any path can cost
        if self.base <= WALL:
            labels.fill(UNREACHED)
            labels[terrain.exits == 0] = WALL
            self.base = HIGHEST_BASE - len(labels)
        length, count = _search_steps(self.space.address, start, goal, algorithm.uses_estimate, self.base)
        return Found(nodes[:length].copy(), length - 1, explored[:count].copy())


class CompiledGrid:
    def __init__(self, grid: Grid) -> None:
        exits, offsets = np.frombuffer(grid.exits, np.uint8), np.array(grid.offsets, np.int64)
        self.terrain = ArrayTerrain(*terrain_of(grid)._replace(exits=exits, offsets=offsets))
        self.searchers: PerThread[dict[type, Any]] = PerThread(dict)

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found:
        two_ranks = algorithm.uses_cost and algorithm is not JPS and self.terrain.directions == STRAIGHT
        kind, searchers = StepSearcher if two_ranks else GeneralSearcher, self.searchers.value
        if kind not in searchers:
            searchers[kind] = kind(self.terrain)
        return searchers[kind].find(algorithm, start, goal)
