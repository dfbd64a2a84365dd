"""Geometry for building an index. It works in space, so that the antimeridian is nowhere special."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from scipy.spatial import KDTree

from navplanner.streets.places.table import NOBODY
from navplanner.support.arrays import Floats, Ints, expand, offsets, owners
from navplanner.support.geodesy import in_space


def vertices(shapes: Sequence[Floats]) -> tuple[Ints, Floats]:
    """The shape that each vertex belongs to, and all of them as (lat, lon)."""
    sizes = np.fromiter(map(len, shapes), np.int32, len(shapes))
    return owners(offsets(sizes)), np.concatenate([np.empty((0, 2)), *shapes])


def space_of(lat_lon: Floats) -> Floats:
    return in_space(*lat_lon.T)


def lat_lon_of(space: Floats) -> Floats:
    x, y, z = space.T
    return np.degrees([np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)]).T.round(7)


def along(shapes: Sequence[Floats], step_m: float) -> tuple[Ints, Floats]:
    """(shape, point in space) of points about a step apart on each line, one at the least, and none at an end."""
    owner, lat_lon = vertices(shapes)
    space = space_of(lat_lon)
    if not len(space):
        return owner, space
    # A millimetre keeps the distances rising from one line to the next.
    steps = np.where(np.diff(owner), 0, np.linalg.norm(np.diff(space, axis=0), axis=1)) + 1e-3
    reached, first = np.append(0, steps.cumsum()), offsets(np.bincount(owner))
    start, length = reached[first[:-1]], reached[first[1:] - 1] - reached[first[:-1]]
    count = (length // step_m + 1).astype(np.int32)
    line, position = expand(offsets(count), np.arange(len(count)))
    at = start[line] + (position - offsets(count)[line] + 0.5) * (length / count)[line]
    return line, np.column_stack([np.interp(at, reached, axis) for axis in space.T])


def centres(space: Floats, group: Ints) -> Floats:
    return np.stack([np.bincount(group, axis) / np.bincount(group) for axis in space.T], axis=-1)


def least_by_group(group: Ints, *keys: np.ndarray) -> Ints:
    """The position of each group's least member. The last key decides first."""
    return np.lexsort((*keys, group))[offsets(np.bincount(group))[:-1]].astype(np.int32)


def nearest(targets: Floats, points: Floats, within_m: float, count: Any = 1) -> tuple[Floats, np.ndarray]:
    """(metres, target) for each point, or (inf, NOBODY)."""
    metres, found = KDTree(targets).query(points, count, distance_upper_bound=within_m, workers=-1)
    return metres, np.where(found == len(targets), NOBODY, found)


def apart(space: Floats, group: np.ndarray, by_m: float) -> Floats:
    """A fourth axis, which keeps points of different groups from being near each other."""
    return np.column_stack([space, group * 2.0 * by_m])


def area_within(lines: Sequence[Floats] | None) -> Any:
    """In (lat, lon), or None unless they close."""
    parts = [shapely.linestrings(line) for line in lines or () if len(line) > 1]
    if not parts or not shapely.is_closed(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(parts)))).all():
        return None
    area = shapely.build_area(shapely.union_all(parts))
    shapely.prepare(area)
    return None if area.is_empty else area


def inside(area: Any, lat_lon: Floats) -> np.ndarray:
    return shapely.intersects_xy(area, *lat_lon.T)


def distinct_rows(rows: np.ndarray) -> tuple[Ints, Ints]:
    """(an example of each, which each row is). Several times quicker than `np.unique` along an axis."""
    rows = np.ascontiguousarray(rows, np.int32)
    _, example, number = np.unique(rows.view(f"V{4 * rows.shape[1]}").ravel(), return_index=True, return_inverse=True)
    return example.astype(np.int32), number.astype(np.int32)
