"""Where a searched graph's nodes, edges and labels go. y runs upwards, and the longer side is 1."""

from collections.abc import Sequence
from math import cos, inf, pi, radians
from typing import Any, NamedTuple

import numpy as np

from navplanner.graphs.edges import EdgeTable
from navplanner.graphs.query import GraphQuery
from navplanner.render.text.plain import printable
from navplanner.support.arrays import Floats, Ints

MOST_STRESSED, PIVOTS = 300, 30
LONGEST_NAME = 40
BOW = 0.16


class DrawnEdge(NamedTuple):
    line: Floats
    cost: float
    is_one_way: bool


class GraphFigure:
    def __init__(self, query: GraphQuery) -> None:
        self.table = table = query.table
        self.start, self.goals = query.source, list(query.targets)
        self.names = [printable(str(node))[:LONGEST_NAME] for node in table.nodes]
        given = table.layout.xy if table.layout and np.ptp(table.layout.xy, axis=0).any() else None
        xy = _spread_out(table) if given is None else given
        is_degrees = given is not None and table.layout and table.layout.heuristic == "haversine"
        stretch = np.array([cos(radians(xy[:, 1].mean())) if is_degrees else 1, 1])
        self._corner, self._scale = xy.min(axis=0), stretch / ((np.ptp(xy, axis=0) * stretch).max() or 1)
        self.points = (xy - self._corner) * self._scale
        self._has_geometry = given is not None
        self.edges: list[DrawnEdge] = []
        self._drawn_as: dict[Any, Floats] = {}
        self._draw_edges(query.snapshot.arcs.weight)
        self.is_from_osm = any("osmid" in attributes for attributes in table.attributes[:1])
        self.has_costs = any(edge.cost != 1 for edge in self.edges)

    def numbers(self, nodes: Sequence[Any]) -> Ints:
        return np.fromiter(map(self.table.numbers.__getitem__, nodes), np.int32)

    def path(self, solution: Any) -> Floats:
        return np.concatenate(
            [self.points[self.numbers(solution.states[:1])], *map(self._drawn_as.__getitem__, solution.actions)]
        )

    def label_angles(self) -> Floats:
        """For each node, in radians, the middle of the widest gap between its edges."""
        tail, head = self.table.tail, self.table.head
        angles: list[list[float]] = [[] for _ in self.names]
        across, up = (self.points[head] - self.points[tail]).T
        for one, other, angle in zip(tail.tolist(), head.tolist(), np.arctan2(up, across).tolist(), strict=True):
            angles[one].append(angle % (2 * pi))
            angles[other].append((angle + pi) % (2 * pi))
        return np.array([_widest_gap(sorted(each)) for each in angles])

    def _draw_edges(self, weights: Floats) -> None:
        """An arc and its reverse at the same cost share a line. Further lines between two nodes bow outwards."""
        table = self.table
        attributes = dict(zip(table.edges, table.attributes, strict=True))
        between: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for arc, (tail, head, cost) in enumerate(
            zip(table.tail.tolist(), table.head.tolist(), weights.tolist(), strict=True)
        ):
            if cost == inf:
                continue
            edge, drawn = table.edge(arc), between.setdefault((min(tail, head), max(tail, head)), [])
            opposite = (at for at, start in drawn if start != tail and self.edges[at][1:] == (cost, True))
            if (twin := next(opposite, None)) is not None:
                self.edges[twin] = self.edges[twin]._replace(is_one_way=False)
                self._drawn_as[edge] = self.edges[twin].line[::-1]
            else:
                self._drawn_as[edge] = self._line(tail, head, attributes[edge].get("geometry"), len(drawn))
                drawn.append((len(self.edges), tail))
                self.edges.append(DrawnEdge(self._drawn_as[edge], cost, True))

    def _line(self, tail: int, head: int, geometry: Any, earlier: int) -> Floats:
        ends = self.points[[tail, head]]
        if self._has_geometry and getattr(geometry, "geom_type", "") == "LineString" and not geometry.is_empty:
            line = (np.array(geometry.coords)[:, :2] - self._corner) * self._scale
            return line[::-1] if np.abs(line[-1] - ends[0]).sum() < np.abs(line[0] - ends[0]).sum() else line
        if not earlier:
            return ends
        across, up = (ends[1] - ends[0]) * (1 if tail < head else -1)
        aside = np.array([-up, across]) * BOW * ((earlier + 1) // 2) * (-1) ** earlier
        along = np.linspace(0, 1, 9)[:, None]
        return ends[0] + along * (ends[1] - ends[0]) + 4 * along * (1 - along) * aside


def _widest_gap(angles: list[float]) -> float:
    if not angles:
        return pi / 2
    width, start = max(
        (after - angle, angle) for angle, after in zip(angles, [*angles[1:], angles[0] + 2 * pi], strict=True)
    )
    return start + width / 2


def _spread_out(table: EdgeTable) -> Floats:
    """Positions from the number of edges between nodes, the same every time.

    Brandes and Pich, "Eigensolver Methods for Progressive Multidimensional Scaling of Large Data", 2006. A small graph
    is then refined as in Kamada and Kawai, "An Algorithm for Drawing General Undirected Graphs", 1989.
    """
    import networkx as nx
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import shortest_path

    count = len(table.nodes)
    if count < 3:
        return np.column_stack([np.arange(count), np.zeros(count)])
    links = coo_array((np.ones(len(table.tail)), (table.tail, table.head)), (count, count)).tocsr()
    pivots = np.linspace(0, count - 1, count if count <= MOST_STRESSED else PIVOTS).round().astype(int)
    hops = shortest_path(links, directed=False, unweighted=True, indices=pivots).T
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1  # islands lie just beyond the rest
    squares = hops**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    axes, strengths, _ = np.linalg.svd(centred, full_matrices=False)
    xy = axes[:, :2] * np.sqrt(strengths[:2])
    xy *= np.where(xy[0] > 0, -1, 1) / np.abs(xy).max()
    # Nodes with the same neighbours would lie on one spot.
    xy += np.random.default_rng(0).normal(0, 0.1 / count**0.5, xy.shape)
    if count > MOST_STRESSED:
        return xy
    distances = {node: dict(enumerate(row)) for node, row in enumerate(hops.tolist())}
    refined = nx.kamada_kawai_layout(nx.empty_graph(count), distances, dict(enumerate(xy * hops.max() / 2)))
    return np.array(list(refined.values()))
