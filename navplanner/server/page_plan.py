"""The plan that the page keeps in its URL, and the results that it asks for."""

import re
from dataclasses import replace
from datetime import datetime

from starlette.datastructures import QueryParams

from navplanner.errors import BadInput, choose
from navplanner.render.text.wording import Wording
from navplanner.server.planners import Ring, Variant
from navplanner.streets.inputs.changes import KINDS
from navplanner.streets.inputs.vehicle_size import SIZES
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.places.place import Place
from navplanner.streets.planner import Planner
from navplanner.streets.queries.reach.bands import MAX_BANDS, checked_limits
from navplanner.streets.queries.route import Route
from navplanner.support.coordinates import LatLon, checked_coordinates, parse_coordinates

MAX_STOPS, MAX_CLOSURES, MAX_CORNERS = 50, 20, 200
BETWEEN_MINUTES = re.compile(r"(?i)min(?:ut[a-z]*|s)?\.?|分钟?|[,;，；、'′]")
PICKED_TOWN = re.compile(r" \([^(),]*, (?!near )(?P<town>[^()]+?)(?:, near [^()]*)?\) at [-\d.]+,[-\d.]+$")


class Plan:
    """A stop is coordinates, a name, a picked place, or empty until it is given.

    People keep links, so no field or default may change its meaning: one without a mode is for the car,
    and one without a departure has no traffic.
    """

    def __init__(self, query: QueryParams) -> None:
        self.query = query
        self.wording = Wording(query.get("language", "en"), query.get("units", "metric"))
        self.stops = [stop.strip() for stop in query.getlist("stop")]
        self.closures = query.getlist("closed")
        if len(self.stops) > MAX_STOPS:
            raise BadInput(self.wording.say("A plan has at most {} stops.", MAX_STOPS))
        if len(self.closures) > MAX_CLOSURES:
            raise BadInput(self.wording.say("A plan has at most {} closures.", MAX_CLOSURES))
        areas = tuple(map(self._ring, self.closures))
        self._depart = query.get("depart", "").strip()
        self._moment: datetime | None = None
        sizes = tuple((name, text) for name in SIZES if (text := query.get(name, "").strip()))
        kinds = frozenset(query.getlist("avoid"))
        self.variant = Variant(query.get("mode", "car"), kinds, areas, bool(self._depart), sizes)
        if sizes:
            _ = self.variant.profile  # a slip is refused before any map is read
        self.wants_alternatives = query.get("alternatives") != "no"
        self._minutes = _numbers(BETWEEN_MINUTES.sub(" ", query.get("reach", "")))
        for kind in self.variant.kinds:
            choose("kind of road to avoid", kind, KINDS)

    @property
    def near(self) -> LatLon | None:
        return checked_coordinates(self.query["near"].split(",")) if "near" in self.query else None

    @property
    def band_count(self) -> int:
        return len(self._minutes or ())

    def minutes(self) -> tuple[float, ...]:
        """Checked only here, so that a slip in them costs the reach and not the route."""
        try:
            return () if self._minutes == [] else checked_limits(self._minutes or ()).values
        except BadInput:
            advice = self.wording.say("Give up to {} numbers of minutes above 0, such as 5, 10, 15.", MAX_BANDS)
            raise BadInput(advice) from None

    def moment(self, planner: Planner) -> datetime | None:
        """Of departure. It is settled once, so that "now" is the same for the routes and the reach."""
        if self._depart and not self._moment:
            try:
                self._moment = planner.scenario.moment(self._depart)
            except BadInput:
                advice = self.wording.say(
                    'The clocks on this map never show "{}". Choose another time.', self._depart[:80]
                )
                raise BadInput(advice) from None
        return self._moment

    def has_names(self) -> bool:
        """Whether any stop must be looked up among the map's places."""
        return any(map(is_name, self.stops))

    def requests(self, planner: Planner) -> list[Request]:
        """The stops that have been given, which must make a route."""
        requests = [resolve_stop(planner, stop) for stop in self.stops if stop]
        if len(requests) < 2:
            raise BadInput(self.wording.say("A route needs a start and a destination."))
        return requests

    def routes(self, planner: Planner, requests: list[Request]) -> tuple[Route, ...]:
        origin, *via, destination = requests
        if self.wants_alternatives and not via:
            return planner.alternatives(origin, destination, depart=self.moment(planner))
        return (planner.route(origin, destination, via=via, depart=self.moment(planner)),)

    def _ring(self, closure: str) -> Ring:
        corners = [_numbers(corner.replace(",", " ")) or [] for corner in closure.split(";")]
        if len(corners) > MAX_CORNERS:
            raise BadInput(self.wording.say("A closure has at most {} corners.", MAX_CORNERS))
        if len(corners) < 3 or any(len(corner) != 2 for corner in corners):
            raise BadInput(self.wording.say("A closure is three corners or more, written lat,lon;lat,lon;lat,lon."))
        return tuple((lon, lat) for lat, lon in corners)


def picked_stop(place: Place) -> str:
    """How a link holds a place: with its town, and with its point to the map's own precision."""
    about = f"{place.kind}, {place.town}" if place.town else place.kind
    return f"{place.label} ({about}) at {place.lat:.7f},{place.lon:.7f}"


def resolve_stop(planner: Planner, stop: str) -> Request:
    """A picked place keeps its town even where the map no longer has the place."""
    request = planner.resolve(stop)
    if request.place and not request.place.town and (picked := PICKED_TOWN.search(stop)):
        return request._replace(place=replace(request.place, town=picked["town"]))
    return request


def is_name(stop: str) -> bool:
    try:
        return bool(stop) and not parse_coordinates(stop)
    except BadInput:  # wrong coordinates, which resolving the stop reports
        return False


def _numbers(text: str) -> list[float] | None:
    try:
        return [float(word) for word in text.split()]
    except ValueError:
        return None
