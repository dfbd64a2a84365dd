"""Check a whole sheet of stops: what each row was taken to mean, or why it cannot be used."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from navplanner.errors import NavError
from navplanner.streets.inputs.earlier_result import record
from navplanner.streets.inputs.own_columns import OwnColumns
from navplanner.streets.inputs.precision import BY_HAND, FROM_COORDINATES, precision_of
from navplanner.streets.inputs.stop import Point, Stop
from navplanner.streets.inputs.stops import StopTable
from navplanner.streets.inputs.unread_columns import check_unread
from navplanner.streets.inputs.waypoints import Request, SnapRule
from navplanner.streets.queries.features import collection
from navplanner.streets.scenario import Scenario
from navplanner.support.coordinates import LatLon

if TYPE_CHECKING:
    from navplanner.streets.places.place import Place


@dataclass(frozen=True, slots=True)
class LocatedRow:
    """It has either a `point` and its `precision`, or a `problem`."""

    line: int
    cells: tuple[Any, ...]
    """The user's own."""
    stop: Stop | None
    """What the row asks for, if it can be read."""
    place: "Place | None" = None
    point: LatLon | None = None
    precision: str | None = None
    """One of "exact", "interpolated", "street", "postcode", "town", "coordinates", or "manual"."""
    problem: str | None = None
    asked: Point | None = None
    """By the user's own cells, even where a point was typed in."""

    @property
    def found_cells(self) -> tuple[Any, ...]:
        place = self.place
        name, kind, town, note = (place.name, place.kind, place.town, place.note) if place else (None,) * 4
        lat, lon = self.point or (None, None)
        return name, kind, town, self.precision, note, lat, lon, record(self.asked, self.point) or None, self.problem


@dataclass(frozen=True, repr=False)
class LocatedSheet:
    """A table with what was found for each row. `save` writes it as .csv, .xlsx or .geojson."""

    result_kind = "sheet"
    file: Path
    titles: tuple[str, ...]
    """The user's own, then those added."""
    rows: tuple[LocatedRow, ...]
    is_from_text: bool
    """Whether even the user's numbers are strings."""

    @property
    def failed(self) -> list[LocatedRow]:
        return [row for row in self.rows if row.problem]

    @property
    def precisions(self) -> Counter[str]:
        """How many rows were found with each."""
        return Counter(row.precision for row in self.rows if row.precision)

    def values(self) -> Iterator[tuple[Any, ...]]:
        """Of each row, under `titles`."""
        return ((*row.cells, *row.found_cells) for row in self.rows)

    def to_frame(self) -> Any:
        """A pandas DataFrame of the same columns."""
        import pandas as pd

        return pd.DataFrame(self.values(), columns=self.titles)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A row that was not found has no geometry."""
        keys: dict[str, None] = {}
        for key in self.titles:
            while key in keys:
                key += "_"
            keys[key] = None
        return collection(
            {
                "type": "Feature",
                "geometry": row.point and {"type": "Point", "coordinates": row.point[::-1]},
                "properties": dict(zip(keys, map(_as_json, values), strict=True)),
            }
            for row, values in zip(self.rows, self.values(), strict=True)
        )

    def __repr__(self) -> str:
        return f"LocatedSheet({self.file.name!r}, {len(self.rows):,} rows, {len(self.failed):,} failed)"


def locate_rows(scenario: Scenario, stops: StopTable, rule: SnapRule) -> LocatedSheet:
    own = OwnColumns(stops.table)

    @cache
    def find(point: Point) -> Request | str:
        try:
            request = scenario.locator.request(point, rule)
            scenario.locator.nearest(request)
        except NavError as error:
            return _one_line(error)
        return request

    rows, readable = [], []
    for row in stops.table.rows:
        try:
            reading = stops.reading(row.cells)
            stop = Stop(*stops.label_and_point(reading.cells if reading.is_by_hand else reading.own), row.line)
        except NavError as error:
            rows.append(LocatedRow(row.line, own.values(row), None, problem=_one_line(error)))
        else:
            readable.append((row, reading, stop))
    unread = stops.review([(row, reading, stop.point) for row, reading, stop in readable])
    check_unread(unread, lambda: scenario.prepared.places)

    for row, reading, stop in readable:
        asked = stops.asked_for(reading) if reading.is_by_hand else stop.point
        located = partial(LocatedRow, row.line, own.values(own.with_own_geometry(row, reading.own)), stop, asked=asked)
        if isinstance(found := find(stop.point), str):
            rows.append(located(problem=found))
        elif place := found.place:
            rows.append(located(place, (round(place.lat, 7), round(place.lon, 7)), precision_of(place)))
        else:
            rows.append(located(None, found.point, BY_HAND if reading.is_by_hand else FROM_COORDINATES))
    rows.sort(key=lambda row: row.line)
    titles = *own.titles, *own.found_titles
    return LocatedSheet(stops.table.file.absolute(), titles, tuple(rows), stops.table.format == "text")


def _one_line(error: NavError) -> str:
    first, *listed = map(str.strip, str(error).splitlines())
    return f"{first} {'; '.join(listed)}".rstrip()


def _as_json(value: Any) -> Any:
    if isinstance(value, float):
        return int(value) if value.is_integer() else value if abs(value) < float("inf") else None
    return value if isinstance(value, str | int | list | dict | None) else str(value)
