"""Lay features out as the arrays of `table.py`."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely

from navplanner.streets.network.ways import NAME_KEYS, is_underground
from navplanner.streets.osm.roads import Tags
from navplanner.streets.scenery.building.features import Feature
from navplanner.streets.scenery.building.sheet import Plane
from navplanner.streets.scenery.table import Shapes
from navplanner.support.arrays import Ints, curve_order, offsets

# About a pixel, at the closest zoom that people use.
TOLERANCE_M = 0.25
# A larger area is cut into tiles, so that a page can take only those near its results.
MAX_AREA_POINTS = 4000


class LayerMaker:
    """Its layers share one list of names."""

    def __init__(self, plane: Plane) -> None:
        self._plane = plane
        self._names: dict[tuple[tuple[str, str], ...], int] = {(): 0}

    def names(self) -> list[dict[str, str]]:
        return list(map(dict, self._names))

    def areas(self, features: Sequence[Feature]) -> Shapes:
        whole = _simplified(features)
        for large in np.flatnonzero(shapely.get_num_coordinates(whole) > MAX_AREA_POINTS):
            whole[large] = shapely.GeometryCollection(list(_tiles(whole[large])))
        polygons, feature = shapely.get_parts(whole, return_index=True)
        kept = _in_curve_order(polygons, shapely.area(polygons) > 0)
        polygons, feature = polygons[kept], feature[kept]
        rings, polygon = shapely.get_rings(polygons, return_index=True)
        sizes = shapely.get_num_coordinates(rings)
        xy = np.delete(shapely.get_coordinates(rings), offsets(sizes)[1:] - 1, axis=0)
        first_part = offsets(np.bincount(polygon, minlength=len(polygons)))
        size_m = shapely.area(whole)[feature] ** 0.5
        unnamed = [features[at]._replace(tags={}) for at in feature.tolist()]  # labels carry their names
        return self._shapes(unnamed, size_m, first_part, offsets(sizes - 1), xy)

    def lines(self, features: Sequence[Feature]) -> Shapes:
        """Or points."""
        lines = _simplified(features)
        order = _in_curve_order(lines, ~shapely.is_empty(lines))
        lines, features = lines[order], [features[at] for at in order.tolist()]
        size_m = shapely.length(lines) + [feature.size_m for feature in features]
        first_part, first_point = np.arange(len(lines) + 1, dtype=np.int32), offsets(shapely.get_num_coordinates(lines))
        return self._shapes(features, size_m, first_part, first_point, shapely.get_coordinates(lines))

    def _shapes(self, features: Sequence[Feature], size_m: Any, first_part: Ints, first_point: Ints, xy: Any) -> Shapes:
        kinds, kind = np.unique([feature.kind for feature in features], return_inverse=True)
        return Shapes(
            kind=kind.astype(np.int32),
            kinds=kinds.tolist(),
            name=np.array([self._name(feature.tags) for feature in features], np.int32),
            size_m=size_m,
            way_id=np.array([feature.way_id for feature in features], np.int64),
            is_tunnel=np.array([bool(feature.tags) and is_underground(feature.tags) for feature in features], bool),
            first_part=first_part,
            first_point=first_point,
            lat_lon=self._plane.lat_lon(xy),
        )

    def _name(self, tags: Tags) -> int:
        return self._names.setdefault(tuple(tag for tag in tags.items() if tag[0] in NAME_KEYS), len(self._names))


def _simplified(features: Sequence[Feature]) -> Any:
    return shapely.simplify(np.array([feature.geometry for feature in features], object), TOLERANCE_M)


def _in_curve_order(shapes: Any, is_kept: np.ndarray) -> Any:
    kept = np.flatnonzero(is_kept)
    return kept[curve_order(*shapely.bounds(shapes[kept])[:, :2].T)]


def _tiles(area: Any) -> Iterator[Any]:
    for part in shapely.get_parts(area):
        west, south, east, north = part.bounds
        if shapely.get_num_coordinates(part) <= MAX_AREA_POINTS or not part.area:
            yield part
            continue
        x, y = (west + east) / 2, (south + north) / 2
        is_wide = east - west > north - south
        halves = [(west, south, x, north), (x, south, east, north)]
        for half in halves if is_wide else [(west, south, east, y), (west, y, east, north)]:
            yield from _tiles(shapely.make_valid(part, method="structure").intersection(shapely.box(*half)))
