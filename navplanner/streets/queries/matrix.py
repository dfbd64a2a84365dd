"""Durations and distances between many points."""

from functools import cached_property
from typing import Any

import numpy as np

from navplanner.graphs.hierarchy.table import check_table_size
from navplanner.streets.inputs.point_table import PointTable
from navplanner.streets.inputs.requests import COERCE_ADVICE, Requests, refuse_bad_rows
from navplanner.streets.inputs.waypoints import Waypoint
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.queries.features import collection, stop_feature
from navplanner.streets.queries.frames import keys_of, measure_columns, remark_columns, row_frame
from navplanner.streets.queries.pair_notes import pair_notes
from navplanner.streets.routing.candidates import Candidates
from navplanner.streets.routing.snap import Snap, SnapRule
from navplanner.streets.routing.tables import Table, candidate_table
from navplanner.streets.routing.tracing import Quantity
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats, read_only
from navplanner.support.progress import Progress, shown


class Matrix:
    """Cell [i, j] is that of the route from origin i to destination j: inf if there is none, NaN in a bad row."""

    result_kind = "matrix"

    def __init__(
        self, scenario: Scenario, origins: PointTable, destinations: PointTable, rule: SnapRule, keeps_bad_rows: bool,
        progress: Progress | bool | None,
    ) -> None:  # fmt: skip
        check_table_size(len(origins), len(destinations))
        self.scenario, self._progress, locator = scenario, progress, scenario.locator
        rows = Requests(locator, origins, rule, "Origin")
        columns = rows if destinations is origins else Requests(locator, destinations, rule, "Destination")
        self.requests = rows, columns
        self._candidates = Candidates.joined(
            [rows.candidates(locator, ORIGIN), columns.candidates(locator, DESTINATION)]
        )
        if not keeps_bad_rows:
            refuse_bad_rows(rows, columns, advice=COERCE_ADVICE)
        self._duration_s, snaps = self._table(scenario.router.seconds, progress)
        self.snaps = snaps[: len(rows)], snaps[len(rows) :]

    def __repr__(self) -> str:
        return "Matrix({} × {})".format(*self.duration_s.shape)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_progress": None}

    @property
    def duration_s(self) -> Floats:
        """Seconds, in a read-only array with a row for each origin."""
        return self._duration_s

    @property
    def distance_m(self) -> Floats:
        """Worked out on first use, so that durations alone take half the time and memory."""
        return self._distance_m

    @property
    def cost(self) -> Floats:
        """What was minimized. It is worked out on first use too."""
        return self._cost

    @property
    def origins(self) -> tuple[str, ...]:
        """The ids of the rows, or else their labels."""
        return self.requests[ORIGIN].labels()

    @property
    def destinations(self) -> tuple[str, ...]:
        return self.requests[DESTINATION].labels()

    @property
    def origin_moved_m(self) -> Floats:
        """From each origin to where its routes start."""
        return self.requests[ORIGIN].moved_m(self.snaps[ORIGIN])

    @property
    def destination_moved_m(self) -> Floats:
        return self.requests[DESTINATION].moved_m(self.snaps[DESTINATION])

    @property
    def origin_waypoints(self) -> tuple[Waypoint | None, ...]:
        """Where the routes of each row start, or None for a bad row."""
        return self._waypoints(ORIGIN)

    @property
    def destination_waypoints(self) -> tuple[Waypoint | None, ...]:
        return self._waypoints(DESTINATION)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Which places are not quite those asked for, and how many pairs have no route or one that closes at times."""
        rows, columns = self.requests
        return pair_notes(
            self.scenario, self.requests, self.duration_s,
            lambda: self._table(self.scenario.router.recurring_closures).values,
            lambda row, column: [rows[row], columns[column]],
        )  # fmt: skip

    def to_frame(self) -> Any:
        """A GeoDataFrame with a row for each cell, by the ids of its origin and its destination."""
        import pandas as pd

        (starts, ends), (count, width) = self.requests, self.duration_s.shape
        rows, columns = np.arange(count).repeat(width), np.tile(np.arange(width), count)
        cells = measure_columns(self.scenario, self.duration_s, self.distance_m, lambda: self.cost)
        cells |= {"origin_moved_m": self.origin_moved_m[rows], "destination_moved_m": self.destination_moved_m[columns]}
        reason = f"There is no {self.scenario.profile.name} route."
        cells |= remark_columns(np.isinf(self.duration_s.ravel()), reason, (starts, rows), (ends, columns))
        index = pd.MultiIndex.from_product(
            [keys_of(starts.table), keys_of(ends.table)], names=["origin", "destination"]
        )
        return row_frame(starts, cells, rows)[[*cells, "geometry"]].set_index(index)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        sides = {"origin": self.origin_waypoints, "destination": self.destination_waypoints}
        return collection(
            stop_feature(stop, as_requested=True, role=role) for role in sides for stop in sides[role] if stop
        )

    @cached_property
    def _distance_m(self) -> Floats:
        return self._table(self.scenario.router.metres, self._progress).values

    @cached_property
    def _cost(self) -> Floats:
        router = self.scenario.router
        return read_only(
            router.without_tie_break(self._table(router.net_costs, self._progress).values, self.duration_s)
        )

    def _table(self, quantity: Quantity, progress: Progress | bool | None = False) -> Table:
        (rows, columns), found = self.requests, self._candidates
        with shown(progress, f"{len(rows) * len(columns):,} routes") as heard:
            if not (rows.problems or columns.problems):
                values, snaps = candidate_table(self.scenario.router, found, len(rows), quantity, heard)
                return Table(read_only(values), snaps)
            good_rows, good_columns = rows.good_rows(), columns.good_rows()
            good = np.append(good_rows, len(rows) + good_columns)
            values, snaps = np.full((len(rows), len(columns)), np.nan), found.snaps[:, 0].copy()
            table = candidate_table(self.scenario.router, found.rows(good), len(good_rows), quantity, heard)
        values[np.ix_(good_rows, good_columns)], snaps[good] = table
        return Table(read_only(values), snaps)

    def _waypoints(self, side: int) -> tuple[Waypoint | None, ...]:
        requests, waypoint = self.requests[side], self.scenario.locator.waypoint
        snaps = enumerate(map(Snap._make, self.snaps[side].tolist()))
        return tuple(None if row in requests.problems else waypoint(requests[row], snap) for row, snap in snaps)
