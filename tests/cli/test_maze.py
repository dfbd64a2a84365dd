import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from tests.conftest import DATA

CROSSROADS, BLOCKED = DATA / "mazes/crossroads.txt", DATA / "mazes/crossroads-blocked.txt"


def test_the_printout_and_what_it_imports(command):
    done = command("maze", CROSSROADS, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert done.stdout.startswith("#####....B\n#####.####\n")
    assert done.stdout.endswith("up, right, right, right, right\nCost: 18\nExplored: 23\n")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "navplanner.search.loop" in imported
    assert not imported & {"numba", "numpy", "networkx", "folium", "osmnx", "PIL"}


def test_json_with_other_ends_and_diagonals(command, tmp_path):
    (tmp_path / "maze.txt").write_text("~~o\n~~~")
    options = "--open ~ --start 0,0 --goal 1,2 --diagonal --algorithm jps --json"
    answer = json.loads(command("maze", tmp_path / "maze.txt", *options.split()).stdout)
    assert (answer["states"], answer["actions"]) == ([[0, 0], [1, 1], [1, 2]], ["down-right", "right"])
    assert answer["cost"] == 1 + 2**0.5


def test_a_comparison_prints_a_table_and_saves_an_animation(command, tmp_path):
    done = command("maze", DATA / "mazes/detour.txt", "--compare", "-o", tmp_path / "search.GIF")
    rows = [line.split() for line in done.stdout.splitlines()[1:]]
    assert {row[0]: row[-1] for row in rows} == {
        "DFS": "no",
        "BFS": "yes",
        "Dijkstra": "yes",
        "Greedy": "no",
        "A*": "yes",
    }
    with Image.open(tmp_path / "search.GIF") as image:
        assert image.is_animated


@pytest.mark.parametrize("options", [["--explored"], ["--compare", "--costs"], ["--json"]])
def test_a_blocked_maze_exits_1_and_is_still_drawn(command, tmp_path, options):
    done = command("maze", BLOCKED, *options, "-o", tmp_path / "maze.png")
    assert done.returncode == 1
    assert "no path" in done.stderr
    assert done.stdout
    assert (tmp_path / "maze.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--start", "one,two"], "such as 1,5"),
        (["--goal", "-1,0"], "outside the maze"),
        (["--algorithm", "best"], "Choose from"),
        (["-o", "maze.doc"], ".png"),
        (["-o", "missing/maze.png"], "does not exist"),
    ],
)
def test_bad_options_exit_2(command, tmp_path, options, message):
    done = command("maze", CROSSROADS, *options, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_pipe_that_is_not_unicode(command):
    done = command("maze", CROSSROADS, "--explored", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "Cost: 18" in done.stdout


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_colour, coloured):
    ours, theirs = pytest.importorskip("pty").openpty()
    line = [sys.executable, "-m", "navplanner", "maze", CROSSROADS]
    subprocess.run(line, stdout=theirs, env=os.environ | {"NO_COLOR": no_colour}, check=True, timeout=60)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[" in shown) == coloured


def test_terrain_and_several_goals(command, tmp_path):
    (tmp_path / "maze.txt").write_text("S~~.\n.m=.")
    options = "--terrain ~=5,m=1.5 --terrain ==2 --goal 0,3 --goal 1,3 --algorithm wastar:1.5"
    done = command("maze", tmp_path / "maze.txt", *options.split())
    assert done.stdout.startswith("S~~B\n***B\n")
    assert "Goal: (1, 3), one of 2\nCost: 5.5" in done.stdout
    assert "characters and their costs" in command("maze", tmp_path / "maze.txt", "--terrain", "~").stderr
    assert "gave up" in command("maze", CROSSROADS, "--max-states", "3").stderr
