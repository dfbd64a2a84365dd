"""Divide the sheet along shores that the map holds only in part."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from navplanner.streets.scenery.building.sheet import SHORE_M, Sheet
from navplanner.support.arrays import Floats

# A gap up to this share of the map's diagonal is a gap, even at the map's edge.
SMALL_GAP_SHARE = 0.02
# West, south, east and north, as in a box's bounds.
OUTWARD = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])
# A way out that passes more points of roads than this leads across the land.
MAX_DRY_POINTS_PASSED = 3


def completed(pieces: Any, sheet: Sheet) -> Any:
    """The shore, with its gaps bridged and its other loose ends led off the sheet."""
    shore = shapely.line_merge(shapely.union_all(pieces))
    ends = shapely.get_coordinates(shore.boundary)
    ends = ends[shapely.contains_xy(sheet.edge, *ends.T)]
    gaps = list(_gaps(ends, sheet))
    loose = np.delete(ends, [end for gap in gaps for end in gap], axis=0)
    shapely.prepare(shore)
    bridges = [shapely.LineString(ends[list(gap)]) for gap in gaps]
    return shapely.union_all([shore, *bridges, *(_way_out(end, shore, sheet) for end in loose)])


def faces(shore: Any, sheet: Sheet) -> Any:
    """The polygons into which a completed shore cuts the sheet."""
    found = shapely.get_parts(shapely.polygonize([shapely.union(shore, sheet.edge.boundary)]))
    return found[shapely.contains(sheet.edge, shapely.point_on_surface(found))]


def _metres_to_sides(points: Floats, box: Any) -> Floats:
    """Negative beyond a side."""
    return (np.array(box.bounds) - np.tile(points, 2)) * OUTWARD.sum(axis=1)


def _gaps(ends: Floats, sheet: Sheet) -> Iterator[tuple[int, int]]:
    """Pairs of ends that are nearer to each other than to the way off the map, the closest first."""
    to_frame_m = _metres_to_sides(ends, sheet.frame).min(axis=1).clip(0)
    small_m, points = SMALL_GAP_SHARE * sheet.across_m, shapely.points(ends)
    free = np.arange(len(ends))
    # Each round pairs those that are each other's nearest, so thousands of ends need no table of distances.
    while len(free) > 1:
        (one, other), gap_m = shapely.STRtree(points[free]).query_nearest(
            points[free], exclusive=True, all_matches=False, return_distance=True
        )
        one, other, paired = free[one], free[other], set()
        is_gap = gap_m < np.maximum(to_frame_m[one] + to_frame_m[other], small_m)
        nearest_m = dict(zip(one.tolist(), gap_m.tolist(), strict=True))
        for end, partner in zip(one[is_gap].tolist(), other[is_gap].tolist(), strict=True):
            if nearest_m[end] == nearest_m[partner] and paired.isdisjoint((end, partner)):
                paired |= {end, partner}
                yield end, partner
        if not paired:
            return
        free = np.setdiff1d(free, list(paired))


def _way_out(end: Floats, shore: Any, sheet: Sheet) -> Any:
    """Straight to the nearest side that can be reached without crossing the shore or a town."""
    beyond_m = _metres_to_sides(end, sheet.edge) + 1
    ways = [shapely.LineString([end, end + OUTWARD[side] * beyond_m[side]]) for side in np.argsort(beyond_m)]

    def is_blocked(way: Any) -> bool:
        ahead = shapely.LineString([way.interpolate(2 * SHORE_M), way.coords[-1]])
        return shore.intersects(ahead) or sheet.dry_points_near(ahead, SHORE_M) > MAX_DRY_POINTS_PASSED

    return next((way for way in ways[:2] if not is_blocked(way)), ways[0])
