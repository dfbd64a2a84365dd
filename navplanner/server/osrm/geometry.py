"""Lines as OSRM sends them. Shapely and `polyline` take longer over one line than the rest of a request."""

from collections.abc import Sequence
from math import cos, radians
from typing import Any

import numpy as np

from navplanner.native.jit import inlined, kernel, subroutine, wide
from navplanner.support.arrays import Bytes, Floats, Ints
from navplanner.support.geodesy import wrap

inlined(wrap)

OVERVIEW_PIXELS = 600
"""A simplified line is within a pixel of the full one, when it is drawn this large."""
MOST_BYTES_PER_POINT = 14
SCALES = {"polyline": 1e5, "polyline6": 1e6}
BACKSLASH = ord("\\")


def geometry(lat_lon: Floats, style: str) -> Any:
    """`style` is polyline, polyline6 or geojson. `lat_lon` is read-only, as a route's coordinates are."""
    if style == "geojson":
        return line_string(np.ascontiguousarray(lat_lon[:, ::-1].round(6)))
    text = np.empty(MOST_BYTES_PER_POINT * len(lat_lon), np.uint8)
    return text[: _encode(lat_lon, SCALES[style], text)].tobytes().decode()


def line_string(coordinates: Any) -> dict[str, Any]:
    return {"type": "LineString", "coordinates": coordinates}


def simplified(lat_lon: Floats, stops: Sequence[int] = ()) -> Floats:
    """It keeps its ends, and the points numbered in `stops`."""
    kept, pending = np.empty_like(lat_lon), np.empty(len(lat_lon), np.int32)
    pending[0], pending[len(stops) + 1] = len(lat_lon) - 1, 0
    if stops:
        pending[1 : len(stops) + 1] = stops[::-1]
    kept = kept[: _simplify(lat_lon, pending, len(stops) + 2, kept)]
    kept.setflags(write=False)
    return kept


@kernel
def _encode(lat_lon: Floats, scale: float, text: Bytes) -> int:
    return write_polyline(lat_lon, wide(0), len(lat_lon) - 1, scale, wide(1), text, wide(0))


@subroutine
def write_polyline(
    lat_lon: Floats, first: int, last: int, scale: float, backslashes: int, text: Bytes, length: int
) -> int:
    """Google's format: each difference from the point before, zigzagged, five bits to a character.

    A line that goes nowhere has its point twice. JSON needs two `backslashes` for one. Returns the new `length`.
    """
    for point in range(first, max(last, first + 1) + 1):
        for axis in range(2):
            change = int(np.rint(lat_lon[min(point, last), axis] * scale))
            change -= int(np.rint(lat_lon[point - 1, axis] * scale)) if point > first else 0
            bits = ~(change << 1) if change < 0 else change << 1
            while bits >= 32:
                text[length], bits, length = 63 + (32 | bits & 31), bits >> 5, length + 1
            text[length] = text[length + 1] = 63 + bits
            length += backslashes if 63 + bits == BACKSLASH else 1
    return length


@kernel
def _simplify(lat_lon: Floats, pending: Ints, size: int, kept: Floats) -> int:
    """Douglas and Peucker's method. `pending` is a stack of the `size` points to keep that lie ahead."""
    squeeze, north, south, east, west = cos(radians(lat_lon[0, 0])), 0.0, 0.0, 0.0, 0.0
    for point in range(len(lat_lon)):
        x, y = _offset(lat_lon, 0, point, squeeze)
        north, south, east, west = max(north, y), min(south, y), max(east, x), min(west, x)
    tolerance = (max(north - south, east - west) / OVERVIEW_PIXELS) ** 2
    start = count = 0
    while size > 0:
        end = pending[size - 1]
        dx, dy = _offset(lat_lon, start, end, squeeze)
        farthest, most = -1, tolerance
        for point in range(start + 1, end):
            x, y = _offset(lat_lon, start, point, squeeze)
            along = min(1.0, max(0.0, (x * dx + y * dy) / (dx * dx + dy * dy + 1e-30)))
            distance = (x - along * dx) ** 2 + (y - along * dy) ** 2
            if distance > most:
                farthest, most = point, distance
        if farthest >= 0:
            pending[size], size = farthest, size + 1
        else:
            kept[count, 0], kept[count, 1] = lat_lon[end, 0], lat_lon[end, 1]
            start, size, count = end, size - 1, count + 1
    return count


@inlined
def _offset(lat_lon: Floats, start: int, end: int, squeeze: float) -> tuple[float, float]:
    east = lat_lon[end, 1] - lat_lon[start, 1]
    return (wrap(east) if abs(east) > 180 else east) * squeeze, lat_lon[end, 0] - lat_lon[start, 0]
