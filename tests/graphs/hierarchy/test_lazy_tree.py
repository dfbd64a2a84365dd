from math import inf

import networkx as nx
import numpy as np
import pytest

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import customize
from navplanner.graphs.hierarchy.lazy_tree import LazyTree, potential, set_root
from navplanner.graphs.hierarchy.structure import DOWN, build_hierarchy


@pytest.mark.parametrize("seed", range(3))
def test_potentials_are_the_costs_to_each_root_in_turn(seed):
    rng, graph = np.random.default_rng(seed), nx.gnm_random_graph(60, 120, seed, directed=True)
    (tail, head), weight = np.array(graph.edges, np.int32).T.copy(), rng.choice([0, 1, 2.5], 120)
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weight, strict=True)), "weight")
    metric = customize(build_hierarchy(60, tail, head), weight)
    paths, roots = LazyTree.allocate(metric.tree, DOWN), rng.integers(60, size=5, dtype=np.int32)
    for end, root in enumerate(roots.tolist()):
        set_root(metric, paths, Seeds.at_nodes(roots), end)
        costs, nodes = nx.single_source_dijkstra_path_length(graph.reverse(), root), rng.permutation(60).tolist()
        assert [potential(metric, paths, node) for node in nodes] == [costs.get(node, inf) for node in nodes]
