"""The scenery of a map, as arrays. It is the same for every mode of travel."""

from typing import NamedTuple

import numpy as np

from navplanner.support.arrays import Floats, Ints, Longs, expand

Box = tuple[float, float, float, float]
"""South, west, north, east. Longitudes pass 180° on a map across the antimeridian."""


class Shapes(NamedTuple):
    """They lie along a space-filling curve. A part is a point, a line, or a ring without its repeated last point.

    The first ring of an area is its outline, and the others are holes.
    """

    kind: Ints
    kinds: list[str]
    name: Ints
    """A position in the scenery's `names`."""
    size_m: Floats
    """The side of a square as large as an area, or the length of a line. A label has that of what it names."""
    way_id: Longs
    """Of a road."""
    is_tunnel: np.ndarray
    first_part: Ints
    first_point: Ints
    """Of each part."""
    lat_lon: Floats

    def point_counts(self) -> Ints:
        return np.diff(self.first_point[self.first_part])

    def starts(self) -> Floats:
        return self.lat_lon[self.first_point[self.first_part[:-1]]]

    def points_of(self, shapes: Ints) -> tuple[Floats, Ints]:
        """Their points end to end, and how many each part has."""
        parts = expand(self.first_part, shapes)[1]
        return self.lat_lon[expand(self.first_point, parts)[1]], np.diff(self.first_point)[parts]


class Scenery(NamedTuple):
    frame: Box
    """Around the roads and buildings, and the open sea beside them."""
    sheet: Box
    """The frame with a margin. Water that the map cuts goes on at least this far."""
    names: list[dict[str, str]]
    """The tags that name something. The first is empty."""
    layers: dict[str, Shapes]
    """Areas, buildings, lines, roads and labels."""
