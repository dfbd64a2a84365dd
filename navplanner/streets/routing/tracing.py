"""The one place where a path is measured and drawn."""

from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, unpin
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.turns import Turns
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.timetable import Timetable, travel, turn
from navplanner.support.arrays import Floats, Ints
from navplanner.support.geodesy import wrap

inlined(wrap)

SAME_FRACTION = 1e-9
STRETCH = np.dtype(
    [(name, np.int32) for name in ("state", "segment", "street", "way", "point")]
    + [(name, np.float64) for name in ("start", "end", "length_m", "duration_s", "cost", "at_m", "at_s", "at_cost")],
    align=True,
)
Stretches = np.ndarray
"""A STRETCH for each segment of a leg: its part from fraction `start` to `end`, and what that takes without turns.

`point` is where it begins in the leg's coordinates, and `at_m`, `at_s` and `at_cost` are the leg's totals there.
"""
PIECE = np.dtype(
    [(name, np.int64) for name in ("from_node", "to_node")]
    + [(name, np.float64) for name in ("length_m", "duration_s", "cost", "speed_m_s")]
)
Pieces = np.ndarray
"""A PIECE between each two coordinates of a leg, without turns. An end between two OSM nodes takes the outer one."""


class Path(NamedTuple):
    """What a search returns. Fractions say how far along the first and the last state it starts and ends."""

    first_state: int
    start_fraction: float
    arcs: Ints
    end_fraction: float

    def last_state(self, turns: Turns) -> int:
        return int(turns.head[self.arcs[-1]]) if len(self.arcs) else self.first_state


class Quantity(NamedTuple):
    """Something that adds up along a path: by segment, by arc, and by link of the hierarchy."""

    segment: Floats
    arc: Floats
    link: Floats


class Measures(NamedTuple):
    seconds: Quantity
    metres: Quantity


@inlined
def add_up(graph: Graph, quantity: Quantity, ends: Seeds, source: int, target: int, arcs: Ints, count: int) -> float:
    """Along so many arcs, from one of `ends` to another."""
    total = ends.value[target] * quantity.segment[graph.turns.segment[ends.node[target]]]
    for step in range(count):
        total += quantity.arc[arcs[step]]
    return total - ends.value[source] * quantity.segment[graph.turns.segment[ends.node[source]]]


@inlined
def locate(streets: Streets, street: int, fraction: float) -> tuple[float, float]:
    point, last = streets.first_point[street], streets.first_point[street + 1] - 1
    while point < last and streets.fraction[point + 1] <= fraction:
        point += 1
    lat, lon = streets.lat_lon[2 * point], streets.lat_lon[2 * point + 1]
    if fraction > streets.fraction[point]:
        along = (fraction - streets.fraction[point]) / (streets.fraction[point + 1] - streets.fraction[point])
        lat += along * (streets.lat_lon[2 * point + 2] - lat)
        lon = wrap(lon + along * wrap(streets.lat_lon[2 * point + 3] - lon))
    return lat, lon


@kernel
def locate_on(graph: Address[Graph], street: int, fraction: float) -> tuple[float, float]:
    return locate(unpin(graph, Graph).streets, street, fraction)


@inlined
def _point_range(streets: Streets, segment: int) -> tuple[int, int, int]:
    """(first, last, step), in the direction of travel."""
    first, last = streets.first_point[segment >> 1], streets.first_point[(segment >> 1) + 1] - 1
    return (last, first, -1) if segment & 1 else (first, last, 1)


@inlined
def _fraction_at(streets: Streets, point: int, step: int) -> float:
    return streets.fraction[point] if step > 0 else 1 - streets.fraction[point]


@inlined
def _draw(streets: Streets, segment: int, start: float, end: float, out: Floats, count: int) -> int:
    """Write the shape of a segment between two fractions, all but its first point."""
    point, stop, step = _point_range(streets, segment)
    is_whole = start == 0 and end == 1
    while point != stop:
        point += step
        if not (is_whole or start + SAME_FRACTION < _fraction_at(streets, point, step) < end - SAME_FRACTION):
            continue
        out[count, 0], out[count, 1], count = streets.lat_lon[2 * point], streets.lat_lon[2 * point + 1], count + 1
    return count if is_whole or start == end else _draw_point(streets, segment, end, out, count)


