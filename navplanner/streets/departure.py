"""A scenario at a time of departure: following the clock for a route, or frozen at that moment for many."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import lru_cache
from math import inf
from threading import Lock
from typing import Any

import numpy as np

from navplanner.native.pinning import Pinned
from navplanner.streets.network.congestion import Congestion
from navplanner.streets.network.schedule import Schedule
from navplanner.streets.routing.metric import OBJECTIVES
from navplanner.streets.routing.timed_router import TimedRouter, TimedSearch
from navplanner.streets.routing.timetable import Epochs, Timetable, epoch_at
from navplanner.streets.scenario import Scenario
from navplanner.streets.timed_map import MapAtMoment
from navplanner.support.local_time import LocalTime
from navplanner.support.threads import once

USUAL_DAYS, MOST_DAYS = 3, 60
"""A timetable starts at the midnight before the departure. Past its end, its last minute goes on."""
DATES_KEPT, MOMENTS_KEPT = 64, 3


class Departing(Scenario):
    """Another scenario, whose legs count their time from `start`. It pickles as the way to make it again."""

    start: datetime

    def __init__(self, like: Scenario, start: datetime, remake: tuple[Callable[..., Any], tuple[Any, ...]]) -> None:
        vars(self).update(vars(like), router=like.router, locator=like.locator, _objectives={})
        self.start, self._remake = start, remake

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake


class Departures:
    """`varies` is False where neither the map nor any traffic depends on the time."""

    def __init__(self, scenario: Scenario) -> None:
        prepared = scenario.prepared
        self.scenario, self.local_time = scenario, prepared.local_time
        self.varies = scenario.traffic is not None or prepared.timed is not prepared
        self._following, self._lock = lru_cache(DATES_KEPT)(self._follow), Lock()
        self._frozen: dict[bytes, Scenario] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Departures, (self.scenario,)

    @once
    def most_open(self) -> Scenario:
        """With each street and turn at its best, and no traffic."""
        return self.scenario.on(self.scenario.prepared.timed)

    @once
    def schedule(self) -> Schedule:
        scenario, router = self.most_open, self.most_open.router
        is_open = (router.metric.segment_cost < inf) & ~router.is_cut
        return Schedule(scenario.network, scenario.profile, is_open, self._has_own_speed)

    def following(self, moment: datetime, days: int = USUAL_DAYS) -> tuple[Departing, float]:
        """A scenario whose router follows the clock, and the clock at this moment."""
        scenario = self._following(moment.date(), days)
        return scenario, moment.timestamp() - scenario.start.timestamp()

    def frozen(self, moment: datetime) -> Scenario:
        """As things stand at this moment, however long the travel takes."""
        scenario = self._at_moment(moment) if self.varies else self.scenario
        return Departing(scenario, moment, (Departures.frozen, (self, moment)))

    def _at_moment(self, moment: datetime) -> Scenario:
        """Weighing a map takes a while, so moments that are alike share the work."""
        day, clock = self.following(moment)
        timetable = day.router.timetable.record._replace(congestion=self.congestion)
        epoch = epoch_at(timetable.epochs, clock)
        hour = timetable.epochs.hour[epoch] if self.scenario.traffic else 0
        key = np.concatenate([[hour], *(effect[:, epoch] for effect in timetable.effects)]).tobytes()
        with self._lock:
            frozen = self._frozen.pop(key, None) or self.most_open.on(
                MapAtMoment(self.most_open.prepared, timetable, epoch)
            )
            self._frozen = dict([*self._frozen.items(), (key, frozen)][-MOMENTS_KEPT:])
        return frozen

    def _follow(self, day: date, days: int) -> Departing:
        local_time, schedule, search = self.local_time, self.schedule, self._search
        start, end = local_time.midnight(day), local_time.midnight(day + timedelta(days))
        epochs, truths = _epochs(local_time, schedule, start, end)
        rules = schedule.segment_rule, schedule.arc_rule, schedule.effects(truths, epochs.count)
        scenario = Departing(self.most_open, start, (_followed, (self, day, days)))
        scenario.schedule = schedule
        scenario.router = TimedRouter(
            search, Pinned(Timetable(epochs, search.congestion, *rules, search.reluctance)), schedule.is_tagged
        )
        return scenario

    @once
    def congestion(self) -> Congestion:
        network, traffic = self.most_open.network, self.scenario.traffic
        return (
            traffic.congestion(network, self.scenario.profile) if traffic else Congestion.none(len(network.speed_kmh))
        )

    @property
    def _has_own_speed(self) -> np.ndarray:
        """By segment. A speed that the user gave holds at all hours."""
        return self.most_open.rates.speed_kmh != self.most_open.network.speed_kmh

    @once
    def _search(self) -> TimedSearch:
        scenario, congestion = self.most_open, self.congestion
        rates = OBJECTIVES[scenario.minimize](scenario.network, scenario.rates)
        slowdown = congestion.slowdown.replaced(self._has_own_speed, 1.0)
        reluctance = np.array(np.broadcast_to(rates.reluctance, len(rates.speed_kmh)), np.float64)
        congestion = congestion._replace(slowdown=slowdown)
        return TimedSearch(scenario.router, congestion, reluctance, is_congested=self.scenario.traffic is not None)


def _followed(departures: Departures, day: date, days: int) -> Scenario:
    return departures.following(departures.local_time.midnight(day), days)[0]


def _epochs(local_time: LocalTime, schedule: Schedule, start: datetime, end: datetime) -> tuple[Epochs, dict[str, Any]]:
    """They end on every hour, and wherever a condition begins or ceases to hold. Also, which hold in each."""
    minutes = round((end.timestamp() - start.timestamp()) / 60)
    hour = local_time.hours_of_week(start.timestamp() + 60.0 * np.arange(minutes))
    changes, by_minute = np.diff(hour, prepend=-1) != 0, {}
    for condition, timing in schedule.timings.items():
        by_minute[condition] = holds = np.ones(minutes, bool)
        for hours, is_exception in timing:
            within = np.zeros(minutes, bool)
            for span in local_time.spans(hours, start, end):
                within[slice(*(max(round((moment - start.timestamp()) / 60), 0) for moment in span))] = True
            holds &= within != is_exception
        changes[1:] |= holds[1:] != holds[:-1]
    first = np.flatnonzero(changes)
    epochs = Epochs(
        np.append(60.0 * first[1:], inf), hour[first], changes.cumsum(dtype=np.int32) - 1, len(first), minutes
    )
    return epochs, {condition: holds[first] for condition, holds in by_minute.items()}
