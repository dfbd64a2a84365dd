"""Street results as one GeoJSON FeatureCollection."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import copysign
from typing import Any

from navplanner.render.results import kind_of, routes_in
from navplanner.render.text.plain import printable
from navplanner.streets.queries.features import Feature, collection, stop_feature
from navplanner.streets.queries.timing import Timing
from navplanner.support.local_time import iso


def geojson_text(results: Sequence[Any]) -> str:
    features = [
        feature | {"geometry": feature["geometry"] and _cut_at_antimeridian(feature["geometry"])}
        for result in results
        for feature in _features(result)
    ]
    return printable(json.dumps(collection(features), ensure_ascii=False, allow_nan=False)) + "\n"


def _features(result: Any) -> Iterator[Feature]:
    kind = kind_of(result)
    if kind in ("route", "route comparison"):
        for route in routes_in(result):
            yield _with(route.__geo_interface__, algorithm=route.algorithm, **Timing.of(route).fields())
            yield from _timed([stop_feature(stop, waypoint=at) for at, stop in enumerate(route.waypoints)], route)
        return
    shape = result.__geo_interface__
    features = shape.get("features", [shape])
    if kind == "trip":
        yield _with(features[0], **Timing.of(result).fields())
        yield from _timed(features[1:], result.route)
    else:
        fields = Timing.of(result).fields() if kind in ("reach", "matrix") else {}
        yield from (_with(feature, **fields) for feature in features)


def _timed(stops: list[Feature], route: Any) -> list[Feature]:
    if not route.depart:
        return stops
    moments = [{"depart": iso(route.depart)}, *({"arrive": iso(leg.arrive)} for leg in route.legs)]
    return [_with(stop, **moment) for stop, moment in zip(stops, moments, strict=False)]


def _with(feature: Feature, **properties: Any) -> Feature:
    return feature | {"properties": feature["properties"] | properties}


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
