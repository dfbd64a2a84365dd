"""A search of a networkx graph as a page shows it: the graph, what was explored, and the path."""

from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.graphs.query import GraphSolution
from navplanner.render.maps.layers import Layer, gathered
from navplanner.render.maps.packing import Json, packed_dots, packed_lines
from navplanner.render.results import GRAPH_IS_GONE
from navplanner.render.text.wording import Wording, phrases
from navplanner.support.arrays import Floats

UNREACHED, EXPLORED, PATH = "#a9adb5", "#3d8bfd", "#f06400"
MOST_LABELLED, MOST_DOTS = 100, 3000
# A plane is laid on the equator, where the map's projection does not bend it.
PLANE_DEGREES = 0.1
WIDEST_GUESSED_DEGREES = 2


class DrawnGraph:
    """Where the nodes and edges of a searched graph lie, as (lat, lon)."""

    def __init__(self, solution: GraphSolution, on_earth: bool | None = None) -> None:
        table = getattr(solution, "table", None)
        if table is None:
            raise BadInput(GRAPH_IS_GONE)
        if table.layout is None:
            raise BadInput(
                "The graph cannot be drawn, as its nodes lack coordinates. Give each x and y, lat and lon, or pos."
            )
        self.table, xy = table, table.layout.xy
        seems_on_earth = table.crs or table.layout.heuristic == "haversine" or (table.has_xy and _seem_degrees(xy))
        self.is_on_earth = bool(seems_on_earth if on_earth is None else on_earth)
        self.points = self._lat_lon(xy)
        if not _are_places(self.points):
            raise BadInput("Some nodes of the graph are not on the Earth. Check their coordinates and its crs.")

    def shapes(self, edges: list[int]) -> list[Floats]:
        """Each along its geometry if it has one, in the direction of travel."""
        import shapely

        table, numbers = self.table, self.table.numbers
        ends = np.array([numbers[node] for at in edges for node in table.edges[at][:2]], int)
        shapes = list(self.points[ends.reshape(-1, 2)])
        given = (table.attributes[at].get("geometry") for at in edges)
        parsed = (shapely.from_wkt(each, on_invalid="ignore") if isinstance(each, str) else each for each in given)
        lines = np.fromiter(parsed, object)
        curved = np.flatnonzero(shapely.is_geometry(lines))
        xy, owner = shapely.get_coordinates(lines[curved], return_index=True)
        parts = np.split(self._lat_lon(xy), np.bincount(owner, minlength=len(curved)).cumsum()[:-1])
        for at, line in zip(curved.tolist(), parts, strict=False):
            if len(line) > 1 and _are_places(line):
                is_backward = np.abs(line[-1] - shapes[at][0]).sum() < np.abs(line[0] - shapes[at][0]).sum()
                shapes[at] = line[::-1] if is_backward else line
        return shapes

    def pin(self, node: Any, **properties: Any) -> Json:
        return {"point": self.points[self.table.numbers[node]].tolist(), "label": str(node)[:80], **properties}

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
    say, explored = wording.say, set(solution.explored)
    cost = say("Cost {}", solution.cost if solution.cost < 1e6 else round(solution.cost))
    ends = (solution.states[0], "A", "start"), (solution.states[-1], "B", "end")
    pins = [graph.pin(node, mark=mark, role=role, detail="") for node, mark, role in ends]

    path = Layer(phrases(say("Path"), cost), "route", meridian)
    if solution.actions:
        position = {edge: at for at, edge in enumerate(graph.table.edges)}
        line = np.concatenate(graph.shapes([position[edge] for edge in solution.actions]))
        path.add_line(line, role="path", colour=PATH, tooltip=cost)
    path.add_pins(gathered(pins))
    labels = {
        PATH: say("Path: {} edges", len(solution.actions)),
        EXPLORED: say("Explored: {} nodes", len(explored)),
        UNREACHED: say("Not explored: {} nodes", len(graph.table.nodes) - len(explored)),
    }
    keys = [{"shape": "line", "colour": colour, "label": label} for colour, label in labels.items()]
    return {"cost": cost, "stops": pins, "keys": keys}, [*_graph_layers(graph, solution, wording, meridian), path]


def _graph_layers(graph: DrawnGraph, solution: GraphSolution, wording: Wording, meridian: float) -> tuple[Layer, Layer]:
    """What was not explored, and what was. No edge is in both, as a city's take over a megabyte."""
    table, explored, ends = graph.table, set(solution.explored), (solution.states[0], solution.states[-1])
    touches = np.array([not explored.isdisjoint(edge[:2]) for edge in table.edges], bool)
    rest = Layer(wording.say("Not explored"), "graph", meridian)
    search = Layer(wording.say("Explored"), "search", meridian)
    for layer, colour, is_explored in ((rest, UNREACHED, False), (search, EXPLORED, True)):
        shapes = graph.shapes(np.flatnonzero(touches == is_explored).tolist())
        # A two-way street is two edges with one shape. Two one-way streets between the same nodes are not.
        lines = {min(line.tobytes(), line[::-1].tobytes()): line for line in shapes}
        layer.add_bulk(packed_lines(list(lines.values())), role="edge", colour=colour)
        if len(table.nodes) <= MOST_LABELLED:
            nodes = (node for node in table.nodes if (node in explored) == is_explored)
            layer.add_pins(graph.pin(node, role="node", colour=colour, is_under_pin=node in ends) for node in nodes)
    if explored:
        search.include(points := graph.points[[table.numbers[node] for node in explored]])
        if len(table.nodes) > MOST_LABELLED and len(points) <= MOST_DOTS:
            search.add_bulk(packed_dots(points), role="dots", colour=EXPLORED, radius=2)
    return rest, search


def _seem_degrees(xy: Floats) -> bool:
    """Those of a town or a region, unlike the whole numbers of a grid or the metres of a floor plan."""
    is_local = np.ptp(xy, axis=0).max() <= WIDEST_GUESSED_DEGREES and np.abs(xy).max() > WIDEST_GUESSED_DEGREES
    return bool(is_local and (np.abs(xy) <= (180, 90)).all() and (xy != xy.round()).any())


def _are_places(lat_lon: Floats) -> bool:
    return bool((np.abs(lat_lon) <= (90, 360)).all())
