"""A heuristic of the user's own, as a problem's `estimate`."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from math import isnan
from typing import Any

from navplanner.errors import BadInput
from navplanner.search.problem import Problem

OwnHeuristic = Mapping[Any, float] | Callable[..., float]
Estimate = Callable[[Any], float]


def goals_of(problem: Any) -> Sequence[Any]:
    """The goals that a problem lists, as `goals` or `goal`. Many can only recognise theirs."""
    if hasattr(problem, "goals"):
        return tuple(problem.goals)
    return (problem.goal,) if hasattr(problem, "goal") else ()


def has_estimate(problem: Any) -> bool:
    return getattr(problem.estimate, "__func__", None) is not Problem.estimate


def no_estimate(state: Any) -> float:
    return 0


def takes_goal(heuristic: OwnHeuristic | None) -> bool:
    """Whether it is a function of (state, goal). Any other was made for certain goals."""
    return callable(heuristic) and _takes(heuristic, 2)


def as_estimate(heuristic: OwnHeuristic, goals: Sequence[Any], label: Callable[[Any], Any] | None = None) -> Estimate:
    """From a dict by state, a function of (state), or a function of (state, goal), where the nearest goal counts.

    Where a problem numbers its states, `label` gives the state that the user knows.
    """
    guess, goal = _of_state_and_goal(heuristic, goals), goals[0] if goals else None

    def estimate(state: Any) -> float:
        if label:
            state = label(state)
        value = guess(state, goal)
        try:
            if not isnan(value):
                return value
        except TypeError:
            pass
        raise BadInput(f"The heuristic gives {value!r} for {state!r}, which is not a number.")

    return estimate


def _of_state_and_goal(heuristic: OwnHeuristic, goals: Sequence[Any]) -> Callable[[Any, Any], float]:
    if isinstance(heuristic, Mapping):
        return lambda state, _: _look_up(heuristic, state)
    if not callable(heuristic):
        raise BadInput(f"A heuristic of your own is a function or a dict by state, not {heuristic!r:.60}.")
    if goals and takes_goal(heuristic):
        return heuristic if len(goals) == 1 else lambda state, _: min(heuristic(state, goal) for goal in goals)
    if not _takes(heuristic, 1):
        raise BadInput("A heuristic takes (state), or (state, goal) if the problem has a `goal` or `goals`.")
    return lambda state, _: heuristic(state)


def _look_up(table: Mapping[Any, float], state: Any) -> float:
    try:
        return table[state]
    except KeyError:
        raise BadInput(f"The heuristic has no value for {state!r}. Give one for every state, 0 at a goal.") from None


def _takes(function: Callable[..., Any], count: int) -> bool:
    try:
        signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not say
        pass
    return True


class Estimated:
    """A problem under another heuristic."""

    def __init__(self, problem: Any, estimate: Estimate) -> None:
        self.initial, self.is_goal, self.estimate = problem.initial, problem.is_goal, estimate
        self.actions, self.result, self.action_cost = problem.actions, problem.result, problem.action_cost
        self.goals = goals_of(problem)
        if hasattr(problem, "predecessors"):
            self.predecessors = problem.predecessors
