"""The likeliest states under a row of observations. Any may be an outlier, and the path may break off and restart."""

from math import cos, inf, radians

import numpy as np

from navplanner.native.jit import inlined, kernel, subroutine, wide
from navplanner.native.pinning import Address, unpin
from navplanner.search.arrays.tree import ROOT
from navplanner.search.loop import search
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.matching.leeway import Leeway, Traveller, allows, leeway_between
from navplanner.streets.routing.matching.model import (
    BREAK_SCORE,
    OFF_ROAD_EFFORT,
    OUTLIER_SCORE,
    U_TURN_SCORE,
    Efforts,
    backward_score,
    emission_score,
)  # fmt: skip
from navplanner.streets.routing.matching.observations import Observations, metres_apart
from navplanner.streets.routing.matching.transitions import BEAM, BOUND, TransitionProblem, TransitionWorkspace
from navplanner.streets.routing.metric import is_clear
from navplanner.streets.routing.snap import NO_STREET, Snaps
from navplanner.support.arrays import Ints

inlined(search)

NONE = -1
GOES_ON, TURNS_ROUND, STARTS = range(3)
MOST_OUTLIERS_IN_A_ROW = 3
MOST_HYPOTHESES = 64
"""For one observation."""

HYPOTHESIS = np.dtype(
    [(name, np.float64) for name in ("score", "fraction", "emission")]
    + [(name, np.int32) for name in ("state", "observation", "before", "link", "first_arc", "stop_arc")],
    align=True,
)
Hypotheses = np.ndarray
"""Records of HYPOTHESIS: a place on a state, and the best way there. `link` is how it leaves the one `before`."""


@inlined
def turned_round(graph: Graph, efforts: Efforts, state: int) -> int:
    """The state of a traveller who turns in the street, or NONE."""
    turns, back = graph.turns, graph.turns.segment[state] ^ 1
    if efforts.can_turn_round[back >> 1] and efforts.segment[back] < inf:
        for other in range(turns.first_state[back], turns.first_state[back + 1]):
            if turns.can_start[other]:
                return wide(other)
    return wide(NONE)


@inlined
def _add_candidates(
    graph: Graph, efforts: Efforts, snaps: Snaps, weight: float, noise_m: float, hypotheses: Hypotheses, first: int
) -> tuple[int, float]:
    """A hypothesis for each state under the snaps. Gives where they stop, and how far the farthest is."""
    turns, stop, radius_m = graph.turns, first, 0.0
    for snap in snaps:
        if snap.street == NO_STREET:
            break
        emission, radius_m = weight * emission_score(snap.moved_m, noise_m), snap.moved_m
        for segment in range(2 * snap.street, 2 * snap.street + 2):
            fraction = 1 - snap.fraction if segment & 1 else snap.fraction
            is_open = efforts.segment[segment] < inf and is_clear(graph.metric.cuts, segment, fraction, fraction)
            if not (is_open and snap.directions >> (segment & 1) & 1):
                continue
            for state in range(turns.first_state[segment], turns.first_state[segment + 1]):
                if stop - first < MOST_HYPOTHESES:
                    new, stop = hypotheses[stop], stop + 1
                    new.state, new.fraction, new.emission, new.score = state, fraction, emission, inf
    return stop, radius_m


