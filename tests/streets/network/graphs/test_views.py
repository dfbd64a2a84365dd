"""`planner.graph`, and the planner that is made from it again."""

from itertools import permutations

import networkx as nx
import numpy as np
import osmnx
import pytest

import navplanner as nav
from tests.conftest import DATA
from tests.streets.network.graphs.graph_stores import STORES, as_it_is, geopackage, graphml, projected

MODES = ["car", "bike", "foot"]
MARKS = "abcdefghijkl"


@pytest.fixture
def town(sketch):
    drawing = "a  b  c  d\n\ne  f  g  h\n\ni  j  k  l"
    ways = {
        "ba": "maxspeed:forward=20 maxspeed:backward=70 name=One lit=yes",
        "bc": "surface=cobblestone bridge=yes maxspeed=40 name:en=Two",
        "dc": "oneway=-1 cycleway=opposite_lane",
        "ef": "highway=primary",
        "fg": "highway=primary",
        "hg": "highway=primary oneway=yes",
        "ij": "access=private",
        "jk": "highway=pedestrian oneway=yes bicycle=yes",
        "kl": "motor_vehicle:backward=no bicycle:forward=no",
        "aei": {"maxspeed:forward": "60", "maxspeed:backward": "60", "maxspeed:conditional": "10 @ (07:00-09:00)"},
        "bfj": {"access:conditional": "no @ (22:00-06:00)"},
        "cgk": "",
        "dh": "highway= route=ferry duration=00:07 motor_vehicle=yes",
        "lh": "junction=roundabout",
    }
    nodes = {
        "f": "highway=traffic_signals traffic_signals:direction=backward",
        "b": "barrier=lift_gate",
        "i": "barrier=bollard",
    }
    restrictions = [("no_left_turn", "ef", "fg", "cgk"), ("only_straight_on", "hg", "g", "fg")]
    return sketch(drawing, ways, nodes, restrictions)


def turns(planner):
    """The cost, time and length of every legal turn, under the edges that it joins."""
    arcs = planner.state_space.edges(data=True)
    return sorted((tail[:3], head[:3], *data.values()) for tail, head, data in arcs)


def assert_same_turns(planner, copy):
    ours, theirs = turns(planner), turns(copy)
    assert [turn[:2] for turn in ours] == [turn[:2] for turn in theirs]
    assert np.allclose([turn[2:] for turn in ours], [turn[2:] for turn in theirs], atol=1e-3)


def answers(town, planner, marks=MARKS):
    """The seconds and metres between junctions, or -1."""
    found = []
    for trip in permutations(marks, 2):
        try:
            route = town.route(trip, planner=planner, algorithm="dijkstra")
            found += [route.duration_s, route.distance_m]
        except (nav.NoPath, nav.OffMap):
            found += [-1, -1]
    return found


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("mode", MODES)
def test_every_rule_survives_the_round_trip(town, mode, store, tmp_path):
    planner = town.planner(mode)
    osmnx.convert.validate_graph(planner.graph)
    copy = store(planner.graph, tmp_path, mode)
    assert_same_turns(planner, copy)
    assert answers(town, copy) == pytest.approx(answers(town, planner), abs=0.01)
    assert [town.route(trip, planner=copy).notes for trip in ("ab", "bj")] == [(), town.route("bj", mode).notes]
    assert_same_turns(planner, nav.Planner.from_networkx(copy.graph, mode))


@pytest.mark.parametrize(
    ("mode", "store"), [("car", as_it_is), ("car", graphml), ("bike", geopackage), ("foot", projected)]
)
def test_monaco_survives_the_round_trip(mode, store, tmp_path, points_near_streets):
    planner = nav.Planner.open(DATA / "monaco.osm.pbf", mode)
    copy = store(planner.graph, tmp_path, mode)
    assert_same_turns(planner, copy)
    ours, theirs = (one.matrix(points_near_streets(planner, 30)) for one in (planner, copy))
    assert theirs.duration_s == pytest.approx(ours.duration_s, abs=0.01)
    assert theirs.distance_m == pytest.approx(ours.distance_m, abs=0.01)
    trip = (43.7276, 7.4156), (43.7392, 7.4280)
    assert copy.route(*trip).edges == planner.route(*trip).edges
    assert copy.route(*trip).duration_s == pytest.approx(planner.route(*trip).duration_s)


