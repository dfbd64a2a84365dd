"""A prepared map under the user's changes and one objective: all that a query or its result needs."""

from collections.abc import Sequence
from datetime import datetime
from functools import reduce
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

import numpy as np

from navplanner.errors import choose
from navplanner.streets.directions.steps import Guide
from navplanner.streets.inputs.changes import KINDS, Change
from navplanner.streets.inputs.closed_areas import ClosedAreas
from navplanner.streets.inputs.locator import Locator
from navplanner.streets.network.segments import by_direction
from navplanner.streets.network.weights import Weights
from navplanner.streets.prepared import PreparedMap
from navplanner.streets.routing.metric import OBJECTIVES, Rates
from navplanner.streets.routing.router import Router
from navplanner.support.arrays import Floats, Ints, owners
from navplanner.support.threads import once

if TYPE_CHECKING:
    from navplanner.streets.network.schedule import Schedule
    from navplanner.streets.traffic.table import Traffic


class Scenario:
    """It pickles as the map's path and the changes. `rates` are theirs, whatever the objective."""

    start: datetime | None = None
    """With a time of departure, the moment from which its legs count their time."""
    schedule: "Schedule | None" = None
    """Where its router follows the clock."""

    def __init__(
        self, prepared: PreparedMap, changes: Sequence[Change] = (), minimize: str = "time",
        traffic: "Traffic | None" = None, rates: Rates | None = None,
    ) -> None:  # fmt: skip
        self.prepared, self.changes, self.minimize, self.traffic = prepared, tuple(changes), minimize, traffic
        self.network, self.profile = prepared.network, prepared.profile
        self.rates = rates or self._applied(prepared.rates, changes)
        self._objectives: dict[str, Scenario] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Scenario, (self.prepared, self.changes, self.minimize, self.traffic)

    def changed(self, *changes: Change) -> "Scenario":
        kept = reduce(lambda earlier, change: change.following(earlier), changes, list(self.changes))
        return Scenario(self.prepared, kept, self.minimize, self.traffic, self._applied(self.rates, changes))

    def under(self, traffic: "Traffic | None") -> "Scenario":
        return Scenario(self.prepared, self.changes, self.minimize, traffic, self.rates)

    def on(self, prepared: PreparedMap) -> "Scenario":
        """The same changes, to another network of the same map."""
        if prepared is self.prepared:
            return self
        is_alike = prepared.network.streets is self.network.streets
        changes = [change if is_alike else change.carried(self.network, prepared.network) for change in self.changes]
        return Scenario(prepared, changes, self.minimize, self.traffic)

    def minimizing(self, quantity: str | None) -> "Scenario":
        if quantity is None or quantity == self.minimize:
            return self
        choose("quantity to minimize", quantity, OBJECTIVES)
        if quantity not in self._objectives:
            other = Scenario(self.prepared, self.changes, quantity, self.traffic, self.rates)
            self._objectives.setdefault(quantity, other)
        return self._objectives[quantity]

    @once
    def router(self) -> Router:
        return self.prepared.router(self.minimize, self.rates if self.changes else None)

    @once
    def locator(self) -> Locator:
        prepared = self.prepared
        return Locator(self.router, lambda: prepared.places)

    @property
    def guide(self) -> Guide:
        return self.prepared.guide

    @property
    def time_zone(self) -> ZoneInfo:
        return self.prepared.local_time.zone

    def moment(self, depart: Any) -> datetime:
        """A departure in any of its forms, in the map's time zone."""
        return self.prepared.local_time.moment(depart)

    def load_timed_rules(self) -> None:
        """Read now what the first question with a departure would read from the map's file."""
        self.prepared.timed  # noqa: B018

    @property
    def is_current(self) -> bool:
        """False once a dated closure has begun or ended."""
        return self.network.calendar.is_current

    @property
    def shape_points(self) -> Floats:
        """Rows of (lat, lon), of all the streets."""
        return self.network.streets.lat_lon

    @property
    def closed_areas(self) -> list[Any]:
        """Shapely polygons, in (lon, lat)."""
        return [polygon for change in self.changes if isinstance(change, ClosedAreas) for polygon in change.polygons]

    @property
    def closed_streets(self) -> Ints:
        """Those that are closed from end to end. What an area leaves of a street is open."""
        rates = self.rates
        is_closed = by_direction(rates.is_closed | (rates.speed_kmh == 0)).all(axis=0) & ~self._is_avoided
        is_closed[owners(rates.cuts.first)[rates.cuts.end - rates.cuts.start == 1]] = True
        return np.flatnonzero(is_closed).astype(np.int32)

    @property
    def avoided_kinds(self) -> list[str]:
        return [kind for kind, flag in KINDS.items() if self.rates.avoided & flag]

    @property
    def avoided_streets(self) -> Ints:
        return np.flatnonzero(self._is_avoided).astype(np.int32)

    @property
    def respeeded_streets(self) -> Ints:
        """Those that are open, at another speed than the map's."""
        is_changed = (self.rates.speed_kmh != self.network.speed_kmh) & (self.rates.speed_kmh > 0)
        return np.flatnonzero(by_direction(is_changed).any(axis=0)).astype(np.int32)

    @property
    def _is_avoided(self) -> np.ndarray:
        return self.network.ways.flags[self.network.streets.way] & self.rates.avoided != 0

    def through_weights(self) -> Weights:
        """Of the streets that can be travelled from end to end."""
        return self.rates.weights(self.network, self.profile, through=True)

    def closure_of(self, name: Any) -> Change:
        """Of the street or bridge that is called so."""
        from navplanner.streets.inputs.closed_streets import closed_by_name

        return closed_by_name(self.network, self.prepared.places.course(str(name)))

    def closures_on(self, streets: Ints) -> list[str]:
        """What to call each closure that these streets meet."""
        return list(dict.fromkeys(name for change in self.changes for name in change.closing(self.network, streets)))

    def name_of(self, closure: Change) -> list[str]:
        """What messages would call it."""
        return closure.closing(self.network, np.arange(len(self.network.streets.way), dtype=np.int32))

    def _applied(self, rates: Rates, changes: Sequence[Change]) -> Rates:
        for change in changes:
            rates = change.apply(self.network, self.profile, rates)
        return rates
