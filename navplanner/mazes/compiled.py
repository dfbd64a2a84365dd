"""Search a grid through Numba, in the same order as interpreted.py."""

from functools import cached_property
from math import nan
from typing import Any, NamedTuple

import numpy as np

from navplanner.mazes.grid import STRAIGHT, Grid
from navplanner.mazes.interpreted import JPS, Found
from navplanner.mazes.jump_points import JumpProblem
from navplanner.mazes.problem import (
    TICKS,
    TO_TICKS,
    GridProblem,
    Lattice,
    Tariff,
    TerrainProblem,
    lattice_of,
    tariff_of,
)
from navplanner.mazes.step_tree import HIGHEST_BASE, HIGHEST_LONG_BASE, PrefetchingTree, StepTree, fresh_bases
from navplanner.mazes.terrain import MAX_BYTE_COST, Terrain
from navplanner.native.jit import inlined, kernel, with_methods
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.native.stack import four_counters
from navplanner.search.algorithms import Algorithm
from navplanner.search.arrays.frontiers import ArrayHeap, BucketFrontier, FineRingFrontier, RingFrontier
from navplanner.search.arrays.run import BY_COST, SearchWorkspace, frontier_code, run_search
from navplanner.search.arrays.tree import ROOT
from navplanner.search.loop import search
from navplanner.support.arrays import Bytes, Floats, Ints, Longs
from navplanner.support.threads import PerThread

with_methods(GridProblem)
with_methods(JumpProblem)
with_methods(Tariff)
with_methods(TerrainProblem)

CELLS_PER_HEAP_SLOT = 16
NEVER_FILLED = -1
SECTORS = 4
MAX_FINE_COST_RATIO = 1000
"""With a wider range of costs, the cheap cells crowd the ring."""


class ArrayLattice(Lattice):
    exits: Bytes
    offsets: Longs


class ArrayTariff(Tariff):
    costs: Floats


class WholeTariff(NamedTuple):
    costs: Bytes
    least: int


class GeneralSpace(NamedTuple):
    lattice: ArrayLattice
    workspace: SearchWorkspace


class StepSpace(NamedTuple):
    lattice: ArrayLattice
    labels: Ints
    explored: Ints
    nodes: Ints


class FineSpace(NamedTuple):
    """Costs are in ticks."""

    lattice: ArrayLattice
    labels: Longs
    explored: Ints
    path: Ints
    links: Ints
    ranks: Longs
    occupied: Longs
    scale: float
    most_waiting: int
    costs: Longs
    least: int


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
    lattice, workspace = unpin(address, GeneralSpace)
    found = run_search(GridProblem(lattice, start, goal, informed), workspace, frontier)
    return _write_path_backwards(workspace, goal) if found else 0


@kernel
def _search_terrain(
    address: Address[GeneralSpace], tariff: Address[ArrayTariff], start: int, goal: int, informed: bool, frontier: int
) -> int:
    lattice, workspace = unpin(address, GeneralSpace)
    problem = TerrainProblem(GridProblem(lattice, start, goal, informed), unpin(tariff, ArrayTariff))
    return _write_path_backwards(workspace, goal) if run_search(problem, workspace, frontier) else 0


@kernel
def _search_jumps(address: Address[GeneralSpace], start: int, goal: int) -> int:
    lattice, workspace = unpin(address, GeneralSpace)
    problem = JumpProblem(GridProblem(lattice, start, goal, True), workspace.tree.action)
    return _write_path_backwards(workspace, goal) if run_search(problem, workspace, BY_COST) else 0


@inlined
def _four_way(given: Lattice) -> Lattice:
    """Constants let the compiler unroll the moves and count in integers. Walls are left to the tree."""
    return Lattice(given.exits, given.offsets, STRAIGHT, 2, 1, given.stride, given.reciprocal, given.shift)


@kernel
def _search_steps(address: Address[StepSpace], start: int, goal: int, informed: bool, base: int) -> tuple[int, int]:
    given, labels, explored, nodes = unpin(address, StepSpace)
    lattice = _four_way(given)
    problem = GridProblem(lattice, start, goal, informed)
    tree = StepTree(labels, explored, four_counters(), base, lattice.offsets)
    frontier = BucketFrontier(nodes, four_counters())
    frontier.empty_out()
    problem.seed(frontier, tree)
    length = tree.write_cells(goal, nodes) if search(problem, frontier, tree) else 0
    return length, tree.explored_count[0]


