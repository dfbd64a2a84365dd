"""What replays of streets, mazes and graphs share. static/replay.js plays them."""

from collections.abc import Callable, Sequence
from math import isnan, nan
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from navplanner.render.maps.packing import Json, packed
from navplanner.render.maps.page import Page, static
from navplanner.render.replay.rules import Rule
from navplanner.render.replay.visits import Visits
from navplanner.render.text.comparison_table import comparison_rows, number
from navplanner.search.comparison import Comparison, Trial
from navplanner.search.frontiers import PriorityFrontier
from navplanner.support.arrays import Floats
from navplanner.support.languages.translator import Translator

TABLE_COLUMNS = 4
STATIC = Path(__file__).with_name("static")
SURFACES = "replay_raster.js", "replay_streets.js", "replay_maze.js", "replay_graph.js"
SCREENS = "replay_visits.js", "replay_screen.js", "replay_view.js"
REPLAY = static("replay.css", *SURFACES, *SCREENS, "replay_legend.js", "replay.js", folder=STATIC)
MOST_DIGITS = 9


def replay_page(replay: Json) -> Page:
    return Page((*REPLAY, STATIC / "replay_page.js"), replay)


def trial_replay(
    trial: Trial, rounds: Sequence[Visits], words: Translator, *,
    paths: Sequence[Json], outcome: str, decimals: int,
) -> Json:  # fmt: skip
    """`rounds` are searches that play one after another: legs, or deepenings. Their states are the page's items.

    Each of `paths` shows from its "step" on.
    """
    rounds = [each.where(np.argsort(each.state, kind="stable")) for each in rounds]  # neighbours pack well
    first_step = np.cumsum([0, *(each.steps for each in rounds)])
    sizes = [len(each.state) for each in rounds]
    items, reached_at, explored_at, cost, estimate = map(
        np.concatenate, zip(*(each[1:] for each in rounds), strict=True)
    )
    return {
        "title": trial.title,
        "rule": Rule.of(trial).sentence(words),
        "rank": Rule.of(trial).rank(),
        "steps": int(first_step[-1]),
        "optimal": trial.optimal,
        "outcome": outcome,
        "paths": list(paths),
        "first_step": packed(first_step),
        "first_visit": packed(np.cumsum([0, *sizes])),
        "items": packed(items),
        "explored_at": packed(explored_at + np.repeat(first_step[:-1], sizes)),
        "waited": packed(explored_at - reached_at),
        "cost": fixed_point(cost, decimals),
        "estimate": fixed_point(estimate, decimals),
        "own_rank": _own_rank(trial.strategy, cost, estimate, decimals),
    }


def _own_rank(frontier: Any, cost: Floats, estimate: Floats, decimals: int) -> Json | None:
    """For a priority frontier with a function of the user's, where that gives numbers."""
    if getattr(type(frontier), "push", None) is not PriorityFrontier.push:
        return None
    ranks = (
        nan if isnan(g + h) else frontier.rank(g, h) for g, h in zip(cost.tolist(), estimate.tolist(), strict=True)
    )
    return fixed_point(np.array([rank if isinstance(rank, Real) else nan for rank in ranks], float), decimals)


def cost_outcome(trial: Trial, words: Translator) -> str:
    if trial.result is None:
        return words.say("gave up") if trial.gave_up else words.say("no path")
    return words.say("cost {}", number(trial.cost))


def fixed_point(values: Floats, decimals: int) -> Json:
    known = np.where(np.isfinite(values), values, 0)
    if (known == known.round()).all():
        decimals = 0
    decimals = min(decimals, MOST_DIGITS - len(f"{np.abs(known).max(initial=0):.0f}".lstrip("0")))
    units = packed(np.rint(known * 10.0**decimals))
    return {"decimals": decimals, "units": units, "is_known": packed(np.isfinite(values))}


def replay_text(comparison: Comparison, show_cost: Callable[[float], str], words: Translator) -> Json:
    """The table, and what the scripts need to speak its language."""
    table = [row[:TABLE_COLUMNS] for row in comparison_rows(comparison, show_cost, words)]
    return {"table": table, "language": words.language, "words": dict(words.messages.page)}


def end_pins(start: Any, goals: Sequence[Any], stops: Sequence[Any] = ()) -> list[Json]:
    return [
        {"mark": "A", "role": "start", "point": start},
        *({"mark": str(number), "role": "stop", "point": stop} for number, stop in enumerate(stops, 1)),
        *({"mark": "B", "role": "end", "point": goal} for goal in goals),
    ]
