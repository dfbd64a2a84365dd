"""A quantity along the route between every origin and every destination."""

from math import inf

import numpy as np

from navplanner.errors import NoPath
from navplanner.graphs.hierarchy.table import Progress, cost_table
from navplanner.runtime.arrays import Floats, Longs
from navplanner.streets.routing.engine import DESTINATION, ORIGIN
from navplanner.streets.routing.fallback import WIDTH, Options, patch_table
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snapping import NO_STREET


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
    start_place, end_place = _places(router, starts), _places(router, ends)
    by_place = np.argsort(end_place)
    low, high = (np.searchsorted(end_place[by_place], start_place, side) for side in ("left", "right"))
    first = by_place[np.minimum(low, len(ends) - 1)]
    only_itself = (high - low == 1) & ((start_place < 0) | (starts[:, 1] == ends[first, 1]))
    table[only_itself.nonzero()[0], first[only_itself]] = 0
    for row in np.flatnonzero((high > low) & ~only_itself).tolist():
        street, share, _ = starts[row].tolist()
        known = {share: 0.0}
        for column in by_place[low[row] : high[row]].tolist():
            end_share = share if start_place[row] < 0 else ends.item(column, 1)
            if end_share not in known:
                try:
                    leg = router.join((int(street), share, 0), (int(street), end_share, 0))
                    known[end_share] = leg.distance_m if metres else leg.duration_s
                except NoPath:
                    known[end_share] = inf
            table[row, column] = known[end_share]


def _places(router: Router, spots: Floats) -> Longs:
    street, share = spots[:, 0].astype(np.int64), spots[:, 1]
    return np.where((share > 0) & (share < 1), street, -1 - router.network.streets.start[2 * street + (share == 1)])
