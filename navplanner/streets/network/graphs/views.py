"""The network as networkx graphs."""

from collections.abc import Iterator
from functools import cache
from math import inf
from typing import Any

import numpy as np

from navplanner.streets.network.build import Network
from navplanner.streets.network.graphs.graph_turns import ban_attributes
from navplanner.streets.network.graphs.graph_values import (
    BANNED_TURNS,
    FIXED_SPEED,
    MODE,
    NO_BANS,
    ONE_WAY_TAG,
    UNTAGGED,
)
from navplanner.streets.network.tags.one_ways import BACKWARD, FORWARD
from navplanner.streets.network.tags.tag_values import speed_kmh
from navplanner.streets.network.ways import Flag
from navplanner.streets.network.weights import Weights
from navplanner.streets.osm.roads import Tags
from navplanner.support.arrays import Floats, Ints, Longs, expand
from navplanner.support.collector import collector_paused

MAX_DURATION_MINUTES = 9999


def edge_columns(network: Network, segments: Ints) -> tuple[Longs, Longs, Longs]:
    """u, v and key of each segment."""
    node_id, start = network.streets.node_id, network.streets.start
    return node_id[start[segments]], node_id[start[segments ^ 1]], network.key[segments]


def edge_names(network: Network, segments: Ints) -> Iterator[tuple[int, int, int]]:
    return zip(*(column.tolist() for column in edge_columns(network, segments)), strict=True)


def find_segments(network: Network, u: Longs, v: Longs, key: Longs) -> Ints:
    """The open segment that each edge names, or -1."""
    import pandas as pd

    streets, segments = network.streets, np.full(len(u), -1, np.int32)
    junction = pd.Index(streets.node_id).get_indexer(u)
    known = np.flatnonzero(junction >= 0)
    owner, position = expand(streets.first_leaving, junction[known])
    row, leaving = known[owner], streets.leaving[position]
    _, head, own_key = edge_columns(network, leaving)
    fits = (head == v[row]) & (own_key == key[row]) & (network.speed_kmh[leaving] > 0)
    segments[row[fits]] = leaving[fits]
    return segments


def segment_shapes(network: Network, segments: Ints) -> np.ndarray:
    """Shapely lines, in the direction of travel."""
    import shapely

    line, point = expand(network.streets.first_point, segments >> 1)
    first, after = network.streets.first_point[segments >> 1], network.streets.first_point[(segments >> 1) + 1]
    point[:] = np.where((segments & 1 == 1)[line], (first + after - 1)[line] - point, point)
    return shapely.linestrings(network.streets.lat_lon[point, ::-1], indices=line) if len(line) else np.empty(0, object)


def state_names(network: Network, states: Ints) -> list[tuple[int, ...]]:
    """Each one's edge. A further copy of a segment has its number too."""
    segments = network.turns.segment[states]
    copies = (states - network.turns.first_state[segments]).tolist()
    return [(*edge, copy) if copy else edge for edge, copy in zip(edge_names(network, segments), copies, strict=True)]


def state_name(network: Network, state: int) -> tuple[int, ...]:
    return state_names(network, np.array([state]))[0]


@collector_paused()
def street_graph(network: Network, weights: Weights, mode: str = "vehicle") -> Any:
    """Junctions and streets, with the attributes that osmnx uses and all that `from_networkx` needs.

    `mode` is the access tag that names the traveller, whose banned turns and speeds these are.
    """
    import networkx as nx

    streets, at_junctions = network.streets, network.junction_tags
    graph = nx.MultiDiGraph(crs="epsg:4326", simplified=True, created_with="navplanner")
    tag_sets = [_plain_tags(tags) for tags in at_junctions.tag_sets]
    columns = streets.node_id, streets.junction_lat_lon(), streets.street_count, at_junctions.tag_set
    graph.add_nodes_from(
        (node, {**tag_sets[tag_set], "y": lat, "x": lon, "street_count": count})
        for node, (lat, lon), count, tag_set in zip(*(column.tolist() for column in columns), strict=True)
    )

    segments = np.flatnonzero(weights.segment_s < inf).astype(np.int32)
    shapes = segment_shapes(network, segments)
    edges = dict(zip(segments.tolist(), edge_names(network, segments), strict=True))
    attributes, bans = _edge_attributes(network, weights.segment_s, segments, mode), ban_attributes(network, edges)
    for (segment, edge), data, shape in zip(edges.items(), attributes, shapes, strict=True):
        data.update(bans.get(segment, ()), geometry=shape)
        graph.add_edge(*edge, **data)
    return graph


