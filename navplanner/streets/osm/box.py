"""A box of latitudes and longitudes, as users give one to download or to cut out."""

import math
from typing import Any, NamedTuple

from navplanner.errors import BadInput
from navplanner.support.coordinates import LatLon, checked_coordinates
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap


class Box(NamedTuple):
    """A west greater than the east crosses the antimeridian."""

    west: float
    south: float
    east: float
    north: float
    name: str

    def sides_passed(self, lat: Any, lon: Any) -> Any:
        """Rows that say whether each point is east of the west side, north of the south side, and so on."""
        half_width = (self.east - self.west + 360 * (self.west > self.east)) / 2
        eastwards = wrap(lon - self.west - half_width)
        return eastwards >= -half_width, lat >= self.south, eastwards <= half_width, lat <= self.north

    def holds(self, lat: Any, lon: Any, margin_m: float = 0) -> Any:
        margin = margin_m / METRES_PER_DEGREE
        across = margin / math.cos(math.radians((self.south + self.north) / 2))
        after_west, before_east = lon >= self.west - across, lon <= self.east + across
        between = after_west & before_east if self.west < self.east else after_west | before_east
        return between & (lat >= self.south - margin) & (lat <= self.north + margin)


def checked_box(box: Any) -> Box:
    try:
        west, south, east, north = () if isinstance(box, str) else map(float, box)  # type: ignore[misc]
    except (TypeError, ValueError, OverflowError):
        raise BadInput(f"A box is four numbers, (west, south, east, north), not {box!r:.80}.") from None
    checked_coordinates((south, west))
    checked_coordinates((north, east))
    if south >= north or west == east or 0 < west - east <= 180 or west - east == 360:
        raise BadInput("A box is west,south,east,north, with west before east and south below north.")
    return Box(west, south, east, north, f"the box {west:g},{south:g},{east:g},{north:g}")


def box_around(centre: LatLon, radius_m: Any) -> Box:
    """The square that holds the circle."""
    if radius_m is None:
        raise BadInput(f"A point needs a radius, in metres, such as {radius_option(1000)}.")
    if not 0 < (metres := _as_float(radius_m)) < math.inf:
        raise BadInput(f"The radius must be a positive number of metres, not {radius_m!r:.80}.")
    (lat, lon), up = centre, metres / METRES_PER_DEGREE
    across = up / math.cos(math.radians(lat))
    west, east = (wrap(lon - across), wrap(lon + across)) if across < 90 else (-180, 180)
    square = checked_box((west, max(lat - up, -90), east, min(lat + up, 90)))
    return square._replace(name=f"{metres:,g} m around {lat:.5f},{lon:.5f}")


def _as_float(number: Any) -> float:
    """NaN for text, and for what is no single number."""
    try:
        return float(number) if hasattr(number, "__float__") else math.nan
    except (TypeError, ValueError, OverflowError):
        return math.nan


def radius_option(radius_m: int) -> str:
    return f"--radius {radius_m} (radius_m={radius_m} in Python)"
