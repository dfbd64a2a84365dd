"""navplanner maze"""

import os
import re
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from navplanner.cli.algorithms import algorithms_to_run
from navplanner.cli.terminal import AsJson, save_result, say, say_json, warn
from navplanner.errors import BadInput, GaveUp
from navplanner.render.save import check_save
from navplanner.render.text.comparison_table import comparison_json, comparison_table, number

if TYPE_CHECKING:
    from navplanner.mazes.grid import Cell
    from navplanner.mazes.outcome import Outcome

CELL = re.compile(r"[\s(\[]*(-?[0-9]{1,9})\s*[,;\s]\s*(-?[0-9]{1,9})[\s)\]]*")
PRICE = re.compile(r"(.) *[=:] *([0-9]*\.?[0-9]+|inf)(?:[,; ] *(?=. *[=:])|$)")
MAX_CELLS_ON_A_TERMINAL = 250_000


def maze(
    file: Annotated[
        Path, typer.Argument(help="Text, CSV, JSON, an image, a Moving AI .map or a NumPy .npy file.", readable=False)
    ],
    algorithm: Annotated[
        list[str] | None,
        typer.Option(
            show_default="astar",
            help="dfs, bfs, dijkstra, ucs, greedy, astar, wastar[:WEIGHT], bidirectional, iddfs, idastar or jps.",
        ),
    ] = None,
    heuristic: Annotated[str | None, typer.Option(metavar="NAME", help="manhattan, euclidean, octile or zero.")] = None,
    start: Annotated[str | None, typer.Option(metavar="R,C", help="Row and column, from 0.")] = None,
    goal: Annotated[
        list[str] | None, typer.Option(metavar="R,C", help="Row and column. Repeat it for several goals.")
    ] = None,
    diagonal: Annotated[bool, typer.Option("--diagonal", help="Allow diagonal moves, at a cost of √2.")] = False,
    wall: Annotated[str, typer.Option(metavar="CHARS", help="The characters that are walls.")] = "",
    open: Annotated[str, typer.Option(metavar="CHARS", help="The characters that are open cells.")] = "",
    terrain: Annotated[
        list[str] | None, typer.Option(metavar="CHAR=COST", help="What characters cost to enter, as in '~=5,m=3'.")
    ] = None,
    max_states: Annotated[
        int | None, typer.Option(metavar="N", help="Give up after exploring this many cells.")
    ] = None,
    explored: Annotated[bool, typer.Option("--explored", help="Shade the explored cells.")] = False,
    costs: Annotated[bool, typer.Option("--costs", help="Show what each explored cell was ranked by.")] = False,
    compare: Annotated[bool, typer.Option("--compare", help="Tabulate all the algorithms.")] = False,
    as_json: AsJson = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Save a .png, an animated .gif or an .html replay.")
    ] = None,
) -> None:
    """Find a path through a maze."""
    from navplanner.mazes.interpreted import GRID_ALGORITHMS
    from navplanner.mazes.maze import Maze
    from navplanner.mazes.outcome import Blocked

    names = algorithms_to_run(algorithm, GRID_ALGORITHMS, compare=compare)
    if output:
        check_save(output, "maze comparison" if compare else "maze solution", file)
    first = None if start is None else _parse_cell("--start", start)
    goals = [_parse_cell("--goal", text) for text in goal] if goal else None
    prices = _parse_terrain(",".join(terrain or ()))
    puzzle = Maze.read(file, diagonal=diagonal, wall=wall, open=open, terrain=prices, start=first, goal=goals)
    puzzle = puzzle.under(heuristic and heuristic.lower())
    draw = partial(_draw, explored=explored, costs=costs)

    def search(algorithm: str) -> "Outcome":
        try:
            return puzzle.solve(algorithm, max_states=max_states)
        except Blocked as blocked:
            return blocked

    if compare:
        comparison = puzzle.compare(names, max_states=max_states)
        if as_json:
            say_json(comparison_json(comparison))
        else:
            for trial in comparison.trials if explored or costs else ():
                if not trial.gave_up:
                    say(trial.title)
                    draw(search(trial.algorithm))
            say(comparison_table(comparison))
        save_result(comparison, output)
        found = comparison.found
        if not found and all(trial.gave_up for trial in comparison.trials):
            raise GaveUp("Every search gave up, so there may still be a path. Raise --max-states.")
    else:
        outcome = search(names[0])
        found = bool(outcome.states)
        if as_json:
            say_json(_outcome_json(outcome, with_ranks=costs))
        else:
            if draw(outcome) and found:
                say(f"Moves: {', '.join(outcome.actions) or 'none'}")
            if found and len(puzzle.goals) > 1:
                say(f"Goal: {outcome.maze.goal}, one of {len(puzzle.goals)}")
            if found:
                say(f"Cost: {number(outcome.cost)}")
            say(f"Explored: {len(outcome.explored)}")
        save_result(outcome, output)
    if not found:
        raise Blocked((), names[0], puzzle)


def _parse_cell(option: str, text: str) -> "Cell":
    if not (match := CELL.fullmatch(text)):
        raise BadInput(f"{option} takes a row and a column, such as 1,5, not {text!r}.")
    return int(match[1]), int(match[2])


def _parse_terrain(text: str) -> dict[str, float]:
    if PRICE.sub("", text):
        raise BadInput(f"--terrain takes characters and their costs, such as '~=5,m=3', not {text!r}.")
    return {character: float(cost) for character, cost in PRICE.findall(text)}


def _outcome_json(outcome: "Outcome", *, with_ranks: bool) -> dict[str, Any]:
    fields = {
        "algorithm": outcome.algorithm,
        "states": list(outcome.states),
        "actions": list(outcome.actions),
        "cost": outcome.cost if outcome.states else None,
        "explored": list(outcome.explored),
    }
    if with_ranks:
        ranks = outcome.maze.ranks(outcome.algorithm, max_states=len(outcome.explored) + 1)
        fields["ranks"] = [ranks[cell] for cell in outcome.explored]
    return fields


def _draw(outcome: "Outcome", *, explored: bool, costs: bool) -> bool:
    """False if the maze would flood the terminal."""
    from navplanner.render.text.maze_text import draw_maze

    height, width = outcome.maze.shape
    if sys.stdout.isatty() and height * width > MAX_CELLS_ON_A_TERMINAL:
        warn("The maze is too large to show here. Draw it with -o maze.png, or redirect the output.")
        return False
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(draw_maze(outcome.maze, outcome, explored=explored, costs=costs, colour=colour), end="\n\n")
    return True
