"""Divide the sheet along shores that the map holds only in part."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from navplanner.streets.scenery.building.sheet import OUTWARD, SHORE_M, Sheet
from navplanner.support.arrays import Floats

# Every pair of ends is compared, so a shore in more scraps than this loses the shortest.
MAX_OPEN_PIECES = 1000
# A gap up to this share of the map's diagonal is a gap, even at the map's edge.
SMALL_GAP_SHARE = 0.02
# A piece closes on itself only if it is most of a ring.
MAX_OWN_GAP_SHARE = 0.3
# An end that lies well inside the map is more likely a gap than the end of the data.
WAY_OUT_RELUCTANCE = 2
DETOUR_PER_DRY_POINT_M = 100


def completed(pieces: Any, sheet: Sheet, *, bridges_any_gap: bool = False) -> Any:
    """The shore, with its gaps bridged and its other loose ends led off the sheet."""
    chains = shapely.get_parts(shapely.line_merge(shapely.union_all(pieces)))
    rings, strands = chains[shapely.is_closed(chains)], chains[~shapely.is_closed(chains)]
    strands = strands[np.argsort(-shapely.length(strands))[:MAX_OPEN_PIECES]]
    shore = shapely.MultiLineString([*rings, *strands])
    shapely.prepare(shore)

    tips = shapely.get_coordinates(shapely.get_point(strands[:, None], [0, -1]))
    _, first, meeting = np.unique(tips, axis=0, return_index=True, return_counts=True)
    loose = first[(meeting == 1) & shapely.contains_xy(sheet.edge, *tips[first].T)]
    ends, strand = tips[loose], loose // 2
    middles = shapely.get_coordinates(shapely.line_interpolate_point(strands[strand], 0.5, normalized=True))
    ways_out = np.array([_way_out(end, end - middle, shore, sheet) for end, middle in zip(ends, middles, strict=True)])
    leaving_m = WAY_OUT_RELUCTANCE * shapely.length(shapely.intersection(ways_out, sheet.frame))
    widest_gap_m = np.inf if bridges_any_gap else leaving_m[:, None] + leaving_m
    own_gap_m = np.where(strand[:, None] == strand, MAX_OWN_GAP_SHARE * shapely.length(strands)[strand], np.inf)
    gaps = list(_gaps(ends, np.minimum(widest_gap_m, own_gap_m).clip(SMALL_GAP_SHARE * sheet.across_m)))
    bridges = [shapely.LineString(ends[gap]) for gap in gaps]
    return shapely.union_all([shore, *bridges, *np.delete(ways_out, [end for gap in gaps for end in gap])])


def faces(shore: Any, sheet: Sheet) -> Any:
    """The polygons into which a completed shore cuts the sheet."""
    found = shapely.get_parts(shapely.polygonize([shapely.union(shore, sheet.edge.boundary)]))
    return found[shapely.contains(sheet.edge, shapely.point_on_surface(found))]


def _gaps(ends: Floats, widest_m: Floats) -> Iterator[list[int]]:
    """Pairs of ends to join, the closest first. `widest_m` has a limit for each pair."""
    gap_m = np.linalg.norm(ends[:, None] - ends, axis=-1)
    pairs = np.argwhere(np.triu(gap_m < widest_m, 1))
    joined: set[int] = set()
    for pair in pairs[np.argsort(gap_m[tuple(pairs.T)])].tolist():
        if joined.isdisjoint(pair):
            joined.update(pair)
            yield pair


def _way_out(end: Floats, heading: Floats, shore: Any, sheet: Sheet) -> Any:
    """Straight past a side of the sheet: a near one, ahead rather than aside, and not across the shore or a town."""
    beyond_m = np.abs(np.array(sheet.edge.bounds) - np.tile(end, 2)) + 1
    far = end + OUTWARD * beyond_m[:, None]
    cost_m = beyond_m * (2 - OUTWARD @ heading / (np.hypot(*heading) or 1))

    def drawback(side: int) -> tuple[bool, float]:
        ahead = shapely.LineString([end + OUTWARD[side] * 2 * SHORE_M, far[side]])
        return shore.intersects(ahead), cost_m[side] + DETOUR_PER_DRY_POINT_M * sheet.dry_points_near(ahead, SHORE_M)

    return shapely.LineString([end, far[min(range(len(OUTWARD)), key=drawback)]])
