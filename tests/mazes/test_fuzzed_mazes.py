import io

import numpy as np
import pytest
from PIL import Image

import navplanner as nav
from tests.fuzzing import damaged_bytes, fuzz, through

TEXTS = [
    "#####\n#A  #\n# #B#\n#####\n", "S,0,1\n1,0,1\n1,0,G\n", "S;2;3\n1.5;#;9\n4;2;G\n", "[[0, 1], [0, 0]]",
    '{"maze": [[0, 1], [0, 0]], "start": [0, 0], "goal": [1, 1]}', "2 3\n0 0\n1 2\n0 0 1\n1 0 0\n",
    "size: 2x3\nS.#\n#.G\n", "type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n", "```\n%%%%\n%P.%\n%%%%\n```\n",
    "+---+---+\n| S     |\n+---+   +\n|     G |\n+---+---+\n", "maze = [\n  ['S', '#'],\n  [' ', 'G'],\n]\n",
]  # fmt: skip
WALLS = np.array([[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]], bool)


def read(file):
    maze = nav.Maze.read(file)
    return maze.walls, maze.costs


def test_texts_tables_and_headers(tmp_path):
    fuzz(through(tmp_path / "maze.txt", read), TEXTS, 600)


@pytest.mark.parametrize("suffix", ["png", "gif", "bmp", "jpeg", "tiff", "ppm"])
def test_images(tmp_path, suffix):
    Image.fromarray(~WALLS.repeat(8, 0).repeat(8, 1)).convert("L").save(content := io.BytesIO(), suffix)
    fuzz(through(tmp_path / "maze.png", read), [content.getvalue()], 60, damaged_bytes)


def test_arrays(tmp_path):
    np.save(content := io.BytesIO(), np.where(WALLS, np.inf, 2.5))
    fuzz(through(tmp_path / "maze.npy", read), [content.getvalue()], 100, damaged_bytes)
