"""What a driver needs to know of a vehicle's trip and of each of its stops."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Any

from navplanner.render.text.wording import Wording, phrases
from navplanner.streets.inputs.deliveries import titles_for_a_fleet
from navplanner.streets.inputs.stop_titles import meaning
from navplanner.streets.inputs.table_rows import cell_text

if TYPE_CHECKING:
    from navplanner.streets.queries.fleet.result import VehicleTrip, Visit

SHORTEST_WAIT_SHOWN_S = 30


class VisitText:
    def __init__(self, trip: "VehicleTrip", wording: Wording) -> None:
        self.trip, self.wording = trip, wording
        self.title = wording.say("Vehicle {}", trip.vehicle)

    def load(self) -> str:
        """Over the capacity. Empty if it carries nothing."""
        trip = self.trip
        return self._weighed(self.wording.say("Load"), trip.load, trip.capacity) if trip.load else ""

    def size(self) -> str:
        """The largest vehicle that may drive this trip. Empty if the profile gives no weight."""
        profile, say = self.trip.scenario.profile, self.wording.say
        sizes = (
            (say("Weight"), profile.weight_t, "t"),
            (say("Height"), profile.height_m, "m"),
            (say("Width"), profile.width_m, "m"),
            (say("Length"), profile.length_m, "m"),
        )
        given = (f"{title} {self.amount(size)} {unit}" for title, size, unit in sizes if size)
        return phrases(*given) if profile.weight_t else ""

    def amount(self, load: float) -> str:
        return self.wording.number(round(load, 3), ",.10g")

    def clock(self, moment: datetime | None) -> str:
        return self.wording.clock(moment, self.trip.visits[0].leave) if moment else ""

    def window(self, visit: "Visit") -> str:
        return f"{self.clock(visit.opens)}–{self.clock(visit.closes)}" if visit.opens or visit.closes else ""

    def wait(self, visit: "Visit") -> str:
        return self.wording.duration(visit.wait_s) if visit.wait_s >= SHORTEST_WAIT_SHOWN_S else ""

    def lines(self) -> list[list[str]]:
        """For each visit: its times, its window and load, and then the sheet's own columns."""
        say, heeded = self.wording.say, titles_for_a_fleet(self.trip.columns)
        *visits, last = self.trip.visits
        all_lines = []
        for at, visit in enumerate(visits):
            times = phrases(
                at and say("Arrival {}", self.clock(visit.arrive)),
                at and self.wait(visit) and f"{say('Wait')} {self.wait(visit)}",
                say("Departure {}", self.clock(visit.leave)),
            )
            duties = phrases(
                self.window(visit) and f"{say('Window')} {self.window(visit)}",
                at and visit.load and self._weighed(say("Deliver"), visit.load),
                self.trip.load and self._weighed(say("Aboard"), visit.aboard),
            )
            all_lines.append([*filter(None, (times, duties)), *own_lines(visit.columns, visit.waypoint.label, heeded)])
        return [*all_lines, [say("Arrival {}", self.clock(last.arrive))]]

    def _weighed(self, title: str, *loads: float | None) -> str:
        amounts = " / ".join(self.amount(load) for load in loads if load is not None)
        return f"{title} {amounts} {self.trip.load_unit}".strip()


def own_lines(columns: Iterable[tuple[str, Any]], label: str, heeded: Collection[str] = ()) -> list[str]:
    """A row's cells, less its label, its coordinates and the columns that are `heeded`, which show elsewhere."""
    lines = []
    for title, cell in columns:
        text, known = cell_text(cell), meaning(title)
        if text and text != label and title not in heeded and not (known and known.role in ("lat", "lon")):
            lines.append(f"{title}: {text}" if title else text)
    return lines
