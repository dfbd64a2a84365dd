"""The order of contraction: its flows, its separators, and the hierarchies that it gives."""

import random
import threading

import networkx as nx
import numpy as np
import pytest

import navplanner as nav
from navplanner.graphs.hierarchy import ordering, separators
from navplanner.graphs.hierarchy.cells import cells_of
from navplanner.graphs.hierarchy.flow import NONE, Flow, augment, search
from navplanner.graphs.hierarchy.ordering import TOP_DIRECTIONS, dissect, undirected
from navplanner.graphs.hierarchy.structure import NoSeparators, build_hierarchy
from navplanner.streets.routing.street_hierarchy import street_hierarchy
from navplanner.support import threads

SHAPES = {
    "one node": nx.empty_graph(1),
    "no edges": nx.empty_graph(9),
    "one edge": nx.path_graph(2),
    "path": nx.path_graph(300),
    "ring": nx.cycle_graph(101),
    "star": nx.star_graph(200),
    "wheel": nx.wheel_graph(90),
    "tree": nx.random_labeled_tree(400, seed=1),
    "grid": nx.grid_2d_graph(17, 23),
    "clique": nx.complete_graph(30),
    "lollipop": nx.lollipop_graph(40, 3),
    "bipartite": nx.complete_bipartite_graph(4, 60),
    "hubs": nx.barabasi_albert_graph(300, 2, seed=1),
    "islands": nx.random_geometric_graph(500, 0.05, seed=1),
}


def arcs(graph):
    """(node count, tail, head)."""
    ends = np.array(nx.convert_node_labels_to_integers(graph).edges, np.int32).reshape(-1, 2)
    return len(graph), ends[:, 0].copy(), ends[:, 1].copy()


def as_cells(graph, sizes=None):
    return cells_of(*undirected(*arcs(graph)), np.array(sizes or [1] * len(graph), np.int32))


def separator_of(graph, sizes=None):
    cells = as_cells(graph, sizes)
    return {list(graph)[node] for node in cells.original[separators.find_separators(cells, TOP_DIRECTIONS)]}


def search_space(hierarchy):
    """The mean number of shortcuts from a node and its ancestors."""
    tree = hierarchy.tree
    descendants = np.arange(tree.size) - tree.lowest_below + 1
    return np.diff(hierarchy.first_up) @ descendants / tree.size


@pytest.mark.parametrize("seed", range(30))
def test_the_flow_is_the_maximum(seed):
    rng, graph = random.Random(seed), nx.connected_watts_strogatz_graph(60, 4, 0.2, seed=seed)
    sizes, ends = [rng.randint(0, 4) for _ in graph], rng.sample(list(graph), 20)
    sources, sinks = ends[:10], ends[10:]
    gates = nx.DiGraph((2 * tail + 1, 2 * head) for tail, head in graph.to_directed().edges)
    gates.add_edges_from((2 * node, 2 * node + 1, {"capacity": sizes[node]}) for node in graph)
    gates.add_edges_from([("source", 2 * node) for node in sources] + [(2 * node + 1, "sink") for node in sinks])

    cells = as_cells(graph, sizes)
    altitude = np.array([0 if node in sinks else rng.randint(1, 9) for node in cells.original], np.int32)
    flow, total = Flow.allocate(cells, altitude), 0
    for source in 2 * np.flatnonzero(np.isin(cells.original, sources)):
        while flow.reached_at[source] != 0 and (sink := search(cells, flow, source, 0)[0]) != NONE:
            total += augment(cells, flow, sink)
    assert total == nx.maximum_flow_value(gates, "source", "sink")
    assert total == cells.size[(flow.reached_at[::2] == 0) & (flow.reached_at[1::2] != 0)].sum()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("batch", [1, 40, 1000])
def test_the_order_is_a_permutation(shape, batch, monkeypatch):
    monkeypatch.setattr(ordering, "NODES_PER_BATCH", batch)
    assert sorted(dissect(*arcs(SHAPES[shape]))) == list(range(len(SHAPES[shape])))


def test_an_empty_graph_has_an_empty_order():
    assert len(dissect(*arcs(nx.Graph()))) == 0


