"""A maze as text, in the characters and spacing that it came in."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import Any

from navplanner.errors import BadInput, GaveUp, NoPath
from navplanner.mazes.alphabet import BLANK, Alphabet
from navplanner.mazes.grid import Cell
from navplanner.mazes.layout import Layout
from navplanner.mazes.maze import Maze
from navplanner.mazes.outcome import Outcome
from navplanner.mazes.source import Source
from navplanner.render.text.plain import printable
from navplanner.search.copying import unused_copy
from navplanner.search.solution import Solution
from navplanner.search.trace import record

UNMARKED, VACATED, EXPLORED, PATH, START, GOAL = range(6)
MARKED = re.compile(b"[^\0]")
# The first that the maze does not use itself.
PATH_MARKS, EXPLORED_MARKS = ".*o•", "░~:▫"
ANSI_STYLES = {EXPLORED: "36", PATH: "1;30;43", START: "1;97;44", GOAL: "1;97;45"}


def draw_maze(
    maze: Maze,
    solution: Solution | NoPath | GaveUp | None = None,
    *,
    explored: bool = False,
    costs: bool = False,
    colour: bool = False,
) -> str:
    """A maze as text, in the characters and spacing that it came in.

    Args:
        solution: What `maze.solve` or `find_path(maze.graph, ...)` returned, or the `NoPath` that it raised.
        explored: Shade the explored cells.
        costs: Show the number by which the frontier ranked each explored cell.
        colour: Add a terminal's colour codes.
    """
    if solution is not None:
        maze = _searched(maze, solution)
    layout, alphabet, *_ = maze.source or _source_for_array(maze)
    layout = layout._replace(lines=list(map(printable, layout.lines)))
    roles = _roles(maze, solution, explored or costs)
    marks = _marks(alphabet)
    if costs and solution is not None:
        return _with_numbers(maze, layout, roles, marks, _ranks(maze, solution), colour)

    lines = list(layout.lines)
    painted = {role: _painted(mark, role, colour) for role, mark in marks.items()}
    for row in range(maze.grid.height):
        first = maze.grid.number((row, 0))
        columns = [match.start() for match in MARKED.finditer(roles[first : first + layout.width])]
        if columns:
            characters = list(lines[row * layout.line_step].ljust(layout.position(columns[-1]) + 1))
            for column in columns:
                characters[layout.position(column)] = painted[roles[first + column]]
            lines[row * layout.line_step] = "".join(characters)
    return "\n".join(lines) + _key(maze)


def _ranks(maze: Maze, solution: Any) -> Mapping[Cell, float]:
    """Found by searching again."""
    limit = len(solution.explored) + 1
    if isinstance(solution, Outcome):
        return maze.ranks(solution.algorithm, max_states=limit)
    if (query := getattr(solution, "query", None)) is None or not solution.explored:
        raise BadInput("costs=True needs a search by maze.solve(), or by find_path() on maze.graph.")
    return record(partial(query.search, max_states=limit), unused_copy(solution.algorithm)).ranks()


def _searched(maze: Maze, solution: Any) -> Maze:
    """The maze with the ends of this search, once that is known to be a search of it."""
    if isinstance(solution, Outcome):
        if solution.maze.grid.floor == maze.grid.floor:
            return solution.maze
    elif isinstance(solution, Solution | NoPath | GaveUp):
        path = solution.states if isinstance(solution, Solution) else ()
        try:
            explored = [maze.grid.open_cell("cell", cell) for cell in solution.explored]
            if all(there in maze.neighbours(here) for here, there in pairwise(path)):
                if not path and (query := getattr(solution, "query", None)):
                    return maze.between(query.start, query.goals)
                return maze.between(path[0], path[-1]) if path else maze.between(next(iter(explored), None))
        except BadInput:
            pass
    raise BadInput("draw_maze needs a solution from this maze's solve(), or from a search of its graph.")


def _source_for_array(maze: Maze) -> Source:
    if maze.costs is None:
        lines = [row.decode().translate("#" + BLANK) for row in maze.grid.rows()]
    else:
        digits = maze.costs if _costs_are_digits(maze) else maze.views.grades + 1
        characters = (digits.clip(0, 9) + ord("0")).astype("uint8")
        characters[maze.walls] = ord("#")
        lines = [row.tobytes().decode() for row in characters]
    return Source(Layout(lines, maze.grid.width), Alphabet({"#"}, {BLANK}, set(), set()))


def _costs_are_digits(maze: Maze) -> bool:
    terrain = maze.grid.terrain
    return terrain is not None and terrain.is_whole and terrain.most <= 9


def _key(maze: Maze) -> str:
    """A last line, where the digits drawn are not the costs themselves."""
    terrain = maze.grid.terrain
    if maze.source or terrain is None or _costs_are_digits(maze):
        return ""
    return f"\nDigits grade the costs, from {terrain.least:g} to {terrain.most:g}."


def _roles(maze: Maze, solution: Any, explored: bool) -> bytearray:
    """What to draw in each numbered cell."""
    grid = maze.grid
    roles = bytearray(len(grid.floor))
    layers = {
        VACATED: maze.source.marked if maze.source else (),
        EXPLORED: solution.explored if solution and explored else (),
        PATH: getattr(solution, "states", ()),
        START: [maze.start] if maze.start else (),
        GOAL: maze.goals,
    }
    for role, cells in layers.items():
        for number in grid.numbers(cells):
            roles[number] = role
    return roles


def _marks(alphabet: Alphabet) -> dict[int, str]:
    def unused(candidates: str) -> str:
        return min(candidates, key=lambda mark: mark in alphabet.walls | alphabet.floors | alphabet.goals)

    return {
        VACATED: printable(min(alphabet.floors, key=lambda mark: (alphabet.costs.get(mark, 1), mark), default=BLANK)),
        EXPLORED: unused(EXPLORED_MARKS),
        PATH: unused(PATH_MARKS),
        START: min(alphabet.starts, default=unused("AS")),
        GOAL: min(alphabet.goals, default=unused("BG")),
    }


def _painted(text: str, role: int, colour: bool) -> str:
    return f"\x1b[{ANSI_STYLES[role]}m{text}\x1b[0m" if colour and role in ANSI_STYLES else text


def _with_numbers(
    maze: Maze, layout: Layout, roles: bytearray, marks: dict[int, str], ranks: Mapping[Cell, float], colour: bool
) -> str:
    """Every cell is widened to hold the longest number, and brackets mark the path."""
    numbers = {cell: f"{rank:.1f}".removesuffix(".0") for cell, rank in ranks.items()}
    digits = max(map(len, numbers.values()))

    def widened(cell: Cell, character: str) -> str:
        number = maze.grid.number(cell)
        if not maze.grid.floor[number]:
            return character * (digits + 2)
        role = roles[number]
        text = numbers.get(cell, "") if role in (EXPLORED, PATH) else marks.get(role, character)
        return _painted(f"[{text:>{digits}}]" if role == PATH else f" {text:>{digits}} ", role, colour)

    return "\n".join(
        "".join(widened((row, column), character) for column, character in enumerate(characters)).rstrip()
        for row, characters in enumerate(layout.rows())
    )
