"""navplanner places, streets, routes, nearest and matrix: a table goes in, and a table comes out."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from navplanner.cli.box_options import Around, BoxText, Radius, cut_options, map_or_cut
from navplanner.cli.street_options import (
    KeepGoing,
    Language,
    MapFile,
    Minimize,
    NoCache,
    Output,
    Sheet,
    StreetOptions,
    Units,
    sheet_chosen_by,
    street_command,
)
from navplanner.cli.tables import Colour, TableOptions, give_table, points_or_kind, warn_of_timing
from navplanner.cli.terminal import AsJson, save_result, say_table, warn
from navplanner.errors import BadInput
from navplanner.render.save import check_save

if TYPE_CHECKING:
    from navplanner.streets.inputs.requests import Requests

MOVE_WORTH_A_WORD_M = 50
MOST_NAMED = 10
NEED_SHAPES = ".html", ".gpkg", ".geojson"
TABLE_HELP = "CSV, .xlsx, GeoJSON, GeoPackage or Parquet"


def places(
    map_file: MapFile,
    kinds: Annotated[
        list[str] | None, typer.Argument(metavar="[KIND]...", help="Such as pharmacy, school or address.")
    ] = None,
    bbox: BoxText = None,
    around: Around = None,
    radius: Radius = None,
    no_cache: NoCache = False,
    as_json: AsJson = False,
    output: Output = None,
    language: Language = "en",
    units: Units = "metric",
    colour: Colour = None,
) -> None:
    """List all the places of a kind, as CSV. Saves as .csv, .xlsx, .geojson, .gpkg, .parquet or .html."""
    from navplanner.streets.queries.places_table import places_of_file

    if output:
        check_save(output, "table", map_file)
    options = TableOptions(
        map_file, bbox=bbox, around=around, radius=radius, no_cache=no_cache, as_json=as_json, output=output,
        language=language, units=units, colour=colour,
    )  # fmt: skip
    with map_or_cut(map_file, cut_options(bbox, around, radius), cache=not no_cache) as file:
        found = places_of_file(file, kinds or None, cache=not no_cache)
    give_table(found, options, _base_map(options) if options.is_page else None)


def _base_map(options: TableOptions) -> Any:
    """A map with places need not have streets."""
    try:
        return options.open_planner("table")
    except BadInput as error:
        warn(f"The page has no base map. {error}")
        return None


@street_command
def streets(
    options: TableOptions,
    tags: Annotated[str, typer.Option(metavar="bridge,lit", help="Add a column for each of these OSM tags.")] = "",
) -> None:
    """List the directed streets by u, v and key, to add costs to. Saves like `places`."""
    from navplanner.streets.queries.timing import Timing

    planner = options.open_planner("table")
    moment = options.moment(planner)
    table = planner.streets(depart=moment, tags=tags.replace(",", " ").split())
    give_table(table, options, planner, timing=Timing.at(planner.scenario, moment))


@street_command
def routes(
    options: TableOptions,
    pairs_file: Annotated[Path, typer.Argument(metavar="PAIRS", help=f"Both ends in each row. {TABLE_HELP}.")],
    destinations_file: Annotated[
        Path | None, typer.Argument(metavar="[DESTINATIONS]", help="Row by row, if the first file has only origins.")
    ] = None,
    geometry: Annotated[
        bool | None,
        typer.Option(help="Give the lines. The default is yes with --load, and for files that hold shapes."),
    ] = None,
    load: Annotated[bool, typer.Option("--load", help="Give the streets, with how many routes each carries.")] = False,
    demand: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Like --load, adding up this column instead.")
    ] = None,
    keep_going: KeepGoing = False,
    sheet: Sheet = None,
    destinations_sheet: Sheet = None,
    minimize: Minimize = None,
) -> None:
    """Route each row's origin to its destination, as CSV. Saves like `places`."""
    from navplanner.streets.inputs.point_files import read_pairs, read_points
    from navplanner.streets.queries.timing import Timing

    is_load = load or demand is not None
    if is_load and geometry is False and options.output and options.output.suffix.lower() in NEED_SHAPES:
        raise BadInput(f"{options.output} needs the streets' lines. Leave out --no-geometry, or save as .csv.")
    if destinations_file or destinations_sheet:
        origins = read_points(pairs_file, encoding=options.encoding, sheet=sheet)
        destinations = points_or_kind(
            destinations_file or pairs_file, options, destinations_sheet, "--destinations-sheet"
        )
    else:
        origins, destinations = read_pairs(pairs_file, encoding=options.encoding, sheet=sheet)
    weights = None if demand is None else max(origins, destinations, key=len).numbers_in(demand)
    planner = options.open_planner("routes", pairs_file, destinations_file, minimize=minimize)
    result = planner.routes(origins, destinations, **options.rules(minimize, keep_going))
    if is_load:
        loaded = result.street_load(weights)
        give_table(
            loaded.drop(columns="geometry") if geometry is False else loaded,
            options,
            planner,
            timing=Timing.of(result).of_distances(),
        )
    else:
        give_table(result, options, planner, geometry=geometry)


