"""A table in GeoJSON: a row for each feature, with its properties and its geometry as the columns."""

import json
from pathlib import Path
from typing import Any

from navplanner.errors import BadInput
from navplanner.streets.inputs.table_rows import MAX_COLUMNS, Grid, Row, written_rows

GEOMETRY = "geometry"


def parse_geojson(file: Path, content: str | bytes) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{file} is not GeoJSON: {error}.") from None


def geojson_grid(file: Path, text: str) -> Grid:
    """A row's line is the number of its feature."""
    data = parse_geojson(file, text)
    features = data.get("features", [data]) if isinstance(data, dict) else data
    if not isinstance(features, list) or not all(isinstance(each, dict) and "type" in each for each in features):
        raise BadInput(f"{file} is not GeoJSON: it needs a FeatureCollection of points.")
    records = list(map(_record, features))
    titles = [*dict.fromkeys(title for record in records for title in record if title != GEOMETRY), GEOMETRY]
    if len(titles) > MAX_COLUMNS:
        raise BadInput(f"{file} has more than {MAX_COLUMNS:,} properties, which is the limit.")
    values = ([record.get(title) for title in titles] for record in records)
    # A feature that holds nothing is still a row, and must be reported.
    rows = (next(written_rows([row], file), Row(row[0], [""], [None])) for row in enumerate(values, 1))
    return Grid(Row(0, titles, titles), rows)


def well_known_text(geometry: Any) -> str:
    """Of a GeoJSON geometry. Of one that is not valid, only its kind."""
    if not isinstance(geometry, dict):
        return str(geometry)
    kind, position = str(geometry.get("type")).upper(), geometry.get("coordinates")
    if kind == "MULTIPOINT" and isinstance(position, list | tuple) and len(position) == 1:
        kind, position = "POINT", position[0]
    if kind != "POINT" or not isinstance(position, list | tuple):
        import shapely

        shape = shapely.from_geojson(json.dumps(geometry, default=list), on_invalid="ignore")
        return kind if shape is None else shapely.to_wkt(shape, rounding_precision=-1)
    return f"POINT ({' '.join(map(str, position))})" if position else "POINT EMPTY"


def _record(feature: dict[str, Any]) -> dict[str, Any]:
    properties = feature.get("properties")
    record = dict(properties) if isinstance(properties, dict) else {}
    if "id" in feature:
        record.setdefault("id", feature["id"])
    if geometry := feature.get(GEOMETRY) if feature["type"] == "Feature" else feature:
        record[GEOMETRY] = well_known_text(geometry)
    return record
