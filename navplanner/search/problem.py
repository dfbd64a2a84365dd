"""What a search needs to know about a state space."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any


class Problem(ABC):
    """Subclass this, or bring any object with the same members. States must be hashable."""

    def __init__(self, initial: Any) -> None:
        self.initial = initial

    @abstractmethod
    def actions(self, state: Any) -> Iterable[Any]:
        """What can be done in `state`."""

    @abstractmethod
    def result(self, state: Any, action: Any) -> Any:
        """The state that `action` leads to."""

    @abstractmethod
    def is_goal(self, state: Any) -> bool:
        """Whether the search may stop at `state`."""

    def action_cost(self, state: Any, action: Any, next_state: Any) -> float:
        """Zero or more."""
        return 1

    def estimate(self, state: Any) -> float:
        """The cost still to pay. A* is optimal as long as this never exceeds the true cost."""
        return 0
