"""Tell whoever waits how much of some long work is done."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Any, Literal

from navplanner.errors import BadInput
from navplanner.support.threads import once, stop_if_cancelled

Progress = Callable[[float], object]
"""It hears the fraction that is done."""
QUIET_S = 1.0


class Tally:
    """Adds up the steps of some work, in any unit."""

    def __init__(self, progress: Progress | None, total: float) -> None:
        self._progress, self._total, self._done = progress, total, 0.0

    def add(self, done: float) -> None:
        stop_if_cancelled()
        self._done += done
        if self._progress and done:
            self._progress(min(self._done / self._total, 1.0))


class _Display:
    """The bars of some work, and of the work inside it."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack

    @once
    def bars(self) -> Any:
        from rich import console, progress

        columns = progress.SpinnerColumn(), *progress.Progress.get_default_columns()
        bars = progress.Progress(*columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False)
        return self._stack.enter_context(bars)


_display = ContextVar[_Display | Literal[False] | None]("display", default=None)
"""False inside work whose caller wants no bar."""


@contextmanager
def shown(progress: Progress | bool | None, title: str) -> Iterator[Progress | None]:
    """The caller's own function. Without one, a terminal gets a bar once the work has taken a while."""
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise BadInput(f"progress is a function that takes the fraction done, or False, not {progress!r:.80}.")
    started, lock, tasks = monotonic(), threading.Lock(), list[Any]()
    with ExitStack() as stack:
        is_silent = callable(progress) or progress is False or _display.get() is False or not _is_watched()
        display = _display.get() or _Display(stack)
        stack.callback(_display.reset, _display.set(False if is_silent else display))

        def hear(done: float) -> None:
            with lock:
                if not tasks and monotonic() - started > QUIET_S:
                    tasks.append(display.bars.add_task(title, total=1))
            for task in tasks:
                display.bars.update(task, completed=min(done, 0.99))

        yield progress if callable(progress) else None if is_silent else hear
    for task in tasks:
        display.bars.remove_task(task)


def _is_watched() -> bool:
    """A server works in other threads."""
    return threading.current_thread() is threading.main_thread() and sys.stderr is not None and sys.stderr.isatty()
