"""Closures and live speeds: new speeds for the segments of a network."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from navplanner.errors import BadInput, choose
from navplanner.runtime.arrays import Floats, Ints, Longs, expand, owners
from navplanner.streets.network.build import Network
from navplanner.streets.network.ways import Flag

KINDS = {"toll": Flag.TOLL, "motorway": Flag.MOTORWAY, "ferry": Flag.FERRY, "steps": Flag.STEPS}
PLURALS = {"tolls": "toll", "motorways": "motorway", "ferries": "ferry"}
MAX_SPEED_KMH = 1000


@dataclass(frozen=True)
class Changes:
    areas: tuple[Any, ...] = ()
    """Shapely polygons, in (lon, lat)."""
    ways: tuple[int, ...] = ()
    kinds: tuple[str, ...] = ()
    speeds_kmh: Mapping[int, float] = field(default_factory=dict)

    def avoiding(self, areas: Any, ways: Any, kinds: Any) -> "Changes":
        kinds = [PLURALS.get(kind, kind) for kind in _several(kinds)]
        for kind in kinds:
            choose("kind of road to avoid", kind, KINDS)
        return replace(
            self,
            areas=(*self.areas, *(polygon for area in _several(areas) for polygon in _polygons(area))),
            ways=(*self.ways, *map(_way_id, _several(ways))),
            kinds=(*self.kinds, *kinds),
        )

    def with_speeds(self, speeds_kmh: Mapping[int, float]) -> "Changes":
        if not hasattr(speeds_kmh, "items"):
            raise BadInput("Give speeds as {OSM way id: km/h}.")
        given = {_way_id(way): _speed(way, speed) for way, speed in speeds_kmh.items()}
        return replace(self, speeds_kmh={**self.speeds_kmh, **given})

    def segment_speeds(self, network: Network) -> Floats:
        """0 where closed. No change opens what the map closes."""
        ways, streets = network.ways, network.streets
        owner = owners(ways.first_osm_id)
        way_kmh = np.full(len(ways.flags), np.nan)
        for ids, speeds in ((self.speeds_kmh, list(self.speeds_kmh.values())), (self.ways, [0] * len(self.ways))):
            position, which = _find(ways.osm_id, np.fromiter(ids, np.int64))
            np.fmin.at(way_kmh, owner[position], np.array(speeds, np.float64)[which])
        way_kmh[ways.flags & sum({int(KINDS[kind]) for kind in self.kinds}) != 0] = 0
        street_kmh = way_kmh[streets.way]
        for area in self.areas:
            street_kmh[_streets_touching(network, area)] = 0
        changed = np.repeat(street_kmh, 2)
        return np.where(np.isnan(changed) | (network.speed_kmh == 0), network.speed_kmh, changed)


def _several(values: Any) -> Iterable[Any]:
    is_one = (
        isinstance(values, str | Mapping) or hasattr(values, "__geo_interface__") or not isinstance(values, Iterable)
    )
    return [values] if is_one else values


def _way_id(way: Any) -> int:
    try:
        if isinstance(way, str) or way == int(way):
            return int(np.int64(way))
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadInput(f"An OSM way id is a whole number, not {way!r}.")


def _speed(way: Any, speed: Any) -> float:
    try:
        if 0 <= float(speed) <= MAX_SPEED_KMH:
            return float(speed)
    except (TypeError, ValueError):
        pass
    raise BadInput(f"Way {way} cannot have the speed {speed!r}. Give 0 (closed) to {MAX_SPEED_KMH} km/h.")


def _find(osm_id: Longs, wanted: Longs) -> tuple[Longs, Longs]:
    """(positions in `osm_id`, positions in `wanted`) of every match."""
    position = np.flatnonzero(np.isin(osm_id, wanted))
    if len(missing := np.setdiff1d(wanted, osm_id[position])):
        raise BadInput(f"The map has no road with the way id {', '.join(map(str, missing[:5]))}.")
    order = np.argsort(wanted)
    return position, order[np.searchsorted(wanted[order], osm_id[position])]


def _polygons(area: Any) -> list[Any]:
    """The polygons of a Shapely geometry, of GeoJSON, or of anything with `__geo_interface__`."""
    import shapely

    if getattr(area, "crs", None):
        area = area.to_crs("EPSG:4326")
    try:
        data = getattr(area, "__geo_interface__", area)
        if data["type"] in ("FeatureCollection", "GeometryCollection"):
            return [polygon for part in data.get("features", data.get("geometries")) for polygon in _polygons(part)]
        if data["type"] == "Feature":
            return _polygons(data["geometry"])
        polygon = shapely.force_2d(shapely.geometry.shape(data))
    except BadInput:
        raise
    except (TypeError, KeyError, ValueError, IndexError, AttributeError, shapely.errors.ShapelyError):
        raise BadInput("An area to avoid is a Shapely polygon or a GeoJSON polygon, in (lon, lat).") from None
    if polygon.geom_type not in ("Polygon", "MultiPolygon"):
        raise BadInput(f"An area to avoid must be a polygon, not a {polygon.geom_type}.")
    if polygon.is_empty or not (np.abs(shapely.get_coordinates(polygon)) <= (360, 90)).all():
        raise BadInput("An area to avoid must have corners in degrees of (lon, lat).")
    return [shapely.make_valid(polygon)]


def _streets_touching(network: Network, area: Any) -> Ints:
    import shapely

    boxes, streets = network.boxes, network.streets
    leaf_west, leaf_east, leaf_south, leaf_north = boxes.bounds[boxes.inner_count :].T

    def leaves_near(west: float, south: float, east: float, north: float) -> Any:
        across = (leaf_west <= east - boxes.origin_lon) & (leaf_east >= west - boxes.origin_lon)
        return across & (leaf_south <= north - boxes.origin_lat) & (leaf_north >= south - boxes.origin_lat)

    touching, on_map = [], False
    west, south, east, north = area.bounds
    shapely.prepare(area)
    # Near the antimeridian, the area's longitudes may be a turn away from the map's.
    for turn in (-360, 0, 360):
        near = np.unique(boxes.leaves[leaves_near(west + turn, south, east + turn, north), 0])
        if len(near):
            on_map = True
            line, point = expand(streets.first_point, near)
            lat, lon = streets.lat_lon[point].T
            lon = lon + 360 * np.rint((boxes.origin_lon - lon) / 360) - turn
            touching.append(near[shapely.intersects(area, shapely.linestrings(lon, lat, indices=line))])
    if not on_map and leaves_near(south, west, north, east).any():
        raise BadInput("An area to avoid lies off the map, and would fit with its axes swapped. Give it as (lon, lat).")
    return np.concatenate(touching) if touching else np.empty(0, np.int32)
