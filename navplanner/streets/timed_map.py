"""A map for travellers who have a clock: as open as it ever is, and as it stands at one moment."""

import numpy as np

from navplanner.graphs.hierarchy.structure import Hierarchy
from navplanner.streets.directions.steps import Guide
from navplanner.streets.prepared import DerivedMap, PreparedMap
from navplanner.streets.routing.metric import Rates
from navplanner.streets.routing.timetable import Timetable
from navplanner.support.threads import once


class MapAtMoment(DerivedMap):
    """The streets and states of `source`, with the speeds, closures and bans of one epoch as the map's own."""

    def __init__(self, source: PreparedMap, timetable: Timetable, epoch: int) -> None:
        network, (slowdown, delay_s, turn_slowdown) = source.network, timetable.congestion
        cap_kmh, turn_surcharge = timetable.effects.cap_kmh[:, epoch], timetable.effects.turn_surcharge[:, epoch]
        turns, hour = network.turns, timetable.epochs.hour.item(epoch)
        speed_kmh = np.minimum(network.speed_kmh / slowdown.at(hour), cap_kmh[timetable.segment_rule])
        turn_s = turns.seconds * turn_slowdown[hour] + delay_s.at(hour)[turns.segment[turns.tail]]
        super().__init__(source, network._replace(speed_kmh=speed_kmh, turns=turns._replace(seconds=turn_s)))
        self.terrain = source.terrain
        self._surcharge = turn_surcharge[timetable.arc_rule]

    @once
    def rates(self) -> Rates:
        return Rates.of_map(self.network)._replace(surcharge=self._surcharge)

    @once
    def hierarchy(self) -> Hierarchy:
        return self.source.hierarchy

    @once
    def guide(self) -> Guide:
        return self.source.guide
