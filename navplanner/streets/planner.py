"""The planner: one map, one mode of travel, and every question about them."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import BadInput, NoPath, choose
from navplanner.graphs.hierarchy.table import Progress
from navplanner.runtime.arrays import Ints
from navplanner.runtime.files import FilePath
from navplanner.runtime.threads import once
from navplanner.search.algorithms import ALGORITHMS, ENGINES
from navplanner.search.comparison import Comparison, compare
from navplanner.search.solution import Labelled
from navplanner.streets.changes import Changes
from navplanner.streets.directions.steps import Guide, guide_for
from navplanner.streets.matrix import Matrix
from navplanner.streets.network.build import RestrictionCounts, build_network
from navplanner.streets.point_tables import listed_points
from navplanner.streets.prepared import PreparedMap
from navplanner.streets.profiles import PROFILES, Profile
from navplanner.streets.route import Route
from navplanner.streets.routing.legs import Blocked, join_or_move
from navplanner.streets.routing.router import Router, Spot
from navplanner.streets.routing.snapping import NO_STREET
from navplanner.streets.views import state_graph, state_name, street_graph
from navplanner.streets.waypoints import MAX_SNAP_M, Request, checked_snap_m, off_map, resolve

if TYPE_CHECKING:
    from navplanner.streets.places import Place
    from navplanner.streets.reach.bands import Reach
    from navplanner.streets.trips.trip import Trip

OBJECTIVES = {"time": attrgetter("_by_time"), "distance": attrgetter("_by_distance")}
MAX_VIA_STOPS = 2000


class Planner:
    """A point is (lat, lon) or the name of a place in the map. A planner never changes, and threads can share it."""

    def __init__(self, prepared: PreparedMap, changes: Changes | None = None) -> None:
        self._prepared = prepared
        self.network = prepared.network
        self.profile = prepared.profile
        self.changes = changes or Changes()
        self._speed_kmh = changes.segment_speeds(self.network) if changes else None

    @classmethod
    def open(cls, path: FilePath, mode: str | Profile = "car", *, cache: bool = True) -> "Planner":
        """From .osm.pbf, .osm, .osm.gz, .osm.bz2 or .graphml. `mode` is "car", "bike", "foot" or a Profile."""
        return cls(PreparedMap.open(path, _profile(mode), cache=cache))

    @classmethod
    def from_networkx(cls, graph: Any, mode: str | Profile = "car") -> "Planner":
        """From an osmnx graph, projected or not. Such a graph has no turn restrictions."""
        from navplanner.streets.reading.osmnx_graph import roads_of_graph

        profile = _profile(mode)
        return cls(PreparedMap(build_network(roads_of_graph(graph), profile, source="The graph"), profile))

    def __repr__(self) -> str:
        return f"Planner({self.profile.name}, {len(self.network.streets.way):,} streets)"

    def __reduce__(self) -> tuple[Any, ...]:
        return Planner, (self._prepared, None if self._speed_kmh is None else self.changes)

    def route(
        self, origin: Any, destination: Any, via: Iterable[Any] = (), algorithm: str = "hierarchy",
        minimize: str = "time", max_snap_m: float = MAX_SNAP_M,
    ) -> Route:  # fmt: skip
        """The best legal route, by "time" or "distance". dfs, bfs and greedy give a legal one. Raises NoPath."""
        engine, router = choose("algorithm", algorithm, ENGINES), self.router(minimize)
        # Checking the defaults would take a twentieth of a route's time.
        asked = [origin, destination] if type(via) is tuple and not via else [origin, *_stops(via), destination]
        requests = [resolve(self._prepared, router, point) for point in asked]
        within_m = max_snap_m if max_snap_m is MAX_SNAP_M else checked_snap_m(max_snap_m)
        spots: Sequence[Spot] = [self._snap(router, request, within_m) for request in requests]
        points = [request.point for request in requests]
        try:
            spots, legs = join_or_move(router, points, spots, engine, within_m, self.profile.turns_round_anywhere)
        except Blocked as blocked:
            raise self._no_path(requests[blocked.leg], requests[blocked.leg + 1], blocked.explored) from None
        return Route(self, legs, requests, spots, algorithm, minimize)

    def compare(
        self, origin: Any, destination: Any, algorithms: Iterable[str] = ALGORITHMS, **options: Any
    ) -> Comparison:
        """One trip by each algorithm. `options` are those of `route`."""
        ends = self.resolve(origin), self.resolve(destination)
        options["via"] = [self.resolve(stop) for stop in _stops(options.get("via", ()))]
        return compare(lambda name: self.route(*ends, algorithm=name, **options), algorithms, subject=self)

    def matrix(
        self, origins: Any, destinations: Any = None, *, minimize: str = "time", max_snap_m: float = MAX_SNAP_M,
        progress: Progress | None = None,
    ) -> Matrix:  # fmt: skip
        """From each origin to each destination, by default the origins again. `progress` hears the fraction done."""
        return Matrix(
            self, origins, destinations, minimize=minimize, within_m=checked_snap_m(max_snap_m), progress=progress
        )

    def alternatives(
        self, origin: Any, destination: Any, *, minimize: str = "time", max_snap_m: float = MAX_SNAP_M
    ) -> tuple[Route, ...]:
        """Up to three routes that a person would call different, the best first."""
        from navplanner.streets.alternatives.selection import find_alternatives

        return find_alternatives(self, origin, destination, minimize=minimize, max_snap_m=max_snap_m)

    def trip(
        self, stops: Any, *, round_trip: bool = True, minimize: str = "time", max_snap_m: float = MAX_SNAP_M
    ) -> "Trip":
        """Visit `stops` in the best order, from the first and back to it, or else from the first to the last."""
        from navplanner.streets.trips.trip import plan_trip

        return plan_trip(self, stops, round_trip=round_trip, minimize=minimize, max_snap_m=max_snap_m)

    def reach(
        self, origin: Any, minutes: Any = (5, 10, 15), *, towards: bool = False, max_snap_m: float = MAX_SNAP_M
    ) -> "Reach":
        """The area within each number of minutes from `origin`, or `towards` it."""
        from navplanner.streets.reach.bands import find_reach

        return find_reach(self, origin, minutes, towards=towards, max_snap_m=max_snap_m)

    def find(self, text: str, limit: int = 10) -> "list[Place]":
        """Places, streets and addresses in the map, best first."""
        return self._prepared.places.find(text, limit)

    def avoiding(self, areas: Any = (), ways: Any = (), kinds: Any = ()) -> "Planner":
        """A planner that keeps out of (lon, lat) polygons, off OSM ways, and off toll, motorway, ferry or steps."""
        return Planner(self._prepared, self.changes.avoiding(areas, ways, kinds))

    def with_speeds(self, speeds_kmh: Mapping[int, float]) -> "Planner":
        """A planner with these speeds on these OSM ways. 0 closes a way."""
        return Planner(self._prepared, self.changes.with_speeds(speeds_kmh))

    @once
    def graph(self) -> Any:
        """Junctions and streets: a MultiDiGraph that osmnx accepts. Editing it does not change the planner."""
        return street_graph(self.network, self.router().weights)

    @once
    def state_space(self) -> Any:
        """Directed street segments and the legal turns between them: the DiGraph that every algorithm searches."""
        return state_graph(self.network, self.router().weights)

    @property
    def restrictions(self) -> RestrictionCounts:
        """How many turn restrictions bind this mode, and how many were malformed."""
        return self.network.restrictions

    @property
    def closed_streets(self) -> Ints:
        """The numbers of the streets that `avoiding` and `with_speeds` have closed."""
        speeds = self.network.speed_kmh if self._speed_kmh is None else self._speed_kmh
        return np.flatnonzero(~speeds.reshape(-1, 2).any(axis=1)).astype(np.int32)

    def router(self, minimize: str = "time") -> Router:
        """The engine behind the methods above, which works on spots and state numbers."""
        return choose("quantity to minimize", minimize, OBJECTIVES)(self)

    @once
    def guide(self) -> Guide:
        """What words the steps of a route."""
        return guide_for(self._prepared)

    def resolve(self, point: Any) -> Request:
        """Read coordinates, or look a name up."""
        return resolve(self._prepared, self.router(), point)

    def snap(self, point: Any, max_snap_m: float = MAX_SNAP_M) -> Spot:
        """The nearest spot on an open street. Raises OffMap."""
        return self._snap(self.router(), self.resolve(point), checked_snap_m(max_snap_m))

    @once
    def _by_time(self) -> Router:
        return self._prepared.router(self._speed_kmh, by_distance=False)

    @once
    def _by_distance(self) -> Router:
        return self._prepared.router(self._speed_kmh, by_distance=True)

    @staticmethod
    def _snap(router: Router, request: Request, within_m: float) -> Spot:
        spot = router.snap(*request.point, within_m)
        if spot[0] == NO_STREET:
            raise off_map(router, request.point, request.describe(), within_m)
        return spot

    def _no_path(self, origin: Request, destination: Request, explored: Sequence[int]) -> NoPath:
        message = f"There is no {self.profile.name} route from {origin.describe()} to {destination.describe()}."
        return NoPath(message, Labelled(explored, lambda state: state_name(self.network, state)))


def _profile(mode: str | Profile) -> Profile:
    return mode if isinstance(mode, Profile) else choose("mode", mode, PROFILES)


def _stops(via: Any) -> list[Any]:
    stops = [via] if isinstance(via, str) else [] if via is None else list(listed_points(via))
    if stops and isinstance(stops[0], Real):
        raise BadInput("via is a list of points. For one stop, write via=[(lat, lon)].")
    if len(stops) > MAX_VIA_STOPS:
        raise BadInput(f"{len(stops):,} stops are too many for one route. The limit is {MAX_VIA_STOPS:,}.")
    return stops
