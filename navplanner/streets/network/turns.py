"""The finished state space: states sorted by segment, and what each turn takes."""

from typing import NamedTuple

import numpy as np

from navplanner.streets.network.closures import RecurringClosures
from navplanner.streets.network.hairpins import find_hairpins
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import turn_degrees
from navplanner.streets.network.states import States, keep_for_ends
from navplanner.streets.network.streets import Streets
from navplanner.streets.network.ways import Ways
from navplanner.support.arrays import Bytes, Floats, Ints, group_by
from navplanner.support.threads import share_rows

ONWARD, U_TURN, OPTIONAL, ONWARD_AT_TIMES = range(4)
"""A U_TURN may be a hairpin.

An OPTIONAL turn leads where a car need not go: somewhere private or closed at times, or back from a mini-roundabout.
Only the network for travellers who have a clock has turns that are ONWARD_AT_TIMES.
"""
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
    reserve: Bytes


def finish_turns(
    states: States, streets: Streets, ways: Ways, closures: RecurringClosures, profile: Profile,
    *, is_open: np.ndarray, delay_s: Floats, is_gate: np.ndarray, is_mini: np.ndarray,
) -> Turns:  # fmt: skip
    """Judge each legal turn, and keep through traffic out of private streets and then out of recurring closures.

    `is_open` and `delay_s`, the wait at its end, are by segment. `is_gate` and `is_mini` are by junction.
    """
    before, after = states.segment[states.tail], states.segment[states.head]
    junction, reverses = streets.start[after], after == before ^ 1
    is_private, closes = ways.ends_only[streets.way].reshape(-1) != 0, closures.of_segment > 0
    changes_closure = closures.of_segment[before] != closures.of_segment[after]
    gate_closes = closures.at_gate(streets, before, after) > 0
    hairpins, on_motorways = find_hairpins(streets, ways, is_open, before, after)

    kind = np.full(len(before), ONWARD, np.uint8)
    kind[(is_private[after] > is_private[before]) | is_gate[junction]] = OPTIONAL
    kind[(changes_closure & closes[after]) | gate_closes] = OPTIONAL
    kind[reverses] = kind[hairpins] = U_TURN
    # Going right round a mini-roundabout is no U-turn.
    kind[(kind == U_TURN) & is_mini[junction]] = OPTIONAL

    heading, seconds = streets.headings(), np.empty(len(kind))

    def time_turns(some: slice) -> None:
        angle = np.abs(turn_degrees(heading[before[some] ^ 1], heading[after[some]]))
        sharpness = np.clip((angle - FREE_TURN_DEGREES) / (FULL_TURN_DEGREES - FREE_TURN_DEGREES), 0, 1)
        has_choice = (streets.street_count[junction[some]] > 2) | reverses[some]
        turn_s = np.where(kind[some] == U_TURN, profile.u_turn_s, profile.turn_s * sharpness * has_choice)
        seconds[some] = turn_s + np.where(reverses[some], 0, delay_s[before[some]])

    share_rows(time_turns, len(kind))
    private_border = (is_private[before] ^ is_private[after]) | (is_gate[junction] & ~reverses)
    states = keep_for_ends(states.without(on_motorways), is_private, private_border)
    states = keep_for_ends(states, closes, changes_closure | gate_closes, with_reserve=True)
    return _sorted(states, len(is_open), kind, seconds)


def _sorted(states: States, segment_count: int, kind: Bytes, seconds: Floats) -> Turns:
    """`kind` and `seconds` are by legal turn."""
    first_state, order = group_by(states.segment, segment_count)
    renumbered = np.empty_like(order)
    renumbered[order] = np.arange(len(order))
    first_out, arcs = group_by(renumbered[states.tail], len(order))
    tail, head, turn = renumbered[states.tail[arcs]], renumbered[states.head[arcs]], states.turn[arcs]
    by_state = states.segment[order], states.can_start[order], renumbered[states.after_stop[order]]
    return Turns(
        first_state, *by_state, first_out, tail, head, kind[turn], seconds[turn], len(order), states.reserve[arcs]
    )
