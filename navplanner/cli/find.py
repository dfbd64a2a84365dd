"""navplanner find"""

from dataclasses import asdict
from typing import Annotated

import typer

from navplanner.cli.street_options import MapFile
from navplanner.cli.terminal import AsJson, say, say_json, warn
from navplanner.render.text.plain import table


def find(
    map_file: MapFile,
    text: Annotated[str, typer.Argument(help="A name, a street or an address, or part of one.")],
    limit: Annotated[int, typer.Option(min=1, help="The most places to list.")] = 10,
    as_json: AsJson = False,
) -> None:
    """List the places on a map that fit a name, best first."""
    if map_file.suffix.lower() == ".graphml":
        from navplanner.streets.planner import Planner

        places = Planner.open(map_file).find(text, limit=limit)
    else:  # names need no roads, so an OpenStreetMap file is searched without preparing a planner
        from navplanner.streets.osm.map_file import checked_map
        from navplanner.streets.places.index import PlaceIndex
        from navplanner.support.cache import file_digest

        places = PlaceIndex.open(map_file, file_digest(checked_map(map_file))).find(text, limit)
    if as_json:
        say_json({"places": [asdict(place) for place in places]})
    elif places:
        rows = [(p.name, p.kind, p.town or "", f"{p.lat:.5f},{p.lon:.5f}") for p in places]
        say(table([("Name", "Kind", "Town", "Lat,lon"), *rows], text_columns=4))
    if not places:
        warn(f'No place on this map fits "{text}".')
        raise typer.Exit(1)
