"""navplanner match: the streets that GPS tracks followed."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from navplanner.cli.street_options import Sheet, WordedOptions, street_command
from navplanner.cli.terminal import save_result, say, say_json
from navplanner.errors import BadInput, NoPath
from navplanner.support.defaults import MAX_SNAP_M

if TYPE_CHECKING:
    from navplanner.streets.queries.match.many import Matches

TracksFile = Annotated[Path, typer.Argument(metavar="TRACKS", help="GPX, or a table with a row for each fix.")]


@partial(street_command, refused=("depart", "traffic", "max_snap_m", "costs", "cost_column", "default_cost"))
def match(options: WordedOptions, tracks_file: TracksFile, sheet: Sheet = None) -> None:
    """Match GPS tracks to the streets. Saves routes as .html, .geojson or .gpx; fixes as .csv, .gpkg or .parquet."""
    from navplanner.render.exports.street_json import matches_json
    from navplanner.render.text.match_text import matches_text
    from navplanner.render.text.wording import Wording
    from navplanner.streets.inputs.tracks.reading import read_tracks

    wording = Wording(**options.wording)
    if options.max_snap_m != MAX_SNAP_M or options.costs:
        raise BadInput("--max-snap and --costs do not apply to tracks: their noise and their way are read from them.")
    if options.depart is not None or options.traffic:
        raise BadInput("--depart and --traffic do not apply to tracks: their times are read from them.")
    tracks = read_tracks(tracks_file, encoding=options.encoding, sheet=sheet)
    matches = cast("Matches", options.open_planner("matches", tracks_file).match(tracks))
    save_result(matches, options.output, **options.wording)
    if options.as_json:
        say_json(matches_json(matches))
    else:
        say(matches_text(matches, wording))
    if not any(each.is_matched.any() for each in matches):
        raise NoPath(f"No track follows the {options.mode} streets of this map.")