@inlined
def _cross_terrain(steps: GridProblem, costs: Any, least: int, frontier: Any, tree: StepTree, path: Ints) -> int:
    """Write the path backwards, and count its cells. Every cost is a whole number."""
    problem = TerrainProblem(steps, Tariff(costs, least, 1, 0))
    problem.seed(frontier, tree)
    found = search(problem, frontier, PrefetchingTree(tree, costs, steps.lattice.stride))
    return tree.write_cells_backwards(steps.goal, steps.start, path) if found else 0


@kernel
def _search_whole_terrain(
    address: Address[StepSpace], tariff: Address[WholeTariff], start: int, goal: int, informed: bool, base: int
) -> tuple[int, int, int]:
    given, labels, explored, nodes = unpin(address, StepSpace)
    costs, least = unpin(tariff, WholeTariff)
    tree = StepTree(labels, explored, four_counters(), base, given.offsets)
    steps, frontier = GridProblem(_four_way(given), start, goal, informed), RingFrontier(nodes, four_counters())
    frontier.empty_out()
    length = _cross_terrain(steps, costs, least, frontier, tree, nodes)
    return length, tree.state_and_cost(goal)[1], tree.explored_count[0]


@kernel
def _search_fine_terrain(
    address: Address[FineSpace], start: int, goal: int, informed: bool, base: int
) -> tuple[int, int, bool]:
    given, labels, explored, path, links, ranks, occupied, scale, most_waiting, costs, least = unpin(address, FineSpace)
    tree = StepTree(labels, explored, four_counters(), base, given.offsets)
    steps = GridProblem(_four_way(given), start, goal, informed)
    frontier = FineRingFrontier(links, ranks, occupied, SECTORS, scale, most_waiting, four_counters(), four_counters())
    frontier.start_at(TerrainProblem(steps, Tariff(costs, least, 1, 0)).estimate(start))
    length = _cross_terrain(steps, costs, least, frontier, tree, path)
    return length, tree.explored_count[0], frontier.gave_up()


