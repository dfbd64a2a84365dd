"""The JSON of steps is put together from pieces, and not by a library."""

import gc
import json
import weakref

import networkx as nx
import pytest

import navplanner as nav
from navplanner.server.osrm.query import read_query
from navplanner.server.osrm.services import answer_query
from navplanner.server.replies import to_json
from navplanner.streets.directions import remembered
from tests.server.serving import CASINO, STADIUM, lon_lats


def first_leg(planner, *points, style="polyline"):
    query = read_query(f"/route/v1/car/{lon_lats(*points)}", f"steps=true&geometries={style}")
    return json.loads(to_json(answer_query(planner, query)))["routes"][0]["legs"][0]


def one_street(**tags):
    """A graph, since XML cannot hold control characters."""
    graph = nx.MultiDiGraph(crs="epsg:4326")
    graph.add_nodes_from([(1, {"x": 0.0, "y": 0.0}), (2, {"x": 0.001, "y": 0.0})])
    graph.add_edge(1, 2, osmid=1, highway="residential", oneway=True, length=111.2, **tags)
    return nav.Planner.from_networkx(graph)


@pytest.mark.parametrize("style", ["polyline", "geojson"])
@pytest.mark.parametrize("text", ['"},{"name":"x', "a\\", "%b %c {0} {street}", "a\1\2\3\4\5\6\7\10\nb", "路😀"])
def test_map_text_stays_text(text, style):
    planner, ends = one_street(name=text, ref=text, destination=text), ((0, 0), (0, 0.001))
    leg = first_leg(planner, *ends, style=style)
    assert [(step["name"], step["ref"], step["destinations"]) for step in leg["steps"]] == [(text,) * 3] * 2
    assert (leg["summary"], leg["steps"][0]["distance"]) == (text, 111.2)
    assert planner.route(*ends).steps[0].instruction == f"Head east on {text}"


def test_forgetting_roads_midway_changes_no_step(monaco, monaco_file, monkeypatch):
    expected = first_leg(monaco, STADIUM, CASINO)
    monkeypatch.setattr(remembered, "MOST_REMEMBERED", 2)
    assert first_leg(nav.Planner.open(monaco_file), STADIUM, CASINO) == expected


def test_the_roads_that_are_remembered_go_with_their_map():
    planner = one_street(name="Quayside")
    first_leg(planner, (0, 0), (0, 0.001))
    names = weakref.ref(planner.scenario.guide.names)
    del planner
    gc.collect()
    assert names() is None