@pytest.mark.parametrize("shape", SHAPES)
def test_a_separator_splits_its_cell_or_takes_all_of_it(shape):
    graph = SHAPES[shape]
    separator = separator_of(graph)
    for cell in nx.connected_components(graph):
        parts = [len(part) for part in nx.connected_components(graph.subgraph(cell - separator))]
        assert len(parts) != 1
        assert max(parts, default=0) <= (1 - separators.LEAST_SIDE) * len(cell)


def test_the_separator_is_the_bottleneck():
    assert separator_of(SHAPES["star"]) == {0}
    assert separator_of(SHAPES["bipartite"]) == {0, 1, 2, 3}
    banks = nx.grid_2d_graph(20, 41)
    banks.remove_nodes_from((row, 15) for row in range(20) if row not in (3, 16))
    assert {row for row, _ in separator_of(banks)} == {3, 16}
    assert len(separator_of(banks)) == 2


def test_a_separator_avoids_nodes_that_stand_for_many_states():
    assert separator_of(nx.path_graph(21), [1 if node == 8 else 3 for node in range(21)]) == {8}


@pytest.mark.parametrize("shape", SHAPES)
def test_costs_equal_those_of_networkx(shape):
    graph, rng = SHAPES[shape].copy(), random.Random(1)
    nx.set_edge_attributes(graph, {edge: rng.random() for edge in graph.edges}, "weight")
    compiled, starts = nav.CompiledGraph(graph), rng.choices(list(graph), k=5)
    assert not compiled.find_path(starts[0], starts[0], "hierarchy").explored
    for start, row in zip(starts, compiled.costs(starts, graph), strict=True):
        expected = nx.single_source_dijkstra_path_length(graph, start)
        assert list(row) == pytest.approx([expected.get(goal, np.inf) for goal in graph])


def test_quality_on_a_grid():
    hierarchy = build_hierarchy(*arcs(nx.grid_2d_graph(64, 64)))
    assert hierarchy.tree.height < 3 * 64
    assert len(hierarchy.upper_depth) < 64_000
    assert search_space(hierarchy) < 7_000


def test_quality_on_monaco(monaco):
    hierarchy = street_hierarchy(monaco.network)
    assert len(hierarchy.upper_depth) < 25_500
    assert search_space(hierarchy) < 600


def test_the_order_does_not_depend_on_threads_or_pauses(monkeypatch):
    graph = arcs(nx.random_geometric_graph(6000, 0.02, seed=1))
    monkeypatch.setattr(ordering, "NODES_PER_BATCH", 700)
    monkeypatch.setattr(threads, "CORES", 1)
    alone = dissect(*graph)
    monkeypatch.setattr(threads, "CORES", 4)
    monkeypatch.setattr(separators, "VISITS_PER_CALL", 50)
    assert np.array_equal(dissect(*graph), alone)


def test_cancelling_stops_a_sweep_midway(monkeypatch):
    cancel, unfinished, advance = threading.Event(), [], separators._advance

    def advance_and_cancel(*arguments):
        cancel.set()
        unfinished.append(advance(*arguments))
        return unfinished[-1]

    monkeypatch.setattr(separators, "VISITS_PER_CALL", 50)
    monkeypatch.setattr(separators, "_advance", advance_and_cancel)
    with threads.cancelled_by(cancel), pytest.raises(threads.Cancelled):
        dissect(*arcs(SHAPES["grid"]))
    assert unfinished == [True]


def test_a_random_graph_is_given_up_at_once():
    count, (tail, head) = 100_000, np.random.default_rng(1).integers(100_000, size=(2, 400_000), dtype=np.int32)
    cells = cells_of(*undirected(count, tail, head), np.ones(count, np.int32))
    assert len(separators.find_separators(cells, TOP_DIRECTIONS)) == count
    with pytest.raises(NoSeparators):
        build_hierarchy(count, tail, head)


def test_a_depot_linked_to_many_nodes_adds_little_to_the_hierarchy():
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(60, 60))

    def height():
        tail, head = np.array(grid.edges, np.int32).T.copy()
        return build_hierarchy(len(grid), tail, head).tree.height

    alone = height()
    grid.add_edges_from((3600, node) for node in range(0, 3600, 23))
    assert height() <= alone + 5
