"""Instructions of the CPU that Python has no word for. They work in compiled code only."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

FOR_READING, KEEP_NEAR, DATA = map(ir.IntType(32), (0, 3, 1))

lowest_bit: Callable[[int], int] = cast(Any, trailing_zeros)
"""The position of the lowest bit that is set."""


@intrinsic
def _prefetch(typing_context: Any, array: Any, position: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if isinstance(array, types.CPointer):  # as pinned arrays are, unless bounds are checked
            operands = [builder.bitcast(builder.gep(arguments[0], arguments[1:]), cgutils.voidptr_t)]
            operands += FOR_READING, KEEP_NEAR, DATA
            kind = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
            builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), operands)
        return context.get_dummy_value()

    return types.void(array, types.int64), generate


prefetch: Callable[[Any, int], None] = cast(Any, _prefetch)
"""Start to bring an item of a pinned array into the CPU's cache."""
