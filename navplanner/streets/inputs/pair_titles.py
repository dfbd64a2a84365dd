"""Tell the origin's columns from the destination's, in a table that has both in each row."""

import re

from navplanner.errors import BadInput
from navplanner.streets.inputs.stop_address import AREA_PARTS
from navplanner.streets.inputs.stop_titles import CAMEL_HUMP, meaning
from navplanner.streets.inputs.stops_header import header_score

SIDES = (
    "origin|orig|from|start|source|src|pick ?up|home|o|von|départ|origen|origem|起点",
    "destination|dest|dst|to|end|target|drop ?off|work|d|nach|ziel|arrivée|destino|终点",
)
ANGLE = "lat|latitude|lon|lng|long|longitude|x|y"
PATTERNS = [
    re.compile(rf"(?:{side})(?: (.+)|({ANGLE})|)|(.+) (?:{side})|({ANGLE}) ?{number}")
    for number, side in enumerate(SIDES, 1)
]


def pair_header_score(cells: list[str]) -> int:
    return min(header_score(titles) for titles in _split(cells))


def side_titles(cells: list[str], source: object) -> list[list[str]]:
    """For the origin and the destination: the header as a table of stops would have it, blank for other columns."""
    if not pair_header_score(cells):
        raise BadInput(
            f"{source} does not have both ends of a route in each row. Give it columns such as from_lat, from_lon, "
            "to_lat and to_lon, or origin and destination. Or else give the destinations in a second file."
        )
    return _split(cells)


def _split(cells: list[str]) -> list[list[str]]:
    """A town or a postcode that is nobody's in particular is that of both."""
    words = [" ".join(re.split(r"[\W_]+", CAMEL_HUMP.sub(" ", cell[:80]).lower())).strip() for cell in cells]
    found = [[pattern.fullmatch(title) for title in words] for pattern in PATTERNS]
    sides = []
    for matches in found:
        titles = [next(filter(None, match.groups()), "place") if match else "" for match in matches]
        titles = [title if meaning(title) else "" for title in titles]
        roles = {known.role for known in map(meaning, titles) if known}
        for column, cell in enumerate(cells):
            known = None if any(each[column] for each in found) else meaning(cell)
            if known and known.role in AREA_PARTS and known.role not in roles and roles - {"id", "name"}:
                titles[column] = cell
        sides.append(titles)
    return sides
