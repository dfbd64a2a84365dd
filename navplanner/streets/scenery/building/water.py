"""Tell on which side of a shore the water lies. In doubt it is land: a map without its sea is still a map."""

from typing import Any

import numpy as np
import shapely

from navplanner.streets.scenery.building.sheet import Sheet
from navplanner.streets.scenery.building.shores import completed, faces

BESIDE_M = 0.05
MAX_VOTES = 200_000


def sea(coastlines: Any, sheet: Sheet) -> Any:
    if not len(coastlines):
        return shapely.Polygon()
    water, dry_shore_m = _sea_within(faces(completed(coastlines, sheet), sheet), coastlines, sheet)
    if not dry_shore_m:
        return water
    # The sea would run over the town through a wide gap, such as a harbour that lies outside a downloaded box.
    bridged = faces(completed(coastlines, sheet, bridges_any_gap=True), sheet)
    other_water, other_dry_shore_m = _sea_within(bridged, coastlines, sheet)
    return other_water if other_dry_shore_m < dry_shore_m / 2 else water


def _sea_within(parts: Any, coastlines: Any, sheet: Sheet) -> tuple[Any, float]:
    """The sea, and the length of coast that is left without it.

    A coastline has the sea on its right. Each stretch votes by its length, so a reversed way is outvoted.
    """
    xy, line = shapely.get_coordinates(coastlines, return_index=True)
    starts = np.flatnonzero((line[1:] == line[:-1]) & (xy[1:] != xy[:-1]).any(axis=1))
    starts = starts[:: len(starts) // MAX_VOTES + 1]
    forward = xy[starts + 1] - xy[starts]
    middle, length_m = xy[starts] + forward / 2, np.hypot(*forward.T)
    right = forward[:, ::-1] * (BESIDE_M, -BESIDE_M) / length_m[:, None]

    def shore_m(side: Any) -> Any:
        part, stretch = shapely.STRtree(shapely.points(middle + side)).query(parts, "contains")
        return np.bincount(part, length_m[stretch], len(parts))

    seaward_m = shore_m(right)
    is_sea = seaward_m > shore_m(-right)
    is_sea[is_sea] = list(map(sheet.could_be_water, parts[is_sea]))
    return shapely.union_all(parts[is_sea]), float(seaward_m[~is_sea].sum())


def cut_lake(shores: Any, islands: Any, sheet: Sheet) -> Any:
    """A lake or river whose outline does not close. Its ways run in any direction, so the roads tell the side."""
    shore = completed(shores, sheet) if len(shores) else shapely.LineString()
    parts = faces(shore, sheet)
    inside = shapely.get_coordinates(shapely.point_on_surface(parts))
    crossings = [shapely.LineString([inside[0], point]).intersection(shore) for point in inside]
    is_across = np.array([len(shapely.get_coordinates(points)) % 2 == 1 for points in crossings])
    sides = [shapely.union_all(parts[side]).difference(islands) for side in (is_across, ~is_across) if side.any()]
    wet = [side for side in sides if not side.is_empty and sheet.could_be_water(side)]
    return min(wet, key=shapely.area, default=shapely.Polygon())
