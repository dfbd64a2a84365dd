"""A route for each row of a table of origins and destinations."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from navplanner.errors import BadInput, NoPath
from navplanner.streets.inputs.point_table import PointTable
from navplanner.streets.inputs.requests import COERCE_ADVICE, Requests, refuse_bad_rows, work_of
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.queries.frames import (
    id_columns,
    index_of,
    keys_of,
    measure_columns,
    remark_columns,
    row_frame,
    with_notes,
)
from navplanner.streets.queries.pair_notes import pair_notes
from navplanner.streets.queries.route import Route, find_route
from navplanner.streets.queries.streets_table import streets_frame
from navplanner.streets.routing.pairs import add_demand, pair_snaps, pair_totals
from navplanner.streets.routing.snap import NO_STREET, Snap, SnapRule, Snaps
from navplanner.streets.routing.tracing import Measures
from navplanner.streets.scenario import Scenario
from navplanner.streets.terrain.pair_climbs import pair_climbs
from navplanner.support.arrays import Floats, Longs, read_only
from navplanner.support.progress import Progress, Tally, shown

PAIRS_AT_A_TIME = 25_000


class Routes:
    """The route from each origin to the destination in the same row. `routes[3]` is a whole `Route`.

    Attributes:
        duration_s, distance_m, cost: By row: inf where there is no route, and NaN for a bad row.
        origin_moved_m, destination_moved_m: From each point to where its route meets the streets.
    """

    result_kind = "routes"

    def __init__(
        self, scenario: Scenario, sides: tuple[Requests, Requests], rows: tuple[Longs | None, Longs | None],
        tally: Tally | None = None, leading: int = ORIGIN,
    ) -> None:  # fmt: skip
        """`rows` are those of each side, if not simply all in order. Frames go under the ids of the `leading` side."""
        self.scenario, self.requests, self._rows, self._leading = scenario, sides, rows, leading
        columns = np.empty((5, len(self)))
        for span, snaps in self._snapped():
            columns[:3, span] = pair_totals(scenario.router, *snaps).T
            for part in (ORIGIN, DESTINATION):
                columns[3 + part, span] = sides[part].moved_m(snaps[part], self._rows_in(part, span))
            if tally:
                tally.add(len(snaps[ORIGIN]))
        columns[0] = scenario.router.without_tie_break(columns[0], columns[1])
        self.cost, self.duration_s, self.distance_m, self.origin_moved_m, self.destination_moved_m = read_only(columns)

    def __len__(self) -> int:
        rows = self._rows[ORIGIN]
        return len(self.requests[ORIGIN] if rows is None else rows)

    def __repr__(self) -> str:
        return f"Routes({len(self):,} pairs, {np.count_nonzero(~np.isfinite(self.duration_s)):,} without a route)"

    def __getitem__(self, position: int) -> Route:
        """With directions. Raises what `planner.route` would for this row."""
        if not isinstance(position, int | np.integer):
            raise BadInput(f"Routes go by position, as in routes[0], not by {position!r:.80}. to_frame() has the ids.")
        position = range(len(self))[position]
        rows = [position if rows is None else rows.item(position) for rows in self._rows]
        for side, row in zip(self.requests, rows, strict=True):
            if row in side.problems:
                raise side.problems[row]
        return find_route(self.scenario, [side[row] for side, row in zip(self.requests, rows, strict=True)])

    @property
    def table(self) -> PointTable:
        """The one whose rows its frame has."""
        return self.requests[self._leading].table

    @property
    def ascent_m(self) -> Floats | None:
        """By row, and NaN where there is no route. None without elevation."""
        return self._climbs.get("ascent_m")

    @property
    def descent_m(self) -> Floats | None:
        return self._climbs.get("descent_m")

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Which places are not quite those asked for, and how many pairs have no route or one that closes at times."""

        def closures_passed() -> Floats:
            router = self.scenario.router
            measures = Measures(router.recurring_closures, router.metres)
            return np.concatenate([pair_totals(router, *snaps, measures)[:, 1] for _, snaps in self._snapped()])[None]

        def ends_of(_: int, position: int) -> list[Any]:
            return [self.requests[part][self._all_rows(part).item(position)] for part in (ORIGIN, DESTINATION)]

        return pair_notes(self.scenario, self.requests, self.duration_s[None], closures_passed, ends_of)

    def to_frame(self, geometry: bool = False) -> Any:
        """A GeoDataFrame under the origins' index. With `geometry` it holds the routes' lines, or else the origins."""
        rows = [self._all_rows(part) for part in (ORIGIN, DESTINATION)]
        leading, other = self._leading, 1 - self._leading
        own, others = self.requests[leading].table, self.requests[other].table
        is_same = others.keys is None or (len(own) == len(others) and _have_same_ids(own, others))
        columns = {} if is_same else id_columns(others, rows[other], self.requests[other].role.lower())
        columns |= measure_columns(self.scenario, self.duration_s, self.distance_m, lambda: self.cost) | self._climbs
        columns |= {"origin_moved_m": self.origin_moved_m, "destination_moved_m": self.destination_moved_m}
        reason = f"There is no {self.scenario.profile.name} route."
        columns |= remark_columns(np.isinf(self.duration_s), reason, *zip(self.requests, rows, strict=True))
        return row_frame(self.requests[leading], columns, self._rows[leading], self._lines() if geometry else None)

    def street_load(self, demand: Any = None) -> Any:
        """A GeoDataFrame of the directed streets that are used, by (u, v, key), with the `load` of each.

        Args:
            demand: What each row adds to the streets on its route, such as its trips a day. By default, 1.
        """
        weights, by_segment = self._demand(demand), np.zeros(len(self.scenario.network.speed_kmh))
        with shown(None, "Loading the streets") as progress:
            tally = Tally(progress, len(self))
            for span, snaps in self._snapped():
                add_demand(self.scenario.router, *snaps, weights[span], by_segment)
                tally.add(len(snaps[ORIGIN]))
        used = np.flatnonzero(by_segment).astype(np.int32)
        frame = streets_frame(self.scenario, used, load=by_segment[used].astype(np.int64 if demand is None else float))
        return with_notes(frame, self.notes)

    @cached_property
    def _climbs(self) -> dict[str, Floats]:
        """Worked out on first use, since each route must be followed street by street."""
        if (terrain := self.scenario.prepared.terrain) is None:
            return {}
        climbs = np.empty((2, len(self)))
        with shown(None, "Adding up the climbs") as progress:
            tally = Tally(progress, len(self))
            for span, snaps in self._snapped():
                climbs[:, span] = pair_climbs(self.scenario.router, terrain, *snaps).T
                tally.add(len(snaps[ORIGIN]))
        return dict(zip(("ascent_m", "descent_m"), read_only(climbs), strict=True))

    def _snapped(self) -> Iterator[tuple[slice, tuple[Snaps, Snaps]]]:
        """Some rows at a time, and again whenever they are needed, since snaps take more memory than answers."""
        locator = self.scenario.locator
        for start in range(0, len(self), PAIRS_AT_A_TIME):
            span = slice(start, start + PAIRS_AT_A_TIME)
            found = (
                side.candidates(locator, part, self._rows_in(part, span)) for part, side in enumerate(self.requests)
            )
            yield span, pair_snaps(self.scenario.router, *found)

    def _rows_in(self, part: int, span: slice) -> Any:
        rows = self._rows[part]
        return span if rows is None else rows[span]

    def _all_rows(self, part: int) -> Longs:
        rows = self._rows[part]
        return np.arange(len(self)) if rows is None else rows

    def _lines(self) -> np.ndarray:
        import shapely

        lines, router = np.full(len(self), None), self.scenario.router
        with shown(None, "Drawing the routes") as progress:
            tally = Tally(progress, len(self))
            for span, snaps in self._snapped():
                shapes = {}
                for row, (start, end) in enumerate(zip(*(side.tolist() for side in snaps), strict=True), span.start):
                    with suppress(NoPath):
                        if NO_STREET not in (start[0], end[0]):
                            shapes[row] = router.join(Snap._make(start), Snap._make(end)).coordinates
                    tally.add(1)
                if shapes:
                    line = np.arange(len(shapes)).repeat(list(map(len, shapes.values())))
                    lines[list(shapes)] = shapely.linestrings(np.concatenate([*shapes.values()])[:, ::-1], indices=line)
        return lines

    def _demand(self, demand: Any) -> Floats:
        """A Series or a dict is matched by its index. Numbers go with the routes, or with the rows of their table."""
        import pandas as pd

        rows, given = self._all_rows(self._leading), index_of(self.table)
        index, demand = given[rows], pd.Series(demand) if isinstance(demand, Mapping) else demand
        if isinstance(demand, pd.Series) and not (demand.index.equals(index) or demand.index.equals(given)):
            if demand.index.is_unique and index.isin(demand.index).all():
                demand = demand.reindex(index)
            elif self.table.has_own_index:
                raise BadInput("The demand's index is not that of the routes. To go by position, pass demand.values.")
        try:
            weights = np.asarray(1 if demand is None else demand, np.float64)
            weights = np.array(np.broadcast_to(weights[rows] if weights.shape == given.shape else weights, len(self)))
        except (TypeError, ValueError):
            raise BadInput(f"The demand must be one number for each of the {len(given):,} rows.") from None
        if len(bad := np.flatnonzero(~((weights >= 0) & (weights < np.inf)))):
            raise BadInput(
                f"The demand must be 0 or more. It is {weights[bad[0]]} in row {index[bad[0]]}, "
                f"and wrong in {len(bad):,} of the {len(self):,} rows."
            )
        return weights


