"""The options that choose a part of the world: to download, or to cut out of a map."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from navplanner.errors import BadInput

BoxText = Annotated[str | None, typer.Option(metavar="W,S,E,N", help="Only this box, in degrees.")]
Around = Annotated[str | None, typer.Option(metavar="LAT,LON", help="Only the land around this point. Needs --radius.")]
Radius = Annotated[float | None, typer.Option(metavar="M", help="Metres around the point.")]


def parse_box(text: str) -> tuple[float, ...]:
    try:
        west, south, east, north = map(float, text.strip("()[] ").replace(",", " ").split())
    except ValueError:
        raise BadInput(f'--bbox takes four numbers, west,south,east,north, not "{text}".') from None
    return west, south, east, north


def cut_options(bbox: str | None, around: str | None, radius: float | None) -> dict[str, Any]:
    """As `Planner.open` takes them."""
    return {"bbox": None if bbox is None else parse_box(bbox), "around": around, "radius_m": radius}


@contextmanager
def map_or_cut(map_file: Path, options: dict[str, Any], *, cache: bool = True) -> Iterator[Path]:
    """A file to read during the block, for a command that opens no planner of its own."""
    from navplanner.streets.osm.cut.city import Cut, chosen_box

    if (box := chosen_box(**options)) is None:
        yield map_file
    else:
        with Cut(map_file, box, cache=cache).named_in_errors() as file:
            yield file
