"""The array types that cross into compiled code."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.int16]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Singles = NDArray[np.float32]
Floats = NDArray[np.float64]
Array = TypeVar("Array", bound=np.ndarray)


def read_only(array: Array) -> Array:
    array.setflags(write=False)
    return array


def offsets(counts: NDArray[np.integer]) -> Ints:
    """Where each group starts when groups of these sizes are laid end to end, and where the last ends."""
    first = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=first[1:])
    return first


def group_by(keys: NDArray[np.integer], group_count: int) -> tuple[Ints, Ints]:
    """(first, members): the positions that hold key k are members[first[k]:first[k + 1]], in order."""
    return offsets(np.bincount(keys, minlength=group_count)), np.argsort(keys, kind="stable").astype(np.int32)


def adjacency(group_count: int, owner: Ints, member: Ints) -> tuple[Ints, Ints]:
    """(first, members): those of group g are members[first[g]:first[g + 1]], ascending and without repeats."""
    pairs = owner.astype(np.int64)
    pairs <<= 32
    pairs |= member
    pairs.sort()
    pairs = pairs[_starts_run(pairs)]
    members = pairs.astype(np.int32)
    pairs >>= 32
    return offsets(np.bincount(pairs, minlength=group_count)), members


def expand(first: Ints, groups: NDArray[np.integer]) -> tuple[Ints, Ints]:
    """(owner, position) for every position first[g] .. first[g + 1] of each g = groups[owner]."""
    counts = first[groups + 1] - first[groups]
    owner = np.repeat(np.arange(len(groups), dtype=np.int32), counts)
    return owner, np.arange(len(owner), dtype=np.int32) + (first[groups] - offsets(counts)[:-1])[owner]


def owners(first: Ints) -> Ints:
    """The group that each position belongs to."""
    return np.repeat(np.arange(len(first) - 1, dtype=np.int32), np.diff(first))


def put_rows(table: np.ndarray, rows: NDArray[np.integer], values: np.ndarray) -> None:
    """`table[rows] = values`, several times faster for moving each row as one item."""
    row = np.dtype((np.void, table.itemsize * table.shape[1]))
    table.view(row).put(rows, values.view(row))


def distinct(values: Longs) -> tuple[Longs, Ints]:
    """The values in order without repeats, and where each of `values` is among them. np.unique needs more memory."""
    order = np.argsort(values)
    is_new = _starts_run(ordered := values[order])
    ordered, position = ordered[is_new], np.empty(len(values), np.int32)
    position[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return ordered, position


def find(values: Longs, ordered: Longs) -> tuple[Longs, Longs]:
    """The rows of the values that are in `ordered`, and their positions there."""
    if len(values) == 0:
        return np.empty(0, np.int64), np.empty(0, np.int64)
    start = ordered.searchsorted(values.min())
    near = ordered[start : ordered.searchsorted(values.max(), "right")]
    position = near.searchsorted(values)
    rows = np.flatnonzero(near.take(position, mode="clip") == values) if len(near) else position[:0]
    return rows, start + position[rows]


def _stable_order(keys: NDArray[np.integer]) -> Ints:
    """Of keys that fit 32 bits. Sorting numbers is several times faster than sorting their positions."""
    packed = keys.astype(np.int64)
    packed <<= 32
    packed |= np.arange(len(keys), dtype=np.int32)
    packed.sort()
    return packed.astype(np.int32)


def _starts_run(values: np.ndarray) -> np.ndarray:
    is_new = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_new[1:])
    return is_new


def curve_order(x: Floats, y: Floats) -> Ints:
    """The points in their order along a Hilbert curve, which keeps neighbours close in memory."""
    if len(x) == 0:
        return np.empty(0, np.int32)
    bits = 15
    last = (1 << bits) - 1
    extent = max(np.ptp(x), np.ptp(y)) or 1.0
    across, up = (((axis - axis.min()) * (last / extent)).astype(np.int16) for axis in (x, y))
    along = np.zeros(len(x), np.int32)
    for bit in range(bits - 1, -1, -1):
        right, upper = (across >> bit) & 1, (up >> bit) & 1
        along = along << 2 | (3 * right) ^ upper
        # The two lower quadrants hold the curve transposed, and the right one of them mirrored too.
        lower = upper - 1
        change = ((across ^ up) & lower) ^ (-right & lower & last)
        across, up = across ^ change, up ^ change
    return _stable_order(along)
