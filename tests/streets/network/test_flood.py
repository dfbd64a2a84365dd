import networkx as nx
import numpy as np
import pytest

from navplanner.streets.network.flood import component_ranks


@pytest.mark.parametrize("seed", range(20))
def test_components_are_those_of_networkx_from_the_largest(seed):
    graph = nx.gnm_random_graph(200, 20 * seed, seed=seed, directed=True)
    tail, head = np.array(sorted(graph.edges), np.int32).reshape(-1, 2).T.copy()
    rank, cyclic_count = component_ranks(200, tail, head)
    found = [frozenset(np.flatnonzero(rank == one).tolist()) for one in range(rank.max() + 1)]
    assert set(found) == set(map(frozenset, nx.strongly_connected_components(graph)))
    assert found == sorted(found, key=len, reverse=True)
    assert cyclic_count == sum(len(one) > 1 for one in found)
