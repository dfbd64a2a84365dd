"""A search of a networkx graph as a page shows it: the graph, what was explored, and the path."""

from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.graphs.query import GraphSolution
from navplanner.render.maps.layers import Layer, gathered
from navplanner.render.maps.packing import Json, packed_lines, packed_points
from navplanner.render.text.wording import Wording, phrases
from navplanner.support.arrays import Floats

UNREACHED, EXPLORED, PATH = "#a9adb5", "#3d8bfd", "#f06400"
MOST_LABELLED = 100
# A plane is laid on the equator, where the map's projection does not bend it.
PLANE_DEGREES = 0.1


class DrawnGraph:
    """Where the nodes and edges of a searched graph lie, as (lat, lon)."""

    def __init__(self, solution: GraphSolution) -> None:
        table = getattr(solution, "table", None)
        if table is None:
            raise BadInput("This solution has been copied or pickled without its graph. Search again to draw it.")
        if table.layout is None:
            raise BadInput(
                "The graph cannot be drawn, as its nodes lack coordinates. Give each x and y, lat and lon, or pos."
            )
        self.table, xy = table, table.layout.xy
        # Without a CRS, x and y are taken for degrees if they could be, but for the whole numbers of a grid.
        could_be_degrees = table.has_xy and (np.abs(xy) <= (180, 90)).all() and (xy != xy.round()).any()
        self.is_on_earth = bool(table.crs or table.layout.heuristic == "haversine" or could_be_degrees)
        self.points = self._lat_lon(xy)

    def shapes(self, edges: list[int]) -> list[Floats]:
        """Each along its geometry if it has one, in the direction of travel."""
        import shapely

        table, numbers = self.table, self.table.numbers
        ends = np.array([(numbers[table.edges[at][0]], numbers[table.edges[at][1]]) for at in edges], int).reshape(
            -1, 2
        )
        shapes = list(self.points[ends])
        given = (table.attributes[at].get("geometry") for at in edges)
        lines = np.array(
            [shapely.from_wkt(each, on_invalid="ignore") if isinstance(each, str) else each for each in given], object
        )
        curved = np.flatnonzero(shapely.is_geometry(lines))
        xy, owner = shapely.get_coordinates(lines[curved], return_index=True)
        parts = np.split(self._lat_lon(xy), np.bincount(owner, minlength=len(curved)).cumsum()[:-1])
        for at, line in zip(curved.tolist(), parts, strict=False):
            if len(line) > 1:
                is_backward = np.abs(line[-1] - shapes[at][0]).sum() < np.abs(line[0] - shapes[at][0]).sum()
                shapes[at] = line[::-1] if is_backward else line
        return shapes

    def _lat_lon(self, xy: Floats) -> Floats:
        table = self.table
        if not self.is_on_earth:
            nodes = table.layout.xy
            return (xy - nodes.mean(axis=0))[:, ::-1] * (PLANE_DEGREES / (np.ptp(nodes, axis=0).max() or 1))
        if not (table.crs and table.has_xy):
            return xy[:, ::-1]
        import pyproj

        try:
            lon, lat = pyproj.Transformer.from_crs(table.crs, "EPSG:4326", always_xy=True).transform(*xy.T)
        except pyproj.exceptions.ProjError:
            raise BadInput(f"The graph's crs, {table.crs!r:.80}, is not one that pyproj knows.") from None
        return np.column_stack([lat, lon])


def search_scene(
    solution: GraphSolution, graph: DrawnGraph, wording: Wording, meridian: float
) -> tuple[Json, list[Layer]]:
    say, table = wording.say, graph.table
    explored = set(solution.explored)
    # A street that runs both ways is two edges with one shape.
    once = {(frozenset(edge[:2]), *edge[2:]): at for at, edge in enumerate(table.edges)}
    drawn = list(once.values())
    shapes = graph.shapes(drawn)
    is_explored = [not explored.isdisjoint(table.edges[at][:2]) for at in drawn]

    whole, search = Layer(say("Graph"), "graph", meridian), Layer(say("Explored"), "search", meridian)
    whole.add_bulk(packed_lines(shapes), role="edge", colour=UNREACHED)
    search.add_bulk(
        packed_lines([line for line, is_one in zip(shapes, is_explored, strict=True) if is_one]),
        role="edge",
        colour=EXPLORED,
    )
    if len(table.nodes) <= MOST_LABELLED:
        whole.add_pins(
            {
                "point": point,
                "role": "node",
                "label": _name(node),
                "colour": EXPLORED if node in explored else UNREACHED,
            }
            for node, point in zip(table.nodes, graph.points.tolist(), strict=True)
        )
    if explored:
        points = graph.points[[table.numbers[node] for node in explored]]
        search.add_bulk(packed_points(points, np.ones(len(points))), role="dots", colour=EXPLORED, radius=2)
        search.include(points)

    ends = (solution.states[0], "A", "start"), (solution.states[-1], "B", "end")
    pins: list[Json] = [
        {
            "mark": mark,
            "role": role,
            "label": _name(node),
            "detail": "",
            "point": graph.points[table.numbers[node]].tolist(),
        }
        for node, mark, role in ends
    ]
    cost = say("Cost {}", solution.cost if solution.cost < 1e6 else round(solution.cost))
    path, position = (
        Layer(phrases(say("Path"), cost), "route", meridian),
        dict(zip(table.edges, range(len(table.edges)), strict=True)),
    )
    if solution.actions:
        line = np.concatenate(graph.shapes([position[edge] for edge in solution.actions]))
        path.add_line(line, role="path", colour=PATH, tooltip=cost)
    path.add_pins(gathered(pins))
    keys = [
        {"shape": "line", "colour": PATH, "label": say("Path: {} edges", len(solution.actions))},
        {"shape": "line", "colour": EXPLORED, "label": say("Explored: {} nodes", len(explored))},
        {
            "shape": "line",
            "colour": UNREACHED,
            "label": say("Not explored: {} nodes", len(table.nodes) - len(explored)),
        },
    ]
    return {"cost": cost, "stops": pins, "keys": keys}, [whole, search, path]


def _name(node: Any) -> str:
    return str(node)[:80]
