import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence

import navplanner as nav
from navplanner.render.exports.maze_image import MARGIN_PX, MAX_CELL_PX, write_gif, write_png
from navplanner.render.exports.picture_style import CAPTION_PX, COLOURS
from tests.conftest import DATA


def shade_of(image, cell):
    row, column = (np.array(cell) + 0.5) * MAX_CELL_PX
    colour = image.convert("RGB").getpixel((int(MARGIN_PX + column), int(MARGIN_PX + CAPTION_PX + row)))
    return next(name for name, code in COLOURS.items() if ImageColor.getrgb(code) == colour)


def test_a_picture_shows_each_kind_of_cell(tmp_path):
    write_png(nav.Maze.parse("#...A.B").solve("bfs"), tmp_path / "maze.png")
    with Image.open(tmp_path / "maze.png") as image:
        shades = [shade_of(image, (0, column)) for column in (0, 1, 2, 3, 5)]
    assert shades == ["wall", "open", "frontier", "explored", "path"]


def test_an_animation_spreads_and_then_shows_the_path(tmp_path):
    write_gif(nav.Maze.parse("A...B").solve(), tmp_path / "maze.gif")
    with Image.open(tmp_path / "maze.gif") as image:
        shades = [shade_of(frame, (0, 2)) for frame in ImageSequence.Iterator(image)]
    assert shades == ["open", "frontier", "explored", "explored", "path"]


@pytest.mark.parametrize("write", [write_png, write_gif])
def test_a_bare_maze_and_a_comparison_without_a_path(tmp_path, write):
    maze, widths = nav.Maze.read(DATA / "mazes/crossroads-blocked.txt"), []
    for result in (maze, maze.compare()):
        write(result, tmp_path / "picture")
        with Image.open(tmp_path / "picture") as image:
            assert shade_of(image, (0, 0)) == "wall"
            widths.append(image.width - MARGIN_PX)
    assert widths[1] == 3 * widths[0]


def test_a_long_maze_is_shrunk_to_fit(tmp_path):
    write_gif(nav.Maze.parse("A" + "." * 9000 + "B").solve(), tmp_path / "maze.gif")
    with Image.open(tmp_path / "maze.gif") as image:
        assert image.width < 800
        assert image.n_frames == 60
