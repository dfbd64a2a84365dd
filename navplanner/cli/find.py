"""navplanner find"""

from dataclasses import asdict
from typing import Annotated

import typer

from navplanner.cli.box_options import Around, BoxText, Radius, cut_options, map_or_cut
from navplanner.cli.street_options import MapFile, one_of
from navplanner.cli.terminal import AsJson, say, say_json, warn
from navplanner.render.text.plain import table


def find(
    map_file: MapFile,
    text: Annotated[str, typer.Argument(help='A name or an address, part of one, or such as "pharmacy near PLACE".')],
    limit: Annotated[int, typer.Option(min=1, help="The most places to list.")] = 10,
    near: Annotated[
        str | None, typer.Option(metavar="POINT", help="Of equal fits, list those near here first.")
    ] = None,
    mode: Annotated[str, one_of('car, bike, foot or truck: how "near" in the text is travelled')] = "car",
    bbox: BoxText = None,
    around: Around = None,
    radius: Radius = None,
    as_json: AsJson = False,
) -> None:
    """List the places on a map that fit a name or an address, best first."""
    from navplanner.streets.osm.map_file import checked_map
    from navplanner.streets.places.index import PlaceIndex
    from navplanner.support.cache import file_digest

    # Names need no roads, so most searches do without preparing a planner.
    is_plain = map_file.suffix.lower() != ".graphml" and near is None and mode == "car"
    with map_or_cut(map_file, cut_options(bbox, around, radius)) as file:
        index = PlaceIndex.open(file, file_digest(checked_map(file))) if is_plain else None
        if index is not None and not index.nearby_question(text):
            places = index.find(text, limit)
        else:
            from navplanner.streets.planner import Planner

            places = Planner.open(file, mode).find(text, limit, near=near)
    if as_json:
        say_json({"places": [asdict(place) for place in places]})
    elif places:
        rows = [(p.label, p.kind, p.beside or "", p.town or "", f"{p.lat:.5f},{p.lon:.5f}") for p in places]
        say(table([("Name", "Kind", "Near", "Town", "Lat,lon"), *rows], text_columns=5))
        for note in dict.fromkeys(place.note for place in places if place.note):
            say(f"Note: {note}")
    if not places:
        warn(f'No place on this map fits "{text}".')
        raise typer.Exit(1)
