"""A quantity along the route between every origin and every destination."""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.query import Labels
from navplanner.graphs.hierarchy.table import cost_table
from navplanner.native.jit import inlined, kernel
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.streets.network.components import DESTINATION, MAINLAND, ORIGIN
from navplanner.streets.routing.candidates import WIDTH, Candidates, move_cells
from navplanner.streets.routing.ends import starts_inside_cut_street
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.hierarchy_leg import hierarchy_leg
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import NO_STREET, Snaps, face_alike, location_key
from navplanner.streets.routing.tracing import Quantity, add_up
from navplanner.support.arrays import Floats, Ints, Longs, owners
from navplanner.support.progress import Progress
from navplanner.support.threads import share_out

ROWS_PER_TASK = 256


class Table(NamedTuple):
    values: Floats
    snaps: Snaps
    """Of each origin and then each destination: the one that most of its routes use."""


class SharedStates(NamedTuple):
    """Source seed s shares its state with the target seeds by_state[runs[2 * s] : runs[2 * s + 1]]."""

    sources: Seeds
    targets: Seeds
    runs: Longs
    by_state: Longs
    column: Ints
    """Of each target seed."""
    spent: Floats
    quantity: Quantity
    table: Floats
    width: int
    costs: Floats


def candidate_table(
    router: Router, found: Candidates, rows: int, quantity: Quantity, progress: Progress | None
) -> Table:
    """Each cell snaps as its route would. The first `rows` points are origins, and the rest destinations."""
    # Each point's nearest street has its own row or column. The other candidates get spare ones at the end.
    choice, point = np.nonzero(found.snaps["street"].T != NO_STREET)
    is_origin, columns = point < rows, len(found.snaps) - rows
    line = np.empty(found.snaps.shape, np.int64)
    line[point, choice] = np.where(is_origin, is_origin.cumsum(), (~is_origin).cumsum()) - 1
    snaps, nearest = found.snaps[point, choice], found.snaps[:, 0]
    table = snap_table(router, snaps[is_origin], snaps[~is_origin], quantity, progress)
    if table.shape == (rows, columns):
        return Table(table, nearest)

    uses = np.zeros(found.snaps.shape, np.int64)
    uses[:rows, 0], uses[rows:, 0] = columns, rows
    origins, destinations = np.arange(rows), rows + np.arange(columns)
    is_main = found.component[:, 0] == MAINLAND
    blocks = (origins[~is_main[:rows]], destinations), (origins[is_main[:rows]], destinations[~is_main[rows:]])
    # Whether a point moves is for the map to decide, and not for the user's closures.
    unmoved = [
        table[np.ix_(starts, ends - rows)]
        if router.unclosed is router
        else snap_table(router.unclosed, nearest[starts], nearest[ends], router.unclosed.costs)
        for starts, ends in blocks
    ]
    for block, values in zip(blocks, unmoved, strict=True):
        move_cells(*found, line, *block, values, table, uses, *np.empty((2, 2), np.int64))
    # A route from a point to itself says nothing of where it joins the others, so a tie goes to the farther snap.
    most_used = np.where(uses > 0, uses + np.linspace(0, 0.5, WIDTH), 0).argmax(axis=1)
    return Table(table[:rows, :columns], found.snaps[np.arange(len(uses)), most_used])


def snap_table(
    router: Router, starts: Snaps, ends: Snaps, quantity: Quantity, progress: Progress | None = None
) -> Floats:
    if len(starts) == 0 or len(ends) == 0:
        return np.empty((len(starts), len(ends)))
    sources, targets = router.seeds(starts, ORIGIN), router.seeds(ends, DESTINATION)
    table = seed_table(router, sources, targets, quantity, np.zeros(len(sources.node)), progress)
    start_key, end_key = (location_key(router.network.streets, at["street"], at["fraction"]) for at in (starts, ends))
    by_key = np.argsort(end_key)
    _stand_still(starts, ends, _runs(end_key[by_key], start_key), by_key, table)
    return table


def seed_table(
    router: Router, sources: Seeds, targets: Seeds, quantity: Quantity, spent: Floats, progress: Progress | None = None,
    costs: Floats | None = None,
) -> Floats:  # fmt: skip
    """Seeds hold fractions. Each source seed has `spent` so much of the quantity already. It fills any `costs` too."""
    searchable = router.measured(sources, ORIGIN, quantity, spent), router.measured(targets, DESTINATION, quantity)
    table = cost_table(router.hierarchy.metric, *searchable, quantity.link, progress, costs)
    costs = table if costs is None else costs

    by_state = np.argsort(targets.node)
    runs, column = _runs(targets.node[by_state], sources.node), owners(targets.first)
    shared = Pinned(
        SharedStates(sources, targets, runs, by_state, column, spent, quantity, table, table.shape[1], costs)
    )

    def mend(first_row: int) -> None:
        (ends, arcs, _), rows = router.workspace.value, range(first_row, min(first_row + ROWS_PER_TASK, len(table)))
        hierarchy = router.hierarchy.metric.address, router.hierarchy.labels.value.address
        _route_cells(router.graph.address, *hierarchy, ends.address, arcs, shared.address, rows.start, rows.stop)

    share_out(mend, range(0, len(table), ROWS_PER_TASK))
    return table


def _runs(ordered: np.ndarray, wanted: np.ndarray) -> Longs:
    return np.column_stack([np.searchsorted(ordered, wanted, "left"), np.searchsorted(ordered, wanted, "right")])


@kernel
def _stand_still(starts: Snaps, ends: Snaps, runs: Longs, by_key: Longs, table: Floats) -> None:
    for row in range(len(runs)):
        for column in by_key[runs[row, 0] : runs[row, 1]]:
            if face_alike(starts[row].street, starts[row].directions, ends[column].street, ends[column].directions):
                table[row, column] = 0.0


@inlined
def _copy_end(seeds: Seeds, end: int, ends: Seeds, part: int) -> None:
    ends.first[part + 1] = ends.first[part]
    for seed in range(seeds.first[end], seeds.first[end + 1]):
        at = ends.first[part + 1]
        ends.node[at], ends.cost[at], ends.value[at] = seeds.node[seed], seeds.cost[seed], seeds.value[seed]
        ends.first[part + 1] = at + 1


@kernel
def _route_cells(
    graph_address: Address[Graph], customized: Address[CustomizedMetric], labels: Address[Labels],
    ends_address: Address[Seeds], arcs: Ints, shared: Address[SharedStates], first_row: int, last_row: int,
) -> None:  # fmt: skip
    """Where a target lies behind a source on its segment, or a cut may lie between, only a single route is right."""
    graph = unpin(graph_address, Graph)
    sources, targets, runs, by_state, column, spent, quantity, table, width, costs = unpin(shared, SharedStates)
    ends = unpin(ends_address, Seeds)
    for row in range(first_row, last_row):
        _copy_end(sources, row, ends, ORIGIN)
        for seed in range(sources.first[row], sources.first[row + 1]):
            for position in range(runs[2 * seed], runs[2 * seed + 1]):
                target = by_state[position]
                if targets.value[target] >= sources.value[seed] and not starts_inside_cut_street(graph, sources, seed):
                    continue
                _copy_end(targets, column[target], ends, DESTINATION)
                value, start, end, count = hierarchy_leg(graph_address, customized, labels, ends_address, arcs)
                costs[row * width + column[target]] = value
                if value < inf:
                    value = spent[sources.first[row] + start] + add_up(graph, quantity, ends, start, end, arcs, count)
                table[row * width + column[target]] = value
