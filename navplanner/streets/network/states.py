"""The states and the legal turns between them."""

from typing import NamedTuple

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.network.flood import component_ranks, flood_outskirts
from navplanner.streets.network.restrictions import Run, TurnRules
from navplanner.streets.network.streets import Streets, segments_leaving
from navplanner.support.arrays import Bytes, Ints

MAX_STREETS_AT_A_JUNCTION = 256
INWARD, OUTWARD = 1, 2


class States(NamedTuple):
    """In no particular order."""

    segment: Ints
    tail: Ints
    head: Ints
    can_start: Bytes
    """A trip may begin here. Other copies stand for a history that it does not have."""
    after_stop: Ints
    """The state in which a trip goes on after stopping in this one."""
    turn: Ints
    """By arc: the legal turn that it is, or is a copy of."""
    reserve: Bytes
    """By arc, and 0 for most. One in reserve would serve trips INWARD to a street that is cut off, or OUTWARD."""

    def without(self, arcs: Ints) -> "States":
        kept = np.ones(len(self.tail), bool)
        kept[arcs] = False
        return self._replace(
            tail=self.tail[kept], head=self.head[kept], turn=self.turn[kept], reserve=self.reserve[kept]
        )


def legal_turns(streets: Streets, is_open: np.ndarray, is_blocked: np.ndarray, rules: TurnRules) -> States:
    """Every turn that no barrier or restriction forbids. Whether U-turns are allowed is decided with the weights."""
    degree = np.diff(streets.first_leaving)
    if degree.max() > MAX_STREETS_AT_A_JUNCTION:
        node = streets.node_id[degree.argmax()]
        raise BadInput(f"{degree.max()} streets meet at node {node}. The limit is {MAX_STREETS_AT_A_JUNCTION}.")
    segment = np.flatnonzero(is_open).astype(np.int32)
    state_of = np.cumsum(is_open, dtype=np.int32) - 1
    end = streets.start[segment ^ 1]
    tail, onward = segments_leaving(streets, end)
    possible = is_open[onward] & (~is_blocked[end[tail]] | (onward == segment[tail] ^ 1))
    tail, onward = tail[possible], onward[possible]

    # A restriction through ways needs a copy of each via segment that remembers the run so far.
    runs = {run[:length] for run in (*rules.banned, *rules.only) for length in range(1, len(run) + 1)}
    copies = sorted(run for run in runs if len(run) > 1)
    state_of_run: dict[Run, int] = {run: int(state_of[run[0]]) for run in sorted(runs) if len(run) == 1}
    unrestricted = ~np.isin(tail, list(state_of_run.values()))
    state_of_run |= {run: len(segment) + number for number, run in enumerate(copies)}
    first = np.searchsorted(tail, np.arange(len(segment) + 1))

    def after(run: Run, turn: int) -> int:
        longest = (state_of_run.get((*run[cut:], turn)) for cut in range(len(run)))
        return next((state for state in longest if state is not None), int(state_of[turn]))

    restricted = [
        (state, after(run, turn))
        for run, state in state_of_run.items()
        for turn in onward[first[state_of[run[-1]]] : first[state_of[run[-1]] + 1]].tolist()
        if _allows(rules, run, turn)
    ]
    more_tails, more_heads = np.array(restricted, np.int32).reshape(-1, 2).T
    count, arc_count = len(segment) + len(copies), unrestricted.sum() + len(restricted)
    return States(
        segment=np.concatenate([segment, np.array([run[-1] for run in copies], np.int32)]),
        tail=np.concatenate([tail[unrestricted], more_tails]),
        head=np.concatenate([state_of[onward[unrestricted]], more_heads]),
        can_start=(np.arange(count) < len(segment)).astype(np.uint8),
        after_stop=np.arange(count, dtype=np.int32),
        turn=np.arange(arc_count, dtype=np.int32),
        reserve=np.zeros(arc_count, np.uint8),
    )


def _allows(rules: TurnRules, run: Run, turn: int) -> bool:
    endings = (run[cut:] for cut in range(len(run)))
    return all(turn not in rules.banned.get(end, ()) and turn in rules.only.get(end, (turn,)) for end in endings)


def keep_for_ends(states: States, is_private: np.ndarray, border: np.ndarray, *, with_reserve: bool = False) -> States:
    """Let a trip pass out of private streets at its start and into them at its end, and never through.

    A state's depth is the number of borders between it and the main public network, so a public street behind
    a private one counts as private too. The states we have may only go deeper. Each deep one gets a copy,
    for the start of a trip, that may also come out. `with_reserve` keeps the turns that this forbids, in reserve.
    `is_private` is by segment, and `border` by legal turn.
    """
    segment, tail, head, can_start, after_stop, turn, _ = states
    count, is_private, border = len(segment), is_private[segment], border[turn]
    if not border.any():
        return states
    public = np.flatnonzero(~border & ~is_private[tail])
    public = public[np.argsort(tail[public], kind="stable")]
    rank, _ = component_ranks(count, tail[public], head[public])
    seeds = np.lexsort((rank, is_private)).astype(np.int32)
    _, depth_in = flood_outskirts(tail, head, border, seeds, rank)
    _, depth_out = flood_outskirts(head, tail, border, seeds, rank)
    goes_in = depth_in[head] >= depth_in[tail] + border
    comes_out = ~border | (depth_out[head] < depth_out[tail])
    # One-way streets can lead from outside the main network to a deep state, with no border in between.
    starts_anew = ~border & (depth_in[head] > depth_in[tail])

    is_deep = (depth_in > 0) | (depth_out > 0)
    deep = np.flatnonzero(is_deep)
    leaving = np.arange(count, dtype=np.int32)
    leaving[deep] = count + np.arange(len(deep))
    comes_out &= is_deep[tail]
    turns_in, onward = goes_in & is_deep[tail] & ~comes_out, np.where(starts_anew, leaving[head], head)
    # (which of the arcs, tails, heads, reserve)
    groups = [
        (goes_in, tail, onward, 0),
        (comes_out, leaving[tail], leaving[head], 0),
        (turns_in, leaving[tail], head, 0),
    ]
    if with_reserve:
        keeps_leaving = comes_out | (goes_in & ~is_deep[head]) | (goes_in & ~is_deep[tail] & starts_anew)
        is_uncopied = ~is_deep[tail] & ~is_deep[head]
        groups += [
            (~goes_in & is_uncopied, tail, head, INWARD | OUTWARD),
            (~goes_in & ~is_uncopied, tail, head, INWARD),
            (~keeps_leaving & ~is_uncopied, leaving[tail], leaving[head], OUTWARD),
        ]
    return States(
        segment=np.concatenate([segment, segment[deep]]),
        tail=np.concatenate([tails[arcs] for arcs, tails, _, _ in groups]),
        head=np.concatenate([heads[arcs] for arcs, _, heads, _ in groups]),
        can_start=np.concatenate([can_start & ~is_deep, can_start[deep]]),
        after_stop=leaving[np.concatenate([after_stop, after_stop[deep]])],
        turn=np.concatenate([turn[arcs] for arcs, _, _, _ in groups]),
        reserve=np.concatenate([np.full(arcs.sum(), side, np.uint8) for arcs, _, _, side in groups]),
    )
