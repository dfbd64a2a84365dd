import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from math import inf

import networkx as nx
import numpy as np
import osmnx
import pytest
import shapely

import navplanner as nav
from navplanner.support.geodesy import haversine_m

TRIP = (43.7276, 7.4156), (43.7392, 7.4280)


def oracle_cost(space, origin, destination):
    """networkx's Dijkstra from the states that leave one junction to the end of those that reach another."""
    starts = [state for state, can_start in space.nodes(data="can_start") if can_start and state[0] == origin]
    lengths = nx.multi_source_dijkstra_path_length(space, starts) if starts else {}
    return min(
        (cost + space.nodes[state]["cost"] for state, cost in lengths.items() if state[1] == destination), default=inf
    )


@pytest.mark.parametrize("mode", ["car", "bike", "foot"])
def test_every_algorithm_against_networkx_over_the_state_space(monaco_file, mode):
    planner, rng = nav.Planner.open(monaco_file, mode), random.Random(mode)
    graph, space = planner.graph, planner.state_space
    for _ in range(25):
        ends = rng.sample(list(graph), 2)
        points = [(graph.nodes[node]["y"], graph.nodes[node]["x"]) for node in ends]
        expected = oracle_cost(space, *ends)
        for algorithm in ("hierarchy", "dijkstra", "astar", "dfs", "bfs", "greedy"):
            if expected == inf:
                with pytest.raises(nav.NoPath):
                    planner.route(*points, algorithm=algorithm, max_snap_m=0.01)
                continue
            route = planner.route(*points, algorithm=algorithm, max_snap_m=0.01)
            assert nx.is_path(space, list(route.states))
            assert route.distance_m == pytest.approx(sum(graph.edges[edge]["length"] for edge in route.edges))
            if algorithm in ("dfs", "bfs", "greedy"):
                assert route.cost >= expected - 1e-6
            else:
                assert route.cost == pytest.approx(expected)


@pytest.mark.parametrize("minimize", ["time", "distance"])
def test_the_exact_algorithms_agree_between_any_points(monaco, points_near_streets, minimize):
    for origin, destination in pairwise(points_near_streets(monaco, 150)):
        try:
            best = monaco.route(origin, destination, minimize=minimize)
        except nav.NoPath:
            continue
        for algorithm in ("dijkstra", "astar"):
            assert monaco.route(origin, destination, algorithm=algorithm, minimize=minimize).cost == pytest.approx(
                best.cost
            )
        drawn_m = haversine_m(*best.coordinates[:-1].T, *best.coordinates[1:].T).sum()
        assert drawn_m == pytest.approx(best.distance_m, abs=0.01)


def test_the_graph_is_one_that_osmnx_accepts(monaco):
    osmnx.convert.validate_graph(monaco.graph)
    route = monaco.route(*TRIP)
    assert all(monaco.graph.has_edge(*edge) for edge in route.edges)
    assert all(before[1] == after[0] for before, after in pairwise(route.edges))


def test_parallel_streets_are_told_apart_by_key(sketch):
    town = sketch("a  b\n\nc  d", {"ab": "maxspeed=5", "acdb": ""})
    lengths = [
        town.planner().graph.edges[town.route("ab", minimize=goal).edges[0]]["length"] for goal in ("time", "distance")
    ]
    assert lengths == pytest.approx([700, 300], abs=0.1)


def test_astar_explores_less_than_dijkstra_and_names_states(monaco):
    blind, informed = (monaco.route(*TRIP, algorithm=name).explored for name in ("dijkstra", "astar"))
    assert len(informed) < len(blind)
    assert all(state in monaco.state_space for state in informed)


def test_a_route_cannot_be_changed_and_can_be_pickled(monaco):
    route = monaco.route(*TRIP)
    with pytest.raises(AttributeError):
        route.distance_m = 0
    with pytest.raises(ValueError, match="read-only"):
        route.coordinates[0] = 0
    assert pickle.loads(pickle.dumps(route)).edges == route.edges
    assert route.__geo_interface__["geometry"]["coordinates"][0] == [route.origin.lon, route.origin.lat]


