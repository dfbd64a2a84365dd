"""Read /{service}/v1/{profile}/{coordinates}?{options}, and refuse what cannot be honoured."""

import re
from collections.abc import Mapping
from functools import lru_cache
from math import inf
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

import polyline

from navplanner.server.replies import Refusal
from navplanner.streets.inputs.changes import KINDS
from navplanner.streets.inputs.waypoints import EITHER_SIDE, LEFT, MAX_SNAP_M, RIGHT, SnapRule
from navplanner.support.coordinates import LatLon

MODES = {
    **dict.fromkeys(("car", "driving", "auto"), "car"),
    **dict.fromkeys(("bike", "bicycle", "cycling"), "bike"),
    **dict.fromkeys(("foot", "walking", "walk", "pedestrian"), "foot"),
    **dict.fromkeys(("truck", "hgv", "lorry"), "truck"),
}
MAX_NEAREST = 100
MAX_ALTERNATIVES = 3

NUMBER = r"[-+]?(?:\d{1,20}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][-+]?\d{1,2})?"
INDEX = r"\d{1,9}"


def _list_of(element: str, separator: str = ";") -> str:
    return f"(?:{element})(?:{separator}(?:{element}))*"


URL = re.compile(r"/([^/]+)/v(\d+)/([^/]+)/(.+?)(?:\.(json|flatbuffers))?")
PAIRS = re.compile(_list_of(f"{NUMBER},{NUMBER}"), re.ASCII)
POLYLINE = re.compile(r"polyline(6?)\(((?:(?:[_-~]{0,6}[?-^]){2})+)\)")


class Option(NamedTuple):
    default: str
    pattern: str


GENERAL_OPTIONS = {
    "radiuses": Option("", _list_of(f"{NUMBER}|unlimited|")),
    "bearings": Option("", _list_of(f"{INDEX},{INDEX}|")),
    "approaches": Option("", _list_of("unrestricted|curb|opposite|")),
    "hints": Option("", r"[-\w=;]*"),
    "generate_hints": Option("true", "true|false"),
    "skip_waypoints": Option("false", "true|false"),
    "snapping": Option("default", "default|any"),
    "exclude": Option("", _list_of(r"\w+", ",")),
}
ROUTE_OPTIONS = GENERAL_OPTIONS | {
    "steps": Option("false", "true|false"),
    "geometries": Option("polyline", "polyline|polyline6|geojson"),
    "overview": Option("simplified", "simplified|full|false|by_legs"),
    "annotations": Option("false", "true|false|" + _list_of("distance|duration|speed|weight|datasources|nodes", ",")),
}


class Service(NamedTuple):
    fewest_points: int
    most_points: int
    options: Mapping[str, Option]


SERVICES = {
    "route": Service(2, 500, ROUTE_OPTIONS | {
        "alternatives": Option("false", f"true|false|{INDEX}"),
        "continue_straight": Option("default", "default|true|false"),
        "waypoints": Option("all", _list_of(INDEX)),
    }),
    "table": Service(2, 2500, GENERAL_OPTIONS | {
        "sources": Option("all", f"all|{_list_of(INDEX)}"),
        "destinations": Option("all", f"all|{_list_of(INDEX)}"),
        "annotations": Option("duration", _list_of("duration|distance", ",")),
        "fallback_speed": Option("", NUMBER),
        "fallback_coordinate": Option("input", "input|snapped"),
        "scale_factor": Option("1", NUMBER),
    }),
    "nearest": Service(1, 1, GENERAL_OPTIONS | {"number": Option("1", INDEX)}),
    "trip": Service(2, 200, ROUTE_OPTIONS | {
        "roundtrip": Option("true", "true|false"),
        "source": Option("any", "any|first"),
        "destination": Option("any", "any|last"),
    }),
    "match": Service(2, 2500, ROUTE_OPTIONS | {
        "timestamps": Option("", _list_of(r"\d{1,10}")),
        "gaps": Option("split", "split|ignore"),
        "tidy": Option("false", "true|false"),
        "waypoints": Option("all", _list_of(INDEX)),
    }),
}  # fmt: skip


