"""What to tell a traveller about the timed rules along some legs."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any

from navplanner.phrase import Phrase, street_name
from navplanner.streets.routing.router import Leg
from navplanner.streets.routing.timetable import epoch_at


def first_obstacle(scenario: Any, legs: Sequence[Leg], start_s: float) -> str:
    """A sentence on the first street or turn that is closed when a traveller along these legs gets there."""
    for leg in legs:
        for is_closed, name, quote in _rules_met(scenario, leg, start_s):
            if is_closed:
                return (
                    Phrase("{} is closed then: {}.", name, quote)
                    if name
                    else Phrase("The way is closed then: {}.", quote)
                )
        start_s = scenario.router.arrival_s(leg.path, leg.turns_round, start_s)
    return ""


def reserved_notes(scenario: Any, legs: Sequence[Leg]) -> tuple[str, ...]:
    """One for each street or gate that is then only for those who start or end there."""
    notes = (
        Phrase("{} is then only for local traffic: {}", name, quote)
        if name
        else Phrase("A way on the route is then only for local traffic: {}", quote)
        for leg in legs
        for _, name, quote in _rules_met(scenario, leg, leg.start_s)
    )
    return tuple(dict.fromkeys(notes))


def _rules_met(scenario: Any, leg: Leg, start_s: float) -> Iterator[tuple[bool, str | None, str]]:
    """(whether it is closed, or else reserved; its street's name; its tags) of each."""
    router, schedule = scenario.router, scenario.schedule
    timetable, stretches = router.timetable.record, router.stretches(leg.path, leg.turns_round, start_s)
    effects, arcs = timetable.effects, leg.path.arcs
    is_ruled = timetable.segment_rule[stretches["segment"]] > 0
    is_ruled[:-1] |= schedule.is_tagged[arcs]
    for position in is_ruled.nonzero()[0].tolist():
        stretch, clock = stretches[position], start_s + stretches["at_s"].item(position)
        at = timetable.segment_rule[stretch["segment"]], epoch_at(timetable.epochs, clock)
        name = street_name(router.network.ways.names(stretch["way"]))
        if stretch["end"] > stretch["start"] and (effects.cap_kmh[at] == 0 or effects.is_reserved[at]):
            yield effects.cap_kmh[at] == 0, name, schedule.segment_quote(stretch["segment"])
        if position < len(arcs) and schedule.is_tagged[arcs[position]]:
            at = timetable.arc_rule[arcs[position]], epoch_at(timetable.epochs, clock + stretch["duration_s"])
            enters_reserved = effects.is_reserved[timetable.segment_rule[stretches["segment"][position + 1]], at[1]]
            if (surcharge := effects.turn_surcharge[at]) == inf or (surcharge and not enters_reserved):
                yield surcharge == inf, None, schedule.arc_quote(arcs[position])
