"""When each state joined the frontier, at what cost, and when it left. Mostly that follows from the order explored."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from math import nan
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import BadInput
from navplanner.search.recording import Entry, TraceStep
from navplanner.support.arrays import Floats, Ints


class Visits(NamedTuple):
    """A row for each time that a state joined the frontier, in a search of `steps` steps. Unknown values are NaN."""

    steps: int
    state: Ints
    reached_at: Ints
    explored_at: Ints
    """`steps`, if it never was."""
    cost: Floats
    estimate: Floats

    def where(self, chosen: np.ndarray) -> "Visits":
        return Visits(self.steps, *(column[chosen] for column in self[1:]))


def derived_visits(
    explored: Ints, moves: tuple[Ints, Ints, Floats], sources: Mapping[int, float], *, revises: bool
) -> Visits:
    """Repeat the loop's bookkeeping.

    `moves` are the (step, next state, cost) of each open move out of an expanded state, in the order tried.
    `sources` has the cost so far of the states that a search begins with, by their step.
    """
    order, best = explored.tolist(), dict[int, float]()
    accepted, costs = [], []
    expanding, so_far = -1, nan
    for move, (step, head, cost) in enumerate(zip(*(np.ascontiguousarray(part).data for part in moves), strict=True)):
        if step != expanding:
            expanding, so_far = step, sources[step] if step in sources else best.get(order[step], nan)
        if head not in best or (revises and so_far + cost < best[head]):
            best[head] = so_far + cost
            accepted.append(move)
            costs.append(so_far + cost)
    reached_at, state = moves[0][accepted], moves[1][accepted]
    explored_at = _next_explored(explored, state, reached_at)
    unoffered = np.setdiff1d(np.arange(len(order)), explored_at).astype(np.int32)
    costs += [sources.get(step, nan) for step in unoffered.tolist()]
    columns = (state, explored[unoffered]), (reached_at, unoffered), (explored_at, unoffered)
    state, reached_at, explored_at = map(np.concatenate, columns)
    return Visits(len(order), state, reached_at, explored_at, np.array(costs), np.full(len(costs), nan))


def visits_from_start(explored: Ints, moves: tuple[Ints, Ints, Floats], *, revises: bool) -> Visits:
    """Where the first state explored is the start, which no move can improve on."""
    (step, head, cost), elsewhere = moves, ~np.isin(moves[1], explored[:1])
    return derived_visits(explored, (step[elsewhere], head[elsewhere], cost[elsewhere]), {0: 0.0}, revises=revises)


def bare_visits(explored: Ints) -> Visits:
    """Only the order, for a search whose frontier does not follow from it."""
    state, first = np.unique(explored, return_index=True)
    return timed_visits(len(explored), state, first, first)


def timed_visits(steps: int, state: np.ndarray, reached_at: np.ndarray, explored_at: np.ndarray) -> Visits:
    unknown = np.full(len(state), nan)
    return Visits(steps, state, reached_at, np.minimum(explored_at, steps), unknown, unknown)


def deepening_rounds(explored: Ints) -> list[Visits]:
    """Each round begins at the start again."""
    return list(map(bare_visits, np.split(explored, np.flatnonzero(explored == explored[0])[1:])))


def recorded_rounds(steps: Sequence[TraceStep], numbers: Callable[[Any], Any], *, is_informed: bool) -> list[Visits]:
    """From a search that was run again and recorded. `numbers` gives those of a list of states."""

    def one_round(steps: Sequence[TraceStep]) -> Visits:
        arrivals = [(at, entry) for at, step in enumerate(steps) for entry in (*step.roots, *step.added)]
        reached_at, entries = np.array([at for at, _ in arrivals]), [entry for _, entry in arrivals]
        taken = [step.taken for step in steps]
        # A root may be taken at the very step that it arrives at.
        after = reached_at - (np.arange(len(entries)) < len(steps[0].roots))
        keys = sided(entries)
        cost, estimate = np.array([(entry.g, entry.h if is_informed else nan) for entry in entries], float).T
        return Visits(len(steps), keys // 2, reached_at, _next_explored(sided(taken), keys, after), cost, estimate)

    def sided(entries: Sequence[Entry]) -> Ints:
        return 2 * np.asarray(numbers([entry.state for entry in entries])) + [entry.backward for entry in entries]

    firsts = [at for at, step in enumerate(steps) if step.roots]
    return [one_round(steps[first:last]) for first, last in pairwise([*firsts, len(steps)])]


def estimates_of(estimate: Callable[[Any], float], states: Iterable[Any]) -> Floats:
    """A blind search may go where the user's heuristic has no value."""

    def if_known(state: Any) -> float:
        try:
            return estimate(state)
        except (BadInput, LookupError):
            return nan

    return np.fromiter(map(if_known, states), float)


def _next_explored(explored: Ints, state: Ints, after: Ints) -> Ints:
    """The first step past each of `after` that explores each of `state`, or else the number of steps."""
    steps = len(explored)
    keys = np.sort(explored.astype(np.int64) * steps + np.arange(steps))
    found = np.append(keys, -1)[np.searchsorted(keys, state.astype(np.int64) * steps + after, side="right")]
    return np.where(found // max(steps, 1) == state, found % max(steps, 1), steps).astype(np.int32)
