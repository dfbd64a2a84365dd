"""What travel takes at each moment of a few days. A clock counts the seconds since their start.

Speeds change between epochs even part of the way along a street, so that nobody arrives earlier by leaving later:
Ichoua, Gendreau and Potvin, "Vehicle Dispatching with Time-Dependent Travel Times", 2003.
"""

from math import inf
from typing import NamedTuple

from navplanner.native.jit import inlined
from navplanner.streets.network.congestion import Congestion, in_hour
from navplanner.streets.network.effects import Effects
from navplanner.streets.routing.graph import Graph
from navplanner.support.arrays import Floats, Ints


class Epochs(NamedTuple):
    """Within one, nothing changes. The last never ends."""

    end_s: Floats
    hour: Ints
    """Of the week."""
    of_minute: Ints
    count: int  # type: ignore[assignment]
    minutes: int


class Timetable(NamedTuple):
    epochs: Epochs
    congestion: Congestion
    segment_rule: Ints
    arc_rule: Ints
    effects: Effects
    reluctance: Floats
    """By segment: what each further second there costs."""


@inlined
def epoch_at(epochs: Epochs, clock: float) -> int:
    return epochs.of_minute[int(min(clock / 60, epochs.minutes - 1))]


@inlined
def travel(graph: Graph, timetable: Timetable, segment: int, part: float, clock: float) -> tuple[float, float]:
    """The seconds for a part of a segment, and what it costs more than under the metric. inf if it is closed now."""
    if part <= 0:
        return 0.0, 0.0
    epochs, usual_s, length_m = timetable.epochs, graph.metric.segment_s[segment], graph.streets.length_m[segment >> 1]
    epoch, rule = epoch_at(epochs, clock), timetable.segment_rule[segment] * epochs.count
    if max(usual_s, clock) == inf or timetable.effects.cap_kmh[rule + epoch] == 0:
        return inf, inf
    now, left = clock, part
    while True:
        whole_s = usual_s * in_hour(timetable.congestion.slowdown, segment, epochs.hour[epoch])
        if 0 < timetable.effects.cap_kmh[rule + epoch] < inf:
            whole_s = max(whole_s, 3.6 * length_m / timetable.effects.cap_kmh[rule + epoch])
        if now + left * whole_s <= epochs.end_s[epoch]:
            seconds = now - clock + left * whole_s
            return seconds, timetable.reluctance[segment] * (seconds - part * usual_s)
        left -= (epochs.end_s[epoch] - now) / whole_s
        now, epoch = epochs.end_s[epoch], epoch + 1


@inlined
def turn(graph: Graph, timetable: Timetable, arc: int, segment: int, clock: float) -> tuple[float, float, float]:
    """The seconds for a turn out of a segment, what they cost more than under the metric, and its surcharge."""
    epoch, usual_s = epoch_at(timetable.epochs, clock), graph.metric.turn_s[arc]
    hour, congestion = timetable.epochs.hour[epoch], timetable.congestion
    seconds = usual_s * congestion.turn_slowdown[hour] + in_hour(congestion.delay_s, segment, hour)
    surcharge = timetable.effects.turn_surcharge[timetable.arc_rule[arc] * timetable.epochs.count + epoch]
    return seconds, graph.metric.delay_cost * (seconds - usual_s), surcharge
