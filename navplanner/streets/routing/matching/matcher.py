"""Match a row of fixes to the streets of one router."""

from math import inf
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
from navplanner.support.arrays import Floats, Ints
from navplanner.support.threads import PerThread, stop_if_cancelled

GAP_S = 180.0
"""After this long without a fix, the way taken would be a guess."""
LEAST_NOISE_M, MOST_NOISE_M = 4.0, 40.0
"""A street is wider than its line, so even a perfect receiver is off by the least."""
FIXES_SAMPLED = 32
NOISE_PER_MEDIAN = 1.8
"""1.48 for a bell curve, and more because the nearest street is not always the right one."""
WORTH_ANOTHER_PASS = 1.3
CANDIDATE_STREETS = 16
LEAST_RADIUS_M, RADIUS_NOISES = 50.0, 5.0
LEAST_FURTHER_M, FURTHER_NOISES = 30.0, 3.5
OBSERVATIONS_AT_ONCE = 128
SAMPLE_RADIUS_M = np.array([2 * MOST_NOISE_M])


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

    def match(self, lat_lon: Floats, seconds: Floats, gap_s: float = GAP_S, within_m: Floats | None = None) -> Matching:
        """`seconds` are NaN where unknown. `within_m` is how far each fix may move, or inf to leave it to the noise."""
        noise_m = self._guess_noise_m(lat_lon)
        for _ in range(3):
            matching = self._match(lat_lon, seconds, noise_m, gap_s, within_m)
            # Among dense streets every fix is near one, and only the matched path shows how far off they are.
            if min(matching.noise_m, MOST_NOISE_M) < WORTH_ANOTHER_PASS * noise_m:
                break
            noise_m = min(matching.noise_m, MOST_NOISE_M)
        return matching

    def _guess_noise_m(self, lat_lon: Floats) -> float:
        sample = lat_lon[:: -(-len(lat_lon) // FIXES_SAMPLED)].copy()
        moved_m = sorted(
            filter(inf.__gt__, self._snapper.k_nearest(sample, 1, SAMPLE_RADIUS_M)["moved_m"][:, 0].tolist())
        )
        median_m = moved_m[len(moved_m) // 2] if moved_m else 0.0
        return min(max(NOISE_PER_MEDIAN * median_m, LEAST_NOISE_M), MOST_NOISE_M)

    def _match(
        self, lat_lon: Floats, seconds: Floats, noise_m: float, gap_s: float, within_m: Floats | None
    ) -> Matching:
        observations, centres = np.empty(len(lat_lon), OBSERVATION), np.empty_like(lat_lon)
        count = observe(lat_lon, seconds, noise_m, gap_s, observations, centres)
        observations, radius_m = observations[:count], np.full(count, max(LEAST_RADIUS_M, RADIUS_NOISES * noise_m))
        if within_m is not None:
            given_m = np.maximum.reduceat(within_m, observations["first_fix"])
            radius_m = np.where(given_m < inf, given_m, radius_m)
        hypotheses, arcs = self._decode(observations, centres[:count], radius_m, noise_m)
        chain = np.empty(count, np.int32)
        first, most = follow_back(observations, hypotheses, chain)
        visits, fixes = np.empty(most, VISIT), np.empty(len(lat_lon), PLACED_FIX)
        addresses, found = (self._graph.address, self._efforts.address), (hypotheses, arcs, chain[first:])
        count, shown_m = place_fixes(*addresses, noise_m, lat_lon, observations, *found, visits, fixes)
        return Matching(visits[:count], fixes, shown_m)

    def _decode(
        self, observations: Observations, centres: Floats, radius_m: Floats, noise_m: float
    ) -> tuple[Hypotheses, Ints]:
        addresses = self._graph.address, self._efforts.address, self._workspace.value.address
        hypotheses = np.empty(8 * len(observations) + MOST_HYPOTHESES, HYPOTHESIS)
        arcs, done = np.empty(8 * len(hypotheses), np.int32), 0
        further_m = max(LEAST_FURTHER_M, FURTHER_NOISES * noise_m)
        while done < len(observations):
            stop_if_cancelled()
            rows = slice(done, min(done + OBSERVATIONS_AT_ONCE, len(observations)))
            snaps = self._snapper.k_nearest(centres[rows], CANDIDATE_STREETS, radius_m[rows], further_m)
            done = advance(*addresses, noise_m, self._top_m_per_s, observations, done, snaps, hypotheses, arcs)
            if done < rows.stop:
                hypotheses, arcs = np.tile(hypotheses, 2), np.tile(arcs, 2)
        return hypotheses, arcs


_MATCHERS: WeakKeyDictionary[Router, Matcher] = WeakKeyDictionary()
