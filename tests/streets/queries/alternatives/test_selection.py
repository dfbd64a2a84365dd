import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from itertools import pairwise, permutations
from string import ascii_letters

import networkx as nx
import numpy as np
import pytest
import shapely

import navplanner as nav
from tests.streets.queries.alternatives.promises import check_promises
from tests.streets.test_departure import LISBON
from tests.streets.test_random_towns import random_town


def between(town, marks, mode="car"):
    return town.planner(mode).alternatives(*map(town.points.get, marks), max_snap_m=5)


def checked(planner, pairs, **options):
    """The answers for those that have a route."""
    answers = []
    for ends in pairs:
        with suppress(nav.NoPath, nav.OffMap):
            answers.append(routes := planner.alternatives(*ends, **options))
            assert routes[0].edges == planner.route(*ends, **options).edges
            check_promises(routes)
    return answers


@pytest.mark.parametrize("minimize", ["time", "distance"])
@pytest.mark.parametrize(("mode", "least_routes"), [("car", 2.0), ("bike", 2.0), ("foot", 2.4)])
def test_alternatives_keep_their_promises(monaco_file, points_near_streets, mode, least_routes, minimize):
    planner = nav.Planner.open(monaco_file, mode)
    answers = checked(planner, pairwise(points_near_streets(planner, 60)), minimize=minimize)
    assert set(map(len, answers)) == {1, 2, 3}
    assert np.mean(list(map(len, answers))) >= least_routes
    assert all(nx.is_path(planner.state_space, list(route.states)) for routes in answers for route in routes[1:])


@pytest.mark.parametrize("costs", [(1,), (0, 1, 2), (1e-9, 3e-9)], ids=["ties", "free streets", "a tiny unit"])
def test_under_own_costs(monaco, points_near_streets, costs):
    edges = list(monaco.graph.edges)
    planner = monaco.with_costs(dict(zip(edges, np.random.default_rng(0).choice(costs, len(edges)), strict=True)))
    answers = checked(planner, pairwise(points_near_streets(monaco, 40)), minimize="cost")
    assert set(map(len, answers)) == {1, 2, 3}


def test_to_and_from_the_edges_of_closures(monaco_file, points_near_streets):
    planner = nav.Planner.open(monaco_file, "foot")
    centres = np.array(points_near_streets(planner, 40))
    closed = planner.avoiding(areas=[shapely.Point(lon, lat).buffer(3e-5) for lat, lon in centres])
    answers = checked(closed, pairwise(map(tuple, centres + 6e-5)))
    assert max(map(len, answers)) == 3


@pytest.mark.parametrize("seed", range(20))
def test_in_towns_with_every_rule(sketch, seed):
    town, rng = random_town(sketch, seed)
    pairs = [(town["a"], town["a"]), *rng.sample(list(permutations(town.points.values(), 2)), 30)]
    assert checked(town.planner(rng.choice(["car", "bike", "foot"])), pairs, max_snap_m=2000)


def test_an_answer_depends_on_no_earlier_one_and_on_no_other_thread(monaco, points_near_streets):
    def costs(routes):
        return [route.cost for route in monaco.alternatives(*(end.requested for end in routes[0].waypoints))]

    answers = checked(monaco, pairwise(points_near_streets(monaco, 40)))[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(costs, answers)) == [[route.cost for route in routes] for routes in answers]


def test_the_workspace_does_not_keep_a_router_alive(sketch):
    router = weakref.ref(between(sketch(THREE_ROADS, "ab bc cd befc bghc"), "ad")[0].scenario.router)
    gc.collect()
    assert router() is None


THREE_ROADS = """
  e         f
a b         c d

  g         h
"""


@pytest.mark.parametrize("mode", ["car", "bike", "foot"])
@pytest.mark.parametrize("at", [(0, 0), (70, 179.99)])
def test_three_roads_give_three_routes_best_first(sketch, mode, at):
    town = sketch(THREE_ROADS, "ab bc cd befc bghc", at=at)
    routes = between(town, "ad", mode)
    assert [route.distance_m for route in routes] == pytest.approx([1400, 1600, 1800], abs=2)
    assert all(route.steps[-1].kind == "arrive" for route in routes)


