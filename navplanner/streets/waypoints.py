"""From what the user asked for, coordinates or a name, to a point on a street."""

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from navplanner.errors import BadInput, NavError, OffMap
from navplanner.runtime.sphere import haversine_m
from navplanner.streets.point_tables import plain_point
from navplanner.streets.points import LatLon, Stop, checked_coordinates, parse_coordinates
from navplanner.streets.prepared import PreparedMap
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snapping import NO_STREET

if TYPE_CHECKING:
    from navplanner.streets.places import Place

MAX_SNAP_M = 500.0


class Request(NamedTuple):
    """A point to snap, and what the user called it."""

    point: LatLon
    place: "Place | None" = None
    stop: Stop | None = None

    @property
    def label(self) -> str:
        if self.stop:
            return self.stop.label
        return self.place.name if self.place else "{:.6f},{:.6f}".format(*self.point)

    def describe(self) -> str:
        if self.stop:
            return self.stop.describe()
        return f'"{self.label}"' if self.place else self.label


@dataclass(frozen=True, repr=False)
class Waypoint:
    """Where a route really starts, stops or ends."""

    lat: float
    lon: float
    label: str
    requested: LatLon
    moved_m: float
    """From the requested point to this one."""
    street: str | None
    place: "Place | None"
    """What a name was taken to mean."""

    def __repr__(self) -> str:
        return f"Waypoint({self.label!r}, {self.lat:.6f}, {self.lon:.6f}, moved_m={self.moved_m:.0f})"


def resolve(prepared: PreparedMap, router: Router, point: Any) -> Request:
    """`point` is (lat, lon), text, a Shapely point, a row of a table, a Place, a Stop, or a Request already."""
    if type(point) is tuple:
        return Request(checked_coordinates(point))
    if isinstance(point, Request):
        return point
    if isinstance(point, Stop):
        try:
            return resolve(prepared, router, point.point)._replace(stop=point)
        except NavError as error:
            error.args = (f"{point.describe()}: {error}",)
            raise
    point = plain_point(point)
    if isinstance(point, str):
        if coordinates := parse_coordinates(point):
            return Request(coordinates)
        point = prepared.places.resolve(point)
    if hasattr(point, "point"):
        return Request(router.doorstep(point.point), point)
    return Request(checked_coordinates(point))


def checked_snap_m(max_snap_m: Any) -> float:
    if not (isinstance(max_snap_m, int | float | np.number) and max_snap_m >= 0):
        raise BadInput(f"max_snap_m must be a number of metres, 0 or more, not {max_snap_m!r}.")
    return float(max_snap_m)


def off_map(router: Router, point: LatLon, name: str, within_m: float) -> OffMap:
    street, share, _ = router.snap(*point, inf)
    if street == NO_STREET:
        return OffMap(f"No street is open near {name}, or anywhere else on the map.")
    distance = describe_metres(float(haversine_m(*point, *router.locate((street, share, 0)))))
    problem = f"{name} is {distance} from the nearest usable street, and the limit is {describe_metres(within_m)}."
    lat, lon = point
    if abs(lon) <= 90 and router.snap(lon, lat, max(within_m, MAX_SNAP_M))[0] != NO_STREET:
        problem += f" Are latitude and longitude swapped? {lon:.6f},{lat:.6f} is on the map."
    return OffMap(problem)


def describe_metres(metres: float) -> str:
    if metres < 1000:
        return f"{metres:.3g} m" if metres < 10 else f"{metres:.0f} m"
    return f"{metres / 1000:,.{int(metres < 100_000)}f} km"