def _edge_attributes(network: Network, segment_s: Floats, segments: Ints, mode: str) -> Iterator[dict[str, Any]]:
    """Those of each edge in turn, all but its bans and its geometry."""
    streets, ways = network.streets, network.ways
    way, length_m, seconds = streets.way[segments >> 1], streets.length_m[segments >> 1], segment_s[segments]
    speeds = np.divide(3.6 * length_m, seconds, out=network.speed_kmh[segments], where=seconds > 0)
    everywhere = {MODE: mode, BANNED_TURNS: NO_BANS} if network.restrictions.known else {MODE: mode}
    own_speeds = _own_speeds(network, segments, speeds, seconds)

    @cache
    def tags(tag_set: int, kind: int, is_reversed: bool, is_one_way: bool) -> dict[str, Any]:
        of_way = _edge_tags(ways.tag_sets[tag_set], BACKWARD if is_reversed else FORWARD, is_one_way=is_one_way)
        return {"highway": ways.kinds[kind], **of_way, "oneway": is_one_way, "reversed": is_reversed, **everywhere}

    @cache
    def identity(way: int) -> dict[str, Any]:
        osm_ids = ways.osm_ids(way)
        return {"osmid": osm_ids if len(osm_ids) > 1 else osm_ids[0], **ways.names(way)}

    columns = segments, way, length_m, seconds, speeds
    kinds = ways.tag_set[way], ways.kind[way], segments & 1 == 1, segment_s[segments ^ 1] == inf
    for segment, of_way, metres, time_s, speed, *kind in zip(*(c.tolist() for c in (*columns, *kinds)), strict=True):
        measures = {"length": metres, "travel_time": time_s, "speed_kph": speed}
        yield {**identity(of_way), **tags(*kind), **measures, **own_speeds.get(segment, {})}


def _plain_tags(tags: Tags) -> dict[str, str]:
    """A GeoPackage cannot have two columns that differ only in case, and no rule reads a key with capitals."""
    return {key: value for key, value in tags.items() if key == key.lower()}


def _edge_tags(way_tags: Tags, direction: str, *, is_one_way: bool) -> dict[str, str]:
    """An edge's `maxspeed` is that of its own direction. Other tags face as the way does, which `reversed` tells."""
    tags = _plain_tags(way_tags)
    if speed_kmh(limit := tags.get(f"maxspeed:{direction}", "")):
        tags["maxspeed"] = limit
    if "maxspeed:conditional" not in tags:  # which yields to these two, and not to `maxspeed`
        for side in (FORWARD, BACKWARD):
            tags.pop(f"maxspeed:{side}", None)
    # To osmnx, `oneway` is a boolean that says whether the reverse edge is missing.
    one_way_tag = tags.pop("oneway", UNTAGGED)
    return tags if is_one_way else {**tags, ONE_WAY_TAG: one_way_tag}


def _own_speeds(network: Network, segments: Ints, speeds: Floats, seconds: Floats) -> dict[int, dict[str, Any]]:
    """What the segments need whose speed does not follow from their tags."""
    way = network.streets.way[segments >> 1]
    is_ferry = network.ways.flags[way] & Flag.FERRY != 0
    is_timetabled = is_ferry & np.isclose(speeds, network.speed_kmh[segments], rtol=1e-9)
    attributes: dict[int, dict[str, Any]] = {}
    for row in np.flatnonzero(~np.isclose(speeds, network.ways.speed_kmh[way, segments & 1], rtol=1e-9)).tolist():
        minutes = seconds.item(row) / 60
        if is_timetabled[row] and minutes <= MAX_DURATION_MINUTES:
            attributes[segments.item(row)] = {"duration": np.format_float_positional(minutes, trim="-")}
        else:
            attributes[segments.item(row)] = {FIXED_SPEED: speeds.item(row)}
    return attributes


def state_graph(network: Network, weights: Weights, turn_s: Floats) -> Any:
    """Directed segments and the legal turns between them. An edge is all of one segment and the turn after it."""
    import networkx as nx

    turns, streets = network.turns, network.streets
    names = state_names(network, np.arange(turns.state_count, dtype=np.int32))
    lat, lon = streets.lat_lon[streets.start_point()[turns.segment]].T.tolist()
    cost, can_start = weights.segment_cost[turns.segment].tolist(), turns.can_start.tolist()
    graph = nx.DiGraph(crs="epsg:4326")
    graph.add_nodes_from(
        (names[s], {"edge": names[s][:3], "cost": cost[s], "can_start": bool(can_start[s]), "y": lat[s], "x": lon[s]})
        for s in range(turns.state_count)
        if cost[s] < inf
    )
    arcs = np.flatnonzero(weights.arc_cost < inf)
    segment = turns.segment[turns.tail[arcs]]
    columns = turns.tail[arcs], turns.head[arcs], weights.arc_cost[arcs]
    measures = weights.segment_s[segment] + turn_s[arcs], streets.length_m[segment >> 1]
    rows = zip(*(column.tolist() for column in (*columns, *measures)), strict=True)
    graph.add_edges_from(
        (names[tail], names[head], {"weight": weight, "duration_s": seconds, "distance_m": metres})
        for tail, head, weight, seconds, metres in rows
    )
    return graph
