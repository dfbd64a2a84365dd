"""A quantity along the route between every origin and every destination."""

from math import inf

import numpy as np

from navplanner.graphs.hierarchy.table import Progress, cost_table
from navplanner.runtime.arrays import Floats, Ints, Longs
from navplanner.runtime.jit import kernel
from navplanner.runtime.threads import share_out
from navplanner.streets.routing.ends import name_places
from navplanner.streets.routing.engine import DESTINATION, ORIGIN
from navplanner.streets.routing.fallback import WIDTH, Options, patch_table
from navplanner.streets.routing.hierarchy_leg import hierarchy_leg
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snapping import NO_STREET
from navplanner.streets.routing.tracing import path_ends, set_ends, trace

ROWS_PER_TASK = 256


def route_table(router: Router, options: Options, rows: int, *, metres: bool, progress: Progress | None) -> Floats:
    """Seconds or metres. The first `rows` points of `options` are origins, and the rest destinations."""
    # Each point's nearest street has its own row or column. The fallbacks get spare ones at the end.
    point, choice = np.divmod(np.flatnonzero(options.spot[:, 0] != NO_STREET), WIDTH)
    in_order = (point * WIDTH + choice)[np.argsort(choice > 0, kind="stable")]
    origins, destinations = in_order[in_order < rows * WIDTH], in_order[in_order >= rows * WIDTH]
    line = np.empty(len(options.spot), np.int32)
    line[origins], line[destinations] = np.arange(len(origins)), np.arange(len(destinations))

    quantity = router.metres if metres else router.seconds
    starts, ends = options.spot[origins], options.spot[destinations]
    seeds = router.seeds(starts, ORIGIN, quantity), router.seeds(ends, DESTINATION, quantity)
    table = cost_table(router.overlay, *seeds, quantity.link, progress)
    _mend_shared_places(router, starts, ends, table, metres=metres)
    columns = len(options.spot) // WIDTH - rows
    if table.shape != (rows, columns):
        pair, chosen = np.empty((2, 2), np.int32)
        patch_table(*options, line, rows, columns, table, pair, chosen)
    return table[:rows, :columns]


def _mend_shared_places(router: Router, starts: Floats, ends: Floats, table: Floats, *, metres: bool) -> None:
    """Two spots on one street or junction are a special case, which a single route knows how to handle."""
    start_place, end_place = np.empty(len(starts), np.int32), np.empty(len(ends), np.int32)
    for spots, places in ((starts, start_place), (ends, end_place)):
        name_places(router.engine.address, spots, places)
    by_place = np.lexsort((ends[:, 1], end_place))
    runs = np.column_stack([np.searchsorted(end_place[by_place], start_place, side) for side in ("left", "right")])

    def mend(first_row: int) -> None:
        rows, scratch = slice(first_row, first_row + ROWS_PER_TASK), router.scratch.value
        addresses = router.engine.address, scratch.address, router.overlay.address, router.labels.address
        _route_cells(*addresses, scratch.record.arcs, starts[rows], ends, runs[rows], by_place, table[rows], metres)

    share_out(mend, range(0, len(starts), ROWS_PER_TASK))


@kernel
def _route_cells(
    engine: int, scratch: int, overlay: int, labels: int, arcs: Ints,
    starts: Floats, ends: Floats, runs: Longs, by_place: Longs, table: Floats, in_metres: bool,
) -> None:  # fmt: skip
    """Row r shares its place with the columns by_place[runs[r, 0] : runs[r, 1]]."""
    for row in range(len(starts)):
        street, share = int(starts[row, 0]), starts[row, 1]
        value, known_share = 0.0, share
        for column in by_place[runs[row, 0] : runs[row, 1]]:
            end_share = ends[column, 1] if 0 < share < 1 else share
            if end_share == share:
                value = 0.0
            elif end_share != known_share:
                set_ends(engine, scratch, street, share, street, end_share)
                value, count = hierarchy_leg(engine, scratch, overlay, labels)
                if value < inf:
                    state, start, end = path_ends(engine, scratch, count)
                    metres, seconds, _, _ = trace(engine, scratch, state, start, arcs[:count], end)
                    value = metres if in_metres else seconds
            table[row, column], known_share = value, end_share
