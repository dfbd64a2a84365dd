"""All the places of a kind, as a table."""

from typing import TYPE_CHECKING, Any

from navplanner.streets.inputs.shapes import geo_frame
from navplanner.support.files import FilePath, user_path

if TYPE_CHECKING:
    from navplanner.streets.places.index import PlaceIndex


def places_frame(places: "PlaceIndex", kinds: Any) -> Any:
    import pandas as pd
    import shapely

    columns = places.columns(kinds)
    points, index = shapely.points(columns.pop("point")[:, ::-1]), pd.Index(columns.pop("osm"), name="osm")
    return geo_frame(columns, points, index if all(index) else None)


def places_of_file(path: FilePath, kinds: Any, *, cache: bool) -> Any:
    """Without preparing its roads."""
    from navplanner.errors import BadInput
    from navplanner.streets.osm.map_file import checked_map
    from navplanner.streets.places.index import PlaceIndex
    from navplanner.support.cache import file_digest

    if user_path(path).suffix.lower() == ".graphml":
        raise BadInput(f"{path} is a graph, which holds streets and no places. Use an OpenStreetMap file.")
    return places_frame(PlaceIndex.open(path, file_digest(checked_map(path)), cache=cache), kinds)