class GeneralSearcher:
    """One thread's workspace for any algorithm."""

    def __init__(self, grid: "CompiledGrid") -> None:
        lattice, cells = grid.lattice, len(grid.lattice.exits)
        self.tariff = grid.tariff
        # A frontier is a thin outline. Room for the worst case would be a gigabyte on a large maze.
        self._adopt(GeneralSpace(lattice, SearchWorkspace.allocate(cells, cells // CELLS_PER_HEAP_SLOT)))

    def _adopt(self, space: GeneralSpace) -> None:
        heap = space.workspace.heap
        heap.tickets[heap.capacity - 1] = NEVER_FILLED
        self.space = Pinned(space)

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found:
        address, (lattice, (tree, line, heap)) = self.space.address, self.space.record
        if algorithm is JPS:
            length = _search_jumps(address, start, goal)
        elif self.tariff:
            informed, frontier = algorithm.uses_estimate, frontier_code(algorithm)
            length = _search_terrain(address, self.tariff.address, start, goal, informed, frontier)
        else:
            length = _search_cells(address, start, goal, algorithm.uses_estimate, frontier_code(algorithm))
        if heap.tickets[heap.capacity - 1] != NEVER_FILLED:  # so it may have dropped a node
            self._adopt(GeneralSpace(lattice, SearchWorkspace(tree, line, ArrayHeap.allocate(2 * heap.capacity))))
            return self.find(algorithm, start, goal)
        return Found(line.nodes[:length][::-1].copy(), float(tree.cost[goal]), tree.explored_states())


class StepSearcher:
    """One thread's workspace for four-way Dijkstra and A*, where every cost is a small whole number."""

    def __init__(self, grid: "CompiledGrid") -> None:
        cells = len(grid.lattice.exits)
        labels, explored = np.empty((2, cells), np.int32)
        # A cell's neighbours have only two estimates between them, so it is pushed at most twice.
        nodes = RingFrontier.storage(2 * cells) if grid.whole_tariff else BucketFrontier.storage(cells)
        self.space = Pinned(StepSpace(grid.lattice, labels, explored, nodes))
        self.tariff = grid.whole_tariff
        self.bases = fresh_bases(labels, grid.lattice.exits, grid.cost_bound)

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found:
        _, _, explored, nodes = self.space.record
        address, informed, base = self.space.address, algorithm.uses_estimate, next(self.bases)
        if self.tariff:
            length, cost, count = _search_whole_terrain(address, self.tariff.address, start, goal, informed, base)
            return Found(nodes[:length][::-1].copy(), cost, explored[:count].copy())
        length, count = _search_steps(address, start, goal, informed, base)
        return Found(nodes[:length].copy(), length - 1, explored[:count].copy())


class FineSearcher:
    """One thread's workspace for four-way Dijkstra and A*, where costs are finely divided or large."""

    def __init__(self, grid: "CompiledGrid") -> None:
        cells, (ticks, least) = len(grid.lattice.exits), grid.ticks
        labels, (explored, path), most = np.empty(cells, np.int64), np.empty((2, cells), np.int32), int(ticks.max())
        ring = FineRingFrontier.storage(SECTORS, 2 * cells, np.int64)
        scale = FineRingFrontier.scale_for(SECTORS, max(most + least, 1))  # all cells in reach may be free
        self.space = Pinned(FineSpace(grid.lattice, labels, explored, path, *ring, scale, 2 * cells, ticks, least))
        self.bases = fresh_bases(labels, grid.lattice.exits, cells * most + 1)

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found | None:
        """None if the ranks crowded the ring. The cost is left to be added up from the path."""
        space, informed = self.space.record, algorithm.uses_estimate
        length, count, is_crowded = _search_fine_terrain(self.space.address, start, goal, informed, next(self.bases))
        return None if is_crowded else Found(space.path[:length][::-1].copy(), nan, space.explored[:count].copy())


class CompiledGrid:
    def __init__(self, grid: Grid) -> None:
        exits, offsets = np.frombuffer(grid.exits, np.uint8), np.array(grid.offsets, np.int64)
        self.lattice = ArrayLattice(*lattice_of(grid)._replace(exits=exits, offsets=offsets))
        self.given_tariff: Any = tariff_of(grid)
        self.whole_tariff: Pinned[WholeTariff] | None = None
        self.cost_bound = len(exits)  # more than any path can cost
        self.fits_labels, self.fits_fine_ring = not grid.diagonal, False
        if grid.terrain and not grid.diagonal:
            self._fit(grid.terrain)
        self.searchers: PerThread[dict[type, Any]] = PerThread(dict)

    def _fit(self, terrain: Terrain) -> None:
        """Find the quickest searcher that can hold these costs."""
        _, least, scale, rounder = self.given_tariff
        most = terrain.most * scale
        if rounder != TO_TICKS and round(most) <= MAX_BYTE_COST:
            costs = self._entry_costs().astype(np.uint8)
            self.whole_tariff = Pinned(WholeTariff(costs, least))
            self.cost_bound = int(costs.sum(dtype=np.int64)) + MAX_BYTE_COST
        self.fits_labels = self.whole_tariff is not None and self.cost_bound < HIGHEST_BASE
        fits_long_labels = len(self.lattice.exits) * most * TICKS < HIGHEST_LONG_BASE / 2
        is_narrow = 0 < terrain.most <= MAX_FINE_COST_RATIO * terrain.least_positive
        self.fits_fine_ring = is_narrow and fits_long_labels and not terrain.is_whole

    def _entry_costs(self) -> Any:
        """In the search's units, with 0 where no move leads."""
        costs = np.asarray(memoryview(self.given_tariff.costs)) * (self.lattice.exits != 0)
        return self.given_tariff._replace(costs=costs).charge(1, slice(None))

    @cached_property
    def tariff(self) -> Pinned[ArrayTariff] | None:
        if self.given_tariff is None:
            return None
        costs = np.asarray(memoryview(self.given_tariff.costs), float)
        return Pinned(ArrayTariff(*self.given_tariff._replace(costs=costs)))

    @cached_property
    def ticks(self) -> tuple[Longs, int]:
        """Each cell's cost, and the least."""
        return (self._entry_costs() * float(TICKS)).astype(np.int64), self.given_tariff.least * TICKS

    def find(self, algorithm: Algorithm, start: int, goal: int) -> Found:
        if algorithm.uses_cost and algorithm is not JPS:
            if self.fits_labels:
                return self._searcher(StepSearcher).find(algorithm, start, goal)
            if self.fits_fine_ring and (found := self._searcher(FineSearcher).find(algorithm, start, goal)):
                return found
        return self._searcher(GeneralSearcher).find(algorithm, start, goal)

    def _searcher(self, kind: type) -> Any:
        searchers = self.searchers.value
        if kind not in searchers:
            searchers[kind] = kind(self)
        return searchers[kind]
