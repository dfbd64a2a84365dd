import pickle

import pytest

import navplanner as nav
from tests.render.romania import romania


def shown(result):
    formatters = pytest.importorskip("IPython.core.formatters")
    return formatters.DisplayFormatter().format(result)[0]


def test_a_solution_on_a_graph_is_a_small_picture_unless_it_has_lost_its_graph():
    solution = nav.find_path(romania(), "Arad", "Bucharest")
    assert set(shown(solution)) == {"text/plain", "image/png"}
    assert solution._repr_png_().startswith(b"\x89PNG") and len(solution._repr_png_()) < 30_000
    assert set(shown(pickle.loads(pickle.dumps(solution)))) == {"text/plain"}


def test_any_comparison_is_a_table(maze, monaco, ends):
    for comparison in (maze.compare(), monaco.compare(*ends), nav.compare(romania(), "Arad", "Bucharest")):
        forms = shown(comparison)
        assert set(forms) == {"text/plain", "text/html"} and forms["text/html"].count("<tr>") == 6
    assert "A*</td><td>418</td><td>0%</td>" in forms["text/html"]


def test_a_route_is_its_directions_with_names_as_text(hostile_route):
    html = shown(hostile_route)["text/html"]
    assert "&lt;img src=x" in html and "<img" not in html
    assert "Without traffic" in html and html.count("<tr>") == 2 + len(hostile_route.steps) + len(hostile_route.notes)
