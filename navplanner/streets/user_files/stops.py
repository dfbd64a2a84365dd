"""Read a table of stops, as people and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from navplanner.errors import BadInput
from navplanner.runtime.files import FilePath, readable_file
from navplanner.streets.points import Point, Stop, checked_coordinates, parse_angle, parse_coordinates
from navplanner.streets.user_files.stops_header import Columns, header_score, read_header

MAX_STOPS = 50_000
MAX_FILE_BYTES = 20_000_000
MAX_COLUMNS = 1000
HEADER_WITHIN_ROWS = 20
# The comma is last because the others leave it free for decimals and addresses.
DELIMITERS = "\t;|,"
EXCEL_DELIMITER_LINE = re.compile(r'\A"?sep=."?$', re.MULTILINE)
ADD_A_HEADER = "Add a header row, such as name,lat,lon or name,place."


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_stops(path: FilePath) -> list[Stop]:
    """A stop for each row, which holds coordinates or the name of a place."""
    file = readable_file(path, what="table of stops", max_bytes=MAX_FILE_BYTES)
    try:
        text = EXCEL_DELIMITER_LINE.sub("", file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise BadInput(f'{file} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".') from None
    # A spreadsheet may save a million empty rows below the last stop.
    text = text.rstrip(DELIMITERS + " \n")
    delimiter, header = _layout(file, text)
    rows = list(islice(_rows(file, text, delimiter), MAX_STOPS + HEADER_WITHIN_ROWS + 1))
    columns = None
    if header:
        with _naming(file, header.line):
            columns = read_header(header.cells)
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
    if not rows:
        raise BadInput(f"{file} has no stops.")
    if len(rows) > MAX_STOPS:
        raise BadInput(f"{file} has more than {MAX_STOPS:,} stops, which is the limit.")
    stops = []
    for line, cells in rows:
        with _naming(file, line):
            label, point = _by_header(cells, columns, delimiter) if columns else _by_content(cells, delimiter)
        stops.append(Stop(label or (point if isinstance(point, str) else "{},{}".format(*point)), point, line))
    return stops


@contextmanager
def _naming(file: Path, line: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{file}, line {line}: {error}") from None
    except csv.Error as error:
        raise BadInput(f"{file}, line {line}: This is not CSV ({error}). Is a quotation mark astray?") from None


def _rows(file: Path, text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are neither empty nor comments, without their empty last cells."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for raw in reader:
            if len(raw) > MAX_COLUMNS and any(raw[MAX_COLUMNS:]):
                raise BadInput(f"There are more than {MAX_COLUMNS:,} columns, which is the limit.")
            cells = [cell.strip() for cell in raw[:MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not (len(cells) == 1 and cells[0].startswith("# ")):
                yield Row(line, cells)
            line = reader.line_num + 1
    except (BadInput, csv.Error):
        with _naming(file, line):
            raise


def _layout(file: Path, text: str) -> tuple[str, Row | None]:
    """The delimiter that reveals the best header, and that header; else the one that splits most rows."""
    starts: dict[str, list[Row]] = {delimiter: [] for delimiter in DELIMITERS}
    for delimiter, rows in starts.items():
        with suppress(BadInput):
            rows.extend(islice(_rows(file, text, delimiter), HEADER_WITHIN_ROWS))
    split = {delimiter: sum(len(row.cells) > 1 for row in rows) for delimiter, rows in starts.items()}
    headers = [
        (score, split[delimiter], -row.line, delimiter, row)
        for delimiter, rows in starts.items()
        for row in _possible_headers(rows)
        if (score := header_score(row.cells))
    ]
    if headers:
        return max(headers)[-2:]
    return next((mark for mark in DELIMITERS if 2 * split[mark] >= max(*split.values(), 1)), ","), None


def _possible_headers(rows: list[Row]) -> Iterator[Row]:
    """A title may stand above the header, but stops may not: in a list of names, "Place" is one more."""
    for above, row in enumerate(rows):
        if len(re.findall(r"\d[.,]\d{3}", " ".join(row.cells))) >= 2:
            return
        if len(row.cells) > 1 or above <= 1:
            yield row


def _by_header(cells: list[str], columns: Columns, delimiter: str) -> tuple[str, Point]:
    last = columns.width - 1
    if len(cells) > columns.width:
        if delimiter != "," or last not in (columns.point, columns.lon_lat) or columns.lat is not None:
            raise BadInput(
                f"The row has {len(cells)} cells and the header {columns.width}. "
                f"Put quotation marks around any cell that holds {delimiter!r}."
            )
        cells = [*cells[:last], ", ".join(cells[last:])]
    label, lat, lon, point, lon_lat = (
        cells[column] if column is not None and column < len(cells) else "" for column in columns[1:]
    )
    if lat and not lon and parse_angle(lat, "lat") is None:
        return label, _point(lat)
    if lat or lon:
        return label or point, _coordinates(lat, lon)
    if lon_lat:
        return label, parse_coordinates(lon_lat, lon_first=True) or lon_lat
    if not (point or label):
        raise BadInput("The row has neither coordinates nor the name of a place.")
    return label, _point(point or label)


def _by_content(cells: list[str], delimiter: str) -> tuple[str, Point]:
    """Without a header, two numbers side by side are lat and lon, and the first other cell is the label."""
    cells = [cell for cell in cells if cell]
    pairs = [
        start
        for start in range(len(cells) - 1)
        if parse_angle(cells[start], "lat") is not None and parse_angle(cells[start + 1], "lon") is not None
    ]
    if len(pairs) > 1:
        pairs = [start for start in pairs if not (cells[start].isdigit() or cells[start + 1].isdigit())]
    if len(pairs) == 1:
        lat, lon = cells.pop(pairs[0]), cells.pop(pairs[0])
        return next(iter(cells), ""), _coordinates(lat, lon)
    if len(cells) == 1:
        return "", _point(cells[0])
    # "Rue Basse, Monaco" may be one address, or a label and a town.
    if len(cells) == 2 and (isinstance(point := _point(cells[1]), tuple) or delimiter != ","):
        return cells[0], point
    raise BadInput(f"It is not clear which cells say where the stop is. {ADD_A_HEADER}")


def _point(text: str) -> Point:
    return parse_coordinates(text) or text


def _coordinates(lat: str, lon: str) -> Point:
    angles = parse_angle(lat, "lat"), parse_angle(lon, "lon")
    for text, angle, what in zip((lat, lon), angles, ("latitude", "longitude"), strict=True):
        if angle is None:
            raise BadInput(f'"{text[:80]}" is not a {what}.' if text else f"The {what} is missing.")
    return checked_coordinates(angles)
