"""navplanner route, matrix, reach and trip"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from navplanner.cli.street_options import Sheet, StreetOptions, WordedOptions, one_of, sheet_chosen_by, street_command
from navplanner.cli.terminal import save_result, say, say_json, warn
from navplanner.errors import BadInput, NoPath
from navplanner.render.text.comparison_table import comparison_json, comparison_table
from navplanner.search.algorithms import ALGORITHMS, street_engine

if TYPE_CHECKING:
    from navplanner.streets.queries.matrix import Matrix

CELLS_WORTH_A_BAR = 1_000_000
MOVE_WORTH_A_WORD_M = 50
MOST_MOVES_NAMED = 10
POINT_HELP = "LAT,LON or the name of a place."

Origin = Annotated[str, typer.Option("--from", metavar="POINT", help=POINT_HELP)]
Minimize = Annotated[str, one_of("time or distance")]
ContinueStraight = Annotated[bool, typer.Option("--continue-straight", help="Never turn round at a stop.")]


@street_command
def route(
    options: WordedOptions,
    origin: Origin,
    destination: Annotated[str, typer.Option("--to", metavar="POINT", help=POINT_HELP)],
    via: Annotated[list[str] | None, typer.Option(metavar="POINT", help="A stop on the way. Repeatable.")] = None,
    algorithm: Annotated[str, one_of("hierarchy, astar, astar-hierarchy, dijkstra, greedy, bfs or dfs")] = "hierarchy",
    minimize: Minimize = "time",
    compare: Annotated[bool, typer.Option("--compare", help="Tabulate the five search algorithms.")] = False,
    alternatives: Annotated[bool, typer.Option("--alternatives", help="Give up to three different routes.")] = False,
    continue_straight: ContinueStraight = False,
) -> None:
    """Plan a route, with directions. Saves as .html, .geojson, .gpx or .csv."""
    from navplanner.render.exports.street_json import route_json
    from navplanner.render.text.street_text import StreetText

    text = StreetText(**options.wording)
    engine = street_engine(algorithm)
    if alternatives and (via or compare or algorithm != "hierarchy"):
        raise BadInput("--alternatives cannot be combined with --via, --compare or --algorithm.")
    planner = options.open_planner("route comparison" if compare else "route", minimize=minimize)
    rules: dict[str, Any] = {"minimize": minimize, "max_snap_m": options.max_snap_m}
    if not alternatives:
        rules |= {"via": via or (), "continue_straight": continue_straight}

    if compare:
        names = [*ALGORITHMS, *[algorithm] * (engine not in (None, *ALGORITHMS.values()))]
        comparison = planner.compare(origin, destination, names, **rules)
        save_result(comparison, options.output, **options.wording)
        if options.as_json:
            say_json(comparison_json(comparison))
        else:
            if found := comparison.trials[-1].result:
                say(text.ends(found) + "\n")
            say(comparison_table(comparison, show_cost=lambda cost: text.number(cost, ",.1f"), language=text.language))
        if not comparison.found:
            raise NoPath("There is no route between these points.")
        return

    if alternatives:
        routes = planner.alternatives(origin, destination, **rules)
    else:
        routes = (planner.route(origin, destination, algorithm=algorithm, **rules),)
    save_result(routes, options.output, **options.wording)
    if options.as_json:
        objects = [route_json(route, **options.wording) for route in routes]
        say_json({"routes": objects} if alternatives else objects[0])
    else:
        say(text.routes(routes))


@street_command
def trip(
    options: WordedOptions,
    stops_file: Annotated[Path, typer.Argument(metavar="STOPS.csv", help="The trip starts at the first row.")],
    round_trip: Annotated[bool, typer.Option(help="Return to the first stop, or else end at the last.")] = True,
    directions: Annotated[bool, typer.Option("--directions", help="Print the directions too.")] = False,
    sheet: Sheet = None,
    minimize: Minimize = "time",
    continue_straight: ContinueStraight = False,
) -> None:
    """Visit stops in the best order. Saves as .html, .geojson, .gpx or .csv."""
    from navplanner.render.exports.street_json import trip_json
    from navplanner.render.text.street_text import StreetText
    from navplanner.streets.inputs.stops import read_stops
    from navplanner.streets.queries.trips.trip import checked_stops

    text = StreetText(**options.wording)
    stops = checked_stops(read_stops(stops_file, encoding=options.encoding, sheet=sheet))
    planner = options.open_planner("trip", stops_file, minimize=minimize)
    rules: dict[str, Any] = {"minimize": minimize, "max_snap_m": options.max_snap_m}
    result = planner.trip(stops, round_trip=round_trip, continue_straight=continue_straight, **rules)
    save_result(result, options.output, **options.wording)
    if options.as_json:
        say_json(trip_json(result, **options.wording))
    else:
        say(f"{text.trip(result)}\n\n{text.directions(result.route)}" if directions else text.trip(result))


@street_command
def reach(
    options: WordedOptions,
    origin: Origin,
    minutes: Annotated[str, typer.Option(metavar="5,10,15", help="A band for each number.")] = "5,10,15",
    towards: Annotated[bool, typer.Option("--towards", help="Time the way to the point, not from it.")] = False,
) -> None:
    """Find the area within so many minutes of a point. Saves as .html or .geojson."""
    from navplanner.render.exports.street_json import reach_json
    from navplanner.render.text.street_text import StreetText
    from navplanner.streets.queries.reach.bands import checked_minutes

    text = StreetText(**options.wording)
    try:
        numbers = [float(word) for word in minutes.strip("[]() ").replace(",", " ").split()]
    except ValueError:
        raise BadInput(f'--minutes takes numbers such as 5,10,15, not "{minutes}".') from None
    limits = checked_minutes([int(number) if number.is_integer() else number for number in numbers])
    result = options.open_planner("reach").reach(origin, limits, towards=towards, max_snap_m=options.max_snap_m)
    save_result(result, options.output, **options.wording)
    if options.as_json:
        say_json(reach_json(result))
    else:
        say(text.reach(result))


@street_command
def matrix(
    options: StreetOptions,
    origins_file: Annotated[Path, typer.Argument(metavar="POINTS.csv", help="The rows.")],
    destinations_file: Annotated[
        Path | None, typer.Argument(metavar="[DESTINATIONS.csv]", help="The columns, if they are other points.")
    ] = None,
    distances: Annotated[bool, typer.Option("--distances", help="Give metres instead of seconds.")] = False,
    sheet: Sheet = None,
    destinations_sheet: Sheet = None,
    minimize: Minimize = "time",
) -> None:
    """Tabulate travel times between points, as CSV. Saves as .csv, .html or .geojson."""
    from navplanner.render.exports.spreadsheet import matrix_csv
    from navplanner.render.exports.street_json import matrix_json_text
    from navplanner.streets.inputs.stops import read_stops

    origins, destinations = read_stops(origins_file, encoding=options.encoding, sheet=sheet), None
    if destinations_file or destinations_sheet:
        with sheet_chosen_by("--destinations-sheet"):
            file = destinations_file or origins_file
            destinations = read_stops(file, encoding=options.encoding, sheet=destinations_sheet)
    planner = options.open_planner("matrix", origins_file, destinations_file, minimize=minimize)
    rules: dict[str, Any] = {"minimize": minimize, "max_snap_m": options.max_snap_m}
    quantity = "distance_m" if distances else "duration_s"
    with _progress_bar(len(origins) * len(destinations or origins)) as progress:
        result = planner.matrix(origins, destinations, progress=progress, **rules)
        _explain(result)
        save_result(result, options.output, quantity=quantity)
        if options.as_json or not options.output:
            sys.stdout.writelines(matrix_json_text(result) if options.as_json else matrix_csv(result, quantity))


def _explain(result: "Matrix") -> None:
    """The table has no room for what a name was taken to mean, a long move to the street or an empty cell's cause."""
    origins, destinations = result.requests
    for request in dict.fromkeys([*origins, *destinations]):
        if request.place:
            warn(f"{request.describe()} is {request.place}.")
    moves = zip([*result.origin_moved_m, *result.destination_moved_m], [*origins, *destinations], strict=True)
    far = {(round(metres), request.describe()) for metres, request in moves if metres >= MOVE_WORTH_A_WORD_M}
    for metres, name in sorted(far, reverse=True)[:MOST_MOVES_NAMED]:
        warn(f"{name} moved {metres} m to a street.")
    if len(far) > MOST_MOVES_NAMED:
        warn(f"{len(far) - MOST_MOVES_NAMED:,} more moves are over {MOVE_WORTH_A_WORD_M} m. --json gives each.")
    for note in result.notes:
        warn(note)


@contextmanager
def _progress_bar(cells: int) -> Iterator[Callable[[float], None] | None]:
    """It fills as the cells are worked out, and spins on while they are written."""
    if cells < CELLS_WORTH_A_BAR or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn

    columns = SpinnerColumn(), *Progress.get_default_columns()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(f"{cells:,} routes", total=1)
        yield lambda done: bar.update(task, completed=min(done, 0.99))
