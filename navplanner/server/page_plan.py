"""The plan that the page keeps in its URL, and the results that it asks for."""

from starlette.datastructures import QueryParams

from navplanner.errors import BadInput, choose
from navplanner.render.text.wording import Wording
from navplanner.server.planners import Ring, Variant
from navplanner.streets.inputs.changes import KINDS
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.planner import Planner
from navplanner.streets.queries.route import Route
from navplanner.support.coordinates import parse_coordinates

MAX_STOPS, MAX_CLOSURES, MAX_CORNERS = 50, 20, 200


class Plan:
    """A stop is coordinates, a name, "name@lat,lon" for a place picked from a list, or empty until it is given."""

    def __init__(self, query: QueryParams) -> None:
        self.query = query
        self.wording = Wording(query.get("language", "en"), query.get("units", "metric"))
        self.stops = [stop.strip() for stop in _at_most(MAX_STOPS, "stops", query.getlist("stop"))]
        areas = tuple(map(_ring, _at_most(MAX_CLOSURES, "closures", query.getlist("closed"))))
        self.variant = Variant(query.get("mode", "car"), frozenset(query.getlist("avoid")), areas)
        self.wants_alternatives = query.get("alternatives") != "no"
        self.minutes = _numbers(query.get("reach", ""), "Minutes are numbers, such as 5, 10, 15.")
        for kind in self.variant.kinds:
            choose("kind of road to avoid", kind, KINDS)

    def has_names(self) -> bool:
        """Whether any stop must be looked up among the map's places."""
        return any(map(_is_name, self.stops))

    def requests(self, planner: Planner) -> list[Request]:
        """The stops that have been given, which must make a route."""
        requests = [planner.resolve(stop) for stop in self.stops if stop]
        if len(requests) < 2:
            raise BadInput("A route needs a start and a destination.")
        return requests

    def routes(self, planner: Planner, requests: list[Request]) -> tuple[Route, ...]:
        origin, *via, destination = requests
        if self.wants_alternatives and not via:
            return planner.alternatives(origin, destination)
        return (planner.route(origin, destination, via=via),)


def _is_name(stop: str) -> bool:
    try:
        return bool(stop) and not parse_coordinates(stop)
    except BadInput:  # wrong coordinates, which resolving the stop reports
        return False


def _ring(closure: str) -> Ring:
    problem = "A closure is three corners or more, written lat,lon;lat,lon;lat,lon."
    corners = [_numbers(corner, problem)[::-1] for corner in _at_most(MAX_CORNERS, "corners", closure.split(";"))]
    if len(corners) < 3 or any(len(corner) != 2 for corner in corners):
        raise BadInput(problem)
    return tuple(map(tuple, corners))


def _numbers(text: str, problem: str) -> list[float]:
    try:
        return [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        raise BadInput(problem) from None


def _at_most(limit: int, what: str, values: list[str]) -> list[str]:
    if len(values) > limit:
        raise BadInput(f"{len(values):,} {what} are too many for the page. The limit is {limit}.")
    return values
