import pytest

import navplanner as nav
from navplanner.search.algorithms import ALL_ALGORITHMS
from tests.search.own_parts import Counting


@pytest.mark.parametrize("name", [name for name in ALL_ALGORITHMS if name != "dfs"])
def test_on_an_endless_problem(name):
    for heuristic in (lambda number: abs(5 - number), lambda number, goal: abs(goal - number)):
        assert nav.solve(Counting(0), name, heuristic=heuristic).actions == (1,) * 5
    with pytest.raises(nav.GaveUp) as failure:
        nav.solve(Counting(0.5), algorithm=name, heuristic=abs, max_states=50)
    assert len(failure.value.explored) == 50


def test_deepening_has_a_limit_by_default(monkeypatch):
    monkeypatch.setattr("navplanner.search.solve.MAX_STATES", 99)
    with pytest.raises(nav.GaveUp, match="99 states"):
        nav.solve(Counting(0.5), "iddfs")


def test_bidirectional_search_says_what_a_problem_lacks(monkeypatch):
    monkeypatch.delattr(Counting, "predecessors")
    with pytest.raises(nav.BadInput, match="predecessors"):
        nav.solve(Counting(0), "bidirectional")


@pytest.mark.parametrize("options", [{"algorithm": "wastar:0.5"}, {"algorithm": "wastar:x"}, {"max_states": 0}])
def test_bad_options(options):
    with pytest.raises(nav.BadInput, match="1 or more"):
        nav.solve(Counting(0), **options)


def test_greedy_says_that_it_has_no_heuristic(caplog):
    assert nav.solve(Counting(6), "greedy").actions == (-1,)
    assert "Pass a heuristic" in caplog.text
