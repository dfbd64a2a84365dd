"""All the places of a kind, as a table."""

from typing import TYPE_CHECKING, Any

from navplanner.streets.inputs.shapes import geo_frame
from navplanner.support.files import FilePath

if TYPE_CHECKING:
    from navplanner.streets.places.index import PlaceIndex


def places_frame(places: "PlaceIndex", kinds: Any) -> Any:
    import pandas as pd
    import shapely

    columns = places.columns(kinds)
    points, ids = shapely.points(columns.pop("point")[:, ::-1]), columns.pop("osm")
    # A town that no node marks is no one object. A graph's places have no ids at all.
    named = [osm or f"{kind}/{name}" for osm, kind, name in zip(ids, columns["kind"], columns["name"], strict=True)]
    return geo_frame(columns, points, pd.Index(named, name="osm") if any(ids) or not ids else None)


def places_of_file(path: FilePath, kinds: Any, *, cache: bool) -> Any:
    """Without preparing its roads."""
    from navplanner.errors import BadInput
    from navplanner.streets.osm.map_file import checked_map, is_graphml
    from navplanner.streets.places.index import PlaceIndex
    from navplanner.support.cache import file_digest

    if is_graphml(path):
        raise BadInput(f"{path} is a graph, which holds streets and no places. Use an OpenStreetMap file.")
    return places_frame(PlaceIndex.open(path, file_digest(checked_map(path)), cache=cache), kinds)
