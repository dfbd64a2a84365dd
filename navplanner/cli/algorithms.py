"""The --algorithm option of maze and graph, which may be repeated."""

from collections.abc import Mapping

from navplanner.errors import BadInput
from navplanner.search.algorithms import ALGORITHMS, Algorithm, algorithm_named


def algorithms_to_run(given: list[str] | None, known: Mapping[str, Algorithm], *, compare: bool) -> list[str]:
    """One name, or for a comparison the usual five and any others."""
    chosen = {algorithm_named(name, known): name for name in map(str.lower, given or ["astar"])}
    if compare:
        return [*ALGORITHMS, *(name for algorithm, name in chosen.items() if algorithm not in ALGORITHMS.values())]
    if len(chosen) > 1:
        raise BadInput("Give one --algorithm, or add --compare to run several.")
    return list(chosen.values())
