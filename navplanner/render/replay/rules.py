"""How a trial chose its next state: in a sentence, and as far as its frontier can be worked out again."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from navplanner.mazes.interpreted import GRID_ALGORITHMS, JPS
from navplanner.render.maps.packing import Json
from navplanner.render.replay.visits import Visits, bare_visits, deepening_rounds, recorded_rounds
from navplanner.search.algorithms import ALL_ALGORITHMS, STREET_ALGORITHMS, Algorithm, algorithm_named
from navplanner.search.comparison import Trial
from navplanner.search.trace import record
from navplanner.support.arrays import Ints
from navplanner.support.languages.translator import Translator

HIERARCHY = ALL_ALGORITHMS["astar"]._replace(title="Hierarchy")
"""It explores nothing, unless A* has to stand in for it."""
NAMED = {**GRID_ALGORITHMS, **STREET_ALGORITHMS, "hierarchy": HIERARCHY}
MOST_STEPS_RECORDED = 200_000


class Rule(NamedTuple):
    algorithm: Algorithm | None
    """None for a frontier of the user's."""
    revises: bool
    steps: int

    @classmethod
    def of(cls, trial: Trial) -> "Rule":
        if not isinstance(trial.strategy, str):
            return cls(None, getattr(trial.strategy, "revises", True), len(trial.explored))
        algorithm = algorithm_named(trial.strategy, NAMED)
        return cls(algorithm, algorithm.uses_cost, len(trial.explored))

    @property
    def is_derived(self) -> bool:
        """Whether the order explored and the legal moves tell what waited."""
        return self.algorithm is None or (self.algorithm.scheme == "plain" and self.algorithm is not JPS)

    @property
    def has_frontier(self) -> bool:
        return self.is_derived or (self.algorithm is not JPS and self.steps <= MOST_STEPS_RECORDED)

    def rounds(
        self, explored: Ints, derive: Callable[[], Visits], search: Callable[..., Any], numbers: Callable[[Any], Any]
    ) -> list[Visits]:
        """`search` runs it again if need be, and `numbers` turns a list of its states into those of `explored`."""
        if self.algorithm is None or self.is_derived:
            return [derive()]
        if self.has_frontier and self.steps:
            trace = record(partial(search, max_states=self.steps), self.algorithm)
            return recorded_rounds(trace.steps, numbers, is_informed=trace.is_informed)
        return deepening_rounds(explored) if self.algorithm.scheme == "deepening" else [bare_visits(explored)]

    def rank(self) -> Json | None:
        """What a priority frontier multiplies g and h by."""
        if self.algorithm is None or self.algorithm.order != "priority":
            return None
        return {"cost": self.algorithm.rank(1, 0), "estimate": self.algorithm.rank(0, 1)}

    def sentence(self, words: Translator) -> str:
        say = words.say
        match self.algorithm:
            case None:
                return say("Takes states in the order that its frontier gives.")
            case algorithm if algorithm is HIERARCHY:
                return say("Follows shortcuts that were prepared beforehand.")
            case algorithm if algorithm is JPS:
                return say("A* that jumps along straight lines.")
            case Algorithm(scheme="bidirectional"):
                return say("Searches from both ends until they meet.")
            case Algorithm(scheme="deepening", uses_estimate=True):
                return say("Depth first, starting over with a greater limit on g + h.")
            case Algorithm(scheme="deepening"):
                return say("Depth first, starting over with a greater depth limit.")
            case Algorithm(order="stack"):
                return say("Takes the newest state on the frontier.")
            case Algorithm(order="queue"):
                return say("Takes the oldest state on the frontier.")
            case Algorithm(uses_estimate=False):
                return say("Takes the lowest g, the cost so far.")
            case Algorithm(uses_cost=False):
                return say("Takes the lowest h, the estimated cost to go.")
        weight = self.algorithm.estimate_weight
        rank = "g + h" if weight == 1 else f"g + {words.number(weight, 'g')}h"
        return say("Takes the lowest {}: cost so far plus estimate.", rank)


def rule_notes(trials: Sequence[Trial], words: Translator) -> list[str]:
    """What the screens cannot show."""
    bare = words.listed(trial.title for trial in trials if not Rule.of(trial).has_frontier)
    notes = [words.say("Shown without frontier, g or h: {}.", bare)] if bare else []
    if any(Rule.of(trial).algorithm is None for trial in trials):
        notes.append(words.say("States that a frontier of your own drops are still shown on it."))
    return notes
