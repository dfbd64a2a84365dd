"""A comparison of searches on streets, as a replay."""

from collections.abc import Sequence

import numpy as np

from navplanner.render.maps.base_map import base_map, street_lines, streets_to_draw
from navplanner.render.maps.change_scene import avoided_label
from navplanner.render.maps.measures import Measure
from navplanner.render.maps.packing import Json, packed_lines
from navplanner.render.replay.rules import Rule
from navplanner.render.replay.trials import end_pins, replay_text, trial_replay
from navplanner.render.replay.visits import Visits, derived_visits
from navplanner.render.text.wording import Wording, phrases
from navplanner.search.algorithms import HIERARCHY_ASTAR
from navplanner.search.comparison import Comparison, Trial
from navplanner.streets.queries.drawing import street_count
from navplanner.streets.queries.searches import SearchedLeg, follows_clock, searched_legs, searched_question
from navplanner.streets.queries.timing import Timing
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats, Ints

NOT_DRAWN = -1


def street_replay(comparison: Comparison, *, language: str = "en", units: str = "metric") -> Json:
    wording = Wording(language, units)
    best = min(comparison.trials, key=lambda trial: trial.cost)
    scenario, waypoints = searched_question(comparison.subject.scenario, best)
    stops = [(stop.lat, stop.lon) for stop in waypoints]
    focus = best.result.coordinates if best.result else np.array(stops) if stops else None
    drawn = streets_to_draw(scenario, focus)
    streets = base_map(scenario, drawn, language=None)
    item_of_street = np.full(street_count(scenario), NOT_DRAWN, np.int32)
    item_of_street[drawn] = np.arange(len(drawn))

    trip = wording.between(waypoints[0], waypoints[-1]) if waypoints else ""
    timing = wording.timing(Timing.of(best.result)) if best.result else ""
    return {
        "title": phrases(trip, "" if best.result else wording.say("No route"), wording.mode(scenario.profile.name)),
        "streets": streets,
        "is_from_osm": True,
        "pins": end_pins(stops[0], stops[-1:], stops[1:-1]) if stops else [],
        "changes": _changes(scenario, focus, wording),
        "trials": [_trial(scenario, trial, item_of_street, wording) for trial in comparison.trials],
        **replay_text(comparison, lambda cost: _cost_text(cost, scenario, wording), wording),
        "notes": [*filter(None, [timing]), *_notes(scenario, wording, is_whole=streets["is_whole"])],
    }


def _trial(scenario: Scenario, trial: Trial, item_of_street: Ints, wording: Wording) -> Json:
    rounds = [_leg_visits(leg, Rule.of(trial), item_of_street) for leg in searched_legs(scenario, trial)]
    paths: Sequence[Json] = ()
    outcome = wording.say("no path")
    if route := trial.result:
        ends = np.cumsum([each.steps for each in rounds]).tolist()
        paths = [
            {"step": step, "lines": packed_lines([leg.coordinates])} for step, leg in zip(ends, route.legs, strict=True)
        ]
        outcome = wording.totals(route.distance_m, route.duration_s)
    decimals = 3 if scenario.minimize == "cost" else 0  # one's own costs may all be fractions
    return trial_replay(trial, rounds, wording, paths=paths, outcome=outcome, decimals=decimals)


def _leg_visits(leg: SearchedLeg, rule: Rule, item_of_street: Ints) -> Visits:
    visits = derived_visits(leg.explored, leg.moves(), leg.sources, revises=rule.revises)
    visits = visits._replace(
        state=item_of_street[leg.streets(visits.state)],
        cost=np.where(visits.cost < 0, np.nan, visits.cost),  # the origin's own states begin behind it
        # The leg knows only the straight line, which is not what the hierarchy told A*.
        estimate=visits.estimate if rule.algorithm is HIERARCHY_ASTAR else leg.estimates(visits.state),
    )
    return visits.where(visits.state != NOT_DRAWN)


def _changes(scenario: Scenario, focus: Floats | None, wording: Wording) -> list[Json]:
    """What keeps the search out of some streets."""
    import shapely

    rings = shapely.get_rings(shapely.get_parts(np.array(scenario.closed_areas, object)))
    outlines = [shapely.get_coordinates(ring)[:, ::-1] for ring in rings]
    return [
        {
            "role": role,
            "label": label,
            "lines": street_lines(scenario, streets_to_draw(scenario, focus, among=streets)),
            "areas": packed_lines(areas),
        }
        for role, label, streets, areas in (
            ("closed", wording.say("Closed"), scenario.closed_streets, outlines),
            ("avoided", avoided_label(scenario, wording), scenario.avoided_streets, []),
        )
        if len(streets) or areas
    ]


def _cost_text(cost: float, scenario: Scenario, wording: Wording) -> str:
    if scenario.minimize == "cost":
        return Measure("cost", wording).text(cost) if np.isfinite(cost) else "∞"
    return wording.messages.units["s" if scenario.minimize == "time" else "m"].format(wording.number(cost, ",.0f"))


def _notes(scenario: Scenario, wording: Wording, *, is_whole: bool) -> list[str]:
    say = wording.say
    cost = {
        "time": say("Cost is seconds of travel, weighted by the profile's preferences."),
        "distance": say("Cost is metres."),
        "cost": say("Cost is the sum of the costs that were given."),
    }[scenario.minimize]
    states = say("A state is one direction along a street, from a junction to the next.")
    timed = say("Costs depend on the time, so g and h are hidden. The frontier may show closed streets.")
    partial = say("Far from the route, only major roads are drawn.")
    return [f"{cost} {states}", *[timed] * follows_clock(scenario), *[partial] * (not is_whole)]
