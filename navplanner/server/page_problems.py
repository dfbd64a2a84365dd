"""What is wrong with a plan, by the names that the page shows, such as "B" and "closure 1"."""

from collections.abc import Sequence
from contextlib import suppress
from heapq import nsmallest
from itertools import pairwise
from math import inf
from typing import NamedTuple

from navplanner.errors import BadInput, NavError, NoPath, OffMap
from navplanner.render.maps.packing import Json
from navplanner.server.page_places import SUGGESTIONS, offered_places
from navplanner.server.page_plan import Plan, is_name
from navplanner.streets.inputs.changes import KIND_NAMES
from navplanner.streets.inputs.closed_areas import ClosedAreas
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.places.index import NEARBY, NEAREST, PICKED
from navplanner.streets.places.place import MAX_LISTED, AmbiguousPlace, Place
from navplanner.streets.planner import Planner
from navplanner.streets.queries.no_route import FailedSearch, why_closed
from navplanner.support.coordinates import LatLon, parse_coordinates
from navplanner.support.geodesy import haversine_m


class MarkedStop(NamedTuple):
    mark: str
    text: str
    request: Request


class Obstacle(NamedTuple):
    """Something that the reader has closed."""

    name: str
    fix: Json


class Problems:
    """Each has a `text`, and `fixes` that the page shows as buttons."""

    def __init__(self, planner: Planner, plan: Plan) -> None:
        self._planner, self._plan, self._wording = planner, plan, plan.wording
        self.found: list[Json] = []

    def add(self, text: str, *fixes: Json) -> None:
        if (problem := {"text": text, "fixes": fixes}) not in self.found:
            self.found.append(problem)

    def unresolved(self, mark: str, text: str, error: NavError, near: LatLon | None) -> None:
        """Candidates `near` another stop come first."""
        wording, name = self._wording, _name_at_fault(text, error)
        places: Sequence[Place]
        if isinstance(error, AmbiguousPlace):
            places = nsmallest(
                MAX_LISTED, error.candidates, lambda each: haversine_m(*near, *each.point) if near else 0
            )
            message = wording.say(
                '{}: "{}" fits {} places. Choose one, or type more.', mark, name, len(error.candidates)
            )
        elif type(error) is BadInput and is_name(name) and not PICKED.fullmatch(name):
            places = self._places_listed(error) or self._planner.find(name, SUGGESTIONS, near=near)
            advice = wording.say("Did you mean one of these?") if places else wording.say("Try another name.")
            message = wording.sentences(wording.say('{}: no place on this map fits "{}".', mark, name), advice)
        else:
            places, message = [], wording.say("{}: {}", mark, error)
        fixes = [self._swap(text, point)] if (point := _read_swapped(text)) else []
        for place, offer in zip(places, offered_places(places, near, wording), strict=True):
            stop = offer["stop"] if name == text else text.removesuffix(name) + _written(place.point)
            fixes.append(_fix(offer["label"], "stop", text, stop, offer["detail"]))
        self.add(message, *fixes)

    def off_map(self, stop: MarkedStop, error: OffMap) -> None:
        wording, (lat, lon) = self._wording, stop.request.point
        try:
            (street,) = self._planner.nearest_streets((lat, lon), max_snap_m=inf)
        except OffMap:
            self.add(wording.say("This map has no street that is open to this mode. Choose another mode."))
            return
        nearest = street.snap.lat, street.snap.lon
        distance = wording.distance(float(haversine_m(lat, lon, *nearest)))
        message = wording.say("{} is {} from the nearest street. Move it closer to one.", stop.mark, distance)
        if error.fits_swapped:
            fix = self._swap(stop.text, (lon, lat))
        else:
            fix = _fix(wording.say("Move {} to the nearest street", stop.mark), "stop", stop.text, _written(nearest))
        self.add(message, fix)

    def no_route(self, stops: list[MarkedStop], error: NoPath) -> None:
        wording, shut = self._wording, [stop for stop in stops if self.shut(stop)]
        if shut:
            return
        if isinstance(failed := error.explored, FailedSearch) and failed.scenario.schedule:
            origin, destination = stops[failed.leg : failed.leg + 2]
            message = wording.say("There is no route from {} to {} at that time.", origin.mark, destination.mark)
            _, *obstacle = error.args[0].values
            self.add(wording.sentences(message, *map(wording.note, obstacle), wording.say("Try another time.")))
            return
        origin, destination, error = self._failing_leg(stops) or (stops[0], stops[-1], error)
        message = wording.say("There is no route from {} to {}.", origin.mark, destination.mark)
        if obstacles := self._obstacles_named(str(error)):
            reason = wording.say("The way is cut off by {}.", self._listed(obstacles))
        else:
            reason = wording.say("No streets that are open to this mode lead there. Move one of the two.")
        self.add(wording.sentences(message, reason), *(each.fix for each in obstacles))

    def shut(self, stop: MarkedStop) -> bool:
        """Whether a closure covers the stop itself, which is then reported."""
        scenario, request = self._planner.scenario, _nameless(stop)
        if obstacles := self._obstacles_named(why_closed(scenario, request, scenario.locator.nearest(request))):
            message = self._wording.say("The street at {} is shut by {}.", stop.mark, self._listed(obstacles))
            self.add(message, *(each.fix for each in obstacles))
        return bool(obstacles)

    def _swap(self, text: str, swapped: LatLon) -> Json:
        return _fix(self._wording.say("Swap latitude and longitude"), "stop", text, _written(swapped))

    def _listed(self, obstacles: list[Obstacle]) -> str:
        return self._wording.listed(each.name for each in obstacles)

    def _failing_leg(self, stops: list[MarkedStop]) -> tuple[MarkedStop, MarkedStop, NoPath] | None:
        for origin, destination in pairwise(stops):
            try:
                self._planner.route(_nameless(origin), _nameless(destination), depart=self._plan.moment(self._planner))
            except NoPath as error:
                return origin, destination, error
        return None

    def _obstacles_named(self, message: str) -> list[Obstacle]:
        """The planner has worked out which closures are to blame, and calls an area by its coordinates."""
        if not message:
            return []
        wording, scenario, obstacles = self._wording, self._planner.scenario, []
        for number, (closure, area) in enumerate(zip(self._plan.closures, self._plan.variant.polygons, strict=True), 1):
            if any(name in message for name in scenario.name_of(ClosedAreas(area))):
                fix = _fix(wording.say("Remove closure {}", number), "closed", closure)
                obstacles.append(Obstacle(wording.say("closure {}", number), fix))
        for kind, title in wording.road_kinds().items():
            if kind in self._plan.variant.kinds and KIND_NAMES[kind] in message:
                fix = _fix(wording.say("Allow {}", title), "avoid", kind)
                obstacles.append(Obstacle(wording.say("avoiding {}", title), fix))
        return obstacles

    def _places_listed(self, error: NavError) -> list[Place]:
        """A message gives each place that it suggests as a line that finds it again."""
        places = []
        for line in filter(PICKED.fullmatch, str(error).splitlines()[1:]):
            with suppress(NavError):
                places.append(self._planner.resolve(line).place)
        return [place for place in places if place]


def _fix(label: str, field: str, value: str, replacement: str | None = None, detail: str = "") -> Json:
    """It replaces `value` in one of the plan's lists, or else removes it."""
    return {"label": label, "detail": detail, "field": field, "value": value, "replacement": replacement}


def _name_at_fault(text: str, error: NavError) -> str:
    """In "pharmacy near X", it may be X."""
    asked = NEARBY.fullmatch(text) or NEAREST.fullmatch(text)
    return asked["where"] if asked and f'"{asked["where"]}"' in str(error) else text


def _nameless(stop: MarkedStop) -> Request:
    """So that no place's name is taken for a closure's in a message."""
    return stop.request._replace(place=None)


def _read_swapped(text: str) -> LatLon | None:
    """The point, if `text` is one with its longitude first."""
    try:
        return parse_coordinates(text, lon_first=True)
    except BadInput:
        return None


def _written(point: LatLon) -> str:
    return "{:.6f},{:.6f}".format(*point)
