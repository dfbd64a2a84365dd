"""The network as networkx graphs."""

from collections.abc import Iterator
from math import inf
from typing import Any

import numpy as np

from navplanner.runtime.arrays import Ints, expand
from navplanner.streets.network.build import Network
from navplanner.streets.network.weights import Weights


def edge_names(network: Network, segments: Ints) -> Iterator[tuple[int, int, int]]:
    """(u, v, key) of each segment."""
    node_id, start = network.streets.node_id, network.streets.start
    u, v = node_id[start[segments]], node_id[start[segments ^ 1]]
    return zip(u.tolist(), v.tolist(), network.key[segments].tolist(), strict=True)


def state_names(network: Network, states: Ints) -> list[tuple[int, ...]]:
    """Each one's edge. A further copy of a segment has its number too."""
    segments = network.turns.segment[states]
    copies = (states - network.turns.first_state[segments]).tolist()
    return [(*edge, copy) if copy else edge for edge, copy in zip(edge_names(network, segments), copies, strict=True)]


def state_name(network: Network, state: int) -> tuple[int, ...]:
    return state_names(network, np.array([state]))[0]


def street_graph(network: Network, weights: Weights) -> Any:
    """Junctions and streets, with the attributes that osmnx uses."""
    import networkx as nx
    import shapely

    streets, ways = network.streets, network.ways
    graph = nx.MultiDiGraph(crs="epsg:4326", simplified=True, created_with="navplanner")
    junctions = zip(
        streets.node_id.tolist(),
        streets.junction_lat_lon().tolist(),
        np.diff(streets.first_leaving).tolist(),
        strict=True,
    )
    graph.add_nodes_from((node, {"y": lat, "x": lon, "street_count": count}) for node, (lat, lon), count in junctions)

    is_open = weights.segment_s < inf
    segments = np.flatnonzero(is_open).astype(np.int32)
    line, point = expand(streets.first_point, segments >> 1)
    shapes = shapely.linestrings(streets.lat_lon[point, ::-1], indices=line) if len(line) else np.empty(0, object)
    shapes[segments & 1 == 1] = shapely.reverse(shapes[segments & 1 == 1])
    for edge, segment, shape in zip(edge_names(network, segments), segments.tolist(), shapes, strict=True):
        way, osm_ids = streets.way[segment >> 1], ways.osm_ids(streets.way[segment >> 1])
        length_m, seconds = streets.length_m.item(segment >> 1), weights.segment_s.item(segment)
        graph.add_edge(
            *edge,
            osmid=osm_ids if len(osm_ids) > 1 else osm_ids[0],
            highway=ways.kinds[ways.kind[way]],
            **{key: name for key, name in ways.names(way).items() if key in ("name", "ref")},
            oneway=not is_open[segment ^ 1],
            reversed=bool(segment & 1),
            length=length_m,
            travel_time=seconds,
            speed_kph=3.6 * length_m / seconds if seconds else network.speed_kmh.item(segment),
            geometry=shape,
        )
    return graph


def state_graph(network: Network, weights: Weights) -> Any:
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
    measures = weights.segment_s[segment] + turns.seconds[arcs], streets.length_m[segment >> 1]
    graph.add_edges_from(
        (names[tail], names[head], {"weight": weight, "duration_s": seconds, "distance_m": metres})
        for tail, head, weight, seconds, metres in zip(
            *(column.tolist() for column in (*columns, *measures)), strict=True
        )
    )
    return graph
