"""Tell what the user has edited in a located sheet: a row's address, the point that was found, or both."""

import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from navplanner.errors import BadInput
from navplanner.streets.inputs.precision import BY_HAND, FROM_COORDINATES
from navplanner.streets.inputs.stop import Point
from navplanner.streets.inputs.stop_cells import by_header, written_point
from navplanner.streets.inputs.stops_header import Columns
from navplanner.streets.places.place import marked
from navplanner.support.coordinates import LatLon, parse_angle

RECORD = re.compile(r"(?P<asked>.*?) ?(?:@ (?P<lat>-?\d+\.\d+),(?P<lon>-?\d+\.\d+))?", re.DOTALL)
# About a metre, since a spreadsheet may save only the decimals that it shows.
SAME_DEGREES = 1e-5
MAX_NAMED = 10


class Edit(Enum):
    ADDRESS = "Changed since the sheet was located, and so read afresh, without found_lat and found_lon"
    POINT = "Placed by hand, at the found_lat and found_lon that were typed in"
    BOTH = (
        "The address has changed, but the found_lat and found_lon that were typed in still hold "
        "(empty them to use the address)"
    )
    UNKNOWN = (
        "Read afresh, without found_lat and found_lon, since no found_for tells what was edited "
        "(to keep a point, write manual in found_precision)"
    )


class Reading(NamedTuple):
    cells: list[str]
    """Without whatever is out of date."""
    own: list[str]
    """Without the found point too."""
    edit: Edit | None = None
    is_by_hand: bool = False
    found: str = ""
    """The place that the found point still stands for."""


def record(asked: Point | None, point: LatLon | None) -> str:
    """The cell under found_for."""
    return " @ ".join(map(_as_text, (asked or "", point) if point else (asked or "",))).strip()


def asked_for(cells: list[str], columns: Columns, geometry_first: bool) -> Point | None:
    with suppress(BadInput):
        return by_header(cells, columns, geometry_first=geometry_first)[1]
    return None


def reread(cells: list[str], columns: Columns, *, geometry_first: bool) -> Reading:
    if not (at := columns.found):
        return Reading(cells, cells)
    cells = [*cells, *[""] * (len(columns.titles) - len(cells))]
    old = {title.removeprefix("found_"): cells[column] for title, column in at.items()}
    recorded = RECORD.fullmatch(old.get("for", ""))
    assert recorded
    was = (float(recorded["lat"]), float(recorded["lon"])) if recorded["lat"] else None
    lat, lon = parse_angle(old["lat"], "lat"), parse_angle(old["lon"], "lon")
    now = None if lat is None or lon is None else (lat, lon)

    own = ["" if column in (at["found_lat"], at["found_lon"]) else cell for column, cell in enumerate(cells)]
    shape = columns.roles.get("geometry") if geometry_first else None
    # Saved as GeoJSON, a row has the found point for its geometry, in place of any of its own.
    if shape is not None and _is_same(_point_in(own[shape]), was or now):
        own[shape] = ""
        given = _point_in(recorded["asked"]) or (now if old["precision"] == FROM_COORDINATES else None)
        if given and not isinstance(asked_for(own, columns, False), tuple):
            own[shape] = f"POINT ({given[1]} {given[0]})"
    if not old["lat"] and not old["lon"]:
        return Reading(own, own)

    was_by_hand = old["precision"] in ("", BY_HAND)
    if not was and not was_by_hand:
        return Reading(own, own, Edit.UNKNOWN)
    asked = _as_text(asked_for(own, columns, geometry_first) or "")
    is_mended = bool(recorded[0]) and _gist(asked) != _gist(recorded["asked"])
    is_moved = not _is_same(now, was)
    is_dragged = shape is not None and bool(own[shape]) and is_mended and not is_moved
    if is_dragged or (is_mended and not is_moved and not was_by_hand):
        return Reading(own, own, Edit.ADDRESS)
    if shape is not None:
        cells[shape] = ""
    if is_moved or was_by_hand:
        return Reading(cells, own, Edit.BOTH if is_mended else Edit.POINT if is_moved else None, is_by_hand=True)
    return Reading(cells, own, found=old["name"] and marked(old["name"], old["precision"]))


def say_edits(source: object, row_word: str, edits: Iterable[tuple[int, Edit | None]]) -> None:
    """`edits` come with the numbers of their rows."""
    numbers: dict[Edit, list[str]] = {}
    for number, edit in edits:
        if edit:
            numbers.setdefault(edit, []).append(str(number))
    for edit, rows in numbers.items():
        more = f" and {len(rows) - MAX_NAMED:,} more" if len(rows) > MAX_NAMED else ""
        where = f"{row_word}{'s' * (len(rows) > 1)} {', '.join(rows[:MAX_NAMED])}{more}"
        logging.getLogger("navplanner").warning("%s, %s: %s.", source, where, edit.value)


def _as_text(point: Point) -> str:
    return point if isinstance(point, str) else "{:.7f},{:.7f}".format(*point)


def _gist(text: str) -> list[str]:
    """What survives saving: a spreadsheet drops leading zeros, and CSV gets no control characters."""
    return [word.lstrip("0") for word in re.findall(r"[\w-]+", text.casefold())]


def _point_in(text: str) -> LatLon | None:
    with suppress(BadInput):
        return written_point(text)
    return None


def _is_same(one: LatLon | None, other: LatLon | None) -> bool:
    return bool(one and other and max(abs(one[0] - other[0]), abs(one[1] - other[1])) < SAME_DEGREES)
