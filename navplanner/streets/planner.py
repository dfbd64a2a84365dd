"""The planner: one map, one mode of travel, and every question about them."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

from navplanner.errors import choose
from navplanner.graphs.hierarchy.table import Progress
from navplanner.search.algorithms import ALGORITHMS
from navplanner.search.comparison import Comparison, compare
from navplanner.streets.inputs.changes import AvoidedKinds, ClosedWays, Speeds
from navplanner.streets.inputs.closed_areas import ClosedAreas
from navplanner.streets.inputs.point_tables import route_points
from navplanner.streets.inputs.waypoints import Request, snap_rule
from navplanner.streets.network.graphs.views import state_graph, street_graph
from navplanner.streets.network.profiles import PROFILES, Profile
from navplanner.streets.network.restrictions import RestrictionCounts
from navplanner.streets.prepared import PreparedMap
from navplanner.streets.queries.matrix import Matrix
from navplanner.streets.queries.nearest_streets import NearbyStreet, find_nearest_streets
from navplanner.streets.queries.route import Route, find_route
from navplanner.streets.routing.snap import MAX_SNAP_M
from navplanner.streets.scenario import Scenario
from navplanner.streets.terrain.tiles import Elevation
from navplanner.support.files import FilePath
from navplanner.support.threads import once

if TYPE_CHECKING:
    from navplanner.streets.inputs.stops import StopTable
    from navplanner.streets.places.place import Place
    from navplanner.streets.queries.locate import LocatedSheet
    from navplanner.streets.queries.reach.bands import Reach
    from navplanner.streets.queries.trips.trip import Trip


class Planner:
    """Plans on one street map, for one mode of travel. It never changes, and threads can share it.

    A point is `(lat, lon)`, text with coordinates or the name of a place, a `Place`, a `Stop` or a Shapely point.
    It moves to a street up to `max_snap_m` metres away, or else `OffMap` is raised. `minimize` is "time" or "distance".

    >>> planner = Planner.open("data/monaco.osm.pbf", mode="bike")
    >>> planner.route("Stade Louis II", "Casino de Monte Carlo").mode
    'bike'
    """

    result_kind = "planner"

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.network, self.profile = scenario, scenario.network, scenario.profile

    @classmethod
    def open(
        cls, path: FilePath, mode: str | Profile = "car", *, elevation: Elevation | None = None, cache: bool = True
    ) -> Self:
        """Prepare a map, or take it from the cache.

        Args:
            path: A .osm.pbf, .osm, .osm.xml, .osm.gz, .osm.bz2 or .graphml file.
            mode: "car", "bike", "foot" or a `Profile`.
            elevation: A GeoTIFF or HGT file, a list of them or a folder. Without it, the land is flat.
            cache: Whether to read and write the cache of prepared maps.
        """
        return cls(Scenario(PreparedMap.open(path, choose_profile(mode), cache=cache).with_elevation(elevation)))

    @classmethod
    def from_networkx(cls, graph: Any, mode: str | Profile = "car", *, elevation: Elevation | None = None) -> Self:
        """Plan on `planner.graph` or on an osmnx graph, projected or not. One from osmnx has no turn restrictions."""
        return cls(Scenario(PreparedMap.of_graph(graph, choose_profile(mode)).with_elevation(elevation)))

    def __repr__(self) -> str:
        return f"Planner({self.profile.name}, {len(self.network.streets.way):,} streets)"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.scenario,)

    def route(
        self, origin: Any, destination: Any, via: Iterable[Any] = (), algorithm: str = "hierarchy",
        minimize: str = "time", max_snap_m: float = MAX_SNAP_M, *, continue_straight: bool = False,
    ) -> Route:  # fmt: skip
        """The best legal route between two points. Raises `NoPath`, which says why there is none.

        Args:
            via: Stops to visit on the way, in order.
            algorithm: "hierarchy", "astar" or "dijkstra". "greedy", "bfs" and "dfs" give a legal route, not the best.
                "astar-hierarchy" is A* under an exact heuristic from the hierarchy.
            continue_straight: Never turn round at a stop.
        """
        scenario, rule = self.scenario.minimizing(minimize), snap_rule(max_snap_m)
        requests = [scenario.locator.request(point, rule) for point in route_points(origin, via, destination)]
        return find_route(scenario, requests, algorithm, continue_straight)

    def compare(
        self, origin: Any, destination: Any, algorithms: Iterable[str] = tuple(ALGORITHMS), **options: Any
    ) -> Comparison:
        """One route by each of `algorithms`, with its cost and explored states. `options` are those of `route`."""
        first, *via, last = map(self.resolve, route_points(origin, options.pop("via", ()), destination))
        return compare(lambda name: self.route(first, last, via, name, **options), algorithms, subject=self)

    def matrix(
        self, origins: Any, destinations: Any = None, *, minimize: str = "time", max_snap_m: float = MAX_SNAP_M,
        progress: Progress | None = None,
    ) -> Matrix:  # fmt: skip
        """The duration and distance from each origin to each destination.

        Args:
            origins: A list of points, an array of `(lat, lon)` or a data frame.
            destinations: Likewise. By default, the origins again.
            progress: Called with the fraction that is done.
        """
        return Matrix(self.scenario.minimizing(minimize), origins, destinations, snap_rule(max_snap_m), progress)

    def alternatives(
        self, origin: Any, destination: Any, *, minimize: str = "time", max_snap_m: float = MAX_SNAP_M
    ) -> tuple[Route, ...]:
        """Up to three routes that a person would call different, the best first."""
        from navplanner.streets.queries.alternatives.selection import with_alternatives

        return with_alternatives(self.route(origin, destination, minimize=minimize, max_snap_m=max_snap_m))

    def trip(
        self, stops: Any, *, round_trip: bool = True, minimize: str = "time", max_snap_m: float = MAX_SNAP_M,
        continue_straight: bool = False, fixed: str = "both",
    ) -> "Trip":  # fmt: skip
        """Visit `stops` in the best order. Raises `NoPath`, which names a stop that cannot be reached.

        Args:
            round_trip: Return to the first stop, or else end at the last.
            continue_straight: Never turn round at a stop.
            fixed: With "first" or "last", a one-way trip has its other end wherever is best.
        """
        from navplanner.streets.queries.trips.trip import plan_trip

        scenario = self.scenario.minimizing(minimize)
        return plan_trip(scenario, stops, snap_rule(max_snap_m), round_trip, fixed, continue_straight)

    def reach(
        self, origin: Any, minutes: Any = (5, 10, 15), *, towards: bool = False, max_snap_m: float = MAX_SNAP_M
    ) -> "Reach":
        """The area within each number of `minutes` from `origin`, or with `towards`, from which it is that near."""
        from navplanner.streets.queries.reach.bands import find_reach

        return find_reach(self.scenario, origin, snap_rule(max_snap_m), minutes, towards=bool(towards))

    def find(self, text: str, limit: int = 10, *, near: Any = None) -> "list[Place]":
        """Up to `limit` places, streets and addresses that fit `text`, or that it begins to spell, best first.

        Args:
            text: A name, an address, a crossing, a kind of place, or such a thing as "pharmacy near X".
            near: A point. Of places that fit equally well, those near it come first.
        """
        return self.scenario.locator.find(text, limit, near)

    def locate(
        self, table: "FilePath | StopTable", *, encoding: str | None = None, sheet: str | None = None,
        max_snap_m: float = MAX_SNAP_M,
    ) -> "LocatedSheet":  # fmt: skip
        """Find every row of a file of stops. A bad row raises nothing, but holds its `problem`.

        `encoding` and `sheet` are those of `read_stops`.
        """
        from navplanner.streets.inputs.stops import StopTable, read_stop_table
        from navplanner.streets.queries.locate import locate_rows

        stops = table if isinstance(table, StopTable) else read_stop_table(table, encoding=encoding, sheet=sheet)
        return locate_rows(self.scenario, stops, snap_rule(max_snap_m))

    def avoiding(self, areas: Any = (), ways: Any = (), kinds: Any = ()) -> Self:
        """A planner with these closures too.

        Args:
            areas: Shapely or GeoJSON polygons, in `(lon, lat)`.
            ways: OSM way ids.
            kinds: Any of "toll", "motorway", "ferry" and "steps".
        """
        changes = AvoidedKinds(kinds), ClosedAreas(areas), ClosedWays(ways)
        return type(self)(self.scenario.changed(*filter(None, changes)))

    def with_speeds(self, speeds_kmh: Mapping[int, float]) -> Self:
        """A planner with these speeds, by OSM way id. 0 closes a way."""
        return type(self)(self.scenario.changed(Speeds(speeds_kmh)))

    @once
    def graph(self) -> Any:
        """Junctions and streets: a MultiDiGraph that osmnx accepts. Editing it does not change the planner."""
        return street_graph(self.network, self.scenario.through_weights(), *self.profile.access_keys[:1])

    @once
    def state_space(self) -> Any:
        """Directed streets and the legal turns between them: a DiGraph copy of the arrays that are searched."""
        return state_graph(self.network, self.scenario.through_weights(), self.scenario.rates.turn_s)

    @property
    def restrictions(self) -> RestrictionCounts:
        """How many turn restrictions bind this mode, and how many were malformed."""
        return self.network.restrictions

    def resolve(self, point: Any) -> Request:
        """Read coordinates or look a name up, once for several questions."""
        return self.scenario.locator.request(point)

    def nearest_streets(self, point: Any, count: int = 1, max_snap_m: float = MAX_SNAP_M) -> list[NearbyStreet]:
        """Where a point meets each of the `count` streets nearest to it."""
        return find_nearest_streets(self.scenario, self.scenario.locator.request(point, snap_rule(max_snap_m)), count)


def choose_profile(mode: str | Profile) -> Profile:
    return mode if isinstance(mode, Profile) else choose("mode", mode, PROFILES)
