"""Cut the usable ways into streets at their junctions."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np

from navplanner.streets.osm.roads import GraphEdges, Roads
from navplanner.support.arrays import (
    Floats,
    Ints,
    Longs,
    curve_order,
    distinct,
    expand,
    find,
    group_by,
    offsets,
    owners,
)
from navplanner.support.geodesy import bearing, haversine_m, wrap
from navplanner.support.threads import share_rows

Value = TypeVar("Value")


class Streets(NamedTuple):
    """Streets lie along a space-filling curve. The points of street s are first_point[s] up to first_point[s + 1]."""

    first_point: Ints
    lat_lon: Floats
    """A row for each point."""
    fraction: Floats
    """How far along its street each point is, from 0 to 1."""
    shape_m: Floats
    length_m: Floats
    """As long as the shape, unless a graph says otherwise."""
    way: Ints
    start: Ints
    """The junction where each segment starts. Segment g ends where segment g ^ 1 starts."""
    first_leaving: Ints
    leaving: Ints
    """The segments that start at each junction, open or not."""
    node_id: Longs
    """Of each junction."""
    position_in_way: Ints
    """A way's streets follow each other when sorted by this."""
    point_id: Longs
    """The node at each point. A graph does not name those between its junctions, and they are 0."""
    street_count: Ints
    """Of each junction, with the streets that a graph has lost to a closure or to its border."""

    def start_point(self) -> Ints:
        """The point where each segment starts."""
        return np.column_stack([self.first_point[:-1], self.first_point[1:] - 1]).reshape(-1)

    def headings(self, segments: Ints | None = None) -> Floats:
        """The bearing on which each segment starts, or each of these."""
        segments = np.arange(len(self.start), dtype=np.int32) if segments is None else segments
        backward = segments & 1
        start = self.first_point[(segments >> 1) + backward] - backward
        return bearing(*self.lat_lon.take(start, axis=0).T, *self.lat_lon.take(start + 1 - 2 * backward, axis=0).T)

    def at_junctions(self, by_node: Mapping[int, Value]) -> dict[int, Value]:
        """The values of the nodes that are junctions, by junction."""
        junctions = np.flatnonzero(np.isin(self.node_id, list(by_node))).tolist()
        return {junction: by_node[self.node_id.item(junction)] for junction in junctions}

    def junction_lat_lon(self) -> Floats:
        return self.lat_lon[self.start_point()[self.leaving[self.first_leaving[:-1]]]]


def containing_streets(streets: Streets, coarser: Streets) -> Ints:
    """For each of `streets`, the one that it is part of in another cutting of the same ways, or -1."""
    import pandas as pd

    def pieces(of: Streets, point: Ints) -> Any:
        return pd.MultiIndex.from_arrays(
            [of.way[owners(of.first_point)[point]], *of.lat_lon[point].T, *of.lat_lon[point + 1].T]
        )

    starts = np.delete(np.arange(len(coarser.fraction), dtype=np.int32), coarser.first_point[1:] - 1)
    known = pieces(coarser, starts)
    street = owners(coarser.first_point)[starts][~known.duplicated()]
    return np.append(street, np.int32(-1))[known.unique().get_indexer(pieces(streets, streets.first_point[:-1]))]


