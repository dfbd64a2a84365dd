import json
from pathlib import Path

import pytest

GRAPHS = Path(__file__).parents[2] / "data/graphs"
GRAPH = "graph", GRAPHS / "romania.csv"
FROM_ARAD, TO_BUCHAREST = ("--from", "arad"), ("--to", "Bucharest")
ROMANIA = *GRAPH, *FROM_ARAD, *TO_BUCHAREST
STRAIGHT_LINES = "--heuristic", GRAPHS / "romania-to-bucharest.csv"


def test_the_textbooks_astar(command):
    found = json.loads(command(*ROMANIA, *STRAIGHT_LINES, "--trace", "--check", "--json").stdout)
    assert found["states"] == ["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"]
    assert [step["taken"]["f"] for step in found["steps"]] == [366, 393, 413, 415, 417, 418]
    assert [entry["f"] for entry in found["steps"][0]["frontier"]] == [393, 447, 449]
    assert found["heuristic"] == {"admissible": True, "consistent": True, "overestimate": None, "inconsistency": None}


def test_a_comparison_is_printed_and_saved(command, tmp_path):
    done = command(*ROMANIA, *STRAIGHT_LINES, "--compare", "--algorithm", "idastar", "-o", tmp_path / "table.csv")
    assert [line.split()[1] for line in done.stdout.splitlines()[1:]] == ["733", "450", "418", "450", "418", "418"]
    assert "IDA*,418" in (tmp_path / "table.csv").read_text("utf-8-sig")


def test_greedy_without_a_heuristic_is_warned_of(command):
    done = command(*ROMANIA, "--algorithm", "greedy")
    assert (done.returncode, "Cost: 733" in done.stdout, "Pass a heuristic" in done.stderr) == (0, True, True)


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ([*FROM_ARAD, "--to", "Bucarest"], 2, "Did you mean 'Bucharest'?"),
        ([*FROM_ARAD, *TO_BUCHAREST, "--heuristic", "manhatan"], 2, "euclidean, manhattan"),
        ([*FROM_ARAD, *TO_BUCHAREST, "--max-states", "2"], 2, "Raise --max-states"),
        ([*FROM_ARAD, *TO_BUCHAREST, "--compare", "-o", GRAPHS / "romania.csv"], 2, "it is an input"),
        (["--directed", "--from", "Neamt", *TO_BUCHAREST, "--trace"], 1, "no path from 'Neamt' to 'Bucharest'"),
    ],
)
def test_failures(command, options, code, message):
    done = command(*GRAPH, *options)
    assert (done.returncode, message in done.stderr) == (code, True), done.stderr


@pytest.mark.parametrize(("name", "more"), [("search.html", []), ("search.png", ["--trace"])])
def test_a_search_without_a_path_is_saved_too(command, tmp_path, name, more):
    done = command(*GRAPH, "--directed", "--from", "Vaslui", *TO_BUCHAREST, *more, "-o", tmp_path / name)
    assert (done.returncode, "Explored: 3" in done.stdout) == (1, True)
    assert (tmp_path / name).stat().st_size > 5000


@pytest.mark.parametrize(
    "question", [ROMANIA, ("maze", GRAPHS.parent / "mazes/detour.txt", "--heuristic", "euclidean")]
)
def test_each_algorithm_named_gets_a_row(command, question):
    several = "--algorithm", "idastar", "--algorithm", "ucs", "--algorithm", "bidirectional"
    trials = json.loads(command(*question, *several, "--compare", "--json").stdout)["trials"]
    assert [trial["algorithm"] for trial in trials[5:]] == ["idastar", "bidirectional"]
    assert "add --compare" in command(*question, *several).stderr
