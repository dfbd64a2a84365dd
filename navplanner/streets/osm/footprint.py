"""The memory that a map needs, and the refusal of one that cannot fit.

The figures are a little below the least that real maps took, so that one that would fit is never refused.
"""

from navplanner.errors import BadInput
from navplanner.support.files import FilePath

CUT_IT = "Cut a part out of it with --bbox or --around."
BYTES_PER_POINT, BYTES_PER_TURN = 55, 85
BYTES_WORTH_A_CHECK = 100_000_000


def check_reading(source: FilePath, point_count: int) -> None:
    """Before the ways are read. Which of them the traveller can use is not known yet."""
    _require(source, BYTES_PER_POINT * point_count)


def check_preparing(source: FilePath, turn_count: int) -> None:
    """Once the streets are known, and before nearly all of the work."""
    _require(source, BYTES_PER_TURN * turn_count)


def _require(source: FilePath, more_bytes: int) -> None:
    if more_bytes < BYTES_WORTH_A_CHECK:
        return
    import psutil

    held, free = psutil.Process().memory_info().rss, psutil.virtual_memory().available + psutil.swap_memory().free
    if more_bytes > free:
        need, there_is = (f"{(held + size) / 1e9:,.2f} GB" for size in (more_bytes, free))
        raise BadInput(f"{source} needs at least {need} of memory, and {there_is} is available. {CUT_IT}")
