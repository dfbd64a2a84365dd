"""The planner: one map, one mode of travel, and every question about them."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, Self

from navplanner.errors import BadInput, choose
from navplanner.search.algorithms import ALGORITHMS
from navplanner.search.comparison import Comparison, compare
from navplanner.streets.inputs.changes import AvoidedKinds, ClosedWays, Speeds, is_name, several
from navplanner.streets.inputs.closed_areas import ClosedAreas
from navplanner.streets.inputs.own_costs import OwnCosts, own_costs
from navplanner.streets.inputs.points import is_one_point, one_or_many, point_table, route_points
from navplanner.streets.inputs.requests import keeps_bad_rows
from navplanner.streets.inputs.waypoints import Request, snap_rule
from navplanner.streets.network.graphs.edge_attributes import by_edge_attribute
from navplanner.streets.network.graphs.views import state_graph, street_graph
from navplanner.streets.network.profiles import PROFILES, Profile
from navplanner.streets.network.restrictions import RestrictionCounts
from navplanner.streets.osm.cut.city import chosen_box
from navplanner.streets.prepared import PreparedMap
from navplanner.streets.prepared_cut import open_prepared
from navplanner.streets.queries.matrix import Matrix
from navplanner.streets.queries.nearest_streets import NearbyStreet, find_nearest_streets
from navplanner.streets.queries.route import Route, find_route
from navplanner.streets.routing.snap import MAX_SNAP_M
from navplanner.streets.scenario import Scenario
from navplanner.streets.terrain.tiles import Elevation
from navplanner.support.files import FilePath
from navplanner.support.progress import Progress, shown
from navplanner.support.threads import once

if TYPE_CHECKING:
    from navplanner.streets.departure import Departures
    from navplanner.streets.inputs.stops import StopTable
    from navplanner.streets.places.place import Place
    from navplanner.streets.queries.fleet.result import FleetPlan
    from navplanner.streets.queries.locate import LocatedSheet
    from navplanner.streets.queries.match.many import Matches
    from navplanner.streets.queries.match.result import Match
    from navplanner.streets.queries.nearest import Nearest
    from navplanner.streets.queries.pairs import Routes
    from navplanner.streets.queries.reach.bands import Reach
    from navplanner.streets.queries.reach.many import Reaches
    from navplanner.streets.queries.trips.trip import Trip
    from navplanner.streets.traffic.learning.report import LearntTraffic
    from navplanner.streets.traffic.table import Traffic


class Planner:
    """Plans on one street map, for one mode of travel. It never changes, and threads can share it.

    A point is `(lat, lon)`, text with coordinates or the name of a place, a `Place`, a `Stop` or a Shapely point.
    It moves to a street up to `max_snap_m` metres away, or else `OffMap` is raised.
    `minimize` is "time", "distance" or "cost". The default is time, or cost once the planner has costs of one's own.

    `depart` is a datetime, or text such as "2027-03-01 08:30". Without a zone, it is by the map's own clocks. Roads
    that close at times and traffic are then judged on getting there, or for many points, as they stand on leaving.

    Many points are a list, an array of `(lat, lon)`, a dict by id, or a data frame, whose shapes may be polygons. One
    error names all the bad rows, or with `errors="coerce"` they stay empty and have a reason in `to_frame()`.
    `progress` is called with the fraction that is done. Without it, a terminal shows a bar.

    >>> planner = Planner.open("data/monaco.osm.pbf", mode="bike")
    >>> planner.route("Stade Louis II", "Casino de Monte Carlo").mode
    'bike'
    """

    result_kind = "planner"

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.network, self.profile = scenario, scenario.network, scenario.profile
        self._by_objective: dict[str, Departures] = {}

    @classmethod
    def open(
        cls, path: FilePath, mode: str | Profile = "car", *, elevation: Elevation | None = None, cache: bool = True,
        bbox: Any = None, around: Any = None, radius_m: float | None = None,
    ) -> Self:  # fmt: skip
        """Prepare a map, or take it from the cache.

        Args:
            path: A .osm.pbf, .osm, .osm.xml, .osm.gz, .osm.bz2 or .graphml file.
            mode: "car", "bike", "foot", "truck" or a `Profile`.
            elevation: A GeoTIFF or HGT file, a list of them or a folder. Without it, the land is flat.
            cache: Whether to read and write the cache of prepared maps.
            bbox: Use only this (west, south, east, north) of the map. A PBF file may then be of any size.
            around: Likewise, only the square that reaches `radius_m` metres from this (lat, lon).
        """
        box = chosen_box(bbox, around, radius_m)
        return cls(Scenario(open_prepared(path, box, choose_profile(mode), elevation, cache=cache)))

    @classmethod
    def from_networkx(
        cls, graph: Any, mode: str | Profile = "car", *, cost: str | None = None, duration: str | None = None,
        elevation: Elevation | None = None,
    ) -> Self:  # fmt: skip
        """Plan on `planner.graph` or on an osmnx graph, projected or not. One from osmnx has no turn restrictions.

        Args:
            cost: The edges' attribute to minimize, as with `with_costs`.
            duration: The one that holds their seconds, such as "travel_time". Nothing is then added for turns.
        """
        if duration is not None and elevation is not None:
            raise BadInput("Give durations or elevation, not both: hills would change the durations.")
        scenario = Scenario(PreparedMap.of_graph(graph, choose_profile(mode), duration).with_elevation(elevation))
        if cost is None:
            return cls(scenario)
        costs = by_edge_attribute(scenario.network, graph, cost, is_cost=True)
        return cls(scenario.changed(OwnCosts.of_segments(scenario.network, costs)).minimizing("cost"))

    def __repr__(self) -> str:
        return f"Planner({self.profile.name}, {len(self.network.streets.way):,} streets)"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.scenario,)

    def route(
        self, origin: Any, destination: Any, via: Iterable[Any] = (), algorithm: str = "hierarchy",
        minimize: str | None = None, max_snap_m: float = MAX_SNAP_M, *, continue_straight: bool = False,
        depart: Any = None,
    ) -> Route:  # fmt: skip
        """The best legal route between two points. Raises `NoPath`, which says why there is none.

        Args:
            via: Stops to visit on the way, in order.
            algorithm: "hierarchy", "astar" or "dijkstra". "greedy", "bfs" and "dfs" give a legal route, not the best.
                "astar-hierarchy" is A* under an exact heuristic from the hierarchy.
            continue_straight: Never turn round at a stop.
        """
        scenario, rule = self.scenario.minimizing(minimize), snap_rule(max_snap_m)
        points = route_points(origin, via, destination)
        if depart is None and scenario.traffic is None:
            requests = [scenario.locator.request(point, rule) for point in points]
            return find_route(scenario, requests, algorithm, continue_straight)
        from navplanner.streets.queries.timed_route import find_timed_route

        departures, moment = self._departing(minimize, depart)
        requests = [departures.most_open.locator.request(point, rule) for point in points]
        return find_timed_route(departures, moment, requests, algorithm, continue_straight)

    def compare(
        self, origin: Any, destination: Any, algorithms: Iterable[str] = tuple(ALGORITHMS), **options: Any
    ) -> Comparison:
        """One route by each of `algorithms`, with its cost and explored states. `options` are those of `route`."""
        first, *via, last = map(self.resolve, route_points(origin, options.pop("via", ()), destination))
        if options.get("depart") is not None or self.scenario.traffic is not None:
            options["depart"] = self._departing(options.get("minimize"), options.get("depart"))[1]  # one "now" for all
        return compare(lambda name: self.route(first, last, via, name, **options), algorithms, subject=self)

    def matrix(
        self, origins: Any, destinations: Any = None, *, minimize: str | None = None, max_snap_m: float = MAX_SNAP_M,
        errors: str = "raise", progress: Progress | bool | None = None, depart: Any = None,
    ) -> Matrix:  # fmt: skip
        """The duration and distance from each origin to each destination, which by default are the origins again."""
        rows = point_table(origins)
        columns = rows if destinations is None else point_table(destinations)
        rules = snap_rule(max_snap_m), keeps_bad_rows(errors)
        return Matrix(self._frozen(minimize, depart), rows, columns, *rules, progress)

    def routes(
        self, origins: Any, destinations: Any, *, minimize: str | None = None, max_snap_m: float = MAX_SNAP_M,
        errors: str = "raise", progress: Progress | bool | None = None, depart: Any = None,
    ) -> "Routes":  # fmt: skip
        """From each origin to the destination in the same row. A single point at either end serves every row."""
        from navplanner.streets.queries.pairs import find_routes

        tables, rules = (
            (one_or_many(origins), one_or_many(destinations)),
            (snap_rule(max_snap_m), keeps_bad_rows(errors)),
        )
        with shown(progress, "Routing") as heard:
            return find_routes(self._frozen(minimize, depart), *tables, *rules, heard)

    def nearest(
        self, origins: Any, facilities: Any, k: int = 1, *, towards: bool = False, minimize: str | None = None,
        max_snap_m: float = MAX_SNAP_M, errors: str = "raise", progress: Progress | bool | None = None,
        depart: Any = None,
    ) -> "Nearest":  # fmt: skip
        """For each origin, the `k` facilities that are nearest by the streets.

        Args:
            facilities: Many points, or a kind of place such as "pharmacy".
            towards: Travel from the facilities to the origins, as a fire engine does.
        """
        from navplanner.streets.queries.nearest import Nearest

        tables = one_or_many(origins), one_or_many(self.places(facilities) if type(facilities) is str else facilities)
        rules = snap_rule(max_snap_m), keeps_bad_rows(errors)
        with shown(progress, "Searching") as heard:
            return Nearest(self._frozen(minimize, depart), *tables, k, bool(towards), *rules, heard)

    def alternatives(
        self, origin: Any, destination: Any, *, minimize: str | None = None, max_snap_m: float = MAX_SNAP_M,
        depart: Any = None,
    ) -> tuple[Route, ...]:  # fmt: skip
        """Up to three routes that a person would call different, the best first."""
        from navplanner.streets.queries.alternatives.selection import with_alternatives
        from navplanner.streets.queries.timed_route import timed_alternatives

        scenario, rule = self._frozen(minimize, depart), snap_rule(max_snap_m)
        requests = [scenario.locator.request(point, rule) for point in (origin, destination)]
        if scenario.start is None:
            return with_alternatives(find_route(scenario, requests))
        return timed_alternatives(*self._departing(minimize, scenario.start), requests)

    def trip(
        self, stops: Any, *, round_trip: bool = True, minimize: str | None = None, max_snap_m: float = MAX_SNAP_M,
        continue_straight: bool = False, fixed: str = "both", depart: Any = None,
    ) -> "Trip":  # fmt: skip
        """Visit `stops` in the best order. Raises `NoPath`, which names a stop that cannot be reached.

        Args:
            round_trip: Return to the first stop, or else end at the last.
            continue_straight: Never turn round at a stop.
            fixed: With "first" or "last", a one-way trip has its other end wherever is best.
        """
        from navplanner.streets.queries.trips.trip import plan_trip

        scenario = self._frozen(minimize, depart)
        trip = plan_trip(scenario, stops, snap_rule(max_snap_m), round_trip, fixed, continue_straight)
        return trip.driven(*self._departing(minimize, scenario.start), continue_straight) if scenario.start else trip

    def fleet(
        self, stops: Any, vehicles: int | None = None, capacity: Any = None, *, depart: Any = None, shift: Any = None,
        minimize: str | None = None, max_snap_m: float = MAX_SNAP_M, continue_straight: bool = False,
        encoding: str | None = None, sheet: str | None = None,
    ) -> "FleetPlan":  # fmt: skip
        """Share `stops` among vehicles, which serve as many as they can and then drive as little.

        Args:
            stops: A file, a data frame or a list of dicts or of `Stop`s, with any of the columns opens, closes,
                service_min and load. The first row is the depot.
            vehicles: How many there are. By default 1, or as many as the capacities or shifts.
            capacity: Such as 30 or "1.2 t", or a list with one for each vehicle.
            depart: By default today, as the depot opens.
            shift: A length such as "8h", an end such as "17:00" or both ends, or a list with one for each vehicle.
        """
        from navplanner.streets.inputs.deliveries import read_deliveries
        from navplanner.streets.queries.fleet.plan import plan_fleet

        deliveries = read_deliveries(stops, vehicles, capacity, shift, encoding=encoding, sheet=sheet)
        return plan_fleet(
            self._departing(minimize, depart)[0], deliveries, depart, snap_rule(max_snap_m), continue_straight
        )

    def reach(
        self, origin: Any, minutes: Any = None, *, metres: Any = None, towards: bool = False,
        max_snap_m: float = MAX_SNAP_M, errors: str = "raise", progress: Progress | bool | None = None,
        depart: Any = None,
    ) -> "Reach | Reaches":  # fmt: skip
        """The area within each number of `minutes` from `origin`, by default 5, 10 and 15.

        Args:
            origin: A point, for a `Reach`, or many, for `Reaches`.
            metres: Along the streets, instead of minutes.
            towards: The area from which the origin is that near.
        """
        from navplanner.streets.queries.reach.bands import checked_limits, find_reach
        from navplanner.streets.queries.reach.many import find_reaches

        limits, rule, keeps = checked_limits(minutes, metres), snap_rule(max_snap_m), keeps_bad_rows(errors)
        is_by_distance = metres is not None and self.scenario.minimize == "time"
        scenario = self._frozen("distance" if is_by_distance else None, depart)
        if is_one_point(origin):
            return find_reach(scenario, origin, rule, limits, bool(towards))
        with shown(progress, "Drawing the bands") as heard:
            return find_reaches(scenario, point_table(origin), rule, limits, bool(towards), keeps, heard)

    def match(self, track: Any, *, progress: Progress | bool | None = None) -> "Match | Matches":
        """The streets that a GPS track followed, and where each of its fixes lies on them.

        Args:
            track: A `Track` or an array of `(lat, lon)` or `(lat, lon, Unix seconds)`, for a `Match`.
                A list of those, or what `read_tracks` takes, gives `Matches`.
        """
        from navplanner.streets.queries.match.many import match_one_or_many

        return match_one_or_many(self.scenario.minimizing("time"), track, progress)

    def learn_traffic(self, tracks: Any, *, progress: Progress | bool | None = None) -> "LearntTraffic":
        """Speeds and junction delays by hour, for `with_traffic` and `save`. Its `report` has the error on new tracks.

        Args:
            tracks: As for `match`, with times.
        """
        from navplanner.streets.queries.learn import learn_traffic

        with shown(progress, "Learning") as heard:
            return learn_traffic(self.scenario, tracks, heard)

    def street_traffic(self, traffic: "Traffic", depart: Any = None) -> Any:
        """A GeoDataFrame like `streets()`, in the hour of `depart`, or else in the slowest hour of the week.

        It has each street's `speed_kmh`, the `delay_s` at its end, and the `congestion` of its way: how many times as
        long as in free flow that takes, with its waits.
        """
        from navplanner.streets.queries.street_traffic import street_traffic

        return street_traffic(self.scenario, traffic, depart)

    def places(self, kind: str | Iterable[str] | None = None) -> Any:
        """A GeoDataFrame of all the places of a kind, such as "pharmacy", "school" or "address", by their OSM ids."""
        from navplanner.streets.queries.places_table import places_frame

        return places_frame(self.scenario.prepared.places, kind)

    def streets(self, depart: Any = None, *, tags: str | Iterable[str] = ()) -> Any:
        """A GeoDataFrame of the edges of `graph`, by (u, v, key), with a column for each of `tags`, such as "lit"."""
        from navplanner.streets.queries.streets_table import open_streets

        return open_streets(self._frozen(None, depart), tags)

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

    def avoiding(self, areas: Any = (), ways: Any = (), kinds: Any = (), streets: Any = ()) -> Self:
        """A planner with these closures too.

        Args:
            areas: Shapely or GeoJSON polygons, in `(lon, lat)`.
            ways: OSM way ids.
            kinds: Any of "toll", "motorway", "ferry" and "steps".
            streets: Names of streets or bridges. A name among `areas` or `ways` counts too.
        """
        areas, ways = list(several(areas)), list(several(ways))
        named = [self.scenario.closure_of(name) for name in (*several(streets), *filter(is_name, areas + ways))]
        changes = (
            AvoidedKinds(kinds),
            ClosedAreas([*filterfalse(is_name, areas)]),
            ClosedWays(filterfalse(is_name, ways)),
        )
        return type(self)(self.scenario.changed(*filter(None, changes), *named))

    def with_costs(self, costs: Any, default: float | None = None) -> Self:
        """A planner that minimizes these costs, under the same turn rules. It still reports true time and distance.

        Args:
            costs: A Series or a mapping by the (u, v, key) of `graph` and `streets()`. Each is 0 or more, and is that
                of the whole directed street. `inf` closes it.
            default: The cost of a street that has none. Without it, every street needs one.
        """
        scenario = self.scenario
        return type(self)(scenario.changed(own_costs(self.network, scenario.rates, costs, default)).minimizing("cost"))

    def with_speeds(self, speeds_kmh: Mapping[int, float]) -> Self:
        """A planner with these speeds, by OSM way id. 0 closes a way."""
        return type(self)(self.scenario.changed(Speeds(speeds_kmh)))

    def with_traffic(self, traffic: "Traffic | FilePath", *, encoding: str | None = None) -> Self:
        """A planner whose times follow this traffic, or that in this file. A question without `depart` is for now."""
        from navplanner.streets.traffic.reading import read_traffic

        given: Any = traffic if hasattr(traffic, "congestion") else read_traffic(traffic, encoding=encoding)
        planner = type(self)(self.scenario.under(given))
        planner._departing(None, None)[0].congestion  # noqa: B018  Traffic that does not fit is refused here.
        return planner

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

    def _departing(self, minimize: str | None, depart: Any) -> tuple["Departures", datetime]:
        from navplanner.streets.departure import Departures

        scenario = self.scenario.minimizing(minimize)
        departures = self._by_objective.get(scenario.minimize) or self._by_objective.setdefault(
            scenario.minimize, Departures(scenario)
        )
        return departures, departures.local_time.moment("now" if depart is None else depart)

    def _frozen(self, minimize: str | None, depart: Any) -> Scenario:
        if depart is None and self.scenario.traffic is None:
            return self.scenario.minimizing(minimize)
        departures, moment = self._departing(minimize, depart)
        return departures.frozen(moment)


def choose_profile(mode: str | Profile) -> Profile:
    return mode if isinstance(mode, Profile) else choose("mode", mode, PROFILES)
