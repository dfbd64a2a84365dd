"""The words that pages, exports and terminal text share."""

from datetime import datetime

from navplanner.errors import choose
from navplanner.streets.directions.measures import UNITS, describe_distance, describe_duration
from navplanner.streets.inputs.waypoints import Request, Waypoint
from navplanner.streets.queries.route import Route
from navplanner.streets.queries.timing import Timing
from navplanner.support.languages import LANGUAGES
from navplanner.support.languages.translator import Translator
from navplanner.support.local_time import later


class Wording(Translator):
    """One language and one system of units."""

    def __init__(self, language: str = "en", units: str = "metric") -> None:
        super().__init__(language)
        choose("units", units, UNITS)
        self.units = units

    def street(self, stop: Waypoint) -> str:
        """By its name in this language if it has one. Empty for a street with no name."""
        return self.note(stop.street or "")

    def between(self, origin: Waypoint, destination: Waypoint) -> str:
        """What a route is called."""
        return " → ".join(self.label(waypoint_name(stop)) for stop in (origin, destination))

    def road_kinds(self) -> dict[str, str]:
        """What to call each kind of road that can be avoided."""
        say = self.say
        return {"toll": say("toll roads"), "motorway": say("motorways"), "ferry": say("ferries"), "steps": say("steps")}

    def distance(self, metres: float) -> str:
        return describe_distance(metres, language=self.language, units=self.units)

    def height(self, metres: float) -> str:
        unit = UNITS[self.units]
        return self.messages.units[unit.small].format(self.number(metres / unit.small_m, "z,.0f"))

    def climb(self, route: Route) -> str:
        """Empty without elevation."""
        if route.ascent_m is None or route.descent_m is None:
            return ""
        return self.say("Ascent {}, descent {}", self.height(route.ascent_m), self.height(route.descent_m))

    def duration(self, seconds: float) -> str:
        return describe_duration(seconds, language=self.language)

    def band(self, limit: float, unit: str) -> str:
        """The limit of a reach's band, unrounded where it is shown in the unit that it was given in."""
        if unit == "minutes":
            return self.say("{} min", limit)
        return (
            self.messages.units["m"].format(self.number(limit, "g")) if self.units == "metric" else self.distance(limit)
        )

    def totals(self, metres: float, seconds: float) -> str:
        return phrases(self.duration(seconds), self.distance(metres))

    def clock(self, moment: datetime, since: datetime | None = None) -> str:
        """A departure is as a clock shows it. An arrival, after `since`, is to the nearest minute, and has its day,
        or its zone, only where that differs."""
        from babel.dates import format_skeleton

        if since and moment.timestamp() != since.timestamp():
            moment = later(moment, 30)
        zone = f" {moment:%Z}" if since and since.utcoffset() != moment.utcoffset() else ""
        if since and since.date() == moment.date():
            return f"{moment:%H:%M}{zone}"
        day = format_skeleton("MMMEd" if since else "yMMMEd", moment.replace(tzinfo=None), locale=self.language)
        return f"{day} {moment:%H:%M}{zone}"

    def traffic(self, timing: Timing) -> str:
        if timing.has_traffic:
            return self.say("With traffic")
        return self.say("Without traffic") if timing.lacks_traffic else ""

    def departure(self, timing: Timing) -> str:
        """A result that does not arrive is frozen at that moment."""
        if not timing.depart:
            return ""
        moment = self.clock(timing.depart)
        return self.say("Departure {}", moment) if timing.arrive else self.say("As of {}", moment)

    def arrival(self, arrive: datetime | None, depart: datetime | None) -> str:
        return self.say("Arrival {}", self.clock(arrive, depart)) if arrive else ""

    def timing(self, timing: Timing) -> str:
        """Empty for a walker or a rider without a departure."""
        return phrases(self.departure(timing), self.arrival(timing.arrive, timing.depart), self.traffic(timing))


def script_words(language: str) -> dict[str, str]:
    """For `say` in the scripts."""
    return dict(LANGUAGES[language].page)


def phrases(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def waypoint_name(stop: Waypoint) -> str:
    """Its street tells a reader more than bare coordinates. `Wording.label` translates either."""
    return stop.street if stop.street and stop.label == Request(stop.requested).label else stop.label
