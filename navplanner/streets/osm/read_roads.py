"""Read the roads of an OpenStreetMap file."""

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.osm.objects import read_objects
from navplanner.streets.osm.roads import ACCESS_KEYS, Roads, Tags
from navplanner.streets.osm.squares import is_square, tags_with_squares
from navplanner.support.arrays import owners
from navplanner.support.files import FilePath

WAY_KEYS = ("highway", "route", "man_made", "railway", "public_transport")
NODE_KEYS = ("barrier", "highway")


def read_roads(path: FilePath, access_keys: tuple[str, ...] = ()) -> Roads:
    """`access_keys` are further tags that make a node matter."""
    stems = dict.fromkeys(ACCESS_KEYS + access_keys)
    node_keys = (*NODE_KEYS, *stems, *(f"{stem}:conditional" for stem in stems))
    objects = read_objects(path, node_keys=node_keys, way_keys=WAY_KEYS, wants_relation=bears_on_roads)
    roads = Roads(
        way_id=objects.way_id,
        way_tags=objects.way_tags,
        first_point=objects.first_point,
        node_id=objects.point_id,
        lat=objects.point_lat_lon[:, 0],
        lon=objects.point_lat_lon[:, 1],
        node_tags=objects.node_tags,
        restrictions=[relation for relation in objects.relations.values() if not is_square(relation.tags)],
    )
    _check_nodes(roads, path)
    return roads._replace(way_tags=tags_with_squares(objects))


def bears_on_roads(relation_tags: Tags) -> bool:
    return relation_tags.get("type", "").startswith("restriction") or is_square(relation_tags)


def _check_nodes(roads: Roads, path: FilePath) -> None:
    """The edge of an extract only shortens roads. A road is lost if nothing is left of it, or a few scraps."""
    is_located, points = ~np.isnan(roads.lat), np.diff(roads.first_point)
    if is_located.all() and points.all():
        return
    way = owners(roads.first_point)
    located = np.bincount(way[is_located], minlength=len(points))
    pieces = np.bincount(way[1:][is_located[1:] & is_located[:-1] & (way[1:] == way[:-1])], minlength=len(points))
    stretches = located - pieces
    is_in_scraps = (stretches > 1) & (pieces < 2 * stretches) & (2 * pieces < points - 1)
    is_lost = (((pieces == 0) & (points != 1)) | is_in_scraps)[["highway" in tags for tags in roads.way_tags]]
    if 2 * is_lost.sum() > len(is_lost):
        raise BadInput(
            f"{path} lacks the nodes of {is_lost.sum():,} of its {len(is_lost):,} roads. Export it again with the "
            "nodes that its ways use: from Overpass with `(._;>;); out;` or `out geom;`, from osmium without `-R`."
        )
