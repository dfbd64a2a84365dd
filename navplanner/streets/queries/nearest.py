"""For each origin, the few facilities that are nearest by the streets."""

from functools import cached_property
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.graphs.hierarchy.shortlists import COST, END, FIRST_VALUE, SECOND_VALUE
from navplanner.phrase import Phrase
from navplanner.streets.inputs.point_table import PointTable
from navplanner.streets.inputs.requests import COERCE_ADVICE, Requests, refuse_bad_rows, work_of
from navplanner.streets.network.components import DESTINATION, MAINLAND, ORIGIN
from navplanner.streets.queries.frames import id_columns, measure_columns, remark_columns, row_frame
from navplanner.streets.queries.pairs import Routes
from navplanner.streets.routing.facilities import Facilities
from navplanner.streets.routing.snap import SnapRule
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import read_only
from navplanner.support.progress import Progress, Tally

ANSWERS_AT_A_TIME = 65_536
MAX_ANSWERS = 100_000_000
NO_FACILITY = -1


class Nearest:
    """Each array has a row for each origin and k columns, the nearest first.

    Attributes:
        facility: Positions among the facilities that were given, and -1 where no more can be reached.
        duration_s, distance_m, cost: inf where there is none, and NaN for a bad row.
        origin_moved_m, facility_moved_m: From each point to where it meets the streets.
        towards: Whether the travel is from the facilities to the origins.
    """

    result_kind = "nearest"

    def __init__(
        self, scenario: Scenario, origins: PointTable, facilities: PointTable, k: Any, towards: bool, rule: SnapRule,
        keeps_bad_rows: bool, progress: Progress | None,
    ) -> None:  # fmt: skip
        k, locator = _checked_count(k, len(origins), len(facilities)), scenario.locator
        self.scenario, self.towards, part = scenario, towards, DESTINATION if towards else ORIGIN
        tally = Tally(progress, len(origins) + work_of(origins, facilities))
        self.requests = starts, ends = (
            Requests(locator, origins, rule, "Origin", tally),
            Requests(locator, facilities, rule, "Facility", tally),
        )
        found, usable = ends.candidates(locator, 1 - part), ends.good_rows()
        if not len(usable):
            refuse_bad_rows(starts, ends)
        search = Facilities(scenario.router, found.rows(usable), filled := min(k, len(usable)), part)
        measures, facility = np.full((3, len(starts), k), np.inf), np.full((len(starts), k), NO_FACILITY)
        moved_m, step = np.empty(len(starts)), max(ANSWERS_AT_A_TIME // filled, 1)
        positions = np.append(usable, NO_FACILITY)  # the last is for an unused entry, whose end is inf
        for start in range(0, len(starts), step):
            span = slice(start, start + step)
            lists, snaps = search.nearest(starts.candidates(locator, part, span))
            for measure, field in zip(measures, (COST, FIRST_VALUE, SECOND_VALUE), strict=True):
                measure[span, :filled] = lists[..., field]
            facility[span, :filled] = positions[np.minimum(lists[..., END], len(usable)).astype(int)]
            moved_m[span] = starts.moved_m(snaps, span)
            tally.add(len(snaps))
        if not keeps_bad_rows:
            refuse_bad_rows(starts, ends, advice=COERCE_ADVICE)
        measures[:, list(starts.problems)] = np.nan
        measures[0] = scenario.router.without_tie_break(measures[0], measures[1])
        self.cost, self.duration_s, self.distance_m = read_only(measures)
        self.facility, self.origin_moved_m = read_only(facility), read_only(moved_m)
        self.facility_moved_m = read_only(ends.moved_m(found.towards(MAINLAND)))

    def __len__(self) -> int:
        return len(self.facility)

    def __repr__(self) -> str:
        return f"Nearest({self.facility.shape[1]} of {len(self.facility_moved_m):,} for {len(self):,} origins)"

    @property
    def table(self) -> PointTable:
        """The one whose rows its frame has."""
        return self.requests[0].table

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """How many origins have no facility, and what `Routes.notes` says of the routes to the nearest."""
        stranded = np.count_nonzero(np.isinf(self.duration_s[:, 0]))
        counted = Phrase("No route joins {} of the {} origins to any facility.", int(stranded), len(self))
        return (*[counted] * bool(stranded), *self.routes().notes)

    def routes(self) -> Routes:
        """To the nearest facility of each origin that has one, for their lines and `street_load`."""
        served = np.flatnonzero(self.facility[:, 0] != NO_FACILITY)
        (starts, ends), rows = self.requests, self.facility[served, 0]
        if self.towards:
            return Routes(self.scenario, (ends, starts), (rows, served), leading=DESTINATION)
        return Routes(self.scenario, (starts, ends), (served, rows))

    def to_frame(self) -> Any:
        """A GeoDataFrame with k rows for each origin, under its index. `facility` holds the facilities' own index."""
        (starts, ends), (count, k) = self.requests, self.facility.shape
        rows, facility = np.arange(count).repeat(k), self.facility.ravel()
        columns = {"rank": np.tile(np.arange(1, k + 1), count)} | id_columns(ends.table, facility, "facility")
        columns |= measure_columns(self.scenario, self.duration_s, self.distance_m, lambda: self.cost)
        columns["origin_moved_m"] = self.origin_moved_m[rows]
        columns["facility_moved_m"] = np.append(self.facility_moved_m, np.nan)[facility]
        reason = f"No {'further ' * (k > 1)}facility has a {self.scenario.profile.name} route."
        columns |= remark_columns(np.isinf(self.duration_s.ravel()), reason, (starts, rows), (ends, facility))
        return row_frame(starts, columns, rows if k > 1 else None)


def _checked_count(k: Any, origins: int, facilities: int) -> int:
    if not (isinstance(k, int | np.integer) and k >= 1):
        raise BadInput(f"k must be a whole number, 1 or more, not {k!r:.80}.")
    if facilities == 0:
        raise BadInput("There are no facilities to choose from.")
    if int(k) * origins > MAX_ANSWERS:
        raise BadInput(f"{k:,} facilities for each of {origins:,} origins are too many. The limit is {MAX_ANSWERS:,}.")
    return int(k)
