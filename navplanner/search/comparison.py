"""Several algorithms on one question, side by side."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf, isclose
from time import perf_counter
from typing import Any

from navplanner.errors import BadInput, GaveUp, NoPath
from navplanner.search.algorithms import (
    ALGORITHMS,
    ALL_ALGORITHMS,
    STREET_ALGORITHMS,
    Algorithm,
    Strategy,
    algorithm_named,
)
from navplanner.search.copying import unused_copy
from navplanner.support.display import Displayed

Strategies = Strategy | Iterable[Strategy] | Mapping[str, Strategy]


@dataclass(frozen=True, slots=True, repr=False)
class Trial:
    """How one algorithm fared. Where there is no path, `result` is None and `cost` is inf."""

    algorithm: str
    title: str
    result: Any
    cost: float
    explored: Sequence[Any]
    seconds: float
    excess: float
    """The fraction by which `cost` is above the optimum."""
    optimal: bool
    gave_up: bool = False
    """Whether it stopped at the state limit."""
    strategy: Any = field(default=None, compare=False)
    """The name, or the unused frontier, by which to search again. Copy a frontier first."""

    def figures(self) -> dict[str, Any]:
        """Its row of a table, in which `explored` is a count."""
        names = "algorithm", "title", "cost", "explored", "seconds", "excess", "optimal"
        return {name: getattr(self, name) for name in names} | {"explored": len(self.explored)}

    def __repr__(self) -> str:
        return f"Trial({self.algorithm!r}, cost={self.cost:g}, explored={len(self.explored)})"


@dataclass(frozen=True, slots=True, repr=False)
class Comparison(Displayed):
    """A `Trial` of each algorithm on one question. `save` writes it as a table, a picture or a page."""

    trials: tuple[Trial, ...]
    subject: Any = field(default=None, compare=False)
    """What was searched: a maze, a planner, a problem, or a graph's `table` with its `start` and `goals`."""

    @property
    def found(self) -> bool:
        return any(trial.result is not None for trial in self.trials)

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each trial. `explored` is a count."""
        import pandas as pd

        return pd.DataFrame([trial.figures() | {"gave_up": trial.gave_up} for trial in self.trials])

    def __repr__(self) -> str:
        return f"Comparison({', '.join(f'{trial.algorithm}={trial.cost:g}' for trial in self.trials)})"


def compare(
    run: Callable[[Any], Any],
    algorithms: Strategies = tuple(ALGORITHMS),
    *,
    subject: Any = None,
    known: Mapping[str, Algorithm] = ALL_ALGORITHMS,
    exact: str = "astar",
    blind: bool = False,
) -> Comparison:
    """`run(name or frontier)` gives something with `cost` and `explored`, or raises `NoPath`. `known` has the titles.

    `exact` finds the optimum, so under a heuristic of the user's it must not be A*. `blind` says that there is no
    heuristic at all.
    """
    if not (entries := _by_label(algorithms)):
        raise BadInput("Name at least one algorithm to compare.")

    def attempt(strategy: Strategy) -> Trial:
        unused = unused_copy(strategy)
        started = perf_counter()
        try:
            result = run(unused)
        except (NoPath, GaveUp) as failure:
            seconds, gave_up = perf_counter() - started, isinstance(failure, GaveUp)
            return Trial("", "", None, inf, failure.explored, seconds, 0, False, gave_up=gave_up)
        return Trial("", "", result, result.cost, result.explored, perf_counter() - started, 0, False)

    def trial(label: str, strategy: Strategy) -> Trial:
        first = attempt(strategy)  # pays for any compiling and allocating, off the clock
        timed = first if first.gave_up else attempt(strategy)
        is_named = isinstance(strategy, str) and not _is_titled(algorithms)
        title = _title(label, known, blind) if is_named else label
        return replace(timed, algorithm=label, title=title, strategy=strategy)

    optimum = attempt(exact).cost
    trials = [trial(*entry) for entry in entries.items()]
    optimum = min(optimum, *(one.cost for one in trials))  # the exact search may have given up
    return Comparison(tuple(_measured(one, optimum) for one in trials), subject)


def _is_titled(algorithms: Strategies) -> bool:
    return isinstance(algorithms, Mapping) and not any(isinstance(one, Algorithm) for one in algorithms.values())


def _by_label(algorithms: Any) -> dict[str, Strategy]:
    if _is_titled(algorithms):
        return {str(title): strategy for title, strategy in algorithms.items()}
    is_one = isinstance(algorithms, str | Algorithm) or not isinstance(algorithms, Iterable)
    entries: dict[str, Strategy] = {}
    for strategy in [algorithms] if is_one else algorithms:
        label = strategy if isinstance(strategy, str) else type(strategy).__name__
        is_taken = label in entries and not isinstance(strategy, str)
        entries[f"{label} {len(entries) + 1}" if is_taken else label] = strategy
    return entries


def _title(name: str, known: Mapping[str, Algorithm], blind: bool) -> str:
    try:
        algorithm = algorithm_named(name, {**ALL_ALGORITHMS, **STREET_ALGORITHMS, **known})
    except BadInput:  # an engine that is not the loop
        return name.capitalize()
    return f"{algorithm.title} (no heuristic)" if blind and algorithm.is_greedy else algorithm.title


def _measured(trial: Trial, optimum: float) -> Trial:
    excess = _excess(trial.cost, optimum)
    return replace(trial, excess=excess, optimal=trial.result is not None and excess == 0)


def _excess(cost: float, optimum: float) -> float:
    if cost <= optimum or isclose(cost, optimum):
        return 0.0
    return cost / optimum - 1 if optimum else inf
