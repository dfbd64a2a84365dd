"""Read closures from GeoJSON, and live speeds from a table."""

import logging
import re
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from navplanner.errors import BadInput
from navplanner.streets.inputs.changes import MAX_SPEED_KMH
from navplanner.streets.inputs.closed_areas import polygons_of
from navplanner.streets.inputs.speed_units import is_speed_title, kmh_per, unit_mentioned, unit_of_title
from navplanner.streets.inputs.table import MAX_FILE_BYTES, Table, read_table
from navplanner.streets.inputs.table_geojson import parse_geojson
from navplanner.support.files import FilePath, readable_file

MAX_SPEEDS = 2_000_000
WAY = re.compile(r"(?:way/|w)?(-?[0-9]{1,18})(?:[.,]0+)?", re.IGNORECASE)
SPEED = re.compile(r"([0-9]+(?:[.,][0-9]+)?(?:e[-+]?[0-9]+)?)\s*([^\W\d].*)?", re.IGNORECASE)
WAY_TITLE = re.compile(r"(?:# )?(?=\w)(?:osm)?[ _-]?(?:way)?[ _-]?(?:id)?", re.IGNORECASE)
TRAFFIC_SELECTORS = ("days", "hour")
UNIT_TITLE = re.compile(
    r"(?:speed[ _]?)?(?:units?|uom)(?: of \w+)?|einheit|unité|unidade?|unità|eenheid|единица|单位", re.IGNORECASE
)


class Columns(NamedTuple):
    width: int = 2
    way: int = 0
    speed: int = 1
    unit: int | None = None
    title_unit_kmh: float | None = None


def read_areas(path: FilePath) -> tuple[Any, ...]:
    """The polygons in a GeoJSON file."""
    file = readable_file(path, what="GeoJSON file", max_bytes=MAX_FILE_BYTES)
    data = parse_geojson(file, file.read_bytes())
    try:
        areas = tuple(polygons_of(data))
    except (BadInput, RecursionError) as error:
        raise BadInput(f"{file}: {error}") from None
    if not areas:
        raise BadInput(f"{file} holds no polygon.")
    return areas


def read_speeds(path: FilePath, *, encoding: str | None = None, sheet: str | None = None) -> dict[int, float]:
    """{OSM way id: km/h} from a table that has these two columns."""
    table = read_table(
        path, of="speeds", header_score=_header_score, max_rows=MAX_SPEEDS, encoding=encoding, sheet=sheet
    )
    columns, speeds = table.read_header(_columns), dict[int, float]()
    table.read_header(lambda header: _check_not_traffic(table, header))
    if not columns:
        table, columns = _without_titles(table)
    if columns.unit is None and columns.title_unit_kmh is None:
        table.read_rows(refuse_other_unit, [row for row, _ in table.skipped])

    def add(cells: list[str]) -> None:
        if table.delimiter and any(cells[columns.width :]):
            raise BadInput(f"The row has {len(cells)} cells, not {columns.width}. Use the header way,speed_kmh.")
        way, kmh = _way_and_speed([*cells, *[""] * (columns.width - len(cells))], columns)
        if speeds.setdefault(way, kmh) != kmh:
            raise BadInput(f"Way {way} already has another speed.")

    table.read_rows(add)
    if not speeds:
        raise BadInput(f"{table.file} has no speeds. It needs the columns way and speed_kmh.")
    return speeds


def _check_not_traffic(table: Table, header: list[str]) -> None:
    """A live feed may only record its hour, so that is no reason to refuse it."""
    titles, advice = [cell.lower() for cell in header], "For speeds by hour, use --traffic or read_traffic."
    if "slowdown" in titles:
        raise BadInput(f"This is a file of traffic. {advice}")
    if unused := " and ".join(title for title in TRAFFIC_SELECTORS if title in titles):
        message = "%s: Live speeds hold at all times and in both directions, whatever is under %s. %s"
        logging.getLogger("navplanner").warning(message, table.file, unused, advice)


def _titled(cells: list[str]) -> tuple[list[int], list[int], list[int]]:
    """The columns that could give the way, the speed and its unit."""
    ways, units = ([at for at, cell in enumerate(cells) if title.fullmatch(cell)] for title in (WAY_TITLE, UNIT_TITLE))
    return ways, [at for at, cell in enumerate(cells) if at not in units and is_speed_title(cell[:200])], units


def _header_score(cells: list[str]) -> int:
    return 2 * all(_titled(cells)[:2])


def _columns(header: list[str]) -> Columns:
    ways, speeds, units = _titled(header)
    if len(ways) != 1 or len(speeds) != 1 or len(units) > 1:
        several = "Several columns could give the way, the speed or its unit. Keep one of each."
        raise BadInput(several if ways and speeds else "It needs the columns way and speed_kmh.")
    return Columns(len(header), ways[0], speeds[0], next(iter(units), None), unit_of_title(header[speeds[0]]))


def _without_titles(table: Table) -> tuple[Table, Columns]:
    """The last row of words above the numbers is a header of unknown titles, which may still name a unit."""
    titles = list(
        takewhile(lambda row: not any(WAY.fullmatch(cell) or SPEED.match(cell) for cell in row.cells), table.rows)
    )
    skipped = [(row, "a title") for row in titles]
    table.say_skipped(skipped)
    units = table.read_rows(lambda cells: unit_of_title(cells[1]) if len(cells) == 2 else None, titles[-1:])
    table = replace(table, rows=table.rows[len(titles) :], skipped=[*table.skipped, *skipped])
    if not table.delimiter:
        table.read_rows(_refuse_third_cell)
    return table, Columns(title_unit_kmh=next(iter(units), None))


def _refuse_third_cell(cells: list[str]) -> None:
    if len(cells) > 2:
        raise BadInput("It is not clear which cells are the way and the speed. Use the header way,speed_kmh.")


def refuse_other_unit(cells: list[str]) -> None:
    if unit_mentioned(" ".join(cells)) not in (None, 1):
        raise BadInput("This names a unit, and the column does not. Call the column speed_mph or speed_kmh, say.")


def _way_and_speed(cells: list[str], columns: Columns) -> tuple[int, float]:
    if not (way := WAY.fullmatch(cells[columns.way])):
        raise BadInput(f'"{cells[columns.way][:80]}" is not an OSM way id.')
    unit = None if columns.unit is None else cells[columns.unit]
    return int(way[1]), read_speed(cells[columns.speed], columns.title_unit_kmh, unit)


def read_speed(cell: str, title_unit_kmh: float | None, unit: str | None) -> float:
    """In km/h. `unit` is the cell in the column of units, if there is one."""
    if speed := SPEED.fullmatch(cell):
        number = float(speed[1].replace(",", "."))
        if (kmh := number and number * _unit_kmh(speed[2], title_unit_kmh, unit)) <= MAX_SPEED_KMH:
            return kmh
    raise BadInput(f'"{cell[:80]}" is not a speed from 0 (closed) to {MAX_SPEED_KMH} km/h.')


def _unit_kmh(beside_number: str | None, title_unit_kmh: float | None, unit: str | None) -> float:
    """A unit beside the number overrules the title. One in a column of units must agree with whichever holds."""
    said = kmh_per(beside_number) if beside_number else title_unit_kmh
    if unit is None:
        return said or 1.0
    if not unit:
        if said is None:
            raise BadInput("The unit is missing.")
        return said
    if said not in (None, kmh_per(unit)):
        raise BadInput(f'The unit "{unit}" is not that of the speed or of its title. Keep one.')
    return kmh_per(unit)
