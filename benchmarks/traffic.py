"""Learnt times against real trips: python -m benchmarks.traffic DATA, where DATA holds maps/ and tracks/."""

import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np

import navplanner as nav
from navplanner.support.arrays import Floats
from navplanner.support.geodesy import haversine_m

FOLDS, DRAWS = 5, 5
LEAST_S, LEAST_APART_M, MOST_DETOUR = 120, 500, 2
WAITING_WITHIN_M = 50
HOURS_LEARNT = {"night": range(7), "rush": range(7, 10), "late morning": range(10, 13)}


class Trip(NamedTuple):
    track: int
    ends: Floats
    depart: datetime
    duration_s: float


def trips_to_score(
    planner: nav.Planner, tracks: Sequence[nav.Track], waiting_m: float = WAITING_WITHIN_M
) -> list[Trip]:
    """Those from A to B, from the last fix of the wait at the start to the first of that at the end."""
    trips = []
    for number, track in enumerate(tracks):
        points, seconds = track.lat_lon, track.seconds
        from_start, from_end = (haversine_m(*points[end], *points.T) for end in (0, -1))
        if LEAST_APART_M < from_start[-1] > haversine_m(*points[:-1].T, *points[1:].T).sum() / MOST_DETOUR:
            left = seconds[np.flatnonzero(from_start > waiting_m)[0] - 1]
            duration_s = seconds[np.flatnonzero(from_end > waiting_m)[-1] + 1] - left
            with suppress(nav.OffMap, nav.NoPath):
                if duration_s >= LEAST_S and planner.route(points[0], points[-1]):
                    depart = datetime.fromtimestamp(left, planner.scenario.time_zone)
                    trips.append(Trip(number, points[[0, -1]], depart, duration_s))
    return trips


def errors(planner: nav.Planner, trips: Iterable[Trip]) -> Floats:
    return np.array([planner.route(*trip.ends, depart=trip.depart).duration_s / trip.duration_s - 1 for trip in trips])


def learnt(planner: nav.Planner, tracks: Sequence[nav.Track]) -> nav.Planner:
    """Through the saved file."""
    with tempfile.TemporaryDirectory() as folder:
        nav.save(planner.learn_traffic(tracks, progress=False), Path(folder, "traffic.csv"))
        return planner.with_traffic(Path(folder, "traffic.csv"))


def cross_validate(planner: nav.Planner, tracks: Sequence[nav.Track]) -> None:
    fold = np.random.default_rng(0).permutation(len(tracks)) % FOLDS
    models = [learnt(planner, [tracks[at] for at in np.flatnonzero(fold != each)]) for each in range(FOLDS)]
    for waiting_m in (WAITING_WITHIN_M, 25, 100):
        trips = trips_to_score(planner, tracks, waiting_m)
        off = np.concatenate([errors(models[fold[trip.track]], [trip]) for trip in trips])
        odd = abs(off[[trip.track % 2 == 1 for trip in trips]])
        print(
            f"{len(trips)} trips, waits within {waiting_m} m: off by {abs(off).mean():.1%} ± "
            f"{abs(off).std() / len(off) ** 0.5:.1%} (every second track {odd.mean():.1%}), median "
            f"{np.median(abs(off)):.1%}, bias {np.median(off):+.1%}; free flow {abs(errors(planner, trips)).mean():.1%}"
        )


def with_few_tracks(planner: nav.Planner, tracks: Sequence[nav.Track], trips: Sequence[Trip]) -> None:
    for count in (5, 20, 100):
        means = []
        for seed in range(DRAWS):
            chosen = np.random.default_rng(seed).choice(len(tracks), count, replace=False)
            model = learnt(planner, [tracks[at] for at in chosen])
            means.append(abs(errors(model, (trip for trip in trips if trip.track not in chosen))).mean())
        print(f"From {count} tracks: off by {np.mean(means):.1%}, and {max(means):.1%} in the worst of {DRAWS} draws")


def with_hours_left_out(planner: nav.Planner, tracks: Sequence[nav.Track], trips: Sequence[Trip]) -> None:
    zone = planner.scenario.time_zone
    spans = [{datetime.fromtimestamp(at, zone).hour for at in track.seconds[[0, -1]]} for track in tracks]
    for name, hours in HOURS_LEARNT.items():
        model = learnt(planner, [track for track, span in zip(tracks, spans, strict=True) if span <= set(hours)])
        print(f"From the {name} alone, against free flow:")
        unseen = {f"{hour}:00": [hour] for hour in sorted({trip.depart.hour for trip in trips} - set(hours))}
        for label, some in (unseen | {other: HOURS_LEARNT[other] for other in HOURS_LEARNT if other != name}).items():
            chosen = [trip for trip in trips if trip.depart.hour in some]
            ours, free = (abs(errors(each, chosen)).mean() for each in (model, planner))
            print(f"  {label:>12} {len(chosen):4} trips {ours:6.1%} {free:6.1%}{'  worse' * bool(ours > free)}")


def time_learning(planner: nav.Planner, tracks: Sequence[nav.Track]) -> None:
    started = time.process_time()
    traffic = planner.learn_traffic(tracks, progress=False)
    print(f"{traffic}\nThat took {time.process_time() - started:.1f} s of CPU.")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    porto, taxis = nav.Planner.open(data / "maps/porto.osm.pbf"), nav.read_tracks(data / "tracks/porto-taxis.csv")
    cross_validate(porto, taxis)
    time_learning(porto, taxis)
    with_hours_left_out(porto, taxis, scored := trips_to_score(porto, taxis))
    with_few_tracks(porto, taxis, scored)
