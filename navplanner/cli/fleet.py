"""navplanner fleet"""

import re
from pathlib import Path
from typing import Annotated

import typer

from navplanner.cli.street_commands import ContinueStraight
from navplanner.cli.street_options import Minimize, Sheet, WordedOptions, street_command
from navplanner.cli.terminal import save_result, say, say_json
from navplanner.errors import BadInput, NoPath

SO_MANY = re.compile(r"([1-9]\d{0,3})\s*[x×]\s*(.+)")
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
    sheet: Sheet = None,
    minimize: Minimize = None,
    continue_straight: ContinueStraight = False,
) -> None:
    """Share deliveries among vehicles, within time windows and capacities. Saves as .csv, .xlsx, .geojson or .gpkg."""
    from navplanner.render.exports.fleet import fleet_json
    from navplanner.render.text.fleet_text import FleetText
    from navplanner.streets.inputs.deliveries import read_deliveries

    text, limits = FleetText(**options.wording), (_for_each("--capacity", capacity), _for_each("--shift", shift))
    deliveries = read_deliveries(stops_file, vehicles, *limits, encoding=options.encoding, sheet=sheet)
    plan = options.open_planner("fleet", stops_file, minimize=minimize).fleet(
        deliveries,
        depart=options.depart,
        minimize=minimize,
        max_snap_m=options.max_snap_m,
        continue_straight=continue_straight,
    )
    save_result(plan, options.output, **options.wording)
    if options.as_json:
        say_json(fleet_json(plan, **options.wording))
    else:
        say(text.fleet(plan))
    if plan.unserved:
        raise NoPath(f"{len(plan.unserved):,} of the {len(plan.requests) - 1:,} stops cannot be served.")


def _for_each(option: str, texts: list[str] | None) -> list[str] | None:
    values: list[str] = []
    for text in texts or ():
        if "," in text:
            raise BadInput(f'{option} "{text}" may be a list or one number. Write a decimal point. {FOR_EACH}')
        values += [many[2]] * int(many[1]) if (many := SO_MANY.fullmatch(text.strip())) else [text]
    return values or None
