"""Results as CSV. Text stays text: no cell can be taken for a formula."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from io import StringIO
from itertools import accumulate
from typing import Any

import numpy as np
import orjson

from navplanner.errors import BadInput, choose
from navplanner.render.results import kind_of
from navplanner.render.text.comparison_table import comparison_json
from navplanner.render.text.plain import printable
from navplanner.support.arrays import Floats
from navplanner.support.local_time import iso

FORMULA_STARTS = ("=", "+", "-", "@")
# Numbers, coordinates, phone numbers and dashes in the user's own columns, which can call no function.
HARMLESS = re.compile(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?(?:[,;]? ?-?\d+\.\d+)?|\+\d[\d ()./-]{6,}|-+")
QUANTITIES = {name: name for name in ("duration_s", "distance_m", "cost")}
Row = dict[str, Any]


def results_csv(results: Sequence[Any], *, language: str, units: str, quantity: str) -> Iterable[str]:
    kinds = {kind_of(result) for result in results}
    if kinds == {"route"}:
        rows = _step_rows(results, language, units)
    elif kinds == {"place"}:
        rows = [asdict(place) for place in results]
    elif len(results) > 1:
        raise BadInput("A CSV file holds one table: some routes, some places or one other result.")
    elif kinds == {"sheet"}:
        return sheet_csv(results[0])
    elif kinds == {"traffic"}:
        columns = results[0].columns()
        return map(_line, [columns, *zip(*columns.values(), strict=True)])
    elif kinds == {"matrix"}:
        return matrix_csv(results[0], quantity)
    elif kinds == {"trip"}:
        return _trip_csv(results[0])
    else:
        rows = comparison_json(results[0])["trials"]
    return [_line(rows[0]), *(_line(row.values()) for row in rows)]


def matrix_csv(matrix: Any, quantity: str = "duration_s") -> Iterator[str]:
    """Line by line: a row for each origin, to one decimal, and an empty cell where there is no route."""
    table, places = matrix_cells(matrix, quantity)
    yield _line([quantity, *matrix.destinations])
    for label, row in zip(matrix.origins, table, strict=True):
        yield f"{_line([label])[:-1]}{decimal_cells(row, places)}\n"


def matrix_cells(matrix: Any, quantity: str) -> tuple[Floats, int]:
    """Its table, and how many decimals are worth saving. Costs have any scale."""
    return getattr(matrix, choose("quantity", quantity, QUANTITIES)), 6 if quantity == "cost" else 1


def sheet_csv(sheet: Any) -> list[str]:
    return [_as_csv(map(own_cell, row) for row in [sheet.titles, *sheet.values()])]


def _as_csv(rows: Iterable[Iterable[Any]]) -> str:
    """Of cells that are safe already."""
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def own_cell(cell: Any) -> Any:
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    return cell if isinstance(cell, str) and len(cell) < 50 and HARMLESS.fullmatch(cell) else _defused(cell)


def rounded(row: Floats, places: int) -> Floats:
    return np.floor(np.abs(row) * 10**places + 0.5) / 10**places


def decimal_cells(row: Floats, places: int = 1) -> str:
    """A comma before each number. Python's own formatting would take far longer than finding them."""
    listed = orjson.dumps(rounded(row, places), option=orjson.OPT_SERIALIZE_NUMPY).decode()[1:-1]
    return listed and "," + listed.replace("null", "")


def _step_rows(routes: Sequence[Any], language: str, units: str) -> list[Row]:
    is_timed = any(route.depart for route in routes)
    return [
        {"route": route_number, "step": number, "instruction": step.instruction}
        | _measured(step.location, step.distance_m, step.duration_s)
        | ({"depart": route.depart and iso(route.depart, at_s)} if is_timed else {})
        for route_number, route in enumerate(routes, 1)
        for number, (step, at_s) in enumerate(_steps_with_starts(route, language, units), 1)
    ]


def _steps_with_starts(route: Any, language: str, units: str) -> Iterator[tuple[Any, float]]:
    """A leg may start later than the one before it ends."""
    legs, at_s = iter(route.parts), 0.0
    for step in route.directions(language=language, units=units):
        at_s = next(legs).start_s - route.parts[0].start_s if step.kind == "depart" else at_s
        yield step, at_s
        at_s += step.duration_s


def _trip_csv(trip: Any) -> list[str]:
    """Distance and time count from the start. A place is saved at its doorstep, so it reads back as the same stop."""
    from navplanner.streets.inputs.given_columns import beside

    route = trip.route
    metres = accumulate((leg.distance_m for leg in route.legs), initial=0.0)
    seconds = accumulate((leg.duration_s for leg in route.legs), initial=0.0)
    rows = [
        {"stop": number, "name": stop.label} | _measured(stop.point, at_m, at_s)
        for number, (stop, at_m, at_s) in enumerate(
            zip(route.requests, metres, seconds, strict=True), route.stop_numbers[0]
        )
    ]
    results = {title: [row[title] for row in rows] for title in rows[0]}
    if route.depart:
        results["arrive"] = list(map(iso, [route.depart, *(leg.arrive for leg in route.legs)]))
    columns = beside(results, trip.columns, [*trip.order, *trip.order[:1] * trip.round_trip])
    cells = (map(_defused if title in results else _given_cell, column) for title, column in columns.items())
    return [_as_csv([map(_defused, columns), *zip(*cells, strict=True)])]


def _given_cell(cell: Any) -> Any:
    from navplanner.streets.inputs.table_rows import cell_text

    return own_cell(cell if isinstance(cell, str) else cell_text(cell))


def _measured(point: Sequence[float], metres: float, seconds: float) -> Row:
    lat, lon = point
    return {"lat": round(lat, 7), "lon": round(lon, 7), "distance_m": round(metres, 1), "duration_s": round(seconds, 1)}


def _line(cells: Iterable[Any]) -> str:
    return _as_csv([map(_defused, cells)])


def _defused(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
