"""Stops, trips, alternatives, reach and closures."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import shapely

import navplanner as nav
from benchmarks.inspector.tours import least_tour_cost
from benchmarks.peers.osrm import visiting_order
from benchmarks.report import Check, Row, rows_for
from benchmarks.rows.routes import TRIPS, similar_lengths
from benchmarks.street_case import StreetCase
from benchmarks.timing import US, race

BANDS_MIN = (5, 10, 15)
LEAST_OVERLAP = 0.9
MOST_STRETCH, LEAST_ROUTES = 1.4, 2.2
SETS_BY_STOPS = {10: 20, 50: 20, 100: 10, 200: 5}
MOST_OF_OSRMS_TOUR, FEW_STOPS = 0.98, 10
"""On average, since OSRM's order of some sets is within 2% of the best. With few stops, it often is the best."""
MOST_OF_BEST_TOUR = 1.001
"""The target on a map where no order at all is 2% shorter than OSRM's."""
STOP_SNAP_M = 5000
"""OSRM snaps without limit, which rescues a stop on a one-way road that runs off the map."""
CLOSED_SHARE = 0.02
"""Of the random points, those nearest to the middle of the map."""


def _possible(plan: Callable[[Any], object], trips: list[Any]) -> list[Any]:
    possible = []
    for trip in trips:
        with suppress(nav.NoPath, nav.OffMap):
            plan(trip)
            possible.append(trip)
    return possible


def stops(case: StreetCase) -> Iterator[Row]:
    def through(trip: Any) -> nav.Route:
        return case.planner.route(trip[0], trip[-1], via=trip[1:-1], max_snap_m=STOP_SNAP_M)

    trips = case.trips(100, stops=7)
    possible = _possible(through, trips)
    result = race({US: through, "OSRM": case.osrm.route}, possible)
    similar = similar_lengths(result)
    check = Check(f"{len(possible)} of {len(trips)} found; {similar.text}", similar.passed and possible == trips)
    return rows_for("Route through 5 stops", result.seconds, check)


def trip(case: StreetCase) -> Iterator[Row]:
    for size, count in SETS_BY_STOPS.items():
        questions = case.trips(count, stops=size)
        result = race({US: partial(case.planner.trip, max_snap_m=STOP_SNAP_M), "OSRM": case.osrm.trip}, questions)
        matrices = [case.planner.matrix(points).duration_s for points in questions]
        ours = _tour_costs(matrices, [list(trip.order) for trip in result.answers[US]])
        osrms = _tour_costs(matrices, list(map(visiting_order, result.answers["OSRM"])))
        yield from rows_for(f"Round trip of {size} stops", result.seconds, _short_tours(matrices, ours, osrms))


def _tour_costs(matrices: list[np.ndarray], orders: list[list[int]]) -> np.ndarray:
    return np.array([seconds[order, np.roll(order, -1)].sum() for seconds, order in zip(matrices, orders, strict=True)])


def _short_tours(matrices: list[np.ndarray], ours: np.ndarray, osrms: np.ndarray) -> Check:
    ratios, target = ours / osrms, MOST_OF_OSRMS_TOUR if len(matrices[0]) > FEW_STOPS else 1
    text = f"{ratios.mean():.3f} of OSRM's time on the road; {min(ratios):.3f} to {max(ratios):.3f} in {len(ours)} sets"
    if ratios.mean() <= target:
        return Check(text)
    best = np.array(list(map(least_tour_cost, matrices)))
    least, excess = np.mean(best / osrms), np.mean(ours / best)
    text += f"; the proven best is {least:.4f}, and ours {excess:.4f} of that"
    return Check(text, bool(least > target and excess <= MOST_OF_BEST_TOUR))


def alternatives(case: StreetCase) -> Iterator[Row]:
    planner, osrm = case.planner, case.osrm
    contenders = {
        US: lambda trip: planner.alternatives(*trip),
        "OSRM": lambda trip: osrm.route(trip, number_of_alternatives=2),
    }
    result = race(contenders, case.trips(100))
    ours = np.mean(list(map(len, result.answers[US])))
    theirs = np.mean([len(reply["routes"]) for reply in result.answers["OSRM"]])
    stretch = max(route.cost / routes[0].cost for routes in result.answers[US] for route in routes)
    text = f"{ours:.2f} routes a trip, OSRM {theirs:.2f}; at most {stretch:.2f} of the best cost"
    return rows_for("Alternatives", result.seconds, Check(text, bool(stretch <= MOST_STRETCH and ours >= LEAST_ROUTES)))


def reach(case: StreetCase) -> Iterator[Row]:
    planner, valhalla, origins = case.planner, case.valhalla, case.points[:10]
    contenders = {
        US: lambda origin: planner.reach(origin, BANDS_MIN).polygons,
        "Valhalla": lambda origin: valhalla.reach(origin, BANDS_MIN),
    }
    result = race(contenders, origins)
    # A walker reaches few of the map's random points, so the overlap is taken over all the origins together.
    lat, lon = np.transpose(case.points)
    inside = np.array([shapely.contains_xy(bands[1], lon, lat) for bands in result.answers[US]])
    within = planner.matrix(origins, case.points).duration_s <= 60 * BANDS_MIN[1]
    overlap = (inside & within).sum() / (inside | within).sum()
    check = Check(f"IoU {overlap:.3f} with the matrix at {BANDS_MIN[1]} min", overlap >= LEAST_OVERLAP)
    return rows_for("Reach, 3 bands", result.seconds, check)


def closure(case: StreetCase) -> Iterator[Row]:
    lon_lat = np.fliplr(case.points)
    middle = np.median(lon_lat, axis=0)
    area = shapely.Point(middle).buffer(np.quantile(np.hypot(*(lon_lat - middle).T), CLOSED_SHARE))
    closed = case.planner.avoiding(areas=[area])
    trips = _possible(lambda trip: closed.route(*trip), case.trips(TRIPS))

    def crossing(routes: Any) -> int:
        return sum(area.intersects(shapely.geometry.shape(route)) for route in routes)

    preparing = "our preparation, in process"
    contenders = {
        US: lambda trip: case.planner.avoiding(areas=[area]).route(*trip),
        preparing: lambda trip: nav.Planner.open(case.file, case.mode, cache=False).route(*trip),
    }
    seconds = race(contenders, trips[:1]).seconds
    share = Check(f"{seconds[US] / seconds[preparing]:.1%} of preparation")
    yield from rows_for("Close an area, to the first route", seconds, share)

    result = race({US: lambda trip: closed.route(*trip), "OSRM, nothing closed": case.osrm.route}, trips)
    before, after = crossing(case.planner.route(*trip) for trip in trips), crossing(result.answers[US])
    check = Check(f"{after} of {len(trips)} routes cross the area, {before} when open", after == 0)
    yield from rows_for("Route under a closure", result.seconds, check)
