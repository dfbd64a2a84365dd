"""Polygons to keep out of, and the stretches of street that they cover."""

from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.phrase import Phrase
from navplanner.streets.inputs.changes import Change, several
from navplanner.streets.network.build import Network
from navplanner.streets.network.profiles import Profile
from navplanner.streets.routing.metric import Cuts, Rates
from navplanner.support.arrays import Floats, Ints, expand, group_by, owners

Covered = tuple[Ints, Floats, Floats]
"""The street of each, and the fractions of it where it starts and ends."""


class ClosedAreas(Change):
    def __init__(self, areas: Any) -> None:
        self.polygons = [polygon for area in several(areas) for polygon in polygons_of(area)]

    def __bool__(self) -> bool:
        return bool(self.polygons)

    def apply(self, network: Network, profile: Profile, rates: Rates) -> Rates:
        before = owners(rates.cuts.first), rates.cuts.start, rates.cuts.end
        street, start, end = _joined([before, *(_covered_within(network, area) for area in self.polygons)])
        first, order = group_by(street, len(network.streets.way))
        return rates._replace(cuts=Cuts(first, start[order], end[order]))

    def closing(self, network: Network, streets: Ints) -> list[str]:
        met = (area for area in self.polygons if np.isin(_covered_within(network, area)[0], streets).any())
        points = (area.representative_point() for area in met)
        return [Phrase("the area around {}", f"{point.y:.5f},{point.x:.5f}") for point in points]


def polygons_of(area: Any) -> list[Any]:
    """The polygons of a Shapely geometry, of GeoJSON, or of anything with `__geo_interface__`."""
    import shapely

    if getattr(area, "crs", None):
        area = area.to_crs("EPSG:4326")
    try:
        data = getattr(area, "__geo_interface__", area)
        if data["type"] in ("FeatureCollection", "GeometryCollection"):
            return [polygon for part in data.get("features", data.get("geometries")) for polygon in polygons_of(part)]
        if data["type"] == "Feature":
            return [] if data["geometry"] is None else polygons_of(data["geometry"])
        polygon = shapely.force_2d(shapely.geometry.shape(data))
    except BadInput:
        raise
    except (
        TypeError,
        LookupError,
        ValueError,
        OverflowError,
        AttributeError,
        RecursionError,
        shapely.errors.ShapelyError,
    ):
        raise BadInput("An area to avoid is a Shapely polygon or a GeoJSON polygon, in (lon, lat).") from None
    if polygon.geom_type not in ("Polygon", "MultiPolygon"):
        raise BadInput(f"An area to avoid must be a polygon, not a {polygon.geom_type}.")
    if polygon.is_empty or not (np.abs(shapely.get_coordinates(polygon)) <= (360, 90)).all():
        raise BadInput("An area to avoid must have corners in degrees of (lon, lat).")
    return [shapely.make_valid(polygon)]


def _covered_within(network: Network, area: Any) -> Covered:
    boxes = network.boxes
    leaf_west, leaf_east, leaf_south, leaf_north = boxes.bounds[boxes.inner_count :].T

    def leaves_near(west: float, south: float, east: float, north: float) -> Any:
        across = (leaf_west <= east - boxes.origin_lon) & (leaf_east >= west - boxes.origin_lon)
        return across & (leaf_south <= north - boxes.origin_lat) & (leaf_north >= south - boxes.origin_lat)

    west, south, east, north = area.bounds
    found = []
    # Near the antimeridian, the area's longitudes may be a turn away from the map's.
    for turn in (-360, 0, 360):
        near = np.unique(boxes.leaves[leaves_near(west + turn, south, east + turn, north), 0])
        if len(near):
            found += _covered_of(network, near, area, turn)
    if not found and leaves_near(south, west, north, east).any():
        raise BadInput("An area to avoid lies off the map, and would fit with its axes swapped. Give it as (lon, lat).")
    return _joined(found)


def _joined(found: list[Covered]) -> Covered:
    street, start, end = map(np.concatenate, zip((np.empty(0, np.int32), [], []), *found, strict=True))
    return street, start, end


def _covered_of(network: Network, near: Ints, area: Any, turn: int) -> list[Covered]:
    """Streets that lie wholly inside, then the parts of those that cross its edge, piece by piece."""
    import shapely

    streets = network.streets
    line, point = expand(streets.first_point, near)
    lon_lat = streets.lat_lon[point, ::-1]
    lon_lat[:, 0] += 360 * np.rint((network.boxes.origin_lon - lon_lat[:, 0]) / 360) - turn
    shapely.prepare(area)
    lines = shapely.linestrings(lon_lat, indices=line)
    is_inside = shapely.contains_properly(area, lines)
    crosses = shapely.intersects(area, lines) & ~is_inside

    first = np.flatnonzero(crosses[line[:-1]] & (line[:-1] == line[1:]) & (lon_lat[:-1] != lon_lat[1:]).any(axis=1))
    pieces = shapely.linestrings(np.stack([lon_lat[first], lon_lat[first + 1]], axis=1))
    touches = shapely.intersects(area, pieces)
    first, pieces = first[touches], pieces[touches]
    parts, piece = shapely.get_parts(shapely.intersection(pieces, area), return_index=True)
    corners, part = shapely.get_coordinates(parts, return_index=True)
    along = shapely.line_locate_point(pieces[piece[part]], shapely.points(corners), normalized=True)
    before, after = (streets.fraction[point[first[piece[part]] + step]] for step in (0, 1))
    start, end = np.ones(len(parts)), np.zeros(len(parts))
    np.minimum.at(start, part, (1 - along) * before + along * after)
    np.maximum.at(end, part, (1 - along) * before + along * after)
    inside = near[is_inside]
    return [(inside, np.zeros(len(inside)), np.ones(len(inside))), (near[line[first[piece]]], start, end)]
