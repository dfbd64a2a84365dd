"""Many questions at once, against pandarm. Every answer starts from coordinates, so snapping is included."""

import tracemalloc
import warnings
from collections.abc import Iterator

import numpy as np
import shapely

from benchmarks.maps import street_points
from benchmarks.report import Check, Row, median_ratio, rows_for, same_costs
from benchmarks.street_case import StreetCase
from benchmarks.timing import US, race

ROWS, FACILITIES, CHECKED = 50_000, 300, 300
MANY_PAIRS = 1_000_000


def pairs(case: StreetCase) -> Iterator[Row]:
    """We give durations, distances and how far each point moved. pandarm gives durations."""
    planner, peer = case.planner, case.pandarm
    ends = street_points(case.file, ROWS, seed=1), street_points(case.file, ROWS, seed=2)
    with warnings.catch_warnings(action="ignore"):  # pandarm lists the pairs that have no route
        result = race(
            {US: lambda _: planner.routes(*ends, errors="coerce"), "pandarm": lambda _: peer.pairs(*ends)}, [0]
        )
    (ours,), (theirs,) = result.answers.values()
    rows = np.flatnonzero(np.isfinite(ours.duration_s))[:CHECKED]
    exact = same_costs(ours.cost[rows], [ours[row].cost for row in rows])

    many = street_points(case.file, MANY_PAIRS, seed=3)
    tracemalloc.start()
    kept = planner.routes(many, many[::-1], errors="coerce")
    kept_mb, peak_mb = (size / 1e6 for size in tracemalloc.get_traced_memory())
    tracemalloc.stop()
    memory = f"{len(kept):,} pairs keep {kept_mb:.0f} MB and peak at {peak_mb:.0f} MB"
    text = f"median time {median_ratio(ours.duration_s, theirs):.2f} of pandarm's; {exact.text} the routes'; {memory}"
    return rows_for(f"{ROWS:,} pairs", result.seconds, Check(text, exact.passed))


def nearest(case: StreetCase) -> Iterator[Row]:
    """pandarm is told the least limit within which 99% of the homes have their answers. We need none."""
    planner, peer = case.planner, case.pandarm
    homes, facilities = street_points(case.file, ROWS, seed=1), street_points(case.file, FACILITIES, seed=4)
    table = planner.matrix(homes[:CHECKED], facilities, errors="coerce").cost
    for k in (1, 5):
        seconds = planner.nearest(homes, facilities, k, errors="coerce").duration_s[:, -1]
        limit = float(np.quantile(seconds[np.isfinite(seconds)], 0.99))
        contenders = {
            US: lambda k: planner.nearest(homes, facilities, k, errors="coerce"),
            "pandarm": lambda k, limit=limit: peer.nearest(homes, facilities, k, limit),
        }
        result = race(contenders, [k])
        (ours,), (theirs,) = result.answers.values()
        exact = same_costs(ours.cost[:CHECKED], np.sort(table)[:, :k])
        text = f"median time {median_ratio(ours.duration_s, theirs):.2f} of pandarm's; {exact.text} the matrix's"
        yield from rows_for(f"Nearest {k} of {FACILITIES} from {ROWS:,}", result.seconds, Check(text, exact.passed))


def costs(case: StreetCase) -> Iterator[Row]:
    planner, trip = case.planner, case.points[:2]
    length = planner.streets()["length"]
    noise = length * np.random.default_rng(0).uniform(1, 3, len(length))
    area = shapely.Point(case.points[2][::-1]).buffer(0.001)
    contenders = {
        US: lambda _: planner.with_costs(noise).route(*trip),
        "our closure": lambda _: planner.avoiding(areas=[area]).route(*trip),
    }
    result = race(contenders, [0])
    exact = same_costs(result.answers[US][0].cost, planner.with_costs(noise).route(*trip, algorithm="dijkstra").cost)
    return rows_for("New costs, to the first route", result.seconds, Check(f"{exact.text} Dijkstra's", exact.passed))
