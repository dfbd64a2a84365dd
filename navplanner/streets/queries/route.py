"""The best way through a row of points."""

from collections.abc import Container, Sequence
from copy import copy
from datetime import datetime
from functools import cached_property
from typing import Any

import numpy as np

from navplanner.phrase import Phrase
from navplanner.search.algorithms import street_engine
from navplanner.search.solution import Labelled
from navplanner.streets.directions.cue_sheet import cue_sheet
from navplanner.streets.directions.cues import BECOMES, Cues
from navplanner.streets.directions.steps import Step
from navplanner.streets.inputs.shapes import geo_frame
from navplanner.streets.inputs.waypoints import Request, Waypoint, place_notes
from navplanner.streets.network.closure_notes import closure_notes
from navplanner.streets.network.graphs.views import edge_names, state_name
from navplanner.streets.network.segments import street_of
from navplanner.streets.queries.features import feature
from navplanner.streets.queries.no_route import no_route
from navplanner.streets.queries.timed_notes import reserved_notes
from navplanner.streets.routing.legs import NoLeg, join_points, pass_through
from navplanner.streets.routing.router import Leg
from navplanner.streets.routing.snap import Snap
from navplanner.streets.routing.tracing import PIECE, Pieces, Stretches, cut_pieces
from navplanner.streets.scenario import Scenario
from navplanner.streets.terrain.heights import climb, without_repeats
from navplanner.support.arrays import Floats, Ints
from navplanner.support.display import Displayed
from navplanner.support.local_time import later

NO_RESTRICTIONS = Phrase(
    "This map came from a graph, which holds no turn restrictions, so the route may make a banned turn."
)
NO_HEIGHTS = Phrase("Part of this route lies outside the elevation files, so its hills are left out.")


