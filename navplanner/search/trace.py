"""A recorded search, and the table that textbooks print of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from numbers import Real
from typing import Any

from navplanner.errors import GaveUp, NoPath
from navplanner.search.algorithms import Algorithm, Strategy
from navplanner.search.recording import Entry, Recorder, TraceStep, waiting_after
from navplanner.search.solution import Solution
from navplanner.search.solve import chosen_strategy

MAX_STEPS_SHOWN = 200
MAX_WAITING_SHOWN = 12


@dataclass(frozen=True, repr=False)
class Trace:
    """A step for each state explored. Printing it gives the table."""

    steps: Sequence[TraceStep]
    solution: Solution | None
    failure: NoPath | GaveUp | None
    """Why there is no solution."""
    is_informed: bool
    """Whether the search looked at h."""
    leaving_order: Callable[[list[Entry]], list[Entry]] = field(compare=False)

    def frontiers(self) -> Iterator[list[Entry]]:
        """What waits after each step, the next to leave first."""
        return map(self.leaving_order, waiting_after(self.steps))

    def ranks(self) -> dict[Any, float]:
        """What each explored state was last ranked by. Where the frontier has no number, that is order of arrival."""
        ranks: dict[Any, float] = {}
        arrivals: dict[Any, int] = {}
        for taken, added, roots, _ in self.steps:
            for entry in (*roots, *added):
                arrivals.setdefault(entry.state, len(arrivals))
            ranks[taken.state] = float(taken.f) if isinstance(taken.f, Real) else arrivals[taken.state]
        return ranks

    def table(self, max_steps: int | None = MAX_STEPS_SHOWN, max_waiting: int | None = MAX_WAITING_SHOWN) -> str:
        """The steps, and how the search ended. A limit of None shows everything."""
        return f"{self.step_table(max_steps, max_waiting)}\n{self._ending()}"

    def step_table(self, max_steps: int | None, max_waiting: int | None) -> str:
        """At each step, the state taken and the frontier afterwards."""
        if not self.steps:
            return "No state was explored."
        first = self.steps[0]
        columns = ["g", *["h"] * self.is_informed, *["f"] * (self.is_informed and first.taken.f is not None)]
        bounds = ["Bound"] * (first.bound is not None)

        def values(entry: Entry) -> list[str]:
            return [_figure(getattr(entry, column)) for column in columns]

        def listed(entries: list[Entry]) -> str:
            shown = [f"{_name(entry)} ({', '.join(values(entry))})" for entry in entries[:max_waiting]]
            return "  ".join(shown + [f"and {len(entries) - len(shown):,} more"] * (len(entries) > len(shown)))

        rows = [["Step", *bounds, "Taken", *columns, f"Frontier ({', '.join(columns)})"]]
        for number, (step, waiting) in enumerate(islice(zip(self.steps, self.frontiers(), strict=True), max_steps), 1):
            bound = [_figure(step.bound) for _ in bounds]
            rows.append([str(number), *bound, _name(step.taken), *values(step.taken), listed(waiting)])
        left_out = len(self.steps) - len(rows) + 1
        more = [f"and {left_out:,} more steps"] * (left_out > 0)
        return "\n".join([*_aligned(rows, text_column=1 + len(bounds)), *more])

    def _ending(self) -> str:
        if self.solution is None:
            return str(self.failure)
        return f"Path: {' → '.join(map(str, self.solution.states))}\nCost: {_figure(self.solution.cost)}"

    def __str__(self) -> str:
        return self.table()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.table())

    def __repr__(self) -> str:
        return f"Trace(steps={len(self.steps)}, solution={self.solution})"


def record(search: Callable[..., Solution], algorithm: Strategy) -> Trace:
    """Trace `search(algorithm, watcher=...)`."""
    chosen, recorder = chosen_strategy(algorithm), Recorder()
    solution, failure = None, None
    try:
        solution = search(algorithm, watcher=recorder.watch)
    except (NoPath, GaveUp) as error:
        failure = error
    is_informed = not isinstance(chosen, Algorithm) or chosen.uses_estimate
    return Trace(recorder.steps, solution, failure, is_informed, recorder.leaving_order())


def _name(entry: Entry) -> str:
    return f"{'←' * entry.backward}{entry.state}"


def _figure(value: Any) -> str:
    if isinstance(value, tuple):  # a rank with a tie-breaker
        return f"({', '.join(map(_figure, value))})"
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def _aligned(rows: list[list[str]], text_column: int) -> Iterator[str]:
    """Numbers to the right. The last column is ragged."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *cells, last in rows:
        padded = ((cell.ljust if at == text_column else cell.rjust)(widths[at]) for at, cell in enumerate(cells))
        yield "  ".join([*padded, last]).rstrip()
