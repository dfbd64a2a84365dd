"""Read the named and addressed objects of a map file."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import osmium
from osmium.filter import KeyFilter, TagFilter

from navplanner.runtime.arrays import Floats
from navplanner.runtime.files import FilePath
from navplanner.streets.places.features import PLACE_KEYS, Feature, features_of
from navplanner.streets.reading.map_file import open_map

Tags = dict[str, str]
Area = tuple[str, Tags, list[int]]
Located = tuple[str, Tags, Floats]

WKB_HEADER_BYTES = 9


def read_features(path: FilePath) -> list[Feature]:
    """Nodes, ways and relations are read in separate passes, so their order in the file does not matter."""
    with open_map(path) as source:
        areas, streets_of_houses = _read_relations(source)
        shapes = _Shapes(source)
        features: list[Feature] = []
        for osm, tags, shape in (*shapes.of_nodes(), *shapes.of_ways(), *shapes.of_areas(areas)):
            if osm in streets_of_houses:
                tags.setdefault("addr:street", streets_of_houses[osm])
            if len(shape):
                features += features_of(tags, shape, osm)
        return features


def _read(source: osmium.io.File, entities: Any, *handlers: Any) -> Iterator[Any]:
    with osmium.io.Reader(source, entities) as reader:
        yield from osmium.OsmFileIterator(reader, *handlers)


def _read_relations(source: osmium.io.File) -> tuple[list[Area], dict[str, str]]:
    """Multipolygons with their outer ways, and the street of each house that only a relation gives."""
    areas, streets_of_houses = [], {}
    kinds = TagFilter(("type", "multipolygon"), ("type", "associatedStreet"))
    for relation in _read(source, osmium.osm.RELATION, kinds, KeyFilter(*PLACE_KEYS)):
        tags = dict(relation.tags)
        if tags["type"] == "multipolygon":
            outline = [way.ref for way in relation.members if way.type == "w" and way.role != "inner"]
            areas.append((f"relation/{relation.id}", tags, outline))
            continue
        for house in relation.members:
            kind = {"n": "node", "w": "way", "r": "relation"}[house.type]
            streets_of_houses[f"{kind}/{house.ref}"] = tags.get("name", "")
    return areas, streets_of_houses


class _Shapes:
    """Gives objects their coordinates, leaving out the nodes that the file lacks. Call of_nodes first."""

    def __init__(self, source: osmium.io.File) -> None:
        self.source = source
        self.table = osmium.index.create_map("flex_mem")
        self.locator = osmium.NodeLocationsForWays(self.table)
        self.locator.ignore_errors()
        self.wkb = osmium.geom.WKBFactory()
        self.negative_nodes: dict[int, tuple[float, float]] | None = None

    def of_nodes(self) -> Iterator[Located]:
        for node in _read(self.source, osmium.osm.NODE, self.locator, KeyFilter(*PLACE_KEYS)):
            if node.location.valid():
                yield f"node/{node.id}", dict(node.tags), np.array([[node.lat, node.lon]])

    def of_ways(self) -> Iterator[Located]:
        for way in _read(self.source, osmium.osm.WAY, KeyFilter(*PLACE_KEYS), self.locator):
            yield f"way/{way.id}", dict(way.tags), self._shape(way)

    def of_areas(self, areas: list[Area]) -> Iterator[Located]:
        wanted = {way for _, _, outline in areas for way in outline}
        if not wanted:
            return
        ways = _read(self.source, osmium.osm.WAY, self.locator)
        shapes = {way.id: self._shape(way) for way in ways if way.id in wanted}
        for osm, tags, outline in areas:
            if pieces := [shapes[way] for way in outline if way in shapes]:
                yield osm, tags, np.concatenate(pieces)

    def _shape(self, way: Any) -> Floats:
        try:
            line = bytes.fromhex(self.wkb.create_linestring(way))
            return np.frombuffer(line, offset=WKB_HEADER_BYTES).reshape(-1, 2)[:, ::-1]
        except (osmium.InvalidLocationError, RuntimeError):
            return np.array(list(filter(None, map(self._location, way.nodes)))).reshape(-1, 2)

    def _location(self, node: Any) -> tuple[float, float] | None:
        if node.ref >= 0:
            return (node.lat, node.lon) if node.location.valid() else None
        # osmium's table drops negative ids, so the few files that have them take one more pass.
        if self.negative_nodes is None:
            nodes = _read(self.source, osmium.osm.NODE)
            self.negative_nodes = {n.id: (n.lat, n.lon) for n in nodes if n.id < 0 and n.location.valid()}
        return self.negative_nodes.get(node.ref)
