"""What timed rules do, as kernels read it."""

from typing import NamedTuple

from navplanner.support.arrays import Bytes, Floats


class Effects(NamedTuple):
    """A row for each rule, and a column for each epoch."""

    cap_kmh: Floats
    """0 while a segment is closed, and inf while it is as fast as ever."""
    is_reserved: Bytes
    """For those who start or end there."""
    turn_surcharge: Floats
    """inf while a turn is banned, or passes a closed gate."""
