import csv
import pickle
from math import inf

import networkx as nx
import pytest

import navplanner as nav
from navplanner.render.results import kind_of
from tests.search.own_parts import Alphabetical, Counting


def test_comparing_on_a_problem():
    comparison = nav.compare(Counting(0), algorithms=["dfs", "bfs"], max_states=100)
    assert [(trial.cost, trial.gave_up) for trial in comparison.trials] == [(inf, True), (5, False)]
    assert "gave up" in nav.comparison_table(comparison)


def test_comparing_on_a_graph_finds_the_optimum_despite_the_heuristic(tmp_path):
    graph = nx.Graph([("a", "b", {"km": 1}), ("b", "c", {"km": 1}), ("a", "c", {"km": 3})])
    algorithms = {"Too high": "astar", "Mine": Alphabetical()}
    comparison = nav.compare(graph, "a", "c", algorithms, weight="km", heuristic={"a": 0, "b": 9, "c": 0})
    assert kind_of(comparison) == "graph comparison"
    assert (comparison.subject.start, comparison.subject.goals) == ("a", ("c",))
    nav.save(pickle.loads(pickle.dumps(comparison)), tmp_path / "table.csv")
    rows = csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines())
    assert [(row["title"], row["excess"]) for row in rows] == [("Too high", "0.5"), ("Mine", "0.5")]


@pytest.mark.parametrize("search", [nav.compare, nav.trace])
@pytest.mark.parametrize("subject", [Counting(0), nav.Maze.parse("A9B")])
def test_a_weight_is_refused_where_it_would_not_count(search, subject):
    with pytest.raises(nav.BadInput, match="takes no weight"):
        search(subject, weight=None)