@inlined
def _add_source(
    graph: Graph, problem: TransitionProblem, noise_m: float, candidates: Hypotheses, source: int, state: int,
    fraction: float, cost: float, leeway: Leeway,
) -> None:  # fmt: skip
    """Try the candidates on its own state, and give the search the turns out of it. Their scores are costs for now."""
    (frontier, tree, sources, cost_to_finish, limits), segment = problem.workspace, graph.turns.segment[state]
    effort = problem.efforts.segment[segment]
    if cost_to_finish[state] < inf:
        for candidate in candidates:
            if candidate.state == state and is_clear(graph.metric.cuts, segment, fraction, candidate.fraction):
                part, length_m = candidate.fraction - fraction, graph.streets.length_m[segment >> 1]
                if not allows(leeway, part * length_m, part * graph.metric.segment_s[segment]):
                    continue
                scores = candidate.emission + backward_score(max(0.0, -part) * length_m, noise_m)
                total = cost + abs(part) * effort + scores * problem.detour_m
                if total < candidate.score:
                    candidate.score, candidate.before, candidate.link = total, source >> 1, source & 1
                    problem.tighten(total)
    for arc in problem.actions(state):
        onward = problem.result(state, arc)
        onward_cost = max(0.0, cost - fraction * effort + problem.action_cost(state, arc, onward))
        if tree.accepts(onward, onward_cost) and onward_cost + problem.estimate(onward) <= limits[BOUND]:
            sources[onward] = source
            frontier.push(tree.add(onward, wide(ROOT), arc, onward_cost), onward_cost, problem.estimate(onward))


@subroutine
def _add_sources(
    graph: Graph, problem: TransitionProblem, traveller: Traveller, observations: Observations, at: int,
    hypotheses: Hypotheses, candidates: Hypotheses, base: float,
) -> None:  # fmt: skip
    """The hypotheses of the observation before, and of earlier ones at the price of the outliers in between."""
    this, skipped, efforts = observations[at], 0.0, problem.efforts
    for back in range(at - 1, max(at - 2 - MOST_OUTLIERS_IN_A_ROW, -1), -1):
        earlier = observations[back]
        if observations[back + 1].follows_gap:
            break
        leeway = leeway_between(traveller, observations, back, at)
        if metres_apart(earlier.lat, earlier.lon, this.lat, this.lon) <= leeway.most_m:
            for source in range(earlier.first_hypothesis, earlier.stop_hypothesis):
                old = hypotheses[source]
                # A fix shows that one was there, so one may leave a private street as after a stop.
                state, fraction = wide(graph.turns.after_stop[old.state]), old.fraction
                cost = (old.score + skipped - base) * problem.detour_m
                for link in (GOES_ON, TURNS_ROUND):
                    if link == TURNS_ROUND:
                        state, fraction = turned_round(graph, efforts, state), 1 - fraction
                        cost += efforts.turning + U_TURN_SCORE * problem.detour_m
                    if state != NONE and cost <= problem.workspace.limits[BOUND]:
                        label, noise_m = 2 * source + link, traveller.noise_m
                        _add_source(graph, problem, noise_m, candidates, label, state, fraction, cost, leeway)
        skipped += earlier.skip_score


@inlined
def _measure_path(
    graph: Graph, workspace: TransitionWorkspace, hypotheses: Hypotheses, state: int, fraction: float
) -> tuple[int, int, float, float]:
    """(source, arcs, metres, seconds on its streets) of the path that the search found to a fraction of a state."""
    count, metres, seconds = 0, 0.0, 0.0
    while state != ROOT:
        first, segment, count = state, graph.turns.segment[state], count + 1
        metres += fraction * graph.streets.length_m[segment >> 1]
        seconds += fraction * graph.metric.segment_s[segment]
        state, fraction = wide(workspace.tree.parent[state]), 1.0
    source = workspace.source[first]
    old = hypotheses[source >> 1]
    left, segment = old.fraction if source & 1 else 1 - old.fraction, graph.turns.segment[old.state] ^ (source & 1)
    metres += left * graph.streets.length_m[segment >> 1]
    seconds += left * graph.metric.segment_s[segment]
    return source, count, metres, seconds


@inlined
def _lowest_score(observations: Observations, at: int, hypotheses: Hypotheses) -> float:
    lowest = observations[at - 1].loose_score if at else 0.0
    for back in range(max(at - 1 - MOST_OUTLIERS_IN_A_ROW, 0), at):
        if observations[back].best != NONE:
            lowest = min(lowest, hypotheses[observations[back].best].score)
    return lowest


