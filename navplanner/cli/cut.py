"""navplanner cut"""

from pathlib import Path
from typing import Annotated

import typer

from navplanner.cli.box_options import Around, BoxText, Radius, cut_options
from navplanner.cli.download import MapOutput
from navplanner.cli.terminal import AsJson, say, say_json


def cut(
    map_file: Annotated[Path, typer.Argument(metavar="MAP", help="An OpenStreetMap file, such as a country's.")],
    output: MapOutput,
    bbox: BoxText = None,
    around: Around = None,
    radius: Radius = None,
    as_json: AsJson = False,
) -> None:
    """Save a part of a map as a map of its own."""
    from rich.filesize import decimal

    from navplanner.streets.osm.cut.city import cut as save_cut

    saved = save_cut(map_file, output, **cut_options(bbox, around, radius))
    size_bytes = saved.stat().st_size
    if as_json:
        say_json({"path": str(saved), "size_bytes": size_bytes})
    else:
        say(f"Saved {saved} ({decimal(size_bytes)}).")
