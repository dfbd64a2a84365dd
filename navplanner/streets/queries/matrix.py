"""Durations and distances between many points."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from navplanner.errors import NoPath
from navplanner.graphs.hierarchy.table import Progress, check_table_size
from navplanner.phrase import Phrase, sentences
from navplanner.streets.inputs.point_tables import listed_points
from navplanner.streets.inputs.waypoints import Request, Waypoint
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.queries.features import collection, stop_feature
from navplanner.streets.queries.route import find_route
from navplanner.streets.routing.snap import Snap, SnapRule
from navplanner.streets.routing.tables import Table, candidate_table
from navplanner.streets.routing.tracing import Quantity
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats
from navplanner.support.geodesy import haversine_m

ROUNDING = 1e-9


class Matrix:
    """Cell [i, j] is that of the route from origin i to destination j, and inf where there is none."""

    result_kind = "matrix"

    def __init__(
        self, scenario: Scenario, origins: Any, destinations: Any, rule: SnapRule, progress: Progress | None
    ) -> None:
        origins = listed_points(origins)
        destinations = origins if destinations is None else listed_points(destinations)
        check_table_size(len(origins), len(destinations))
        self.scenario, self._progress, locator = scenario, progress, scenario.locator
        rows = locator.requests(origins, rule, "Origin")
        columns = rows if destinations is origins else locator.requests(destinations, rule, "Destination")
        roles = [(ORIGIN, len(rows)), (DESTINATION, len(columns))]
        self._candidates = locator.candidates({"Origin": rows, "Destination": columns}, roles)
        self.requests = rows, columns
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
    def origins(self) -> tuple[str, ...]:
        """The labels of the rows."""
        return tuple(request.label for request in self.requests[ORIGIN])

    @property
    def destinations(self) -> tuple[str, ...]:
        return tuple(request.label for request in self.requests[DESTINATION])

    @property
    def origin_moved_m(self) -> Floats:
        """From each origin to where its routes start."""
        return self._moved_m(ORIGIN)

    @property
    def destination_moved_m(self) -> Floats:
        return self._moved_m(DESTINATION)

    @property
    def origin_waypoints(self) -> tuple[Waypoint, ...]:
        """Where the routes of each row start."""
        return self._waypoints(ORIGIN)

    @property
    def destination_waypoints(self) -> tuple[Waypoint, ...]:
        return self._waypoints(DESTINATION)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Which places are not quite those asked for, and how many pairs have no route or one that closes at times."""
        notes = list(dict.fromkeys(note for side in self.requests for note in side.notes()))
        pairs = self.duration_s.size
        if empty := self._first_of(self.duration_s, np.isinf):
            try:
                find_route(self.scenario, empty[1])
            except NoPath as failure:
                notes.append(Phrase("No route joins {} of the {} pairs. {}", empty[0], pairs, str(failure)))
        if self.scenario.prepared.passes_closure is not None:
            passed = self._table(self.scenario.router.recurring_closures).values
            if risky := self._first_of(passed, lambda row: (row > ROUNDING) & (row < np.inf)):
                ends = [request.describe() for request in risky[1]]
                reasons = sentences(*find_route(self.scenario, risky[1]).notes)
                values = risky[0], pairs, *ends, reasons
                notes.append(Phrase("A way that closes at times joins {} of the {} pairs. From {} to {}: {}", *values))
        return tuple(notes)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        sides = {"origin": self.origin_waypoints, "destination": self.destination_waypoints}
        return collection(stop_feature(stop, as_requested=True, role=role) for role in sides for stop in sides[role])

    @cached_property
    def _distance_m(self) -> Floats:
        return self._table(self.scenario.router.metres, self._progress).values

    def _table(self, quantity: Quantity, progress: Progress | None = None) -> Table:
        table = candidate_table(self.scenario.router, self._candidates, len(self.requests[ORIGIN]), quantity, progress)
        table.values.setflags(write=False)
        return table

    def _first_of(self, table: Floats, holds: Callable[[Floats], Any]) -> tuple[int, list[Request]] | None:
        """In how many cells something holds, and the ends of the first. Row by row, to spare memory."""
        counts = np.array([np.count_nonzero(holds(row)) for row in table], np.int64)
        for row in np.flatnonzero(counts)[:1].tolist():
            column = holds(table[row]).argmax()
            return int(counts.sum()), [self.requests[ORIGIN][row], self.requests[DESTINATION][column]]
        return None

    def _moved_m(self, side: int) -> Floats:
        (lat, lon), snaps = self.requests[side].requested().T, self.snaps[side]
        return haversine_m(lat, lon, snaps["lat"], snaps["lon"])

    def _waypoints(self, side: int) -> tuple[Waypoint, ...]:
        snaps = map(Snap._make, self.snaps[side].tolist())
        return tuple(map(self.scenario.locator.waypoint, self.requests[side], snaps))