@pytest.mark.parametrize("store", [as_it_is, graphml, geopackage])
@pytest.mark.parametrize("mode", MODES)
def test_closures_and_speeds_survive_the_round_trip(town, mode, store, tmp_path):
    speeds = {town.way_id["ba"]: 3, town.way_id["dh"]: 1.5, town.way_id["bc"]: 0}
    planner = town.planner(mode).with_speeds(speeds).avoiding(ways=[town.way_id["ef"]])
    copy = store(planner.graph, tmp_path, mode)
    assert edge(copy.graph, "ab")["speed_kph"] == pytest.approx(3)
    # Only a private street and a recurring closure now lead to i, and the copy takes that for the map's own doing.
    marks = MARKS.replace("i", "") if mode == "foot" else MARKS
    assert answers(town, copy, marks) == pytest.approx(answers(town, planner, marks), abs=0.01)
    assert_same_turns(copy, nav.Planner.from_networkx(copy.graph, mode))


def test_a_turn_takes_as_long_at_the_border_of_a_subgraph(block):
    planner = block.planner()
    part = nav.Planner.from_networkx(planner.graph.subgraph(map(ord, "bce")))
    turn_at_b = tuple(map(ord, "cb")), tuple(map(ord, "be"))
    ours, theirs = (one.state_space.edges[(*turn_at_b[0], 0), (*turn_at_b[1], 0)] for one in (planner, part))
    assert theirs["duration_s"] == pytest.approx(ours["duration_s"])
    assert theirs["duration_s"] > edge(planner.graph, "cb")["travel_time"] + 1


def test_a_fixed_speed_counts_in_its_own_direction(block):
    graph = block.planner().graph
    edge(graph, "cb")["fixed_speed_kph"], edge(graph, "ad")["fixed_speed_kph"] = 72, 0
    planner = nav.Planner.from_networkx(graph)
    assert [block.route(trip, planner=planner).duration_s for trip in ("cb", "bc")] == pytest.approx([10, 30], abs=0.1)
    assert (block.path("ad", planner=planner), block.path("da", planner=planner)) == ("abcfed", "da")


@pytest.mark.parametrize("street", ["ab", "bc", "ad", "be", "cf", "de", "ef"])
def test_a_street_closed_in_both_directions_is_as_good_as_removed(block, street):
    closed, removed = block.planner().graph.copy(), block.planner().graph.copy()
    for ends in (street, street[::-1]):
        edge(closed, ends)["fixed_speed_kph"] = 0
        removed.remove_edge(*map(ord, ends))
    planner, expected = map(nav.Planner.from_networkx, (closed, removed))
    assert len(planner.network.streets.way) == 6
    assert_same_turns(planner, expected)
    assert len(block.path(street, planner=planner)) > 2


def test_a_graph_with_all_or_all_but_one_of_its_edges_closed(block):
    graph = block.planner().graph.copy()
    nx.set_edge_attributes(graph, 0, "fixed_speed_kph")
    with pytest.raises(nav.BadInput, match="no roads that are open to car travel"):
        nav.Planner.from_networkx(graph)
    edge(graph, "ab")["fixed_speed_kph"] = 72
    assert block.route("ab", planner=nav.Planner.from_networkx(graph)).duration_s == pytest.approx(10, abs=0.1)


def test_bans_and_speeds_bind_only_the_mode_that_they_are_for(sketch):
    fork = sketch("a b c\n  d", "ab bc bd", restrictions=[("restriction:foot=no_right_turn", "ab", "b", "bd")])
    on_foot = fork.planner("foot")
    assert_same_turns(on_foot, nav.Planner.from_networkx(on_foot.graph, "foot"))
    assert "no turn restrictions" in fork.route("ad", planner=nav.Planner.from_networkx(on_foot.graph)).notes[0]
    walker = nav.Planner.from_networkx(fork.planner().with_speeds({1: 30}).graph, "foot")
    assert fork.route("ab", planner=walker).duration_s == pytest.approx(144, abs=0.1)


def test_edges_have_the_tags_that_an_analyst_wants(town):
    graph = town.planner().graph
    a, b, c, f = map(ord, "abcf")
    assert (graph[a][b][0]["maxspeed"], graph[b][a][0]["maxspeed"], graph[a][b][0]["lit"]) == ("70", "20", "yes")
    assert {"maxspeed": "40", "surface": "cobblestone", "bridge": "yes"}.items() <= graph[c][b][0].items()
    assert (graph.nodes[f]["highway"], graph.nodes[b]["barrier"]) == ("traffic_signals", "lift_gate")


