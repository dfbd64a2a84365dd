"""A networkx graph of any class, read into numbered nodes and arcs."""

from collections.abc import Callable
from enum import Enum
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.graphs.positions import read_layout
from navplanner.support.arrays import Floats, curve_order, group_by


class Default(Enum):
    WEIGHT = "the edges' weight, else their length, else 1"


Weight = str | Callable[[Any, Any, dict[str, Any]], float | None] | Default | None


class EdgeTable:
    """An undirected edge is two arcs. The arcs of node n are first_out[n] up to first_out[n + 1]."""

    def __init__(self, graph: Any) -> None:
        if not hasattr(graph, "is_multigraph"):
            raise BadInput(f"Expected a networkx graph, not {type(graph).__name__}.")
        self.nodes = list(graph)
        node_attributes = [attributes for _, attributes in graph.nodes(data=True)]
        self._node_attributes = sorted(node_attributes, key=id)  # in the order of memory, they compare faster
        self._node_attributes_as_read = list(map(dict, self._node_attributes))
        self.layout = read_layout(graph, self.nodes, node_attributes)
        self.crs, self.has_xy = graph.graph.get("crs"), all("x" in data for data in node_attributes[:1])
        if self.layout is not None:
            order = curve_order(*self.layout.xy.T)
            self.nodes = [self.nodes[position] for position in order.tolist()]
            self.layout = self.layout._replace(xy=self.layout.xy[order])
        self.numbers = {node: number for number, node in enumerate(self.nodes)}

        # These two stay in the graph's own order, in which its memory is quickest to read.
        self.edges: list[tuple[Any, ...]]
        adjacency = list(graph.adjacency())
        if graph.is_multigraph():
            self.edges = [(u, v, key) for u, ends in adjacency for v, keys in ends.items() for key in keys]
            self.attributes = [data for _, ends in adjacency for keys in ends.values() for data in keys.values()]
        else:
            self.edges = [(u, v) for u, ends in adjacency for v in ends]
            self.attributes = [data for _, ends in adjacency for data in ends.values()]
        tail, head = (
            np.fromiter(map(self.numbers.__getitem__, map(itemgetter(end), self.edges)), np.int32) for end in (0, 1)
        )
        self.first_out, self._edge_of_arc = group_by(tail, len(self.nodes))
        self.tail, self.head = tail[self._edge_of_arc], head[self._edge_of_arc]

    def nodes_have_moved(self) -> bool:
        try:
            return self._node_attributes != self._node_attributes_as_read
        except ValueError:  # an array was replaced
            return True

    def edge(self, arc: int) -> tuple[Any, ...]:
        return self.edges[self._edge_of_arc[arc]]

    def number(self, node: Any) -> int:
        try:
            return self.numbers[node]
        except (KeyError, TypeError):
            example = f" Its nodes look like {self.nodes[0]!r}." if self.nodes else ""
            raise BadInput(f"The graph has no node {node!r}.{example}") from None

    def raw_weights(self, weight: Weight) -> list[Any]:
        """Each edge's weight as the graph holds it now."""
        if weight is Default.WEIGHT:
            present = (name for name in ("weight", "length") if any(name in data for data in self.attributes))
            weight = next(present, None)
        if weight is None:
            return [1] * len(self.edges)
        if callable(weight):
            # As in networkx, None hides an edge.
            costs = (weight(edge[0], edge[1], data) for edge, data in zip(self.edges, self.attributes, strict=True))
            return [np.inf if cost is None else cost for cost in costs]
        try:
            return list(map(itemgetter(weight), self.attributes))
        except KeyError:
            edge = next(edge for edge, data in zip(self.edges, self.attributes, strict=True) if weight not in data)
            known = ", ".join(sorted(map(repr, set(chain.from_iterable(self.attributes))))) or "none"
            raise BadInput(f"Edge {edge} has no attribute {weight!r}. Attributes on edges: {known}.") from None

    def checked_weights(self, raw_weights: list[Any]) -> Floats:
        """By arc and as numbers, since GraphML gives them back as text. An infinite weight closes its edge."""
        weights = np.fromiter(map(_number_or_nan, raw_weights), np.float64)
        if not (weights >= 0).all():
            at = int(np.argmin(weights >= 0))
            raise BadInput(f"Edge {self.edges[at]} has weight {raw_weights[at]!r}. A weight is a number, 0 or more.")
        return weights[self._edge_of_arc]


def _number_or_nan(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return np.nan
