import pytest

import navplanner as nav
from tests.fuzzing import fuzz, through

GRAPHS = [
    "from,to,km\nA,B,140\nB,C,80.5\n", "A B 1\nB C 2\n# note\n", "A -> B: 1\nB <-> C: 2\n", ",A,B\nA,0,3\nB,3,0\n",
    "0 2\n2 0\n", '{"A": {"B": 1.5}, "B": {"A": 2}}', "graph = {'A': [('B', 1)], 'B': [('A', 1)]}", "A;B;1,5\n",
    '{"A": ["B"], "B": []}',
    '<?xml version="1.0" encoding="utf-8"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    '<key id="d0" for="edge" attr.name="weight" attr.type="double"><default>1</default></key>'
    '<graph edgedefault="directed"><node id="A"/><node id="B"/><edge source="A" target="B" id="0">'
    '<data key="d0">2.5</data></edge></graph></graphml>',
]  # fmt: skip


def test_graph_files(tmp_path):
    def search(file):
        graph = nav.read_graph(file)
        return nav.find_path(graph, min(graph, default="A"), max(graph, default="B"))

    fuzz(through(tmp_path / "graph.txt", search), GRAPHS, 600)


def test_estimates_and_positions(tmp_path):
    estimates = ["node,h\nA,366\nB,0.5\n", "{'A': 366, 'B': 0}"]
    fuzz(through(tmp_path / "table.csv", nav.read_heuristic), estimates)
    (graph := tmp_path / "graph.txt").write_text("A B 1\n")
    positions = ["node,lat,lon\nA,46.1,21.3\nB,45.7,24.1\n", "A 1 2\nB 3 4\n", '{"A": [1, 2], "B": [3, 4]}']
    fuzz(through(tmp_path / "table.csv", lambda file: nav.read_graph(graph, positions=file)), positions)


def test_graphml_that_is_nested_without_end(tmp_path):
    groups = '<node id="a" yfiles.foldertype="group"><graph>' * 3000 + "</graph></node>" * 3000
    with pytest.raises(nav.BadInput, match="cannot be read as GraphML"):
        through(tmp_path / "deep.graphml", nav.read_graph)(f"<graphml><graph>{groups}</graph></graphml>")
