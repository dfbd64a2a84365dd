from math import inf

import pytest

import navplanner as nav
from navplanner.search.comparison import compare


def costing(**costs):
    return lambda name: nav.Solution((), (), costs[name], explored=name)


def test_trials_are_measured_against_the_optimum_even_when_no_optimal_algorithm_is_named():
    comparison = compare(costing(dfs=15, greedy=10 + 1e-12, astar=10), ["dfs", "greedy", "dfs"], subject="map")
    summary = [(trial.title, trial.excess, trial.optimal, trial.explored) for trial in comparison.trials]
    assert summary == [("DFS", 0.5, False, "dfs"), ("Greedy", 0, True, "greedy")]
    assert comparison.found
    assert comparison.subject == "map"
    assert repr(comparison) == "Comparison(dfs=15, greedy=10)"


def test_an_optimum_of_zero():
    assert [trial.excess for trial in compare(costing(dfs=3, astar=0), ["dfs", "astar"]).trials] == [inf, 0]


def test_no_path_is_a_trial_too():
    def run(name):
        raise nav.NoPath(explored=(1, 2))

    comparison = compare(run)
    assert not comparison.found
    assert [(t.result, t.cost, t.explored, t.optimal) for t in comparison.trials] == [(None, inf, (1, 2), False)] * 5


def test_the_first_run_of_each_algorithm_is_off_the_clock(monkeypatch):
    runs = []
    monkeypatch.setattr("navplanner.search.comparison.perf_counter", lambda: 100 * len(set(runs)) + len(runs))
    comparison = compare(lambda name: runs.append(name) or nav.Solution((), (), 1, ()))
    assert {trial.seconds for trial in comparison.trials} == {1}


def test_nothing_to_compare():
    with pytest.raises(nav.BadInput):
        compare(costing(), [])


def test_a_frame_has_a_row_for_each_trial():
    frame = nav.Maze.parse("S99E\n1111").compare(["bfs", "astar", "iddfs"], max_states=8).to_frame()
    assert list(frame) == ["algorithm", "title", "cost", "explored", "seconds", "excess", "optimal", "gave_up"]
    assert frame["cost"].tolist() == [19, 5, inf]
    assert frame.loc[2, ["title", "explored", "optimal", "gave_up"]].tolist() == ["IDDFS", 8, False, True]
