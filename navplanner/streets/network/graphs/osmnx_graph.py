"""Read the roads of an osmnx graph, of `planner.graph`, or of the GraphML that osmnx saves."""

import math
from collections import Counter
from itertools import chain, pairwise
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import networkx as nx
import numpy as np
import shapely

from navplanner.errors import BadInput
from navplanner.streets.network.graphs.graph_turns import restrictions_of
from navplanner.streets.network.graphs.graph_values import (
    BANNED_TURNS,
    FIXED_SPEED,
    MODE,
    flag,
    measure,
    tags_of,
    whole_numbers,
    words,
)
from navplanner.streets.network.graphs.graph_ways import Edge, Shape, backwards, ways_of
from navplanner.streets.osm.roads import GraphEdges, Roads
from navplanner.support.arrays import Floats, offsets
from navplanner.support.collector import collector_paused

Row = tuple[int, int, Any, dict[str, Any]]
Positions = dict[int, tuple[float, float]]


@collector_paused()
def read_graphml(path: Path) -> Any:
    """Its values stay text. osmnx's own reader refuses some files that osmnx writes."""
    try:
        return nx.read_graphml(path, node_type=int, force_multigraph=True)
    except (ParseError, nx.NetworkXError, ValueError, KeyError, TypeError) as error:
        raise BadInput(f"Cannot read {path} as GraphML saved by osmnx: {error}.") from error


@collector_paused()
def roads_of_graph(graph: Any, access_keys: tuple[str, ...] = ()) -> Roads:
    """`access_keys` name the traveller. The banned turns and fixed speeds of another one's graph are left out."""
    graph = _checked(graph)
    position = _positions(graph)
    rows = _edge_rows(graph)
    shapes = _shapes(rows, position)
    edges = [Edge.of(u, v, key, data, shape) for (u, v, key, data), shape in zip(rows, shapes, strict=True)]
    ways = ways_of(edges)

    courses = [way.course() for way in ways]
    first_point = offsets(np.array([len(shape) // 2 + 2 for _, shape, _ in courses], np.int32))
    points = chain.from_iterable((*position[u], *shape, *position[v]) for u, shape, v in courses)
    lon, lat = _to_degrees(graph.graph.get("crs"), *np.fromiter(points, np.float64).reshape(-1, 2).T)
    node_id = max(position, default=0) + 1 + np.arange(len(lon), dtype=np.int64)
    node_id[first_point[:-1]] = [u for u, _, _ in courses]
    node_id[first_point[1:] - 1] = [v for _, _, v in courses]

    mode = _of_most_edges(edges, MODE)
    is_for_another = bool(mode and access_keys) and mode not in access_keys
    has_bans = mode and not is_for_another and _of_most_edges(edges, BANNED_TURNS)
    directions = [edge for way in ways for edge in (way.forward, way.backward)]
    speed_kmh = [
        measure(edge.data, FIXED_SPEED) if edge and FIXED_SPEED in edge.data and not is_for_another else np.nan
        for edge in directions
    ]
    counts = graph.nodes(data="street_count") if mode else ()
    return Roads(
        way_id=np.arange(len(ways), dtype=np.int64),
        way_tags=[way.tags for way in ways],
        first_point=first_point,
        node_id=node_id,
        lat=lat,
        lon=lon,
        node_tags={node: tags for node, data in graph.nodes(data=True) if (tags := tags_of(data))},
        restrictions=restrictions_of(ways, mode) if has_bans else None,
        edges=GraphEdges(
            length_m=np.array([way.edge.length_m for way in ways]),
            keys=np.array([edge.key if edge else -1 for edge in directions], np.int64),
            osm_ids=[way.edge.osm_ids for way in ways],
            speed_kmh=np.array(speed_kmh, np.float64).reshape(-1, 2),
            street_counts={node: count for node, value in counts for count in whole_numbers(value)},
        ),
    )


def _checked(graph: Any) -> Any:
    if not isinstance(graph, nx.Graph):
        raise BadInput(f"Expected an osmnx graph, not {type(graph).__name__}.")
    if not graph.is_directed():
        raise BadInput("An undirected graph has lost its one-way streets. Pass the MultiDiGraph that osmnx made.")
    if not all(isinstance(node, (int, np.integer)) for node in graph):
        raise BadInput("The graph's nodes must be integers, as in osmnx. nx.convert_node_labels_to_integers does that.")
    return graph if graph.is_multigraph() else nx.MultiDiGraph(graph)


def _edge_rows(graph: Any) -> list[Row]:
    rows = [(u, v, *edge) for u, heads in graph.adjacency() for v, keyed in heads.items() for edge in keyed.items()]
    if any("from" in data and _was_undirected(graph, u, v, data) for u, v, _, data in rows):
        raise BadInput(
            "This graph was once undirected, and has lost the directions of its streets. "
            "For a GeoPackage, save it with osmnx.save_graph_geopackage(G, path, directed=True)."
        )
    return rows


def _was_undirected(graph: Any, u: int, v: int, data: dict[str, Any]) -> bool:
    """osmnx keeps one edge of each street then, and notes its ends in `from` and `to`."""
    ends = [*whole_numbers(data["from"]), *whole_numbers(data.get("to"))]
    if ends == [u, v]:
        return flag(data.get("oneway")) is False and not graph.has_edge(v, u)
    return ends == [v, u]


def _positions(graph: Any) -> Positions:
    try:
        position = {node: (float(data["x"]), float(data["y"])) for node, data in graph.nodes(data=True)}
        if all(math.isfinite(x + y) for x, y in position.values()):
            return position
    except (KeyError, TypeError, ValueError):
        pass
    raise BadInput("Every node of the graph needs numbers x and y, as in osmnx.")


def _shapes(rows: list[Row], position: Positions) -> list[Shape]:
    """From u to v, whichever way the geometry was drawn."""
    lines = np.fromiter((row[3].get("geometry") for row in rows), object, len(rows))
    is_text = np.array([isinstance(line, str) for line in lines], bool)
    lines[is_text] = shapely.from_wkt(lines[is_text], on_invalid="ignore")
    lines[~shapely.is_geometry(lines)] = None
    numbers = tuple(shapely.get_coordinates(lines).reshape(-1).tolist())
    spans = pairwise((2 * offsets(shapely.get_num_coordinates(lines))).tolist())
    shapes: list[Shape] = []
    for (u, v, _, _), (start, end) in zip(rows, spans, strict=True):
        shape, first = numbers[start + 2 : max(start, end - 2)], numbers[start : start + 2]
        is_turned = shape and math.dist(first, position[v]) < math.dist(first, position[u])
        shapes.append(backwards(shape) if is_turned else shape)
    return shapes


def _to_degrees(crs: Any, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    import pyproj

    try:
        if crs is not None:
            x, y = pyproj.Transformer.from_crs(crs, "EPSG:4326", always_xy=True).transform(x, y)
    except pyproj.exceptions.ProjError as error:
        raise BadInput(f"The graph's crs is not valid: {error}.") from None
    if not ((np.abs(x) <= 180) & (np.abs(y) <= 90)).all():
        raise BadInput("The graph's x and y are not longitude and latitude. Name their projection in G.graph['crs'].")
    return np.ascontiguousarray(x), np.ascontiguousarray(y)


def _of_most_edges(edges: list[Edge], key: str) -> str:
    """The commonest value of an attribute that most edges have, or "". A few may have been added without it."""
    counts = Counter([value for edge in edges if type(value := edge.data.get(key)) is str])
    values = Counter({value: count for value, count in counts.items() if words(value)})
    return values.most_common(1)[0][0] if 2 * values.total() > len(edges) else ""
