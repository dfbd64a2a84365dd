"""Time contenders in turn, so that a busy moment of the machine falls on all of them."""

import gc
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any

US = "navplanner"
ROUNDS = 5
BUDGET_S = 4
"""A contender that has used this much sits out the remaining rounds."""

Contenders = Mapping[str, Callable[[Any], Any]]


@dataclass(frozen=True)
class Result:
    seconds: dict[str, float]
    """For one question, in each contender's median round."""
    answers: dict[str, list[Any]]


def race(contenders: Contenders, questions: Sequence[Any]) -> Result:
    """An untimed round warms everyone up and collects the answers."""
    answers = {name: list(map(answer, questions)) for name, answer in contenders.items()}
    return Result(median_seconds(contenders, questions), answers)


def median_seconds(contenders: Contenders, questions: Sequence[Any]) -> dict[str, float]:
    rounds: dict[str, list[float]] = {name: [] for name in contenders}
    # The collector stays on, but is spared the inputs and answers of other rows.
    gc.freeze()
    for _ in range(ROUNDS):
        for name, answer in contenders.items():
            if sum(rounds[name]) < BUDGET_S:
                started = perf_counter()
                for question in questions:
                    answer(question)
                rounds[name].append(perf_counter() - started)
    gc.unfreeze()
    return {name: median(times) / len(questions) for name, times in rounds.items()}


def run(*command: Any, **options: Any) -> str:
    """Run a program to its end, and give what it printed."""
    words = list(map(str, command))
    done = subprocess.run(words, capture_output=True, text=True, **options)
    if done.returncode:
        raise RuntimeError(f"{' '.join(words)} failed:\n{done.stderr or done.stdout}")
    return done.stdout
