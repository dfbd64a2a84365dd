"""A fleet's plan: a trip for each vehicle that is needed, and the stops that none serves."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np

from navplanner.streets.inputs.given_columns import GivenColumns, beside
from navplanner.streets.inputs.requests import Requests
from navplanner.streets.inputs.waypoints import Waypoint
from navplanner.streets.queries.features import collection, stop_feature
from navplanner.streets.queries.fleet.unserved import Unserved
from navplanner.streets.queries.frames import row_frame, with_notes
from navplanner.streets.queries.trips.trip import Trip
from navplanner.streets.scenario import Scenario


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
        features = []
        for trip in self.trips:
            line = trip.route.__geo_interface__
            features.append(line | {"properties": line["properties"] | {"vehicle": trip.vehicle}})
            features += [stop_feature(stop, vehicle=trip.vehicle, number=at) for at, stop in enumerate(trip.stops)]
        return collection(features)


def label_of(requests: Requests, row: int) -> str:
    """Also of a row that was not found, and so has no point to go by."""
    if not np.isnan(requests.lat_lon[row, 0]):
        return requests[row].label
    given = requests.table.others.get(row)
    return requests.table.label(row) or getattr(given, "label", given if isinstance(given, str) else "")
