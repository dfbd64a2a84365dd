"""The searches behind a route, leg by leg, as a replay needs them. States are numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np

from navplanner.search.comparison import Trial
from navplanner.streets.inputs.waypoints import Waypoint
from navplanner.streets.network.components import ORIGIN
from navplanner.streets.network.graphs.views import state_names
from navplanner.streets.network.segments import street_of
from navplanner.streets.network.weights import state_positions
from navplanner.streets.prepared import DerivedMap
from navplanner.streets.queries.no_route import FailedSearch
from navplanner.streets.routing.legs import LegSearch
from navplanner.streets.routing.snap import Snap
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats, Ints, expand
from navplanner.support.geodesy import in_space


@dataclass(frozen=True)
class SearchedLeg:
    scenario: Scenario
    explored: Ints
    sources: dict[int, float]
    """By step, the cost up to the start of each of the origin's own states. Empty where that is not known."""
    destination: Snap | None

    def moves(self) -> tuple[Ints, Ints, Floats]:
        """The (step, next state, cost) of each open turn out of an explored state."""
        turns, router = self.scenario.network.turns, self.scenario.router
        step, arc = expand(turns.first_out, self.explored)
        head, cost = turns.head[arc], router.metric.through_cost[arc]
        is_open = (cost < np.inf) & ~router.is_cut[turns.segment[head]]
        return step[is_open], head[is_open], cost[is_open]

    def streets(self, states: Ints) -> Ints:
        return street_of(self.scenario.network.turns.segment[states])

    def estimates(self, states: Ints) -> Floats:
        if self.destination is None or follows_clock(self.scenario):
            return np.full(len(states), np.nan)
        positions = state_positions(self.scenario.network, self.scenario.router.metric.segment_cost)
        xyz: Any = positions.xyz.data  # gives Python's own numbers, which are quicker here
        bound, goal = positions._replace(xyz=xyz).bound, in_space(self.destination.lat, self.destination.lon).tolist()
        return np.array([bound(state, *goal) for state in states.tolist()])


def follows_clock(scenario: Scenario) -> bool:
    """Then a search's costs and estimates are not those of the metric, from which they are worked out here."""
    return scenario.traffic is not None or isinstance(scenario.prepared, DerivedMap)


def searched_question(scenario: Scenario, trial: Trial) -> tuple[Scenario, Sequence[Waypoint]]:
    """What a trial minimized, and between which stops. A failure that was pickled no longer knows."""
    if trial.result is not None:
        return trial.result.scenario, trial.result.waypoints
    if isinstance(failed := trial.explored, FailedSearch):
        return failed.scenario, list(map(failed.scenario.locator.waypoint, failed.requests, failed.snaps))
    return scenario, ()


def searched_legs(scenario: Scenario, trial: Trial) -> list[SearchedLeg]:
    if route := trial.result:
        searches = list(map(LegSearch, route.snaps, route.snaps[1:], (part.explored for part in route.parts)))
    elif isinstance(trial.explored, FailedSearch):
        searches = trial.explored.legs
    else:
        return [SearchedLeg(scenario, _state_numbers(scenario, trial.explored), {}, None)]
    # A later leg may leave its stop in several states, at costs that depend on searches which are not kept.
    return [
        SearchedLeg(
            scenario,
            leg.explored,
            {} if number or follows_clock(scenario) else _sources(scenario, leg),
            leg.destination,
        )
        for number, leg in enumerate(searches)
    ]


def _sources(scenario: Scenario, leg: LegSearch) -> dict[int, float]:
    seeds = scenario.router.seeds([leg.origin], ORIGIN)
    costs = dict(zip(seeds.node.tolist(), seeds.cost.tolist(), strict=True))
    own_states = takewhile(costs.__contains__, leg.explored[: len(costs)].tolist())
    return {step: costs[state] for step, state in enumerate(own_states)}


def _state_numbers(scenario: Scenario, explored: Sequence[Any]) -> Ints:
    names = state_names(scenario.network, np.arange(scenario.network.turns.state_count, dtype=np.int32))
    return np.fromiter(map({name: state for state, name in enumerate(names)}.__getitem__, explored), np.int32)
