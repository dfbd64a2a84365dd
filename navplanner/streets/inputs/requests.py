"""Find and snap all the rows of a table, and report the bad ones together."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from navplanner.errors import MAX_PROBLEMS_LISTED, BadInput, NavError, OffMap, all_at_once, choose
from navplanner.phrase import Phrase, joined
from navplanner.streets.inputs.locator import Locator, describe_metres
from navplanner.streets.inputs.point_table import PointTable
from navplanner.streets.inputs.stop import Stop
from navplanner.streets.inputs.waypoints import MOST_NOTES, Request, place_notes
from navplanner.streets.routing.candidates import Candidates
from navplanner.streets.routing.snap import NO_STREET, SnapRule, Snaps
from navplanner.support.arrays import Floats, Longs
from navplanner.support.geodesy import haversine_m
from navplanner.support.progress import Tally

KEEPS_BAD_ROWS = {"raise": False, "coerce": True}
COERCE_ADVICE = Phrase(
    'To get an empty row and a reason for each instead, add --keep-going (in Python, errors="coerce").'
)
LOOKUP_WORK = 100
"""Looking a name up takes about as long as routing this many rows."""
MOST_EXPLAINED = 1000


class Requests(Sequence[Request]):
    """Plain coordinates stay in their array until one is wanted. `role` is what to call a row, such as "Origin".

    Attributes:
        lat_lon: The points to snap, and NaN for a row that cannot be read.
        problems: By row. Snapping adds those that are off the map.
    """

    def __init__(
        self, locator: Locator, table: PointTable, rule: SnapRule, role: str, tally: Tally | None = None
    ) -> None:
        self.table, self.rule, self.role = table, rule, role
        self.lat_lon = table.lat_lon.copy() if table.others else table.lat_lon
        self.problems, self._resolved = dict[int, NavError](), dict[int, Request]()
        locator.check_columns(table)
        for row, point in table.others.items():
            try:
                if isinstance(point, NavError):
                    raise BadInput(str(point))
                self._resolved[row] = locator.request(point, rule)
            except NavError as error:
                error.args = error.args if isinstance(point, Stop) else (f"{self._name(row)}: {error}",)
                self.problems[row] = error.with_traceback(None)
            if tally:
                tally.add(LOOKUP_WORK)
        if self._resolved:
            self.lat_lon[list(self._resolved)] = [request.point for request in self._resolved.values()]

    def __len__(self) -> int:
        return len(self.lat_lon)

    def __iter__(self) -> Iterator[Request]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, row: Any) -> Any:
        row, table = range(len(self))[row], self.table
        request = self._resolved.get(row) or Request(tuple(self.lat_lon[row].tolist()), rule=self.rule)
        label = table.label(row) or ("" if row in self._resolved else str(getattr(table.others.get(row), "label", "")))
        if request.stop or not label:
            return request
        return request._replace(stop=Stop(label, request.point, table.lines[row] if table.lines else 0))

    @property
    def named(self) -> list[Request]:
        """Those that were looked up."""
        return [self[row] for row, request in self._resolved.items() if request.place]

    def labels(self) -> tuple[str, ...]:
        """Ids where there are any. A stop's own label also marks an approximate place."""
        table = self.table
        if table.has_own_ids or table.ids is not None:
            return tuple(map(str, table.keys))
        return tuple(request.label for request in self)

    def notes(self) -> tuple[str, ...]:
        """How the places that were found differ from those that were asked for, and which rows are bad."""
        bad = [str(self.problems[row]) for row in sorted(self.problems)[:MOST_NOTES]]
        more = [Phrase("{} more rows are bad.", len(self.problems) - MOST_NOTES)] * (len(self.problems) > MOST_NOTES)
        return *place_notes(self.named), *bad, *more

    def row_notes(self) -> dict[int, str]:
        return {row: each.place.note for row, each in self._resolved.items() if each.place and each.place.note}

    def good_rows(self) -> Longs:
        return np.delete(np.arange(len(self)), list(self.problems))

    def moved_m(self, snaps: Snaps, rows: slice | Longs = slice(None)) -> Floats:
        """From what these rows ask for to their snaps, and NaN where there is none."""
        lat, lon = self.requested[rows].T
        return np.where(snaps["street"] == NO_STREET, np.nan, haversine_m(lat, lon, snaps["lat"], snaps["lon"]))

    @cached_property
    def requested(self) -> Floats:
        """Places themselves, and not their doorsteps."""
        lat_lon = self.lat_lon.copy() if self._resolved else self.lat_lon
        for row, request in self._resolved.items():
            lat_lon[row] = request.requested
        return lat_lon

    def candidates(self, locator: Locator, parts: int | Sequence[int], rows: slice | Longs = slice(None)) -> Candidates:
        """`parts` is what the points play in a route, such as ORIGIN: one for all, or (first, others, last)."""
        lat_lon, numbers = self.lat_lon[rows], range(len(self))[rows] if isinstance(rows, slice) else rows
        runs = [(parts, len(lat_lon))] if isinstance(parts, int) else zip(parts, (1, len(self) - 2, 1), strict=True)
        rules = np.array([self.rule])
        if any(request.rule != self.rule for request in self._resolved.values()):
            rules = np.array([self[row].rule for row in numbers])
        found = locator.snapper.candidates(lat_lon, rules, list(runs))
        for at in np.flatnonzero(found.snaps["street"][:, 0] == NO_STREET).tolist():
            if (row := int(numbers[at])) not in self.problems:
                self.problems[row] = self._off_map(locator, row)
        return found

    def _off_map(self, locator: Locator, row: int) -> OffMap:
        """Measuring the way to the nearest street takes too long for a whole table that lies elsewhere."""
        request = self[row]
        is_of_a_file = request.stop and request.stop.line
        name = request.describe() if is_of_a_file else f"{self._name(row)} ({request._replace(stop=None).label})"
        if len(self.problems) < MOST_EXPLAINED:
            return locator.off_map(request, name)
        return OffMap(f"{name} is over {describe_metres(self.rule.within_m)} from the nearest usable street.", request)

    def _name(self, row: int) -> str:
        table = self.table
        if table.lines:
            return f"{table.where(row)}, {self.role.lower()}"
        return f"{self.role} {table.index[row] if table.has_own_index else row}"


def work_of(*tables: PointTable) -> int:
    """Of finding their points, for a Tally."""
    return sum(LOOKUP_WORK * len(table.others) for table in tables)


def keeps_bad_rows(errors: str) -> bool:
    return choose("way to treat errors", errors, KEEPS_BAD_ROWS)


def refuse_bad_rows(*sides: Requests, advice: str = "") -> None:
    """One error names them. Its `problems` has the message of each, however many there are."""
    distinct = {id(side): side for side in sides}.values()
    if problems := [side.problems[row] for side in distinct for row in sorted(side.problems)]:
        messages = tuple(map(str, problems))
        error = all_at_once(problems[:MAX_PROBLEMS_LISTED], len(problems))
        error.problems = messages
        if advice:
            error.args = (joined("\n", (error.args[0], advice)),)
        raise error
