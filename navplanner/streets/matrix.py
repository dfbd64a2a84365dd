"""Durations and distances between many points."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from navplanner.errors import NavError
from navplanner.graphs.hierarchy.table import Progress, check_table_size
from navplanner.runtime.arrays import Floats
from navplanner.streets.point_tables import listed_points
from navplanner.streets.routing.engine import DESTINATION, ORIGIN
from navplanner.streets.routing.fallback import WIDTH, find_options
from navplanner.streets.routing.snapping import NO_STREET
from navplanner.streets.routing.tables import route_table
from navplanner.streets.waypoints import Request, off_map

if TYPE_CHECKING:
    from navplanner.streets.planner import Planner


class Points(NamedTuple):
    """The rows or the columns of a matrix."""

    lat_lon: Floats
    requests: Sequence[Request] | None
    """None where plain coordinates came in bulk."""

    def request(self, index: int) -> Request:
        return self.requests[index] if self.requests else Request(tuple(self.lat_lon[index].tolist()))

    def labels(self) -> tuple[str, ...]:
        return tuple(self.request(index).label for index in range(len(self.lat_lon)))


class Matrix:
    """Cell [i, j] is that of the route from origin i to destination j, and inf where there is none."""

    def __init__(
        self,
        planner: "Planner",
        origins: Any,
        destinations: Any,
        *,
        minimize: str,
        within_m: float,
        progress: Progress | None,
    ) -> None:
        origins = listed_points(origins)
        destinations = origins if destinations is None else listed_points(destinations)
        check_table_size(len(origins), len(destinations))
        self._planner, self._minimize, self._progress = planner, minimize, progress
        self._rows = _points(planner, origins, "Origin")
        self._columns = self._rows if destinations is origins else _points(planner, destinations, "Destination")
        router = planner.router(minimize)
        groups = [(self._rows.lat_lon, ORIGIN), (self._columns.lat_lon, DESTINATION)]
        self._options = find_options(router, groups, within_m)
        for index in np.flatnonzero(self._options.spot[::WIDTH, 0] == NO_STREET)[:1].tolist():
            side, points = ("Origin", self._rows) if index < len(origins) else ("Destination", self._columns)
            index -= 0 if side == "Origin" else len(origins)
            request = points.request(index)
            name = request.describe() if request.stop else f"{side} {index} ({request.label})"
            raise off_map(router, request.point, name, within_m)
        self._duration_s = self._table(metres=False)

    def __repr__(self) -> str:
        return "Matrix({} × {})".format(*self.duration_s.shape)

    @property
    def duration_s(self) -> Floats:
        return self._duration_s

    @property
    def distance_m(self) -> Floats:
        """Worked out on first use, so that durations alone take half the time and memory."""
        return self._distance_m

    @property
    def origins(self) -> tuple[str, ...]:
        """The labels of the rows."""
        return self._rows.labels()

    @property
    def destinations(self) -> tuple[str, ...]:
        return self._columns.labels()

    @property
    def planner(self) -> "Planner":
        return self._planner

    @property
    def requests(self) -> tuple[tuple[Request, ...], ...]:
        """The origins and the destinations, as they were understood."""
        return tuple(tuple(map(side.request, range(len(side.lat_lon)))) for side in (self._rows, self._columns))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        features = [
            {
                "type": "Feature",
                "geometry": {"type": "Point", "coordinates": request.point[::-1]},
                "properties": {"label": request.label, "role": role},
            }
            for role, side in zip(("origin", "destination"), self.requests, strict=True)
            for request in side
        ]
        return {"type": "FeatureCollection", "features": features}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_progress": None}

    @cached_property
    def _distance_m(self) -> Floats:
        return self._table(metres=True)

    def _table(self, *, metres: bool) -> Floats:
        router, shape = (self._planner.router(self._minimize), (len(self._rows.lat_lon), len(self._columns.lat_lon)))
        if 0 in shape:
            table = np.empty(shape)
        else:
            table = route_table(router, self._options, shape[0], metres=metres, progress=self._progress)
        table.setflags(write=False)
        return table


def _points(planner: "Planner", points: Any, side: str) -> Points:
    with suppress(TypeError, ValueError, OverflowError):
        lat_lon = np.array(points, np.float64, order="C")
        if lat_lon.shape[1:] == (2,) and (np.abs(lat_lon) <= (90, 180)).all():
            return Points(lat_lon, None)
    requests = []
    for index, point in enumerate(points):
        try:
            requests.append(planner.resolve(point))
        except NavError as error:
            if not hasattr(point, "line"):
                error.args = (f"{side} {index}: {error}",)
            raise
    return Points(np.array([request.point for request in requests]).reshape(-1, 2), requests)