def cut_streets(roads: Roads, usable: np.ndarray, stopping_nodes: Longs) -> Streets:
    """A junction is where ways meet or end, and any of `stopping_nodes`. A missing node leaves a gap."""
    kept, way, node, first, last = _cut(roads, usable, stopping_nodes)
    middle = kept[(first + last) // 2]
    order = curve_order(wrap(roads.lon[middle] - roads.lon[middle[:1]]), roads.lat[middle])
    first, last, way = first[order], last[order], way[order]
    ends = np.column_stack([first, last]).reshape(-1)
    start, first_end = _number_junctions(node[ends])
    first_leaving, leaving = group_by(start, len(first_end))
    node_id, street_count = roads.node_id[kept[ends[first_end]]], np.diff(first_leaving)

    first_point = offsets(last - first + 1)
    point = kept[np.arange(first_point[-1], dtype=np.int32) + (first - first_point[:-1]).repeat(last - first + 1)]
    del kept, node
    lat_lon, point_id = np.empty((len(point), 2)), roads.node_id[point]
    lat_lon[:, 0], lat_lon[:, 1] = roads.lat[point], roads.lon[point]
    fraction, shape_m = _measure(lat_lon, first_point)
    shapes = first_point, lat_lon, fraction, shape_m, shape_m
    streets = Streets(*shapes, way, start, first_leaving, leaving, node_id, order, point_id, street_count)
    return _as_graph_says(streets, roads.edges) if roads.edges else streets


def _cut(roads: Roads, usable: np.ndarray, stopping_nodes: Longs) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """The points that are kept, each street's way, each kept point's node, and each street's first and last of them."""
    way = owners(roads.first_point)
    is_kept = usable.repeat(np.diff(roads.first_point))
    if not roads.edges:  # a graph's loop may have no points in between
        is_kept[1:] &= (roads.node_id[1:] != roads.node_id[:-1]) | (way[1:] != way[:-1])
    way, is_located = way[is_kept], ~np.isnan(roads.lat)[is_kept]

    # continues[i]: a piece of road joins point i - 1 to point i.
    continues = np.zeros(len(way) + 1, bool)
    continues[1:-1] = (way[1:] == way[:-1]) & is_located[1:] & is_located[:-1]
    arrives, leaves = continues[:-1], continues[1:]
    ids, node = distinct(roads.node_id[is_kept])
    stops = np.bincount(node) > 1
    stops[find(stopping_nodes, ids)[1]] = True
    is_junction = stops[node] | (arrives != leaves)
    kept, first, last = (
        np.flatnonzero(chosen).astype(np.int32) for chosen in (is_kept, is_junction & leaves, is_junction & arrives)
    )
    return kept, way[first], node, first, last


def _number_junctions(node: Ints) -> tuple[Ints, np.ndarray]:
    """The junction at each end of a street, and the first end at each. In that order, they lie along the curve too."""
    end, first_end = np.arange(len(node), dtype=np.int32), np.full(node.max(initial=0) + 1, len(node), np.int32)
    np.minimum.at(first_end, node, end)
    is_first = first_end[node] == end
    return offsets(is_first)[first_end[node]], np.flatnonzero(is_first)


def _measure(lat_lon: Floats, first_point: Ints) -> tuple[Floats, Floats]:
    along_m, counts = np.zeros(len(lat_lon)), np.diff(first_point)

    def measure_pieces(some: slice) -> None:
        along_m[1:][some] = haversine_m(*lat_lon[:-1][some].T, *lat_lon[1:][some].T)

    share_rows(measure_pieces, len(lat_lon) - 1)
    along_m[first_point[:-1]] = 0
    np.cumsum(along_m, out=along_m)
    along_m -= along_m[first_point[:-1]].repeat(counts)
    length_m = along_m[first_point[1:] - 1]
    along_m /= np.maximum(length_m, 1e-9).repeat(counts)
    along_m[first_point[1:] - 1] = 1
    return along_m, length_m


def _as_graph_says(streets: Streets, edges: GraphEdges) -> Streets:
    stored_m, point_id = edges.length_m[streets.way], np.zeros_like(streets.point_id)
    point_id[streets.start_point()] = streets.node_id[streets.start]
    counts = [edges.street_counts.get(node, 0) for node in streets.node_id.tolist()]
    return streets._replace(
        length_m=np.where(np.isnan(stored_m), streets.shape_m, stored_m),
        point_id=point_id,
        street_count=np.maximum(streets.street_count, counts).astype(np.int32),
    )


def segments_leaving(streets: Streets, junctions: Ints) -> tuple[Ints, Ints]:
    """(index into `junctions`, segment) for every segment that starts at one of them."""
    owner, position = expand(streets.first_leaving, junctions)
    return owner, streets.leaving[position]
