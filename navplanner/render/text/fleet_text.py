"""A fleet's plan as text for a terminal."""

from typing import TYPE_CHECKING

from navplanner.render.text.plain import table
from navplanner.render.text.street_text import StreetText, one_line
from navplanner.render.text.wording import phrases
from navplanner.streets.queries.timing import Timing

if TYPE_CHECKING:
    from navplanner.streets.queries.fleet.result import FleetPlan, VehicleTrip, Visit
    from navplanner.streets.queries.fleet.unserved import Unserved

SHORTEST_WAIT_SHOWN_S = 30


class FleetText(StreetText):
    def fleet(self, plan: "FleetPlan") -> str:
        blocks = [f"{self.heading(plan, trip)}\n{self._visits(plan, trip)}" for trip in plan.trips]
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

    def heading(self, plan: "FleetPlan", trip: "VehicleTrip") -> str:
        load = " / ".join(self.amount(amount) for amount in (trip.load, trip.capacity) if amount is not None)
        carried = f"{self.say('Load')} {load} {plan.load_unit}".strip() if trip.load else ""
        return phrases(self.say("Vehicle {}", trip.vehicle), self.totals(trip.distance_m, trip.duration_s), carried)

    def amount(self, load: float) -> str:
        return self.number(round(load, 3), ",.10g")

    def window(self, plan: "FleetPlan", visit: "Visit") -> str:
        ends = [self.clock(end, plan.depart) if end else "" for end in (visit.opens, visit.closes)]
        return "–".join(ends) if any(ends) else ""

    def _unserved(self, stop: "Unserved") -> str:
        return one_line(": ".join(filter(None, [self.label(stop.label), self.note(stop.reason)])))

    def _visits(self, plan: "FleetPlan", trip: "VehicleTrip") -> str:
        """Each row has the leg that leads to its stop. A column with nothing in it is left out."""
        say, visits = self.say, trip.visits
        number, stop, moved, distance, _ = self._say("stops").split("|")
        columns = {
            number: list(map(str, trip.route.stop_numbers)),
            stop: [self._name(visit.waypoint) for visit in visits],
            say("Window"): [self.window(plan, visit) for visit in visits],
            say("Arrival"): ["", *(self.clock(visit.arrive, plan.depart) for visit in visits[1:])],
            say("Wait"): [self.duration(visit.wait_s) * (visit.wait_s >= SHORTEST_WAIT_SHOWN_S) for visit in visits],
            say("Leave"): [*(self.clock(visit.leave, plan.depart) for visit in visits[:-1]), ""],
            say("Load"): [self.amount(visit.load) * bool(visit.load) for visit in visits],
            say("Aboard"): [self.amount(visit.aboard) * bool(trip.load) for visit in visits],
            distance: ["", *(self.distance(leg.distance_m) for leg in trip.route.parts)],
            moved: [self.distance(visit.waypoint.moved_m) for visit in visits],
        }
        shown = [[title, *cells] for title, cells in columns.items() if any(cells)]
        return table(list(zip(*shown, strict=True)), text_columns=2)
