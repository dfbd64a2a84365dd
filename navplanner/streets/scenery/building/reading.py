"""Read the scenery of a map file."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import shapely

from navplanner.errors import BadInput
from navplanner.streets.osm.objects import MapObjects, read_objects
from navplanner.streets.osm.roads import Tags
from navplanner.streets.osm.scenery_tags import GROUND, LINES, POINTS, SETTLEMENTS, WATER
from navplanner.streets.scenery.building.areas import read_areas
from navplanner.streets.scenery.building.features import (
    Feature,
    area_kind,
    bears_on_scenery,
    is_on_land,
    line_kind,
    road_kind,
)
from navplanner.streets.scenery.building.labels import SETTLEMENT_KINDS, read_labels
from navplanner.streets.scenery.building.layers import LayerMaker
from navplanner.streets.scenery.building.sheet import Plane, Sheet
from navplanner.streets.scenery.building.water import sea
from navplanner.streets.scenery.building.ways import WayShapes
from navplanner.streets.scenery.table import Scenery
from navplanner.support.collector import collector_paused

WAY_KEYS = ("highway", "route", *(WATER | GROUND | LINES | SETTLEMENTS))
# Buildings are most of a large map, and would take more memory than its roads do.
MAX_BYTES_WITH_BUILDINGS = 100_000_000


def read_scenery(file: Path) -> Scenery:
    way_keys = (*WAY_KEYS, "building") if file.stat().st_size <= MAX_BYTES_WITH_BUILDINGS else WAY_KEYS
    with collector_paused():
        objects = read_objects(file, node_keys=tuple(POINTS), way_keys=way_keys, wants_relation=bears_on_scenery)
        try:
            return _scenery(objects)
        except shapely.errors.GEOSException as error:
            raise BadInput(f"{file} has an outline that cannot be drawn: {error}") from error


def _scenery(objects: MapObjects) -> Scenery:
    located = objects.point_lat_lon[~np.isnan(objects.point_lat_lon[:, 0])]
    plane = Plane(*located[len(located) // 2]) if len(located) else Plane(0, 0)
    shapes = WayShapes(objects, plane)
    area_kinds, line_kinds, road_kinds = (_by_way(objects, kind_of) for kind_of in (area_kind, line_kind, road_kind))
    is_dry = _by_way(objects, is_on_land).astype(bool)
    is_coast = line_kinds == "coastline"
    coastlines = shapes.lines(np.flatnonzero(is_coast))[1]
    # A map may be of ferries or piers alone.
    sheet = Sheet(shapes.lines(np.flatnonzero(is_dry if is_dry.any() else road_kinds != ""))[1], coastlines)

    def lines_of(kinds: np.ndarray) -> list[Feature]:
        ways, lines = shapes.lines(np.flatnonzero(kinds != ""))
        return [
            Feature(line, kinds[way], objects.way_tags[way], objects.way_id.item(way))
            for way, line in zip(ways.tolist(), lines, strict=True)
        ]

    water = sea(coastlines, sheet)
    areas = [Feature(water, "sea", {}), *read_areas(objects, shapes, area_kinds, sheet)]
    line_kinds[is_coast | (shapes.is_ring & (line_kinds == area_kinds))] = ""
    make = LayerMaker(plane)
    layers = {
        "areas": make.areas([area for area in areas if area.kind != "building" and area.kind not in SETTLEMENT_KINDS]),
        "buildings": make.areas([area for area in areas if area.kind == "building"]),
        "lines": make.lines(lines_of(line_kinds)),
        "roads": make.lines(lines_of(road_kinds)),
        "labels": make.lines(list(read_labels(objects, areas, plane, sheet))),
    }
    clear, faded = map(plane.box, sheet.clear_and_faded(water))
    return Scenery(clear, faded, make.names(), layers)


def _by_way(objects: MapObjects, judge: Callable[[Tags], object]) -> np.ndarray:
    """Ways with equal tags share one mapping, which is judged once."""
    distinct = {id(tags): tags for tags in objects.way_tags}
    verdicts = {address: judge(tags) for address, tags in distinct.items()}
    return np.array([verdicts[id(tags)] for tags in objects.way_tags], object)
