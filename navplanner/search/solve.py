"""Run the loop in the interpreter, on any problem, by any algorithm or frontier."""

import logging
from operator import index
from typing import Any

from navplanner.errors import BadInput, NoPath
from navplanner.search.algorithms import Algorithm, Strategy, algorithm_named
from navplanner.search.bidirectional import meet
from navplanner.search.deepening import deepen
from navplanner.search.estimates import Estimated, OwnHeuristic, as_estimate, goals_of, has_estimate
from navplanner.search.frontiers import Frontier
from navplanner.search.problem import Problem
from navplanner.search.runner import Runner, Watcher
from navplanner.search.solution import Solution
from navplanner.search.tree import Node, Tree, unhashable

MEMBERS = ("initial", "actions", "result", "is_goal", "action_cost")
MAX_STATES = 1_000_000
"""The default limit for searches that repeat themselves, and so may run for hours on a small problem."""


def solve(
    problem: Problem,
    frontier: Strategy | None = None,
    *,
    algorithm: Strategy | None = None,
    heuristic: OwnHeuristic | None = None,
    max_states: int | None = None,
) -> Solution:
    """Search `problem` in the order that `frontier` gives, in the interpreter.

    Args:
        problem: A `Problem`, which has an example, or any object with its members.
        frontier: A new `StackFrontier` (DFS), `QueueFrontier` (BFS), `PriorityFrontier` or one of your own,
            or an algorithm's name, as for `find_path`. The default is A*.
        algorithm: Another name for `frontier`.
        heuristic: Instead of the problem's `estimate`: a dict by state, a function of (state), or a function of
            (state, goal) if the problem has a `goal` or `goals`.
        max_states: How many states to explore at most. Only "iddfs" and "idastar" have a default, of a million.

    Raises:
        NoPath: The frontier ran out. It has `explored`.
        GaveUp: The search reached `max_states`. It has `explored`.
    """
    if frontier is not None and algorithm is not None:
        raise BadInput("Pass a frontier or an algorithm, not both.")
    strategy = algorithm if frontier is None else frontier
    return search_problem(problem, "astar" if strategy is None else strategy, heuristic, max_states=max_states)


def search_problem(
    problem: Any,
    algorithm: Strategy,
    heuristic: OwnHeuristic | None = None,
    *,
    max_states: int | None = None,
    watcher: Watcher | None = None,
) -> Solution:
    """Every interpreted search that takes the user's `algorithm` and `heuristic` comes through here.

    A frontier or heuristic of their own sees the problem's states, so those should be the user's too, and not numbers.
    """
    chosen = chosen_strategy(algorithm)
    _check_problem(problem, needs_estimate=heuristic is None)
    if heuristic is not None:
        problem = Estimated(problem, as_estimate(heuristic, goals_of(problem)))
    if isinstance(chosen, Algorithm):
        if chosen.is_greedy and not has_estimate(problem):
            warn_of_blind_greedy()
        if chosen.scheme == "deepening" and max_states is None:
            max_states = MAX_STATES
    runner = Runner(_checked_limit(max_states), watcher)
    if not (goal := _find_goal(problem, chosen, runner)):
        raise NoPath(explored=tuple(runner.explored))
    path = goal.path()
    return Solution(
        states=tuple(node.state for node in path),
        actions=tuple(node.action for node in path[1:]),
        cost=goal.cost,
        explored=tuple(runner.explored),
    )


def chosen_strategy(algorithm: Strategy) -> Algorithm | Frontier:
    if isinstance(algorithm, Algorithm):
        return algorithm
    if isinstance(algorithm, type):
        raise BadInput(f"Pass a new frontier, such as QueueFrontier() with its brackets, not {algorithm!r}.")
    if isinstance(algorithm, str) or not hasattr(algorithm, "is_empty"):
        return algorithm_named(algorithm)  # type: ignore[arg-type]
    if not algorithm.is_empty():
        raise BadInput("This frontier still holds nodes. Give each search a new one.")
    return algorithm


def warn_of_blind_greedy() -> None:
    logging.getLogger("navplanner").warning(
        "Greedy search goes by its heuristic alone, and there is none here, so it searches depth first. "
        "Pass a heuristic."
    )


def _check_problem(problem: Any, *, needs_estimate: bool) -> None:
    if isinstance(problem, type):
        raise BadInput(f"Pass a problem, such as {problem.__name__}(start), and not its class.")
    if missing := [name for name in (*MEMBERS, *["estimate"] * needs_estimate) if not hasattr(problem, name)]:
        advice = (
            "Call super().__init__(initial) in its constructor."
            if isinstance(problem, Problem)
            else "Subclass Problem. For a maze use maze.solve(), and for a graph find_path."
        )
        raise BadInput(f"{type(problem).__name__} is not a problem: it has no {', '.join(missing)}. {advice}")
    try:
        hash(problem.initial)
    except TypeError:
        raise unhashable(problem.initial) from None


def _find_goal(problem: Any, chosen: Algorithm | Frontier, runner: Runner) -> Node | None:
    if isinstance(chosen, Algorithm):
        if chosen.scheme == "deepening":
            return deepen(problem, runner, problem.estimate if chosen.uses_estimate else None)
        if chosen.scheme == "bidirectional":
            return meet(problem, runner, chosen.frontier())
        chosen = chosen.frontier()
    return runner.run(problem, chosen, Tree(getattr(chosen, "revises", Frontier.revises)), [problem.initial])


def _checked_limit(max_states: Any) -> int | None:
    if max_states is None:
        return None
    if not hasattr(max_states, "__index__") or max_states < 1:
        raise BadInput(f"max_states is a whole number, 1 or more, not {max_states!r}.")
    return index(max_states)
