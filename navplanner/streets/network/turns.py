"""The finished state space: states sorted by segment, and what each turn takes."""

from typing import NamedTuple

import numpy as np

from navplanner.runtime.arrays import Bytes, Floats, Ints, group_by
from navplanner.runtime.sphere import wrap
from navplanner.streets.network.states import States
from navplanner.streets.network.streets import Streets
from navplanner.streets.profiles import Profile

ONWARD, U_TURN, INTO_PRIVATE = range(3)
FULL_TURN_DEGREES = 150
FREE_TURN_DEGREES = 30


class Turns(NamedTuple):
    """The states of segment g are first_state[g] up to first_state[g + 1], and arcs are sorted by tail."""

    first_state: Ints
    segment: Ints
    can_start: Bytes
    after_stop: Ints
    first_out: Ints
    tail: Ints
    head: Ints
    kind: Bytes
    seconds: Floats
    state_count: int


def time_turns(
    states: States, streets: Streets, profile: Profile, *, is_private: Bytes, is_gate: Bytes, delay_s: Floats
) -> Turns:
    """`is_private` and `delay_s`, the wait at its end, are by segment. `is_gate` is by junction."""
    first_state, order = group_by(states.segment, len(streets.start))
    renumbered = np.empty_like(order)
    renumbered[order] = np.arange(len(order))
    segment = states.segment[order]
    first_out, arcs = group_by(renumbered[states.tail], len(order))
    tail, head = renumbered[states.tail[arcs]], renumbered[states.head[arcs]]

    before, after = segment[tail], segment[head]
    junction, reverses = streets.start[after], after == before ^ 1
    into_private = (is_private[after] > is_private[before]) | (is_gate[junction] != 0)
    kind = np.where(reverses, U_TURN, np.where(into_private, INTO_PRIVATE, ONWARD)).astype(np.uint8)

    heading = streets.headings()
    angle = np.abs(wrap(heading[after] - heading[before ^ 1] - 180))
    sharpness = np.clip((angle - FREE_TURN_DEGREES) / (FULL_TURN_DEGREES - FREE_TURN_DEGREES), 0, 1)
    has_choice = np.diff(streets.first_leaving)[junction] > 2
    seconds = np.where(reverses, profile.u_turn_s, profile.turn_s * sharpness * has_choice + delay_s[before])
    after_stop = renumbered[states.after_stop[order]]
    return Turns(
        first_state, segment, states.can_start[order], after_stop, first_out, tail, head, kind, seconds, len(order)
    )
