"""Read closures from GeoJSON, and live speeds from CSV."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from navplanner.errors import BadInput
from navplanner.runtime.files import FilePath, readable_file
from navplanner.streets.changes import MAX_SPEED_KMH, Changes
from navplanner.streets.user_files.stops import DELIMITERS, MAX_FILE_BYTES

KMH_PER_MPH = 1.609344
WAY = re.compile(r"(?:way/|w)?(-?[0-9]{1,18})(?:[.,]0+)?", re.IGNORECASE)
SPEED = re.compile(r"([0-9]+(?:[.,][0-9]+)?(?:e[-+]?[0-9]+)?)\s*(km/?h|kph|mph)?", re.IGNORECASE)
WAY_TITLE = re.compile(r"(?=\w)(?:osm)?[ _]?(?:way)?[ _]?(?:id)?", re.IGNORECASE)
SPEED_TITLE = re.compile(r".*(?:speed|km[/_]?h|kph|mph).*", re.IGNORECASE)


class Columns(NamedTuple):
    width: int = 2
    way: int = 0
    speed: int = 1
    unit: str = "km/h"


def read_areas(path: FilePath) -> tuple[Any, ...]:
    """The polygons in a GeoJSON file."""
    file = readable_file(path, what="GeoJSON file", max_bytes=MAX_FILE_BYTES)
    try:
        areas = Changes().avoiding([json.loads(file.read_bytes())], (), ()).areas
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{file} is not GeoJSON: {error}.") from None
    if not areas:
        raise BadInput(f"{file} holds no polygon.")
    return areas


def read_speeds(path: FilePath) -> dict[int, float]:
    """{OSM way id: km/h} from a table that has these two columns."""
    file = readable_file(path, what="table of speeds", max_bytes=MAX_FILE_BYTES)
    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise BadInput(f'{file} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".') from None
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in line for line in lines if line[:1] != "#"))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    speeds: dict[int, float] = {}
    try:
        for way, kmh in _speeds(reader):
            if speeds.setdefault(way, kmh) != kmh:
                raise BadInput(f"Way {way} already has another speed.")
    except (BadInput, csv.Error) as error:
        raise BadInput(f"{file}, line {reader.line_num}: {error}") from None
    if not speeds:
        raise BadInput(f"{file} has no speeds. It needs the columns way and speed_kmh.")
    return speeds


def _speeds(rows: Iterable[list[str]]) -> Iterator[tuple[int, float]]:
    columns = None
    for row in rows:
        cells = [cell.strip() for cell in row]
        if not any(cells) or cells[0].startswith("# "):
            continue
        if header := _header(cells):
            columns = header
        elif columns or any(WAY.fullmatch(cell) or SPEED.fullmatch(cell) for cell in cells):  # else a title
            columns = columns or Columns()
            yield _way_and_speed(cells, columns)


def _header(cells: list[str]) -> Columns | None:
    ways = [column for column, title in enumerate(cells) if WAY_TITLE.fullmatch(title)]
    speeds = [column for column, title in enumerate(cells) if SPEED_TITLE.fullmatch(title)]
    if not (ways and speeds):
        return None
    if len(ways) > 1 or len(speeds) > 1:
        raise BadInput("Several columns could give the way or the speed. Keep one of each.")
    return Columns(len(cells), ways[0], speeds[0], cells[speeds[0]])


def _way_and_speed(cells: list[str], columns: Columns) -> tuple[int, float]:
    if any(cells[columns.width :]) or len(cells) <= max(columns.way, columns.speed):
        raise BadInput(f"The row has {len(cells)} cells, not {columns.width}. Use the header way,speed_kmh.")
    if not (way := WAY.fullmatch(cells[columns.way])):
        raise BadInput(f'"{cells[columns.way][:80]}" is not an OSM way id.')
    if speed := SPEED.fullmatch(cells[columns.speed]):
        unit = KMH_PER_MPH if "mph" in (speed[2] or columns.unit).lower() else 1
        if (kmh := unit * float(speed[1].replace(",", "."))) <= MAX_SPEED_KMH:
            return int(way[1]), kmh
    raise BadInput(f'"{cells[columns.speed][:80]}" is not a speed from 0 (closed) to {MAX_SPEED_KMH} km/h.')
