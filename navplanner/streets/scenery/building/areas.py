"""The areas of a map: closed ways and multipolygons, whole or cut by the extract."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from navplanner.streets.osm.objects import MapObjects
from navplanner.streets.scenery.building.features import Feature, area_kind
from navplanner.streets.scenery.building.sheet import Sheet
from navplanner.streets.scenery.building.water import cut_lake
from navplanner.streets.scenery.building.ways import WayShapes, repaired

# A cut outline is closed by a straight line, unless that would be most of it.
MAX_GAP_SHARE = 0.75


def read_areas(objects: MapObjects, shapes: WayShapes, kinds: np.ndarray, sheet: Sheet) -> Iterator[Feature]:
    """`kinds` are those of the ways as areas."""
    is_area = (kinds != "") & shapes.is_ring
    position = {way_id: way for way, way_id in enumerate(objects.way_id.tolist())}
    for tags, members in objects.relations.values():
        present = [(position[ref], role) for kind, ref, role in members if kind == "w" and ref in position]
        outer = np.array([way for way, role in present if role != "inner"], np.int32)
        inner = np.array([way for way, role in present if role == "inner"], np.int32)
        if not area_kind(tags) and len(outer):
            tags = objects.way_tags[outer[0]]
        if present and (kind := area_kind(tags)):
            # Drawn alone as well, an outline with the same tags would fill the holes.
            is_area[outer[kinds[outer] == kind]] = False
            yield Feature(_area(shapes.lines(outer)[1], shapes.lines(inner)[1], kind, sheet), kind, tags)

    is_cut_water = is_area & ~shapes.is_whole & (kinds == "water")
    for way in np.flatnonzero(is_cut_water):
        if len(shores := shapes.lines(np.array([way]))[1]):
            yield Feature(cut_lake(shores, shapely.Polygon(), sheet), "water", objects.way_tags[way])
    for way, polygon in zip(*shapes.polygons(np.flatnonzero(is_area & ~is_cut_water)), strict=True):
        yield Feature(polygon, kinds[way], objects.way_tags[way])


def _area(outer: Any, inner: Any, kind: str, sheet: Sheet) -> Any:
    outlines, holes = _joined(outer), _enclosed(_joined(inner))
    if kind == "water" and not (len(outlines) and shapely.is_closed(outlines).all()):
        return cut_lake(outlines, shapely.union_all(holes), sheet)
    # An island in a hole is another outline, so each outline loses only the holes that are smaller than it.
    parts = [part.difference(shapely.union_all(holes[shapely.area(holes) < part.area])) for part in _enclosed(outlines)]
    return shapely.union_all(parts)


def _joined(lines: Any) -> Any:
    """Rings stay apart, even where they touch."""
    is_ring = shapely.is_closed(lines)
    chains = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(list(lines[~is_ring]))))
    return np.concatenate([lines[is_ring], chains])


def _enclosed(lines: Any) -> Any:
    gap_m = shapely.distance(shapely.get_point(lines, 0), shapely.get_point(lines, -1))
    closing = lines[(gap_m <= MAX_GAP_SHARE * shapely.length(lines)) & (shapely.get_num_points(lines) > 2)]
    return repaired(np.array([shapely.Polygon(line.coords) for line in closing], object))
