"""A row of a table of stops."""

from dataclasses import dataclass, field

from navplanner.support.coordinates import LatLon

Point = LatLon | str


@dataclass(frozen=True, slots=True)
class Stop:
    """A labelled point, and the line of the file that gave it."""

    label: str
    point: Point
    line: int
    found: str = field(default="", compare=False)
    """The place that its coordinates stand for, in a sheet that has been located."""

    def describe(self) -> str:
        return f'"{self.label}" (line {self.line})'
