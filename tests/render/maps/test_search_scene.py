import pickle

import networkx as nx
import numpy as np
import osmnx as ox
import pytest
import shapely

import navplanner as nav
from navplanner.render.maps.scene import Scene
from navplanner.render.text.wording import Wording
from tests.browser import HOSTILE, is_in_view
from tests.render.maps.test_base_map import unpacked


def path_of(solution):
    line = Scene([solution], Wording()).description()["layers"][-1]["shapes"]["features"][0]["geometry"]
    return np.array(line["coordinates"])[:, ::-1]


@pytest.mark.parametrize(
    "convert",
    [lambda graph: graph, ox.project_graph, ox.convert.to_undirected],
    ids=["plain", "projected", "undirected"],
)
def test_a_search_of_streets_follows_their_geometry(monaco, route, convert):
    start, goal = route.edges[0][1], route.edges[-1][0]
    graph = convert(monaco.graph)
    for solution in (nav.find_path(graph, start, goal), nav.CompiledGraph(graph).find_path(start, goal)):
        line = path_of(solution)
        assert line[0] == pytest.approx([monaco.graph.nodes[start][axis] for axis in "yx"], abs=2e-6)
        assert ox.distance.great_circle(*line[:-1].T, *line[1:].T).sum() == pytest.approx(solution.cost, rel=1e-3)


@pytest.fixture
def show_map(visit, tmp_path):
    def show_map(solution):
        nav.draw_map(solution).save(tmp_path / "map.html")
        return visit((tmp_path / "map.html").as_uri())

    return show_map


def test_the_page_shows_what_was_explored(show_map, monaco, route):
    solution = nav.find_path(monaco.graph, route.edges[0][1], route.edges[-1][0])
    page = show_map(solution)
    assert f"Explored: {len(solution.explored):,} nodes" in page.inner_text(".np-panel")
    assert page.locator(".leaflet-np-search-pane path").count() == len(solution.explored) + 1
    assert all(is_in_view(page, pin) for pin in page.locator(".np-pin").all())


def test_a_graph_on_a_plane_keeps_its_shape_and_names(show_map):
    graph = nx.path_graph([HOSTILE, "Sibiu", "Pitesti"])
    nx.set_node_attributes(graph, dict(zip(graph, [(0, 0), (400, 0), (400, 300)], strict=True)), "pos")
    solution = nav.find_path(graph, HOSTILE, "Pitesti")
    height, width = np.ptp(path_of(solution), axis=0)
    assert height / width == pytest.approx(0.75)
    page = show_map(solution)
    assert sorted(page.locator(".np-node").all_inner_texts()) == sorted([HOSTILE[:80], "Sibiu", "Pitesti"])
    assert "OpenStreetMap" not in page.inner_text(".leaflet-container")


def test_what_cannot_be_drawn_says_why(route):
    on_grid = nav.find_path(nx.grid_2d_graph(3, 3), (0, 0), (0, 0))
    assert nav.draw_map(on_grid).get_bounds()[0] is not None
    for results, message in [
        ([nav.find_path(nx.path_graph(3), 0, 2)], "lack coordinates"),
        ([pickle.loads(pickle.dumps(on_grid))], "Search again"),
        ([on_grid, route], "a map of its own"),
    ]:
        with pytest.raises(nav.BadInput, match=message):
            nav.draw_map(results)


def crescent(**attributes):
    graph = nx.MultiDiGraph([(1, 2), (2, 1), (2, 3), (3, 2), (3, 4), (4, 5)], **attributes)
    for node in graph:
        graph.nodes[node].update(x=7 + node / 100, y=43.5)
    return graph


def test_each_street_is_drawn_once_and_opposite_one_way_streets_both_show():
    graph = crescent()
    graph.edges[2, 1, 0]["geometry"] = shapely.LineString([(7.02, 43.5), (7.015, 43.51), (7.01, 43.5)])
    rest, search, _ = Scene([nav.find_path(graph, 1, 2)], Wording()).description()["layers"]
    sizes = [sorted(unpacked(layer["bulk"][0]["lines"]["sizes"])) for layer in (search, rest)]
    assert sizes == [[2, 2, 3], [2, 2]]


@pytest.mark.parametrize("bend", ["inf inf", "500000 4000000"])
def test_a_geometry_that_is_not_on_the_earth_is_passed_over(bend):
    graph = crescent()
    graph.edges[1, 2, 0]["geometry"] = f"LINESTRING (7.01 43.5, {bend}, 7.02 43.5)"
    assert path_of(nav.find_path(graph, 1, 2)).tolist() == [[43.5, 7.01], [43.5, 7.02]]


@pytest.mark.parametrize(("crs", "y"), [("EPSG:4326", 4e6), ("EPSG:32632", 4e16)])
def test_nodes_that_do_not_fit_the_crs_are_refused(crs, y):
    graph = crescent(crs=crs)
    graph.nodes[5].update(x=y, y=y)
    with pytest.raises(nav.BadInput, match="not on the Earth"):
        nav.draw_map(nav.find_path(graph, 1, 2))


def test_a_floor_plan_is_a_plane():
    def is_on_earth(step, **options):
        graph = nx.path_graph(3)
        for node in graph:
            graph.nodes[node].update(x=3.5 + step * node, y=2.0)
        return Scene([nav.find_path(graph, 0, 2)], Wording(), **options).is_on_earth

    assert not is_on_earth(4) and is_on_earth(0.1)
    assert is_on_earth(4, on_earth=True) and not is_on_earth(0.1, on_earth=False)


def test_the_pins_leave_the_names_of_their_nodes_clear(show_map):
    page = show_map(nav.find_path(crescent(), 1, 5))
    pin, name = (
        each.bounding_box() for each in (page.locator(".np-start").first, page.locator(".np-node", has_text="1"))
    )
    assert name["x"] >= page.locator(".np-pin .np-start").bounding_box()["x"] + pin["width"]
