import networkx as nx
import pytest

import navplanner as nav


@pytest.fixture
def written(tmp_path):
    def write(text, name="graph.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "text",
    [
        "A,B,1.5\nB,C,2",
        "\ufefffrom,to,km\r\nA,B,1.5\r\nB,C,2\r\n,,\r\n",
        "Von;Nach;Weg\nA;B;1,5\nB;C;2",
        "A\tB\t1.5\nB\tC\t2\n",
        "# roads, by hand\nA B 1.5  # the long one\n\nB   C 2",
        "id,cost,target,source\n1,1.5,B,A\n2,2,C,B",
        "| from | to | cost |\n|---|---|---|\n| A | B | 1.5 |\n| B | C | 2 |",
        "A - B: 1.5\nB -- C 2",
        "A B {'weight': 1.5, 'lanes': 2}\nB C {'weight': 2}",
        "A,B,1.5\nB,A,1.5\nB,C,2\nC,B,2",
    ],
)
def test_edge_lists_as_people_write_them(written, text):
    graph = nav.read_graph(written(text))
    assert type(graph) is nx.Graph
    assert list(graph.edges(data="weight")) == [("A", "B", 1.5), ("B", "C", 2)]


def test_arrows_parallel_edges_and_awkward_names(written):
    def edges(text, **options):
        return list(nav.read_graph(written(text), **options).edges(data="weight"))

    assert edges("New York -> B: 3\nB <-> C = 1") == [("New York", "B", 3), ("B", "C", 1), ("C", "B", 1)]
    assert edges("A B 1\nB A 2", directed=True) == [("A", "B", 1), ("B", "A", 2)]
    assert edges("A B 1\nA B 2") == [("A", "B", 1), ("A", "B", 2)]
    assert edges('"Rimnicu Vilcea" L\'Aquila 4') == [("Rimnicu Vilcea", "L'Aquila", 4)]
    assert edges("start end\nend x") == [("start", "end", 1), ("end", "x", 1)]
    assert edges("from,to,km,min\nA,B,1,2", weight="min") == [("A", "B", 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A B 1\nB C", "line 2: The cost is missing"),
        ("A B 1\nB C -2", "line 2: The cost is -2"),
        ("A B 1\nB C nan", "line 2.*not a number"),
        ("A B 1\nRimnicu Vilcea B 2", "line 2.*double quotes"),
        ("Rimnicu Vilcea B 2\nA B 1", "line 1.*double quotes"),
        ("A B 1\nB A 2", "--directed"),
        ("A;B;1,200", "1200 or 1.200"),
        ("from,to,km,min\nA,B,1,2", "--weight"),
        ("from,to,km", "no edges"),
        ("# nothing", "no edges"),
        ("<graphml><oops", "GraphML"),
    ],
)
def test_bad_edge_lists(written, text, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.read_graph(written(text))


def test_graphml_with_costs_as_text(tmp_path):
    nx.write_graphml(nx.DiGraph([("a", "b", {"min": "2.5"})]), tmp_path / "g.graphml")
    assert nav.find_path(nav.read_graph(tmp_path / "g.graphml", weight="min"), "a", "b").cost == 2.5
    with pytest.raises(nav.BadInput, match="It has: 'min'"):
        nav.read_graph(tmp_path / "g.graphml", weight="km")


@pytest.mark.parametrize(
    "text", ["node,h\nNew York,3\n7,0", "New York 3\n7 0", "New York: 3\n7: 0", "New York = 3\n7 = 0"]
)
def test_heuristic_tables(written, text):
    assert nav.read_heuristic(written(text)) == {"New York": 3, "7": 0}


def test_positions(written):
    graph = written("A B 1")
    placed = nav.read_graph(graph, positions=written("town,lon,lat\nA,1,2\nB,3,4", "at.csv"))
    assert placed.nodes["B"] == {"lon": 3, "lat": 4}
    with pytest.raises(nav.BadInput, match="no position for 'B'"):
        nav.read_graph(graph, positions=written("A 1 2", "at.csv"))


@pytest.mark.parametrize(
    "text", ["from,to,km,note\n1,2,5,toll\n2,3,6,", ",from,to,km\n,1,2,5\n,2,3,6", "3 2\n1 2 5\n2 3 6"]
)
def test_remarks_margins_and_counts_are_not_edges(written, text):
    assert list(nav.read_graph(written(text)).edges(data="weight")) == [("1", "2", 5), ("2", "3", 6)]


def test_a_first_line_that_may_be_counts_is_not_guessed(written):
    text = "4 3\n1 2\n2 3\n1 4"
    with pytest.raises(nav.BadInput, match=r"line 1.*4 nodes and 3 edges"):
        nav.read_graph(written(text))
    assert nav.read_graph(written(f"from to\n{text}")).number_of_edges() == 4


def test_a_name_in_two_spellings_is_pointed_out(written, caplog):
    nav.read_graph(written("a,A,1"))
    assert not caplog.text
    nav.read_graph(written("Arad,Sibiu,1\nARAD,Zerind,2"))
    assert "both 'Arad' and 'ARAD'" in caplog.text


@pytest.mark.parametrize(
    "text", ["km,town\n3,A\n0,B", "town,km,note\nA,3,far\nB,0", ",A,3\n,B,0", ",node,h,people\n0,A,3,9\n1,B,0,8"]
)
def test_a_header_tells_where_the_estimates_are(written, text):
    assert nav.read_heuristic(written(text)) == {"A": 3, "B": 0}


@pytest.mark.parametrize("text", ["town,km", "town,km,min\nA,1,2"])
def test_bad_heuristic_tables(written, text):
    with pytest.raises(nav.BadInput, match="a node and its estimate"):
        nav.read_heuristic(written(text))


@pytest.mark.parametrize(
    "text",
    [
        ",0,1,2,3\n0,0,1.5,0,0\n1,1.5,0,2,0\n2,0,2,0,0\n3,0,0,0,0",
        "node;0;1;2;3\n0;;1,5\n1;1,5;;2\n2;-;2;-;-\n3",
        "  0 1 2 3\n0 0 1.5 inf inf\n1 1.5 0 2 inf\n2 inf 2 0 inf\n3 -1 -1 -1 0",
        "0 1.5 0 0\n1.5 0 2 0\n0 2 0 0\n0 0 0 0",
        '{"0": {"1": 1.5}, "1": {"0": 1.5, "2": 2}, "2": {"1": 2}, "3": {}}',
        "# by hand\ngraph = {0: [(1, 1.5)], 1: [(0, 1.5), (2, 2)], 2: [(1, 2)], 3: []}",
    ],
)
def test_matrices_and_dicts(written, text):
    graph = nav.read_graph(written(text))
    assert type(graph) is nx.Graph and list(graph) == list("0123")
    assert list(graph.edges(data="weight")) == [("0", "1", 1.5), ("1", "2", 2)]


def test_neighbours_that_are_not_mutual_lead_one_way(written, caplog):
    graph = nav.read_graph(written("{'S': ['A', 'B'], 'A': ['S']}"))
    assert graph.is_directed() and list(graph.edges) == [("S", "A"), ("S", "B"), ("A", "S")]
    assert "S to B has no equal way back" in caplog.text


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("0 1 4\n1 0 2\n4 2 0", {"directed": True}, "three edges or a matrix"),
        (",S,A\nS,0,1\nA,1,0", {"weight": "A"}, "no 'A' to choose"),
        (",S,A\nS,0,-2\nA,1,0", {}, "line 2: The cost is -2"),
        ('{"S": 3}', {}, "under 'S': Expected its neighbours"),
        ('{"S": [[1, "A"]]}', {}, "under 'S': The cost 'A' is not a number"),
        ('{"S": ', {}, "neither JSON nor Python"),
        ("{'S', 'A'}", {}, "one dict by node"),
    ],
)
def test_doubtful_matrices_and_dicts(written, text, options, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.read_graph(written(text), **options)


@pytest.mark.parametrize("text", ['{"S": 7, "G": 0}', "h = {'S': 7.0, 'G': 0}", "h(S) = 7\nh(G)=0", "S=7\nG:0"])
def test_estimates_as_exercises_give_them(written, text):
    assert nav.read_heuristic(written(text)) == {"S": 7, "G": 0}


@pytest.mark.parametrize(
    "text", ["0 1 2\n0 3 1\n1 2 5\n2 3 1", "0 1 2\n1 2 5\n2 3 1", "1 2\n1 3\n2 4", "a b\na 1\nb 2"]
)
def test_edges_that_only_look_like_a_matrix(written, text):
    assert nx.utils.edges_equal(nav.read_graph(written(text)).edges, [line.split()[:2] for line in text.split("\n")])
