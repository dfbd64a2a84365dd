"""navplanner learn"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from navplanner.cli.box_options import Around, BoxText, Radius, cut_options
from navplanner.cli.street_options import ElevationFiles, Encoding, Language, MapFile, Mode, NoCache, Sheet, Units
from navplanner.cli.terminal import AsJson, save_result, say, say_json, warn
from navplanner.errors import BadInput
from navplanner.render.save import check_save


def learn(
    map_file: MapFile,
    track_files: Annotated[list[Path], typer.Argument(metavar="TRACKS...", help="GPX, or tables with a row a fix.")],
    outputs: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", metavar="FILE", help="The traffic as .csv, or a map as .html. Repeatable."),
    ] = None,
    depart: Annotated[
        str | None, typer.Option(metavar="TIME", help="The hour that the map shows. The default is the slowest.")
    ] = None,
    mode: Mode = "car",
    elevation: ElevationFiles = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    language: Language = "en",
    units: Units = "metric",
    bbox: BoxText = None,
    around: Around = None,
    radius: Radius = None,
    no_cache: NoCache = False,
    as_json: AsJson = False,
) -> None:
    """Learn speeds and junction delays by hour from GPS tracks, and report the error on tracks held out."""
    from navplanner.render.text.wording import Wording

    Wording(language, units)
    pages = [output for output in outputs or () if output.suffix.lower() == ".html"]
    for output in outputs or ():
        check_save(output, "traffic", map_file, *track_files, *(elevation or ()))
    if depart and not pages:
        raise BadInput("--depart is the hour that a map shows. Add -o traffic.html.")
    from navplanner.streets.inputs.tracks.reading import read_tracks
    from navplanner.streets.planner import Planner
    from navplanner.streets.queries.street_traffic import local_moment

    tracks = [track for file in track_files for track in read_tracks(file, encoding=encoding, sheet=sheet)]
    part = cut_options(bbox, around, radius)
    planner = Planner.open(map_file, mode, elevation=elevation or None, cache=not no_cache, **part)
    moment = local_moment(planner.scenario, depart)
    traffic = planner.learn_traffic(tracks)
    for output in outputs or ():
        if output in pages:
            save_result([planner, planner.street_traffic(traffic, moment)], output, language=language, units=units)
        else:
            save_result(traffic, output)
    if as_json:
        left_out = {reason: list(map(str, ids)) for reason, ids in traffic.report.tracks_left_out.items()}
        say_json(asdict(traffic.report) | {"tracks_left_out": left_out})
    else:
        say(traffic.report.summary)
    if not outputs:
        warn("Nothing was saved. Add -o traffic.csv.")