def test_a_street_that_is_for_local_traffic_at_the_time_has_alternatives_too(sketch):
    ways = dict.fromkeys(["ab", "bc", "befc", "bghc"], "")
    ways["cd"] = {"motor_vehicle:conditional": "destination @ (22:00-06:00)"}
    town = sketch(THREE_ROADS, ways, at=LISBON)
    routes = town.planner().alternatives(town["a"], town["d"], depart=datetime(2027, 1, 11, 23))
    assert [route.distance_m for route in routes] == pytest.approx([1400, 1600, 1800], abs=3)


def test_a_banned_turn_and_a_closure_remove_an_alternative(sketch):
    town = sketch(THREE_ROADS, "ab bc cd befc bghc", restrictions=[("no_left_turn", "ab", "b", "befc")])
    assert [route.distance_m for route in between(town, "ad")] == pytest.approx([1400, 1800], abs=2)
    assert len(town.planner().avoiding(ways=town.way_id["bghc"]).alternatives(town["a"], town["d"])) == 1


@pytest.mark.parametrize(
    ("drawing", "ways"),
    [
        pytest.param("a b   c d\n\n\n  e   f", "ab bc cd befc", id="too long"),
        pytest.param("a         b    c         d\n          e    f", "ab bc cd befc", id="mostly shared"),
        pytest.param("a      b       c      d\n\n\n\n       e       f", "ab bc cd befc", id="a detour"),
        pytest.param("a       b       d\n       e f", "ab bd befb", id="a loop"),
    ],
)
def test_a_poor_alternative_is_not_offered(sketch, drawing, ways):
    assert len(between(sketch(drawing, ways), "ad", "foot")) == 1


def test_a_crescent_off_a_good_alternative_is_not_a_third_route(sketch):
    rows = [f"a{'':59}d", f"b{'':18}e{'':21}f{'':18}c", *[""] * 7, f"{'':19}g{'':21}h"]
    town = sketch("\n".join(rows), {"ad": "", "abe": "", "ef": "", "fcd": "", "eghf": ""})
    assert [route.distance_m for route in between(town, "ad", "foot")] == pytest.approx([6000, 6200], abs=2)


def test_the_far_pavement_is_not_another_route(sketch, monkeypatch):
    monkeypatch.setattr("tests.streets.sketch.STEP", 15 / 111_195)
    town = sketch(f"a{' ' * 60}b\nc{' ' * 60}d", "ab bd ac cd")
    assert len(between(town, "ad", "foot")) == 1


@pytest.mark.parametrize(("rows_apart", "routes"), [(2, 1), (3, 2)])
def test_a_street_is_another_route_from_40_m_away(sketch, monkeypatch, rows_apart, routes):
    monkeypatch.setattr("tests.streets.sketch.STEP", 15 / 111_195)
    town = sketch(f"a{' ' * 200}b" + "\n" * rows_apart + f"c{' ' * 200}d", "ab bd ac cd")
    assert len(between(town, "ad", "foot")) == routes


def test_a_regular_grid_has_alternatives_despite_its_ties(sketch):
    rows = [ascii_letters[start : start + 7] for start in range(0, 49, 7)]
    town = sketch("\n".join(rows), " ".join([*rows, *map("".join, zip(*rows, strict=True))]))
    assert len(between(town, rows[0][0] + rows[-1][-1], "foot")) == 3


def test_ends_on_one_street(sketch):
    town = sketch("a 1  2 b\n\nd      c", {"ab": "oneway=yes", "bcda": ""})
    for marks, metres in [("11", 0), ("12", 300), ("21", 1500)]:
        assert [route.distance_m for route in between(town, marks)] == pytest.approx([metres], abs=1)
