"""Decide which of a maze's characters are walls, which are floor and which mark its ends."""

from typing import NamedTuple

from navplanner.errors import BadInput

BLANK = " "
STARTS, GOALS = "AaSs", "BbGgEeFf"
FLOORS = ".0·░□"
BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
# One maze keeps to one style. Beside #, a * or an X could as well be a trail or the goal.
WALL_STYLES = ("#", "█▓▒■", "*", "xX", "1", "%", "@T", "Ww", "+-|" + BOX_DRAWING)
MAX_LISTED = 30


class Alphabet(NamedTuple):
    """Every character of one maze is in exactly one of these."""

    walls: set[str]
    floors: set[str]
    starts: set[str]
    goals: set[str]


def read_alphabet(found: set[str], *, wall: str, open: str) -> Alphabet:
    """If only one of `wall` and `open` is given, all other visible characters are the other kind."""
    if both := set(wall) & set(open):
        raise BadInput(f"A character cannot be both a wall and open: {_listed(both)}.")
    unnamed = found - set(wall + open)
    starts, goals = unnamed & set(STARTS), unnamed & set(GOALS)
    unnamed -= starts | goals | {BLANK}
    if wall and open:
        walls, unclear = found & set(wall), bool(unnamed)
    elif wall or open:
        walls, unclear = found & set(wall) if wall else unnamed, False
    else:
        walls = unnamed - set(FLOORS)
        # With nothing else to be walls, the dots among blanks may be. A lone dash is as often floor as fence.
        doubtful = walls == {"-"} or (not walls and len(found - starts - goals) > 1)
        unclear = doubtful or not any(walls <= set(style) for style in WALL_STYLES)
    if unclear:
        raise BadInput(
            f"Cannot tell walls from open cells. The characters found are {_listed(found)}. "
            "Name the walls with --wall or the open cells with --open (wall= and open= in Python)."
        )
    return Alphabet(walls, found - walls - starts - goals, starts, goals)


def _listed(characters: set[str]) -> str:
    more = len(characters) - MAX_LISTED
    return ", ".join(map(repr, sorted(characters)[:MAX_LISTED])) + (f" and {more} more" if more > 0 else "")
