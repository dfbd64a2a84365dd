"""Where a graph's nodes lie, and the lower bound on cost that follows from it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import BadInput, choose
from navplanner.search.heuristics import DIAGONAL, euclidean, haversine, manhattan, octile
from navplanner.support.arrays import Floats, Ints
from navplanner.support.geodesy import EARTH_RADIUS_M, in_space

ZERO, HAVERSINE, EUCLIDEAN, MANHATTAN, OCTILE = range(5)
HEURISTICS = {"zero": ZERO, "haversine": HAVERSINE, "euclidean": EUCLIDEAN, "manhattan": MANHATTAN, "octile": OCTILE}
EARTH_DIAMETER_M = 2 * EARTH_RADIUS_M
MAX_COORDINATE = 1e150
"""Beyond this, the square of a distance may overflow."""


class Positions(NamedTuple):
    xyz: Floats
    """Three numbers for each node. On the globe, they are metres from its centre."""
    norm: int
    cost_per_unit: float
    """The least that any edge costs for its distance, which makes the bound hold whatever the weight means."""

    def rules_out(self, node: int) -> bool:
        """No position shows that a node cannot lead to the goal."""
        return False

    def bound(self, node: int, x: float, y: float, z: float) -> float:
        """No path from `node` to the position (x, y, z) costs less than this."""
        xyz, norm, cost_per_unit = self
        if norm == ZERO:
            return 0.0
        dx, dy = xyz[3 * node] - x, xyz[3 * node + 1] - y
        if norm == HAVERSINE:
            return cost_per_unit * haversine(dx, dy, xyz[3 * node + 2] - z, EARTH_DIAMETER_M)
        if norm == EUCLIDEAN:
            return cost_per_unit * euclidean(dx, dy)
        return cost_per_unit * (manhattan(dx, dy) if norm == MANHATTAN else octile(dx, dy, DIAGONAL))


NO_POSITIONS = Positions(np.zeros(3), ZERO, 0.0)


class Layout(NamedTuple):
    """Node coordinates as a graph gives them."""

    xy: Floats
    heuristic: str
    """The one that suits them."""


def read_layout(graph: Any, nodes: Sequence[Any], attributes: Sequence[Any]) -> Layout | None:
    for names in (("x", "y"), ("lon", "lat"), ("lng", "lat"), ("longitude", "latitude")):
        if (xy := _pairs([(data.get(names[0]), data.get(names[1])) for data in attributes])) is not None:
            # Without a CRS, x and y may be either, and the Euclidean bound is valid for both.
            degrees = names[0] != "x" or ("crs" in graph.graph and _are_degrees(xy))
            return Layout(xy, "haversine" if degrees else "euclidean")
    if all(isinstance(node, tuple) for node in nodes) and (xy := _pairs(nodes)) is not None:
        return Layout(xy, "manhattan" if (xy == xy.round()).all() else "euclidean")
    xy = _pairs([data.get("pos") for data in attributes])
    return None if xy is None else Layout(xy, "euclidean")


def _pairs(values: Sequence[Any]) -> Floats | None:
    try:
        pairs = np.array(values, np.float64)
    except (TypeError, ValueError):
        return None
    return pairs if pairs.shape[1:] == (2,) and (np.abs(pairs) < MAX_COORDINATE).all() else None


def _are_degrees(xy: Floats) -> bool:
    return bool((np.abs(xy) <= (360, 90)).all())


def scaled_positions(layout: Layout | None, name: str | None, tail: Ints, head: Ints, weight: Floats) -> Positions:
    """The heuristic called `name`, or the one that suits the layout, scaled to these edges."""
    norm = ZERO if name is None else choose("heuristic", name, HEURISTICS)
    if layout is None or name == "zero":
        if norm != ZERO:
            raise BadInput(f"The {name} heuristic needs x and y, lat and lon, or pos on every node.")
        return NO_POSITIONS
    x, y = layout.xy.T
    if name is None:
        norm = HEURISTICS[layout.heuristic]
        if norm == MANHATTAN and ((x[tail] != x[head]) & (y[tail] != y[head])).any():
            norm = OCTILE
    xyz = in_space(y, x) if norm == HAVERSINE else np.column_stack([x, y, np.zeros_like(x)])
    unscaled = Positions(xyz.reshape(-1).data, norm, 1.0)  # type: ignore[arg-type]
    distance = np.fromiter(map(unscaled.bound, tail.tolist(), *xyz[head].T.tolist()), np.float64)
    return Positions(xyz.reshape(-1), norm, least_cost_per_unit(weight, distance))


def least_cost_per_unit(cost: Floats, distance: Floats) -> float:
    telling = (distance > 0) & np.isfinite(cost)
    return float((cost[telling] / distance[telling]).min()) if telling.any() else 0.0
