"""Any results as one description: the layers of a map, and what its panel says of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.render.maps.base_map import base_map, streets_to_draw
from navplanner.render.maps.change_scene import change_notes, change_scenes
from navplanner.render.maps.layers import Layer
from navplanner.render.maps.match_scene import match_focus, match_scene, routes_with_directions
from navplanner.render.maps.packing import Json
from navplanner.render.maps.point_scene import PointScenes, letters
from navplanner.render.maps.reach_scene import reach_scene
from navplanner.render.maps.route_scene import ShownRoute, route_scenes, shared_pin, stop_marks, waypoint_pin
from navplanner.render.maps.search_scene import DrawnGraph, search_scene
from navplanner.render.results import NOTHING_TO_COLOUR, TABLE_KINDS, kind_of, vehicle_trips_in
from navplanner.render.text.wording import Wording, phrases, script_words
from navplanner.streets.queries.drawing import meridian, street_count
from navplanner.streets.queries.frames import notes_of
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats

if TYPE_CHECKING:
    from navplanner.render.maps.tables.table_scene import TableScenes
    from navplanner.streets.places.place import Place
    from navplanner.streets.queries.fleet.result import FleetPlan
    from navplanner.streets.queries.match.result import Match
    from navplanner.streets.queries.matrix import Matrix
    from navplanner.streets.queries.reach.bands import Reach
    from navplanner.streets.queries.reach.many import Reaches


class Scene:
    def __init__(
        self, results: Sequence[Any], wording: Wording, *, on_earth: bool | None = None, colour: Any = None
    ) -> None:
        """`on_earth` and `colour` are as for `draw_map`."""
        self._wording, self._on_earth = wording, on_earth
        self._scenarios: dict[Scenario, None] = {}
        self._focus: list[Any] = []
        self._routes: list[ShownRoute] = []
        self._reaches: list[Reach | Reaches] = []
        self._searches: list[tuple[Any, DrawnGraph]] = []
        self._matrices: list[Matrix] = []
        self._matches: list[Match] = []
        self._fleets: list[FleetPlan] = []
        self._places: list[Place] = []
        self._notes: list[str] = []
        for result in results:
            self._add(result)
        self._add_matches()
        self._tables = self._add_tables([each for each in results if kind_of(each) in TABLE_KINDS], colour)
        if not (self._scenarios or self._focus):
            raise BadInput("There is nothing to draw: no row of the table has a place on the map.")
        self.is_on_earth = all(graph.is_on_earth for _, graph in self._searches)
        graphs, has_others = {graph.table for _, graph in self._searches}, len(results) > len(self._searches)
        if not self.is_on_earth and (len(graphs) > 1 or has_others):
            raise BadInput(
                "A graph whose coordinates are not on the Earth needs a map of its own. If they are, set its crs."
            )

    def description(self) -> Json:
        """Each part names its layer by its position in `layers`, which run from the bottom up."""
        wording, layers = self._wording, list[Layer]()
        centre = meridian(self._widest()) if self._scenarios else self._own_meridian()

        def placed(part: Json, *own: Layer) -> Json:
            layers.extend(own)
            return part | {"layer": len(layers) - 1}

        searches = [search_scene(*search, wording, centre) for search in self._searches]
        free_letters = self._free_letters()
        reaches = [
            reach_scene(each, self._origin_pin(each, free_letters), at, len(self._reaches), wording, centre)
            for at, each in enumerate(self._reaches)
        ]
        points = PointScenes(wording, centre, free_letters)
        changed = {scenario.changes: scenario for scenario in self._scenarios if scenario.changes}.values()
        changes = [
            each for scenario in changed for each in change_scenes(scenario, self._focus_points(), wording, centre)
        ]
        matches = [match_scene(self._matches, wording, centre)] if self._matches else []
        parts = {
            "searches": [placed(part, *own) for part, own in searches],
            "reaches": [placed(*each) for each in reaches],
            "tables": [placed(*each) for each in self._tables.scenes(centre)] if self._tables else [],
            "keys": list({key["label"]: placed(key, layer) for key, layer in changes}.values()),
            "routes": [placed(*each) for each in route_scenes(self._routes, wording, centre)],
            "fleets": [
                placed(part, *[own] * bool(part["unserved"]["pins"])) for part, own in self._fleet_scenes(centre)
            ],
            "matches": [placed(part, *own) for part, own in matches],
            "matrices": [placed(part, *own) for part, own in map(points.matrix, self._matrices)],
            "places": [placed(*points.places(self._places))] if self._places else [],
        }
        return parts | {
            "title": self._title(parts),
            "language": wording.language,
            "units": wording.units,
            "words": script_words(wording.language),
            "meridian": centre,
            "is_on_earth": self.is_on_earth,
            "caption": None if self._focus or self._tables or self._matrices else self._caption(),
            "notes": self._all_notes(),
            "layers": _with_distinct_names(layers),
        }

    def streets(self, taken_bytes: int = 0) -> Json | None:
        """None for places and graphs alone, which do not know their map."""
        if not self._scenarios:
            return None
        widest, focus = self._widest(), self._focus_points()
        return base_map(widest, streets_to_draw(widest, focus), self._wording.language, focus, taken_bytes)

    def _add(self, result: Any) -> None:
        match kind_of(result):
            case "route":
                self._add_route(ShownRoute(result))
            case "trip":
                self._add_route(ShownRoute(result.route, trip=result if vehicle_trips_in(result) else None))
            case "fleet":
                self._add_fleet(result)
            case "route comparison":
                self._scenarios[result.subject.scenario] = None
                for trial in result.trials:
                    if trial.result is not None:
                        self._add_route(ShownRoute(trial.result, trial.title))
            case "reach":
                self._scenarios[result.scenario] = None
                self._notes += result.notes
                self._focus.append([(result.origin.lat, result.origin.lon)])
                self._reaches.append(result)
            case "matrix":
                self._add_many(result)
                self._focus += filter(len, (side.lat_lon[side.good_rows()] for side in result.requests))
                self._matrices.append(result)
            case "routes" | "nearest" | "reaches":
                self._add_many(result)
            case "match":
                self._matches.append(result)
            case "matches":
                self._matches += result
            case "table":
                self._notes += notes_of(result)
            case "place":
                self._focus.append([result.point])
                self._places.append(result)
            case "planner":
                self._scenarios[result.scenario] = None
            case "graph solution":
                self._searches.append((result, graph := DrawnGraph(result, self._on_earth)))
                self._focus.append(graph.points[[graph.table.numbers[node] for node in result.states]])
            case other:
                raise BadInput(f"A {other} cannot be drawn on a street map.")

    def _add_fleet(self, plan: "FleetPlan") -> None:
        self._scenarios[plan.scenario] = None
        self._focus.append(plan.requests.lat_lon[:1])
        self._fleets.append(plan)
        self._notes += [note for note in plan.notes if not any(note in trip.route.notes for trip in plan.trips)]
        for trip in plan.trips:
            self._add(trip)

    def _fleet_scenes(self, centre: float) -> list[tuple[Json, Layer]]:
        if not self._fleets:
            return []
        from navplanner.render.maps.fleet_scene import fleet_scene  # it needs the readers of sheets

        return [fleet_scene(plan, self._wording, centre) for plan in self._fleets]

    def _add_matches(self) -> None:
        self._scenarios |= dict.fromkeys(match.scenario for match in self._matches)
        self._focus += [match_focus(self._matches)] if self._matches else []
        for route in routes_with_directions(self._matches):
            self._add_route(ShownRoute(route))

    def _add_many(self, result: Any) -> None:
        self._scenarios[result.scenario] = None
        self._notes += [*result.notes, *change_notes(result.scenario, self._wording)]

    def _add_tables(self, results: Sequence[Any], colour: Any) -> "TableScenes | None":
        if not results:
            if colour is not None:
                raise BadInput(NOTHING_TO_COLOUR)
            return None
        from navplanner.render.maps.tables.table_scene import TableScenes  # it needs pandas

        tables = TableScenes(results, colour, self._wording)
        self._focus += tables.focus()
        self._notes += tables.notes
        self._reaches += [each for each in tables.reaches_as_bands if any(each)]
        return tables

    def _own_meridian(self) -> float:
        """That of the first point, unless the points go round the world."""
        longitudes = np.concatenate(self._focus)[:, 1]
        spread = np.ptp((longitudes - longitudes[0] + 180) % 360)
        return float(longitudes[0]) if spread < 180 else 0.0

    def _add_route(self, shown: ShownRoute) -> None:
        self._scenarios[shown.route.scenario] = None
        self._focus.append(shown.route.coordinates)
        self._routes.append(shown)

    def _free_letters(self) -> Iterator[str]:
        taken = {mark for each in self._routes for mark in stop_marks(each.route)}
        taken |= {"A", "B"} if self._searches else set()
        return (letter for letter in letters() if letter not in taken)

    def _origin_pin(self, reach: Any, free_letters: Iterator[str]) -> Json | None:
        if kind_of(reach) == "reaches":
            return None
        stop = shared_pin([each.route for each in self._routes], reach.origin, self._wording)
        return stop or waypoint_pin(reach.origin, next(free_letters), "start", self._wording)

    def _caption(self) -> str:
        """For a page of streets alone."""
        widest, wording = self._widest(), self._wording
        return phrases(wording.mode(widest.profile.name), wording.say("{} streets", street_count(widest)))

    def _title(self, parts: Json) -> str:
        titles = [
            *(fleet["title"] for fleet in parts["fleets"]),
            *(route["title"] for route in parts["routes"] if route["vehicle"]),
            *(match["title"] for match in parts["matches"]),
            *(self._wording.between(route.origin, route.destination) for route, _, _ in self._routes[:1]),
            *(phrases(reach["origin"] and reach["origin"]["label"], reach["title"]) for reach in parts["reaches"]),
            *(" → ".join(pin["label"] for pin in search["stops"]) for search in parts["searches"]),
            *(matrix["title"] for matrix in parts["matrices"]),
            *(phrases(table["title"], table["subtitle"]) for table in parts["tables"]),
        ]
        return titles[0] if titles else self._wording.say("Map")

    def _all_notes(self) -> list[str]:
        notes = list(dict.fromkeys(map(self._wording.note, self._notes)))
        if self.is_on_earth and not self._scenarios:
            notes.append(self._wording.say("Choose a background with the button at the top right."))
        return notes

    def _widest(self) -> Scenario:
        return max(self._scenarios, key=street_count)

    def _focus_points(self) -> Floats | None:
        return np.concatenate(self._focus) if self._focus else None


def _with_distinct_names(layers: Sequence[Layer]) -> list[Json]:
    """A list of layers shows only one of each name."""
    seen: Counter[str] = Counter()
    for layer in layers:
        seen[layer.name] += 1
        layer.name += f" ({seen[layer.name]})" * (seen[layer.name] > 1)
    return [layer.description() for layer in layers]