class Query(NamedTuple):
    service: str
    mode: str
    points: list[LatLon]
    options: Mapping[str, str]
    """Every option of the service, as text that fits its pattern."""

    def wants(self, option: str) -> bool:
        return self.options[option] == "true"

    def listed(self, option: str) -> list[str]:
        text = self.options[option]
        return [] if text in ("", "false") else text.split(",")

    def for_each_point(self, option: str) -> list[str]:
        text, count = self.options[option], len(self.points)
        elements = text.split(";") if text else [""] * count
        if len(elements) != count:
            raise Refusal("InvalidOptions", f"{option} has {len(elements)} elements for {count} coordinates.")
        return elements

    def radiuses_m(self, default: float) -> list[float]:
        radiuses = self.for_each_point("radiuses")
        return [inf if text == "unlimited" else float(text) if text else default for text in radiuses]

    def snap_rules(self, default_radius_m: float, driving_side: str) -> list[SnapRule]:
        options = self.options
        if not (options["radiuses"] or options["bearings"] or options["approaches"]):
            return [SnapRule(default_radius_m, MAX_SNAP_M)] * len(self.points)
        kerb = EITHER_SIDE if self.mode == "foot" else LEFT if driving_side == "left" else RIGHT
        sides = (
            kerb * {"curb": 1, "opposite": -1}.get(text, EITHER_SIDE) for text in self.for_each_point("approaches")
        )
        limits = zip(self.radiuses_m(default_radius_m), self.bearings(), sides, strict=True)
        return [SnapRule(radius_m, MAX_SNAP_M, *bearing, float(side)) for radius_m, bearing, side in limits]

    def bearings(self) -> list[tuple[float, float]]:
        pairs = ((text or "0,180").split(",") for text in self.for_each_point("bearings"))
        return [(float(bearing), float(spread)) for bearing, spread in pairs]

    def timestamps(self) -> list[float]:
        return [float(text or "nan") for text in self.for_each_point("timestamps")]

    def passed_through(self) -> set[int]:
        """The coordinates that do not end a leg."""
        if self.options.get("waypoints", "all") == "all":
            return set()
        return set(range(len(self.points))).difference(self.indices("waypoints"))

    def indices(self, option: str) -> list[int]:
        text, count = self.options[option], len(self.points)
        indices = list(range(count) if text == "all" else map(int, text.split(";")))
        if max(indices) >= count:
            raise Refusal("InvalidOptions", f"{option} names coordinate {max(indices)}. The last is {count - 1}.")
        if len(indices) > SERVICES[self.service].most_points:
            raise too_big(f"elements in {option}", len(indices), SERVICES[self.service].most_points)
        return indices

    def positive(self, option: str) -> float:
        if (value := float(self.options[option])) <= 0:
            raise Refusal("InvalidOptions", f"{option} must be above 0.")
        return value

    def alternatives(self) -> int:
        """How many routes are wanted besides the best."""
        text = self.options["alternatives"]
        return int(text) if text.isdigit() else int(text == "true")


def too_big(what: str, count: int, limit: int) -> Refusal:
    return Refusal("TooBig", f"{count:,} {what} are too many. The limit is {limit:,}.")


