"""Drive a vehicle's stops in a given order, with each leg planned for the moment at which it really starts."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.errors import OffMap
from navplanner.streets.departure import MOST_DAYS, USUAL_DAYS, Departures
from navplanner.streets.inputs.requests import Requests
from navplanner.streets.queries.fleet.day import Day, Van
from navplanner.streets.queries.timed_route import DAY_S
from navplanner.streets.routing.legs import NoLeg, join_snaps, stop_role
from navplanner.streets.routing.router import Leg
from navplanner.streets.routing.snap import Snap
from navplanner.support.arrays import Floats
from navplanner.support.local_time import later

ROUNDING_S = 1e-6


class Drive(NamedTuple):
    """`rows` start and end with the depot. Times are seconds after the fleet's departure."""

    rows: tuple[int, ...]
    snaps: Sequence[Snap]
    legs: Sequence[Leg]
    """Empty where one has no route."""
    arrive_s: Floats
    leave_s: Floats
    fault: int | None
    """The position in `rows` of the first that is reached too late, or not at all."""

    @property
    def order(self) -> tuple[int, ...]:
        return self.rows[1:-1]

    @property
    def cost(self) -> float:
        return sum(leg.cost for leg in self.legs)


class Driver:
    """`scenario` is that of the legs, whose clock shows `clock_s` at the departure."""

    def __init__(
        self, departures: Departures, depart: datetime, day: Day, requests: Requests, snaps: Sequence[Snap],
        continue_straight: bool,
    ) -> None:  # fmt: skip
        self.departures, self.depart, self.day, self.requests, self.snaps = departures, depart, day, requests, snaps
        self.continue_straight = continue_straight
        days = USUAL_DAYS if day.opens_s.max() < (USUAL_DAYS - 2) * DAY_S else MOST_DAYS
        self.scenario, self.clock_s = (
            departures.following(depart, days) if departures.varies else (departures.frozen(depart), 0.0)
        )
        self._driven: dict[tuple[Van, tuple[int, ...]], Drive] = {}

    def drive(self, van: Van, order: tuple[int, ...]) -> Drive:
        if (van, order) not in self._driven:
            self._driven[van, order] = self._drive(van, (0, *order, 0))
        return self._driven[van, order]

    def _drive(self, van: Van, rows: tuple[int, ...]) -> Drive:
        day, clock_s, snaps = self.day, self.clock_s, [self.snaps[row] for row in rows]
        leave_s = np.full(len(rows), van.start_s)

        def leaving(at: int, arrival_s: float) -> float:
            leave_s[at] = max(arrival_s - clock_s, day.opens_s[rows[at]]) + day.service_s[rows[at]]
            return clock_s + leave_s.item(at)

        moved = set[tuple[int, Snap]]()
        while True:
            try:
                start_s = clock_s + van.start_s
                legs = join_snaps(self.scenario.router, snaps, None, self.continue_straight, start_s, leaving)
                break
            except NoLeg as failure:
                moves = self._off_closed_streets(rows, snaps, failure.leg, leave_s.item(failure.leg))
                if not (move := next((move for move in moves if move not in moved), None)):
                    return Drive(rows, snaps, (), np.full(len(rows), inf), leave_s, failure.leg + 1)
                moved.add(move)
                snaps[move[0]] = move[1]
        arrive_s = np.array([van.start_s, *(leg.end_s - clock_s for leg in legs)])
        leave_s[-1] = arrive_s[-1]
        late = np.flatnonzero(arrive_s > np.array([inf, *day.closes_s[list(rows[1:-1])], van.end_s]) + ROUNDING_S)
        return Drive(rows, snaps, legs, arrive_s, leave_s, int(late[0]) if len(late) else None)

    def _off_closed_streets(
        self, rows: Sequence[int], snaps: Sequence[Snap], leg: int, start_s: float
    ) -> list[tuple[int, Snap]]:
        """As on a route, an end of a leg moves if its street is closed on setting out, or else on arriving."""
        if not self.departures.varies:
            return []
        moves, takes_s = [], 0.0
        with suppress(NoLeg):
            takes_s = join_snaps(self.departures.most_open.router, snaps[leg : leg + 2], None, False)[0].duration_s
        for at, time_s in ((leg, start_s), (leg + 1, start_s + takes_s), (leg + 1, start_s + 2 * takes_s)):
            locator = self.departures.frozen(later(self.depart, time_s)).locator
            with suppress(OffMap):
                snap = locator.best_connected(self.requests[rows[at]], stop_role(self.continue_straight))
                moves += [(at, snap)] * (snap[:2] != snaps[at][:2])
        return moves
