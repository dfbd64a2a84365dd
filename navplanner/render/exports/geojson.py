"""Street results as one GeoJSON FeatureCollection."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import copysign
from typing import Any

from navplanner.render.results import kind_of, routes_in
from navplanner.render.text.plain import printable
from navplanner.streets.queries.features import Feature, collection, stop_feature


def geojson_text(results: Sequence[Any]) -> str:
    features = [
        feature | {"geometry": feature["geometry"] and _cut_at_antimeridian(feature["geometry"])}
        for result in results
        for feature in _features(result)
    ]
    return printable(json.dumps(collection(features), ensure_ascii=False, allow_nan=False)) + "\n"


def _features(result: Any) -> Iterator[Feature]:
    if kind_of(result) not in ("route", "route comparison"):
        shape = result.__geo_interface__
        yield from shape.get("features", [shape])
        return
    for route in routes_in(result):
        line = route.__geo_interface__
        yield line | {"properties": line["properties"] | {"algorithm": route.algorithm}}
        for number, stop in enumerate(route.waypoints):
            yield stop_feature(stop, waypoint=number)


def _cut_at_antimeridian(line: dict[str, Any]) -> dict[str, Any]:
    """GeoJSON readers join points by a straight line in degrees, which would run right round the globe."""
    if line["type"] != "LineString":
        return line
    parts = [line["coordinates"][:1]]
    for (lon, lat), (next_lon, next_lat) in pairwise(line["coordinates"]):
        if abs(next_lon - lon) > 180:
            edge, width = copysign(180, lon), 360 - abs(next_lon - lon)
            crossing = lat + (next_lat - lat) * abs(edge - lon) / width if width else lat
            parts[-1].append([edge, crossing])
            parts.append([[-edge, crossing]])
        parts[-1].append([next_lon, next_lat])
    return line if len(parts) == 1 else {"type": "MultiLineString", "coordinates": parts}
