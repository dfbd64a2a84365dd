import networkx as nx
import osmnx
import pytest

import navplanner as nav


@pytest.fixture
def town(sketch):
    ways = {
        "ab": "name=One maxspeed=30",
        "bc": "name=Two maxspeed=50 highway=tertiary",
        "cd": "oneway=yes",
        "cefd": "",
        "dg": "",
        "ch": "",
    }
    return sketch("a b c   d g\n    e   f\n  h", ways)


@pytest.mark.parametrize("projected", [False, True])
@pytest.mark.parametrize("saved", [False, True])
def test_an_osmnx_graph_routes_along_its_own_edges(town, projected, saved):
    graph = osmnx.graph_from_xml(town.file)
    assert isinstance(graph.edges[ord("a"), ord("c"), 0]["name"], list)
    graph = osmnx.project_graph(graph) if projected else graph
    osmnx.save_graphml(graph, town.file.with_suffix(".graphml"))
    planner = nav.Planner.open(town.file.with_suffix(".graphml")) if saved else nav.Planner.from_networkx(graph)
    for trip, metres in (("ag", 1000), ("ga", 1200)):
        route = town.route(trip, planner=planner)
        assert route.distance_m == pytest.approx(metres, abs=1)
        assert route.distance_m == pytest.approx(sum(graph.edges[edge]["length"] for edge in route.edges))
        assert "no turn restrictions" in route.notes[0]
    assert planner.find("two")[0].kind == "street"
    assert town.path("ag", planner=planner.avoiding(ways=[town.way_id["bc"]])) is None
    osmnx.convert.validate_graph(planner.graph)


def test_a_planner_reads_its_own_graph(monaco):
    trip = (43.7276, 7.4156), (43.7392, 7.4280)
    route = nav.Planner.from_networkx(monaco.graph).route(*trip, minimize="distance")
    assert all(monaco.graph.has_edge(*edge) for edge in route.edges)
    assert route.distance_m == pytest.approx(monaco.route(*trip, minimize="distance").distance_m, rel=0.2)


def test_astar_is_optimal_when_stored_lengths_are_below_the_straight_line(town):
    graph = osmnx.graph_from_xml(town.file, simplify=False)
    for u, v in ("ce", "ef", "fd"):
        graph.edges[ord(u), ord(v), 0]["length"] = 1
    route = town.route("ag", planner=nav.Planner.from_networkx(graph), algorithm="astar", minimize="distance")
    assert route.distance_m == pytest.approx(603, abs=1)


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        ("city", "Expected"),
        (nx.path_graph(3), "undirected"),
        (nx.path_graph(3, nx.MultiDiGraph), "x and y"),
        (nx.MultiDiGraph(), "no roads"),
    ],
)
def test_other_graphs_are_refused(graph, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.Planner.from_networkx(graph)


def test_broken_graphml(tmp_path):
    (tmp_path / "cut.graphml").write_text("<graphml><graph>")
    with pytest.raises(nav.BadInput, match="GraphML"):
        nav.Planner.open(tmp_path / "cut.graphml")


def test_merged_access_is_the_strictest_and_each_direction_keeps_its_own(town):
    graph = osmnx.graph_from_xml(town.file)
    graph.edges[ord("c"), ord("a"), 0]["access"] = ["yes", "no"]
    planner = nav.Planner.from_networkx(graph)
    assert (town.path("ac", planner=planner), town.path("ca", planner=planner)) == ("ac", None)