def test_keys_that_differ_in_case_do_not_break_a_geopackage(sketch, tmp_path):
    road = sketch("a b", {"ab": "maxspeed:hgv=30 maxspeed:HGV=30"})
    assert road.path("ab", planner=geopackage(road.planner().graph, tmp_path)) == "ab"


def test_banned_turns_survive_new_node_numbers(town):
    planner = town.planner()
    copy = nav.Planner.from_networkx(nx.convert_node_labels_to_integers(planner.graph))
    assert answers(town, copy) == pytest.approx(answers(town, planner))


def test_a_graph_of_an_osmnx_graph_still_has_no_restrictions(town):
    planner = nav.Planner.from_networkx(osmnx.graph_from_xml(town.file))
    copy = nav.Planner.from_networkx(planner.graph)
    assert_same_turns(planner, copy)
    assert "no turn restrictions" in town.route("ac", planner=copy).notes[0]


@pytest.fixture
def block(sketch):
    return sketch("a b c\n\nd e f", "ab bc ad be cf de ef", restrictions=[("no_right_turn", "ab", "b", "be")])


def edge(graph, marks):
    return graph.edges[ord(marks[0]), ord(marks[1]), 0]


def test_a_subgraph_keeps_its_banned_turns(block):
    graph = block.planner().graph
    assert block.path("ae", planner=nav.Planner.from_networkx(graph.subgraph(map(ord, "abcef")))) == "abcfe"
    without_the_turn = nav.Planner.from_networkx(graph.subgraph(map(ord, "abc")))
    assert block.path("ac", planner=without_the_turn) == "abc"
    assert block.route("ac", planner=without_the_turn).notes == ()


def test_a_closure_stays_closed(block):
    closed = block.planner().avoiding(ways=[block.way_id["ad"]])
    assert block.path("ad", planner=nav.Planner.from_networkx(closed.graph)) == "abcfed"


def test_a_ban_can_be_lifted(block):
    graph = block.planner().graph.subgraph(map(ord, "abcef")).copy()
    del edge(graph, "ab")["banned_turns"]
    assert block.path("ae", planner=nav.Planner.from_networkx(graph)) == "abe"
    edge(graph, "ab")["banned_turns"] = [1]
    with pytest.raises(nav.BadInput, match="banned_turns"):
        nav.Planner.from_networkx(graph)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("trip", ["bc", "cb"])
@pytest.mark.parametrize("edit", [None, {"access": "no"}, {"highway": "proposed"}, {"length": 5000}])
def test_an_edit_to_one_direction_counts_for_that_direction(block, mode, trip, edit):
    graph = block.planner(mode).graph
    if edit:
        edge(graph, trip).update(edit)
    else:
        graph.remove_edge(*map(ord, trip))
    planner = nav.Planner.from_networkx(graph, mode)
    assert block.route(trip, planner=planner).distance_m == pytest.approx(600, abs=1)
    assert block.route(trip[::-1], planner=planner).distance_m == pytest.approx(200, abs=1)


@pytest.mark.parametrize("trip", ["ab", "ba"])
def test_a_new_speed_limit_in_one_direction_leaves_one_street(town, trip):
    planner = town.planner()
    graph = planner.graph.copy()
    edge(graph, trip)["maxspeed"] = 45
    copy = nav.Planner.from_networkx(graph)
    assert edge(copy.graph, trip)["speed_kph"] == pytest.approx(45 * nav.CAR.share_of_limit)
    assert edge(copy.graph, trip[::-1]) == edge(graph, trip[::-1])


@pytest.mark.parametrize("tags", ["oneway=yes", "junction=roundabout"])
@pytest.mark.parametrize("new", [{}, {"oneway": False}, {"oneway": False, "reversed": True}])
def test_an_added_edge_opens_a_one_way_street(sketch, tags, new):
    road = sketch("a b", {"ab": tags})
    graph = road.planner().graph
    graph.add_edge(ord("b"), ord("a"), **edge(graph, "ab") | new)
    edge(graph, "ab")["oneway"] = edge(graph, "ba")["oneway"]
    assert road.path("ba", planner=nav.Planner.from_networkx(graph)) == "ba"


def test_an_added_barrier_counts(block):
    graph = block.planner().graph
    graph.nodes[ord("b")]["barrier"] = "bollard"
    assert block.path("ac", planner=nav.Planner.from_networkx(graph)) == "adefc"
