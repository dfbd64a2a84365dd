"""From the cells of one row to a label and a point."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise

from navplanner.errors import BadInput
from navplanner.streets.inputs.shapes import inner_points
from navplanner.streets.inputs.stop import Point
from navplanner.streets.inputs.stop_address import NOTHING, PARTS, address_text
from navplanner.streets.inputs.stops_header import PROJECTED, Columns
from navplanner.support.coordinates import LatLon, checked_coordinates, parse_angle, parse_coordinates

ADD_A_HEADER = "Add a header row, such as name,lat,lon or name,place."
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
WKT_POINT = re.compile(
    rf"(?:srid=\d+;)?(?:multi)?point ?z?m? ?\(+ ?({_NUMBER}) +({_NUMBER})(?: +\S+?){{0,2}} ?\)+", re.IGNORECASE
)
WKT_SHAPE = re.compile(r"(?:srid=\d+;)?((?:multi)?(?:point|linestring|polygon)|geometrycollection)\b", re.IGNORECASE)
GROUPED_THOUSANDS = re.compile(r"-?\d{1,3}(?:[ ,.]\d{3}){2,}")
SMALLEST_METRES = 1000


def by_header(cells: Sequence[str], columns: Columns, *, geometry_first: bool = False) -> tuple[str, Point]:
    """Coordinates win over an address. The label is empty if the row has none."""
    named = {role: cells[column] for role, column in columns.roles.items() if column < len(cells) and cells[column]}
    label = named.get("label", "")
    geometry = _geometry(named["geometry"]) if geometry_first and "geometry" in named else None
    if point := geometry or _coordinates_in(named):
        if not label:
            with suppress(BadInput):
                label = address_text(named)
        return label, point
    if columns.unclear:
        raise BadInput(columns.unclear)
    if columns.owner and columns.foreign and not (PARTS - {"place"}) & named.keys():
        raise BadInput(f"The row has no {columns.owner} address.")
    if label and not (_may_be_a_name(label, columns) or written_point(label)):
        named.pop("name", None)
        del named["label"]
    text = address_text(named) or named.get("lat_lon") or named.get("lon_lat") or named.get("label")
    if not text:
        raise BadInput("The row has neither coordinates nor the name of a place.")
    return label, _point(text)


def _may_be_a_name(label: str, columns: Columns) -> bool:
    """In a table of coordinates, an id or a number says nothing of where a row without them is."""
    has_coordinates = "lat" in columns.roles or "geometry" in columns.roles
    return not has_coordinates or ("name" in columns.roles and any(map(str.isalpha, label)))


def guessed_roles(cells: Sequence[str], delimiter: str) -> dict[str, int]:
    """Without a header, two numbers side by side are lat and lon, and the first other cell is the label."""
    used = [column for column, cell in enumerate(cells) if cell]
    pairs = [
        (lat, lon)
        for lat, lon in pairwise(used)
        if parse_angle(cells[lat], "lat") is not None and parse_angle(cells[lon], "lon") is not None
    ]
    if len(pairs) > 1:
        pairs = [pair for pair in pairs if not any(cells[column].isdigit() for column in pair)]
    if len(pairs) == 1:
        labels = [column for column in used if column not in pairs[0]]
        return dict(zip(("lat", "lon", "label"), (*pairs[0], *labels), strict=False))
    if len(used) == 1:
        return {"place": used[0]}
    # "Rue Basse, Monaco" may be one address, or a label and a town.
    if len(used) == 2 and (isinstance(_point(cells[used[1]]), tuple) or delimiter != ","):
        return {"label": used[0], "place": used[1]}
    raise BadInput(f"It is not clear which cells say where the stop is. {ADD_A_HEADER}")


def _coordinates_in(named: Mapping[str, str]) -> Point | None:
    has_address = any(role in named for role in ("address", "street", "place", "district", "town", "postcode"))
    for lat_role, lon_role in (("found_lat", "found_lon"), ("lat", "lon")):
        lat, lon = named.get(lat_role, ""), named.get(lon_role, "")
        if has_address and all(not cell or cell == "#N/A" or NOTHING.fullmatch(cell) for cell in (lat, lon)):
            continue
        if lat and not lon and parse_angle(lat, "lat") is None:
            return _point(lat)
        if lat or lon:
            return _angles(lat, lon)
    if "geometry" in named and (point := _geometry(named["geometry"], may_be_other=has_address)):
        return point
    for role in ("lon_lat", "lat_lon", "place", "address"):
        if role in named and (point := written_point(named[role], lon_first=role == "lon_lat")):
            return point
        if role in named and role in ("lon_lat", "lat_lon") and has_address and not NOTHING.fullmatch(named[role]):
            raise BadInput(f'"{named[role][:80]}" is not coordinates. Mend the cell, or empty it to use the address.')
    return None


def _point(text: str) -> Point:
    return written_point(text) or text


def written_point(text: str, *, lon_first: bool = False) -> LatLon | None:
    if point := WKT_POINT.fullmatch(text):
        return _degrees(float(point[2]), float(point[1]))
    return parse_coordinates(text, lon_first=lon_first)


def _geometry(text: str, *, may_be_other: bool = False) -> LatLon | None:
    """A column called "Shape" may hold no geometry at all."""
    if WKT_POINT.fullmatch(text):
        return written_point(text)
    if text.upper().endswith(" EMPTY") or NOTHING.fullmatch(text) or (may_be_other and not re.search(r"\d", text)):
        return None
    if (kind := WKT_SHAPE.match(text)) and kind[1].upper() != "POINT":
        import shapely

        if (shape := shapely.from_wkt(text[kind.start(1) :], on_invalid="ignore")) is None:
            raise BadInput(f"The geometry is not a valid {kind[1].upper()}.")
        return _degrees(*inner_points([shape])[0].tolist())
    raise BadInput(f'"{text[:80]}" is not a point. Write it like POINT (7.4156 43.7276), with the longitude first.')


def _angles(lat: str, lon: str) -> LatLon:
    angles = []
    for text, axis, what in ((lat, "lat", "latitude"), (lon, "lon", "longitude")):
        if (angle := parse_angle(text, axis)) is None:
            lost_point = " Has a spreadsheet moved its decimal point?" if GROUPED_THOUSANDS.fullmatch(text) else ""
            raise BadInput(f'"{text[:80]}" is not a {what}.{lost_point}' if text else f"The {what} is missing.")
        angles.append(angle)
    return _degrees(*angles)


def _degrees(lat: float, lon: float) -> LatLon:
    if min(abs(lat), abs(lon)) > 180 and SMALLEST_METRES < max(abs(lat), abs(lon)) < float("inf"):
        raise BadInput(f"x {lon:.10g} and y {lat:.10g} are not degrees, and look like projected metres. {PROJECTED}")
    return checked_coordinates((lat, lon))
