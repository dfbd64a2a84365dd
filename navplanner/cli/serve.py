"""navplanner serve"""

import re
from ipaddress import ip_address
from typing import Annotated

import typer

from navplanner.cli.box_options import Around, BoxText, Radius, cut_options, map_or_cut
from navplanner.cli.street_options import ElevationFiles, MapFile, TrafficFile
from navplanner.cli.terminal import warn
from navplanner.errors import BadInput

HOST_NAME = r"[\w.-]+|\[[\da-f:]+\]"
ORIGIN = rf"\*|null|[a-z-]+://(?:{HOST_NAME})(?::\d+)?"


def serve(
    map_file: MapFile,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="0.0.0.0 serves your whole network.")] = "127.0.0.1",
    mode: Annotated[str, typer.Option(help="The page opens on it. Others are prepared on first use.")] = "car",
    elevation: ElevationFiles = None,
    traffic: TrafficFile = None,
    bbox: BoxText = None,
    around: Around = None,
    radius: Radius = None,
    allow_host: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Another name for this server.")] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="A site whose pages may call the API, or *.")
    ] = None,
) -> None:
    """Serve a page for planning routes, and OSRM's HTTP API."""
    names = _checked("--allow-host", allow_host, HOST_NAME, "maps.example.org")
    origins = _checked("--allow-origin", allow_origin, ORIGIN, "https://example.org")
    try:
        from navplanner.server.app import LOOPBACK_HOSTS, create_app
        from navplanner.server.running import listen, run
    except ModuleNotFoundError as error:
        raise BadInput(
            f'serve needs {error.name}. Install the serve extra. In a clone: pip install ".[serve]"'
        ) from None

    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        name, is_local = f"[{address}]" if ":" in address else address, ip_address(address).is_loopback
        hosts = [*LOOPBACK_HOSTS, name, host, *names] if is_local or names else ["*"]
        # The app makes a copy of its own, so a signal later finds no cut to leave behind.
        with map_or_cut(map_file, cut_options(bbox, around, radius)) as file:
            app = create_app(
                file, mode=mode.lower(), elevation=elevation or None, traffic=traffic,
                allowed_hosts=hosts, allowed_origins=origins,
            )  # fmt: skip
            planners = app.state.planners
            planners.prepare(mode.lower(), *[planners.load_departures] * bool(traffic))
        if traffic:
            warn(f"The page has traffic for {', '.join(planners.modes_with_traffic)} travel. OSRM's API has none.")
        if not is_local:
            warn("Anyone who can reach this machine can use the server. It asks for no password.")
        warn(f"Serving {map_file.name} at http://{name}:{port}/ (Ctrl-C stops it)")
        run(app, listener, tidy_up=planners.map.tidy_up)


def _checked(option: str, values: list[str] | None, pattern: str, example: str) -> list[str]:
    """As browsers send them. A value that could never match is a mistake."""
    values = [value.lower().rstrip("/") for value in values or ()]
    for value in values:
        if not re.fullmatch(pattern, value):
            raise BadInput(f"{option} takes a value such as {example}, not {value!r}.")
    return values
