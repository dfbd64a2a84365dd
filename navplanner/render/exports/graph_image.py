"""A search of a graph as a picture. A comparison gets a panel for each algorithm."""

from math import atan2, ceil, cos, sin
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from navplanner.render.exports.graph_figure import GraphFigure
from navplanner.render.exports.lone_trial import as_comparison
from navplanner.render.exports.picture_style import CAPTION_PX, COLOURS, FONT_PX, draw_key, font_of
from navplanner.render.text.comparison_table import number
from navplanner.render.text.plain import one_line, printable
from navplanner.search.comparison import Trial
from navplanner.support.arrays import Floats

EDGE, COST = "#9aa1ad", "#5b6270"
MOST_LABELLED = 120
SINGLE_PX, COMPARED_PX, PANELS_ACROSS = 640, 480, 2
SIDE_MARGIN_PX, MARGIN_PX, ARROW_PX = 80, 34, 8
FINENESS = 2
"""Pillow does not smooth lines, so the picture is drawn this much larger and then reduced."""


def graph_picture(result: Any) -> Image.Image:
    comparison = as_comparison(result)
    figure, trials = GraphFigure(comparison.subject), comparison.trials
    panels = [_Panel(figure, SINGLE_PX if len(trials) == 1 else COMPARED_PX).picture(trial) for trial in trials]
    across, (width, height) = min(len(panels), PANELS_ACROSS), panels[0].size
    legend_top = ceil(len(panels) / across) * height
    sheet = Image.new("RGB", (across * width, legend_top + CAPTION_PX), COLOURS["paper"])
    for position, panel in enumerate(panels):
        sheet.paste(panel, (position % across * width, position // across * height))
    pen, font = ImageDraw.Draw(sheet), font_of(FONT_PX)
    for position, name in enumerate(("start", "goal", "explored", "path")):
        draw_key(pen, FONT_PX + position * 7 * FONT_PX, legend_top, name, [COLOURS[name]])
    if figure.is_from_osm:
        pen.text((sheet.width - FONT_PX, legend_top - 2), "© OpenStreetMap contributors", COST, font, "ra")
    return sheet.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


class _Panel:
    def __init__(self, figure: GraphFigure, side_px: int) -> None:
        self.figure, self.scale = figure, side_px * FINENESS
        self.top = figure.points[:, 1].max()
        left = SIDE_MARGIN_PX + side_px * (1 - figure.points[:, 0].max()) / 2
        self.corner = np.array([left, CAPTION_PX + MARGIN_PX]) * FINENESS
        size = side_px + 2 * SIDE_MARGIN_PX, ceil(side_px * self.top) + CAPTION_PX + 2 * MARGIN_PX
        self.image = Image.new("RGB", (size[0] * FINENESS, size[1] * FINENESS), COLOURS["paper"])
        self.pen, self.font = ImageDraw.Draw(self.image), font_of(FONT_PX * FINENESS)
        self.radius = min(max(side_px / len(figure.names) ** 0.5 / 8, 1), 7) * FINENESS
        self.is_labelled = len(figure.names) <= MOST_LABELLED

    def picture(self, trial: Trial) -> Image.Image:
        figure, pen = self.figure, self.pen
        for edge in figure.edges:
            line = self._pixels(edge.line)
            pen.line(line.ravel().tolist(), EDGE, FINENESS)
            if self.is_labelled and edge.is_one_way:
                self._arrow(line[-2], line[-1])
        # Many small nodes would hide the path, and a path would hide a few large ones.
        for draw in (self._path, self._nodes) if self.is_labelled else (self._nodes, self._path):
            draw(trial)
        self._ends()
        if self.is_labelled:
            self._labels()
        outcome = f"cost {number(trial.cost)}" if trial.result else "gave up" if trial.gave_up else "no path"
        caption = printable(f"{trial.title}: {len(trial.explored):,} explored, {outcome}")
        pen.text((FONT_PX * FINENESS,) * 2, caption, COLOURS["ink"], font_of((FONT_PX + 2) * FINENESS))
        return self.image.reduce(FINENESS)

    def _pixels(self, points: Floats) -> Floats:
        return (points - (0, self.top)) * (self.scale, -self.scale) + self.corner

    def _nodes(self, trial: Trial) -> None:
        explored = set(self.figure.numbers(trial.explored).tolist())
        outline = COLOURS["ink"] if self.is_labelled else None
        for node, centre in enumerate(self._pixels(self.figure.points).tolist()):
            if node in explored or self.is_labelled:
                self.pen.circle(centre, self.radius, COLOURS["explored" if node in explored else "paper"], outline, 2)

    def _path(self, trial: Trial) -> None:
        if trial.result:
            line = self._pixels(self.figure.path(trial.result)).ravel().tolist()
            self.pen.line(line, COLOURS["path"], 3 * FINENESS, joint="curve")

    def _ends(self) -> None:
        for role, nodes in (("goal", self.figure.goals), ("start", [self.figure.start])):
            for centre in self._pixels(self.figure.points[nodes]).tolist():
                self.pen.circle(centre, 8 * FINENESS, COLOURS[role], COLOURS["paper"], 2)

    def _arrow(self, start: Floats, end: Floats) -> None:
        angle = atan2(*(end - start)[::-1])
        back = np.array([(cos(angle + turn), sin(angle + turn)) for turn in (0, 0.4, -0.4)])
        tip = end - back[0] * (self.radius + FINENESS)
        self.pen.polygon([*tip, *(tip - back[1:] * ARROW_PX * FINENESS).ravel()], COST)

    def _labels(self) -> None:
        figure = self.figure
        for edge in figure.edges if figure.has_costs else ():
            line = self._pixels(edge.line)
            middle = (line[(len(line) - 1) // 2] + line[len(line) // 2]) / 2
            across, down = line[-1] - line[0]
            self._write(
                f"{edge.cost:.4g}" if edge.cost < 1e3 else f"{edge.cost:.0f}", middle, atan2(across, down), 4, COST
            )
        for name, centre, angle in zip(figure.names, self._pixels(figure.points), figure.label_angles(), strict=True):
            self._write(name, centre, angle, 11, COLOURS["ink"])

    def _write(self, text: str, beside: Floats, angle: float, gap_px: int, colour: str) -> None:
        text = one_line(text)
        half = np.array([self.font.getlength(text), FONT_PX * FINENESS]) / 2
        centre = beside + (half + gap_px * FINENESS) * (cos(angle), -sin(angle))
        centre[0] = min(max(centre[0], half[0]), self.image.width - half[0])
        self.pen.text(tuple(centre), text, colour, self.font, "mm", stroke_width=3, stroke_fill=COLOURS["paper"])