@kernel
def advance(
    graph_address: Address[Graph], efforts_address: Address[Efforts], workspace_address: Address[TransitionWorkspace],
    noise_m: float, top_m_per_s: float, observations: Observations, start: int, snaps: Snaps, hypotheses: Hypotheses,
    arcs: Ints,
) -> int:  # fmt: skip
    """Take in an observation for each row of `snaps`, from `start`. Gives the next, which is earlier if room ran out.

    An observation's `loose_score` is the best with the path broken off, after the hypothesis `last_matched`.
    """
    graph, efforts = unpin(graph_address, Graph), unpin(efforts_address, Efforts)
    workspace, traveller = unpin(workspace_address, TransitionWorkspace), Traveller(noise_m, top_m_per_s)
    turns, (frontier, tree, _, cost_to_finish, limits) = graph.turns, workspace
    for at in range(start, start + len(snaps)):
        this, first = observations[at], wide(observations[at - 1].stop_hypothesis if at else 0)
        if first + MOST_HYPOTHESES > len(hypotheses):
            return at
        loose, last_matched = (
            (observations[at - 1].loose_score, observations[at - 1].last_matched) if at else (0.0, NONE)
        )
        loose += OFF_ROAD_EFFORT * this.step_m / this.detour_m
        stop, radius_m = _add_candidates(graph, efforts, snaps[at - start], this.weight, noise_m, hypotheses, first)
        candidates, base = hypotheses[first:stop], _lowest_score(observations, at, hypotheses)
        squeeze, beta = cos(radians(this.lat)), this.detour_m
        problem = TransitionProblem(turns, efforts, workspace, this.lat, this.lon, squeeze, radius_m, beta)

        limits[BOUND] = inf
        for new in candidates:
            finish = new.fraction * efforts.segment[turns.segment[new.state]] + new.emission * beta
            cost_to_finish[new.state] = min(cost_to_finish[new.state], finish)
            if turns.can_start[new.state]:
                new.score = (loose + BREAK_SCORE / 2 + new.emission - base) * beta
                new.before, new.link = last_matched, STARTS
                problem.tighten(new.score)
        tree.reset(True)
        frontier.reset(True)
        if stop > first:
            _add_sources(graph, problem, traveller, observations, wide(at), hypotheses, candidates, base)
            search(problem, frontier, tree)
        for new in candidates:
            cost_to_finish[new.state] = inf

        arc_count, best = wide(hypotheses[first - 1].stop_arc if first else 0), inf
        for new in candidates:
            segment, new.first_arc, new.stop_arc = turns.segment[new.state], 0, 0
            cost = tree.cost[new.state] + new.fraction * efforts.segment[segment] + new.emission * beta
            if cost < new.score and cost <= limits[BOUND] and is_clear(graph.metric.cuts, segment, 0.0, new.fraction):
                source, count, metres, seconds = _measure_path(
                    graph, workspace, hypotheses, wide(new.state), new.fraction
                )
                back = wide(hypotheses[source >> 1].observation)
                if allows(leeway_between(traveller, observations, back, wide(at)), metres, seconds):
                    new.score, new.before, new.link, new.stop_arc = cost, source >> 1, source & 1, count
            best = min(best, new.score)

        this.first_hypothesis, this.best, stop = first, NONE, first
        for new in candidates:
            if new.score < best + BEAM * beta:
                if arc_count + new.stop_arc > len(arcs):
                    return at
                if new.stop_arc:
                    tree.write_actions(wide(new.state), arcs[arc_count:])
                if new.score == best:
                    this.best = stop
                new.first_arc, new.stop_arc = arc_count, arc_count + new.stop_arc
                new.score, new.observation, arc_count = base + new.score / beta, at, wide(new.stop_arc)
                hypotheses[stop], stop = new, stop + 1
        this.stop_hypothesis = stop
        this.loose_score, this.last_matched = loose + OUTLIER_SCORE * this.weight, last_matched
        if this.best != NONE and hypotheses[this.best].score + BREAK_SCORE / 2 < this.loose_score:
            this.loose_score, this.last_matched = hypotheses[this.best].score + BREAK_SCORE / 2, this.best
    return start + len(snaps)
