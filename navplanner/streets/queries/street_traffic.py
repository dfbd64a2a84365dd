"""The directed streets in one hour of some traffic, as a table."""

from datetime import datetime
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.network.congestion import HOURS, Congestion
from navplanner.streets.network.segments import is_backward, segment_of, street_of
from navplanner.streets.queries.streets_table import streets_frame
from navplanner.streets.scenario import Scenario
from navplanner.streets.traffic.table import Traffic
from navplanner.support.arrays import Floats, Ints


def local_moment(scenario: Scenario, depart: Any) -> datetime | None:
    return None if depart is None else scenario.prepared.local_time.moment(depart)


def street_traffic(scenario: Scenario, traffic: Traffic, depart: Any) -> Any:
    if not isinstance(traffic, Traffic):
        raise BadInput(f"Give the traffic from read_traffic or learn_traffic, not {traffic!r:.80}.")
    network, local_time = scenario.network, scenario.prepared.local_time
    moment = local_moment(scenario, depart)
    congestion, segment_s = traffic.congestion(network, scenario.profile), scenario.through_weights().segment_s
    segments = np.flatnonzero(segment_s < np.inf).astype(np.int32)
    free_s = segment_s[segments]
    if moment is None:
        hour = _slowest_hour(congestion, segments, free_s)
    else:
        hour = local_time.hours_of_week(np.array([moment.timestamp()])).item()
    slowdown, delay_s = congestion.slowdown.at(hour)[segments], congestion.delay_s.at(hour)[segments]
    # A wait would make the few metres before its junction look jammed, so it is spread over the way.
    way = segment_of(network.streets.way[street_of(segments)], is_backward(segments))
    of_way = (np.bincount(way, free_s * slowdown + delay_s)[way] + 1e-9) / (np.bincount(way, free_s)[way] + 1e-9)
    speed_kmh = scenario.rates.speed_kmh[segments] / slowdown
    frame = streets_frame(scenario, segments, speed_kmh=speed_kmh, delay_s=delay_s, congestion=of_way)
    frame.attrs["hour_of_week"] = hour
    return frame


def _slowest_hour(congestion: Congestion, segments: Ints, free_s: Floats) -> int:
    total_s = np.zeros(HOURS)
    for weekly, weights in ((congestion.slowdown, free_s), (congestion.delay_s, 1)):
        by_pattern = np.bincount(weekly.pattern[segments], weekly.base[segments] * weights, len(weekly.table))
        total_s += (by_pattern[:, None] * weekly.table).sum(axis=0)
    return int(total_s.argmax())
