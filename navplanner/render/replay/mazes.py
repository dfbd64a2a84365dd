"""A search of a maze, or a comparison of several, as a replay."""

import numpy as np

from navplanner.mazes.outcome import Outcome
from navplanner.render.exports.maze_image import OPEN, Panel, panels_of
from navplanner.render.maps.packing import Json, packed
from navplanner.render.replay.trials import end_pins, replay_text, trial_replay
from navplanner.render.text.comparison_table import number
from navplanner.search.comparison import Comparison, Trial
from navplanner.support.languages.translator import Translator


def maze_replay(result: Outcome | Comparison, *, language: str = "en") -> Json:
    words = Translator(language)
    comparison = result if isinstance(result, Comparison) else result.maze.compare(result.algorithm)
    maze, panels = comparison.subject, panels_of(comparison)
    block, (height, width) = panels[0].block, panels[0].ground.shape
    is_open = panels[0].ground == OPEN
    for panel in panels:  # a search may pass through a block that is mostly wall
        is_open |= panel.reached_at < panel.steps
    return {
        "title": words.say("A maze of {} by {} cells", *maze.shape),
        "maze": {"height": height, "width": width, "block": block, "is_open": packed(is_open.ravel())},
        "ends": end_pins(maze.start, maze.goal),
        "trials": [_trial(trial, panel, words) for trial, panel in zip(comparison.trials, panels, strict=True)],
        **replay_text(comparison, number, words),
        "notes": [words.say("Each square stands for {} by {} cells.", block, block)] if block > 1 else [],
    }


def _trial(trial: Trial, panel: Panel, words: Translator) -> Json:
    path, outcome = None, words.say("no path")
    if trial.result:
        cells = panel.blocks(trial.result.states)
        rows, columns = cells[np.diff(cells, axis=0, prepend=-1).any(axis=1)].T
        path, outcome = {"rows": packed(rows), "columns": packed(columns)}, words.say("cost {}", number(trial.cost))
    return trial_replay(trial, panel.reached_at.ravel(), panel.explored_at.ravel(), path=path, outcome=outcome)
