"""Routes, trips and reach as text for a terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from navplanner.render.text.plain import one_line, table
from navplanner.render.text.wording import Wording, phrases
from navplanner.streets.directions.measures import UNITS
from navplanner.streets.queries.timing import Timing
from navplanner.support.geodesy import area_m2

if TYPE_CHECKING:
    from navplanner.streets.inputs.waypoints import Waypoint
    from navplanner.streets.queries.fleet.result import FleetPlan
    from navplanner.streets.queries.reach.bands import Reach
    from navplanner.streets.queries.route import Route
    from navplanner.streets.queries.trips.trip import Trip


class StreetText(Wording):
    def routes(self, routes: "Sequence[Route]") -> str:
        """One route, or alternatives between the same ends."""
        blocks = [self.ends(routes[0])]
        for number, route in enumerate(routes, 1):
            lines = [self._say("route", number)] if len(routes) > 1 else []
            lines.append(self._total(route))
            if len(route.explored):
                lines.append(self._say("explored", self.number(len(route.explored))))
            blocks += ["\n".join(lines), self.directions(route)]
        return "\n\n".join(blocks)

    def ends(self, route: "Route") -> str:
        roles = ["from", *["via"] * (len(route.waypoints) - 2), "to"]
        return "\n".join([*map(self._waypoint, roles, route.waypoints), *self._notes(route)])

    def directions(self, route: "Route") -> str:
        """Each step ends with how far it goes."""
        legs, lines = enumerate(route.legs, 1), []
        for number, step in enumerate(route.directions(language=self.language, units=self.units), 1):
            if step.kind == "depart" and len(route.legs) > 1:
                leg_number, leg = next(legs)
                totals = self._say("leg", leg_number, *self._measures(leg))
                lines += ["", phrases(totals, self.arrival(leg.arrive, route.depart))]
            distance = step.distance_text and f" ({step.distance_text})"
            lines.append(f"{number:3}. {one_line(step.instruction)}{distance}")
        return "\n".join(lines).lstrip("\n")

    def trip(self, trip: "Trip") -> str:
        """Each row has the leg that leads to its stop."""
        route = trip.route
        legs = [("", ""), *map(self._measures, route.legs)]
        rows: list[tuple[str, ...]] = [
            (str(at % len(trip.order) + 1), self._name(stop), self.distance(stop.moved_m), *leg)
            for at, (stop, leg) in enumerate(zip(route.waypoints, legs, strict=True))
        ]
        titles = self._say("stops").split("|")
        if depart := route.depart:
            moments = (self.clock(each or depart, depart) for each in (None, *(leg.arrive for leg in route.legs)))
            titles, rows = [*titles, self.say("Arrival")], [(*row, at) for row, at in zip(rows, moments, strict=True)]
        stops = table([titles, *rows], text_columns=2)
        return "\n".join([stops, "", self._total(route), *self._notes(route)])

    def reach(self, reach: "Reach") -> str:
        unit = UNITS[self.units]
        rows = [
            (
                self.band(limit, reach.limits.unit),
                f"{self.number(area_m2(polygon) / unit.large_m**2, ',.2f')} {unit.large}²",
            )
            for limit, polygon in zip(reach.limits.values, reach.polygons, strict=True)
        ]
        heading = self._waypoint("to" if reach.towards else "from", reach.origin)
        timing = filter(None, [self.timing(Timing.of(reach))])
        return "\n".join([heading, *timing, *self._notes(reach), "", table(rows, text_columns=0)])

    def _say(self, phrase: str, *values: object) -> str:
        return self.messages.terminal[phrase].format(*values)

    def _measures(self, route: "Route | FleetPlan") -> tuple[str, str]:
        return self.distance(route.distance_m), self.duration(route.duration_s)

    def _total(self, route: "Route") -> str:
        total = self._say("total", self.mode(route.mode), *self._measures(route))
        return "\n".join(filter(None, [total, self.timing(Timing.of(route)), self.climb(route)]))

    def _notes(self, result: "Route | Reach | FleetPlan") -> list[str]:
        return [self._say("note", self.note(note)) for note in result.notes]

    def _waypoint(self, role: str, point: "Waypoint") -> str:
        name, street = self._name(point), one_line(self.street(point) or self._say("street"))
        moved = self._say("moved", name, self.distance(point.moved_m), self.messages.noun(street))
        return self._say(role, moved if point.moved_m >= 1 else name)

    def _name(self, point: "Waypoint") -> str:
        """The user's label, and the place that a name was taken to mean."""
        if point.place is None:
            return one_line(self.label(point.label))
        place = self.note(point.place.describe())
        return one_line(place if point.label == point.place.label else f"{self.label(point.label)} = {place}")
