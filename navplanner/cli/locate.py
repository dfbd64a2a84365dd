"""navplanner locate"""

from pathlib import Path
from typing import Annotated

import typer

from navplanner.cli.box_options import Around, BoxText, Radius, cut_options
from navplanner.cli.street_options import Encoding, MapFile, MaxSnap, Mode, NoCache, Output, Sheet
from navplanner.cli.terminal import NO_PATH, save_result, say_table, warn
from navplanner.render.save import check_save
from navplanner.support.defaults import MAX_SNAP_M


def locate(
    map_file: MapFile,
    stops_file: Annotated[Path, typer.Argument(metavar="SHEET", help="Stops in CSV, .xlsx or GeoJSON.")],
    output: Output = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    mode: Mode = "car",
    max_snap_m: MaxSnap = MAX_SNAP_M,
    bbox: BoxText = None,
    around: Around = None,
    radius: Radius = None,
    no_cache: NoCache = False,
) -> None:
    """Check a sheet of stops, and add what was found to each row. Saves as .csv, .xlsx or .geojson."""
    from navplanner.render.exports.spreadsheet import sheet_csv
    from navplanner.render.text.sheet_text import sheet_summary
    from navplanner.streets.inputs.stops import read_stop_table

    if output:
        check_save(output, "sheet", map_file, stops_file)
    stops = read_stop_table(stops_file, encoding=encoding, sheet=sheet)
    from navplanner.streets.planner import Planner

    planner = Planner.open(map_file, mode, cache=not no_cache, **cut_options(bbox, around, radius))
    located = planner.locate(stops, max_snap_m=max_snap_m)
    save_result(located, output)
    if not output:
        say_table(sheet_csv(located))
    warn(sheet_summary(located))
    if located.failed:
        raise typer.Exit(NO_PATH)
