import random

import numpy as np
import pytest

import navplanner as nav
from navplanner.search.arrays.frontiers import BucketFrontier, FineRingFrontier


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


def test_a_crowded_ring_stops_sorting_at_once_and_for_good():
    class Counted(list):
        reads = 0

        def __getitem__(self, at):
            self.reads += 1
            return super().__getitem__(at)

    count = 2000
    links, ranks, _ = FineRingFrontier.storage(2, 2 * count, np.float64)
    ring = FineRingFrontier(links, Counted(ranks), [0] * 130, 2, 1.0, 2 * count, [0] * 4, [0] * 4)
    ring.start_at(0.0)
    for node in range(count):
        ring.push(node, node / count, 0.0)  # each belongs at the far end of the same list
    assert ring.ranks.reads < 20 * count
    for node in range(count):
        ring.push(node, 0.0, 0.0)
    assert ring.gave_up()