class Route(Displayed):
    """From an origin to a destination, through any stops. Details are worked out on first use.

    Attributes:
        distance_m, duration_s: The totals. Times include turns and signals, and traffic only if `has_traffic`.
        cost: What was minimized: metres, the user's own costs, or seconds weighed by the profile's reluctance.
        coordinates: Rows of `(lat, lon)`: every shape point, trimmed to the snapped ends.
    """

    result_kind = "route"
    scenario: Scenario
    algorithm: str
    distance_m: float
    duration_s: float
    cost: float
    coordinates: Floats
    parts: Sequence[Leg]
    requests: Sequence[Request]
    snaps: Sequence[Snap]
    """The internal records of its legs and waypoints."""
    stop_numbers: Sequence[int] = ()
    """Of its waypoints, where it is a trip's."""
    _own_notes: tuple[str, ...] = ()

    def __init__(
        self, scenario: Scenario, parts: Sequence[Leg], requests: Sequence[Request], snaps: Sequence[Snap],
        algorithm: str = "hierarchy",
    ) -> None:  # fmt: skip
        _, distance_m, duration_s, cost, coordinates, _, _, _ = parts[0]
        if len(parts) > 1:
            distance_m, duration_s, cost = map(sum, zip(*(part[1:4] for part in parts), strict=True))
            coordinates = np.concatenate([coordinates, *(part.coordinates[1:] for part in parts[1:])])
            coordinates.setflags(write=False)
        vars(self).update(
            scenario=scenario, algorithm=algorithm, parts=tuple(parts), requests=requests, snaps=snaps,
            distance_m=distance_m, duration_s=duration_s, cost=cost, coordinates=coordinates,
        )  # fmt: skip

    def __setattr__(self, name: str, value: Any = None) -> None:
        raise AttributeError("A route cannot be changed.")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        return f"Route({self.mode}, {self.distance_m / 1000:.2f} km, {self.duration_s / 60:.1f} min)"

    @property
    def mode(self) -> str:
        return self.scenario.profile.name

    @property
    def minimize(self) -> str:
        return self.scenario.minimize

    @property
    def has_traffic(self) -> bool:
        return self.scenario.traffic is not None and self.scenario.start is not None

    @property
    def depart(self) -> datetime | None:
        """In the map's time zone. None unless it was planned for a time of departure."""
        return self.scenario.start and later(self.scenario.start, self.parts[0].start_s)

    @property
    def arrive(self) -> datetime | None:
        return self.scenario.start and later(self.scenario.start, self.parts[-1].end_s)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader should know before relying on this route."""
        network, passes = self.scenario.network, self.scenario.prepared.passes_closure
        arcs = self.parts[0].path.arcs
        # Few routes pass a closure, and listing the segments would double the time of one.
        may_pass = passes is not None and (len(self.parts) > 1 or not len(arcs) or passes[arcs].any())
        closures = closure_notes(network, network.turns.segment[self._states]) if may_pass else ()
        if self.scenario.schedule:
            closures += (*self._own_notes, *reserved_notes(self.scenario, self.parts))
        places = place_notes(named) if (named := [each for each in self.requests if each.place]) else ()
        notes = *(() if network.restrictions.known else (NO_RESTRICTIONS,)), *places, *closures
        terrain = self.scenario.prepared.terrain
        if terrain and terrain.warning and terrain.is_uncovered[street_of(network.turns.segment[self._states])].any():
            return *notes, NO_HEIGHTS
        return notes

    @property
    def ascent_m(self) -> float | None:
        """All that it climbs. None without elevation, as are `descent_m`, `heights_m` and `height_profile`."""
        return self._climb[0]

    @property
    def descent_m(self) -> float | None:
        return self._climb[1]

    @cached_property
    def heights_m(self) -> Floats | None:
        """The height at each of `coordinates`."""
        if self.height_profile is None:
            return None
        along_m = np.cumsum(np.concatenate([[0], *(self.pieces(part)["length_m"] for part in self.parts)]))
        return np.interp(along_m, *self.height_profile.T)

    @cached_property
    def height_profile(self) -> Floats | None:
        """Rows of (metres from the start, height), at most 20 m apart on land."""
        if not self._leg_profiles:
            return None
        starts_m = np.cumsum([0, *(part.distance_m for part in self.parts[:-1])])
        legs = [rows + np.array([start_m, 0]) for rows, start_m in zip(self._leg_profiles, starts_m, strict=True)]
        return without_repeats(np.concatenate(legs))

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Directions in English, with metric distances."""
        return self.directions()

    def directions(self, *, language: str = "en", units: str = "metric") -> tuple[Step, ...]:
        """In "en", "de", "es", "fr", "pt" or "zh", and "metric" or "imperial". Each leg runs from depart to arrive."""
        return self.scenario.guide.steps(self.cue_sheets(), self.requests[1:], language, units, self.stop_numbers[1:])

    def maneuvers(self) -> list[np.recarray]:
        """Of each leg, the cues that get a step."""
        return [cues[cues["kind"] != BECOMES].view(np.recarray) for cues in self.cue_sheets()]

    def cue_sheets(self) -> list[Cues]:
        """The directions for each leg, before they are put into words."""
        router, signs = self.scenario.router, self.scenario.guide.signs
        return [
            cue_sheet(router, signs, part, self.stretches(part), target.requested)
            for part, target in zip(self.parts, self.requests[1:], strict=True)
        ]

    def passing_through(self, stops: Container[int]) -> tuple["Route", list[int]]:
        """The same route without a stop at these waypoints, and those that remain. A turn in the street remains."""
        router, parts, kept = self.scenario.router, [self.parts[0]], [0]
        for number, part in enumerate(self.parts[1:], 1):
            if number in stops and (whole := pass_through(router, parts[-1], part)):
                parts[-1] = whole
            else:
                parts.append(part)
                kept.append(number)
        kept.append(len(self.parts))
        return self._with(parts, kept), kept

    @cached_property
    def legs(self) -> tuple["Route", ...]:
        """A route from each waypoint to the next."""
        return tuple(self._with([part], (at, at + 1)) for at, part in enumerate(self.parts))

    @cached_property
    def waypoints(self) -> tuple[Waypoint, ...]:
        """The origin, the stops and the destination."""
        return tuple(map(self.scenario.locator.waypoint, self.requests, self.snaps))

    @property
    def origin(self) -> Waypoint:
        """Where it really starts, and how far that is from the point that was given."""
        return self.waypoints[0]

    @property
    def destination(self) -> Waypoint:
        return self.waypoints[-1]

    @cached_property
    def edges(self) -> tuple[tuple[int, int, int], ...]:
        """(u, v, key) in `planner.graph`, in order. The first and the last may be travelled in part."""
        network = self.scenario.network
        return tuple(edge_names(network, network.turns.segment[self._states]))

    @property
    def states(self) -> Sequence[Any]:
        """The node of `planner.state_space` for each of `edges`."""
        return Labelled(self._states, self._state_name)

    @property
    def explored(self) -> Sequence[Any]:
        """Nodes of `planner.state_space`, in the order they left the frontier. The hierarchy explores none."""
        return Labelled(np.concatenate([part.explored for part in self.parts]), self._state_name)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        line = {"type": "LineString", "coordinates": self.coordinates[:, ::-1].tolist()}
        hills = {} if self.ascent_m is None else {"ascent_m": self.ascent_m, "descent_m": self.descent_m}
        return feature(line, mode=self.mode, distance_m=self.distance_m, duration_s=self.duration_s, **hills)

    def to_frame(self) -> Any:
        """A GeoDataFrame of one row, with its line."""
        import shapely

        columns: dict[str, Any] = {"origin": self.origin.label, "destination": self.destination.label}
        columns |= {name: getattr(self, name) for name in ("mode", "duration_s", "distance_m", "cost")}
        columns |= {name: getattr(self, name) for name in ("ascent_m", "descent_m") if self.ascent_m is not None}
        columns |= {"depart": self.depart, "arrive": self.arrive} if self.depart else {}
        moves = {"origin_moved_m": self.origin.moved_m, "destination_moved_m": self.destination.moved_m}
        return geo_frame(columns | moves, [shapely.LineString(self.coordinates[:, ::-1])], [0])

    def stretches(self, leg: Leg) -> Stretches:
        return self.scenario.router.stretches(leg.path, leg.turns_round, leg.start_s)

    def pieces(self, leg: Leg) -> Pieces:
        pieces = np.empty(len(leg.coordinates) - 1, PIECE)
        cut_pieces(self.scenario.router.graph.address, self.stretches(leg), pieces)
        return pieces

    def numbered(self, stop_numbers: Sequence[int]) -> "Route":
        route = copy(self)
        vars(route)["stop_numbers"] = tuple(stop_numbers)
        return route

    def noted(self, notes: Sequence[str]) -> "Route":
        route = copy(self)
        vars(route)["_own_notes"] = tuple(notes)
        return route

    def _with(self, parts: Sequence[Leg], waypoints: Sequence[int]) -> "Route":
        requests, snaps = [self.requests[at] for at in waypoints], [self.snaps[at] for at in waypoints]
        return Route(self.scenario, parts, requests, snaps, self.algorithm)

    def _state_name(self, state: int) -> tuple[int, ...]:
        return state_name(self.scenario.network, state)

    @cached_property
    def _leg_profiles(self) -> list[Floats]:
        terrain = self.scenario.prepared.terrain
        return [terrain.along(self.stretches(part)) for part in self.parts] if terrain else []

    @cached_property
    def _climb(self) -> tuple[float, float] | tuple[None, None]:
        """Leg by leg, so that the legs add up to the whole."""
        if not self._leg_profiles:
            return None, None
        ascent_m, descent_m = np.sum([climb(rows[:, 1]) for rows in self._leg_profiles], axis=0).tolist()
        return ascent_m, descent_m

    @cached_property
    def _states(self) -> Ints:
        """Those that are travelled at all. One that holds a stop counts once."""
        stretches = np.concatenate([self.stretches(part) for part in self.parts])
        stretches = stretches[stretches["end"] > stretches["start"]]
        goes_on = (stretches["segment"][1:] == stretches["segment"][:-1]) & (stretches["start"][1:] > 0)
        return np.delete(stretches["state"], 1 + np.flatnonzero(goes_on))


def find_route(
    scenario: Scenario, requests: Sequence[Request], algorithm: str = "hierarchy", continue_straight: bool = False
) -> Route:
    search, nearest = street_engine(algorithm), [*map(scenario.locator.nearest, requests)]
    try:
        snaps, legs = join_points(scenario.router, requests, nearest, search, continue_straight)
    except NoLeg as failure:
        raise no_route(scenario, requests, failure, continue_straight) from None
    return Route(scenario, legs, requests, snaps, algorithm)
