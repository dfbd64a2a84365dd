"""Decide which of a maze's characters are walls, which are floor, what those cost and which mark its ends."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from navplanner.errors import BadInput
from navplanner.mazes.terrain import checked_cost

BLANK = " "
STARTS, GOALS = "AaSs", "BbGgEeFf"
FLOORS = ".0·░□"
DEAR_DIGITS = set("23456789")
BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
# One maze keeps to one style. Beside #, a * or an X could as well be a trail or the goal.
WALL_STYLES = ("#", "█▓▒■", "*", "xX", "1", "%", "@T", "Ww", "+-|" + BOX_DRAWING)
PACMAN_WALL, PACMAN, FOOD, CAPSULES_AND_GHOSTS = "%", "P", ".", "oG1234"
NUMBER = "+"
"""Stands in a table for a cost that is not a single digit."""
MAX_LISTED = 30


class Legend(NamedTuple):
    """The characters whose meaning the user, or the file's format, has stated."""

    wall: str
    open: str
    terrain: Mapping[str, float]

    @classmethod
    def checked(cls, wall: str, open: str, terrain: Any) -> "Legend":
        if not isinstance(terrain, Mapping) or any(len(str(character)) != 1 for character in terrain):
            raise BadInput(f"Terrain is a dict from single characters to costs, such as {{'~': 5}}, not {terrain!r}.")
        costs = {str(character): checked_cost(cost, repr(character)) for character, cost in terrain.items()}
        if both := set(wall) & set(open + "".join(costs)):
            raise BadInput(f"A character cannot be both a wall and open: {_listed(both)}.")
        return cls(wall, open, costs)

    @property
    def named(self) -> str:
        return self.wall + self.open + "".join(self.terrain)

    def shows_floor(self, rows: Sequence[str]) -> bool:
        """Whether plain floor has a character of its own, so that blanks around the rows are not cells."""

        def holds_any(characters: Any) -> bool:
            return any(character in row for character in characters if character not in self.wall for row in rows)

        plain = [character for character, cost in self.terrain.items() if cost == 1 and character != BLANK]
        if holds_any([*(self.open.strip() or FLOORS), *plain]):
            return True
        return holds_any("1") and holds_any([*DEAR_DIGITS, NUMBER])


class Alphabet(NamedTuple):
    """Every character of one maze is in exactly one of the sets."""

    walls: set[str]
    floors: set[str]
    starts: set[str]
    goals: set[str]
    costs: Mapping[str, float] = {}
    """Of the floors that are terrain. Every other open cell costs 1."""


def read_alphabet(cells: str, legend: Legend, *, has_numbers: bool = False) -> Alphabet:
    """If only one of the legend's `wall` and `open` is given, other characters without a meaning are the other kind."""
    found = set(cells)
    wall, open, terrain = legend
    unnamed = found - set(legend.named) - {BLANK}
    if PACMAN_WALL in found and PACMAN in unnamed and unnamed <= set(PACMAN_WALL + PACMAN + FOOD + CAPSULES_AND_GHOSTS):
        starts, goals, unnamed = {PACMAN}, _pacman_goals(cells, unnamed), unnamed & {PACMAN_WALL}
    else:
        starts, goals = unnamed & set(STARTS), unnamed & set(GOALS)
        unnamed -= starts | goals | ({NUMBER} if has_numbers else set())
    costs = {character: cost for character, cost in terrain.items() if character in found}
    if has_numbers or DEAR_DIGITS & (set(costs) if open and not wall else unnamed | set(costs)):
        costs |= _digit_costs(unnamed, one_is_wall="1" in wall)
        unnamed -= set(costs)

    if wall and open:
        walls, unclear = found & set(wall), bool(unnamed)
    elif wall or open:
        walls, unclear = found & set(wall) if wall else unnamed, False
    else:
        walls = unnamed - set(FLOORS)
        # With nothing else to be walls, the dots among blanks may be. A lone dash is as often floor as fence.
        doubtful = walls == {"-"} or (not walls and not costs and len(unnamed | (found & {BLANK})) > 1)
        unclear = doubtful or not any(walls <= set(style) for style in WALL_STYLES)
    if unclear:
        # --open would turn digits into walls.
        other_way = "" if costs or has_numbers else ", or the open cells with --open"
        raise BadInput(
            f"Cannot tell walls from open cells. The characters found are {_listed(found)}. "
            "First give any that are terrain a cost, as in --terrain '~=5,m=3'. "
            f"Then name the walls with --wall{other_way}. In Python, the options have the same names."
        )
    walls |= {character for character, cost in costs.items() if cost == inf}
    costs = {character: cost for character, cost in costs.items() if character not in walls}
    return Alphabet(walls, found - walls - starts - goals, starts, goals, costs)


def _pacman_goals(cells: str, unnamed: set[str]) -> set[str]:
    if FOOD not in unnamed:
        return unnamed & {"G"}
    if "G" in unnamed and cells.count("G") == 1 and cells.count(FOOD) > 1 and BLANK not in cells:
        raise BadInput(
            "Cannot tell whether G is a ghost or the goal. "
            "If the dots are food, pass --wall % --open G. If they are floor, pass --wall % --open ."
        )
    return {FOOD}


def _digit_costs(unnamed: set[str], *, one_is_wall: bool) -> dict[str, float]:
    if "0" in unnamed and not one_is_wall:
        raise BadInput(
            "The numbers look like costs, but 0 could mean several things. If it is a wall, add it to --wall. "
            "If it has a cost, give that, as in --terrain 0=0. If 0 is floor and 1 a wall, pass --wall 1, and give "
            "each digit that is only a mark a cost of 1, as in --terrain 2=1,3=1."
        )
    return {digit: int(digit) for digit in unnamed & (DEAR_DIGITS | {"1"})}


def _listed(characters: set[str]) -> str:
    more = len(characters) - MAX_LISTED
    return ", ".join(map(repr, sorted(characters)[:MAX_LISTED])) + (f" and {more} more" if more > 0 else "")
