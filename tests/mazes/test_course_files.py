import json
from math import inf
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

import navplanner as nav

CASES = Path(__file__).parents[1] / "cases/mazes"
PACMAN = "%%%%%%%\n%  o P%\n% %%%G%\n%.    %\n%%%%%%%\n"
MOUSE = "o---o---o---o\n| G       G |\no---o---o   o\n| S         |\no---o---o---o\n"
GAPPED = np.array([[cell == "#" for cell in row] for row in ["# ###", "#   #", "### #", "#   #", "# ###"]])


@pytest.mark.parametrize("options", [{}, {"wall": "#"}])
def test_the_reported_cases(options):
    assert nav.Maze.read(CASES / "size-line.txt", **options).solve().cost == 8
    with pytest.raises(nav.NoPath):
        nav.Maze.read(CASES / "size-line-sealed.txt", **options).solve()
    terrain = nav.Maze.read(CASES / "terrain.csv", **options).solve()
    assert (terrain.cost, terrain.actions[0]) == (5, "down")
    assert nav.Maze.read(CASES / "list.json", start=(0, 0), goal=(2, 3)).solve().cost == 5


@pytest.mark.parametrize(
    ("text", "options", "cost"),
    [
        ("S99E\n1111", {}, 5),
        ("S99E  \n1111  \n", {}, 5),
        ("S 2 2 E\n# # # #", {}, 5),
        ("S,9,9,E,\n1,9,9,1,\n,,,,", {}, 19),
        ("S,9,9,\n9,9,E,", {}, 19),
        ("```text\nS#E\n...\n```\n", {}, 4),
        ("Smmwgg\ngwmmgE", {"terrain": {"m": 2, "w": 9, "g": 1}}, 10),
        ("S90E\n1221", {"wall": "0"}, 7),
        ("S00E\n1221", {"terrain": {"0": 0}}, 1),
        ("S50E\n0110", {"wall": "1"}, 7),
        ("S23E\n0110", {"wall": "1", "terrain": {2: 1, 3: 1}}, 3),
        ("S23E\n0000", {"open": "0"}, 5),
        ("S~~E\n.gg.\n####", {"terrain": {"~": 5, "g": 1.5}}, 6),
        ("S~E\n...", {"terrain": {"~": inf}}, 4),
        ("S,10,E\n2.5,inf,1", {}, 11),
        ("S,10,10,E\n,,,", {}, 5),
        ("S  300 E\n12  -1 1 ", {}, 301),
        ("type octile\nheight 1\nwidth 3\nmap\n.S.", {"terrain": {"S": 4}, "start": (0, 0), "goal": (0, 2)}, 5),
        ("2 3\nS#E\n...", {}, 4),
        ("3x2\n\nS#E\n   ", {}, 4),
        ("2\n3\nS1E\n000", {}, 4),
        ("2,3,\nS,1,E\n0,0,0", {}, 4),
        ("2 3\n0 0\n0 2\n0 1 0\n0 0 0", {}, 4),
        ("3 2\n0 0\n2 0\n0 1 0\n0 0 0", {}, 4),
        ("size: 3\nstart: (0, 0)\ngoal: (1, 0)\n.#.\n.#.\n...", {}, 1),
        ("1111\nA  B\n1111", {}, 3),
        ("1 2\n3 4", {"start": (0, 0), "goal": (1, 1)}, 6),
        (",0,1,2\n0,S,1,E\n1,0,0,0", {}, 4),
        ('["S#E", "..."]', {}, 4),
        ("# by hand\nmaze = [\n  ['S', '#', 'E'],  # top\n  [' ', ' ', ' '],\n]\n", {}, 4),
        ("[[false, true, false], [false, false, false]]", {"start": (0, 0), "goal": (0, 2)}, 4),
        (json.dumps({"grid": [[1, inf, 1], [1, 20, 1]], "start": [0, 0], "end": [0, 2]}), {}, 23),
        (PACMAN, {}, 6),
        (PACMAN.replace("o", "."), {}, 2),
        ("%%%%%\n%P.G%\n%..%%", {"wall": "%", "open": "."}, 2),
        ("%%%%%\n%PG.%\n%%..%", {"wall": "%", "open": "G"}, 2),
        (MOUSE, {}, 3),
        (MOUSE.replace("G", " ").replace("S", " "), {}, 1),
    ],
)
def test_forms_that_courses_hand_out(text, options, cost):
    assert nav.Maze.parse(text, **options).solve().cost == cost


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S90E\n1111", "0 could mean"),
        ("S~9E\n1#11", r"--terrain.*with --wall\. In"),
        ("Maze number 3\nS#E\n.#.", "Line 1, .* looks like words"),
        ("S,-3,E", "line 1 costs -3"),
        ("S,+,10,E", r"cannot use \+"),
        ("0,1,2,3\n0,0,1,0", "numbers the columns"),
        ("3 5\nS.#\n..E", "looks like a size.* 2 rows of 3"),
        ("3\n0 0\n0 2\n...\n...\n...", "--goal 0,2.*--goal 2,0"),
        ("3\n1 1\n3 3\n...\n...\n...", "not both open"),
        ("[[0, 1], [0]]", "Row 1 of the list has 1"),
        ("[[0, 1], [0, 0]", "neither JSON nor Python"),
        ("[[0, open('x')]]", "only numbers"),
        ("[0, 1]", "list of rows"),
        ('{"walls": []}', "under one of these keys"),
        pytest.param("[" * 10**5, "neither JSON", id="deep"),
        ("%%%%%\n%P.G%\n%..%%", "ghost or the goal"),
        ("S.G.E", "more than one goal"),
        (MOUSE.replace("S  ", "S"), "Line 4 has"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.Maze.parse(text)


@pytest.mark.parametrize("terrain", [{"~": -1}, {"~": "5"}, {"mud": 2}, "~=5"])
def test_bad_terrain_is_refused(terrain):
    with pytest.raises(nav.BadInput, match="cost"):
        nav.Maze.parse("S~E", terrain=terrain)


def test_a_saved_array_without_a_zero_is_terrain(tmp_path):
    costs = [[1, 2.5], [inf, 40]]
    np.save(tmp_path / "costs.npy", costs)
    np.savetxt(tmp_path / "costs.txt", costs)
    assert [nav.Maze.read(tmp_path / name).costs.tolist() for name in ("costs.npy", "costs.txt")] == [costs] * 2


@pytest.mark.parametrize(
    ("name", "scale", "margin"), [("a.png", 1, 0), ("a.bmp", 6, 5), ("a.gif", 3, 0), ("a.jpg", 8, 8)]
)
def test_images(tmp_path, name, scale, margin):
    image = Image.fromarray(~GAPPED.repeat(scale, 0).repeat(scale, 1)).convert("L")
    ImageOps.expand(image, margin, "white").save(tmp_path / name)
    maze = nav.Maze.read(tmp_path / name)
    assert (maze.walls.tolist(), maze.start, maze.goal, maze.solve().cost) == (GAPPED.tolist(), (0, 1), (4, 1), 8)


def test_a_transparent_background_is_floor(tmp_path):
    Image.fromarray(np.uint8(GAPPED[..., None] * [0, 0, 0, 255])).save(tmp_path / "a.png")
    assert nav.Maze.read(tmp_path / "a.png").solve().cost == 8


def test_bad_images_are_refused(tmp_path):
    Image.new("RGB", (9, 9), "blue").save(tmp_path / "blue.png")
    Image.new("1", (6000, 6000)).save(tmp_path / "huge.png")
    (tmp_path / "text.png").write_text("A.B")
    for name, message in (("blue", "not black and white"), ("huge", "limit"), ("text", "cannot be read as an image")):
        with pytest.raises(nav.BadInput, match=message):
            nav.Maze.read(tmp_path / f"{name}.png")


@pytest.mark.parametrize(
    "text",
    [
        "maze = [\n  [0, 1, 0, 0],  # top\n  [0, 0, 0, 1],\n]\nstart = (0, 0)\nGOAL = (0, 3)\n",
        "2 4\n0 0 0 3\n0 1 0 0\n0 0 0 1\n",
    ],
)
def test_ends_beside_the_rows(text):
    assert nav.Maze.parse(text).solve().cost == 5


@pytest.mark.parametrize("kind", [int, float, bool])
def test_an_array_as_numpy_prints_it(kind):
    assert (nav.Maze.parse(str(GAPPED.astype(kind))).walls == GAPPED).all()
    with pytest.raises(nav.BadInput, match="savetxt"):
        nav.Maze.parse(str(np.zeros((50, 50), kind)))
