"""Make arrays small enough to put in a page. static/packing.js does the reverse."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from navplanner.support.arrays import Floats, Ints

Json = dict[str, Any]
UNITS_PER_DEGREE = 1e6


def packed(integers: Any) -> Json:
    """Neighbours are alike, so their differences have high bytes of zero, which deflate well side by side."""
    values: Ints = np.asarray(integers, np.int32)
    steps = np.concatenate([values[:1], values[1:] - values[:-1]])
    folded = (steps << 1 ^ steps >> 31).astype("<i4")  # 0, -1, 1, -2 become 0, 1, 2, 3
    planes = folded.view(np.uint8).reshape(-1, 4).T.tobytes()
    deflater = zlib.compressobj(strategy=zlib.Z_RLE)  # as small here as the default, and several times quicker
    return {"packed": b64encode(deflater.compress(planes) + deflater.flush()).decode()}


def packed_texts(texts: Iterable[str]) -> Json:
    """Each distinct text once, and `which` of them stands at each position."""
    numbers: dict[str, int] = {}
    which = [numbers.setdefault(text, len(numbers)) for text in texts]
    listed = compact_json(list(numbers)).encode(errors="replace")
    return {"distinct": {"packed_texts": b64encode(zlib.compress(listed)).decode()}, "which": packed(which)}


def packed_points(lat_lon: Floats, sizes: Any) -> Json:
    """Lines of these sizes, laid end to end."""
    lat, lon = np.rint(lat_lon * UNITS_PER_DEGREE).T
    return {"sizes": packed(sizes), "lat": packed(lat), "lon": packed(lon)}


def packed_lines(lines: Sequence[Floats]) -> Json:
    return packed_points(np.concatenate([np.empty((0, 2)), *lines]), [len(line) for line in lines])


def packed_dots(lat_lon: Floats) -> Json:
    return packed_points(lat_lon, np.ones(len(lat_lon)))


def packed_bytes(value: Any) -> int:
    """How much room it takes in a page."""
    return len(compact_json(value).encode(errors="replace"))


def compact_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