def find_routes(
    scenario: Scenario, origins: PointTable, destinations: PointTable, rule: SnapRule, keeps_bad_rows: bool,
    progress: Progress | None,
) -> Routes:  # fmt: skip
    """A single origin or destination serves every row."""
    count = len(destinations) if len(origins) == 1 else len(origins)
    if len(destinations) not in (1, count):
        raise BadInput(
            f"There are {len(origins):,} origins and {len(destinations):,} destinations. Routes go row by row, "
            "so give as many of each. For every origin with every destination, use a matrix."
        )
    tally = Tally(progress, count + work_of(origins, destinations))
    starts, ends = (
        Requests(scenario.locator, table, rule, role, tally)
        for table, role in ((origins, "Origin"), (destinations, "Destination"))
    )
    origin_rows, destination_rows = (
        None if len(side) == count else np.zeros(count, np.int64) for side in (starts, ends)
    )
    only_ends_have_ids = origins.index is None and destinations.index is not None and destination_rows is None
    leading = DESTINATION if origin_rows is not None or only_ends_have_ids else ORIGIN
    routes = Routes(scenario, (starts, ends), (origin_rows, destination_rows), tally, leading)
    if not keeps_bad_rows:
        refuse_bad_rows(starts, ends, advice=COERCE_ADVICE)
    return routes


def _have_same_ids(one: PointTable, other: PointTable) -> bool:
    if one.own is not None:
        return one.own is other.own
    return one.keys is not None and keys_of(one).equals(keys_of(other))
