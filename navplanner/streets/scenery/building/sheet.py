"""The flat sheet that a map is laid on, and what is known to be dry on it."""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from navplanner.streets.scenery.table import Box
from navplanner.support.arrays import Floats
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

# Shares of the map's diagonal.
MARGIN_SHARE, FADING_SHARE = 0.3, 0.05
LEAST_ACROSS_M = 2000
# West, south, east and north, as in a box's bounds.
OUTWARD = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])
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
    """`dry_lines` are roads and buildings. The `frame` holds them and their islands, and the `edge` lies beyond."""

    def __init__(self, dry_lines: Any, coastlines: Any) -> None:
        step_m = max(SHORE_M, shapely.length(dry_lines).sum() / MAX_WITNESSES)
        dry_xy = shapely.get_coordinates(shapely.segmentize(dry_lines, step_m)) if len(dry_lines) else np.zeros((1, 2))
        # One to a cell, or a finely drawn station on a bridge would outweigh whole streets.
        spread = np.unique((dry_xy // SHORE_M) @ (1, 1j), return_index=True)[1]
        self._dry_xy = dry_xy[spread[:: len(spread) // MAX_WITNESSES + 1]]
        islands = shapely.get_parts(shapely.polygonize(coastlines))
        inhabited = islands[np.unique(self._witnesses.query(islands, "contains")[0])]
        land_xy = np.concatenate([dry_xy, shapely.get_coordinates(inhabited)])
        low, high = land_xy.min(axis=0) - 1, land_xy.max(axis=0) + 1
        self.across_m = float(np.hypot(*(high - low)))
        self.frame = shapely.box(*low, *high)
        self.edge = self._framed(np.full(4, MARGIN_SHARE))

    def clear_and_faded(self, sea: Any) -> tuple[Any, Any]:
        """Boxes between which the map fades out. Beyond the frame all is unknown or guessed, except the open sea."""
        west, south, east, north = self.edge.buffer(-1).bounds
        corners = [(west, north), (west, south), (east, south), (east, north), (west, north)]
        sides = shapely.linestrings(list(pairwise(corners)))
        is_open = shapely.length(shapely.intersection(sides, sea)) > shapely.length(sides) / 2
        clear = np.where(is_open, MARGIN_SHARE - FADING_SHARE, 0)
        return self._framed(clear), self._framed(clear + FADING_SHARE)

    def _framed(self, margin_shares: Floats) -> Any:
        margins_m = margin_shares * max(self.across_m, LEAST_ACROSS_M)
        return shapely.box(*(self.frame.bounds + margins_m * OUTWARD.sum(axis=1)))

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
        return bool(wet_share <= min(MAX_WET_SHARE, MAX_WET_DENSITY * area.area / self.frame.area))
