"""Costs and durations that a graph's edges hold under names of the user's own."""

from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.network.build import Network
from navplanner.streets.network.graphs.graph_values import measure
from navplanner.streets.network.graphs.views import edge_names, find_segments
from navplanner.streets.network.segments import by_segment, reverse_of
from navplanner.support.arrays import Floats

MOST_ATTRIBUTES_NAMED = 30


def by_edge_attribute(network: Network, graph: Any, attribute: str, *, is_cost: bool = False) -> Floats:
    """For each segment. A walker against a one-way street, which has no such edge, takes that of its reverse."""
    rows = list(graph.edges(keys=True, data=True) if graph.is_multigraph() else graph.edges(data=True))
    if not isinstance(attribute, str) or not any(attribute in row[-1] for row in rows):
        known = sorted({str(name) for row in rows for name in row[-1]})[:MOST_ATTRIBUTES_NAMED]
        raise BadInput(f"No edge has the attribute {attribute!r}. They have: {', '.join(known)}.")
    keys = [row[2] if len(row) == 4 else 0 for row in rows]
    if not all(isinstance(key, int | np.integer) and key >= 0 for key in keys):
        raise BadInput(f"To take {attribute!r} from the graph, its edges' keys must be whole numbers, as in osmnx.")
    u, v = np.array([row[:2] for row in rows], np.int64).T
    segments = find_segments(network, u, v, np.array(keys, np.int64))
    values, has_edge = np.full(len(network.speed_kmh), np.nan), np.zeros(len(network.speed_kmh), bool)
    used = np.flatnonzero(segments >= 0)
    values[segments[used]] = [measure(rows[at][-1], attribute, allows_inf=is_cost) for at in used.tolist()]
    has_edge[segments[used]] = True
    values = np.where(has_edge, values, values[reverse_of(np.arange(len(values)))])
    if len(missing := np.flatnonzero(np.isnan(values) & (network.speed_kmh > 0)).astype(np.int32)):
        example = next(edge_names(network, missing[:1]))
        raise BadInput(f"{len(missing):,} of the edges have no {attribute!r}, such as {example}.")
    return np.nan_to_num(values, posinf=np.inf)


def timed_by(network: Network, duration_s: Floats) -> Network:
    """These durations are the whole of the time: nothing is added for turns, and no road is preferred."""
    speed_kmh = 3.6 * np.maximum(by_segment(network.streets.length_m), 1e-9) / np.maximum(duration_s, 1e-9)
    return network._replace(
        speed_kmh=np.where(network.speed_kmh > 0, speed_kmh, 0.0),
        ways=network.ways._replace(reluctance=np.ones_like(network.ways.reluctance)),
        turns=network.turns._replace(seconds=np.zeros_like(network.turns.seconds)),
    )
