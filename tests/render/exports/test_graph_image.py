import pickle

import networkx as nx
import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import pdist

import navplanner as nav
from navplanner.render.exports.graph_figure import GraphFigure
from tests.render.romania import romania


def figure(graph, start, goal):
    return GraphFigure(nav.find_path(graph, start, goal).query)


def test_given_positions_keep_their_shape():
    drawn = figure(romania(), "Arad", "Bucharest")
    assert drawn.points[drawn.numbers(["Arad", "Eforie"])] * 471 == pytest.approx(np.array([[0, 222], [471, 23]]))
    assert len(drawn.edges) == 23 and not any(edge.is_one_way for edge in drawn.edges)


def test_a_layout_is_the_same_each_time_and_keeps_nodes_apart():
    first, second = (figure(romania(positions=False), "Arad", "Iasi").points for _ in range(2))
    assert (first == second).all()
    assert pdist(first).min() > 0.05


def test_edges_between_the_same_nodes_each_get_a_line():
    graph = nx.MultiDiGraph(
        [(0, 1, {"weight": 1}), (0, 1, {"weight": 2}), (1, 0, {"weight": 2}), (1, 0, {"weight": 3})]
    )
    edges = figure(graph, 0, 1).edges
    assert [edge[1:] for edge in edges] == [(1, True), (2, False), (3, True)]
    assert len({edge.line[:, 1].mean() for edge in edges}) == 3


@pytest.mark.parametrize(
    "graph",
    [nx.empty_graph(1), nx.empty_graph(4), nx.star_graph(400), nx.DiGraph([(0, 0), (1, 0)]), nx.grid_2d_graph(1, 5)],
    ids=["one node", "no edges", "large", "loop", "upright"],
)
def test_any_graph_saves_in_both_forms(graph, tmp_path):
    comparison = nav.compare(graph, min(graph), max(graph), ["bfs", "astar", "iddfs", "bidirectional"])
    nav.save(comparison, tmp_path / "graph.html")
    nav.save(comparison, tmp_path / "graph.png")
    with Image.open(tmp_path / "graph.png") as picture:
        assert picture.width == 1280


def test_names_in_other_alphabets_are_not_boxes():
    letters = "șțăîäßЖжΩ\uffff"
    pictures = {nav.find_path(nx.path_graph([letter, "b"]), letter, "b")._repr_png_() for letter in letters}
    assert len(pictures) == len(letters)


def test_a_search_without_a_path_is_drawn_and_pickles_without_its_graph():
    graph = romania()
    graph.remove_edge("Iasi", "Vaslui")
    with pytest.raises(nav.NoPath) as caught:
        nav.find_path(graph, "Iasi", "Arad")
    assert caught.value._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(nav.BadInput, match="without a path"):
        nav.draw_map(caught.value)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.explored) == (nav.NoPath, str(caught.value), ("Iasi", "Neamt"))
