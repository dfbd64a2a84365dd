"""Read a graph from a file."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unicodedata import normalize
from xml.etree.ElementTree import ParseError

import networkx as nx

from navplanner.errors import BadInput
from navplanner.graphs.adjacency import Adjacency, read_adjacency
from navplanner.graphs.edge_list import Edge, read_edges
from navplanner.graphs.node_values import read_positions
from navplanner.graphs.typed_tables import MAX_BYTES, typed_cost
from navplanner.support.delimited import naming
from navplanner.support.files import FilePath, file_text, readable_file

MAX_SHORT_NAME = 2


def read_graph(
    path: FilePath, *, directed: bool = False, weight: str | None = None, positions: FilePath | None = None
) -> Any:
    """A networkx graph, whose nodes are strings, from an edge list, an adjacency matrix, a dict or GraphML.

    Args:
        path: GraphML, a matrix, a JSON or Python dict of neighbours, or an edge to a line: "Arad,Sibiu,140",
            "Arad Sibiu 140" or "Arad -> Sibiu: 140".
        directed: Whether each line leads only from its first node to its second. Arrows and GraphML say so themselves.
        weight: The column or attribute that holds the cost. It becomes the edges' `weight`.
        positions: A table of node, x and y, or with a header that names lat and lon.
    """
    file = readable_file(path, what="graph", max_bytes=MAX_BYTES)
    with file.open("rb") as stream:
        is_graphml = file.suffix.lower() == ".graphml" or b"<graphml" in stream.read(2000)
    if is_graphml:
        graph = _read_graphml(file, directed, weight)
    else:
        text = file_text(file)
        if adjacency := read_adjacency(file, text):
            graph = _adjacency_graph(file, adjacency, directed, weight)
        else:
            graph = _graph_of(file, read_edges(file, text, weight), directed)
        _warn_of_twins(file, graph)
    if positions is not None:
        _place_nodes(graph, positions)
    return graph


def _read_graphml(file: Path, directed: bool, weight: str | None) -> Any:
    try:
        graph = nx.read_graphml(file)
    except (ParseError, nx.NetworkXError, ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
        raise BadInput(f"{file} cannot be read as GraphML: {error}.") from None
    if directed and not graph.is_directed():
        raise BadInput(f'{file} says that its edges go both ways. To change that, set edgedefault="directed" in it.')
    defaults = graph.graph.get("edge_default", {})  # networkx reads them, and does not apply them
    for u, v, attributes in graph.edges(data=True):
        attributes.update(defaults | attributes)
        if weight and weight not in attributes:
            listed = ", ".join(map(repr, attributes)) or "none"
            raise BadInput(f"Edge {u, v} in {file} has no {weight!r}. It has: {listed}.")
        if name := weight or next(
            (name for name in ("weight", "length", "cost", "distance") if name in attributes), None
        ):
            attributes["weight"] = attributes[name]
    return graph


def _adjacency_graph(file: Path, adjacency: Adjacency, directed: bool, weight: str | None) -> Any:
    if weight:
        raise BadInput(f"{file} has one cost for each pair of nodes, so there is no {weight!r} to choose.")
    edges = [(tail, head, cost) for tail, neighbours in adjacency.items() for head, cost in neighbours.items()]
    one_way = next(((tail, head) for tail, head, cost in edges if adjacency.get(head, {}).get(tail) != cost), None)
    if one_way and not directed:
        logging.getLogger("navplanner").warning(
            f"In {file}, {one_way[0]} to {one_way[1]} has no equal way back, so edges lead only as they are listed."
        )
    graph = nx.DiGraph() if directed or one_way else nx.Graph()
    graph.add_nodes_from(adjacency)
    graph.add_weighted_edges_from(edges)
    return graph


def _graph_of(file: Path, edges: Sequence[Edge], directed: bool) -> Any:
    if not edges:
        raise BadInput(f"{file} lists no edges. Write one to a line, as in: Arad, Sibiu, 140")
    has_costs = any(edge.cost is not None for edge in edges)
    is_directed = directed or any(edge.one_way for edge in edges)
    costs: dict[tuple[str, str], dict[float, None]] = {}
    for edge in edges:
        with naming(file, edge.line):
            cost = typed_cost(edge.cost or "") if has_costs else 1.0
            ends, back = (edge.tail, edge.head), (edge.head, edge.tail)
            if not is_directed and back in costs and ends != back:
                if cost in costs[back]:
                    continue
                raise BadInput(
                    f"{edge.tail} to {edge.head} has another cost than the way back. If edges are one-way, pass "
                    "--directed (directed=True in Python). If these are two edges, write them the same way round."
                )
        for pair in (ends, back) if is_directed and edge.one_way is False else (ends,):
            costs.setdefault(pair, {})[cost] = None
    has_parallels = any(len(parallel) > 1 for parallel in costs.values())
    graph = ((nx.Graph, nx.DiGraph), (nx.MultiGraph, nx.MultiDiGraph))[has_parallels][is_directed]()
    graph.add_weighted_edges_from((*pair, cost) for pair, parallel in costs.items() for cost in parallel)
    return graph


def _place_nodes(graph: Any, path: FilePath) -> None:
    axes, values = read_positions(path)
    for node, attributes in graph.nodes(data=True):
        if node not in values:
            raise BadInput(f"{path} has no position for {node!r}.")
        attributes.update(zip(axes, values[node], strict=True))


def _warn_of_twins(file: Path, graph: Any) -> None:
    """Short names, such as a and A, may well be meant to differ."""
    spellings: dict[str, str] = {}
    for node in graph:
        first = spellings.setdefault(" ".join(normalize("NFKC", node).casefold().split()), node)
        if first != node and len(node) > MAX_SHORT_NAME:
            logging.getLogger("navplanner").warning(f"{file} has both {first!r} and {node!r}. They are two nodes.")
            return
