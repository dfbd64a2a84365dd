"""A comparison of algorithms, as a table and as JSON."""

from collections.abc import Callable
from math import isfinite
from typing import Any

from navplanner.phrase import Numeral
from navplanner.render.text.plain import table
from navplanner.search.comparison import Comparison, Trial
from navplanner.support.languages.translator import Translator


def number(value: float) -> str:
    """To two decimals, where it has any."""
    return Numeral(f"{value:.2f}".removesuffix(".00"))


def comparison_table(
    comparison: Comparison, *, show_cost: Callable[[float], str] = number, language: str = "en"
) -> str:
    return table(comparison_rows(comparison, show_cost, Translator(language)))


def comparison_rows(
    comparison: Comparison, show_cost: Callable[[float], str], words: Translator
) -> list[tuple[str, ...]]:
    """The heading first."""
    say = words.say

    def row(trial: Trial) -> tuple[str, ...]:
        effort = words.number(len(trial.explored)), f"{words.number(trial.seconds * 1000, ',.2f')} ms"
        if trial.result is None:
            return trial.title, say("gave up") if trial.gave_up else say("no path"), "-", *effort, "-"
        excess = words.number(trial.excess, "+.1%") if trial.excess else "0%"
        return (
            trial.title,
            words.note(show_cost(trial.cost)),
            excess,
            *effort,
            say("yes") if trial.optimal else say("no"),
        )

    heading = say("Algorithm"), say("Cost"), say("Above optimum"), say("Explored"), say("Time"), say("Optimal")
    return [heading, *map(row, comparison.trials)]


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    """`explored` is a count here, and a cost is null where there is no path."""

    def row(trial: Trial) -> dict[str, Any]:
        figures = trial.figures()
        return figures | {name: None for name in ("cost", "excess") if not isfinite(figures[name])}

    return {"trials": list(map(row, comparison.trials))}
