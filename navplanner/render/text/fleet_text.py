"""A fleet's plan as text for a terminal."""

from typing import TYPE_CHECKING

from navplanner.render.text.plain import one_line, table
from navplanner.render.text.street_text import StreetText
from navplanner.render.text.visit_text import VisitText
from navplanner.render.text.wording import phrases
from navplanner.streets.queries.timing import Timing

if TYPE_CHECKING:
    from navplanner.streets.queries.fleet.result import FleetPlan, VehicleTrip
    from navplanner.streets.queries.fleet.unserved import Unserved


class FleetText(StreetText):
    def fleet(self, plan: "FleetPlan") -> str:
        blocks = list(map(self._vehicle, plan.trips))
        if plan.unserved:
            lines = (f"  {self._unserved(stop)}" for stop in plan.unserved)
            blocks.append("\n".join([self.say("Not served"), *lines]))
        totals = self._say("total", self.mode(plan.scenario.profile.name), *self._measures(plan))
        counts = phrases(
            self.say("Stops served: {} of {}", len(plan.requests) - 1 - len(plan.unserved), len(plan.requests) - 1),
            self.say("Vehicles used: {} of {}", len(plan.trips), plan.vehicles),
        )
        timing = [self.timing(Timing.of(plan))] if plan.trips else []
        return "\n\n".join([*blocks, "\n".join([counts, totals, *timing, *self._notes(plan)])])

    def _unserved(self, stop: "Unserved") -> str:
        label, reason = self.label(stop.label), self.note(stop.reason)
        return one_line(f"{label}: {reason}" if label and label not in reason.partition(": ")[0] else reason)

    def _vehicle(self, trip: "VehicleTrip") -> str:
        """Each row has the leg that leads to its stop. A column with nothing in it is left out."""
        say, visits, text = self.say, trip.visits, VisitText(trip, self)
        number, stop, moved, distance, _ = self._say("stops").split("|")
        columns = {
            number: list(map(str, trip.route.stop_numbers)),
            stop: [self._name(visit.waypoint) for visit in visits],
            say("Window"): list(map(text.window, visits)),
            say("Arrival"): ["", *(text.clock(visit.arrive) for visit in visits[1:])],
            say("Wait"): list(map(text.wait, visits)),
            say("Leave"): [*(text.clock(visit.leave) for visit in visits[:-1]), ""],
            say("Deliver"): [text.amount(visit.load) * bool(visit.load) for visit in visits],
            say("Aboard"): [text.amount(visit.aboard) * bool(trip.load) for visit in visits],
            distance: ["", *(self.distance(leg.distance_m) for leg in trip.route.parts)],
            moved: [self.distance(visit.waypoint.moved_m) for visit in visits],
        }
        shown = [[title, *cells] for title, cells in columns.items() if any(cells)]
        heading = phrases(text.title, self.totals(trip.distance_m, trip.duration_s), text.load())
        return f"{heading}\n{table(list(zip(*shown, strict=True)), text_columns=2)}"