@inlined
def _draw_point(streets: Streets, segment: int, fraction: float, out: Floats, count: int) -> int:
    out[count, 0], out[count, 1] = locate(streets, segment >> 1, 1 - fraction if segment & 1 else fraction)
    return count + 1


@kernel
def trace(
    graph: Address[Graph], state: int, start: float, arcs: Ints, end_fraction: float, delay_s: float,
    lat_lon: Floats, stretches: Stretches | None, timetable: Address[Timetable] | None, start_s: float,
) -> tuple[float, float, float, int]:  # fmt: skip
    """(metres, seconds, cost, points written) of a Path that starts after a delay.

    Given `stretches`, it fills those, and only counts most of the points. Given a `timetable`, it starts at that clock.
    """
    streets, turns, metric = unpin(graph, Graph)
    points = _draw_point(streets, turns.segment[state], start, lat_lon, 0)
    metres, seconds, cost = 0.0, delay_s, delay_s * metric.delay_cost
    for position in range(len(arcs) + 1):
        segment, end = turns.segment[state], end_fraction if position == len(arcs) else 1.0
        street, part = segment >> 1, end - start
        # To stand still on a closed street takes no time.
        length_m, duration_s, own_cost = 0.0, 0.0, 0.0
        if part > 0:
            length_m, duration_s = part * streets.length_m[street], part * metric.segment_s[segment]
            own_cost = part * metric.segment_cost[segment]
        if timetable is not None:
            duration_s, surplus = travel(
                unpin(graph, Graph), unpin(timetable, Timetable), segment, part, start_s + seconds
            )
            own_cost += surplus
        if stretches is not None:
            row = stretches[position]
            row.state, row.segment, row.street, row.way = state, segment, street, streets.way[street]
            row.point, row.start, row.end = points - 1, start, end
            row.at_m, row.at_s, row.at_cost = metres, seconds, cost
            row.length_m, row.duration_s, row.cost = length_m, duration_s, own_cost
        if stretches is not None and part == 1:
            points += streets.first_point[street + 1] - streets.first_point[street] - 1
        else:
            points = _draw(streets, segment, start, end, lat_lon, points)
        metres, seconds, cost = metres + length_m, seconds + duration_s, cost + own_cost
        if position < len(arcs):
            arc = arcs[position]
            turn_s, surplus = metric.turn_s[arc], 0.0
            if timetable is not None:
                turn_s, surplus, surcharge = turn(
                    unpin(graph, Graph), unpin(timetable, Timetable), arc, segment, start_s + seconds
                )
                surplus = surplus if surcharge < np.inf else np.inf
            seconds, cost = seconds + turn_s, cost + (metric.net_arc_cost[arc] - metric.segment_cost[segment]) + surplus
            state, start = turns.head[arc], 0.0
    if points == 1:
        points = _draw_point(streets, turns.segment[state], end_fraction, lat_lon, points)
    return metres, seconds, max(cost - metric.tie_break * seconds, 0.0) if cost < np.inf else np.inf, points


@kernel
def cut_pieces(graph: Address[Graph], stretches: Stretches, pieces: Pieces) -> None:
    """Divide each stretch among the pieces that `trace` drew for it."""
    streets, _, metric = unpin(graph, Graph)
    for position in range(len(stretches)):
        row = stretches[position]
        (point, last, step), done = _point_range(streets, row.segment), row.start
        while done > 0 and point != last and _fraction_at(streets, point + step, step) <= done + SAME_FRACTION:
            point += step
        stop = stretches[position + 1].point if position + 1 < len(stretches) else len(pieces)
        for number in range(row.point, stop):
            piece, onward = pieces[number], point + step if point != last and row.start < row.end else point
            reached = row.end if number == stop - 1 else _fraction_at(streets, onward, step)
            part = (reached - done) / max(row.end - row.start, SAME_FRACTION)
            piece.from_node, piece.to_node = streets.point_id[point], streets.point_id[onward]
            piece.length_m, piece.duration_s, piece.cost = part * row.length_m, part * row.duration_s, part * row.cost
            piece.speed_m_s = streets.length_m[row.street] / max(metric.segment_s[row.segment], 1e-9)
            point, done = onward, reached
