"""Cut the usable ways into streets at their junctions."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np

from navplanner.streets.osm.roads import Roads
from navplanner.support.arrays import Floats, Ints, Longs, curve_order, expand, group_by, offsets, owners
from navplanner.support.geodesy import bearing, haversine_m, wrap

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

    def headings(self) -> Floats:
        """The bearing on which each segment starts."""
        start = self.start_point()
        second = start + np.tile([1, -1], len(self.way))
        return bearing(*self.lat_lon[start].T, *self.lat_lon[second].T)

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
    way = owners(roads.first_point)
    repeated = np.zeros(len(way), bool)
    repeated[1:] = (roads.node_id[1:] == roads.node_id[:-1]) & (way[1:] == way[:-1])
    repeated &= roads.edges is None  # a graph's loop may have no points in between
    kept = np.flatnonzero(usable[way] & ~repeated)
    way, node_id, lat, lon = way[kept], roads.node_id[kept], roads.lat[kept], roads.lon[kept]

    # continues[i]: a piece of road joins point i - 1 to point i.
    continues = np.zeros(len(way) + 1, bool)
    continues[1:-1] = (way[1:] == way[:-1]) & ~np.isnan(lat[1:] + lat[:-1])
    arrives, leaves = continues[:-1], continues[1:]
    ids, node, uses = np.unique(node_id, return_inverse=True, return_counts=True)
    is_junction = ((uses > 1) | np.isin(ids, stopping_nodes))[node] | (arrives != leaves)
    first, last = np.flatnonzero(is_junction & leaves), np.flatnonzero(is_junction & arrives)

    middle = (first + last) // 2
    order = curve_order(wrap(lon[middle] - lon[middle[:1]]), lat[middle])
    first, last = first[order], last[order]
    first_point = offsets(last - first + 1)
    street = owners(first_point)
    point = np.arange(len(street)) + (first - first_point[:-1])[street]
    lat_lon = np.column_stack([lat[point], lon[point]])
    fraction, shape_m = _measure(lat_lon, first_point, street)
    length_m = shape_m
    if roads.edges:
        stored = roads.edges.length_m[way[first]]
        length_m = np.where(np.isnan(stored), length_m, stored)

    # Junctions are numbered as the streets first meet them, so they lie along the curve too.
    ends = np.column_stack([node[first], node[last]]).reshape(-1)
    nodes, first_seen, junction = np.unique(ends, return_index=True, return_inverse=True)
    by_first_seen = np.argsort(first_seen)
    start = np.argsort(by_first_seen).astype(np.int32)[junction]
    first_leaving, leaving = group_by(start, len(nodes))
    node_ids = ids[nodes[by_first_seen]]
    point_id = np.where(is_junction[point] | (roads.edges is None), node_id[point], 0)
    street_count = np.diff(first_leaving)
    if roads.edges and (counts := roads.edges.street_counts):
        street_count = np.maximum(street_count, [counts.get(node, 0) for node in node_ids.tolist()]).astype(np.int32)
    shapes = first_point, lat_lon, fraction, shape_m, length_m
    return Streets(*shapes, way[first], start, first_leaving, leaving, node_ids, order, point_id, street_count)


def _measure(lat_lon: Floats, first_point: Ints, street: Ints) -> tuple[Floats, Floats]:
    piece_m = np.zeros(len(lat_lon))
    piece_m[1:] = haversine_m(*lat_lon[:-1].T, *lat_lon[1:].T)
    piece_m[first_point[:-1]] = 0
    along_m = np.cumsum(piece_m)
    along_m -= along_m[first_point[:-1]][street]
    length_m = along_m[first_point[1:] - 1]
    fraction = along_m / np.maximum(length_m, 1e-9)[street]
    fraction[first_point[1:] - 1] = 1
    return fraction, length_m


def segments_leaving(streets: Streets, junctions: Ints) -> tuple[Ints, Ints]:
    """(index into `junctions`, segment) for every segment that starts at one of them."""
    owner, position = expand(streets.first_leaving, junctions)
    return owner, streets.leaving[position]