def read_query(path: str, query_string: str) -> Query:
    """`path` has been percent-decoded, and `query_string` has not."""
    if "/polyline" in path and path.count("(") > path.count(")"):
        # A polyline may hold question marks, and never a bracket.
        rest, bracket, after = query_string.replace("%29", ")", 1).partition(")")
        suffix, _, query_string = after.partition("?")
        path = f"{path}?{unquote(rest)}{bracket}{suffix}"
    if not (url := URL.fullmatch(path)):
        raise Refusal("InvalidUrl", "A request is /{service}/v1/{profile}/{lon},{lat};{lon},{lat}.")
    service, version, profile, coordinates, file_format = url.groups()
    if service not in SERVICES:
        raise Refusal("InvalidService", f"Unknown service {service!r:.40}. Choose from: {', '.join(SERVICES)}.")
    if version != "1":
        raise Refusal("InvalidVersion", "The only version is v1.")
    if profile not in MODES:
        raise Refusal("InvalidValue", f"Unknown profile {profile!r:.40}. Choose from: {', '.join(MODES)}.")
    if file_format == "flatbuffers":
        raise Refusal("NotImplemented", "The only format is json.")
    query = Query(service, MODES[profile], _points(coordinates, service), _options(query_string, service))
    if query_string:
        _check_options(query)
    return query


def _points(text: str, service: str) -> list[LatLon]:
    if PAIRS.fullmatch(text):
        numbers = list(map(float, text.replace(";", ",").split(",")))
        points = list(zip(numbers[1::2], numbers[::2], strict=True))
    elif encoded := POLYLINE.fullmatch(text):
        points = polyline.decode(encoded[2], 6 if encoded[1] else 5)
    else:
        raise Refusal("InvalidQuery", "Coordinates are {lon},{lat};{lon},{lat}, polyline(...) or polyline6(...).")
    fewest, most, _ = SERVICES[service]
    if len(points) < fewest or len(points) > most == fewest:
        raise Refusal(
            "InvalidOptions", f"{service} takes {'one coordinate' if most == 1 else 'two or more coordinates'}."
        )
    if len(points) > most:
        raise too_big("coordinates", len(points), most)
    for index, (lat, lon) in enumerate(points):
        if abs(lat) > 90 or abs(lon) > 180:
            problem = f"Coordinate {index} ({lon:.10g},{lat:.10g}) is out of range. Longitude comes first."
            raise Refusal("InvalidValue", problem)
    return points


@lru_cache(maxsize=64)  # a client sends the same options with every request
def _options(query_string: str, service: str) -> Mapping[str, str]:
    """As in OSRM, the last value given counts, which lets a client override its own defaults."""
    known, given = SERVICES[service].options, parse_qsl(query_string, keep_blank_values=True)
    for name, value in given:
        if name not in known:
            raise Refusal("InvalidQuery", f"Unknown option {name!r:.40}. {service} takes: {', '.join(known)}.")
        if not re.fullmatch(known[name].pattern, value, re.ASCII):
            raise Refusal("InvalidQuery", f"{value!r:.60} is not a value for {name}.")
    return {name: option.default for name, option in known.items()} | dict(given)


def _check_options(query: Query) -> None:
    options = query.options
    if options["radiuses"] and min(query.radiuses_m(0)) < 0:
        raise Refusal("InvalidOptions", "A radius cannot be negative.")
    if options["hints"]:
        query.for_each_point("hints")
    if options["bearings"] and any(bearing > 360 or spread > 180 for bearing, spread in query.bearings()):
        raise Refusal("InvalidOptions", "Each of the bearings is 0 to 360, with a range of 0 to 180.")
    if options["approaches"]:
        query.for_each_point("approaches")
    if set(query.listed("exclude")).difference(KINDS):
        raise Refusal("InvalidValue", f"exclude takes any of: {', '.join(KINDS)}.")
    if options.get("waypoints", "all") != "all":
        stops = query.indices("waypoints")
        if stops != sorted({0, *stops, len(query.points) - 1}):
            raise Refusal("InvalidValue", "waypoints must rise from the first coordinate to the last.")
    if options.get("timestamps") and (times := query.timestamps()) != sorted(times):
        raise Refusal("InvalidValue", "timestamps must not fall.")
    if query.service == "route" and query.alternatives() > MAX_ALTERNATIVES:
        raise too_big("alternatives", query.alternatives(), MAX_ALTERNATIVES)
    if query.service == "nearest" and query.positive("number") > MAX_NEAREST:
        raise too_big("results", int(options["number"]), MAX_NEAREST)
