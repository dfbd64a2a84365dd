import random
from math import inf

import networkx as nx
import pytest

import navplanner as nav
from navplanner.search.algorithms import ALL_ALGORITHMS
from tests.graphs.random_graphs import random_graph


@pytest.mark.parametrize("seed", range(40))
def test_a_trace_is_of_the_same_search_and_predicts_each_step(seed):
    graph, pairs = random_graph(seed)
    (start, goal), rng = pairs[0], random.Random(seed)
    for heuristic in ("zero", {node: rng.randint(0, 4) for node in graph}):
        for name in ALL_ALGORITHMS:
            trace = nav.trace(graph, start, goal, name, heuristic=heuristic)
            try:
                plain = nav.find_path(graph, start, goal, name, heuristic=heuristic)
            except nav.NoPath as failure:
                plain = failure
            assert [step.taken.state for step in trace.steps] == list(plain.explored)
            for waiting, step in zip(trace.frontiers(), trace.steps[1:], strict=False):
                assert (waiting == []) if step.roots else (waiting[0] == step.taken)


def test_a_long_trace_is_cut_short_and_says_so():
    lines = str(nav.trace(nx.star_graph(300), 0, 300, "bfs")).splitlines()
    assert lines[1].endswith("12 (1)  and 288 more")
    assert lines[-3:] == ["and 101 more steps", "Path: 0 → 300", "Cost: 1"]


def test_a_trace_with_no_step():
    assert "no path" in str(nav.trace(nx.empty_graph(2), 0, 1, "idastar", heuristic={0: inf, 1: 0}))
