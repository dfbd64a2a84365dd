"""A search of a networkx graph, or a comparison of several, as a replay."""

from math import ceil, log10
from typing import Any

import numpy as np

from navplanner.graphs.query import GraphQuery
from navplanner.render.exports.graph_figure import GraphFigure
from navplanner.render.exports.lone_trial import as_comparison
from navplanner.render.maps.packing import Json, packed
from navplanner.render.replay.rules import Rule, rule_notes
from navplanner.render.replay.trials import cost_outcome, end_pins, fixed_point, replay_text, trial_replay
from navplanner.render.replay.visits import Visits, estimates_of, visits_from_start
from navplanner.render.text.comparison_table import number
from navplanner.search.comparison import Trial
from navplanner.support.arrays import Floats, Ints, expand
from navplanner.support.languages.translator import Translator

UNITS_ACROSS = 2**20
MOST_GOALS_NAMED = 3
LONGEST_MARK = 2


def graph_replay(result: Any, *, language: str = "en") -> Json:
    words, comparison = Translator(language), as_comparison(result)
    query, figure = comparison.subject, GraphFigure(comparison.subject)
    costs = np.array([edge.cost for edge in figure.edges])
    # At least two figures of a typical edge's cost show.
    decimals = max(2, 2 - ceil(log10(np.median(costs[costs > 0])))) if costs.any() else 2
    goals = [figure.names[goal] for goal in figure.goals[:MOST_GOALS_NAMED]]
    goals += ["…"] * (len(figure.goals) > MOST_GOALS_NAMED)
    edges = {
        **_packed_points(np.concatenate([np.empty((0, 2)), *(edge.line for edge in figure.edges)])),
        "sizes": packed([len(edge.line) for edge in figure.edges]),
        "is_one_way": packed([edge.is_one_way for edge in figure.edges]),
        "costs": fixed_point(costs, decimals) if figure.has_costs else None,
    }
    return {
        "title": f"{figure.names[figure.start]} → {', '.join(goals)}",
        "graph": {
            **_packed_points(figure.points),
            "names": figure.names,
            "label_angle": packed(np.degrees(figure.label_angles())),
            "pinned": [figure.start, *figure.goals],
            "edges": edges,
        },
        "is_from_osm": figure.is_from_osm,
        "pins": _pins(figure),
        "trials": [_trial(query, figure, trial, decimals, words) for trial in comparison.trials],
        **replay_text(comparison, number, words),
        "notes": rule_notes(comparison.trials, words),
    }


def _pins(figure: GraphFigure) -> list[Json]:
    """A and B would mislead where nodes have those names, so there a pin has its own node's, if that fits."""
    pins = end_pins(figure.start, figure.goals)
    if {pin["mark"] for pin in pins}.isdisjoint(map(str.upper, figure.names)):
        return pins
    names = [figure.names[pin["point"]] for pin in pins]
    return [pin | {"mark": name if len(name) <= LONGEST_MARK else ""} for pin, name in zip(pins, names, strict=True)]


def _trial(query: GraphQuery, figure: GraphFigure, trial: Trial, decimals: int, words: Translator) -> Json:
    rule, explored = Rule.of(trial), figure.numbers(trial.explored)
    rounds = rule.rounds(explored, lambda: _node_visits(query, trial, explored, rule), query.search, figure.numbers)
    paths = [{"step": len(explored), **_packed_points(figure.path(trial.result))}] if trial.result else []
    return trial_replay(trial, rounds, words, paths=paths, outcome=cost_outcome(trial, words), decimals=decimals)


def _node_visits(query: GraphQuery, trial: Trial, explored: Ints, rule: Rule) -> Visits:
    first_out, head, weight = query.snapshot.arcs
    step, arc = expand(first_out, explored[:-1] if trial.result else explored)
    is_open = weight[arc] < np.inf
    visits = visits_from_start(
        explored, (step[is_open], head[arc[is_open]], weight[arc[is_open]]), revises=rule.revises
    )
    estimate = query.estimate(greedy=bool(query.has_heuristic and rule.algorithm and rule.algorithm.is_greedy))
    return visits._replace(estimate=estimates_of(estimate, map(query.table.nodes.__getitem__, visits.state.tolist())))


def _packed_points(points: Floats) -> Json:
    x, y = np.rint(points * UNITS_ACROSS).T
    return {"x": packed(x), "y": packed(y)}
