"""Text that is put together once for each way, or for each kind of maneuver."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

MOST_REMEMBERED = 50_000


class Remembered(dict[int, Value]):
    """Makes a value when it is first looked up. Unlike `lru_cache` it keeps no order, so a hit touches less memory."""

    def __init__(self, make: Callable[[int], Value]) -> None:
        self._make = make

    def __missing__(self, number: int) -> Value:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        return self.setdefault(number, self._make(number))
