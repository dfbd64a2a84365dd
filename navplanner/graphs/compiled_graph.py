"""A snapshot of a graph in arrays, for many queries."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from navplanner.graphs.compiled_search import EVERYWHERE, GraphWorkspace, ring_scale, search_graph
from navplanner.graphs.edges import Default, EdgeTable, Weight
from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import CustomizedMetric, customize
from navplanner.graphs.hierarchy.lazy import LazyHierarchy
from navplanner.graphs.hierarchy.query import Labels, cost_between, path_between
from navplanner.graphs.hierarchy.structure import build_hierarchy
from navplanner.graphs.hierarchy.table import check_table_size, cost_table
from navplanner.graphs.query import GraphQuery
from navplanner.graphs.snapshot import Heuristic, Snapshot
from navplanner.native.pinning import Pinned
from navplanner.search.algorithms import ALGORITHMS, ALL_ALGORITHMS, Algorithm, Strategy, algorithm_named
from navplanner.search.arrays.run import frontier_code
from navplanner.search.arrays.tree import ArrayTree
from navplanner.search.solution import Solution
from navplanner.support.arrays import Floats, Ints
from navplanner.support.threads import PerThread, once, share_out

_NAMES = {**ALL_ALGORITHMS, "hierarchy": ALGORITHMS["astar"]}
_COMPILED = {name: algorithm for name, algorithm in _NAMES.items() if algorithm.is_basic}


class CompiledGraph:
    """A networkx graph read once into arrays, for many queries from any number of threads.

    `graph` and `weight` are as for `navplanner.find_path`. Later edits to the graph do not reach it.

    `cost`, `costs` and the algorithm "hierarchy" use a hierarchy, built on first use (Dibbelt, Strasser and Wagner,
    "Customizable Contraction Hierarchies", 2016). A graph that has no small separators is searched plainly instead.

    >>> fast = nav.CompiledGraph(nx.cycle_graph(10))
    >>> fast.find_path(0, 8).states, fast.cost(0, 8), fast.costs([0, 1], [5, 8]).tolist()
    ((0, 9, 8), 2.0, [[5.0, 2.0], [4.0, 3.0]])
    """

    def __init__(self, graph: Any, weight: Weight = Default.WEIGHT) -> None:
        table = EdgeTable(graph)
        self.__setstate__(Snapshot(table, table.raw_weights(weight)))

    def find_path(
        self,
        start: Any,
        goal: Any,
        algorithm: Strategy = "astar",
        *,
        heuristic: Heuristic = None,
        max_states: int | None = None,
    ) -> Solution:
        """As `navplanner.find_path`, and also by "hierarchy".

        The five basic algorithms run compiled, to one goal under a named heuristic. Anything else runs interpreted.
        """
        query = GraphQuery(self._snapshot, start, goal, heuristic)
        source, target = query.source, query.targets[0]
        if algorithm == "hierarchy":
            if self._hierarchy:
                metric, labels = self._hierarchy
                if len(query.targets) > 1:
                    target = query.targets[int(self.costs([start], query.goals).argmin())]
                path = np.empty(len(self._table.nodes), np.int32)
                cost, count = path_between(metric.address, labels.value.address, source, target, path)
                return query.numbered_solution(algorithm, path[:count].copy(), cost, ())
            algorithm = "astar"
        chosen = _COMPILED.get(algorithm) if isinstance(algorithm, str) else None
        if chosen is None:
            if isinstance(algorithm, str):
                algorithm_named(algorithm, _NAMES)  # so that an error lists "hierarchy" too
            return query.search(algorithm, max_states)
        is_own = chosen.uses_estimate and not (heuristic is None or isinstance(heuristic, str))
        if is_own or len(query.targets) > 1 or max_states is not None:
            return query.search(algorithm, max_states)
        tree, arcs = self._search(source, target, chosen, heuristic)
        return query.numbered_solution(algorithm, arcs, tree.cost[target], tree.explored_states())

    def cost(self, start: Any, goal: Any) -> float:
        """The lowest cost from the node `start` to the node `goal`, or inf where there is no path."""
        numbers = self._numbers
        try:  # a query takes about a microsecond, so even the calls that check the nodes would show
            source, target = numbers[start], numbers[goal]
        except (KeyError, TypeError):
            source, target = map(self._table.number, (start, goal))
        if hierarchy := self._hierarchy:
            metric, labels = hierarchy
            return cost_between(metric.address, labels.value.address, source, target)
        return float(self._search(source, target, ALGORITHMS["astar"], None)[0].cost[target])

    def costs(self, starts: Iterable[Any], goals: Iterable[Any] | None = None) -> Floats:
        """`cost` from each of `starts` (a row) to each of `goals` (a column). `goals` defaults to `starts`."""
        sources = np.fromiter(map(self._table.number, starts), np.int32)
        targets = sources if goals is None else np.fromiter(map(self._table.number, goals), np.int32)
        check_table_size(len(sources), len(targets))
        if self._hierarchy:
            metric, _ = self._hierarchy
            return cost_table(metric, Seeds.at_nodes(sources), Seeds.at_nodes(targets))
        table = np.empty((len(sources), len(targets)))

        def fill_row(row: int) -> None:
            table[row] = self._search(int(sources[row]), EVERYWHERE, ALGORITHMS["dijkstra"], None)[0].cost[targets]

        share_out(fill_row, range(len(sources)))
        return table

    def _search(self, source: int, target: int, algorithm: Algorithm, heuristic: Any) -> tuple[ArrayTree, Ints]:
        """The tree, which lasts until this thread's next search, and the arcs of the path."""
        positions = self._positions(heuristic if algorithm.uses_estimate else "zero", algorithm.is_greedy)
        path, workspace = np.empty(len(self._table.nodes), np.int32), self._workspace.value
        frontier = frontier_code(algorithm)
        count = search_graph(self._arcs.address, positions.address, workspace.address, frontier, source, target, path)
        return workspace.record.search.tree, path[1:count].copy()

    @once
    def _hierarchy(self) -> tuple[Pinned[CustomizedMetric], PerThread[Pinned[Labels]]] | None:
        table, weight = self._table, self._snapshot.arcs.weight
        hierarchy = LazyHierarchy(lambda: customize(build_hierarchy(len(table.nodes), table.tail, table.head), weight))
        return (hierarchy.metric, hierarchy.labels) if hierarchy.exists else None

    def __getstate__(self) -> Snapshot:
        """The hierarchy is left behind, and built again on first use."""
        return self._snapshot

    def __setstate__(self, snapshot: Snapshot) -> None:
        table, self._numbers = snapshot.table, snapshot.table.numbers
        self._snapshot, self._table, self._arcs = snapshot, table, Pinned(snapshot.arcs)
        self._positions = cache(lambda heuristic, greedy: Pinned(snapshot.positions(heuristic, greedy)))
        scale = ring_scale(snapshot.arcs.weight)
        self._workspace = PerThread(lambda: Pinned(GraphWorkspace.allocate(snapshot.arcs, scale)))

    def __repr__(self) -> str:
        return f"CompiledGraph(nodes={len(self._table.nodes)}, arcs={len(self._table.edges)})"
