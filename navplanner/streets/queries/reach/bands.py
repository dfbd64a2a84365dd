"""How far one can get in so many minutes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from sys import float_info
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import BadInput, NoPath
from navplanner.streets.inputs.shapes import geo_frame
from navplanner.streets.inputs.waypoints import Request, Waypoint, place_notes
from navplanner.streets.network.components import DESTINATION, MAINLAND, ORIGIN
from navplanner.streets.queries.features import collection, feature
from navplanner.streets.queries.no_route import why_closed
from navplanner.streets.queries.reach.notes import closures_within, edge_of_map
from navplanner.streets.queries.reach.polygons import reach_polygons
from navplanner.streets.routing.bounded_search import Scope
from navplanner.streets.routing.snap import Snap, SnapRule
from navplanner.streets.scenario import Scenario
from navplanner.support.geodesy import area_m2

MAX_BANDS = 60
USUAL_MINUTES = (5, 10, 15)


class Limits(NamedTuple):
    values: tuple[float, ...]
    unit: str
    """Either "minutes" or "metres"."""

    def __str__(self) -> str:
        return ", ".join(f"{limit:g}" for limit in self.values) + (" min" if self.unit == "minutes" else " m")

    @property
    def totals(self) -> list[float]:
        """In seconds or metres."""
        return [limit * (60.0 if self.unit == "minutes" else 1.0) for limit in self.values]

    def scope(self, snap: Snap, towards: bool) -> Scope:
        return Scope(snap.street, snap.fraction, snap.directions, towards, self.unit == "metres", max(self.totals))


@dataclass(frozen=True, eq=False, repr=False)
class Bands:
    scenario: Scenario
    limits: Limits
    towards: bool
    """Whether the travel is to the origin."""

    @property
    def mode(self) -> str:
        return self.scenario.profile.name

    @property
    def minutes(self) -> tuple[float, ...]:
        """Of each band. One of `minutes` and `metres` is empty."""
        return self.limits.values if self.limits.unit == "minutes" else ()

    @property
    def metres(self) -> tuple[float, ...]:
        return self.limits.values if self.limits.unit == "metres" else ()


@dataclass(frozen=True, eq=False, repr=False)
class Reach(Bands):
    """The areas within some numbers of minutes, or of metres along the streets, of one point."""

    result_kind = "reach"
    polygons: tuple[Any, ...]
    """A Shapely MultiPolygon in (lon, lat) for each band. Each holds the smaller ones."""
    origin: Waypoint
    request: Request
    snap: Snap

    def __repr__(self) -> str:
        return f"Reach({self.mode}, {self.limits} {'to' if self.towards else 'from'} {self.origin.label!r})"

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """How the origin differs from the place asked for, whether the map ends, and the ways that close at times."""
        notes = place_notes([self.request]) + edge_of_map(self.scenario.network, self.polygons)
        if self.scenario.prepared.passes_closure is None:
            return notes
        return notes + closures_within(self.scenario.router, self.snap, self.limits.scope(self.snap, self.towards))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        shared = {"mode": self.mode, "towards": self.towards, "origin": self.origin.label}
        return collection(
            feature(polygon.__geo_interface__, **{self.limits.unit: limit}, **shared)
            for limit, polygon in zip(self.limits.values, self.polygons, strict=True)
        )

    def to_frame(self) -> Any:
        """A GeoDataFrame with a row for each band."""
        origin = {"origin": self.origin.label, "origin_moved_m": self.origin.moved_m}
        bands = {self.limits.unit: self.limits.values, "area_km2": area_m2(self.polygons) / 1e6}
        return geo_frame(bands | origin, self.polygons)


def find_reach(scenario: Scenario, origin: Any, rule: SnapRule, limits: Limits, towards: bool) -> Reach:
    locator, part = scenario.locator, DESTINATION if towards else ORIGIN
    snap = locator.nearest(request := locator.request(origin, rule))
    if locator.snapper.components[part][snap.street] != MAINLAND:  # weighing candidates takes a tenth of a small reach
        snap = locator.best_connected(request, part)
    return reach_from(scenario, request, snap, limits, towards)


def reach_from(scenario: Scenario, request: Request, snap: Snap, limits: Limits, towards: bool) -> Reach:
    if reason := why_closed(scenario, request, snap):
        raise NoPath(reason)
    polygons = reach_polygons(scenario.router, snap, limits.scope(snap, towards), limits.totals)
    return Reach(scenario, limits, towards, tuple(polygons), scenario.locator.waypoint(request, snap), request, snap)


def checked_limits(minutes: Any = None, metres: Any = None) -> Limits:
    if minutes is not None and metres is not None:
        raise BadInput("A reach takes minutes or metres, not both.")
    unit, given = (
        ("metres", metres) if metres is not None else ("minutes", USUAL_MINUTES if minutes is None else minutes)
    )
    given = given.tolist() if isinstance(given, np.ndarray) and given.ndim == 0 else given
    several = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else (given,)
    if not 1 <= len(several) <= MAX_BANDS:
        raise BadInput(f"A reach takes 1 to {MAX_BANDS} numbers of {unit}, not {len(several):,}.")
    for limit in several:
        if not (isinstance(limit, int | float | np.integer | np.floating) and 0 < limit <= float_info.max):
            raise BadInput(f"{unit.capitalize()} must be numbers above 0, not {limit!r:.80}.")
    return Limits(tuple(limit if type(limit) is int else float(limit) for limit in several), unit)
