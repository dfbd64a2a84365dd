"""Any street results as the one description that static/scene.js draws."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.render.maps.base_map import base_map, street_lines, streets_to_draw
from navplanner.render.maps.packing import Json, packed_lines
from navplanner.render.maps.page import MAP, Page, static
from navplanner.render.maps.route_scene import route_scene, waypoint_pin
from navplanner.render.results import kind_of
from navplanner.render.text.wording import Wording, phrases, route_name, script_words, waypoint_name
from navplanner.streets.queries.drawing import meridian, street_count
from navplanner.streets.queries.route import Route
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats

if TYPE_CHECKING:
    from navplanner.streets.queries.reach.bands import Reach

MAX_LISTED_PINS = 99


def map_page(results: Sequence[Any], *, language: str, units: str) -> Page:
    scene = Scene(results, Wording(language, units))
    return Page(MAP + static("map_page.js"), {"scene": scene.description(), "streets": scene.streets()})


class Scene:
    def __init__(self, results: Sequence[Any], wording: Wording) -> None:
        self._wording = wording
        self._scenarios: dict[Scenario, None] = {}
        self._focus: list[Any] = []
        self._titles: list[str] = []
        self._routes: list[Json] = []
        self._reaches: list[Json] = []
        self._pins: list[Json] = []
        self._notes: list[str] = []
        for result in results:
            self._add(result)

    def description(self) -> Json:
        say, unlisted = self._wording.say, len(self._pins) - MAX_LISTED_PINS
        notes = [
            unlisted > 0 and say("The map shows {} more points.", f"{unlisted:,}"),
            not self._scenarios and say("Choose a background with the button at the top right."),
        ]
        changed = {scenario.changes: scenario for scenario in self._scenarios}.values()
        return {
            "title": self._titles[0] if self._titles else say("Map"),
            "language": self._wording.language,
            "words": script_words(self._wording.language),
            "meridian": meridian(self._widest()) if self._scenarios else self._pins[0]["point"][1],
            "routes": self._routes,
            "reaches": self._reaches,
            "pins": self._pins,
            "closures": [closure for closure in map(self._closure, changed) if closure],
            "notes": [note for note in dict.fromkeys([*self._notes, *notes]) if note],
        }

    def streets(self) -> Json | None:
        """None for places alone, which do not know their map."""
        if not self._scenarios:
            return None
        widest = self._widest()
        return base_map(widest, streets_to_draw(widest, self._focus_points()), self._wording.language)

    def _add(self, result: Any) -> None:
        match kind_of(result):
            case "route":
                self._add_route(result)
            case "trip":
                self._add_route(result.route, trip_stops=len(result.order))
            case "route comparison":
                self._scenarios[result.subject.scenario] = None
                for trial in result.trials:
                    if trial.result is not None:
                        self._add_route(trial.result, title=trial.title)
            case "reach":
                self._add_reach(result)
            case "matrix":
                self._scenarios[result.scenario] = None
                self._notes += result.notes
                labels = {request.point: request.label for side in result.requests for request in side}
                for point, label in labels.items():
                    self._add_pin(point, label, "")
            case "place":
                self._add_pin(result.point, result.label, phrases(result.kind, result.town, result.note))
            case "planner":
                self._scenarios[result.scenario] = None
            case other:
                raise BadInput(f"A {other} cannot be drawn on a street map.")

    def _add_route(self, route: Route, **options: Any) -> None:
        self._scenarios[route.scenario] = None
        self._focus.append(route.coordinates)
        self._titles.append(route_name(route))
        self._routes.append(route_scene(route, self._wording, **options))

    def _add_reach(self, reach: "Reach") -> None:
        wording, origin = self._wording, reach.origin
        bands = sorted(dict(zip(reach.minutes, reach.polygons, strict=True)).items())
        title = phrases(
            wording.say("Reach to here") if reach.towards else wording.say("Reach from here"), wording.mode(reach.mode)
        )
        self._scenarios[reach.scenario] = None
        self._notes += reach.notes
        self._focus.append([(origin.lat, origin.lon)])
        self._titles.append(phrases(waypoint_name(origin), title))
        described = [
            {
                "label": wording.say("{} min", f"{minutes:g}"),
                "rank": rank / max(len(bands) - 1, 1),
                "rings": _rings(polygon),
            }
            for rank, (minutes, polygon) in enumerate(bands)
        ]
        self._reaches.append(
            {"title": title, "origin": waypoint_pin(origin, "A", "start", wording), "bands": described}
        )

    def _add_pin(self, point: tuple[float, float], label: str, detail: str) -> None:
        """Past the first few, pins are plain dots."""
        mark = str(len(self._pins) + 1) if len(self._pins) < MAX_LISTED_PINS else ""
        self._focus.append([point])
        self._pins.append({"mark": mark, "role": "point", "label": label, "detail": detail, "point": point})

    def _closure(self, scenario: Scenario) -> Json | None:
        areas, streets = scenario.closed_areas, scenario.closed_streets
        if not areas and not len(streets):
            return None
        drawn = streets_to_draw(scenario, self._focus_points(), among=streets)
        return {"areas": list(map(_rings, areas)), "streets": street_lines(scenario, drawn)}

    def _widest(self) -> Scenario:
        return max(self._scenarios, key=street_count)

    def _focus_points(self) -> Floats | None:
        return np.concatenate(self._focus) if self._focus else None


def _rings(area: Any) -> Json:
    """Outlines and holes alike: the page fills what lies within an odd number of them."""
    import shapely

    rings = shapely.get_rings(shapely.get_parts(shapely.get_parts(area)))
    return packed_lines([shapely.get_coordinates(ring)[:, ::-1] for ring in rings])
