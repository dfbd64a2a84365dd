"""A point as the user asked for it, and as a route really meets it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import BadInput
from navplanner.phrase import Phrase, joined
from navplanner.streets.inputs.stop import Stop
from navplanner.streets.places.place import Place, marked
from navplanner.streets.routing.snap import EITHER_SIDE, LEFT, MAX_SNAP_M, RIGHT, Snap, SnapRule
from navplanner.support.coordinates import LatLon

__all__ = ["EITHER_SIDE", "LEFT", "MAX_SNAP_M", "RIGHT", "Request", "Snap", "SnapRule", "Waypoint"]

USUAL_RULE = SnapRule()
MOST_NOTES = 10


class Request(NamedTuple):
    """A point to snap, what the user called it, and the streets that it may move to."""

    point: LatLon
    place: Place | None = None
    stop: Stop | None = None
    rule: SnapRule | None = None
    """None until a question gives it that of all its points."""

    @property
    def label(self) -> str:
        """An approximate place is marked here, so that all that shows or saves a label says so."""
        if self.stop:
            return marked(self.stop.label, self.place.precision) if self.place else self.stop.label
        return self.place.label if self.place else "{:.6f},{:.6f}".format(*self.point)

    @property
    def requested(self) -> LatLon:
        """A place itself, and not its doorstep."""
        return self.place.point if self.place else self.point

    def describe(self) -> str:
        if self.stop:
            return self.stop.describe()
        return Phrase('"{}"', self.label) if self.place else self.label


@dataclass(frozen=True, repr=False)
class Waypoint:
    """Where a route really starts, stops or ends."""

    lat: float
    lon: float
    label: str
    requested: LatLon
    moved_m: float
    """From the requested point to this one."""
    street: str | None
    place: Place | None
    """What a name was taken to mean."""

    def __repr__(self) -> str:
        return f"Waypoint({self.label!r}, {self.lat:.6f}, {self.lon:.6f}, moved_m={self.moved_m:.0f})"


def place_notes(requests: Sequence[Request]) -> tuple[str, ...]:
    """How the places that were found differ from those that were asked for."""
    said = (joined(": ", (each.describe(), each.place.note)) for each in requests if each.place and each.place.note)
    notes = tuple(dict.fromkeys(said))
    if (more := len(notes) - MOST_NOTES) <= 0:
        return notes
    return *notes[:MOST_NOTES], Phrase("{} more places have notes. `navplanner locate` gives each.", more)


def snap_rule(max_snap_m: Any) -> SnapRule:
    if max_snap_m is MAX_SNAP_M:  # checking the default would take a twentieth of a route's time
        return USUAL_RULE
    if not (isinstance(max_snap_m, int | float | np.number) and max_snap_m >= 0):
        raise BadInput(f"max_snap_m must be a number of metres, 0 or more, not {max_snap_m!r}.")
    return SnapRule(float(max_snap_m))
