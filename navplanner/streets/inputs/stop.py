"""A row of a table of stops."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from navplanner.phrase import Phrase
from navplanner.support.coordinates import LatLon

if TYPE_CHECKING:
    from navplanner.streets.inputs.unread_columns import UnreadColumn

Point = LatLon | str


@dataclass(frozen=True, slots=True)
class Stop:
    """A labelled point, and the line of the file that gave it, or 0."""

    label: str
    point: Point
    line: int
    found: str = field(default="", compare=False)
    """The place that its coordinates stand for, in a sheet that has been located."""
    unread: "tuple[UnreadColumn, ...]" = field(default=(), compare=False, repr=False)
    """Columns of its table that only a map can show to be part of the address."""
    columns: tuple[tuple[str, Any], ...] = field(default=(), compare=False, repr=False)
    """All the cells of its row, as (title, value)."""

    def describe(self) -> str:
        return Phrase('"{}" (line {})', self.label, str(self.line)) if self.line else Phrase('"{}"', self.label)


def unread_beside(points: Iterable[object]) -> "list[UnreadColumn]":
    """Each once, since the stops of a table share them."""
    tables = {id(point.unread): point.unread for point in points if isinstance(point, Stop)}
    return [column for columns in tables.values() for column in columns]
