"""What replays of streets and of mazes share. static/replay.js plays them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from navplanner.render.maps.packing import Json, packed
from navplanner.render.maps.page import Page, static
from navplanner.render.text.comparison_table import comparison_rows
from navplanner.search.comparison import Comparison, Trial
from navplanner.support.arrays import Ints
from navplanner.support.languages.translator import Translator

TABLE_COLUMNS = 4
STATIC = Path(__file__).with_name("static")
REPLAY = static("replay.css", "replay_surfaces.js", "replay_screen.js", "replay.js", folder=STATIC)


def replay_page(replay: Json) -> Page:
    return Page((*REPLAY, STATIC / "replay_page.js"), replay)


def trial_replay(trial: Trial, reached_at: Ints, explored_at: Ints, *, path: Json | None, outcome: str) -> Json:
    """The arrays give, for each street or cell, its position in `trial.explored` or else any number past the end."""
    steps = len(trial.explored)
    items = np.flatnonzero(reached_at < steps)
    left_at = np.minimum(explored_at[items], steps)
    return {
        "title": trial.title,
        "steps": steps,
        "optimal": trial.optimal,
        "outcome": outcome,
        "path": path,
        "items": packed(items),
        "explored_at": packed(left_at),
        "waited": packed(left_at - reached_at[items]),
    }


def replay_text(comparison: Comparison, show_cost: Callable[[float], str], words: Translator) -> Json:
    """The table, and what the scripts need to speak its language."""
    table = [row[:TABLE_COLUMNS] for row in comparison_rows(comparison, show_cost, words)]
    return {"table": table, "language": words.language, "words": dict(words.messages.page)}


def end_pins(start: Any, goal: Any) -> list[Json]:
    return [{"mark": "A", "role": "start", "point": start}, {"mark": "B", "role": "end", "point": goal}]
