"""Everything navplanner raises on purpose."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from navplanner.phrase import Indented, Phrase, joined

Choice = TypeVar("Choice")

MAX_PROBLEMS_LISTED = 20


class NavError(Exception):
    """The base of every navplanner error. Its message is written for the user."""

    problems: tuple[str, ...] = ()
    """Where it stands for the bad rows of a table, the message of each."""

    def __str__(self) -> str:
        """A `Phrase` stays one, so that a page can translate it."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], str) else super().__str__()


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


class GaveUp(NavError):
    """A search reached its limit, so a path may still exist. `explored` holds the states that were tried, in order."""

    def __init__(self, message: str, explored: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.explored = explored


def choose(what: str, name: object, choices: Mapping[str, Choice]) -> Choice:
    """Look `name` up, or say which names exist."""
    if not isinstance(name, str) or name not in choices:
        raise BadInput(f"Unknown {what} {name!r}. Choose from: {', '.join(choices)}.")
    return choices[name]


def all_at_once(problems: Sequence[NavError], count: int = 0) -> NavError:
    """The first problem's error, with the message of all `count`, so that the user can mend them in one go."""
    first, listed, count = problems[0], problems[:MAX_PROBLEMS_LISTED], count or len(problems)
    if count > 1:
        more = [Phrase("and {} more.", count - len(listed))] * (count > len(listed))
        first.args = (
            Indented("{}", joined("\n", [Phrase("There are {} problems:", count), *map(str, listed), *more])),
        )
    return first
