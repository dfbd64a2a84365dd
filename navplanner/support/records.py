"""A NamedTuple of arrays in a file: a header, the arrays, and a pickle of the rest that can name no code to run.

The header has the pickle's checksum, and the pickle has those of the arrays.
"""

import io
import mmap
import os
import pickle
import struct
import sys
from functools import partial
from math import prod
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from xxhash import xxh3_64_intdigest

from navplanner.support.arrays import Bytes
from navplanner.support.files import replacing
from navplanner.support.threads import results

Record = TypeVar("Record", bound=tuple[Any, ...])

HEADER = struct.Struct("<QQ")
"""Where the pickle starts, and its checksum."""
ALIGNMENT = 64
BYTES_WORTH_MAPPING = 100_000_000


def store_record(record: tuple[Any, ...], path: Path) -> None:
    with replacing(path) as scratch, scratch.open("wb") as stream:

        def write_array(array: np.ndarray) -> tuple[Any, ...]:
            start = stream.seek(-stream.tell() % ALIGNMENT, os.SEEK_CUR)
            stream.write(data := np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
            return _array, (start, array.dtype.str, array.shape, xxh3_64_intdigest(data))

        stream.seek(HEADER.size)
        pickler = pickle.Pickler(pickled := io.BytesIO(), protocol=5)
        pickler.dispatch_table = {np.ndarray: write_array}
        pickler.dump(record)
        header = HEADER.pack(stream.tell(), _checksum(pickled.getvalue(), path))
        stream.write(pickled.getvalue())
        stream.seek(0)
        stream.write(header)


def load_record(kind: type[Record], path: Path) -> Record:
    """Raises ValueError if the file is damaged.

    A small file is copied, so nothing done to it later can reach the record. A large one is mapped, so that processes
    share its memory. It may then be deleted or replaced, but not written to.
    """
    with path.open("rb") as stream:
        if os.fstat(stream.fileno()).st_size < BYTES_WORTH_MAPPING:
            content = np.fromfile(stream, np.uint8)
        else:
            # Numba would compile each kernel again for a read-only array.
            content = np.frombuffer(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY), np.uint8)
    try:
        start, checksum = HEADER.unpack_from(content.data)
        unpickler = _RecordUnpickler(pickled := content[start:].tobytes(), content)
        record = checksum == _checksum(pickled, path) and unpickler.load()
    except Exception as error:  # a bad pickle can raise nearly anything
        raise ValueError(f"{path} holds no record.") from error
    if isinstance(record, kind) and all(results(_is_intact, unpickler.arrays)):
        return record
    raise ValueError(f"{path} is damaged.")


def _checksum(pickled: bytes, path: Path) -> int:
    """It covers the name, so that an intact file under another's name fails too."""
    return xxh3_64_intdigest(path.name.encode() + pickled)


def _is_intact(array: tuple[Bytes, int]) -> bool:
    return xxh3_64_intdigest(array[0].data) == array[1]


def _array(
    content: Bytes, seen: list[tuple[Bytes, int]], start: int, dtype: str, shape: tuple[int, ...], checksum: int
) -> np.ndarray:
    """A pickle gives the last four, and its reader the first two."""
    seen.append((data := content[start : start + np.dtype(dtype).itemsize * prod(shape)], checksum))
    return np.frombuffer(data.data, dtype).reshape(shape)


class _RecordUnpickler(pickle.Unpickler):
    def __init__(self, pickled: bytes, content: Bytes) -> None:
        super().__init__(io.BytesIO(pickled))
        self._content, self.arrays = content, list[tuple[Bytes, int]]()

    def find_class(self, module: str, name: str) -> Any:
        found = vars(sys.modules[module])[name]
        if found is _array:
            return partial(_array, self._content, self.arrays)
        if issubclass(found, tuple) and hasattr(found, "_fields"):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a record.")
