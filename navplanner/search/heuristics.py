"""Distances that never overestimate, from the differences between two positions along each axis.

Each takes numbers or NumPy arrays, and compiles.
"""

from typing import Any

DIAGONAL = 2**0.5


def manhattan(across: Any, down: Any) -> Any:
    return abs(across) + abs(down)


def octile(across: Any, down: Any) -> Any:
    """Moves along the axes cost 1 and diagonal moves √2."""
    shorter = (abs(across) + abs(down) - abs(abs(across) - abs(down))) / 2
    return abs(across) + abs(down) - (2 - DIAGONAL) * shorter
