"""A car turns round only where it has no other way on, and before a gate or a street with hours that comes and goes."""

from math import inf

import numpy as np

from navplanner.streets.network.build import Network
from navplanner.streets.network.effects import Effects
from navplanner.streets.network.turns import ONWARD, ONWARD_AT_TIMES, U_TURN, Turns
from navplanner.support.arrays import Ints


def with_timed_ways_on(network: Network, may_close: np.ndarray) -> Network:
    """An arc that may close no longer rules out the U-turn beside it. TimedUTurns does, while it is open."""
    turns = network.turns
    kind = np.where(may_close & (turns.kind == ONWARD), np.uint8(ONWARD_AT_TIMES), turns.kind)
    return network._replace(turns=turns._replace(kind=kind))


class TimedUTurns:
    """`arcs` are the U-turns whose every way on closes at times. `is_open` is by segment, under the user's closures."""

    def __init__(self, turns: Turns, is_open: np.ndarray) -> None:
        self._turns, self._state = turns, turns.after_stop[turns.tail]
        is_usable = (turns.reserve == 0) & is_open[turns.segment[turns.head]]
        always, at_times = (is_usable & (turns.kind == kind) for kind in (ONWARD, ONWARD_AT_TIMES))
        self._ways_on = np.flatnonzero(at_times & ~np.isin(self._state, self._state[always]))
        self.arcs = np.flatnonzero((turns.kind == U_TURN) & np.isin(self._state, self._state[self._ways_on]))

    def ban(self, effects: Effects, segment_rule: Ints, arc_rule: Ints) -> None:
        """Write into `effects` that each is banned while a way on is open to all."""
        rule = segment_rule[self._turns.segment[self._turns.head[self._ways_on]]]
        is_open = (effects.cap_kmh[rule] > 0) & (effects.is_reserved[rule] == 0)
        is_open &= effects.turn_surcharge[arc_rule[self._ways_on]] == 0
        states, position = np.unique(self._state[self._ways_on], return_inverse=True)
        can_go_on = np.zeros((len(states), is_open.shape[1]), bool)
        np.logical_or.at(can_go_on, position, is_open)
        is_banned = can_go_on[np.searchsorted(states, self._state[self.arcs])]
        effects.turn_surcharge[arc_rule[self.arcs]] += np.where(is_banned, inf, 0.0)
