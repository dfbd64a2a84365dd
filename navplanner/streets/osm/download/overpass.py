"""Fetch everything that routing, place search and the base map use, in one Overpass query.

osmnx cannot do this part: it keeps no relations, and so no turn restrictions, and it accepts partial data.
"""

from collections.abc import Callable
from itertools import count
from pathlib import Path

import requests

from navplanner.streets.osm.download.area import USE_AN_EXTRACT, Area
from navplanner.streets.osm.download.service import USER_AGENT, PassingFault, Service, page_text, plain
from navplanner.streets.osm.map_file import MAX_FILE_BYTES, file_ends, overpass_error
from navplanner.streets.osm.place_keys import BOUNDARIES, NODE_KEYS, PLACE_KEYS, WAY_KEYS
from navplanner.streets.osm.scenery_tags import GROUND, LINES, WATER, KindsByTag

DEFAULT_URL = "https://overpass-api.de/api"
QUERY_TIMEOUT_S = 300
# A busy server admits small reservations first. All Porto needs 32 MiB, and denser cities get more on a later try.
MIB_PER_KM2 = 1.5
LEAST_MIB, MOST_AT_FIRST_MIB, MOST_MIB = 32, 512, 1024
GROWTH = 4
CONNECT_TIMEOUT_S = 30
# The server may queue a query before it starts the clock.
READ_TIMEOUT_S = QUERY_TIMEOUT_S + 60

# These may also be mapped as areas.
PAVED = ('["highway"]', '["man_made"="pier"]', '["railway"="platform"]', '["public_transport"="platform"]')
ROADS = (*PAVED, '["route"="ferry"]', '["route"="shuttle_train"]')
TOWN_LEVELS = "^([789]|1[01])$"
# Buildings outweigh all the rest, and would put a large area beyond the server's limits.
MAX_KM2_WITH_BUILDINGS = 150


class OutOfMemory(Exception):
    """The query needs more than it reserved."""


def overpass_query(area: Area, memory_mib: int, timeout_s: int) -> str:
    def select(*selectors: str) -> str:
        return "".join(f"  {selector}{part};\n" for selector in selectors for part in area.filters)

    roads = select(*(f"way{tags}" for tags in ROADS))
    places = select(*(f'node["{key}"]' for key in NODE_KEYS), *(f'way["{key}"]' for key in WAY_KEYS))
    squares = select(*(f'rel["type"="multipolygon"]{tags}' for tags in PAVED))
    houses = select('rel["type"="associatedStreet"]')
    areas = select(*(f'rel["type"="multipolygon"]["{key}"]' for key in PLACE_KEYS))
    areas += select(*(f'rel["boundary"="{kind}"]' for kind in BOUNDARIES))
    towns = select(f'rel["boundary"="administrative"]["admin_level"~"{TOWN_LEVELS}"]', 'rel["boundary"="postal_code"]')
    cover = [*_any_of(GROUND), *(['["building"]'] if area.size_km2 <= MAX_KM2_WITH_BUILDINGS else [])]
    scenery = select(*(f"way{tags}" for tags in (*cover, *_any_of(WATER, LINES))))
    grounds = select(*(f'rel["type"="multipolygon"]{tags}' for tags in cover))
    areas += select(*(f'rel["type"="multipolygon"]{tags}' for tags in _any_of(WATER)))
    # Only the part of an outline that lies inside: it may be that of a sea or a country. A town's comes whole.
    outlines = select("way(r.areas)")
    return (
        f"[out:xml][timeout:{timeout_s}][maxsize:{memory_mib << 20}];\n"
        f"(\n{roads})->.roads;\n"
        f"(\n{squares})->.squares;\n"
        f"(\n{places}{houses})->.places;\n"
        f"(\n{areas})->.areas;\n"
        f"(\n{towns})->.towns;\n"
        f"(\n{scenery})->.scenery;\n"
        f"(\n{grounds})->.grounds;\n"
        'rel(bw.roads)["type"~"^restriction(:|$)"]->.turns;\n'
        "(\n  .roads; .squares; .places; .areas; .turns; way(r.squares); way(r.towns); way(r.turns); node(r.turns);\n"
        "  .scenery; .grounds; way(r.grounds);\n"
        f"{outlines})->.found;\n"
        "(.found; node(w.found););\n"
        "out body;\n"
    )


def _any_of(*tables: KindsByTag) -> list[str]:
    """A filter for each key."""
    keys = dict.fromkeys(key for table in tables for key in table)
    values = {key: "|".join(value for table in tables for value in table.get(key, ())) for key in keys}
    return [f'["{key}"~"^({values[key]})$"]' for key in keys]


def fetch_xml(area: Area, xml: Path, overpass: Service, on_progress: Callable[[int], None]) -> None:
    """Write the server's whole answer to `xml`. `on_progress` hears how many bytes have come."""
    memory_mib = min(max(LEAST_MIB, round(area.size_km2 * MIB_PER_KM2)), MOST_AT_FIRST_MIB)
    # Overpass refuses a query that it has seen three times, whatever its comments. So each try gets a second more.
    timeouts_s = count(QUERY_TIMEOUT_S)

    def request() -> None:
        with (
            requests.post(
                overpass.url.rstrip("/").removesuffix("/interpreter") + "/interpreter",
                data={"data": overpass_query(area, memory_mib, next(timeouts_s))},
                headers={"User-Agent": USER_AGENT},
                timeout=(CONNECT_TIMEOUT_S, READ_TIMEOUT_S),
                hooks={"response": overpass.check_status},
                stream=True,
            ) as response,
            xml.open("wb") as stream,
        ):
            for chunk in response.iter_content(1 << 16):
                stream.write(chunk)
                on_progress(stream.tell())
                if stream.tell() > MAX_FILE_BYTES:
                    raise overpass.error(f"sent over {MAX_FILE_BYTES / 1e6:,.0f} MB. {USE_AN_EXTRACT}")
        _check_whole(*file_ends(xml), overpass)

    while True:
        try:
            return overpass.ask(request)
        except OutOfMemory:
            if memory_mib >= MOST_MIB:
                raise overpass.error(f"ran out of memory with {memory_mib:,} MiB. {USE_AN_EXTRACT}") from None
            memory_mib = min(memory_mib * GROWTH, MOST_MIB)
            overpass.report(f"{overpass.name} ran out of memory. Asking again with {memory_mib:,} MiB.")


def _check_whole(head: bytes, tail: bytes, overpass: Service) -> None:
    """Overpass has sent its 200 OK by the time that it fails."""
    if error := overpass_error(tail) or overpass_error(head):
        if "out of memory" in error:
            raise OutOfMemory
        raise overpass.error(f"sent only part of the map: {plain(error).rstrip('.')}. {USE_AN_EXTRACT}")
    if b"too busy" in head and b"<osm" not in head:
        raise PassingFault("is too busy")
    if b"duplicate_query" in head and b"<osm" not in head:
        raise PassingFault("has had the same query too often in the last few minutes")
    if head.strip() and b"<osm" not in head:
        raise overpass.error(f"sent no map, but: {page_text(head)}")
    if not tail.rstrip().endswith(b"</osm>"):
        raise PassingFault("sent a map that is cut short")
