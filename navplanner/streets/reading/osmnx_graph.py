"""Read the roads of an osmnx graph, or of the GraphML that osmnx saves."""

import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import networkx as nx
import numpy as np

from navplanner.errors import BadInput
from navplanner.runtime.arrays import offsets
from navplanner.streets.reading.roads import IN_SERIES, GraphEdges, Roads, Tags

# The graph's edges already say which way traffic flows, and the rest are not OSM tags.
NOT_TAGS = frozenset({"oneway", "reversed", "geometry", "length", "osmid"})
ACCESS_KEYS = ("access", "vehicle", "motor_vehicle", "motorcar", "bicycle", "foot")
SAME_LENGTH_M = 0.01


def read_graphml(path: Path) -> Any:
    import osmnx

    try:
        return osmnx.load_graphml(path)
    except (ParseError, nx.NetworkXError, ValueError, KeyError, TypeError, SyntaxError) as error:
        raise BadInput(f"Cannot read {path} as GraphML saved by osmnx: {error}.") from error


def roads_of_graph(graph: Any) -> Roads:
    """Each edge, together with its reverse if it has one, becomes a way."""
    if not isinstance(graph, nx.Graph):
        raise BadInput(f"Expected an osmnx graph, not {type(graph).__name__}.")
    if not graph.is_directed():
        raise BadInput("An undirected graph has lost its one-way streets. Pass the MultiDiGraph that osmnx made.")
    if not graph.is_multigraph():
        graph = nx.MultiDiGraph(graph)
    if not all(isinstance(node, int | np.integer) for node in graph):
        raise BadInput("The graph's nodes must be integers, as in osmnx. nx.convert_node_labels_to_integers does that.")
    try:
        position = {node: (float(data["x"]), float(data["y"])) for node, data in graph.nodes(data=True)}
    except (KeyError, TypeError, ValueError):
        raise BadInput("Every node of the graph needs numbers x and y, as in osmnx.") from None

    ways: list[tuple[int, int, dict[str, Any], list[Any]]] = []
    keys: list[list[int]] = []
    awaiting_reverse: dict[tuple[Any, ...], int] = {}
    for u, v, key, data in graph.edges(keys=True, data=True):
        shape = _shape(position[u], position[v], data.get("geometry"))
        key = int(key) if isinstance(key, int | np.integer) and key >= 0 else -1
        partner = awaiting_reverse.pop((v, u, *shape[::-1]), None)
        if partner is None or not _is_one_street(data, ways[partner][2]):
            awaiting_reverse[(u, v, *shape)] = len(ways)
            ways.append((u, v, data, shape))
            keys.append([key, -2])
        else:
            keys[partner][1] = key

    first_point = offsets(np.array([len(shape) for *_, shape in ways], np.int32))
    x, y = np.array([point for *_, shape in ways for point in shape], np.float64).reshape(-1, 2).T
    lon, lat = _to_degrees(graph.graph.get("crs"), x, y)
    node_id = max(position, default=0) + 1 + np.arange(len(x), dtype=np.int64)
    node_id[first_point[:-1]] = [way[0] for way in ways]
    node_id[first_point[1:] - 1] = [way[1] for way in ways]
    osm_ids = [[int(found) for found in re.findall(r"-?\d+", str(way[2].get("osmid", 0)))] or [0] for way in ways]
    return Roads(
        way_id=np.array([ids[0] for ids in osm_ids], np.int64),
        way_tags=[_way_tags(way[2], one_way=key[1] == -2) for way, key in zip(ways, keys, strict=True)],
        first_point=first_point,
        node_id=node_id,
        lat=lat,
        lon=lon,
        node_tags={
            node: _tags(data) for node, data in graph.nodes(data=True) if "highway" in data or "barrier" in data
        },
        restrictions=None,
        edges=GraphEdges(np.array([_length(way[2]) for way in ways]), np.array(keys, np.int64).reshape(-1), osm_ids),
    )


def _is_one_street(edge: dict[str, Any], reverse: dict[str, Any]) -> bool:
    if edge.get("oneway") is True or reverse.get("oneway") is True:
        return False
    same_rules = all(_text(key, edge.get(key)) == _text(key, reverse.get(key)) for key in ("maxspeed", *ACCESS_KEYS))
    return same_rules and not abs(_length(edge) - _length(reverse)) > SAME_LENGTH_M


def _shape(start: tuple[float, float], end: tuple[float, float], geometry: Any) -> list[Any]:
    if isinstance(geometry, str):
        import shapely

        geometry = shapely.from_wkt(geometry, on_invalid="ignore")
    points = [point[:2] for point in getattr(geometry, "coords", ())]
    if len(points) < 3:
        return [start, end]
    if np.hypot(points[0][0] - end[0], points[0][1] - end[1]) < np.hypot(
        points[0][0] - start[0], points[0][1] - start[1]
    ):
        points.reverse()
    return [start, *points[1:-1], end]


def _to_degrees(crs: Any, x: Any, y: Any) -> tuple[Any, Any]:
    import pyproj

    try:
        if crs is not None:
            x, y = pyproj.Transformer.from_crs(crs, "EPSG:4326", always_xy=True).transform(x, y)
    except pyproj.exceptions.ProjError as error:
        raise BadInput(f"The graph's crs is not valid: {error}.") from None
    if not ((np.abs(x) <= 180) & (np.abs(y) <= 90)).all():
        raise BadInput("The graph's x and y are not longitude and latitude. Name their projection in G.graph['crs'].")
    return np.ascontiguousarray(x), np.ascontiguousarray(y)


def _length(data: dict[str, Any]) -> float:
    """NaN where the edge gives none, so that it is measured."""
    if "length" not in data:
        return np.nan
    try:
        if 0 <= (length := float(data["length"])) < np.inf:
            return length
    except (TypeError, ValueError):
        pass
    raise BadInput(f"An edge has length {data['length']!r}. A length is a number, 0 or more.")


def _tags(data: dict[str, Any]) -> dict[str, str]:
    tags = ((key, value) for key, value in data.items() if key not in NOT_TAGS)
    return {key: _text(key, value) for key, value in tags if isinstance(value, str | list | int)}


def _text(key: str, value: Any) -> str:
    """osmnx gives a list where it merged streets."""
    if isinstance(value, list):
        return (IN_SERIES if key in ACCESS_KEYS else ";").join(sorted(map(str, value)))
    return str(value)


def _way_tags(data: dict[str, Any], *, one_way: bool) -> Tags:
    return {"highway": "road", **_tags(data), "oneway": "yes" if one_way else "no"}
