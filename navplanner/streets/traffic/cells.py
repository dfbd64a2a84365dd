"""The cells of a traffic file, to and from the fields of a rule. A spreadsheet alters none that is written."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.traffic.rules import (
    ANY_ID,
    DAYS,
    DIRECTIONS,
    EVERY_DAY,
    JUNCTIONS,
    LONGEST_NAME,
    MAX_ZOOM,
    MIN_ZOOM,
    QUANTITIES,
    VERSION,
    Rules,
)

DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY_GROUPS = {"weekday": "mo-fr", "workday": "mo-fr", "weekend": "sa-su", "all": "mo-su", "daily": "mo-su"}
OTHER_DIRECTIONS = {"both": "", "fwd": "forward", "bwd": "backward", "reverse": "backward"}
DASH = re.compile(r"\s*(?:[-–—]|\bto\b)\s*")
CLOCK = re.compile(r"(\d\d?)(?:[:.,h]0{0,2}(?::00)?)?\s*(?:([ap])\.?m\.?)?")
OSM_ID = re.compile(r"(?:(way|node)/|([wn]))?(-?[0-9]{1,18})(?:[.,]0+)?")
TILE = re.compile(r"([0-9]{1,2})/([0-9]{1,7})/([0-9]{1,7})")
NUMBER = re.compile(r"\+?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?")
LIMITS = {"delay_s": (0, 3600)} | dict.fromkeys(("slowdown", "delay_slowdown", "turn_slowdown"), (0.01, 100))


def written_columns(rules: Rules) -> dict[str, list[Any]]:
    where = rules["where"]

    def each(text: Callable[..., Any], *fields: np.ndarray) -> list[Any]:
        return [text(*values) for values in zip(*(field.tolist() for field in fields), strict=True)]

    def name(encoded: bytes) -> str | None:
        return encoded.decode(errors="ignore") or None

    def osm_id(number: int) -> int | None:
        return None if number == ANY_ID else number

    days = [_days_text(bits) for bits in range(EVERY_DAY + 1)]
    return {
        "version": [VERSION] * len(rules),
        "mode": each(name, rules["mode"]),
        "way": each(osm_id, where["way"]),
        "direction": each(lambda number: DIRECTIONS[number] or None, where["direction"]),
        "node": each(osm_id, where["node"]),
        "highway": each(name, where["highway"]),
        "junction": each(lambda number: JUNCTIONS[number] or None, where["junction"]),
        "tile": each(lambda z, xy: f"{z}/{xy >> 32}/{xy & 0xFFFFFFFF}" if z else None, where["zoom"], where["tile"]),
        "days": each(days.__getitem__, rules["days"]),
        "hour": each(_hours_text, rules["hour"], rules["hours"]),
        **{title: each(lambda value: value if value == value else None, rules[title]) for title in QUANTITIES},
    }


def _days_text(bits: int) -> str | None:
    runs = [run.span() for run in re.finditer("1+", f"{bits:07b}"[::-1])]
    text = " ".join(DAYS[first] + f"-{DAYS[stop - 1]}" * (stop > first + 1) for first, stop in runs)
    return None if bits == EVERY_DAY else text


def _hours_text(hour: int, hours: int) -> str | None:
    """A spreadsheet would take 7-10 for a date."""
    if hours == 1:
        return str(hour)
    return None if (hour, hours) == (0, 24) else f"{hour:02}:00-{(hour + hours - 1) % 24 + 1:02}:00"


def read_days(cell: str) -> int:
    bits = 0
    for part in re.findall(r"[^\s,;/+&]+", DASH.sub("-", cell.lower())) or ["all"]:
        ends = DAY_GROUPS.get(part.removesuffix("s"), part).split("-")
        days = [day for end in ends for day, name in enumerate(DAY_NAMES) if end[1:] and f"{name}s".startswith(end)]
        if len(days) != len(ends) or len(days) > 2:
            numbers = " Feeds number them in different ways." * part[0].isdigit()
            raise BadInput(f'"{cell[:80]}" are no days.{numbers} Write such as Mo, Mo-Fr or Sa Su.')
        for step in range((days[-1] - days[0]) % len(DAYS) + 1):
            bits |= 1 << (days[0] + step) % len(DAYS)
    return bits


def read_hours(cell: str) -> tuple[int, int]:
    """The first, and how many."""
    match [_clock_hour(end) for end in DASH.split(cell.lower() or "0-24")]:
        case [int(hour)] if hour < 24:
            return hour, 1
        case [int(hour), int(end)] if hour < 24 and hour != end:
            return hour, (end - hour - 1) % 24 + 1
    raise BadInput(f'"{cell[:80]}" is not a whole hour from 0 to 23, or a span of them such as 07:00-10:00.')


def _clock_hour(text: str) -> int | None:
    if not (clock := CLOCK.fullmatch(text)) or int(clock[1]) > (12 if clock[2] else 24):
        return None
    return int(clock[1]) % 12 + 12 * (clock[2] == "p") if clock[2] else int(clock[1])


def read_id(kind: str, cell: str) -> int:
    if not cell:
        return ANY_ID
    if not ((found := OSM_ID.fullmatch(cell.lower())) and kind.startswith(found[1] or found[2] or "")):
        rounded = " Has a spreadsheet rounded it?" * ("e+" in cell.lower())
        raise BadInput(f'"{cell[:80]}" is not an OSM {kind} id.{rounded}')
    return int(found[3])


def read_direction(cell: str) -> int:
    if (direction := OTHER_DIRECTIONS.get(cell.lower(), cell.lower())) not in DIRECTIONS:
        raise BadInput(f'"{cell[:80]}" is no direction. Write forward (as the way is drawn), backward or both.')
    return DIRECTIONS.index(direction)


def read_junction(cell: str) -> int:
    if cell.lower() not in JUNCTIONS:
        raise BadInput(f'"{cell[:80]}" is no kind of junction. Choose from: {", ".join(JUNCTIONS[1:])}.')
    return JUNCTIONS.index(cell.lower())


def read_name(cell: str) -> bytes:
    return cell.lower().encode()[:LONGEST_NAME]


def read_tile(cell: str) -> tuple[int, int]:
    """The zoom, and x << 32 | y."""
    if not cell:
        return 0, 0
    zoom, x, y = map(int, found.groups()) if (found := TILE.fullmatch(cell)) else (0, 0, 0)
    if not (MIN_ZOOM <= zoom <= MAX_ZOOM and max(x, y) < 2**zoom):
        raise BadInput(f'"{cell[:80]}" is no tile. Write zoom/x/y, with a zoom from {MIN_ZOOM} to {MAX_ZOOM}.')
    return zoom, x << 32 | y


def read_quantity(title: str, cell: str) -> float:
    if not cell:
        return np.nan
    (least, most), text = LIMITS[title], cell.lower().removesuffix("s" * (title == "delay_s")).strip()
    if not (NUMBER.fullmatch(text) and least <= (value := float(text.replace(",", "."))) <= most):
        raise BadInput(f'"{cell[:80]}" is not a {title} from {least} to {most}.')
    return value
