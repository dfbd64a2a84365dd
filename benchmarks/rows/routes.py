"""Routes and matrices against OSRM. Every answer starts from coordinates, so snapping is included."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import numpy as np

import navplanner as nav
from benchmarks.peers.osrm import durations
from benchmarks.report import Check, Row, median_ratio, rows_for, same_costs
from benchmarks.street_case import StreetCase
from benchmarks.timing import US, Result, race

TRIPS = 500
CHECKED_BY_DIJKSTRA, CHECKED_WITH_A_CLOCK = 20, 200
LENGTH_TOLERANCE = 0.15
"""The engines have their own profiles, so their routes differ a little."""


def similar_lengths(result: Result) -> Check:
    ours = [route.distance_m for route in result.answers[US]]
    ratio = median_ratio(ours, [reply["routes"][0]["distance"] for reply in result.answers["OSRM"]])
    return Check(f"median length {ratio:.3f} of OSRM's", abs(ratio - 1) < LENGTH_TOLERANCE)


def route(case: StreetCase) -> Iterator[Row]:
    """`Planner.route` has made `coordinates` by the time it returns."""
    planner, trips = case.planner, case.trips(TRIPS)
    result = race({US: lambda trip: planner.route(*trip), "OSRM": case.osrm.route}, trips)
    exact = same_costs(
        [route.cost for route in result.answers[US][:CHECKED_BY_DIJKSTRA]],
        [planner.route(*trip, algorithm="dijkstra").cost for trip in trips[:CHECKED_BY_DIJKSTRA]],
        tolerance=1e-6,
    )
    similar = similar_lengths(result)
    check = Check(f"{similar.text}; {exact.text} Dijkstra's", similar.passed and exact.passed)
    return rows_for("Route, to full geometry", result.seconds, check)


def directions(case: StreetCase) -> Iterator[Row]:
    """OSRM gives maneuvers without words. We give a sentence for each, and read it."""
    planner, osrm = case.planner, case.osrm

    def instructions(trip: Any) -> list[str]:
        return [step.instruction for step in planner.route(*trip).steps]

    result = race({US: instructions, "OSRM": lambda trip: osrm.route(trip, steps=True)}, case.trips(TRIPS))
    ours = np.mean(list(map(len, result.answers[US])))
    theirs = np.mean([len(reply["routes"][0]["legs"][0]["steps"]) for reply in result.answers["OSRM"]])
    check = Check(f"{ours:.1f} steps a route, OSRM {theirs:.1f}", all(map(all, result.answers[US])))
    return rows_for("Route with directions", result.seconds, check)


def matrix(case: StreetCase) -> Iterator[Row]:
    planner = case.planner
    for size, count in ((1000, 1), (100, 5)):
        questions = case.trips(count, stops=size)
        result = race({US: lambda points: planner.matrix(points).duration_s, "OSRM": case.osrm.table}, questions)
        points, ours = questions[0], result.answers[US][0]
        routes = [planner.route(*pair).duration_s for pair in zip(points, points[::-1], strict=True)]
        exact = same_costs(np.fliplr(ours).diagonal(), routes, tolerance=1e-5)
        ratio = median_ratio(ours, durations(result.answers["OSRM"][0]))
        check = Check(f"median time {ratio:.3f} of OSRM's; {exact.text} the routes'", exact.passed)
        yield from rows_for(f"{size}×{size} durations", result.seconds, check)


def departing(case: StreetCase) -> Iterator[Row]:
    """Under traffic learnt from the tracks in the folder beside the map's. OSRM has neither a clock nor traffic."""
    tracks = sorted((case.file.parents[1] / "tracks").glob(f"{case.file.name.partition('.')[0]}*"))
    if not tracks or case.mode != "car":
        return
    planner = case.planner.with_traffic(case.planner.learn_traffic(nav.read_tracks(tracks[0])))
    monday, minutes = datetime(2027, 3, 1), np.random.default_rng(0).integers(7 * 24 * 60, size=TRIPS).tolist()
    departures = {"08:30": [monday + timedelta(hours=8.5)] * TRIPS}
    departures["any time of the week"] = [monday + timedelta(minutes=minute) for minute in minutes]
    for when, moments in departures.items():
        questions = list(zip(case.trips(TRIPS), moments, strict=True))
        contenders = {
            US: lambda asked: planner.route(*asked[0], depart=asked[1]),
            "OSRM": lambda asked: case.osrm.route(asked[0]),
        }
        result = race(contenders, questions)
        exact = same_costs(
            [route.cost for route in result.answers[US][:CHECKED_WITH_A_CLOCK]],
            [
                planner.route(*trip, algorithm="dijkstra", depart=at).cost
                for trip, at in questions[:CHECKED_WITH_A_CLOCK]
            ],
            tolerance=1e-3,
        )
        check = Check(f"{exact.text} Dijkstra's, to 0.1%", exact.passed)
        yield from rows_for(f"Route under traffic, at {when}", result.seconds, check)
