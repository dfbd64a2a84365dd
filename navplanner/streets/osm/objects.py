"""The objects of a map file as they stand today: the newest version of each, unless that deletes it.

The file may be in any order, and most of it is of no use. So a first pass finds which objects are wanted, a second
reads those ways, and a third the nodes under them.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np

from navplanner.streets.osm.footprint import COMMON_ROADS, check_reading
from navplanner.streets.osm.map_file import open_blocks
from navplanner.streets.osm.pbf_blocks import Block
from navplanner.streets.osm.pbf_objects import BlockContent, Nodes, Objects, Relations, SharedTags, Ways
from navplanner.streets.osm.roads import Relation, Tags
from navplanner.support.arrays import Floats, Ints, Longs, distinct, expand, find, offsets, put_rows
from navplanner.support.collector import collector_paused
from navplanner.support.files import FilePath
from navplanner.support.progress import Tally, shown
from navplanner.support.threads import in_order

Item = TypeVar("Item")

ABSENT = -1
AREAS = ("multipolygon", "boundary")
NO_IDS: Longs = np.empty(0, np.int64)


class MapObjects(NamedTuple):
    """The points of way w are first_point[w] up to first_point[w + 1]. A node that the map lacks lies at NaN."""

    node_tags: dict[int, Tags]
    node_lat_lon: Floats
    """A row for each of `node_tags`."""
    way_id: Longs
    way_tags: list[Tags]
    first_point: Ints
    point_id: Longs
    point_lat_lon: Floats
    relations: dict[int, Relation]


class Copies(NamedTuple):
    """Of objects of one kind, as they come in the file."""

    id: Longs
    version: Longs
    is_deleted: np.ndarray
    tags: list[Tags]

    @staticmethod
    def of(objects: Objects, rows: Longs, shared: SharedTags) -> "Copies":
        return Copies(objects.id[rows], *objects.history(rows), objects.tags(rows, shared))

    @staticmethod
    def joined(parts: Sequence["Copies"]) -> "Copies":
        ids, versions, deletions, tags = zip(Copies(NO_IDS, NO_IDS, np.empty(0, bool), []), *parts, strict=True)
        return Copies(np.concatenate(ids), np.concatenate(versions), np.concatenate(deletions), [*chain(*tags)])

    def newest(self) -> Longs:
        """The row of each object that is not deleted, by id. Of equal copies, the last counts."""
        if (self.id[1:] > self.id[:-1]).all():
            return np.flatnonzero(~self.is_deleted)
        # Overpass repeats an object without its tags for `out skel`, and that copy is no edit.
        order = np.lexsort((np.fromiter(map(bool, self.tags), bool), self.is_deleted, self.version, self.id))
        newest = order[np.append(np.diff(self.id[order]) != 0, True)]
        return newest[~self.is_deleted[newest]]


class Survey(NamedTuple):
    """What the first pass finds."""

    keyed_nodes: Copies
    way_id: Longs
    """Sorted. A newer version may have lost its key, so these only tell which ways to look for."""
    point_count: int
    common_road_count: int
    relations: dict[int, Relation]
    node_blocks: list[Block]
    way_blocks: list[Block]


def read_objects(
    path: FilePath, *, node_keys: tuple[str, ...], way_keys: tuple[str, ...], wants_relation: Callable[[Tags], bool],
    for_routing: bool = False,
) -> MapObjects:  # fmt: skip
    """The nodes and ways that have one of their keys, the relations wanted, and the ways of those that are areas.

    Objects with equal tags share one mapping. A map that cannot fit in memory is refused, and `for_routing` it must
    fit once prepared.
    """
    with shown(None, "Reading the map") as heard, open_blocks(path) as blocks, collector_paused():
        tally = Tally(heard, 2 * len(blocks))
        survey = _survey(blocks, tally, frozenset(node_keys), frozenset(way_keys), wants_relation)
        check_reading(path, survey.point_count, survey.common_road_count if for_routing else 0)
        way_id, way_tags, first_point, ids, carried = _read_ways(survey, tally)
        nodes, points = survey.keyed_nodes.newest(), len(ids)
        ids = np.concatenate([ids, survey.keyed_nodes.id[nodes]])
        lat_lon, version = _locate(ids, carried, _groups(survey.node_blocks, tally))
        if carried is not None:
            _identify_by_location(ids, lat_lon, carried)

    is_current = (version[points:] == survey.keyed_nodes.version[nodes]) & ~np.isnan(lat_lon[points:, 0])
    node_tags = zip(ids[points:][is_current].tolist(), _at(survey.keyed_nodes.tags, nodes[is_current]), strict=True)
    return MapObjects(
        node_tags=dict(node_tags),
        node_lat_lon=lat_lon[points:][is_current],
        way_id=way_id,
        way_tags=way_tags,
        first_point=first_point,
        point_id=ids[:points],
        point_lat_lon=lat_lon[:points],
        relations=survey.relations,
    )


def _groups(blocks: list[Block], tally: Tally) -> Iterator[tuple[Block, Objects]]:
    """Other threads unpack the blocks ahead."""
    for block, data in zip(blocks, in_order(Block.unpacked, blocks), strict=True):
        yield from ((block, objects) for objects in BlockContent(data).groups())
        tally.add(1)


def _survey(
    blocks: list[Block], tally: Tally, node_keys: frozenset[str], way_keys: frozenset[str],
    wants_relation: Callable[[Tags], bool],
) -> Survey:  # fmt: skip
    point_count = road_count = 0
    nodes, way_ids, relations, wanted = [], [NO_IDS], [], list[Relation | None]()
    node_blocks, way_blocks, shared = dict[Block, None](), dict[Block, None](), SharedTags()
    for block, objects in _groups(blocks, tally):
        if isinstance(objects, Nodes):
            node_blocks[block] = None
            if len(rows := objects.having(node_keys)):
                nodes.append(Copies.of(objects, rows, shared))
        elif isinstance(objects, Ways):
            way_blocks[block], rows = None, objects.having(way_keys)
            way_ids.append(objects.id[rows])
            point_count += len(objects.nodes(rows)[1])
            road_count += objects.count_tagged("highway", COMMON_ROADS)
        elif isinstance(objects, Relations):
            relations.append(Copies.of(objects, np.arange(len(objects.id)), {}))
            is_wanted = [wants_relation(tags) for tags in relations[-1].tags]
            members = iter(objects.members(np.flatnonzero(is_wanted)))
            pairs = zip(relations[-1].tags, is_wanted, strict=True)
            wanted += [Relation(tags, next(members)) if is_kept else None for tags, is_kept in pairs]

    copies = Copies.joined(relations)
    current = {copies.id.item(row): relation for row in copies.newest().tolist() if (relation := wanted[row])}
    areas = [members for tags, members in current.values() if tags.get("type") in AREAS]
    way_ids.append(np.array([ref for members in areas for kind, ref, _ in members if kind == "w"], np.int64))
    way_id = np.sort(np.concatenate(way_ids))
    return Survey(Copies.joined(nodes), way_id, point_count, road_count, current, list(node_blocks), list(way_blocks))


def _read_ways(survey: Survey, tally: Tally) -> tuple[Longs, list[Tags], Ints, Longs, Floats | None]:
    """Their ids, tags and first points, then the ids of the points, and their (lat, lon) if the ways carry any."""
    parts, counts, ids, located, shared = [], [NO_IDS], [NO_IDS], dict[int, Floats](), SharedTags()
    for _, ways in _groups(survey.way_blocks, tally):
        if isinstance(ways, Ways):
            rows, _ = find(ways.id, survey.way_id)
            first, point_id = ways.nodes(rows)
            if (lat_lon := ways.lat_lon(rows, first)) is not None:
                located[sum(map(len, ids))] = lat_lon
            parts.append(Copies.of(ways, rows, shared))
            counts.append(np.diff(first))
            ids.append(point_id)
    copies, count, point_id = Copies.joined(parts), np.concatenate(counts), np.concatenate(ids)
    carried = np.full((len(point_id), 2), np.nan) if located else None
    for start, lat_lon in located.items():
        carried[start : start + len(lat_lon)] = lat_lon  # type: ignore[index]
    rows = copies.newest()
    _, points = expand(offsets(count), rows)
    carried = None if carried is None else carried[points]
    return copies.id[rows], _at(copies.tags, rows), offsets(count[rows]), point_id[points], carried


def _locate(ids: Longs, carried: Floats | None, groups: Iterator[tuple[Block, Objects]]) -> tuple[Floats, Ints]:
    """The (lat, lon) and the version of each node. One that the file lacks lies where a way says that it does."""
    wanted, slot = distinct(ids)
    lat_lon, version = np.full((len(wanted), 2), np.nan), np.full(len(wanted), ABSENT, np.int32)
    if carried is not None:
        known = np.flatnonzero(~np.isnan(carried[:, 0]) & (ids[: len(carried)] != 0))
        lat_lon[slot[known]] = carried[known]
    for _, nodes in groups:
        if isinstance(nodes, Nodes):
            rows, node = find(nodes.id, wanted)
            (versions, is_deleted), found = nodes.history(rows), nodes.lat_lon(rows)
            found[is_deleted], versions = np.nan, versions.astype(np.int32)
            np.maximum.at(version, node, versions)
            is_newest = versions == version[node]
            put_rows(lat_lon, node[is_newest], found.compress(is_newest, axis=0))
    return lat_lon.take(slot, axis=0), version[slot]


def _at(items: list[Item], rows: Longs) -> list[Item]:
    return list(map(items.__getitem__, rows.tolist()))


def _identify_by_location(ids: Longs, lat_lon: Floats, carried: Floats) -> None:
    """Overpass gives some points a location and no id. Each becomes the node at that spot, or else a new one."""
    nameless = np.flatnonzero((ids[: len(carried)] == 0) & ~np.isnan(carried[:, 0]))
    if len(nameless):
        lat_lon[nameless] = carried[nameless]
        spots, spot = np.unique(lat_lon[:, 0] + 1j * lat_lon[:, 1], return_inverse=True)
        node_at = ids.min() - 1 - np.arange(len(spots))
        node_at[spot[ids != 0]] = ids[ids != 0]
        ids[nameless] = node_at[spot[nameless]]
