"""Street results as JSON objects, whose keys are the names of their attributes."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from math import isnan
from typing import TYPE_CHECKING, Any

import orjson

from navplanner.streets.queries.timing import Timing

if TYPE_CHECKING:
    from navplanner.streets.queries.match.many import Matches
    from navplanner.streets.queries.match.result import Match
    from navplanner.streets.queries.matrix import Matrix
    from navplanner.streets.queries.reach.bands import Reach
    from navplanner.streets.queries.route import Route
    from navplanner.streets.queries.trips.trip import Trip


def route_json(route: "Route", *, language: str, units: str) -> dict[str, Any]:
    totals = "distance_m", "duration_s", "cost", "ascent_m", "descent_m"
    return _attributes(route, "mode", "algorithm", "minimize", *totals, "notes", "edges") | {
        **Timing.of(route).fields(),
        "waypoints": [asdict(waypoint) for waypoint in route.waypoints],
        "legs": [_attributes(leg, *totals) | Timing.of(leg).fields() for leg in route.legs],
        "steps": [step._asdict() for step in route.directions(language=language, units=units)],
        "coordinates": route.coordinates.tolist(),
        "heights_m": None if route.heights_m is None else route.heights_m.round(2).tolist(),
    }


def trip_json(trip: "Trip", *, language: str, units: str) -> dict[str, Any]:
    return _attributes(trip, "order", "round_trip", "distance_m", "duration_s", "ascent_m", "descent_m") | {
        **Timing.of(trip).fields(),
        "stops": [asdict(stop) for stop in trip.stops],
        "route": route_json(trip.route, language=language, units=units),
    }


def reach_json(reach: "Reach") -> dict[str, Any]:
    return _attributes(reach, "mode", reach.limits.unit, "towards", "notes") | {
        **Timing.of(reach).fields(),
        "origin": asdict(reach.origin),
        "polygons": [polygon.__geo_interface__ for polygon in reach.polygons],
    }


def matches_json(matches: "Matches") -> dict[str, Any]:
    return {"tracks": list(map(_match_json, matches))}


def _match_json(match: "Match") -> dict[str, Any]:
    """An unmatched fix has null for all but its own position, time and problem."""
    routes = [
        _attributes(route, "distance_m", "duration_s", "notes", "edges")
        | Timing.of(route).fields()
        | {"confidence": confidence, "coordinates": route.coordinates.tolist()}
        for route, confidence in zip(match.routes, match.confidences, strict=True)
    ]
    placed = match.fixes[["lat", "lon", "moved_m", "route", "along_m"]].tolist()
    titles = "matched_lat", "matched_lon", "moved_m", "route", "along_m"
    fixes = [
        {"lat": lat, "lon": lon, "seconds": None if isnan(seconds) else seconds, "problem": problem}
        | (dict.fromkeys(titles) if problem else dict(zip(titles, place, strict=True)))
        for (lat, lon), seconds, problem, place in zip(
            match.track.lat_lon.tolist(), match.seconds.tolist(), match.problems, placed, strict=True
        )
    ]
    return {
        "track": match.track.id,
        **_attributes(match, "mode", "distance_m", "noise_m"),
        "routes": routes,
        "fixes": fixes,
    }


def matrix_json_text(matrix: "Matrix") -> Iterator[str]:
    """Row by row, since a large matrix would not fit in memory as lists. A cell with no route is null."""
    opening = _attributes(matrix, "origins", "destinations", "notes") | Timing.of(matrix).fields()
    yield json.dumps(opening).removesuffix("}")
    for name in ("origin_moved_m", "destination_moved_m"):
        yield f', "{name}": {orjson.dumps(getattr(matrix, name).tolist()).decode()}'
    for quantity in ("duration_s", "distance_m", *["cost"] * (matrix.scenario.minimize == "cost")):
        yield f', "{quantity}": ['
        for number, row in enumerate(getattr(matrix, quantity)):
            yield ", " * (number > 0) + orjson.dumps(row.tolist()).decode()
        yield "]"
    yield "}\n"


def _attributes(result: Any, *names: str) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names}
