"""navplanner graph"""

from contextlib import suppress
from functools import partial
from math import isfinite
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from navplanner.cli.algorithms import algorithms_to_run
from navplanner.cli.terminal import AsJson, save_result, say, say_json
from navplanner.errors import BadInput, GaveUp, NoPath
from navplanner.render.save import check_save
from navplanner.render.text.comparison_table import comparison_json, comparison_table, number
from navplanner.search.algorithms import ALL_ALGORITHMS

if TYPE_CHECKING:
    from navplanner.graphs.heuristic_check import HeuristicCheck
    from navplanner.graphs.query import GraphQuery
    from navplanner.search.trace import Trace

MAX_STEPS_PRINTED, MAX_WAITING_PRINTED = 2000, 30
ALGORITHM_HELP = "dfs, bfs, dijkstra (ucs), greedy, astar, wastar:WEIGHT, bidirectional, iddfs or idastar."
HEURISTIC_HELP = "A table of node and estimate, or haversine, euclidean, manhattan, octile or zero."


def graph(
    file: Annotated[Path, typer.Argument(help="An edge list, a matrix, a dict or GraphML.", readable=False)],
    start: Annotated[str, typer.Option("--from", metavar="NODE", help="The node to leave from.")],
    goals: Annotated[list[str], typer.Option("--to", metavar="NODE", help="The goal. Repeat it, and any will do.")],
    algorithm: Annotated[list[str] | None, typer.Option(help=ALGORITHM_HELP, show_default="astar")] = None,
    heuristic: Annotated[str | None, typer.Option(metavar="FILE|NAME", help=HEURISTIC_HELP)] = None,
    positions: Annotated[Path | None, typer.Option(help="A table of node, x and y, or node, lat and lon.")] = None,
    weight: Annotated[str | None, typer.Option(metavar="NAME", help="The column or attribute with the cost.")] = None,
    directed: Annotated[bool, typer.Option("--directed", help="Each listed edge goes one way.")] = False,
    compare: Annotated[bool, typer.Option("--compare", help="Tabulate the five algorithms, and --algorithm.")] = False,
    trace: Annotated[bool, typer.Option("--trace", help="Print each step, with the frontier.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Is the heuristic admissible and consistent?")] = False,
    max_states: Annotated[int | None, typer.Option(min=1, metavar="N", help="Give up after so many states.")] = None,
    as_json: AsJson = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Save the search or the comparison.")] = None,
) -> None:
    """Find a path in a graph."""
    from navplanner.graphs.compare import compare as compare_on
    from navplanner.graphs.edges import Default
    from navplanner.graphs.find_path import graph_query
    from navplanner.graphs.heuristic_check import check_heuristic
    from navplanner.graphs.node_values import read_heuristic
    from navplanner.graphs.positions import HEURISTICS
    from navplanner.graphs.reading import read_graph

    names = algorithms_to_run(algorithm, ALL_ALGORITHMS, compare=compare)
    if compare and trace:
        raise BadInput("--trace follows one algorithm, so it cannot be combined with --compare.")
    table = None if heuristic is None or heuristic in HEURISTICS else Path(heuristic)
    if table and not (table.suffix or exists(table)):  # noqa: PTH110  Path.exists raises on a very long name
        raise BadInput(f"--heuristic takes a file or one of {', '.join(HEURISTICS)}, and {heuristic!r} is neither.")
    if output:
        check_save(output, "graph comparison" if compare else "graph solution", *filter(None, (file, table, positions)))
    searched = read_graph(file, directed=directed, weight=weight, positions=positions)
    start, *goals = (_node(searched, name) for name in (start, *goals))
    estimates = read_heuristic(table) if table else heuristic

    fields: dict[str, Any] = {}
    if check:
        verdict = check_heuristic(searched, goals, estimates)
        fields["heuristic"] = _check_json(verdict)
        if not as_json:
            say(f"{verdict}\n")
    if not compare:
        query = graph_query(searched, start, goals, Default.WEIGHT, estimates)
        _search(query, names[0], max_states, trace, fields if as_json else None, output)
        return
    comparison = compare_on(searched, start, goals, names, heuristic=estimates, max_states=max_states)
    if as_json:
        say_json(comparison_json(comparison) | fields)
    else:
        say(comparison_table(comparison))
    save_result(comparison, output)
    if not comparison.found:
        if all(trial.gave_up for trial in comparison.trials):
            raise GaveUp("Every search gave up. Raise --max-states.")
        raise NoPath(f"There is no path from {start!r} to {' or '.join(map(repr, goals))}.")


def _search(
    query: "GraphQuery", algorithm: str, max_states: int | None, trace: bool, fields: dict[str, Any] | None,
    output: Path | None,
) -> None:  # fmt: skip
    """With `fields`, print JSON that has those too."""
    from navplanner.search.trace import record

    search = partial(query.search, max_states=max_states)
    traced = record(search, algorithm) if trace else None
    outcome: Any
    try:
        outcome = (traced.solution or traced.failure) if traced else search(algorithm)
    except (NoPath, GaveUp) as failure:
        outcome = failure
    found = not isinstance(outcome, Exception)
    if fields is not None:
        path = {"states": list(outcome.states) if found else [], "cost": outcome.cost if found else None}
        steps = {"steps": _steps_json(traced)} if traced else {}
        say_json({"algorithm": algorithm, **path, "explored": list(outcome.explored), **steps, **fields})
    else:
        if traced:
            say(traced.step_table(MAX_STEPS_PRINTED, MAX_WAITING_PRINTED) + "\n")
        if found:
            say(f"Path: {' → '.join(outcome.states)}\nCost: {number(outcome.cost)}")
        say(f"Explored: {len(outcome.explored)}")
    if isinstance(outcome, GaveUp):
        raise GaveUp(str(outcome).replace("max_states", "--max-states"))
    save_result(outcome, output)
    if not found:
        raise outcome


def _node(graph: Any, name: str) -> str:
    """In any case of letters, where that leaves no doubt."""
    from difflib import get_close_matches

    if name in graph:
        return name
    with suppress(ValueError):
        (only,) = (node for node in graph if node.casefold() == name.strip().casefold())
        return only
    if near := get_close_matches(name, graph):
        raise BadInput(f"The graph has no node {name!r}. Did you mean {' or '.join(map(repr, near))}?")
    raise BadInput(f"The graph has no node {name!r}. Its nodes look like {next(iter(graph), '')!r}.")


def _steps_json(trace: "Trace") -> list[dict[str, Any]]:
    return [
        {"taken": _record_json(step.taken), "bound": step.bound, "frontier": list(map(_record_json, waiting))}
        for step, waiting in zip(trace.steps, trace.frontiers(), strict=True)
    ]


def _check_json(verdict: "HeuristicCheck") -> dict[str, Any]:
    cases = {name: case and _record_json(case) for name, case in vars(verdict).items()}
    return {"admissible": verdict.admissible, "consistent": verdict.consistent, **cases}


def _record_json(record: Any) -> dict[str, Any]:
    """JSON has no infinity."""
    values = record._asdict().items()
    return {name: None if isinstance(value, float) and not isfinite(value) else value for name, value in values}
