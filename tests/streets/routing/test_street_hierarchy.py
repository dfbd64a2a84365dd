import networkx as nx
import numpy as np
import pytest

from navplanner.graphs.hierarchy.structure import build_hierarchy
from navplanner.streets.routing.street_hierarchy import _meeting_streets, _street_order

SHAPES = {
    "one street": [(0, 1)],
    "a loop": [(0, 0)],
    "two streets side by side": [(0, 1), (0, 1)],
    "a chain": list(nx.path_graph(2000).edges),
    "a ring": list(nx.cycle_graph(2000).edges),
    "a tree": list(nx.random_labeled_tree(2000, seed=1).edges),
    "a ladder with loops": [*nx.ladder_graph(500).edges, *((node, node) for node in range(0, 1000, 7))],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_street_is_ordered_and_the_tree_stays_low(shape):
    junction, count = np.array(SHAPES[shape], np.int32).ravel(), len(SHAPES[shape])
    order = _street_order(junction, np.random.default_rng(0).integers(1, 4, count, dtype=np.int32))
    assert sorted(order) == list(range(count))
    assert build_hierarchy(count, *_meeting_streets(junction), order=order).tree.height < 50
