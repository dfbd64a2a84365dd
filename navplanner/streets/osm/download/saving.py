"""From a place, a box or a point to a map file."""

import os
import sys
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import osmium
from rich.console import Console
from rich.progress import FileSizeColumn, Progress, SpinnerColumn, TimeElapsedColumn

from navplanner.errors import BadInput
from navplanner.streets.osm.box import checked_box, radius_option
from navplanner.streets.osm.download import nominatim, overpass
from navplanner.streets.osm.download.area import MAX_RADIUS_M, Area, area_around, box_area, within_limit
from navplanner.streets.osm.download.service import DownloadError, Service, plain
from navplanner.streets.osm.map_file import map_suffix, map_writer, open_map
from navplanner.support.coordinates import checked_coordinates, parse_coordinates
from navplanner.support.files import FilePath, check_output, replacing, user_path

# Both services forbid parallel requests.
ONE_AT_A_TIME = threading.Lock()
CITY_RADIUS_M = 10_000


@dataclass(frozen=True, slots=True)
class Download:
    """A saved map. `area` says what was matched. It can stand wherever a path does."""

    path: str
    area: str
    area_km2: float
    size_bytes: int

    def __fspath__(self) -> str:
        return self.path


def download(
    place: str | Sequence[float],
    path: FilePath,
    *,
    radius_m: float | None = None,
    overpass_url: str | None = None,
    nominatim_url: str | None = None,
    quiet: bool = False,
) -> Download:
    """Save the map of a named place, of a (west, south, east, north) box, or of `radius_m` around a point.

    A name is sent to Nominatim, whose policy applies: https://operations.osmfoundation.org/policies/nominatim/
    Progress and retries go to stderr unless `quiet`. A failure leaves an existing file as it was.
    """
    map_suffix(path)
    check_output(path)
    console = Console(file=sys.stderr, quiet=quiet, soft_wrap=True, highlight=False)

    def service(name: str, url: str | None, default: str) -> Service:
        url = url or os.environ.get(f"NAVPLANNER_{name.upper()}_URL") or default
        return Service(name, url, console.out)

    with ONE_AT_A_TIME:
        area = _area(place, radius_m, service("Nominatim", nominatim_url, nominatim.DEFAULT_URL))
        console.out(f"Downloading {area}. Data © OpenStreetMap contributors, ODbL.")
        columns = SpinnerColumn(), "Received", FileSizeColumn(), TimeElapsedColumn()
        with (
            replacing(path) as scratch,
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress,
        ):
            xml, task = Path(folder, "reply.osm"), progress.add_task("", total=None)
            server = service("Overpass", overpass_url, overpass.DEFAULT_URL)
            overpass.fetch_xml(area, xml, server, lambda size: progress.update(task, completed=size))
            console.out(f"Received {xml.stat().st_size / 1e6:,.1f} MB. Saving.")
            if not _convert(xml, scratch):
                raise BadInput(f"OpenStreetMap has no roads in {area}. Are latitude and longitude swapped?")
    saved = user_path(path)
    return Download(str(saved), area.name, area.size_km2, saved.stat().st_size)


def _area(place: str | Sequence[float], radius_m: float | None, geocoder: Service) -> Area:
    if isinstance(place, str):
        if not place.strip():
            raise BadInput("The name of the place is empty.")
        centre = parse_coordinates(place)
    elif hasattr(place, "__len__") and len(place) == 4:
        if radius_m is not None:
            raise BadInput("A radius goes with a point or a name, not with a box.")
        return within_limit(box_area(checked_box(place)), "Choose a smaller box")
    else:
        centre = checked_coordinates(place)
    if centre:
        area = area_around(centre, radius_m)
    else:
        geocoder.report(f'Asking Nominatim for "{plain(str(place))}".')
        if radius_m is None:
            advice = f"Add {radius_option(CITY_RADIUS_M)} to get its centre"
            return within_limit(nominatim.find_area(str(place), geocoder), advice)
        name, centre = nominatim.find_centre(str(place), geocoder)
        area = area_around(centre, radius_m)._replace(name=f"{radius_m:,g} m around {name}")
    return within_limit(area, f"Give at most {radius_option(MAX_RADIUS_M)}")


def _convert(xml: Path, output: Path) -> bool:
    """Write the reply in the format that the output's name asks for, and tell whether it has a road."""
    target = osmium.io.File(output, f"{map_suffix(output)[1:]},add_metadata=false")
    try:
        with open_map(xml) as source, map_writer(target) as writer:
            osmium.apply(source, writer)
    except BadInput as error:
        raise DownloadError(f"Cannot save the map that Overpass sent: {error.__cause__ or error}") from None
    with open_map(output) as saved:
        roads = osmium.FileProcessor(saved, osmium.osm.WAY).with_filter(osmium.filter.KeyFilter("highway"))
        return any(True for _ in roads)
