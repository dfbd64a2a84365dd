"""Lay out the path that the best hypotheses took, and put each fix on it."""

from math import cos, inf, nan, radians, sqrt
from typing import Any

import numpy as np

from navplanner.native.jit import inlined, kernel, subroutine, wide
from navplanner.native.pinning import Address, unpin
from navplanner.streets.network.streets import Streets
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.matching.model import Efforts
from navplanner.streets.routing.matching.observations import MERGE_WITHIN_NOISES, Observations, metres_apart
from navplanner.streets.routing.matching.viterbi import NONE, STARTS, TURNS_ROUND, Hypotheses, turned_round
from navplanner.streets.routing.tracing import locate
from navplanner.support.arrays import Floats, Ints
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

inlined(wrap)

SETS_OUT, TURNED_ROUND = -1, -2
MATCHED, OFF_MAP, OUTLIER, UNJOINED = range(4)
SHORTEST_PART_M = 50.0
"""Where a track splits, a shorter part is only some street that happens to be near."""
PULL_OF_ORDER = 0.05
"""Where a path passes a fix twice, this much of the squared distance from its expected place decides."""

VISIT = np.dtype(
    [(name, np.int32) for name in ("route", "state", "segment", "arc")]
    + [(name, np.float64) for name in ("start", "end", "at_m", "length_m")]
)
Visits = np.ndarray
"""A VISIT for each segment that a track followed, from fraction `start` to `end`, `at_m` into its route.

`arc` is the turn that led to it, or else SETS_OUT or TURNED_ROUND.
"""
PLACED_FIX = np.dtype(
    [(name, np.float64) for name in ("lat", "lon", "moved_m", "along_m", "fraction")]
    + [(name, np.int32) for name in ("route", "visit", "status", "rivals")]
)
PlacedFixes = np.ndarray
"""A PLACED_FIX for each fix. `along_m` never falls within a route, and `fraction` is of the visit's segment.

Unless `status` is MATCHED, the floats are NaN, and `route` and `visit` are -1.
"""


@inlined
def _begin(graph: Graph, visits: Visits, count: int, route: int, state: int, arc: int, start: float) -> int:
    new = visits[count]
    new.route, new.state, new.segment, new.arc = route, state, graph.turns.segment[state], arc
    new.start, new.end, new.length_m = start, start, 0.0
    new.at_m = 0.0 if arc == SETS_OUT else visits[count - 1].at_m + visits[count - 1].length_m
    return count + 1


@inlined
def _go_to(streets: Streets, visit: Any, fraction: float) -> None:
    visit.end = max(visit.start, fraction)
    visit.length_m = (visit.end - visit.start) * streets.length_m[visit.segment >> 1]


@kernel
def follow_back(observations: Observations, hypotheses: Hypotheses, chain: Ints) -> tuple[int, int]:
    """Write the best hypotheses at the end of `chain`. Gives where they start, and the most visits that they make."""
    at, most, hypothesis = len(chain), 0, observations[len(observations) - 1].last_matched
    while hypothesis != NONE:
        this, at = hypotheses[hypothesis], at - 1
        chain[at], most, hypothesis = hypothesis, most + 1 + this.stop_arc - this.first_arc, this.before
    return at, most


@subroutine
def _lay_out(
    graph: Graph, efforts: Efforts, observations: Observations, hypotheses: Hypotheses, arcs: Ints, chain: Ints,
    visits: Visits, fixes: PlacedFixes,
) -> int:  # fmt: skip
    """Fill the visits, and note where on them each observation is."""
    streets, count, route, first_visit, first = graph.streets, 0, -1, 0, 0
    for at in range(len(chain)):
        this = hypotheses[chain[at]]
        seen = observations[this.observation]
        if this.link == STARTS:
            route, first_visit, first = route + 1, count, at
            count = _begin(graph, visits, count, route, this.state, SETS_OUT, this.fraction)
        elif this.link == TURNS_ROUND:
            back = turned_round(graph, efforts, visits[count - 1].state)
            count = _begin(graph, visits, count, route, back, TURNED_ROUND, 1 - visits[count - 1].end)
        if this.link != STARTS:
            for skipped in fixes[observations[hypotheses[this.before].observation].stop_fix : seen.first_fix]:
                skipped.status = OFF_MAP if skipped.status == OFF_MAP else OUTLIER
        for arc in arcs[this.first_arc : this.stop_arc]:
            _go_to(streets, visits[count - 1], 1.0)
            turn = arc if graph.metric.arc_cost[arc] < inf else TURNED_ROUND
            count = _begin(graph, visits, count, route, graph.turns.head[arc], turn, 0.0)
        _go_to(streets, visits[count - 1], this.fraction)
        seen.visit, seen.along_m = count - 1, visits[count - 1].at_m + visits[count - 1].length_m
        is_last, is_whole = at + 1 == len(chain), first == 0 < at == len(chain) - 1
        if (is_last or hypotheses[chain[at + 1]].link == STARTS) and seen.along_m < SHORTEST_PART_M and not is_whole:
            route, count = route - 1, first_visit
            for dropped in chain[first : at + 1]:
                observations[hypotheses[dropped].observation].visit = NONE
    return count


@inlined
def _visit_at(visits: Visits, near: int, along_m: float) -> int:
    """The one so far along the route of another."""
    while visits[near].arc != SETS_OUT and visits[near].at_m > along_m:
        near -= 1
    while near + 1 < len(visits) and visits[near + 1].arc != SETS_OUT and visits[near + 1].at_m < along_m:
        near += 1
    return near


