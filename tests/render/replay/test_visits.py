"""What a page is told about a search, against what the loop did."""

import numpy as np
import pytest

import navplanner as nav
from navplanner.render.replay import mazes, rules
from navplanner.render.replay.graphs import graph_replay
from navplanner.render.replay.streets import street_replay
from navplanner.render.replay.visits import derived_visits
from navplanner.streets.queries.searches import searched_legs
from tests.render.replay.reading import rows_of, unpacked
from tests.render.romania import TO_BUCHAREST, romania
from tests.streets.sketch import Sketch


def test_romania_has_the_textbooks_numbers():
    replay = graph_replay(nav.find_path(romania(), "Arad", "Bucharest", heuristic=TO_BUCHAREST))
    rows = [(replay["graph"]["names"][item], *rest) for item, *rest in rows_of(replay["trials"][0])]
    assert [row for row in rows if row[0] in ("Bucharest", "Pitesti", "Zerind")] == sorted(
        [
            ("Bucharest", 3, 5, 450, 0),
            ("Bucharest", 4, 5, 418, 0),
            ("Pitesti", 2, 4, 317, 100),
            ("Zerind", 0, 6, 75, 374),
        ],
        key=lambda row: replay["graph"]["names"].index(row[0]),
    )


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("ground", [(1,), (1, 2, 7), (0.3, 0.7, 2.5)])
def test_every_algorithm_takes_its_lowest_rank_and_ends_at_its_cost(diagonal, ground):
    costs = np.random.default_rng(3).choice([*ground * 9, np.inf], (12, 15))
    costs[0, 0] = costs[-1, -1] = ground[0]
    comparison = nav.Maze.from_costs(costs, diagonal=diagonal, start=(0, 0), goal=(11, 14)).compare()
    for trial, shown in zip(comparison.trials, mazes.maze_replay(comparison)["trials"], strict=True):
        item, reached_at, explored_at, g, h = np.array(rows_of(shown)).T
        assert g[item == costs.size - 1].min() == pytest.approx(trial.cost, abs=0.01)
        if weights := shown["rank"]:
            rank = weights["cost"] * g + weights["estimate"] * h
            for step in range(1, len(trial.explored)):
                waiting = (reached_at < step) & (explored_at >= step)
                assert rank[explored_at == step].min() == pytest.approx(rank[waiting].min(), abs=0.021)


def test_on_streets_the_frontier_is_what_the_state_space_says_and_f_rises_to_the_cost(monaco, ends):
    (trial,) = monaco.compare(*ends, ["astar"]).trials
    (leg,), explored = searched_legs(monaco.scenario, trial), trial.explored
    visits = derived_visits(leg.explored, leg.moves(), leg.sources, revises=True)
    for step in (2, 50, len(explored)):
        offered = {head for state in explored[:step] for head in monaco.state_space[state]}
        assert set(map(explored.label, visits.state[visits.reached_at < step].tolist())) == offered | set(
            explored[:step]
        )
    f = np.full(len(explored) + 1, np.inf)
    np.minimum.at(f, visits.explored_at, visits.cost + leg.estimates(visits.state))
    assert (np.diff(f[len(leg.sources) : -1]) > -1e-6).all()
    assert f[-2] <= trial.cost + 1e-6 < f[-2] + 1


@pytest.mark.parametrize("mode", ["car", "foot"])
def test_with_no_route_every_leg_counts_and_every_stop_has_its_pin(tmp_path, mode):
    sketch = Sketch(tmp_path, "a   b   e   f\n" + "\n" * 9 + "c   d", "ab be ef cd")
    comparison = sketch.planner(mode).compare(sketch["a"], sketch["d"], ["bfs"], via=[sketch["e"]], max_snap_m=20)
    replay = street_replay(comparison)
    assert [pin["mark"] for pin in replay["pins"]] == ["A", "1", "B"]
    assert replay["pins"][2]["point"] == pytest.approx(sketch["d"], abs=1e-6)
    start, stop, end = unpacked(replay["trials"][0]["first_step"])
    assert 0 == start < stop < end == len(comparison.trials[0].explored)


