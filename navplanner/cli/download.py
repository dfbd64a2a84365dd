"""navplanner download"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from navplanner.cli.box_options import Around, BoxText, parse_box
from navplanner.cli.terminal import AsJson, say, say_json
from navplanner.errors import BadInput

MapOutput = Annotated[
    Path, typer.Option("--output", "-o", help="The map to write: .osm.pbf, .osm, .osm.gz or .osm.bz2.")
]


def download(
    output: MapOutput,
    place: Annotated[str | None, typer.Argument(help='A place, such as "Porto, Portugal".')] = None,
    bbox: BoxText = None,
    around: Around = None,
    radius: Annotated[float | None, typer.Option(metavar="M", help="Metres around the point or place.")] = None,
    overpass_url: Annotated[str | None, typer.Option(metavar="URL", help="Another Overpass server.")] = None,
    nominatim_url: Annotated[str | None, typer.Option(metavar="URL", help="Another Nominatim server.")] = None,
    as_json: AsJson = False,
) -> None:
    """Download the map of a place, a box or the land around a point.

    A PLACE is looked up once with Nominatim, whose usage policy applies:
    https://operations.osmfoundation.org/policies/nominatim/
    """
    area = _area(place, bbox, around)
    from navplanner.streets.osm.download.saving import download as save_map

    saved = save_map(area, output, radius_m=radius, overpass_url=overpass_url, nominatim_url=nominatim_url)
    if as_json:
        say_json(asdict(saved))
    else:
        say(f"Saved {saved.path} ({saved.size_bytes / 1e6:,.1f} MB): {saved.area}.")


def _area(place: str | None, bbox: str | None, around: str | None) -> str | tuple[float, ...]:
    from navplanner.support.coordinates import parse_coordinates

    match place, bbox, around:
        case str(), None, None:
            return place
        case None, str(), None:
            return parse_box(bbox)
        case None, None, str():
            if centre := parse_coordinates(around):
                return centre
            raise BadInput(f'--around takes lat,lon, not "{around}". Give a name without --around.')
    raise BadInput("Give one of: a place, --bbox W,S,E,N, or --around LAT,LON with --radius M.")
