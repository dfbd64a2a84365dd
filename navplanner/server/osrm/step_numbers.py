"""Write the numbers and lines of a leg's steps into their JSON.

The text marks each gap with a control character, since JSON itself holds none.
"""

import numpy as np

from navplanner.native.jit import kernel, subroutine, wide
from navplanner.server.osrm.geometry import SCALES, write_polyline
from navplanner.streets.directions.cues import Cues
from navplanner.support.arrays import Bytes, Floats

DISTANCE, DURATION, WEIGHT, BEARING_BEFORE, BEARING_AFTER, BEARING_BACK, LOCATION, LINE, NEXT_CUE = range(9)
GAPS_IN_A_STEP, MOST_BYTES_PER_GAP = 16, 48
MINUS, POINT, ZERO, COMMA, OPEN, CLOSE = b"-.0,[]"


def filled(text: bytes, cues: Cues, lat_lon: Floats, style: str) -> bytes:
    """`text` has a NEXT_CUE after the part for each cue. A LINE is a bare polyline, or GeoJSON's coordinates."""
    out = np.empty(len(text) + MOST_BYTES_PER_GAP * (GAPS_IN_A_STEP * len(cues) + len(lat_lon)), np.uint8)
    return out[: _fill(np.frombuffer(text, np.uint8), cues, lat_lon, SCALES.get(style, 0.0), out)].tobytes()


@kernel
def _fill(text: Bytes, cues: Cues, lat_lon: Floats, polyline_scale: float, out: Bytes) -> int:
    position = length = wide(0)
    for mark in text:
        if mark > NEXT_CUE:
            out[length], length = mark, length + 1
            continue
        cue = cues[position]
        if mark <= WEIGHT:
            total = (cue.distance_m, cue.duration_s, cue.cost)[mark - DISTANCE]
            length = _write_number(round(total * 10), wide(1), out, length)
        elif mark <= BEARING_BACK:
            bearing = cue.bearing_after if mark == BEARING_AFTER else cue.bearing_before
            length = _write_number((bearing + 180 * (mark == BEARING_BACK)) % 360, wide(0), out, length)
        elif mark == LOCATION:
            length = _write_point(cue.lat, cue.lon, out, length)
        elif mark == NEXT_CUE:
            position += 1
        elif polyline_scale:
            length = write_polyline(
                lat_lon, wide(cue.point), wide(cue.last_point), polyline_scale, wide(2), out, length
            )
        else:
            for step in range(max(cue.last_point - cue.point, 1) + 1):
                out[length], point = COMMA if step else OPEN, min(cue.point + step, cue.last_point)
                length = _write_point(lat_lon[point, 0], lat_lon[point, 1], out, length + 1)
            out[length], length = CLOSE, length + 1
    return length


@subroutine
def _write_point(lat: float, lon: float, out: Bytes, length: int) -> int:
    comma = _write_number(round(lon * 1e6), wide(6), out, length + 1)
    end = _write_number(round(lat * 1e6), wide(6), out, comma + 1)
    out[length], out[comma], out[end] = OPEN, COMMA, CLOSE
    return end + 1


@subroutine
def _write_number(digits: int, decimals: int, out: Bytes, length: int) -> int:
    """With a point before so many of its `digits`. Of those, zeros at the end are left out, but one decimal stays."""
    if digits < 0:
        out[length], length, digits = MINUS, length + 1, -digits
    while decimals > 1 and digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    count, rest = 1, digits // 10
    while rest > 0 or count <= decimals:
        count, rest = count + 1, rest // 10
    end = length + count + (decimals > 0)
    for at in range(end - 1, length - 1, -1):
        if decimals > 0 and at == end - 1 - decimals:
            out[at] = POINT
        else:
            out[at], digits = ZERO + digits % 10, digits // 10
    return end