@pytest.mark.parametrize("max_states", [None, 7])
@pytest.mark.parametrize("algorithm", ["iddfs", "idastar", "bidirectional"])
def test_searches_that_are_not_one_run_of_the_loop_show_the_frontier_of_their_trace(algorithm, max_states):
    question, options = (romania(), "Arad", "Bucharest", algorithm), {"max_states": max_states}
    replay = graph_replay(nav.compare(*question, **options))
    (shown,), names = replay["trials"], replay["graph"]["names"]
    frontiers = list(nav.trace(*question, **options).frontiers())
    assert (replay["notes"], shown["steps"]) == ([], len(frontiers))
    ends = unpacked(shown["first_step"])[1:]
    for step, frontier in enumerate(frontiers):
        if step + 1 not in ends:
            waiting = {(names[item], g) for item, reached, left, g, _ in rows_of(shown) if reached <= step < left}
            assert waiting >= {(entry.state, entry.g) for entry in frontier}
            assert {name for name, _ in waiting} == {entry.state for entry in frontier}


def test_searches_too_long_to_record_claim_no_frontier(monkeypatch):
    monkeypatch.setattr(rules, "MOST_STEPS_RECORDED", 3)
    comparison = nav.compare(romania(), "Arad", "Bucharest", ["iddfs", "idastar", "bidirectional"])
    replay = graph_replay(comparison)
    assert replay["notes"] == ["Shown without frontier, g or h: IDDFS, IDA*, Bidirectional."]
    assert unpacked(replay["trials"][0]["first_step"])[:4] == [0, 1, 5, 13]
    for shown in replay["trials"]:
        assert all(reached == explored and np.isnan([g, h]).all() for _, reached, explored, g, h in rows_of(shown))


def test_a_rank_of_ones_own_is_shown():
    (shown,) = mazes.maze_replay(nav.Maze.parse("A..B").solve(nav.PriorityFrontier(lambda g, h: g + h * h)))["trials"]
    assert unpacked(shown["own_rank"]["units"]) == [9, 5, 3, 3]


def test_a_frontier_of_ones_own_replays():
    replay = graph_replay(nav.find_path(romania(), "Arad", "Bucharest", nav.QueueFrontier()))
    assert replay["table"][1][:3] == ("QueueFrontier", "450", "+7.7%")
    bucharest = replay["graph"]["names"].index("Bucharest")
    assert [g for item, _, _, g, _ in rows_of(replay["trials"][0]) if item == bucharest] == [450]


def test_the_hierarchy_shows_its_path_at_once():
    (shown,) = graph_replay(nav.CompiledGraph(romania()).find_path("Arad", "Bucharest", "hierarchy"))["trials"]
    assert (shown["outcome"], shown["steps"], len(shown["paths"])) == ("cost 418", 0, 1)


def test_a_maze_shows_the_heuristic_that_was_used_and_every_goal():
    maze = nav.Maze.parse("A...", goal=(0, 3))
    own = mazes.maze_replay(maze.solve(heuristic=lambda cell, goal: 10 * (goal[1] - cell[1])))
    assert [row[4] for row in rows_of(own["trials"][0])] == [30, 20, 10, 0]
    several = mazes.maze_replay(nav.Maze.parse("..A...", goal=[(0, 5), (0, 0)]).solve("bfs"))
    assert [row[4] for row in rows_of(several["trials"][0])][:5] == [0, 1, 2, 2, 1]
    assert [pin["point"] for pin in several["pins"]] == [(0, 2), (0, 5), (0, 0)]


def test_every_search_of_a_maze_is_replayed_step_for_step(maze):
    comparison = maze.compare(["jps", "wastar:1.5", "bidirectional", "iddfs", "idastar", nav.StackFrontier()])
    shown = mazes.maze_replay(comparison)["trials"]
    assert [each["steps"] for each in shown] == [len(trial.explored) for trial in comparison.trials]
    assert shown[1]["rank"] == {"cost": 1, "estimate": 1.5}
    assert [any(unpacked(each["waited"])) for each in shown] == [False, True, True, True, True, True]
