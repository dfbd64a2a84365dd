"""Time navplanner against its peers, check the answers, and print Markdown tables. Exits 1 if a check fails.

DATA holds maps/, graphs/ and grids/. A ratio above 1 means that navplanner is faster.
"""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks.graph_case import GraphCase, dimacs_graph, osmnx_car_graph
from benchmarks.maps import WORK, find_map
from benchmarks.report import Row, table
from benchmarks.rows import fleets, graphs, grids, matching, plans, processes, routes, tables
from benchmarks.street_case import StreetCase
from navplanner.errors import NavError

Measurement = Callable[[Any], Iterable[Row]]

# Preparation is first, because the other rows use what the peers leave behind.
ON_STREETS: list[Measurement] = [
    processes.prepare, processes.tiles, routes.route, routes.directions, routes.matrix, processes.command,
    plans.stops, plans.trip, plans.alternatives, plans.reach, plans.closure, matching.match,
    tables.pairs, tables.nearest, tables.costs,
    routes.departing, fleets.fleet,
]  # fmt: skip
ON_GRAPHS: list[Measurement] = [graphs.cost, graphs.astar, graphs.interpreted]
ON_GRIDS: list[Measurement] = [grids.grids]
AT_START: list[Measurement] = [processes.maze, processes.compiling]
NAMES = [measure.__name__ for measure in (*ON_STREETS, *ON_GRAPHS, *ON_GRIDS, *AT_START)]
MODES = ["car", "bike", "foot"]
MAPS = ["porto", "monaco", "jiangsu", "world-highways"]
WHOLE_UNITS = {"travel_time": 1e4, "length": 1e3}


def sections(options: argparse.Namespace) -> Iterator[tuple[str, Any, list[Measurement]]]:
    """The title, the input and the measurements of each table."""
    on_streets, on_graphs, on_grids, at_start = (
        [measure for measure in group if measure.__name__ in options.only]
        for group in (ON_STREETS, ON_GRAPHS, ON_GRIDS, AT_START)
    )
    for name in options.maps:
        if (dimacs := options.data / "graphs" / f"{name}.gr.gz").exists():
            if on_graphs:
                yield f"{name}, by length", GraphCase(dimacs_graph(dimacs), "length", scale=1), on_graphs
            continue
        file = find_map(options.data, name)
        for mode in options.modes or (MODES if name == options.maps[0] else MODES[:1]):
            yield f"{name}, {mode}", StreetCase(file, mode), on_streets
        if on_graphs:
            graph = osmnx_car_graph(file)
            for weight, scale in WHOLE_UNITS.items():
                title = f"{name}, osmnx car graph of {len(graph):,} nodes, by {weight}"
                yield title, GraphCase(graph, weight, scale), on_graphs
    yield "Four-way A* on grids", options.data / "grids", on_grids
    yield "Starting up", StreetCase(find_map(options.data, "monaco"), "car"), at_start


def parse_options() -> argparse.Namespace:
    def some_of(known: Collection[str]) -> Callable[[str], list[str]]:
        def parse(text: str) -> list[str]:
            if unknown := set(text.split(",")) - set(known):
                raise argparse.ArgumentTypeError(f"{', '.join(unknown)} is not among {','.join(known)}")
            return text.split(",")

        return parse

    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", type=some_of(NAMES), default=NAMES, help=", ".join(NAMES))
    parser.add_argument("--maps", type=lambda text: text.split(","), default=MAPS, help=", ".join(MAPS))
    parser.add_argument("--modes", type=some_of(MODES), help="default: all on the first map, then car")
    options = parser.parse_args()
    for folder in ("maps", "graphs", "grids"):
        if not (options.data / folder).is_dir():
            parser.error(f"{options.data} has no folder named {folder}")
    return options


def main() -> None:
    options, passed, started = parse_options(), True, perf_counter()
    os.environ["NAVPLANNER_CACHE_DIR"] = str(WORK / "navplanner")
    # Timed processes must find their imports byte-compiled, as they are after `pip install`.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
    for title, subject, measurements in sections(options):
        rows: list[Row] = []
        for measure in measurements:
            print(f"{perf_counter() - started:4.0f} s  {title}: {measure.__name__}", file=sys.stderr)
            try:
                rows += measure(subject)
            except NavError as error:
                print(f"FAILED: {title}: {measure.__name__}: {error}\n")
                passed = False
        if rows:
            print(table(title, rows), flush=True)
        passed &= all(row.check.passed for row in rows)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
