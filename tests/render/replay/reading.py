"""Read a replay's data as its scripts do."""

import zlib
from base64 import b64decode

import numpy as np


def unpacked(array):
    planes = np.frombuffer(zlib.decompress(b64decode(array["packed"])), np.uint8)
    folded = planes.reshape(4, -1).T.copy().view("<u4").ravel().astype(np.int64)
    return np.cumsum(folded >> 1 ^ -(folded & 1)).tolist()


def rows_of(trial):
    """(item, step reached, step explored, g, h) of each visit."""
    explored_at = unpacked(trial["explored_at"])
    g, h = (
        np.where(unpacked(values["is_known"]), np.divide(unpacked(values["units"]), 10 ** values["decimals"]), np.nan)
        for values in (trial["cost"], trial["estimate"])
    )
    reached_at = np.subtract(explored_at, unpacked(trial["waited"]))
    return list(zip(unpacked(trial["items"]), reached_at, explored_at, g, h, strict=True))
