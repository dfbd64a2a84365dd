"""Tell a graph from the other things that can be compared, traced or checked."""

from typing import Any

from navplanner.errors import BadInput
from navplanner.graphs.edges import Default, Weight


def is_maze(subject: Any) -> bool:
    return getattr(subject, "result_kind", None) == "maze"


def is_problem(subject: Any, start: Any, goal: Any) -> bool:
    if not hasattr(subject, "is_goal"):
        return False
    if start is not None or goal is not None:
        raise BadInput("A problem has its own start and goal. Pass the other arguments by name.")
    return True


def refuse_weight(weight: Weight) -> None:
    if weight is not Default.WEIGHT:
        raise BadInput("A maze or a problem has its own costs, so it takes no weight. A maze's `graph` does.")
