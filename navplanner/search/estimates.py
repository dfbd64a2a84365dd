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


def as_estimate(heuristic: OwnHeuristic, goals: Sequence[Any]) -> Estimate:
    """From a dict by state, a function of (state), or a function of (state, goal), where the nearest goal counts."""
    guess = _guesser(heuristic, goals)

    def estimate(state: Any) -> float:
        value = guess(state)
        try:
            if not isnan(value):
                return value
        except TypeError:
            pass
        raise BadInput(f"The heuristic gives {value!r} for {state!r}, which is not a number.")

    return estimate


def _guesser(heuristic: OwnHeuristic, goals: Sequence[Any]) -> Estimate:
    if isinstance(heuristic, Mapping):
        return lambda state: _look_up(heuristic, state)
    if not callable(heuristic):
        raise BadInput(f"A heuristic of your own is a function or a dict by state, not {heuristic!r:.60}.")
    if goals and _takes(heuristic, 2):
        if len(goals) == 1:
            return lambda state: heuristic(state, goals[0])
        return lambda state: min(heuristic(state, goal) for goal in goals)
    if not _takes(heuristic, 1):
        raise BadInput("A heuristic takes (state), or (state, goal) if the problem has a `goal` or `goals`.")
    return heuristic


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
        self.problem, self.estimate = problem, estimate

    def __getattr__(self, name: str) -> Any:
        member = getattr(self.problem, name)
        setattr(self, name, member)  # so that the loop pays for this detour once
        return member
