"""What a result's times stand for: which moment, and whether they include traffic."""

from datetime import datetime
from typing import Any, NamedTuple

from navplanner.streets.scenario import Scenario
from navplanner.support.local_time import iso


class Timing(NamedTuple):
    has_traffic: bool
    lacks_traffic: bool
    """Whether a reader could take its times to include traffic, which they do not."""
    depart: datetime | None = None
    arrive: datetime | None = None

    @classmethod
    def of(cls, result: Any) -> "Timing":
        """Of any result that has a scenario. Only a route or a trip arrives."""
        scenario = result.scenario
        timing = cls.at(scenario, getattr(result, "depart", scenario.start))._replace(
            arrive=getattr(result, "arrive", None)
        )
        return timing.of_distances() if getattr(result, "metres", None) else timing

    @classmethod
    def at(cls, scenario: Scenario, depart: datetime | None) -> "Timing":
        has_traffic = scenario.traffic is not None and depart is not None
        return cls(has_traffic, scenario.profile.is_motor and not has_traffic, depart)

    def of_distances(self) -> "Timing":
        return self._replace(lacks_traffic=False)

    def fields(self) -> dict[str, Any]:
        """For JSON. The moments are there only if it has them."""
        moments = {"depart": self.depart, "arrive": self.arrive}
        return {"has_traffic": self.has_traffic} | {name: iso(each) for name, each in moments.items() if each}
