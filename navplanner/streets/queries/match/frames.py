"""Matched tracks as a data frame and as GeoJSON."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.inputs.shapes import geo_frame
from navplanner.streets.queries.features import collection, feature


def fixes_frame(matches: Sequence[Any]) -> Any:
    """A row for each fix of some matches."""
    import pandas as pd
    import shapely

    if not len(matches):
        raise BadInput("There is no track here to make a frame of.")
    fixes, counts = np.concatenate([match.fixes for match in matches]), [len(match.fixes) for match in matches]
    lat, lon = np.concatenate([match.track.lat_lon for match in matches]).T
    seconds, is_matched = np.concatenate([match.seconds for match in matches]), fixes["route"] >= 0
    times = pd.to_datetime(np.round(seconds * 1000), unit="ms", utc=True).tz_convert(matches[0].scenario.time_zone)
    columns = {
        "track": pd.Series([match.track.id for match in matches]).repeat(counts).array,
        "fix": np.concatenate([np.arange(count) for count in counts]),
        "time": times,
        "lat": lat,
        "lon": lon,
        "matched_lat": fixes["lat"],
        "matched_lon": fixes["lon"],
        "moved_m": fixes["moved_m"],
        "route": pd.arrays.IntegerArray(fixes["route"].astype(np.int64), ~is_matched),
        "along_m": fixes["along_m"],
        "problem": [problem and str(problem) for match in matches for problem in match.problems],
    }
    return geo_frame(columns, np.where(is_matched, shapely.points(fixes["lon"], fixes["lat"]), None))


def match_features(matches: Sequence[Any]) -> dict[str, Any]:
    """A line for each route, and a point for each fix that was not matched."""
    features = []
    for match in matches:
        for number, route in enumerate(match.routes):
            line = route.__geo_interface__
            features.append(feature(line["geometry"], track=match.track.id, route=number, **line["properties"]))
        for fix, problem in enumerate(match.problems):
            if problem:
                point = {"type": "Point", "coordinates": match.track.lat_lon[fix, ::-1].tolist()}
                features.append(feature(point, track=match.track.id, fix=fix, problem=str(problem)))
    return collection(features)
