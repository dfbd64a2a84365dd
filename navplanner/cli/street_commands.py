"""navplanner route, trip and reach"""

from pathlib import Path
from typing import Annotated, Any

import typer

from navplanner.cli.street_options import KeepGoing, Minimize, Sheet, WordedOptions, one_of, street_command
from navplanner.cli.tables import TableOptions, give_table, points_or_kind
from navplanner.cli.terminal import save_result, say, say_json
from navplanner.errors import BadInput, NoPath
from navplanner.render.text.comparison_table import comparison_json, comparison_table
from navplanner.search.algorithms import ALGORITHMS, street_engine

POINT_HELP = "LAT,LON or the name of a place."

Origin = Annotated[str, typer.Option("--from", metavar="POINT", help=POINT_HELP)]
ContinueStraight = Annotated[bool, typer.Option("--continue-straight", help="Never turn round at a stop.")]


@street_command
def route(
    options: WordedOptions,
    origin: Origin,
    destination: Annotated[str, typer.Option("--to", metavar="POINT", help=POINT_HELP)],
    via: Annotated[list[str] | None, typer.Option(metavar="POINT", help="A stop on the way. Repeatable.")] = None,
    algorithm: Annotated[str, one_of("hierarchy, astar, astar-hierarchy, dijkstra, greedy, bfs or dfs")] = "hierarchy",
    minimize: Minimize = None,
    compare: Annotated[bool, typer.Option("--compare", help="Tabulate the five search algorithms.")] = False,
    alternatives: Annotated[bool, typer.Option("--alternatives", help="Give up to three different routes.")] = False,
    continue_straight: ContinueStraight = False,
) -> None:
    """Plan a route, with directions. Saves as .html, .geojson, .gpx, .csv, .gpkg or .parquet."""
    from navplanner.render.exports.street_json import route_json
    from navplanner.render.text.street_text import StreetText
    from navplanner.streets.queries.timing import Timing

    text = StreetText(**options.wording)
    engine = street_engine(algorithm)
    if alternatives and (via or compare or algorithm != "hierarchy"):
        raise BadInput("--alternatives cannot be combined with --via, --compare or --algorithm.")
    planner = options.open_planner("route comparison" if compare else "route", minimize=minimize)
    rules: dict[str, Any] = {"minimize": minimize, "max_snap_m": options.max_snap_m, "depart": options.moment(planner)}
    if not alternatives:
        rules |= {"via": via or (), "continue_straight": continue_straight}

    if compare:
        names = [*ALGORITHMS, *[algorithm] * (engine not in (None, *ALGORITHMS.values()))]
        comparison = planner.compare(origin, destination, names, **rules)
        save_result(comparison, options.output, **options.wording)
        timing = Timing.at(planner.scenario, rules["depart"])
        if options.as_json:
            say_json(comparison_json(comparison) | timing.fields())
        else:
            if found := comparison.trials[-1].result:
                say("\n".join(filter(None, [text.ends(found), text.timing(timing)])) + "\n")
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
    minimize: Minimize = None,
    continue_straight: ContinueStraight = False,
) -> None:
    """Visit stops in the best order. Saves as .html, .geojson, .gpx, .csv, .gpkg or .parquet."""
    from navplanner.render.exports.street_json import trip_json
    from navplanner.render.text.street_text import StreetText
    from navplanner.streets.inputs.stops import read_stops
    from navplanner.streets.queries.trips.trip import checked_stops

    text = StreetText(**options.wording)
    stops = checked_stops(read_stops(stops_file, encoding=options.encoding, sheet=sheet))
    planner = options.open_planner("trip", stops_file, minimize=minimize)
    rules: dict[str, Any] = {"minimize": minimize, "max_snap_m": options.max_snap_m, "depart": options.moment(planner)}
    result = planner.trip(stops, round_trip=round_trip, continue_straight=continue_straight, **rules)
    save_result(result, options.output, **options.wording)
    if options.as_json:
        say_json(trip_json(result, **options.wording))
    else:
        say(f"{text.trip(result)}\n\n{text.directions(result.route)}" if directions else text.trip(result))


@street_command
def reach(
    options: TableOptions,
    origin: Annotated[
        list[str] | None, typer.Option("--from", metavar="POINT", help=f"{POINT_HELP} Repeatable.")
    ] = None,
    origins: Annotated[str | None, typer.Option(metavar="TABLE", help="A table of points, or a kind of place.")] = None,
    minutes: Annotated[str | None, typer.Option(metavar="5,10,15", help="A band for each number.")] = None,
    metres: Annotated[
        str | None, typer.Option("--metres", "--meters", metavar="500,1000", help="Or by distance.")
    ] = None,
    towards: Annotated[bool, typer.Option("--towards", help="Time the way to the point, not from it.")] = False,
    keep_going: KeepGoing = False,
    sheet: Sheet = None,
) -> None:
    """Find the area within so many minutes of a point, or of many. Saves as .html, .geojson, .gpkg or .parquet."""
    from navplanner.render.exports.street_json import reach_json
    from navplanner.render.text.street_text import StreetText
    from navplanner.streets.queries.reach.bands import checked_limits

    text, limits = (
        StreetText(**options.wording),
        checked_limits(_numbers("--minutes", minutes), _numbers("--metres", metres)),
    )
    if bool(origin) == bool(origins):
        raise BadInput("Give either --from POINT or --origins TABLE.")
    if origin and sheet is not None:
        raise BadInput("--sheet chooses a sheet of the --origins table.")
    is_one, points = len(origin or ()) == 1, origin or points_or_kind(origins, options, sheet)
    planner = options.open_planner("reach" if is_one else "reaches", Path(origins) if origins else None)
    points = points[0] if is_one else planner.places(points) if isinstance(points, str) else points
    rules = {
        limits.unit: limits.values,
        "max_snap_m": options.max_snap_m,
        "depart": options.depart,
        "errors": "coerce" if keep_going else "raise",
    }
    result: Any = planner.reach(points, towards=towards, **rules)  # type: ignore[arg-type]
    if not is_one:
        give_table(result, options)
        return
    save_result(result, options.output, colour=options.colour, **options.wording)
    if options.as_json:
        say_json(reach_json(result))
    else:
        say(text.reach(result))


def _numbers(option: str, text: str | None) -> list[float] | None:
    if text is None:
        return None
    try:
        numbers = [float(word) for word in text.strip("[]() ").replace(",", " ").split()]
    except ValueError:
        raise BadInput(f'{option} takes numbers such as 5,10,15, not "{text}".') from None
    return [int(number) if number.is_integer() else number for number in numbers]
