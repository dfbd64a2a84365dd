"""Hand a kernel a whole record of arrays as one integer.

Numba unpacks every array argument on every call, which takes longer than a hierarchy query.
A pinned record is laid out once as a row of machine words, and `unpin` reads them back in compiled code.
There its arrays are flat and bare: they can be indexed from 0 and nothing else.
Under NUMBA_BOUNDSCHECK=1 they keep their lengths, so that indices are checked.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from navplanner.native.jit import CHECKS_BOUNDS
from navplanner.support.arrays import Bytes, Floats, Ints, Longs, Shorts, Singles

Record = TypeVar("Record", bound=tuple[Any, ...])

ELEMENTS: dict[Any, Any] = {
    Bytes: np.uint8, Shorts: np.int16, Ints: np.int32, Longs: np.int64, Singles: np.float32, Floats: np.float64,
}  # fmt: skip
_fields = cache(get_type_hints)


class Address(int, Generic[Record]):
    """Where a record is pinned. It is a plain int when the program runs, and mypy keeps the kinds apart."""


class Pinned(Generic[Record]):
    """A NamedTuple of arrays, ints, floats and such NamedTuples. `address` is valid while this object lives."""

    __slots__ = ("_words", "address", "record")

    def __init__(self, record: Record) -> None:
        self.record = record
        self._words = np.array(_words(record, type(record)), np.int64)
        self.address = cast("Address[Record]", self._words.ctypes.data)

    def __reduce__(self) -> tuple[type, tuple[Record]]:
        return Pinned, (self.record,)


def _words(value: Any, annotation: Any) -> list[int]:
    if annotation is int:
        return [int(value)]
    if annotation is float:
        return [np.float64(value).view(np.int64).item()]
    if annotation in ELEMENTS:
        if value.dtype != ELEMENTS[annotation] or not value.flags.c_contiguous:
            raise TypeError(f"Expected a contiguous array of {ELEMENTS[annotation]}, not {value.dtype}.")
        return [value.ctypes.data, value.size]
    return [word for name, field in _fields(annotation).items() for word in _words(getattr(value, name), field)]


def _numba_type(annotation: Any) -> Any:
    if annotation in (int, float):
        return types.int64 if annotation is int else types.float64
    if annotation in ELEMENTS:
        element = numba.from_dtype(ELEMENTS[annotation])
        return types.Array(element, 1, "C") if CHECKS_BOUNDS else types.CPointer(element)
    return types.BaseTuple.from_types([_numba_type(field) for field in _fields(annotation).values()], annotation)


@intrinsic
def _unpin(typing_context: Any, address: Any, record_class: Any) -> Any:
    record_type = _numba_type(record_class.instance_class)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word_type = context.get_value_type(types.int64)
        words = builder.inttoptr(arguments[0], word_type.as_pointer())
        loads = (builder.load(cgutils.gep(builder, words, index)) for index in range(2**16))

        def read(kind: Any) -> Any:
            if hasattr(kind, "fields"):
                return context.make_tuple(builder, kind, [read(field) for field in kind])
            if isinstance(kind, types.Number):
                return builder.bitcast(next(loads), context.get_value_type(kind))
            element = context.get_data_type(kind.dtype)
            data, size = builder.inttoptr(next(loads), element.as_pointer()), next(loads)
            if isinstance(kind, types.CPointer):
                return data
            array = context.make_array(kind)(context, builder)
            stride = word_type(context.get_abi_sizeof(element))
            populate_array(array, data, shape=[size], strides=[stride], itemsize=stride, meminfo=None)
            return array._getvalue()

        return read(record_type)

    return record_type(types.int64, record_class), generate


unpin: Callable[[Address[Record], type[Record]], Record] = cast(Any, _unpin)
"""`unpin(address, RecordClass)`, in compiled code only, gives the record that was pinned there."""
