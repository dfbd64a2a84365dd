"""Everything navplanner raises on purpose."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

Choice = TypeVar("Choice")

MAX_PROBLEMS_LISTED = 20


class NavError(Exception):
    """The base of every navplanner error. Its message is written for the user."""


class BadInput(NavError, ValueError):
    """A file, point or option cannot be used."""


class OffMap(BadInput):
    """No usable street lies near a point. `fits_swapped` if one does with latitude and longitude exchanged."""

    def __init__(self, message: str, request: Any = None, fits_swapped: bool = False) -> None:
        super().__init__(message)
        self.request, self.fits_swapped = request, fits_swapped


class NoPath(NavError):
    """The question was valid and has no answer. `explored` holds the states that were tried, in order."""

    def __init__(self, message: str = "There is no path.", explored: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.explored = explored


def choose(what: str, name: object, choices: Mapping[str, Choice]) -> Choice:
    """Look `name` up, or say which names exist."""
    if not isinstance(name, str) or name not in choices:
        raise BadInput(f"Unknown {what} {name!r}. Choose from: {', '.join(choices)}.")
    return choices[name]


def all_at_once(problems: Sequence[NavError]) -> NavError:
    """The one error to raise for one or more problems, so that the user can mend them all in one go."""
    if len(problems) == 1:
        return problems[0]
    lines = [f"There are {len(problems):,} problems:", *map(str, problems[:MAX_PROBLEMS_LISTED])]
    if len(problems) > MAX_PROBLEMS_LISTED:
        lines.append(f"and {len(problems) - MAX_PROBLEMS_LISTED:,} more.")
    return BadInput("\n".join(lines).replace("\n", "\n  "))
