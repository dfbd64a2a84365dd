"""Map matching against OSRM and fastmm, on made-up tracks. OSRM is told the noise, and we are not."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice

import numpy as np

from benchmarks.made_up_tracks import MadeUpTrack, make_track, metres_along, wrong_m
from benchmarks.maps import work_folder
from benchmarks.peers.fastmm import Fastmm
from benchmarks.peers.osrm import line_of, matched_lines
from benchmarks.report import Check, Row, rows_for
from benchmarks.street_case import StreetCase
from benchmarks.timing import US, race
from navplanner.support.arrays import Floats

SETTINGS = (1, 5), (15, 8), (60, 15)
"""Seconds between fixes, and metres of noise."""
ROUTES = 200
TRACKS = {1: 50, 15: 200, 60: 1000}
"""By interval. With a fix a minute, the error on 200 tracks moves by a point or two with the draw of the noise."""
SHORTEST_S, LONGEST_S = 180, 1200


def known_routes(case: StreetCase) -> list[tuple[Floats, float]]:
    """Lines and their seconds. Half are ours and half OSRM's, since a matcher favours the routes that it would plan."""
    routes: list[tuple[Floats, float]] = []
    for trip in case.trips(2 * ROUTES):
        if len(routes) % 2:
            theirs = case.osrm.route(trip)["routes"][0]
            line, seconds = line_of(theirs), theirs["duration"]
        else:
            line, seconds = (ours := case.planner.route(*trip)).coordinates, ours.duration_s
        along_m = metres_along(line)
        if seconds >= SHORTEST_S:
            kept = along_m <= along_m[-1] * LONGEST_S / seconds
            routes.append((line[kept], seconds * along_m[kept][-1] / along_m[-1]))
    return routes[:ROUTES]


def made_up(routes: Sequence[tuple[Floats, float]], every_s: int, noise_m: float) -> list[MadeUpTrack]:
    random = np.random.default_rng(every_s)
    return [make_track(*route, every_s, noise_m, random) for route in routes]


def error(tracks: Sequence[MadeUpTrack], lines: Sequence[Sequence[Floats]]) -> float:
    truths = [track.truth for track in tracks]
    return sum(map(wrong_m, truths, lines)) / sum(metres_along(truth)[-1] for truth in truths)


def match(case: StreetCase) -> Iterator[Row]:
    """Times are for one fix. Ours include each route's line."""
    routes = known_routes(case)
    for every_s, noise_m in SETTINGS:
        tracks = made_up(list(islice(cycle(routes), TRACKS[every_s])), every_s, noise_m)
        yield from _against_osrm(case, tracks, every_s, noise_m)
    if case.mode == "car":
        yield from _against_fastmm(case, made_up(routes, *SETTINGS[1]))


def _our_lines(case: StreetCase, fixes: Floats) -> list[Floats]:
    return [route.coordinates for route in case.planner.match(fixes).routes]


def _per_fix(seconds: dict[str, float], fixes: float) -> dict[str, float]:
    return {name: each / fixes for name, each in seconds.items()}


def _against_osrm(case: StreetCase, tracks: Sequence[MadeUpTrack], every_s: int, noise_m: float) -> Iterator[Row]:
    fixes = [track.fixes for track in tracks]
    result = race({US: partial(_our_lines, case), "OSRM": partial(case.osrm.match, noise_m=noise_m)}, fixes)
    ours, theirs = error(tracks, result.answers[US]), error(tracks, list(map(matched_lines, result.answers["OSRM"])))
    check = Check(f"{ours:.2%} missed or added, OSRM {theirs:.2%}", ours <= theirs)
    seconds = _per_fix(result.seconds, np.mean(list(map(len, fixes))))
    return rows_for(f"Match a fix: every {every_s} s, {noise_m} m of noise", seconds, check)


def _against_fastmm(case: StreetCase, tracks: Sequence[MadeUpTrack]) -> Iterator[Row]:
    """Its tracks are projected beforehand, and its results stay C++ objects."""
    peer, fixes = Fastmm(case.planner, work_folder(case.file) / "fastmm"), [track.fixes for track in tracks]
    trajectories, count = list(map(peer.trajectory, fixes)), sum(map(len, fixes))
    singly = {US: lambda at: _our_lines(case, fixes[at]), "fastmm": lambda at: peer.match(trajectories[at])}
    result = race(singly, range(len(tracks)))
    ours, theirs = error(tracks, result.answers[US]), error(tracks, list(map(peer.lines, result.answers["fastmm"])))
    check = Check(f"{ours:.2%} missed or added, fastmm {theirs:.2%}", ours <= theirs)
    yield from rows_for("Match a fix: every 15 s", _per_fix(result.seconds, count / len(tracks)), check)
    together = {US: lambda _: case.planner.match(fixes).routes, "fastmm": lambda _: peer.match_many(trajectories)}
    yield from rows_for("The same on all cores", _per_fix(race(together, [None]).seconds, count), check)
