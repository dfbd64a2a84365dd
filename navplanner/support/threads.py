"""Kernels run without the GIL, so plain threads use every core."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from itertools import islice
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
ROWS_PER_TASK = 32_000


class PerThread(threading.local, Generic[Value]):
    """`value` is made anew for each thread that reads it: a workspace beside a shared, immutable index."""

    def __init__(self, make: Callable[[], Value]) -> None:
        self.value = make()


class once(cached_property[Value]):
    """A cached property that only one thread computes, so that all of them get the same object."""

    def __get__(self, instance: Any, owner: type | None = None) -> Value:  # type: ignore[override]
        if instance is None:
            return self  # type: ignore[return-value]
        values = vars(instance)
        # A lock for the whole object could deadlock with that of another whose properties read its own.
        with values.setdefault(f"_lock_of_{self.attrname}", threading.RLock()):
            if self.attrname not in values:
                values[self.attrname] = self.func(instance)
        return values[self.attrname]


class Cancelled(Exception):
    """Nobody wants the result any more. It is no NavError, so that nothing takes it for an answer."""


_NEVER = threading.Event()
_cancellation = ContextVar("cancellation", default=_NEVER)


@contextmanager
def cancelled_by(event: threading.Event | None) -> Iterator[None]:
    """Once `event` is set, the block's work raises Cancelled at its next check. None shields it from an outer event."""
    token = _cancellation.set(event or _NEVER)
    try:
        yield
    finally:
        _cancellation.reset(token)


def stop_if_cancelled() -> None:
    """Long work calls this between its steps, since a thread cannot be interrupted."""
    if _cancellation.get().is_set():
        raise Cancelled


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    # Keyed by process, because a fork inherits the pool but not its threads.
    return ThreadPoolExecutor(CORES, thread_name_prefix="navplanner")


def share_out(work: Callable[[Value], object], tasks: Iterable[Value], *, alone: bool = False) -> None:
    """Do every task, in this thread and on any idle cores. An error, Ctrl-C or cancellation stops it between tasks.

    Waking another thread takes about 0.1 ms, so less work than that is better done `alone`.
    """
    waiting, cancellation = list(tasks)[::-1], _cancellation.get()

    def drain() -> None:
        while not cancellation.is_set():
            try:
                task = waiting.pop()
            except IndexError:
                return
            work(task)

    helpers = [_pool(os.getpid()).submit(drain) for _ in range(0 if alone else min(CORES, len(waiting)) - 1)]
    try:
        drain()
    finally:
        waiting.clear()
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    stop_if_cancelled()


def share_rows(work: Callable[[slice], object], count: int) -> None:
    """Arithmetic on long arrays, in pieces whose temporaries stay in the CPU's cache."""
    share_out(work, [slice(start, start + ROWS_PER_TASK) for start in range(0, count, ROWS_PER_TASK)])


def in_order(work: Callable[[Value], Result], tasks: Iterable[Value]) -> Iterator[Result]:
    """The result of each task. Idle cores work a few tasks ahead, and this thread does any that they have not begun."""
    waiting, begun = iter(tasks), deque[tuple[Value, Future[Result]]]()
    try:
        while True:
            begun += [(task, _pool(os.getpid()).submit(work, task)) for task in islice(waiting, 2 * CORES - len(begun))]
            if not begun:
                return
            task, future = begun.popleft()
            yield work(task) if future.cancel() else future.result()
    finally:
        for _, future in begun:
            future.cancel()


def results(work: Callable[[Value], Result], tasks: Sequence[Value]) -> list[Result]:
    """Of each task, done as by `share_out`. The work may share out tasks of its own, which are cancelled with it."""
    found, cancellation = dict[int, Result](), _cancellation.get()

    def do(number: int) -> None:
        with cancelled_by(cancellation):
            found[number] = work(tasks[number])

    share_out(do, range(len(tasks)))
    return [found[number] for number in range(len(tasks))]
