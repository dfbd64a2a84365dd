"""A search of a maze, or a comparison of several, as a replay."""

from functools import partial
from math import ceil
from typing import Any

import numpy as np

from navplanner.mazes.grid import STRAIGHT
from navplanner.mazes.maze import Maze
from navplanner.mazes.outcome import Outcome
from navplanner.mazes.problem import SEARCH_DIAGONAL, tariff_of
from navplanner.mazes.timeline import timeline
from navplanner.render.exports.lone_trial import as_comparison
from navplanner.render.exports.maze_image import by_block
from navplanner.render.maps.packing import Json, packed
from navplanner.render.replay.rules import Rule, rule_notes
from navplanner.render.replay.trials import cost_outcome, end_pins, replay_text, trial_replay
from navplanner.render.replay.visits import Visits, bare_visits, estimates_of, timed_visits, visits_from_start
from navplanner.render.text.comparison_table import number
from navplanner.search.comparison import Comparison, Trial
from navplanner.search.heuristics import DIAGONAL
from navplanner.search.solve import search_problem
from navplanner.support.arrays import Floats, Ints
from navplanner.support.languages.translator import Translator

MOST_VISITS, MOST_CELLS = 1_400_000, 4_200_000
"""Past either, a page tells of blocks of cells."""
BLOCKS_ALONG_A_SIDE = 520
MOST_TERRAIN_LEVELS = 256


def maze_replay(result: Outcome | Comparison, *, language: str = "en") -> Json:
    words, comparison = Translator(language), as_comparison(result)
    maze, trials = comparison.subject, comparison.trials
    height, width = maze.shape
    is_exact = height * width <= MOST_CELLS and sum(len(trial.explored) for trial in trials) <= MOST_VISITS
    block = 1 if is_exact else ceil(max(maze.shape) / BLOCKS_ALONG_A_SIDE)
    ground = {
        "walls": packed(np.packbits(maze.walls)),
        "wall_share": float(maze.walls.mean()),
        "terrain": _terrain(maze, block),
    }
    blocks = [words.say("Each square stands for {} by {} cells.", block, block)] if block > 1 else []
    return {
        "title": words.say("A maze of {} by {} cells", height, width),
        "maze": {"height": height, "width": width, "block": block, **ground},
        "pins": end_pins(maze.start, maze.goals),
        "trials": [_trial(maze, trial, block, words) for trial in trials],
        **replay_text(comparison, number, words),
        "notes": [*blocks, *rule_notes(trials, words)],
    }


def _trial(maze: Maze, trial: Trial, block: int, words: Translator) -> Json:
    rule, explored = Rule.of(trial), np.asarray(maze.grid.numbers(trial.explored), np.int32)
    if block == 1:
        derive, search = partial(_cell_visits, maze, trial, explored, rule), partial(search_problem, maze.problem)
        rounds = rule.rounds(explored, derive, search, maze.grid.numbers)
        rounds = [each._replace(state=_items(maze, each.state, 1)) for each in rounds]
    elif rule.is_derived:
        steps = timeline(maze, trial.strategy, trial.explored)
        reached_at, explored_at = (by_block(np.minimum, cells, block).ravel() for cells in steps)
        items = np.flatnonzero(reached_at < len(explored))
        rounds = [timed_visits(len(explored), items, reached_at[items], explored_at[items])]
    else:
        rounds = [bare_visits(_items(maze, explored, block))]
    paths = [{"step": len(explored), **_corners(maze, trial.result.states)}] if trial.result else []
    return trial_replay(trial, rounds, words, paths=paths, outcome=cost_outcome(trial, words), decimals=2)


def _cell_visits(maze: Maze, trial: Trial, explored: Ints, rule: Rule) -> Visits:
    grid: Any = maze.grid
    expanded = explored[:-1] if trial.result else explored
    exits = np.frombuffer(grid.exits, np.uint8)[expanded]
    step, direction = np.nonzero(np.unpackbits(exits[:, None], axis=1, bitorder="little"))
    head = expanded[step] + np.array(grid.offsets)[direction]
    cost = np.where(direction < STRAIGHT, 1.0, SEARCH_DIAGONAL)
    if tariff := tariff_of(grid):  # rounded as in the search, so that the same paths tie
        cost = tariff._replace(costs=np.asarray(memoryview(tariff.costs))).charge(cost, head)
    visits = visits_from_start(explored, (step.astype(np.int32), head, cost), revises=rule.revises)
    return visits._replace(cost=visits.cost / (tariff.scale if tariff else 1), estimate=_estimates(maze, visits.state))


def _estimates(maze: Maze, numbers: Ints) -> Floats:
    """The maze's own are Manhattan or octile, worked out here for many cells at once."""
    grid: Any = maze.grid
    if maze.heuristic is not None or len(maze.goals) > 1:
        return estimates_of(maze.problem.estimate, map(grid.cell, numbers.tolist()))
    down, across = np.abs(np.column_stack(grid.cell(numbers)) - maze.goal).T
    saved = (2 - DIAGONAL) * np.minimum(down, across) if maze.diagonal else 0.0
    return (down + across - saved) * (grid.terrain.least if grid.terrain else 1)


def _items(maze: Maze, numbers: Any, block: int) -> Ints:
    rows, columns = maze.grid.cell(numbers)
    return np.asarray(rows // block * ceil(maze.shape[1] / block) + columns // block)


def _corners(maze: Maze, path: Any) -> Json:
    grid: Any = maze.grid
    numbers = np.asarray(grid.numbers(path))
    rows, columns = grid.cell(np.delete(numbers, 1 + np.flatnonzero(np.diff(numbers, 2) == 0)))
    return {"rows": packed(rows), "columns": packed(columns)}


def _terrain(maze: Maze, block: int) -> Json | None:
    """Each block is as dear as its dearest cell. Costs are listed where they are few enough to pack."""
    if maze.costs is None:
        return None
    grades = maze.views.grades
    costs, level = np.unique(np.where(maze.walls, 0, maze.costs), return_inverse=True) if block == 1 else ((), ())
    is_listed = block == 1 and len(costs) <= MOST_TERRAIN_LEVELS
    listed = {"costs": list(map(float, costs)), "level": packed(np.ravel(level))} if is_listed else {}
    return {"grade": packed(by_block(np.maximum, grades, block).ravel()), "dearest": int(grades.max()) or 1, **listed}
