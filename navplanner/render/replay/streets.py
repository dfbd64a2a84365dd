"""A comparison of searches on streets, as a replay."""

from navplanner.render.maps.base_map import base_map, streets_to_draw
from navplanner.render.maps.packing import Json, packed_lines
from navplanner.render.replay.trials import end_pins, replay_text, trial_replay
from navplanner.render.text.wording import Wording, phrases, route_name
from navplanner.search.comparison import Comparison, Trial
from navplanner.streets.queries.drawing import street_timeline


def street_replay(comparison: Comparison, *, language: str = "en", units: str = "metric") -> Json:
    scenario, wording = comparison.subject.scenario, Wording(language, units)
    found = [trial for trial in comparison.trials if trial.result is not None]
    best = min(found, key=lambda trial: trial.cost).result if found else None
    drawn = streets_to_draw(scenario, best.coordinates if best else None)
    streets = base_map(scenario, drawn, language=None)

    def replay(trial: Trial) -> Json:
        reached_at, explored_at = street_timeline(scenario, trial.explored)
        path, outcome = None, wording.say("no path")
        if route := trial.result:
            path, outcome = packed_lines([route.coordinates]), wording.totals(route.distance_m, route.duration_s)
        return trial_replay(trial, reached_at[drawn], explored_at[drawn], path=path, outcome=outcome)

    is_timed = best is None or best.minimize == "time"
    cost_words = wording.messages.units["s" if is_timed else "m"]
    trip = wording.label(route_name(best)) if best else wording.say("No route")
    return {
        "title": phrases(trip, wording.mode(scenario.profile.name)),
        "streets": streets,
        "ends": end_pins(*best.coordinates[[0, -1]].tolist()) if best else [],
        "trials": list(map(replay, comparison.trials)),
        **replay_text(comparison, lambda cost: cost_words.format(wording.number(cost, ",.0f")), wording),
        "notes": _notes(wording, is_timed=is_timed, is_whole=streets["is_whole"]),
    }


def _notes(wording: Wording, *, is_timed: bool, is_whole: bool) -> list[str]:
    say = wording.say
    cost = (
        say("Cost is seconds of travel, weighted by the profile's preferences.") if is_timed else say("Cost is metres.")
    )
    states = say("A state is one direction along a street, from a junction to the next.")
    return [f"{cost} {states}", *([] if is_whole else [say("Far from the route, only major roads are drawn.")])]
