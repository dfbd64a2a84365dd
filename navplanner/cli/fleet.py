"""navplanner fleet"""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from navplanner.cli.street_commands import ContinueStraight
from navplanner.cli.street_options import Minimize, Sheet, WordedOptions, street_command
from navplanner.cli.terminal import save_result, say, say_json, warn
from navplanner.errors import BadInput, NoPath
from navplanner.support.files import check_output, user_path

if TYPE_CHECKING:
    from navplanner.streets.queries.fleet.result import FleetPlan

SO_MANY = re.compile(r"([1-9]\d{0,3})\s*[x×]\s*(.+)")
DRIVERS_FILE = re.compile(r"vehicle-\d+\.(html|gpx)")
FOR_EACH = "Repeat it for vehicles that differ, with 3x before a value for three alike."


@street_command
def fleet(
    options: WordedOptions,
    stops_file: Annotated[
        Path,
        typer.Argument(metavar="STOPS", help="The first row is the depot. Columns: opens, closes, service_min, load."),
    ],
    vehicles: Annotated[int | None, typer.Option(metavar="N", help="By default 1, or one for each capacity.")] = None,
    capacity: Annotated[list[str] | None, typer.Option(metavar="LOAD", help=f"Such as 30 or 1.2t. {FOR_EACH}")] = None,
    shift: Annotated[
        list[str] | None, typer.Option(metavar="HOURS", help=f"8h, 17:00 or 12:00-20:00. {FOR_EACH}")
    ] = None,
    drivers: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save a printable page and a GPX file for each vehicle there.")
    ] = None,
    sheet: Sheet = None,
    minimize: Minimize = None,
    continue_straight: ContinueStraight = False,
) -> None:
    """Share deliveries among vehicles, within time windows and capacities. Saves as .html, .csv, .xlsx or .gpx."""
    from navplanner.render.exports.fleet import fleet_json
    from navplanner.render.text.fleet_text import FleetText
    from navplanner.streets.inputs.deliveries import read_deliveries
    from navplanner.streets.queries.fleet.solver import require_solver

    require_solver()  # before the map takes its time
    text, limits = FleetText(**options.wording), (_for_each("--capacity", capacity), _for_each("--shift", shift))
    deliveries = read_deliveries(stops_file, vehicles, *limits, encoding=options.encoding, sheet=sheet)
    if drivers:
        _make_folder(drivers)
    plan = options.open_planner("fleet", stops_file, minimize=minimize).fleet(
        deliveries,
        depart=options.depart,
        minimize=minimize,
        max_snap_m=options.max_snap_m,
        continue_straight=continue_straight,
    )
    save_result(plan, options.output, **options.wording)
    if drivers:
        _save_for_drivers(plan, drivers, options.wording)
    if options.as_json:
        say_json(fleet_json(plan, **options.wording))
    else:
        say(text.fleet(plan))
    if plan.unserved:
        raise NoPath(f"{len(plan.unserved):,} of the {len(plan.requests) - 1:,} stops cannot be served.")


def _make_folder(folder: Path) -> None:
    try:
        user_path(folder).mkdir(exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {folder}: {error.strerror}.") from None
    check_output(folder / "vehicle-1.html")


def _save_for_drivers(plan: "FleetPlan", folder: Path, wording: dict[str, str]) -> None:
    files = {folder / f"vehicle-{trip.vehicle}{end}": trip for trip in plan.trips for end in (".html", ".gpx")}
    for file, trip in files.items():
        save_result(trip, file, **wording)
    present = {file.name for file in user_path(folder).iterdir() if DRIVERS_FILE.fullmatch(file.name)}
    if stale := sorted(present - {file.name for file in files}):
        warn(f"Not of this plan, so do not hand them out: {', '.join(stale)} in {folder}.")


def _for_each(option: str, texts: list[str] | None) -> list[str] | None:
    values: list[str] = []
    for text in texts or ():
        if "," in text:
            raise BadInput(f'{option} "{text}" may be a list or one number. Write a decimal point. {FOR_EACH}')
        values += [many[2]] * int(many[1]) if (many := SO_MANY.fullmatch(text.strip())) else [text]
    return values or None
