from pathlib import Path

import networkx as nx
import osmnx
import pytest

import navplanner as nav
from tests.streets.network.graphs.graph_stores import STORES, through_geopackage

CASES = Path(__file__).parents[3] / "cases" / "graphs"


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


@pytest.mark.parametrize("store", STORES)
def test_merged_streets_keep_their_lists(store, tmp_path):
    planner = store(osmnx.graph_from_xml(CASES / "merged-streets.osm"), tmp_path)
    trip = (47, 8.9986813), (47, 9.0145052)
    assert planner.route(*trip).distance_m == pytest.approx(1200, abs=2)
    detour = planner.avoiding(ways=[3]).route(*trip)
    assert detour.distance_m == pytest.approx(3200, abs=5)
    assert "Long Way" in str(detour.steps)
    assert not any("[" in name for *_, name in planner.graph.edges(data="name"))


@pytest.mark.parametrize("store", STORES)
def test_an_all_oneway_ring(store, tmp_path, monkeypatch):
    monkeypatch.setattr(osmnx.settings, "all_oneway", True)
    planner = store(osmnx.graph_from_xml(CASES / "ring.osm", simplify=False), tmp_path)
    assert planner.route((47, 9.0032966), (47, 9.0006593)).distance_m == pytest.approx(200, abs=1)
    assert planner.route((47.002, 9), (47.004, 9)).distance_m > 2000


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("simplify", [False, True])
def test_all_oneway_graphs_follow_their_tags(sketch, store, simplify, tmp_path, monkeypatch):
    monkeypatch.setattr(osmnx.settings, "all_oneway", True)
    spokes = {
        "oa": "", "ob": "oneway=no", "oc": "oneway=yes", "od": "oneway=-1", "oe": "junction=roundabout",
        "of": "highway=motorway", "og": "oneway=no", "gh": "oneway=yes", "oi": "oneway=-1", "ji": "oneway=yes",
    }  # fmt: skip
    star = sketch("  a b c\nhg  o  ij\n  d e f", spokes)
    planner = store(osmnx.graph_from_xml(star.file, simplify=simplify), tmp_path)
    outward = "".join(end for end in "abcdefhj" if star.path("o" + end, planner=planner, max_snap_m=1))
    inward = "".join(end for end in "abcdefhj" if star.path(end + "o", planner=planner, max_snap_m=1))
    assert (outward, inward) == ("abcefh", "abdj")


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("way", ["ab", "ba"])
def test_directed_tags_face_as_the_way_does(sketch, store, way, tmp_path, monkeypatch):
    monkeypatch.setattr(osmnx.settings, "useful_tags_way", ["highway", "maxspeed:forward", "maxspeed:backward"])
    road = sketch("a b", {way: "maxspeed:forward=90 maxspeed:backward=10"})
    planner = store(osmnx.graph_from_xml(road.file), tmp_path)
    for trip in ("ab", "ba"):
        assert road.route(trip, planner=planner).duration_s == pytest.approx(road.route(trip).duration_s, rel=1e-3)


def test_a_graph_with_no_oneway_attribute_goes_as_its_edges_do(town):
    graph = nx.DiGraph([(ord("a"), ord("b"))])
    nx.set_node_attributes(graph, {ord(mark): dict(zip("yx", town[mark], strict=True)) for mark in "ab"})
    planner = nav.Planner.from_networkx(graph)
    assert (town.path("ab", planner=planner), town.path("ba", planner=planner)) == ("ab", None)


def test_a_geopackage_that_was_saved_undirected_is_refused(town, tmp_path):
    graph = through_geopackage(osmnx.graph_from_xml(town.file), tmp_path, directed=False)
    with pytest.raises(nav.BadInput, match="directed=True"):
        nav.Planner.from_networkx(graph)
