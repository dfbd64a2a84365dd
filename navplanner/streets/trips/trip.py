"""A route that visits many stops in the best order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import BadInput, NoPath
from navplanner.runtime.arrays import Floats
from navplanner.streets.route import Route
from navplanner.streets.trips.order import best_order
from navplanner.streets.waypoints import Request, Waypoint

if TYPE_CHECKING:
    from navplanner.streets.planner import Planner

MAX_TRIP_STOPS = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Trip:
    order: tuple[int, ...]
    """Positions in the list that was given, in the order of visit. A round trip does not repeat the first."""
    route: Route
    round_trip: bool

    def __repr__(self) -> str:
        return f"Trip({len(self.order)} stops, {self.distance_m / 1000:.2f} km, {self.duration_s / 60:.1f} min)"

    @property
    def stops(self) -> tuple[Waypoint, ...]:
        """In the order of visit."""
        return self.route.waypoints[: len(self.order)]

    @property
    def distance_m(self) -> float:
        return self.route.distance_m

    @property
    def duration_s(self) -> float:
        return self.route.duration_s

    @property
    def planner(self) -> "Planner":
        return self.route.planner

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        stops = [
            {
                "type": "Feature",
                "geometry": {"type": "Point", "coordinates": (stop.lon, stop.lat)},
                "properties": {"number": number, "label": stop.label},
            }
            for number, stop in enumerate(self.stops, 1)
        ]
        return {"type": "FeatureCollection", "features": [self.route.__geo_interface__, *stops]}


def plan_trip(planner: "Planner", stops: Any, *, round_trip: bool, minimize: str, max_snap_m: float) -> Trip:
    stops = checked_stops(stops)
    matrix = planner.matrix(stops, minimize=minimize, max_snap_m=max_snap_m)
    costs = matrix.distance_m if minimize == "distance" else matrix.duration_s
    requests, last = matrix.requests[0], 0 if round_trip else len(stops) - 1
    _check_reachable(planner, requests, costs, last)

    visits = best_order(costs, last)
    origin, *via, destination = (requests[stop] for stop in visits)
    route = planner.route(origin, destination, via, minimize=minimize, max_snap_m=max_snap_m)
    return Trip(tuple(visits[: len(stops)]), route, round_trip)


def checked_stops(stops: Any) -> Any:
    if isinstance(stops, str) or not hasattr(stops, "__iter__"):
        raise BadInput(f"A trip takes a list of stops, not {stops!r:.80}.")
    stops = stops if hasattr(stops, "__len__") else list(stops)
    if not 2 <= len(stops) <= MAX_TRIP_STOPS:
        raise BadInput(f"A trip takes 2 to {MAX_TRIP_STOPS:,} stops, not {len(stops):,}.")
    return stops


def _check_reachable(planner: "Planner", requests: Sequence[Request], costs: Floats, last: int) -> None:
    """Name the stop that is cut off from the most others."""
    blocked = np.isinf(costs)
    # No order helps a pair that is blocked both ways, or on the way from the first stop or to the last.
    hopeless = blocked & blocked.T
    hopeless[0] |= blocked[0]
    hopeless[:, last] |= blocked[:, last]
    if not hopeless.any():
        return
    count = (hopeless | hopeless.T).sum(axis=1)
    stop = np.flatnonzero(count == count.max())[-1]
    cannot_arrive = hopeless[:, stop].any()
    others = hopeless[:, stop] if cannot_arrive else hopeless[stop]
    other = requests[int(others.argmax())].describe()
    raise NoPath(
        f"The stop {requests[stop].describe()} is unreachable: there is no {planner.profile.name} route "
        + (f"to it from {other}." if cannot_arrive else f"from it to {other}.")
    )
