"""How far one can get in so many minutes."""

from collections.abc import Iterable
from dataclasses import dataclass
from sys import float_info
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.reach.polygons import reach_polygons
from navplanner.streets.route import Route
from navplanner.streets.routing.engine import DESTINATION, ORIGIN
from navplanner.streets.routing.fallback import find_options
from navplanner.streets.routing.router import Router, Spot
from navplanner.streets.routing.snapping import NO_STREET
from navplanner.streets.waypoints import Request, Waypoint, checked_snap_m, off_map

if TYPE_CHECKING:
    from navplanner.streets.planner import Planner

MAX_BANDS = 60


@dataclass(frozen=True, eq=False, repr=False)
class Reach:
    minutes: tuple[float, ...]
    polygons: tuple[Any, ...]
    """A Shapely MultiPolygon in (lon, lat) for each of `minutes`. Each holds those of fewer minutes."""
    origin: Waypoint
    towards: bool
    """Whether the times are those of travelling to the origin."""
    planner: "Planner"

    def __repr__(self) -> str:
        minutes = ", ".join(f"{limit:g}" for limit in self.minutes)
        return f"Reach({self.mode}, {minutes} min {'to' if self.towards else 'from'} {self.origin.label!r})"

    @property
    def mode(self) -> str:
        return self.planner.profile.name

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        features = [
            {
                "type": "Feature",
                "geometry": polygon.__geo_interface__,
                "properties": {"minutes": minutes, "mode": self.mode, "towards": self.towards},
            }
            for minutes, polygon in zip(self.minutes, self.polygons, strict=True)
        ]
        return {"type": "FeatureCollection", "features": features}


def find_reach(planner: "Planner", origin: Any, minutes: Any, *, towards: bool, max_snap_m: float) -> Reach:
    minutes = checked_minutes(minutes)
    router, request = planner.router(), planner.resolve(origin)
    spot = _best_connected_spot(router, request, DESTINATION if towards else ORIGIN, checked_snap_m(max_snap_m))
    polygons = reach_polygons(router, spot, [60.0 * limit for limit in minutes], towards=towards)
    standing = Route(planner, [router.join(spot, spot)], [request] * 2, [spot] * 2, "hierarchy", "time")
    return Reach(minutes, tuple(polygons), standing.origin, bool(towards), planner)


def checked_minutes(minutes: Any) -> tuple[float, ...]:
    several = tuple(minutes) if isinstance(minutes, Iterable) and not isinstance(minutes, str) else (minutes,)
    if not 1 <= len(several) <= MAX_BANDS:
        raise BadInput(f"A reach takes 1 to {MAX_BANDS} numbers of minutes, not {len(several):,}.")
    for limit in several:
        if not (isinstance(limit, int | float | np.integer | np.floating) and 0 < limit <= float_info.max):
            raise BadInput(f"Minutes must be numbers above 0, not {limit!r:.80}.")
    return tuple(limit if type(limit) is int else float(limit) for limit in several)


def _best_connected_spot(router: Router, request: Request, part: int, within_m: float) -> Spot:
    """The spot that routes to most of the map would use: not a car park island or a one-way stub."""
    options = find_options(router, [(np.array([request.point]), part)], within_m)
    street, share, metres = options.spot[options.component.argmin()].tolist()
    if street == NO_STREET:
        raise off_map(router, request.point, request.describe(), within_m)
    return int(street), share, metres
