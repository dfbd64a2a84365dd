"""Where to move the points of a trip whose nearest streets do not connect.

Each point has a few options, in different components. The trip uses the component that moves its points least.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.runtime.arrays import Floats, Ints
from navplanner.runtime.jit import inlined, kernel
from navplanner.runtime.threads import share_out
from navplanner.streets.network.components import CLOSED, MAINLAND, NO_COMPONENT
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snapping import NO_STREET, snap_options

WIDTH = 12
POINTS_PER_TASK = 512


class Options(NamedTuple):
    """WIDTH rows for each point. The first is its nearest street."""

    component: Ints
    spot: Floats
    """(street, share, metres away)."""


def find_options(router: Router, groups: Sequence[tuple[Floats, int]], within_m: float) -> Options:
    """`groups` are points, with the part that they play: ORIGIN, DESTINATION or STOP."""
    engine, scratch, by_part = router.engine, router.scratch, router.components
    tasks, total = [], 0
    for points, part in groups:
        for start in range(0, len(points), POINTS_PER_TASK):
            tasks.append((points[start : start + POINTS_PER_TASK], by_part[part], WIDTH * (total + start)))
        total += len(points)
    options = Options(np.full(WIDTH * total, CLOSED, np.int32), np.full((WIDTH * total, 3), NO_STREET, np.float64))
    wanted = np.zeros(engine.record.turns.state_count, np.uint8)

    def fill(task: tuple[Floats, Ints, int]) -> None:
        points, component, at = task
        arguments = (points, within_m, component, wanted, wants_more, WIDTH, options.component[at:], options.spot[at:])
        snap_options(engine.address, scratch.value.address, *arguments)

    wants_more = False
    share_out(fill, tasks, alone=total < POINTS_PER_TASK)
    by_point = options.component.reshape(-1, WIDTH)
    offshore = by_point[(by_point != MAINLAND).all(axis=1)]
    if wants_more := bool((offshore < NO_COMPONENT).any()):
        # Some point is out of the mainland's reach, so the others must look for its island.
        wanted[offshore[offshore < NO_COMPONENT]] = 1
        share_out(fill, tasks, alone=total < POINTS_PER_TASK)
    return options


@inlined
def _option_in(component: Ints, point: int, wanted: int) -> int:
    for option in range(WIDTH * point, WIDTH * point + WIDTH):
        if component[option] == wanted:
            return option
        if component[option] == CLOSED:
            break
    return -1


@inlined
def _choose(component: Ints, spot: Floats, points: Ints, chosen: Ints) -> bool:
    # Options beyond the mainland are only found for the sake of points that cannot reach it.
    mainland_serves = True
    for point in points:
        mainland_serves &= _option_in(component, point, MAINLAND) >= 0
    least = inf
    for candidate in range(WIDTH * points[0], WIDTH * points[0] + WIDTH):
        if component[candidate] >= NO_COMPONENT:
            continue
        moved = 0.0
        for point in points:
            option = _option_in(component, point, component[candidate])
            usable = option >= 0 and not (mainland_serves and option > _option_in(component, point, MAINLAND))
            moved += spot[option, 2] if usable else inf
        if moved < least:
            least = moved
            for position in range(len(points)):
                chosen[position] = _option_in(component, points[position], component[candidate])
    return least < inf


@kernel
def choose_options(component: Ints, spot: Floats, points: Ints, chosen: Ints) -> bool:
    """Write the option for each of `points`, if they have a component in common."""
    return _choose(component, spot, points, chosen)


@kernel
def patch_table(
    component: Ints, spot: Floats, line: Ints, rows: int, columns: int, table: Floats, pair: Ints, chosen: Ints
) -> None:
    """Give each empty cell among the first rows and columns the value of its fallback. `line` places each option."""
    for row in range(rows):
        for column in range(columns):
            if table[row, column] == inf:
                pair[0], pair[1] = row, rows + column
                if _choose(component, spot, pair, chosen):
                    table[row, column] = table[line[chosen[0]], line[chosen[1]]]
