"""Match a row of fixes to the streets of one router."""

from statistics import median
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from navplanner.native.pinning import Pinned
from navplanner.streets.routing.matching.model import Efforts
from navplanner.streets.routing.matching.observations import OBSERVATION, Observations, observe
from navplanner.streets.routing.matching.placing import PLACED_FIX, VISIT, PlacedFixes, Visits, follow_back, place_fixes
from navplanner.streets.routing.matching.transitions import TransitionWorkspace
from navplanner.streets.routing.matching.viterbi import HYPOTHESIS, MOST_HYPOTHESES, Hypotheses, advance
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import NO_STREET, SnapRule
from navplanner.support.arrays import Floats, Ints
from navplanner.support.threads import PerThread, stop_if_cancelled

GAP_S = 180.0
"""After this long without a fix, the way taken would be a guess."""
LEAST_NOISE_M, MOST_NOISE_M = 4.0, 30.0
"""A street is wider than its line, so even a perfect receiver is off by the least."""
FIXES_SAMPLED, SPOT_DEGREES = 32, 2e-4
NOISE_PER_MEDIAN = 2.2
"""1.48 for a bell curve, and more because the nearest street is not always the right one."""
WORTH_ANOTHER_PASS, MOST_PASSES = 1.2, 3
CANDIDATE_STREETS = 16
LEAST_RADIUS_M, RADIUS_NOISES = 50.0, 5.0
LEAST_FURTHER_M, FURTHER_NOISES = 30.0, 3.5
OBSERVATIONS_AT_ONCE = 128
SAMPLE_RULE = np.array([SnapRule(2 * MOST_NOISE_M)])


class Hints(NamedTuple):
    """What a caller knows besides the fixes."""

    gap_s: float = GAP_S
    noise_m: float = 0.0
    """The least that it is."""
    rules: Floats | None = None
    """A SnapRule for each fix. Its distances can only widen the search."""


NO_HINTS = Hints()


class Matching(NamedTuple):
    visits: Visits
    fixes: PlacedFixes
    noise_m: float


class Matcher:
    def __init__(self, router: Router) -> None:
        turns = router.network.turns
        self._graph, self._snapper, self._top_m_per_s = router.graph, router.snapper, router.top_m_per_s
        self._efforts = Pinned(Efforts.of(router))
        self._workspace = PerThread(lambda: Pinned(TransitionWorkspace.allocate(turns)))

    @staticmethod
    def of(router: Router) -> "Matcher":
        return _MATCHERS.get(router) or _MATCHERS.setdefault(router, Matcher(router))

    def match(self, lat_lon: Floats, seconds: Floats, hints: Hints = NO_HINTS) -> Matching:
        """`seconds` are NaN where unknown."""
        noise_m = min(max(self._guess_noise_m(lat_lon), hints.noise_m, LEAST_NOISE_M), MOST_NOISE_M)
        for _ in range(MOST_PASSES):
            matching = self._match(lat_lon, seconds, noise_m, hints)
            # Among dense streets every fix is near one, and only the matched path shows how far off they are.
            if min(matching.noise_m, MOST_NOISE_M) < WORTH_ANOTHER_PASS * noise_m:
                break
            noise_m = min(matching.noise_m, MOST_NOISE_M)
        if matching.noise_m > 2 * MOST_NOISE_M:  # no receiver is so poor: the track is off the streets
            return self._match(lat_lon, seconds, max(LEAST_NOISE_M, min(hints.noise_m, MOST_NOISE_M)), hints)
        return matching

    def _guess_noise_m(self, lat_lon: Floats) -> float:
        """Each spot on the streets has one vote, or a long wait in a yard would pass for noise."""
        snaps = self._snapper.k_nearest(lat_lon[:: -(-len(lat_lon) // FIXES_SAMPLED)].copy(), 1, SAMPLE_RULE)[:, 0]
        by_spot = {
            (lat // SPOT_DEGREES, lon // SPOT_DEGREES): moved_m
            for street, _, _, moved_m, lat, lon in snaps.tolist()
            if street != NO_STREET
        }
        return NOISE_PER_MEDIAN * median(by_spot.values() or [0])

    def _match(self, lat_lon: Floats, seconds: Floats, noise_m: float, hints: Hints) -> Matching:
        observations, centres = np.empty(len(lat_lon), OBSERVATION), np.empty_like(lat_lon)
        count = observe(lat_lon, seconds, noise_m, hints.gap_s, observations, centres)
        observations = observations[:count]
        radius_m, further_m = (
            max(LEAST_RADIUS_M, RADIUS_NOISES * noise_m),
            max(LEAST_FURTHER_M, FURTHER_NOISES * noise_m),
        )
        rules = np.array([SnapRule(radius_m, further_m)])
        if hints.rules is not None:
            own = hints.rules[observations["first_fix"]]
            rules = np.column_stack([np.maximum(own[:, :2], rules[:, :2]), own[:, 2:]])
        hypotheses, arcs = self._decode(observations, centres[:count], rules, noise_m)
        chain = np.empty(count, np.int32)
        first, most = follow_back(observations, hypotheses, chain)
        visits, fixes = np.empty(most, VISIT), np.empty(len(lat_lon), PLACED_FIX)
        addresses, found = (self._graph.address, self._efforts.address), (hypotheses, arcs, chain[first:])
        count, shown_m = place_fixes(*addresses, noise_m, lat_lon, observations, *found, visits, fixes)
        return Matching(visits[:count], fixes, shown_m)

    def _decode(
        self, observations: Observations, centres: Floats, rules: Floats, noise_m: float
    ) -> tuple[Hypotheses, Ints]:
        addresses = self._graph.address, self._efforts.address, self._workspace.value.address
        hypotheses = np.empty(8 * len(observations) + MOST_HYPOTHESES, HYPOTHESIS)
        arcs, done = np.empty(8 * len(hypotheses), np.int32), 0
        while done < len(observations):
            stop_if_cancelled()
            rows = slice(done, min(done + OBSERVATIONS_AT_ONCE, len(observations)))
            snaps = self._snapper.k_nearest(centres[rows], CANDIDATE_STREETS, rules[rows] if len(rules) > 1 else rules)
            done = advance(*addresses, noise_m, self._top_m_per_s, observations, done, snaps, hypotheses, arcs)
            if done < rows.stop:
                hypotheses, arcs = np.tile(hypotheses, 2), np.tile(arcs, 2)
        return hypotheses, arcs


_MATCHERS: WeakKeyDictionary[Router, Matcher] = WeakKeyDictionary()
