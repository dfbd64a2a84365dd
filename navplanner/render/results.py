"""Tell results apart. Each class states its `result_kind`, so that saving a maze imports no streets."""

from typing import Any

from navplanner.errors import BadInput
from navplanner.search.comparison import Comparison

TABLE_KINDS = "table", "routes", "nearest", "reaches"
MATCH_KINDS = "match", "matches"
NOTHING_TO_COLOUR = "Only a table, many routes, the nearest facilities or many reaches can be coloured by a value."
GRAPH_IS_GONE = "This solution has been copied or pickled without its graph. Search again to draw it."
COMPARISON_KINDS = {"planner": "route comparison", "maze": "maze comparison", "graph": "graph comparison"}


def kind_of(result: Any) -> str:
    if hasattr(type(result), "to_parquet"):
        return "table"
    is_comparison = isinstance(result, Comparison)
    kind = getattr(type(result.subject if is_comparison else result), "result_kind", "")
    if is_comparison and hasattr(result.subject, "is_goal"):
        return "problem comparison"
    if not kind or (is_comparison and kind not in COMPARISON_KINDS):
        raise BadInput(f"{result!r:.80} is not a result of a planner, a graph or a maze.")
    return COMPARISON_KINDS[kind] if is_comparison else kind


def flatten(result: Any) -> list[Any]:
    """The results in any nesting of lists and tuples. A solution knows its maze, and stands for both."""
    if not isinstance(result, list | tuple):
        return [result]
    results = [part for item in result for part in flatten(item)]
    is_solved_maze = [kind_of(item) for item in results] == ["maze", "maze solution"]
    return results[1:] if is_solved_maze else results


def either_spelling(colour: Any, color: Any) -> Any:
    if colour is not None and color is not None:
        raise BadInput("Give colour or color, not both.")
    return color if colour is None else colour


def with_traffic_on_streets(results: list[Any], depart: Any) -> list[Any]:
    """Traffic knows no map, so it becomes a table of the streets of the planner beside it."""
    kinds = [kind_of(result) for result in results]
    if "traffic" not in kinds:
        if depart is not None:
            raise BadInput("depart is the time at which traffic is shown. Give a planner and the traffic.")
        return results
    if "planner" not in kinds:
        raise BadInput("Traffic is drawn on the streets of a planner. Give both, as [planner, traffic].")
    planner = results[kinds.index("planner")]
    return [planner.street_traffic(each, depart) if kind_of(each) == "traffic" else each for each in results]


def routes_in(result: Any) -> list[Any]:
    match kind_of(result):
        case "route":
            return [result]
        case "trip":
            return [result.route]
        case "fleet":
            return [trip.route for trip in result.trips]
        case "match" | "matches":
            return list(result.routes)
        case "route comparison":
            return [trial.result for trial in result.trials if trial.result is not None]
    return []


def vehicle_trips_in(result: Any) -> list[Any]:
    kind = kind_of(result)
    return list(result.trips) if kind == "fleet" else [result] if kind == "trip" and hasattr(result, "vehicle") else []