def test_many_threads_share_one_new_planner(monaco, monaco_file, points_near_streets):
    fresh, points = nav.Planner.open(monaco_file, cache=False), points_near_streets(monaco, 400, seed=3)

    def answer(planner, at):
        try:
            return planner.route(
                *points[at - 1 : at + 1], algorithm=("hierarchy", "astar")[at % 2]
            ).coordinates.tobytes()
        except nav.NoPath:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda at: answer(fresh, at), range(1, 400))) == [
            answer(monaco, at) for at in range(1, 400)
        ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "magic"}, "dfs, bfs"),
        ({"minimize": "fuel"}, "time, distance"),
        ({"max_snap_m": -1}, "max_snap_m"),
        ({"max_snap_m": float("nan")}, "max_snap_m"),
        ({"via": [(np.nan, 7)]}, "finite"),
        ({"via": [(143, 7)]}, "out of range"),
        ({"via": TRIP[0]}, "list of points"),
        ({"via": [None]}, "A point is"),
        ({"via": [TRIP[0]] * 5000}, "limit"),
    ],
)
def test_bad_options_are_named(monaco, options, message):
    with pytest.raises(nav.BadInput, match=message):
        monaco.route(*TRIP, **options)


@pytest.mark.parametrize("part", [{}, {"bbox": (7.40, 43.72, 7.44, 43.75)}], ids=["whole", "cut"])
def test_matrices_pairs_and_matching_in_chunks_on_a_dask_cluster(monaco_file, points_near_streets, part):
    import pandas as pd
    from dask.distributed import Client

    def durations(origins, planner, destinations):
        return planner.matrix(origins, destinations).duration_s

    def pairs(origins, destinations, planner):
        return planner.routes(origins, destinations, errors="coerce").to_frame()

    def fixes(tracks, planner):
        return planner.match(tracks).to_frame()

    planner = nav.Planner.open(monaco_file, **part).avoiding(kinds=["motorway"])
    assert len(pickle.dumps(planner)) < 10_000
    points, tracks = points_near_streets(planner, 40), nav.read_tracks(monaco_file.with_name("deliveries.csv"))[:6]
    origins, destinations = (pd.DataFrame(ends, columns=["lat", "lon"]) for ends in (points, points[::-1]))
    table, routes, matched = (
        durations(points, planner, points),
        pairs(origins, destinations, planner),
        fixes(tracks, planner),
    )
    with Client(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as client:
        chunks = client.map(durations, [points[:20], points[20:]], planner=planner, destinations=points)
        assert np.array_equal(np.vstack(client.gather(chunks)), table)
        chunks = client.map(
            pairs, [origins[:20], origins[20:]], [destinations[:20], destinations[20:]], planner=planner
        )
        pd.testing.assert_frame_equal(pd.concat(client.gather(chunks)), routes)
        chunks = client.map(fixes, [tracks[:3], tracks[3:]], planner=planner)
        pd.testing.assert_frame_equal(pd.concat(client.gather(chunks), ignore_index=True), matched)


def test_a_new_cost_is_one_class_that_every_query_obeys(sketch):
    from navplanner.streets.inputs.changes import Change

    class Noise(Change):
        def apply(self, network, profile, rates):
            is_loud = network.ways.osm_id[network.streets.way].repeat(2) == 1
            return rates._replace(charge=rates.charge + 1000.0 * is_loud)

    town = sketch("a   b\n\nc   d", "ab acdb")
    planner, ends = town.planner(), [town["a"], town["b"]]
    quiet = nav.Planner(planner.scenario.changed(Noise()))
    for one, metres in ((planner, 400), (quiet, 800)):
        routes = one.route(*ends), one.route(*ends, algorithm="astar"), one.trip(ends, round_trip=False)
        assert [round(route.distance_m) for route in routes] == [metres] * 3
        assert one.matrix(ends).duration_s[0, 1] == pytest.approx(metres * 3.6 / 24, abs=0.1)


def test_a_trip_is_ordered_by_a_cost_of_turns(monaco, points_near_streets):
    from itertools import permutations

    from navplanner.streets.inputs.changes import Change

    class FewTurns(Change):
        def apply(self, network, profile, rates):
            return rates._replace(turn_charge=100.0 * (rates.turn_s > 1))

    planner = nav.Planner(monaco.scenario.changed(FewTurns()))
    first, *others = [point for point in points_near_streets(monaco, 12, seed=3) if point[0] < 43.75][:5]
    costs = [planner.route(first, first, order).cost for order in permutations(others)]
    assert planner.trip([first, *others]).route.cost == pytest.approx(min(costs))
    assert min(costs) > 500 + monaco.trip([first, *others]).route.cost


def test_a_hierarchy_search_with_no_path_does_not_wander(monaco):
    closed = monaco.avoiding(areas=[shapely.Point(7.4280, 43.7392).buffer(0.002)])
    with pytest.raises(nav.NoPath) as failure:
        closed.route((43.7276, 7.4156), (43.7392, 7.4280), algorithm="astar-hierarchy")
    assert len(failure.value.explored) < 10
