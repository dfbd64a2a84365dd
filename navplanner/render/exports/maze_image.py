"""A maze as a picture, or as an animation of its search. A comparison gets a panel for each algorithm."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from navplanner.mazes.grid import Cell
from navplanner.mazes.interpreted import GRID_ALGORITHMS
from navplanner.mazes.maze import Maze
from navplanner.mazes.outcome import Outcome
from navplanner.mazes.timeline import timeline
from navplanner.mazes.views import GRADES
from navplanner.render.exports.picture_style import CAPTION_PX, COLOURS, FONT_PX, draw_key, font_of
from navplanner.render.text.comparison_table import number
from navplanner.search.algorithms import algorithm_named
from navplanner.search.comparison import Comparison, Trial
from navplanner.support.files import FilePath, replacing

MazeResult = Maze | Outcome | Comparison

WALL, OPEN, FRONTIER, EXPLORED = range(4)
PALETTE = [channel for colour in COLOURS.values() for channel in ImageColor.getrgb(colour)]
DEAREST_TINT = np.array([0.66, 0.58, 0.5])
"""What is left of red, green and blue on the dearest terrain."""
# The palette once for each grade of terrain, each darker than the last.
GRADED_PALETTE = np.rint(np.linspace(1, DEAREST_TINT, GRADES)[:, None] * np.reshape(PALETTE, (-1, 3))).astype(np.uint8)

MARGIN_PX, MAX_CELL_PX, MIN_PANEL_PX = 16, 36, 290
SINGLE_PX, COMPARED_PX, FULL_SIZE_PX = 760, 520, 5000
PANELS_ACROSS = 3
NOTEBOOK_PX = 400
MAX_FRAMES, FRAME_MS, LAST_FRAME_MS = 60, 90, 2500


def write_png(result: MazeResult, path: FilePath) -> None:
    """A single maze keeps at least a pixel for each cell."""
    panels = panels_of(result, single_px=FULL_SIZE_PX)
    with replacing(path) as scratch:
        _sheet(panels, max(panel.steps for panel in panels)).save(scratch, "PNG")


def notebook_picture(result: MazeResult) -> Image.Image:
    """Small, and with a palette, since a notebook keeps it as text."""
    panels = panels_of(result, single_px=NOTEBOOK_PX)
    return _sheet(panels, panels[0].steps).quantize(palette=_palette(panels), dither=Image.Dither.NONE)


def _palette(panels: "list[Panel]") -> Image.Image:
    """The greys are for the edges of letters."""
    palette = Image.new("P", (1, 1))
    colours = GRADED_PALETTE.ravel().tolist() if panels[0].grades.any() else PALETTE
    palette.putpalette(colours + [grey for grey in range(48, 240, 24) for _ in "RGB"])
    return palette


def write_gif(result: MazeResult, path: FilePath) -> None:
    """All panels explore the same number of cells in each frame."""
    panels = panels_of(result)
    last = max(panel.steps for panel in panels)
    steps = np.linspace(min(last, 1), last, min(max(last, 1), MAX_FRAMES)).round().astype(int).tolist()
    palette = _palette(panels)  # one for every frame keeps the colours from flickering
    frames = [_sheet(panels, step).quantize(palette=palette, dither=Image.Dither.NONE) for step in steps]
    durations = [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS]
    with replacing(path) as scratch:
        frames[0].save(scratch, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)


class Panel:
    """One search, which can be drawn as it stood after any number of steps."""

    def __init__(
        self,
        maze: Maze,
        algorithm: Any,
        explored: Sequence[Cell],
        solution: Any,
        *,
        max_px: int,
        trial: Trial | None = None,
    ) -> None:
        self.maze, self.algorithm, self.solution, self.steps = maze, algorithm, solution, len(explored)
        self.trial = trial
        # Either a cell takes several pixels, or a pixel stands for a block of cells.
        self.block = ceil(max(maze.shape) / max_px)
        self.cell_px = min(max(min(max_px, SINGLE_PX) // max(maze.shape), 1), MAX_CELL_PX)
        steps = timeline(maze, algorithm, explored)
        self.reached_at, self.explored_at = (self._by_block(np.minimum, cells) for cells in steps)
        wall_share = self._by_block(np.add, maze.walls) / self._by_block(np.add, np.ones_like(maze.walls))
        self.ground = np.where(wall_share >= 0.5, WALL, OPEN).astype(np.uint8)
        self.grades = self._by_block(np.maximum, maze.views.grades).astype(np.uint8)
        self.size = self.ground.shape[1] * self.cell_px, self.ground.shape[0] * self.cell_px

    def _by_block(self, how: np.ufunc, cells: Any) -> Any:
        return by_block(how, cells, self.block)

    def blocks(self, cells: Sequence[Cell]) -> Any:
        """The (row, column) of the block that each cell lies in."""
        grid: Any = self.maze.grid
        return np.column_stack(grid.cell(np.asarray(grid.numbers(cells)))) // self.block

    def caption(self, step: int) -> str:
        if self.algorithm is None:
            return "{} by {} cells".format(*self.maze.shape)
        caption = f"{self.trial.title if self.trial else _title(self.algorithm)}: {min(step, self.steps):,} explored"
        if step < self.steps:
            return caption
        if self.trial and self.trial.gave_up:
            return caption + ", gave up"
        return caption + (f", cost {number(self.solution.cost)}" if self.solution else ", no path")

    def picture(self, step: int) -> Image.Image:
        shades = self.ground.copy()
        shades[self.reached_at < step] = FRONTIER
        shades[self.explored_at < step] = EXPLORED
        image = Image.fromarray(shades + np.where(shades == WALL, 0, self.grades) * len(COLOURS))
        image.putpalette(GRADED_PALETTE.tobytes())
        return image.resize(self.size, Image.Resampling.NEAREST).convert("RGB")

    def draw_route(self, pen: ImageDraw.ImageDraw, corner: tuple[int, int], step: int) -> None:
        def centres(cells: Sequence[Cell]) -> Any:
            return self.blocks(cells)[:, ::-1] * self.cell_px + self.cell_px // 2 + corner

        if self.solution and step >= self.steps:
            points = centres(self.solution.states).ravel().tolist()
            pen.line(points, COLOURS["path"], max(self.cell_px // 3, 2), joint="curve")
        radius = max(self.cell_px * 0.42, 6)
        for end, cell, letter in (("start", self.maze.start, "A"), *(("goal", goal, "B") for goal in self.maze.goals)):
            if cell is not None:
                centre = tuple(centres([cell])[0].tolist())
                pen.circle(centre, radius, COLOURS[end], outline=COLOURS["paper"])
                pen.text(centre, letter, COLOURS["paper"], font_of(radius * 1.4), anchor="mm")


def by_block(how: np.ufunc, cells: Any, block: int) -> Any:
    for axis in (0, 1):
        cells = how.reduceat(cells, range(0, cells.shape[axis], block), axis, np.int32)
    return cells


def _title(algorithm: Any) -> str:
    return algorithm_named(algorithm, GRID_ALGORITHMS).title if isinstance(algorithm, str) else type(algorithm).__name__


def panels_of(result: MazeResult, *, single_px: int = SINGLE_PX) -> list[Panel]:
    if isinstance(result, Comparison):
        return [
            Panel(result.subject, trial.strategy, trial.explored, trial.result, max_px=COMPARED_PX, trial=trial)
            for trial in result.trials
        ]
    if isinstance(result, Maze):
        return [Panel(result, None, (), None, max_px=single_px)]
    solution = result if result.states else None
    return [Panel(result.maze, result.algorithm, result.explored, solution, max_px=single_px)]


def _sheet(panels: list[Panel], step: int) -> Image.Image:
    across = min(len(panels), PANELS_ACROSS)
    slot_width = max(panels[0].size[0], MIN_PANEL_PX) + MARGIN_PX
    slot_height = CAPTION_PX + panels[0].size[1] + MARGIN_PX
    legend_top = MARGIN_PX + ceil(len(panels) / across) * slot_height
    terrain = panels[0].maze.grid.terrain if panels[0].grades.any() else None
    height = legend_top + CAPTION_PX * (2 if terrain else 1)
    sheet = Image.new("RGB", (MARGIN_PX + across * slot_width, height), COLOURS["paper"])
    pen, font = ImageDraw.Draw(sheet), font_of(FONT_PX)
    for position, panel in enumerate(panels):
        left, top = MARGIN_PX + position % across * slot_width, MARGIN_PX + position // across * slot_height
        pen.text((left, top), panel.caption(step), COLOURS["ink"], font)
        sheet.paste(panel.picture(step), (left, top + CAPTION_PX))
        panel.draw_route(pen, (left, top + CAPTION_PX), step)
    for position, name in enumerate(("explored", "frontier", "path")):
        draw_key(pen, MARGIN_PX + position * MIN_PANEL_PX // 3, legend_top, name, [COLOURS[name]])
    if terrain:
        caption = f"cost {terrain.least:.3g} to {terrain.most:.3g}"
        draw_key(pen, MARGIN_PX, legend_top + CAPTION_PX, caption, list(map(tuple, GRADED_PALETTE[:, OPEN].tolist())))
    return sheet
