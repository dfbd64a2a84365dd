"""Learn traffic from tracks: match them, fit to some while holding out the others, and then fit to all."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.inputs.tracks.reading import one_or_many_tracks
from navplanner.streets.inputs.tracks.track import Track
from navplanner.streets.queries.match.many import match_tracks, refuse_if_swapped
from navplanner.streets.queries.match.result import Match
from navplanner.streets.routing.matching.placing import OFF_MAP
from navplanner.streets.scenario import Scenario
from navplanner.streets.traffic.laying import lay
from navplanner.streets.traffic.learning.estimate import FITS, estimate
from navplanner.streets.traffic.learning.passages import JUMPS, PASSAGE, FreeFlow, Passages, time_passages
from navplanner.streets.traffic.learning.report import LearntTraffic, Report, left_out_lines, relative_errors
from navplanner.streets.traffic.sites import Sites
from navplanner.support.arrays import Floats
from navplanner.support.local_time import LAST_YEAR
from navplanner.support.progress import Progress, Tally

MAX_FIXES = 50_000_000
TRACKS_AT_A_TIME = 500
FOLDS, ENOUGH_HELD_OUT = 5, 2000
SHARE_OF_MATCHING = 0.6
EARLIEST_S, LATEST_S = (datetime(year, 1, 1, tzinfo=UTC).timestamp() for year in (1990, LAST_YEAR))
"""An earlier time counts from the start of its track, or comes from a clock that was never set."""
OTHER_MODE_FACTOR, SLOWEST_TRAFFIC_FACTOR = 3.0, 8.0
"""A whole track that is so much faster or slower than free flow was made in another mode."""
NO_TIMES, NO_DATE, OFF_STREETS, NO_TRAVEL, OTHER_MODE = (
    "with no times", "with no real date", "off this map's streets", "with under 100 m of timed travel",
    "too fast or too slow for this mode",
)  # fmt: skip


def learn_traffic(scenario: Scenario, given: Any, progress: Progress | None) -> LearntTraffic:
    """The user's closures and speeds are today's, so the tracks are matched to the map as it is."""
    scenario, tracks = Scenario(scenario.prepared), one_or_many_tracks(given)
    tracks = [tracks] if isinstance(tracks, Track) else tracks
    if (fix_count := sum(map(len, tracks))) > MAX_FIXES:
        raise BadInput(f"The tracks have {fix_count:,} fixes. The limit for learning is {MAX_FIXES:,}.")
    timing, tally = _Timing(scenario), Tally(progress, 1)
    for start in range(0, len(tracks), TRACKS_AT_A_TIME):
        timing.add(some := tracks[start : start + TRACKS_AT_A_TIME])
        tally.add(SHARE_OF_MATCHING * sum(map(len, some)) / fix_count)
    passages, count = timing.finish(), timing.track_count
    for line in left_out_lines(timing.tracks_left_out):
        logging.getLogger("navplanner").warning("%s", line)

    network, profile, sites = scenario.network, scenario.profile, Sites(scenario.network)
    fold = (np.random.default_rng(0).permutation(count) % FOLDS)[passages["track"]]
    folds = min(FOLDS, count, -(-FOLDS * ENOUGH_HELD_OUT // count)) if count > 1 else 0

    def after_fit() -> None:
        tally.add((1 - SHARE_OF_MATCHING) / FITS / (folds + 1))

    errors = np.empty((0, 2))
    for held_out in range(folds):
        congestion, _ = lay(estimate(sites, profile, passages[fold != held_out], after_fit), network, profile)
        errors = np.concatenate([errors, relative_errors(congestion, passages[fold == held_out])])
    error, free_flow_error = errors.mean(axis=0).tolist() if folds else (None, None)
    report = Report(
        tracks_used=count,
        used_s=float(passages["seconds"].sum(dtype=float)),
        hours_seen=int(np.count_nonzero(np.bincount(passages["hour"]))),
        tracks_left_out=dict(timing.tracks_left_out),
        left_out_s={reason: float(seconds) for reason, seconds in timing.left_out_s.most_common() if seconds >= 1},
        tracks_held_out=len(errors),
        error=error,
        free_flow_error=free_flow_error,
    )
    return LearntTraffic(estimate(sites, profile, passages, after_fit), report)


class _Timing:
    """It keeps the passages of tracks, which take far less memory than their matches."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._local_time = scenario, scenario.prepared.local_time
        self._free_flow = FreeFlow(scenario.through_weights().segment_s, scenario.network.turns.seconds)
        self._batches: list[Passages] = []
        self._off_streets: list[Match] = []
        self.track_count = 0
        self.tracks_left_out: dict[str, list[Any]] = defaultdict(list)
        self.left_out_s = Counter[str]()

    def add(self, tracks: Sequence[Track]) -> None:
        timed = filter(None, map(self._timed, match_tracks(self._scenario, list(filter(self._is_dated, tracks)))))
        passages, began_s = map(np.concatenate, zip((np.empty(0, PASSAGE), np.empty(0)), *timed, strict=True))
        passages["hour"] = self._local_time.hours_of_week(began_s)
        self._batches.append(passages)

    def finish(self) -> Passages:
        if self.track_count:
            batches, self._batches = self._batches, []
            return np.concatenate(batches)
        if self._off_streets:
            refuse_if_swapped(self._scenario, self._off_streets)
        problem = f"There is no track to learn {self._scenario.profile.name} traffic from."
        raise BadInput(" ".join([problem, *left_out_lines(self.tracks_left_out)]))

    def _is_dated(self, track: Track) -> bool:
        seconds = track.seconds[~np.isnan(track.seconds)]
        if len(seconds) and seconds.min() > EARLIEST_S and seconds.max() < LATEST_S:
            return True
        self.tracks_left_out[NO_DATE if len(seconds) else NO_TIMES].append(track.id)
        return False

    def _timed(self, match: Match) -> tuple[Passages, Floats] | None:
        unix_s, left_out_s = match.track.unix_seconds(self._local_time.zone), Counter[str]()
        passages, began_s = time_passages(match.visits, match.fixes, unix_s, self._free_flow, left_out_s)
        free_s = passages["run_s"].sum()
        if not len(passages) and (match.fixes["status"] == OFF_MAP).mean() > 0.5:
            reason, self._off_streets = OFF_STREETS, [match]
        elif not len(passages):
            reason = OTHER_MODE if left_out_s[JUMPS] > left_out_s.total() / 2 else NO_TRAVEL
        elif not free_s / OTHER_MODE_FACTOR < passages["seconds"].sum() < free_s * SLOWEST_TRAFFIC_FACTOR:
            reason = OTHER_MODE
        else:
            passages["track"], self.track_count = self.track_count, self.track_count + 1
            self.left_out_s.update(left_out_s)
            return passages, began_s
        self.tracks_left_out[reason].append(match.track.id)
        return None
