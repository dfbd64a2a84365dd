"""Tell whoever waits how much of some long work is done."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from navplanner.errors import BadInput
from navplanner.support.threads import stop_if_cancelled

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


@contextmanager
def shown(progress: Progress | bool | None, title: str) -> Iterator[Progress | None]:
    """The caller's own function. Without one, a terminal gets a bar once the work has taken a while."""
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise BadInput(f"progress is a function that takes the fraction done, or False, not {progress!r:.80}.")
    if callable(progress) or progress is False or not _is_watched():
        yield progress if callable(progress) else None
        return
    started, lock, bars = monotonic(), threading.Lock(), list[Progress]()

    def hear(done: float) -> None:
        with lock:
            if not bars and monotonic() - started > QUIET_S:
                bars.append(stack.enter_context(_bar(title)))
        for bar in bars:
            bar(done)

    with ExitStack() as stack:
        yield hear


def _is_watched() -> bool:
    """A server works in other threads."""
    return threading.current_thread() is threading.main_thread() and sys.stderr is not None and sys.stderr.isatty()


@contextmanager
def _bar(title: str) -> Iterator[Progress]:
    from rich import console, progress

    columns = progress.SpinnerColumn(), *progress.Progress.get_default_columns()
    with progress.Progress(
        *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(title, total=1)
        yield lambda done: bar.update(task, completed=min(done, 0.99))
