"""Small, balanced separators by inertial flow.

Schild and Sommer, "On Balanced Separators in Road Networks" (2015): line the nodes up along a direction, and take
the minimum cut between the two ends of the line. As in FlowCutter (Hamann and Strasser, "Graph Bisection with Pareto
Optimization", 2018), the sources grow while the flow is kept, so one sweep meets cuts of every balance.

A direction runs from one landmark to another, and a node's height on it is the difference of its hops from the two.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.cells import Cells, hops_from_landmarks
from navplanner.graphs.hierarchy.flow import NEVER, NONE, Flow, augment, search
from navplanner.native.jit import inlined, kernel, wide
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.support.arrays import Floats, Ints, owners
from navplanner.support.threads import share_out

# As fractions of a cell. A least side keeps the number of levels logarithmic.
SINKS, LEAST_SIDE = 0.25, 0.1
# No hierarchy could hold a larger separator. Giving up here makes short work of a random graph.
MAX_CUT = 5_000
VISITS_PER_CALL = 2_000_000
NODES_WORTH_THREADS = 2_000


class Sweep(NamedTuple):
    """One direction's progress, by cell. A step is a position in the cell's line."""

    line: Ints
    """The nodes of each cell, from high to low."""
    step: Ints
    best_step: Ints
    cut: Ints
    """The value of the flow, and so the size of the minimum cut."""
    behind: Ints
    ahead: Ints
    """The number of nodes on the sources' side of that cut, and on the sinks'."""


def find_separators(cells: Cells, directions: Sequence[tuple[int, int]]) -> Ints:
    """The nodes of each cell's best separator. A cell that has none, such as a clique, gives all its nodes."""
    hops = hops_from_landmarks(cells, 1 + max(map(max, directions)))
    cell, counts, pinned = owners(cells.first_node), np.diff(cells.first_node), Pinned(cells)
    scores, cuts = np.full((len(directions), len(counts)), inf), np.empty((len(directions), len(cell)), bool)

    def cut_across(direction: int, source: int, sink: int) -> Iterator[bool]:
        altitude, line = hops[sink] - hops[source], np.empty_like(cell)
        altitude += 1 - altitude.min()
        _line_up(cells.first_node, altitude, np.zeros(altitude.max() + 1, np.int32), line)
        flow = Pinned(Flow.allocate(cells, altitude))
        step, cut, behind = np.zeros((3, len(counts)), np.int32)
        sweep = Pinned(Sweep(line, step, np.full_like(counts, NONE), cut, behind, counts.copy()))
        while _advance(pinned.address, flow.address, sweep.address, scores, direction, VISITS_PER_CALL):
            yield True
        best, reached_at = sweep.record.best_step.repeat(counts), flow.record.reached_at
        cuts[direction] = (best == NONE) | (reached_at[::2] <= best) & (best < reached_at[1::2])

    _finish([cut_across(row, *ends) for row, ends in enumerate(directions)], alone=len(cell) < NODES_WORTH_THREADS)
    return np.flatnonzero(cuts[scores.argmin(axis=0)[cell], np.arange(len(cell))]).astype(np.int32)


def _finish(jobs: list[Iterator[bool]], *, alone: bool) -> None:
    """Ctrl-C is heard whenever a job yields. Started jobs go first, so that each thread holds memory for only one."""

    def resume(_: int) -> None:
        job = jobs.pop()
        if next(job, False):
            jobs.append(job)

    while jobs:
        share_out(resume, range(len(jobs)), alone=alone)


@kernel
def _line_up(first_node: Ints, altitude: Ints, position: Ints, line: Ints) -> None:
    """Sort each cell from high to low by counting, and make sinks of the lowest nodes."""
    for cell in range(len(first_node) - 1):
        start, stop = first_node[cell], first_node[cell + 1]
        low = high = altitude[start]
        for node in range(start, stop):
            low, high = min(low, altitude[node]), max(high, altitude[node])
            position[altitude[node]] += 1
        end = start
        for level in range(high, low - 1, -1):
            position[level], end = end, end + position[level]
        for node in range(start, stop):
            line[position[altitude[node]]] = node
            position[altitude[node]] += 1
            altitude[node] -= low - 1  # so that a small cell's search does not climb through a large one's levels
        for level in range(low, high + 1):
            position[level] = 0
        for step in range(stop - 1 - int(SINKS * (stop - start)), stop):
            altitude[line[step]] = 0


@inlined
def _score(cut: int, behind: int, ahead: int) -> float:
    """Lower is better. The powers that weigh size against balance gave the smallest search spaces on road networks."""
    pairs = 1.0 * behind * ahead
    return 1.0 * cut * cut / (pairs * pairs * pairs)


@kernel
def _advance(
    cells_address: Address[Cells], flow_address: Address[Flow], sweep: Address[Sweep], scores: Floats, direction: int,
    budget: int,
) -> bool:  # fmt: skip
    """Make a source of one node after another, up to the middle of each cell. Returns whether there is more to do."""
    cells, flow = unpin(cells_address, Cells), unpin(flow_address, Flow)
    line, step, best_step, cut, behind, ahead = unpin(sweep, Sweep)
    visits = 0
    for cell in range(scores.shape[1]):
        start, count = cells.first_node[cell], cells.first_node[cell + 1] - cells.first_node[cell]
        # Other threads write these as we read. That only ever stops a sweep that cannot win, so the result is the same.
        to_beat = inf
        for rival in range(len(scores)):
            to_beat = min(to_beat, scores[rival, cell])
        while flow.altitude[line[start + step[cell]]] and behind[cell] <= ahead[cell] and cut[cell] <= MAX_CUT:
            source = 2 * line[start + step[cell]]
            if flow.reached_at[source] != NEVER:
                step[cell] += 1
                continue
            if _score(cut[cell], count // 2, count - count // 2) > to_beat:
                break
            if visits > budget:
                return True
            sink, visited = search(cells, flow, source, wide(step[cell]))
            visits += visited
            if sink != NONE:
                cut[cell] += augment(cells, flow, sink)
                continue
            for position in range(visited):
                is_exit = flow.visited[position] & 1
                behind[cell] += is_exit
                ahead[cell] -= 1 - is_exit
            if min(behind[cell], ahead[cell]) >= LEAST_SIDE * count:
                score = _score(cut[cell], wide(behind[cell]), wide(ahead[cell]))
                if score < scores[direction, cell]:
                    scores[direction, cell], best_step[cell], to_beat = score, step[cell], min(to_beat, score)
    return False
