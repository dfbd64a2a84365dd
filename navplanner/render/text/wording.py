"""The words that pages, exports and terminal text share."""

from navplanner.errors import choose
from navplanner.streets.directions.measures import UNITS, describe_distance, describe_duration
from navplanner.streets.inputs.waypoints import Request, Waypoint
from navplanner.streets.queries.route import Route
from navplanner.support.languages import LANGUAGES


class Wording:
    """One language and one system of units."""

    def __init__(self, language: str = "en", units: str = "metric") -> None:
        self.messages = choose("language", language, LANGUAGES)
        choose("units", units, UNITS)
        self.language, self.units = language, units

    def say(self, phrase: str, *values: object) -> str:
        """An English phrase in this language, with each {} filled."""
        return self.messages.page.get(phrase, phrase).format(*values)

    def mode(self, name: str) -> str:
        """A user's own profile goes by its name."""
        return self.messages.modes.get(name, name)

    def distance(self, metres: float) -> str:
        return describe_distance(metres, language=self.language, units=self.units)

    def duration(self, seconds: float) -> str:
        return describe_duration(seconds, language=self.language)

    def totals(self, metres: float, seconds: float) -> str:
        return phrases(self.duration(seconds), self.distance(metres))


def script_words(language: str) -> dict[str, str]:
    """For `say` in the scripts."""
    return dict(LANGUAGES[language].page)


def phrases(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def waypoint_name(stop: Waypoint) -> str:
    """Its street tells a reader more than bare coordinates."""
    return stop.street if stop.street and stop.label == Request(stop.requested).label else stop.label


def route_name(route: Route) -> str:
    return f"{waypoint_name(route.origin)} → {waypoint_name(route.destination)}"
