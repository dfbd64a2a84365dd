import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import shapely

import navplanner as nav
from navplanner.streets.inputs.cost_files import read_costs

STADE, CASINO = (43.7276, 7.4156), (43.7392, 7.4280)


@pytest.fixture(scope="module")
def noise(monaco):
    """A third of the streets cost nothing."""
    streets, rng = monaco.streets(), np.random.default_rng(0)
    return streets["length"] * rng.choice([0, 1, 7], len(streets))


def junctions(graph, count):
    nodes = sorted(max(nx.strongly_connected_components(graph), key=len))
    return np.random.default_rng(1).choice(nodes, (count, 2)).tolist()


def point(graph, node):
    return graph.nodes[node]["y"], graph.nodes[node]["x"]


def test_routes_cost_what_dijkstra_finds_under_the_same_turn_rules(monaco, noise):
    planner, states, graph, cost = monaco.with_costs(noise), monaco.state_space, monaco.graph, noise.to_dict()
    for start, goal in junctions(graph, 30):
        route = planner.route(point(graph, start), point(graph, goal))
        if route.origin.moved_m + route.destination.moved_m > 0.1:
            continue  # from a tunnel to the street above
        sources = {state for state, data in states.nodes(data=True) if state[0] == start and data["can_start"]}
        before = nx.multi_source_dijkstra_path_length(states, sources, weight=lambda u, v, _: cost[u[:3]])
        best = min(total + cost[state[:3]] for state, total in before.items() if state[1] == goal)
        assert route.cost == pytest.approx(best, abs=1e-9) and route.minimize == "cost"
        assert route.distance_m == pytest.approx(sum(graph.edges[edge]["length"] for edge in route.edges))
        assert route.duration_s >= sum(graph.edges[edge]["travel_time"] for edge in route.edges) - 1e-6
        assert planner.route(point(graph, start), point(graph, goal), algorithm="astar").cost == pytest.approx(best)


def test_every_question_minimizes_them(monaco, noise, points_near_streets):
    planner, points = pickle.loads(pickle.dumps(monaco.with_costs(noise.to_dict()))), points_near_streets(monaco, 30)
    matrix, routes = planner.matrix(points), planner.routes(points, points[::-1])
    assert routes.to_frame().cost.to_numpy() == pytest.approx(np.fliplr(matrix.cost).diagonal())
    assert routes.duration_s == pytest.approx(np.fliplr(matrix.duration_s).diagonal())
    assert routes.cost[0] == pytest.approx(routes[0].cost)
    assert planner.nearest(points[5:], points[:5]).cost[:, 0] == pytest.approx(matrix.cost[5:, :5].min(axis=1))
    assert planner.route(STADE, CASINO, minimize="time").cost == monaco.route(STADE, CASINO).cost
    assert planner.avoiding(kinds="toll").trip([STADE, CASINO, points[0]]).route.minimize == "cost"


def test_of_equal_routes_the_quickest_wins(monaco):
    route = monaco.with_costs({}, default=0).route(STADE, CASINO)
    assert route.cost == pytest.approx(0) and route.duration_s <= monaco.route(STADE, CASINO).duration_s + 1e-6


def test_each_direction_has_its_own_and_inf_closes_it(sketch):
    town = sketch("a b\n\nc d", "ab ac cd bd")
    planner = town.planner("foot")
    costs = pd.Series(1.0, planner.streets().index)
    costs[ord("a"), ord("b"), 0] = 5
    assert (town.path("ab", planner=planner.with_costs(costs)), town.path("ba", planner=planner.with_costs(costs))) == (
        "acdb",
        "ba",
    )
    with pytest.raises(nav.NoPath, match="cost is infinite"):
        town.route("ad", planner=planner.with_costs(costs.where(costs.index.get_level_values("v") != ord("d"), np.inf)))


