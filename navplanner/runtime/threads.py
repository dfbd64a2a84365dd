"""Kernels run without the GIL, so plain threads use every core."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
        with values.setdefault("_once_lock", threading.RLock()):
            if self.attrname not in values:
                values[self.attrname] = self.func(instance)
        return values[self.attrname]


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    # Keyed by process, because a fork inherits the pool but not its threads.
    return ThreadPoolExecutor(CORES, thread_name_prefix="navplanner")


def share_out(work: Callable[[Value], object], tasks: Iterable[Value], *, alone: bool = False) -> None:
    """Do every task, in this thread and on any idle cores. An error or Ctrl-C stops after the current ones.

    Waking another thread takes about 0.1 ms, so less work than that is better done `alone`.
    """
    waiting = list(tasks)[::-1]

    def drain() -> None:
        while True:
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
