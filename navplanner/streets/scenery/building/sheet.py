"""The flat sheet that a map is laid on, and what is known to be dry on it."""

from functools import cached_property
from typing import Any

import numpy as np
import shapely

from navplanner.streets.scenery.table import Box
from navplanner.support.arrays import Floats
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

MARGIN_SHARE = 0.2
LEAST_MARGIN_M = 500
MAX_LATITUDE = 85
MAX_WITNESSES = 20_000
# Quays, slipways and boathouses stand a little way into the water.
SHORE_M = 25
# Water may hold stray roads, such as those of an islet that lacks its shore. It holds few, and thinly.
MAX_WET_SHARE = 0.05
MAX_WET_DENSITY = 0.1


class Plane:
    """Metres east and north of a point on the map. A straight line here is straight in degrees too."""

    def __init__(self, lat: float, lon: float) -> None:
        self._origin = np.array([lat, lon])
        self._metres = METRES_PER_DEGREE * np.array([1, np.cos(np.radians(min(abs(lat), MAX_LATITUDE)))])

    def xy(self, lat_lon: Floats) -> Floats:
        return (wrap(lat_lon - self._origin) * self._metres)[:, ::-1]

    def lat_lon(self, xy: Floats) -> Floats:
        return xy[:, ::-1] / self._metres + self._origin

    def box(self, shape: Any) -> Box:
        (south, west), (north, east) = self.lat_lon(np.reshape(shape.bounds, (2, 2))).tolist()
        return south, west, north, east


class Sheet:
    """`dry_xy` are points of roads and buildings. The `frame` lies around them, and the `edge` further out."""

    def __init__(self, dry_xy: Floats) -> None:
        low, high = dry_xy.min(axis=0) - 1, dry_xy.max(axis=0) + 1
        self.across_m = float(np.hypot(*(high - low)))
        margin_m = max(MARGIN_SHARE * self.across_m, LEAST_MARGIN_M)
        self.frame = shapely.box(*low, *high)
        self.edge = shapely.box(*(low - margin_m), *(high + margin_m))
        self._dry_xy = dry_xy[:: len(dry_xy) // MAX_WITNESSES + 1]

    @cached_property
    def _witnesses(self) -> shapely.STRtree:
        return shapely.STRtree(shapely.points(self._dry_xy))

    def dry_points_near(self, shape: Any, within_m: float) -> int:
        return len(self._witnesses.query(shape, "dwithin", distance=within_m))

    def could_be_water(self, area: Any) -> bool:
        inside = self._witnesses.geometries[self._witnesses.query(area, "contains")]
        shore = area.boundary
        shapely.prepare(shore)
        wet_share = np.count_nonzero(~shapely.dwithin(shore, inside, SHORE_M)) / len(self._dry_xy)
        return wet_share <= min(MAX_WET_SHARE, MAX_WET_DENSITY * area.area / self.frame.area)
