"""A route that visits many stops in the best order."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from os import PathLike
from typing import Any

import numpy as np

from navplanner.errors import BadInput, choose
from navplanner.streets.departure import Departures
from navplanner.streets.inputs.deliveries import titles_for_a_fleet
from navplanner.streets.inputs.given_columns import GivenColumns, given_columns
from navplanner.streets.inputs.points import point_table
from navplanner.streets.inputs.requests import Requests, refuse_bad_rows
from navplanner.streets.inputs.waypoints import Waypoint
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.queries.features import collection, stop_feature
from navplanner.streets.queries.frames import row_frame
from navplanner.streets.queries.no_route import no_route
from navplanner.streets.queries.route import Route
from navplanner.streets.queries.timed_route import find_timed_route
from navplanner.streets.queries.trips.driven_order import DrivenOrder, driven_order
from navplanner.streets.queries.trips.driving import drive
from navplanner.streets.queries.trips.sides import Sides, measure_sides
from navplanner.streets.queries.trips.unreachable import culprits, hopeless_legs, unreachable
from navplanner.streets.routing.legs import NoLeg, stop_role
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import Snap, SnapRule
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats

MAX_TRIP_STOPS = 1000
FOR_A_FLEET = (
    "A trip does not heed %s. For time windows, service times and loads, use `navplanner fleet` "
    "(in Python, planner.fleet)."
)
FIXED_ENDS = {"both": (True, True), "first": (True, False), "last": (False, True)}


@dataclass(frozen=True, eq=False, repr=False)
class Trip:
    """Stops in their best order, and the route through them."""

    result_kind = "trip"
    order: tuple[int, ...]
    """Positions in the list that was given, in the order of visit. A round trip does not repeat the first."""
    route: Route
    round_trip: bool
    requests: Requests
    columns: GivenColumns = ()
    """Those that came with the stops, as (title, cells)."""

    def __repr__(self) -> str:
        return f"Trip({len(self.order)} stops, {self.distance_m / 1000:.2f} km, {self.duration_s / 60:.1f} min)"

    @property
    def stops(self) -> tuple[Waypoint, ...]:
        """In the order of visit."""
        return self.route.waypoints[: len(self.order)]

    @property
    def distance_m(self) -> float:
        return self.route.distance_m

    @property
    def duration_s(self) -> float:
        return self.route.duration_s

    @property
    def ascent_m(self) -> float | None:
        return self.route.ascent_m

    @property
    def descent_m(self) -> float | None:
        return self.route.descent_m

    @property
    def scenario(self) -> Scenario:
        return self.route.scenario

    @property
    def depart(self) -> datetime | None:
        return self.route.depart

    @property
    def arrive(self) -> datetime | None:
        """At its end. Each of `route.legs` has its own."""
        return self.route.arrive

    def driven(self, departures: Departures, moment: datetime, continue_straight: bool) -> "Trip":
        """In the same order, with each leg planned for the time at which it starts."""
        requests, snaps = self.route.requests, self.route.snaps
        if not departures.varies:
            return self
        route = find_timed_route(departures, moment, requests, continue_straight=continue_straight, snaps=snaps)
        return replace(self, route=route.numbered(self.route.stop_numbers))

    def to_frame(self) -> Any:
        """A GeoDataFrame of the stops as visited, under their index. Distance and time count from the start."""
        legs, rows = self.route.parts[: len(self.order) - 1], np.array(self.order)
        columns = {
            "stop": np.array(self.route.stop_numbers[: len(rows)]),
            "name": [stop.label for stop in self.stops],
            "duration_s": np.cumsum([0.0, *(leg.duration_s for leg in legs)]),
            "distance_m": np.cumsum([0.0, *(leg.distance_m for leg in legs)]),
            "moved_m": [stop.moved_m for stop in self.stops],
        }
        if self.depart:
            columns["arrive"] = [self.depart, *(leg.arrive for leg in self.route.legs[: len(legs)])]
        return row_frame(self.requests, columns, rows)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        stops = (stop_feature(stop, number=number) for number, stop in enumerate(self.stops, 1))
        return collection([self.route.__geo_interface__, *stops])


def plan_trip(
    scenario: Scenario, stops: Any, rule: SnapRule, round_trip: bool, fixed: str, continue_straight: bool
) -> Trip:
    """The points are snapped first, so that the order is chosen for the very route that is driven."""
    fixes_first, fixes_last = choose("choice of fixed ends", fixed, FIXED_ENDS)
    if round_trip and fixed != "both":
        raise BadInput("A round trip starts and ends at its first stop. Use `fixed` with round_trip=False.")
    table = point_table(stops := checked_stops(stops))
    columns, requests = given_columns(stops, table), Requests(scenario.locator, table, rule, "Stop")
    if titles := titles_for_a_fleet(columns):
        logging.getLogger("navplanner").warning(FOR_A_FLEET, ", ".join(f'"{title}"' for title in titles))
    router, count = scenario.router, len(requests)
    # Positions in `stops`. A free end borrows a stop, and its legs are made to cost nothing.
    visits = [0, *range(fixes_first, count - (fixes_last and not round_trip)), 0 if round_trip else count - 1]

    role = stop_role(continue_straight)
    first = ORIGIN if fixes_first and not round_trip else role
    last = DESTINATION if fixes_last and not round_trip else role
    found = requests.candidates(scenario.locator, (first, role, last))
    refuse_bad_rows(requests)

    def sides_of(router: Router, snaps: Sequence[Snap], visits: Sequence[int]) -> tuple[Sides, Floats]:
        sides = measure_sides(router, [snaps[stop] for stop in visits], continue_straight)
        for table in (sides.cost, sides.value):
            table[0] = table[0] if fixes_first else 0
            table[:, -1] = table[:, -1] if fixes_last else 0
        return sides, sides.by_stop()

    def order_without_moving() -> DrivenOrder | None:
        """On the map as it is, if one can be driven. A table of just the stops that would move mostly rules it out."""
        moved = [visits[0], *(stop for stop in visits[1:-1] if snaps[stop] != nearest[stop]), visits[-1]]
        for some in (moved, visits):
            sides, by_stop = sides_of(router.unclosed, nearest, some)
            if hopeless_legs(by_stop).any():
                return None
        # Every leg may be possible, and yet the only side that leads to a stop lead nowhere from it.
        positions, chosen_sides = driven_order(sides, by_stop)
        return None if chosen_sides is None else (positions, chosen_sides)

    def best_order() -> DrivenOrder:
        sides, by_stop = sides_of(router, snaps, visits)
        if hopeless_legs(by_stop).any():
            blamed = list(culprits(router, snaps, by_stop, visits))
            raise unreachable(scenario, requests, snaps, blamed, continue_straight)
        return driven_order(sides, by_stop)

    snaps, nearest = found.connected() or found.best_connected(), found.nearest()
    unmoved = order_without_moving() if snaps != nearest else None
    snaps = nearest if unmoved else snaps
    positions, chosen_sides = unmoved if unmoved and router.unclosed is router else best_order()
    order = [visits[position] for position in positions][not fixes_first : None if fixes_last else -1]
    visited, snaps = [requests[stop] for stop in order], [snaps[stop] for stop in order]
    try:
        # The sides of a stop are not quite those of an end, so a free end leaves them open.
        legs = drive(router, snaps, chosen_sides if fixes_first and fixes_last else None, continue_straight)
    except NoLeg as failure:
        raise no_route(scenario, visited, failure, continue_straight) from None
    route = Route(scenario, legs, visited, snaps).numbered([at % count + 1 for at in range(len(order))])
    return Trip(tuple(order[:count]), route, round_trip, requests, columns)


def checked_stops(stops: Any) -> Any:
    if isinstance(stops, PathLike):
        from navplanner.streets.inputs.stops import read_stops

        stops = read_stops(stops)
    if isinstance(stops, str) or not hasattr(stops, "__iter__"):
        raise BadInput(f"A trip takes a list of stops, not {stops!r:.80}.")
    stops = stops if hasattr(stops, "__len__") else list(stops)
    if not 2 <= len(stops) <= MAX_TRIP_STOPS:
        raise BadInput(f"A trip takes 2 to {MAX_TRIP_STOPS:,} stops, not {len(stops):,}.")
    return stops
