"""Say why there is no route."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, groupby
from typing import Any

import numpy as np

from navplanner.errors import NoPath
from navplanner.phrase import Mode, Phrase, all_of, any_of, sentences
from navplanner.search.solution import Labelled
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.network.components import DESTINATION, MAINLAND, ORIGIN
from navplanner.streets.network.graphs.views import state_name
from navplanner.streets.routing.legs import NoLeg, join_snaps
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import Snap
from navplanner.streets.routing.tracing import Stretches
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Ints

MOST_CLOSURES_NAMED = 3
TRAIL_GRADES = ("sac_scale", "mtb:scale", "via_ferrata_scale")


class FailedSearch(Labelled):
    """The states that all the legs explored. With no route to ask, it also tells a replay what the question was."""

    __slots__ = ("leg", "legs", "requests", "scenario", "snaps")

    def __init__(self, scenario: Scenario, requests: Sequence[Request], failure: NoLeg) -> None:
        states = np.concatenate([leg.explored for leg in failure.searches])
        super().__init__(states, partial(state_name, scenario.network))
        self.scenario, self.requests, self.snaps, self.legs = scenario, requests, failure.snaps, failure.searches
        self.leg = failure.leg


def no_route(scenario: Scenario, requests: Sequence[Request], failure: NoLeg, continue_straight: bool) -> NoPath:
    explored = FailedSearch(scenario, requests, failure)
    *_, origin, destination = requests = requests[: failure.leg + 2]
    mode = Mode(scenario.profile.name)
    problem = Phrase("There is no {} route from {} to {}.", mode, origin.describe(), destination.describe())
    message = sentences(problem, why_not(scenario, requests, failure.snaps[: len(requests)], continue_straight))
    return NoPath(message, explored)


def why_not(scenario: Scenario, requests: Sequence[Request], snaps: Sequence[Snap], continue_straight: bool) -> str:
    """A further sentence, or none, on why the last of `snaps` cannot be reached through the others."""
    router = scenario.router
    for request, snap in zip(requests[-2:], snaps[-2:], strict=True):
        if reason := why_closed(scenario, request, snap):
            return reason
    with suppress(NoLeg):
        for leg in reversed(join_snaps(router.unclosed, snaps, None, continue_straight) if scenario.changes else []):
            if names := scenario.closures_on(_barring_streets(router, router.unclosed.stretches(leg.path))):
                return Phrase("The way is cut off by the closure of {}.", all_of(names[:MOST_CLOSURES_NAMED]))
    for request, snap, part in zip(requests[-2:], snaps[-2:], (ORIGIN, DESTINATION), strict=True):
        if router.snapper.components[part][snap.street] != MAINLAND:
            return sentences(_cut_off(request.describe(), Mode(scenario.profile.name), part), _trail_limits(scenario))
    return ""


def why_closed(scenario: Scenario, request: Request, snap: Snap) -> str:
    """A sentence if a closure covers the snap itself."""
    if not (scenario.changes and scenario.router.is_closed_at(snap)):
        return ""
    closures = all_of(scenario.closures_on(np.array([snap.street]))[:MOST_CLOSURES_NAMED]) or Phrase("it")
    return Phrase("The street at {} is shut by the closure of {}.", request.describe(), closures)


def _cut_off(stop: str, mode: Mode, part: int) -> str:
    if part == ORIGIN:
        return Phrase(
            "The street at {} does not lead to the rest of the map by ways that are open to {} travel.", stop, mode
        )
    return Phrase(
        "The street at {} cannot be reached from the rest of the map by ways that are open to {} travel.", stop, mode
    )


def _trail_limits(scenario: Scenario) -> str:
    """The network has no trace of where closed ways lie, so this can only name a likely rule."""
    profile, ways = scenario.profile, scenario.network.ways
    closed = np.unique(ways.tag_set[~ways.speed_kmh.any(axis=1)])
    limits = [f"max_{key.replace(':', '_')}" for key in TRAIL_GRADES if any(key in ways.tag_sets[at] for at in closed)]
    if limits and profile.turns_round_anywhere:
        return Phrase("Trails beyond the profile's {} are not.", any_of(limits))
    return ""


def _barring_streets(router: Router, stretches: Stretches) -> Ints:
    """The closed streets along an open map's leg that have no way round, or all of them if each has one."""

    def has_way_round(run: list[Any]) -> bool:
        first, last = router.snap_on(run[0]["state"], run[0]["start"]), router.snap_on(run[-1]["state"], run[-1]["end"])
        with suppress(NoPath):
            return bool(router.join(first, last))
        return False

    def barring(runs: list[list[Any]]) -> list[Any]:
        return list(chain.from_iterable([run for run in runs if not has_way_round(run)] or runs))

    by_openness = groupby(stretches, lambda each: router.is_open(each["segment"], each["start"], each["end"]))
    closed = barring([list(run) for is_open, run in by_openness if not is_open])
    return np.array([each["street"] for each in barring([[each] for each in closed])], np.int32)