def test_what_is_closed_needs_none(monaco):
    closed = monaco.avoiding(areas=[shapely.box(7.420, 43.733, 7.425, 43.737)])
    route = closed.with_costs(closed.streets()["length"]).route(STADE, CASINO)
    assert route.cost == pytest.approx(closed.route(STADE, CASINO, minimize="distance").distance_m)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda costs: costs[2:], r"no cost for \(\d+, \d+, 0\), \(.*default"),
        (lambda costs: costs.mask(costs > 0), "no cost for"),
        (lambda costs: costs - 1, "runs from 0"),
        (lambda costs: costs.droplevel("key"), r"by \(u, v, key\)"),
        (lambda costs: costs.reset_index(drop=True), r"by \(u, v, key\)"),
        (lambda costs: costs.to_frame(), "one column"),
        (lambda costs: costs.astype(str) + " dB", "must be a number"),
        (lambda costs: pd.concat([costs, costs[:1] + 1]), "several"),
        (lambda costs: {(1, 2, 0): 1}, "None of these"),
    ],
)
def test_bad_costs_are_named(monaco, noise, spoil, message):
    with pytest.raises(nav.BadInput, match=message):
        monaco.with_costs(spoil(noise))


def test_costs_that_are_not_used_are_said(monaco, noise, caplog):
    monaco.with_costs(noise.to_dict() | {(1, 2, 0): 1})
    assert "(1, 2, 0) are not used" in caplog.text
    with pytest.raises(nav.BadInput, match="with_costs"):
        monaco.route(STADE, CASINO, minimize="cost")


@pytest.mark.parametrize("role", ["cost", "duration"])
def test_a_graph_names_its_own_attributes(role):
    rng, graph = np.random.default_rng(2), nx.MultiDiGraph(crs="epsg:4326")
    for u, v in nx.grid_2d_graph(6, 6).to_directed().edges:
        for x, y in (u, v):
            graph.add_node(6 * x + y, x=7 + x / 1000, y=43 + y / 1000)
        graph.add_edge(
            6 * u[0] + u[1], 6 * v[0] + v[1], highway=rng.choice(["primary", "service"]), own=rng.uniform(1, 60)
        )
    planner = nav.Planner.from_networkx(graph, **{role: "own"})
    for start, goal in junctions(graph, 20):
        route = planner.route(point(graph, start), point(graph, goal))
        best = nx.dijkstra_path_length(graph, start, goal, "own")
        assert route.cost == pytest.approx(best) and (role == "cost" or route.duration_s == pytest.approx(best))
    with pytest.raises(nav.BadInput, match="They have: highway, own"):
        nav.Planner.from_networkx(graph, **{role: "owl"})
    for closed in (np.inf, "inf") if role == "cost" else ():
        graph.edges[0, 1, 0]["own"] = closed
        assert (0, 1, 0) not in nav.Planner.from_networkx(graph, cost="own").route(
            point(graph, 0), point(graph, 1)
        ).edges
        graph.edges[0, 1, 0]["own"] = 1e300
        with pytest.raises(nav.BadInput, match="or is inf to close"):
            nav.Planner.from_networkx(graph, cost="own")
    del graph.edges[0, 1, 0]["own"]
    with pytest.raises(nav.BadInput, match=r"1 of the edges have no 'own', such as \(0, 1, 0\)"):
        nav.Planner.from_networkx(graph, **{role: "own"})


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".geojson", ".gpkg", ".parquet"])
def test_a_street_that_its_cost_closes_stays_closed_in_a_file(tmp_path, monaco, suffix):
    streets = monaco.streets()[:3].assign(cost=[np.inf, np.nan, 0.00125])
    nav.save(streets, tmp_path / f"costs{suffix}")
    costs = read_costs(tmp_path / f"costs{suffix}")
    assert costs == streets.cost.dropna().to_dict()
    assert monaco.with_costs(costs, default=7).streets().cost.tolist()[:3] == [np.inf, 7, 0.00125]
