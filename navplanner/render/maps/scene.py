"""Any results as one description: the layers of a map, and what its panel says of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.render.maps.base_map import base_map, streets_to_draw
from navplanner.render.maps.change_scene import change_scenes, speed_notes
from navplanner.render.maps.layers import Layer
from navplanner.render.maps.packing import Json
from navplanner.render.maps.point_scene import PointScenes, letters
from navplanner.render.maps.reach_scene import reach_scene
from navplanner.render.maps.route_scene import ShownRoute, route_scenes, shared_pin, stop_marks, waypoint_pin
from navplanner.render.maps.search_scene import DrawnGraph, search_scene
from navplanner.render.results import kind_of
from navplanner.render.text.wording import Wording, phrases, route_name, script_words
from navplanner.streets.queries.drawing import meridian, street_count
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats

if TYPE_CHECKING:
    from navplanner.streets.places.place import Place
    from navplanner.streets.queries.matrix import Matrix
    from navplanner.streets.queries.reach.bands import Reach


class Scene:
    def __init__(self, results: Sequence[Any], wording: Wording, *, on_earth: bool | None = None) -> None:
        """`on_earth` is as for `draw_map`."""
        self._wording, self._on_earth = wording, on_earth
        self._scenarios: dict[Scenario, None] = {}
        self._focus: list[Any] = []
        self._routes: list[ShownRoute] = []
        self._reaches: list[Reach] = []
        self._searches: list[tuple[Any, DrawnGraph]] = []
        self._matrices: list[Matrix] = []
        self._places: list[Place] = []
        self._notes: list[str] = []
        for result in results:
            self._add(result)
        self.is_on_earth = all(graph.is_on_earth for _, graph in self._searches)
        graphs, has_others = {graph.table for _, graph in self._searches}, len(results) > len(self._searches)
        if not self.is_on_earth and (len(graphs) > 1 or has_others):
            raise BadInput(
                "A graph whose coordinates are not on the Earth needs a map of its own. If they are, set its crs."
            )

    def description(self) -> Json:
        """Each part names its layer by its position in `layers`, which run from the bottom up."""
        wording, layers = self._wording, list[Layer]()
        centre = meridian(self._widest()) if self._scenarios else float(self._focus[0][0][1])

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
        parts = {
            "searches": [placed(part, *own) for part, own in searches],
            "reaches": [placed(*each) for each in reaches],
            "keys": list({key["label"]: placed(key, layer) for key, layer in changes}.values()),
            "routes": [placed(*each) for each in route_scenes(self._routes, wording, centre)],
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
            "caption": None if self._focus else self._caption(),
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
                self._add_route(ShownRoute(result.route))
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
                self._scenarios[result.scenario] = None
                self._notes += result.notes
                self._notes += speed_notes(result.scenario, self._wording)
                self._focus += [[each.point] for side in result.requests for each in side]
                self._matrices.append(result)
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

    def _add_route(self, shown: ShownRoute) -> None:
        self._scenarios[shown.route.scenario] = None
        self._focus.append(shown.route.coordinates)
        self._routes.append(shown)

    def _free_letters(self) -> Iterator[str]:
        taken = {mark for each in self._routes for mark in stop_marks(each.route)}
        taken |= {"A", "B"} if self._searches else set()
        return (letter for letter in letters() if letter not in taken)

    def _origin_pin(self, reach: "Reach", free_letters: Iterator[str]) -> Json:
        stop = shared_pin([each.route for each in self._routes], reach.origin, self._wording)
        return stop or waypoint_pin(reach.origin, next(free_letters), "start", self._wording)

    def _caption(self) -> str:
        """For a page of streets alone."""
        widest, wording = self._widest(), self._wording
        return phrases(wording.mode(widest.prepared.profile.name), wording.say("{} streets", street_count(widest)))

    def _title(self, parts: Json) -> str:
        titles = [
            *(self._wording.label(route_name(each.route)) for each in self._routes[:1]),
            *(phrases(reach["origin"]["label"], reach["title"]) for reach in parts["reaches"]),
            *(" → ".join(pin["label"] for pin in search["stops"]) for search in parts["searches"]),
            *(matrix["title"] for matrix in parts["matrices"]),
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
