"""A maze's characters, once they are laid out, as walls, costs and ends."""

import re
from array import array
from collections.abc import Sequence
from itertools import islice

from navplanner.mazes.alphabet import NUMBER, Alphabet, Legend, read_alphabet
from navplanner.mazes.grid import MAX_GOALS, Cell
from navplanner.mazes.layout import Layout
from navplanner.mazes.source import Ends, Reading, Source
from navplanner.mazes.terrain import MAX_COST, Terrain, common_denominator, fits_a_byte

MAX_MARKS_LISTED = 5


def read_characters(layout: Layout, legend: Legend) -> Reading:
    rows = layout.rows()
    cells = "".join(rows)
    alphabet = read_alphabet(cells, legend, has_numbers=bool(layout.numbers))
    passable = alphabet.floors | alphabet.starts | alphabet.goals
    is_open = {ord(character): int(character in passable) for character in passable | alphabet.walls}

    def marked(marks: set[str], limit: int) -> list[Cell]:
        matches = re.finditer(f"[{''.join(marks)}]", cells) if marks else iter(())
        return [divmod(match.start(), layout.width) for match in islice(matches, limit)]

    starts, goals = marked(alphabet.starts, MAX_MARKS_LISTED), marked(alphabet.goals, MAX_GOALS + 1)
    # One letter many times is several goals. Of two letters, one probably means something else.
    goals_are_clear = len(alphabet.goals) <= 1 and len(goals) <= MAX_GOALS
    ends = Ends(
        starts[0] if starts else None,
        goals,
        _more_than_one("start", starts) if len(starts) > 1 else "",
        "" if goals_are_clear else _more_than_one("goal", goals),
    )
    floor = [row.translate(is_open).encode() for row in rows]
    terrain = _terrain(cells, alphabet, passable, layout.numbers)
    return Reading(floor, Source(layout._replace(numbers=()), alphabet, starts + goals), terrain, ends)


def _more_than_one(what: str, marked: Sequence[Cell]) -> str:
    return (
        f"The maze has more than one {what}, at {' and '.join(map(str, marked[:MAX_MARKS_LISTED]))}. "
        f"Keep one, or choose with --{what} ROW,COLUMN. If a letter is terrain, give its cost, as in --terrain g=2."
    )


def _terrain(cells: str, alphabet: Alphabet, passable: set[str], numbers: Sequence[float]) -> Terrain | None:
    if not numbers and set(alphabet.costs.values()) <= {1}:
        return None
    cost_of = {character: alphabet.costs.get(character, 1) for character in passable | alphabet.walls}
    used = {cost_of[character] for character in passable if not (numbers and character == NUMBER)} | set(numbers)
    is_whole = all(map(fits_a_byte, used))
    costs: bytes | array[float]
    if numbers:
        following = iter(numbers)
        costs = array("d", (next(following) if cell == NUMBER else cost_of[cell] for cell in cells))
        costs = bytes(map(int, costs)) if is_whole else costs
    elif is_whole:
        costs = cells.translate({ord(character): int(cost) for character, cost in cost_of.items()}).encode("latin-1")
    else:
        costs = array("d", map(cost_of.__getitem__, cells))
    denominator = common_denominator(max(used), lambda parts: all(round(cost * parts) / parts == cost for cost in used))
    return Terrain(costs, min(used), min(used - {0}, default=MAX_COST), max(used), denominator)
