"""Which ends of a trip may have to pay a surcharge. It steers a route, and must not decide between two routes' ends."""

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.streets.network.components import ORIGIN
from navplanner.streets.network.flood import arcs_leading_to, component_ranks
from navplanner.streets.network.turns import Turns
from navplanner.streets.routing.metric import Metric
from navplanner.support.arrays import owners


class FreeStates:
    """Those that lead to the main network without a surcharge, and those that it leads to."""

    def __init__(self, turns: Turns, metric: Metric) -> None:
        is_free = (metric.through_cost < np.inf) & (metric.arc_cost == metric.net_arc_cost)
        tail, head = turns.tail[is_free], turns.head[is_free]
        is_main, every = component_ranks(turns.state_count, tail, head)[0] == 0, np.ones(len(tail), bool)
        self._leaves, self._arrives = is_main.copy(), is_main.copy()
        self._leaves[tail[arcs_leading_to(is_main, tail, head, every)]] = True
        self._arrives[head[arcs_leading_to(is_main, head, tail, every)]] = True

    def may_pay(self, ends: Seeds, part: int) -> np.ndarray:
        """By end. The route between two that need not pay has no surcharge."""
        is_free = (self._leaves if part == ORIGIN else self._arrives)[ends.node] & (ends.cost < np.inf)
        return np.bincount(owners(ends.first)[is_free], minlength=len(ends.first) - 1) == 0
