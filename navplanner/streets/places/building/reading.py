"""Read the places, entrances and boundaries of a map file."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from navplanner.streets.osm.objects import MapObjects, read_objects
from navplanner.streets.osm.place_keys import BOUNDARIES, NODE_KEYS, PLACE_KEYS, WAY_KEYS
from navplanner.streets.osm.roads import Tags
from navplanner.streets.places.building.features import MapObject
from navplanner.streets.places.building.localities import Boundary
from navplanner.support.arrays import Floats, offsets
from navplanner.support.files import FilePath

KINDS = {"n": "node", "w": "way", "r": "relation"}


class Line(NamedTuple):
    points: Floats
    """Without the nodes that the file lacks."""
    is_whole: bool


def read_places(path: FilePath) -> tuple[list[MapObject], list[Boundary]]:
    objects = read_objects(path, node_keys=NODE_KEYS, way_keys=WAY_KEYS, wants_relation=bears_on_places)
    is_located = ~np.isnan(objects.point_lat_lon[:, 0])
    points, first = objects.point_lat_lon[is_located], offsets(is_located)[objects.first_point]
    is_whole, first = (np.diff(first) == np.diff(objects.first_point)).tolist(), first.tolist()
    lines = {
        way: Line(points[first[at] : first[at + 1]], is_whole[at]) for at, way in enumerate(objects.way_id.tolist())
    }
    inherited = _inherited_addresses(objects)
    found = [
        each._replace(tags={**inherited[each.osm], **each.tags}) if each.osm in inherited else each
        for each in _objects(objects, lines)
        if len(each.shape) and not _is_boundary(each.tags)
    ]
    return found, list(_boundaries(objects, lines))


def is_place(tags: Tags, keys: tuple[str, ...] = PLACE_KEYS) -> bool:
    return not tags.keys().isdisjoint(keys)


def bears_on_places(relation_tags: Tags) -> bool:
    if _is_boundary(relation_tags):
        return relation_tags.get("type") in ("boundary", "multipolygon")
    return relation_tags.get("type") in ("multipolygon", "associatedStreet") and is_place(relation_tags)


def _is_boundary(tags: Tags) -> bool:
    """A street or a river that a border follows may carry its tags."""
    return tags.get("boundary") in BOUNDARIES and "highway" not in tags and "waterway" not in tags


def _objects(objects: MapObjects, lines: dict[int, Line]) -> Iterator[MapObject]:
    for (node, tags), shape in zip(objects.node_tags.items(), objects.node_lat_lon[:, None], strict=True):
        yield MapObject(f"node/{node}", tags, shape)
    for (way, line), tags in zip(lines.items(), objects.way_tags, strict=True):
        if is_place(tags):
            yield MapObject(f"way/{way}", tags, line.points, [line.points] if line.is_whole else None)
    for relation, (tags, members) in objects.relations.items():
        outer = [lines.get(ref) for kind, ref, role in members if kind == "w" and role != "inner"]
        if tags["type"] == "multipolygon" and (parts := [line.points for line in outer if line]):
            is_whole = all(line and line.is_whole for line in outer)
            yield MapObject(f"relation/{relation}", tags, np.concatenate(parts), parts if is_whole else None)


def _boundaries(objects: MapObjects, lines: dict[int, Line]) -> Iterator[Boundary]:
    ways = zip(lines, objects.way_tags, strict=True)
    # An open way with a name is a stretch of border, and is named after both sides.
    rings = [(tags, [way]) for way, tags in ways if _is_boundary(tags) and _is_ring(lines[way].points)]
    relations = [
        (tags, [ref for kind, ref, _ in members if kind == "w"])
        for tags, members in objects.relations.values()
        if _is_boundary(tags)
    ]
    for tags, members in rings + relations:
        present = {way: lines[way] for way in members if way in lines and len(lines[way].points) > 1}
        points = {way: line.points for way, line in present.items()}
        yield Boundary(tags, points, all(line.is_whole for line in present.values()))


def _is_ring(points: Floats) -> bool:
    return len(points) > 3 and bool((points[0] == points[-1]).all())


def _inherited_addresses(objects: MapObjects) -> dict[str, Tags]:
    """Some houses have their street only from a relation, or from the line that joins a row of them."""
    inherited: dict[str, Tags] = {
        f"{KINDS[house.kind]}/{house.ref}": {"addr:street": tags.get("name", "")}
        for tags, members in objects.relations.values()
        if tags["type"] == "associatedStreet"
        for house in members
    }
    for at, tags in enumerate(objects.way_tags):
        if "addr:interpolation" in tags:
            address = {key: value for key, value in tags.items() if key.startswith("addr:")}
            for node in objects.point_id[objects.first_point[at] : objects.first_point[at + 1]].tolist():
                inherited.setdefault(f"node/{node}", address)
    return inherited
