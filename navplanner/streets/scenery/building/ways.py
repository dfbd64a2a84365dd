"""The ways of a map as geometry, whatever nodes the file lacks."""

from typing import Any

import numpy as np
import shapely

from navplanner.streets.osm.objects import MapObjects
from navplanner.streets.scenery.building.sheet import Plane
from navplanner.support.arrays import Floats, expand, offsets, owners


class WayShapes:
    """A way is its position in the map's objects."""

    def __init__(self, objects: MapObjects, plane: Plane) -> None:
        self._first_point = first = objects.first_point
        self._xy = plane.xy(objects.point_lat_lon)
        self._is_located = ~np.isnan(self._xy[:, 0])
        self._located_count = np.diff(offsets(self._is_located)[first])
        self.is_whole = self._located_count == np.diff(first)
        self.is_ring = np.diff(first) > 3
        starts, ends = first[:-1][self.is_ring], first[1:][self.is_ring] - 1
        self.is_ring[self.is_ring] = objects.point_id[starts] == objects.point_id[ends]

    def _points(self, ways: np.ndarray) -> Floats:
        point = expand(self._first_point, ways)[1]
        return self._xy[point[self._is_located[point]]]

    def lines(self, ways: np.ndarray) -> tuple[np.ndarray, Any]:
        """(way, line) for each unbroken stretch. A missing node leaves a gap."""
        owner, point = expand(self._first_point, ways)
        is_located = self._is_located[point]
        continues = np.zeros(len(point) + 1, bool)
        continues[1:-1] = (owner[1:] == owner[:-1]) & is_located[1:] & is_located[:-1]
        starts, is_kept = continues[1:] & ~continues[:-1], continues[1:] | continues[:-1]
        lines = shapely.linestrings(self._xy[point[is_kept]], indices=np.cumsum(starts)[is_kept] - 1)
        return ways[owner[starts]], lines if starts.any() else np.empty(0, object)

    def polygons(self, rings: np.ndarray) -> tuple[np.ndarray, Any]:
        """(way, polygon). A straight line stands for the nodes that are missing."""
        rings = rings[self._located_count[rings] > 3]
        if not len(rings):
            return rings, np.empty(0, object)
        outlines = shapely.linearrings(self._points(rings), indices=owners(offsets(self._located_count[rings])))
        return rings, repaired(shapely.polygons(outlines))


def repaired(polygons: Any) -> Any:
    is_broken = ~shapely.is_valid(polygons)
    polygons[is_broken] = shapely.make_valid(polygons[is_broken], method="structure", keep_collapsed=False)
    return polygons
