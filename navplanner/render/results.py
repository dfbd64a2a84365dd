"""Tell results apart. They are known by the names of their classes, so that saving a maze imports no streets."""

from typing import Any

from navplanner.errors import BadInput

KINDS = {
    "Route": "route",
    "Trip": "trip",
    "Reach": "reach",
    "Matrix": "matrix",
    "Place": "place",
    "Planner": "planner",
    "Maze": "maze",
    "MazeSolution": "maze solution",
    "Blocked": "maze solution",
}
COMPARISON_KINDS = {"Planner": "route comparison", "Maze": "maze comparison"}


def kind_of(result: Any) -> str:
    name = type(result).__name__
    kind = COMPARISON_KINDS.get(type(result.subject).__name__) if name == "Comparison" else KINDS.get(name)
    if kind is None:
        raise BadInput(f"{result!r:.80} is not a result of a planner or a maze.")
    return kind


def flatten(result: Any) -> list[Any]:
    """The results in any nesting of lists and tuples. A solution knows its maze, and stands for both."""
    if not isinstance(result, list | tuple):
        return [result]
    results = [part for item in result for part in flatten(item)]
    is_solved_maze = [kind_of(item) for item in results] == ["maze", "maze solution"]
    return results[1:] if is_solved_maze else results


def routes_in(result: Any) -> list[Any]:
    match kind_of(result):
        case "route":
            return [result]
        case "trip":
            return [result.route]
        case "route comparison":
            return [trial.result for trial in result.trials if trial.result is not None]
    return []
