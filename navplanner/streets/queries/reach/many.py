"""How far one can get from each of many origins."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from navplanner.errors import BadInput, NoPath
from navplanner.streets.inputs.point_table import PointTable
from navplanner.streets.inputs.requests import COERCE_ADVICE, LOOKUP_WORK, Requests, refuse_bad_rows, work_of
from navplanner.streets.inputs.waypoints import SnapRule
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.queries.features import collection
from navplanner.streets.queries.frames import remark_columns, row_frame
from navplanner.streets.queries.reach.bands import Bands, Limits, Reach, reach_from
from navplanner.streets.scenario import Scenario
from navplanner.support.geodesy import area_m2
from navplanner.support.progress import Progress, Tally
from navplanner.support.threads import results

MAX_ORIGINS = 50_000
REACH_WORK = 10 * LOOKUP_WORK


@dataclass(frozen=True, eq=False, repr=False)
class Reaches(Bands, Sequence[Reach | None]):
    """A `Reach` for each origin, or None for a bad row and for one that a closure covers."""

    result_kind = "reaches"
    requests: Requests
    each: tuple[Reach | None, ...]

    def __len__(self) -> int:
        return len(self.each)

    def __getitem__(self, position: Any) -> Any:
        return self.each[position]

    def __repr__(self) -> str:
        return f"Reaches({self.mode}, {self.limits} {'to' if self.towards else 'from'} {len(self):,} origins)"

    @cached_property
    def polygons(self) -> tuple[Any, ...]:
        """For each band, the area that is so near to any of the origins."""
        return tuple(results(_union, list(self._polygons().T)))

    @property
    def table(self) -> PointTable:
        """The one whose rows its frame has."""
        return self.requests.table

    @cached_property
    def notes(self) -> tuple[str, ...]:
        of_each = (note for reach in self.each if reach for note in reach.notes)
        return tuple(dict.fromkeys([*self.requests.notes(), *of_each]))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return collection(band for reach in self.each if reach for band in reach.__geo_interface__["features"])

    def to_frame(self) -> Any:
        """A GeoDataFrame with a row for each band of each origin, under the origin's index."""
        bands, polygons = len(self.limits.values), self._polygons().ravel()
        rows = np.arange(len(self)).repeat(bands)
        columns = {self.limits.unit: np.tile(self.limits.values, len(self)), "area_km2": area_m2(polygons) / 1e6}
        if self.table.own is None:  # a file's rows keep their own columns
            columns["origin"] = np.array([reach and reach.origin.label for reach in self], object)[rows]
        columns["origin_moved_m"] = np.array([reach.origin.moved_m if reach else np.nan for reach in self])[rows]
        columns |= remark_columns(np.zeros(len(rows), bool), "", (self.requests, rows))
        return row_frame(self.requests, columns, rows, polygons)

    def _polygons(self) -> np.ndarray:
        polygons = np.full((len(self), len(self.limits.values)), None)
        for row, reach in enumerate(self.each):
            polygons[row] = reach.polygons if reach else None
        return polygons


def _union(polygons: np.ndarray) -> Any:
    union = shapely.disjoint_subset_union_all(shapely.get_parts(polygons))
    return shapely.MultiPolygon(list(shapely.get_parts(union)))


def find_reaches(
    scenario: Scenario, origins: PointTable, rule: SnapRule, limits: Limits, towards: bool, keeps_bad_rows: bool,
    progress: Progress | None,
) -> Reaches:  # fmt: skip
    if len(origins) > MAX_ORIGINS:
        raise BadInput(f"{len(origins):,} origins are too many for a reach. The limit is {MAX_ORIGINS:,}.")
    tally = Tally(progress, REACH_WORK * len(origins) + work_of(origins))
    requests = Requests(scenario.locator, origins, rule, "Origin", tally)
    snaps = requests.candidates(scenario.locator, DESTINATION if towards else ORIGIN).best_connected()
    if not keeps_bad_rows:
        refuse_bad_rows(requests, advice=COERCE_ADVICE)
    each: list[Reach | None] = [None] * len(origins)
    for row, snap in enumerate(snaps):
        try:
            if row not in requests.problems:
                each[row] = reach_from(scenario, requests[row], snap, limits, towards)
        except NoPath as closed:
            requests.problems[row] = closed.with_traceback(None)
        tally.add(REACH_WORK)
    return Reaches(scenario, limits, towards, requests, tuple(each))