@street_command
def nearest(
    options: TableOptions,
    origins_file: Annotated[Path, typer.Argument(metavar="ORIGINS", help=f"{TABLE_HELP}.")],
    facilities: Annotated[str, typer.Argument(metavar="FACILITIES", help="Another table, or a kind such as pharmacy.")],
    count: Annotated[int, typer.Option("-k", "--count", min=1, help="How many for each origin.")] = 1,
    towards: Annotated[bool, typer.Option("--towards", help="Travel from the facilities to the origins.")] = False,
    keep_going: KeepGoing = False,
    sheet: Sheet = None,
    facilities_sheet: Sheet = None,
    minimize: Minimize = None,
) -> None:
    """Find each origin's nearest facilities by the streets, as CSV. Saves like `places`."""
    from navplanner.streets.inputs.point_files import read_points

    origins = read_points(origins_file, encoding=options.encoding, sheet=sheet)
    choices = points_or_kind(facilities, options, facilities_sheet, "--facilities-sheet")
    planner = options.open_planner("nearest", origins_file, Path(facilities), minimize=minimize)
    result = planner.nearest(origins, choices, count, towards=towards, **options.rules(minimize, keep_going))
    give_table(result, options)


@street_command
def matrix(
    options: StreetOptions,
    origins_file: Annotated[Path, typer.Argument(metavar="POINTS.csv", help="The rows.")],
    destinations_file: Annotated[
        Path | None, typer.Argument(metavar="[DESTINATIONS.csv]", help="The columns, if they are other points.")
    ] = None,
    distances: Annotated[bool, typer.Option("--distances", help="Give metres instead of seconds.")] = False,
    in_costs: Annotated[bool, typer.Option("--in-costs", help="Give what was minimized instead of seconds.")] = False,
    keep_going: KeepGoing = False,
    sheet: Sheet = None,
    destinations_sheet: Sheet = None,
    minimize: Minimize = None,
) -> None:
    """Tabulate travel times between points, as CSV. Saves like `places`."""
    from navplanner.render.exports.spreadsheet import matrix_csv
    from navplanner.render.exports.street_json import matrix_json_text
    from navplanner.render.text.wording import Wording
    from navplanner.streets.inputs.point_files import read_labelled_points
    from navplanner.streets.queries.timing import Timing

    if distances and in_costs:
        raise BadInput("A table holds --distances or is --in-costs, not both.")
    origins, destinations = read_labelled_points(origins_file, encoding=options.encoding, sheet=sheet), None
    if destinations_file or destinations_sheet:
        with sheet_chosen_by("--destinations-sheet"):
            file = destinations_file or origins_file
            destinations = read_labelled_points(file, encoding=options.encoding, sheet=destinations_sheet)
    planner = options.open_planner("matrix", origins_file, destinations_file, minimize=minimize)
    quantity = "distance_m" if distances else "cost" if in_costs else "duration_s"
    result = planner.matrix(origins, destinations, **options.rules(minimize, keep_going))
    # Its cells have no room for what a name was taken to mean, or for a long move to the street.
    for request in dict.fromkeys(request for side in result.requests for request in side.named):
        warn(f"{request.describe()} is {request.place}.")
    _name_far_moves(zip(result.requests, (result.origin_moved_m, result.destination_moved_m), strict=True))
    for note in result.notes:
        warn(note)
    if not options.as_json:
        warn_of_timing(Timing.of(result).of_distances() if distances else Timing.of(result), Wording())
    save_result(result, options.output, quantity=quantity)
    if options.as_json or not options.output:
        say_table(matrix_json_text(result) if options.as_json else matrix_csv(result, quantity))


def _name_far_moves(sides: "Iterable[tuple[Requests, Any]]") -> None:
    far: set[tuple[int, str]] = set()
    for side, moves in sides:
        far |= {(round(moves[row]), side[row].describe()) for row in (moves >= MOVE_WORTH_A_WORD_M).nonzero()[0]}
    for metres, name in sorted(far, reverse=True)[:MOST_NAMED]:
        warn(f"{name} moved {metres} m to a street.")
    if len(far) > MOST_NAMED:
        warn(f"{len(far) - MOST_NAMED:,} more moves are over {MOVE_WORTH_A_WORD_M} m. --json gives each.")
