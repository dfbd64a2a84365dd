"""A frontier serves only once, so whatever searches again needs a copy from before the first search."""

from copy import deepcopy
from queue import Queue, SimpleQueue
from typing import Any

from navplanner.errors import BadInput


def unused_copy(strategy: Any) -> Any:
    if isinstance(strategy, str | tuple):
        return strategy
    # The standard queues hold locks, which cannot be copied. In an unused frontier they are empty.
    members = getattr(strategy, "__dict__", {}).values()
    queues = {id(queue): type(queue)() for queue in members if isinstance(queue, Queue | SimpleQueue) and queue.empty()}
    try:
        return deepcopy(strategy, queues)
    except TypeError as error:
        raise BadInput(
            f"This needs a copy of the frontier, but {error}. Give {type(strategy).__name__} a __deepcopy__ method."
        ) from None


def kept_for_showing(strategy: Any) -> Any:
    """A copy or, so that the search itself goes ahead, the original."""
    try:
        return unused_copy(strategy)
    except BadInput:
        return strategy
