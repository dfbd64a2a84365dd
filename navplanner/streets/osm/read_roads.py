"""Read the roads of an OpenStreetMap file. The rings of a multipolygon square become ways, like any other outline."""

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.osm.map_file import declared_bounds
from navplanner.streets.osm.objects import MapObjects, read_objects
from navplanner.streets.osm.roads import ACCESS_KEYS, LIMITS, Roads, Tags
from navplanner.support.arrays import owners
from navplanner.support.files import FilePath

WAY_KEYS = ("highway", "route", "man_made", "railway", "public_transport")
NODE_KEYS = ("barrier", "highway")
OTHER_ROADS = frozenset({
    ("route", "ferry"), ("route", "shuttle_train"), ("man_made", "pier"), ("railway", "platform"),
    ("public_transport", "platform"),
})  # fmt: skip


def read_roads(path: FilePath, access_keys: tuple[str, ...] = ()) -> Roads:
    """`access_keys` are further tags that make a node matter."""
    stems = dict.fromkeys(ACCESS_KEYS + access_keys)
    limits = [f"{limit}{form}" for limit in LIMITS for form in ("", ":physical", *(f":{stem}" for stem in stems))]
    node_keys = (*NODE_KEYS, *(key + when for key in (*limits, *stems) for when in ("", ":conditional")))
    objects = read_objects(
        path, node_keys=node_keys, way_keys=WAY_KEYS, wants_relation=bears_on_roads, for_routing=True
    )
    roads = Roads(
        way_id=objects.way_id,
        way_tags=objects.way_tags,
        first_point=objects.first_point,
        node_id=objects.point_id,
        lat=objects.point_lat_lon[:, 0],
        lon=objects.point_lat_lon[:, 1],
        node_tags=objects.node_tags,
        restrictions=[relation for relation in objects.relations.values() if not _is_square(relation.tags)],
        bounds=declared_bounds(path),
    )
    _check_nodes(roads, path)
    return roads._replace(way_tags=_tags_with_squares(objects))


def is_road(tags: Tags) -> bool:
    return "highway" in tags or not OTHER_ROADS.isdisjoint(tags.items())


def _is_square(relation_tags: Tags) -> bool:
    return relation_tags.get("type") == "multipolygon" and is_road(relation_tags)


def bears_on_roads(relation_tags: Tags) -> bool:
    return relation_tags.get("type", "").startswith("restriction") or _is_square(relation_tags)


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


def _tags_with_squares(objects: MapObjects) -> list[Tags]:
    """The tags of each way, where those round a square have the square's. One that is a road keeps its own."""
    squares = [relation for relation in objects.relations.values() if _is_square(relation.tags)]
    if not squares:
        return objects.way_tags
    square_of: dict[int, Tags] = {}
    for tags, members in sorted(squares, key=lambda square: _preference(square.tags)):
        # The ways of a ring point in any direction, so a `oneway` cannot hold for them.
        outline = {key: value for key, value in tags.items() if not key.startswith("oneway")} | {"area": "yes"}
        square_of |= {member.ref: outline for member in members if member.kind == "w"}

    way_tags, is_own_road = list(objects.way_tags), np.array([is_road(tags) for tags in objects.way_tags], bool)
    rings = np.flatnonzero(np.isin(objects.way_id, list(square_of)) & ~is_own_road)
    for way in _joined_to_roads(objects, rings.tolist(), is_own_road):
        way_tags[way] = square_of[objects.way_id.item(way)]
    return way_tags


def _preference(tags: Tags) -> tuple[bool, bool, bool]:
    """A way between two squares goes to the one that is higher by this: the one that people would walk on."""
    return tags.get("access", "yes") == "yes", tags.get("highway") in ("pedestrian", "footway"), "name" in tags


def _joined_to_roads(objects: MapObjects, ways: list[int], is_own_road: np.ndarray) -> list[int]:
    """A ring that no road leads to, as round a fountain, would only strand the points that snap to it."""
    nodes = {way: objects.point_id[objects.first_point[way] : objects.first_point[way + 1]].tolist() for way in ways}
    on_rings = np.array([node for ring in nodes.values() for node in ring], np.int64)
    on_roads = objects.point_id[np.repeat(is_own_road, np.diff(objects.first_point))]
    reached, joined = set(on_rings[np.isin(on_rings, on_roads)].tolist()), []
    while touching := [way for way, ring in nodes.items() if not reached.isdisjoint(ring)]:
        joined += touching
        reached = {node for way in touching for node in nodes.pop(way)}
    return joined
