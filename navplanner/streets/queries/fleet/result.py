"""A fleet's plan: a trip for each vehicle that is needed, and the stops that none serves."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.inputs.given_columns import GivenColumns, beside
from navplanner.streets.inputs.points import plain_point
from navplanner.streets.inputs.requests import Requests
from navplanner.streets.inputs.table_rows import plain_value
from navplanner.streets.inputs.waypoints import Waypoint
from navplanner.streets.queries.features import collection
from navplanner.streets.queries.fleet.unserved import Unserved
from navplanner.streets.queries.frames import row_frame, with_notes
from navplanner.streets.queries.trips.trip import Trip
from navplanner.streets.scenario import Scenario
from navplanner.support.local_time import iso


@dataclass(frozen=True)
class Visit:
    """A vehicle at a stop. Service starts at `start`, which is within the window from `opens` to `closes`."""

    row: int
    """Its position in the stops given."""
    waypoint: Waypoint
    arrive: datetime
    wait_s: float
    start: datetime
    leave: datetime
    opens: datetime | None
    closes: datetime | None
    load: float
    """What is delivered here."""
    aboard: float
    """On leaving."""
    columns: tuple[tuple[str, Any], ...]
    """The row's own, as (title, value)."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class VehicleTrip(Trip):
    """From the depot and back. `duration_s` counts only the driving, while `arrive` includes waits and service."""

    vehicle: int
    """From 1, in the order in which the capacities and shifts were given."""
    capacity: float | None
    load_unit: str
    visits: tuple[Visit, ...]
    """One for each of `route.waypoints`, so the first and the last are at the depot."""

    def __repr__(self) -> str:
        return f"VehicleTrip({self.vehicle}, {len(self.order) - 1} stops, {self.distance_m / 1000:.2f} km)"

    @property
    def load(self) -> float:
        return self.visits[0].aboard


@dataclass(frozen=True, eq=False, repr=False)
class FleetPlan:
    """Each stop is in one of `trips`, or else in `unserved`. A vehicle that is not needed has no trip."""

    result_kind = "fleet"
    trips: tuple[VehicleTrip, ...]
    unserved: tuple[Unserved, ...]
    vehicles: int
    depart: datetime
    load_unit: str
    """Empty if none was written."""
    notes: tuple[str, ...]
    scenario: Scenario
    requests: Requests
    columns: GivenColumns

    def __repr__(self) -> str:
        return f"FleetPlan({len(self.trips)} trips, {self.distance_m / 1000:.2f} km, {len(self.unserved)} unserved)"

    @property
    def distance_m(self) -> float:
        return sum(trip.distance_m for trip in self.trips)

    @property
    def duration_s(self) -> float:
        """Of all the driving."""
        return sum(trip.duration_s for trip in self.trips)

    @property
    def arrive(self) -> datetime | None:
        """When the last vehicle is back."""
        return max((trip.visits[-1].arrive for trip in self.trips), default=None)

    def to_frame(self) -> Any:
        """A GeoDataFrame with each row that came in, under its index and with its columns.

        The depot comes first, then each vehicle's stops in order, then the unserved, each with its `problem`.
        Distance and driving time count from the depot.
        """
        import pandas as pd

        served = [(trip, at, trip.visits[at]) for trip in self.trips for at in range(1, len(trip.order))]
        rows = [0, *(visit.row for *_, visit in served), *(stop.row for stop in self.unserved)]

        def column(cells: list[Any], dtype: Any = "float64") -> Any:
            return pd.Series([None, *cells, *[None] * len(self.unserved)], dtype=dtype).array

        def times(name: str) -> Any:
            seconds = column([getattr(visit, name).timestamp() for *_, visit in served])
            return pd.to_datetime(np.round(seconds), unit="s", utc=True).tz_convert(self.depart.tzinfo).array

        def so_far(name: str) -> Any:
            totals = (np.cumsum([getattr(leg, name) for leg in trip.route.parts[:-1]]) for trip in self.trips)
            return column([total for each in totals for total in each])

        lat, lon = self.requests.lat_lon[rows].T
        results = {
            "vehicle": column([trip.vehicle for trip, *_ in served], "Int64"),
            "stop": column([at for _, at, _ in served], "Int64"),
            "name": [label_of(self.requests, row) for row in rows],
            "lat": lat,
            "lon": lon,
            "arrive": times("arrive"),
            "wait_s": column([round(visit.wait_s) for *_, visit in served], "Int64"),
            "service_start": times("start"),
            "leave": times("leave"),
            "load_aboard": column([visit.aboard for *_, visit in served]),
            "distance_m": so_far("distance_m"),
            "duration_s": so_far("duration_s"),
            "problem": pd.array([*[None] * (1 + len(served)), *(str(stop.reason) for stop in self.unserved)], "string"),
        }
        frame = row_frame(self.requests, beside(results, self.columns, rows), np.array(rows), keeps_own=False)
        return with_notes(frame, self.notes)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A line for each trip, and a point for each row of `to_frame`."""
        lines = [trip.route.__geo_interface__ for trip in self.trips]
        for line, trip in zip(lines, self.trips, strict=True):
            line["properties"] |= {"vehicle": trip.vehicle, "load": trip.load}
            line["properties"] |= {"depart": iso(trip.visits[0].leave), "arrive": iso(trip.visits[-1].arrive)}
        frame = self.to_frame().drop(columns="geometry")
        has_ids = self.requests.table.has_own_ids
        points = [
            {
                "type": "Feature",
                "geometry": None
                if np.isnan(row["lat"])
                else {"type": "Point", "coordinates": (row["lon"], row["lat"])},
                "properties": {title: plain_value(cell) for title, cell in row.items()},
            }
            | ({"id": plain_value(key)} if has_ids else {})
            for key, row in zip(frame.index, frame.to_dict("records"), strict=True)
        ]
        return collection([*lines, *points])


def label_of(requests: Requests, row: int) -> str:
    """Also of a row that was not found, and so has no point to go by."""
    if not np.isnan(requests.lat_lon[row, 0]):
        return requests[row].label
    given = requests.table.others.get(row)
    with suppress(BadInput):
        given = plain_point(given)
    return requests.table.label(row) or getattr(given, "label", given if isinstance(given, str) else "")