@subroutine
def _project(
    streets: Streets, visits: Visits, near: int, lat: float, lon: float, expected_m: float, within_m: float
) -> float:
    """Metres along the route to its point nearest a fix, among those about where the fix is expected."""
    best, best_m, squeeze = inf, expected_m, cos(radians(lat))
    for at in range(_visit_at(visits, near, expected_m - within_m), _visit_at(visits, near, expected_m + within_m) + 1):
        visit = visits[at]
        street = visit.segment >> 1
        for point in range(streets.first_point[street], streets.first_point[street + 1] - 1):
            one, other = streets.fraction[point], streets.fraction[point + 1]
            if visit.segment & 1:
                one, other = 1 - one, 1 - other
            if one == other or max(one, other) < visit.start or min(one, other) > visit.end:
                continue
            y, x = streets.lat_lon[2 * point] - lat, wrap(streets.lat_lon[2 * point + 1] - lon) * squeeze
            dy, dx = streets.lat_lon[2 * point + 2] - lat - y, wrap(streets.lat_lon[2 * point + 3] - lon) * squeeze - x
            along = min(1.0, max(0.0, -(x * dx + y * dy) / (dx * dx + dy * dy + 1e-30)))
            fraction = min(visit.end, max(visit.start, one + along * (other - one)))
            along = (fraction - one) / (other - one)
            along_m = visit.at_m + (fraction - visit.start) * streets.length_m[street]
            squared = ((x + along * dx) ** 2 + (y + along * dy) ** 2) * METRES_PER_DEGREE**2
            squared += PULL_OF_ORDER * (along_m - expected_m) ** 2
            if squared < best:
                best, best_m = squared, along_m
    return best_m


@subroutine
def _put_in_order(fixes: PlacedFixes) -> None:
    """Midway between the farthest so far and the nearest still to come, which `fraction` holds meanwhile."""
    route, extreme = NONE, 0.0
    for at in range(len(fixes) - 1, -1, -1):
        fix = fixes[at]
        if fix.status == MATCHED:
            route, extreme = fix.route, min(extreme, fix.along_m) if fix.route == route else fix.along_m
            fix.fraction = extreme
    route = NONE
    for fix in fixes:
        if fix.status == MATCHED:
            route, extreme = fix.route, max(extreme, fix.along_m) if fix.route == route else fix.along_m
            fix.along_m = (fix.fraction + extreme) / 2


@inlined
def _shown_noise_m(observations: Observations, fixes: PlacedFixes, noise_m: float) -> float:
    """Each observation has one vote, or a long wait in a yard would pass for noise."""
    count, total_m = 0, 0.0
    for seen in observations:
        if seen.visit != NONE:
            count += 1
            for fix in fixes[seen.first_fix : seen.stop_fix]:
                total_m += min(fix.moved_m, MERGE_WITHIN_NOISES * noise_m) / (seen.stop_fix - seen.first_fix)
    return sqrt(np.pi / 2) * total_m / max(count, 1)


@kernel
def place_fixes(
    graph_address: Address[Graph], efforts_address: Address[Efforts], noise_m: float, lat_lon: Floats,
    observations: Observations, hypotheses: Hypotheses, arcs: Ints, chain: Ints, visits: Visits, fixes: PlacedFixes,
) -> tuple[int, float]:  # fmt: skip
    """Gives the count of visits, and the noise that the matched fixes show."""
    graph, efforts = unpin(graph_address, Graph), unpin(efforts_address, Efforts)
    streets, spread_m = graph.streets, 2 * MERGE_WITHIN_NOISES * noise_m
    for seen in observations:
        seen.visit, count = NONE, seen.stop_hypothesis - seen.first_hypothesis
        for fix in fixes[seen.first_fix : seen.stop_fix]:
            fix.lat = fix.lon = fix.moved_m = fix.along_m = fix.fraction = nan
            fix.route, fix.visit, fix.status, fix.rivals = NONE, NONE, UNJOINED if count else OFF_MAP, max(count - 1, 0)
    visits = visits[: _lay_out(graph, efforts, observations, hypotheses, arcs, chain, visits, fixes)]

    for seen in observations:
        size = seen.stop_fix - seen.first_fix
        for at in range(seen.first_fix, seen.stop_fix if seen.visit != NONE else 0):
            fix, near = fixes[at], wide(seen.visit)
            fix.status, fix.visit, fix.route, fix.along_m = MATCHED, near, visits[near].route, seen.along_m
            if size > 1:
                expected_m = seen.along_m + ((at - seen.first_fix + 0.5) / size - 0.5) * min(spread_m, size * noise_m)
                fix.along_m = _project(streets, visits, near, lat_lon[at, 0], lat_lon[at, 1], expected_m, spread_m)
    _put_in_order(fixes)

    for at in range(len(fixes)):
        fix = fixes[at]
        if fix.status == MATCHED:
            fix.visit = _visit_at(visits, wide(fix.visit), fix.along_m)
            visit = visits[fix.visit]
            into_m = min(max(fix.along_m - visit.at_m, 0.0), visit.length_m)
            fix.along_m, street = visit.at_m + into_m, visit.segment >> 1
            fix.fraction = min(visit.start + into_m / max(streets.length_m[street], 1e-9), visit.end)
            fix.lat, fix.lon = locate(streets, street, 1 - fix.fraction if visit.segment & 1 else fix.fraction)
            fix.moved_m = metres_apart(lat_lon[at, 0], lat_lon[at, 1], fix.lat, fix.lon)
    return len(visits), _shown_noise_m(observations, fixes, noise_m)
