"""Many Protocol Buffers messages at once, as arrays. The library would make a Python object of every number."""

import numpy as np

from navplanner.native.jit import kernel
from navplanner.support.arrays import Bytes, Ints, Longs, offsets, put_rows

# Wire types.
VARINT, FIXED_64, SIZED, FIXED_32 = 0, 1, 2, 5
MALFORMED = -1


class Messages:
    """Each row of `spans` is where one starts and stops in `data`. Raises ValueError if one is malformed."""

    def __init__(self, data: Bytes, spans: Ints) -> None:
        self._data, self._count = data, len(spans)
        most = _byte_count(spans) // 2
        (message, field), values = np.empty((2, most), np.int32), np.empty((most, 2), np.int32)
        if (count := _list_fields(data, spans, message, field, values)) == MALFORMED:
            raise ValueError("a block is not PBF")
        self._message, self._field, self._values = message[:count], field[:count], values[:count]

    @staticmethod
    def one(data: bytes) -> "Messages":
        return Messages(np.frombuffer(data, np.uint8), np.array([[0, len(data)]], np.int32))

    def every(self, field: int) -> Ints:
        """The spans of all the values of a repeated field."""
        return self._values.compress(self._field == field, axis=0)

    def last(self, field: int) -> Ints:
        """The span of each message's value, which is empty where it has none."""
        spans, found = np.zeros((self._count, 2), np.int32), np.flatnonzero(self._field == field)
        put_rows(spans, self._message[found], self._values.take(found, axis=0))
        return spans

    def inner(self, spans: Ints) -> "Messages":
        return Messages(self._data, spans)

    def packed(self, spans: Ints, *, deltas: bool = False) -> tuple[Ints, Longs]:
        """(first, numbers): those in span s are first[s] up to first[s + 1]. `deltas` are signed, and add up."""
        counts, numbers = np.zeros(len(spans), np.int32), np.empty(_byte_count(spans), np.int64)
        count = _unpack(self._data, spans, deltas, counts, numbers)
        return offsets(counts), numbers[:count]

    def number(self, field: int, default: int = 0, *, signed: bool = False) -> Longs:
        """One for each message."""
        first, numbers = self.packed(self.last(field), deltas=signed)
        return np.append(numbers, default)[np.where(first[:-1] < first[1:], first[:-1], -1)]

    def texts(self, spans: Ints) -> list[str]:
        """Of spans that come in order, and hold no NUL."""
        if len(spans) == 0:
            return []
        start, text = spans[0, 0] - 1, self._data[spans[0, 0] - 1 : spans[-1, 1]].copy()
        # The byte before each text becomes a separator, and all else between them is left out.
        text[spans[:, 0] - 1 - start] = 0
        is_kept = np.repeat(np.arange(spans.size - 1) % 2 == 0, np.diff((spans - np.array([1, 0], np.int32)).ravel()))
        return text[is_kept].tobytes().decode(errors="replace").split("\0")[1:]


def _byte_count(spans: Ints) -> int:
    return int((spans[:, 1] - spans[:, 0]).sum())


@kernel
def _list_fields(data: Bytes, spans: Ints, of_message: Ints, field: Ints, values: Ints) -> int:
    """For each field: its message, its number, and the span of its value."""
    count = 0
    for message in range(len(spans)):
        start = at = np.int64(spans[message, 0])
        stop, key, number, shift = spans[message, 1], -1, 0, 0
        while at < stop:
            byte = data[at]
            number, shift, at = number | (byte & 127) << min(shift, 56), shift + 7, at + 1
            if byte >= 128:
                continue
            size = number
            if key < 0:
                key, start, size = number, at, 8 if number & 7 == FIXED_64 else 4
                if key & 7 == VARINT or key & 7 == SIZED:
                    number = shift = 0
                    continue
                if key & 7 != FIXED_64 and key & 7 != FIXED_32:
                    return MALFORMED
            if key & 7 != VARINT:
                if size > stop - at:
                    return MALFORMED
                start, at = at, at + size
            of_message[count], field[count], values[count, 0], values[count, 1] = message, key >> 3, start, at
            count, key, number, shift = count + 1, -1, 0, 0
        if key >= 0 or shift:
            return MALFORMED
    return count


@kernel
def _unpack(data: Bytes, spans: Ints, deltas: bool, counts: Ints, numbers: Longs) -> int:
    count = 0
    for span in range(len(spans)):
        before, total, number, shift = count, 0, 0, 0
        for at in range(spans[span, 0], spans[span, 1]):
            byte = data[at]
            number, shift = number | (byte & 127) << min(shift, 63), shift + 7
            if byte < 128:
                total += (number >> 1 & (2**63 - 1)) ^ -(number & 1)
                numbers[count], count, number, shift = total if deltas else number, count + 1, 0, 0
        counts[span] = count - before
    return count
