import random

import numpy as np
import pytest

import navplanner as nav
from navplanner.search.arrays.frontiers import BucketFrontier


@pytest.mark.parametrize("seed", range(10))
def test_nodes_leave_in_the_order_of_a_heap(seed):
    rng = random.Random(seed)
    buckets, heap = BucketFrontier(BucketFrontier.storage(300), np.empty(4, np.int64)), nav.PriorityFrontier()
    buckets.empty_out()
    ranks = []

    def push(rank):
        for frontier in (buckets, heap):
            frontier.push(len(ranks), rank, 0)
        ranks.append(rank)

    push(7)
    while not heap.is_empty():
        assert not buckets.is_empty()
        node = heap.pop()
        assert buckets.pop() == node
        for _ in range(rng.randint(1, 3) if len(ranks) < 290 else 0):
            push(ranks[node] + rng.choice([0, 2]))
    assert buckets.is_empty()
