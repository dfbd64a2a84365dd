"""Learnt traffic, with what it was learnt from and how well it did on tracks that it had not seen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from navplanner.streets.network.congestion import HOURS, Congestion
from navplanner.streets.traffic.learning.passages import Passages
from navplanner.streets.traffic.rules import Rules
from navplanner.streets.traffic.table import Traffic
from navplanner.support.arrays import Floats

MOST_NAMED = 3


@dataclass(frozen=True)
class Report:
    """Print it.

    Attributes:
        tracks_used, used_s: What was learnt from.
        hours_seen: How many of the week's 168 hours had any of it.
        tracks_left_out: Their ids, by the reason.
        left_out_s: The time that was left out of the tracks used, by the reason.
        tracks_held_out: Those that were timed, each by a model that had not seen it, along the streets that it took.
        error, free_flow_error: The mean of |predicted - real| / real over those. None with a single track.
    """

    tracks_used: int
    used_s: float
    hours_seen: int
    tracks_left_out: Mapping[str, list[Any]]
    left_out_s: Mapping[str, float]
    tracks_held_out: int
    error: float | None
    free_flow_error: float | None

    def __str__(self) -> str:
        return "\n".join([*left_out_lines(self.tracks_left_out), self.summary])

    @property
    def summary(self) -> str:
        """All but the tracks left out, which are logged as warnings."""
        lines = [
            f"Learnt from {_tracks(self.tracks_used)}: {_time(self.used_s)} of travel, "
            f"in {self.hours_seen} of the week's {HOURS} hours.",
            *(f"Left out {_time(seconds)}: {reason}." for reason, seconds in self.left_out_s.items()),
        ]
        if self.error is None or self.free_flow_error is None:
            return "\n".join([*lines, "One track is too few to hold any out, so the error is not known."])
        lines.append(
            f"On {_tracks(self.tracks_held_out)} held out, times along the streets taken are off by {self.error:.1%} "
            f"on average, and in free flow by {self.free_flow_error:.1%}."
        )
        return "\n".join(
            lines + ["So these tracks show no gain over free flow."] * (self.error >= self.free_flow_error)
        )


class LearntTraffic(Traffic):
    """Its `report` is not saved with it."""

    def __init__(self, rules: Rules, report: Report) -> None:
        super().__init__(rules)
        self.report = report

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.report}"


def left_out_lines(tracks_left_out: Mapping[str, list[Any]]) -> list[str]:
    return [
        f"Left out {_tracks(len(ids))} {reason}: {', '.join(f'{id_!s:.80}' for id_ in ids[:MOST_NAMED])}"
        + (f" and {len(ids) - MOST_NAMED:,} more." if len(ids) > MOST_NAMED else ".")
        for reason, ids in tracks_left_out.items()
    ]


def relative_errors(congestion: Congestion, passages: Passages) -> Floats:
    """A row for each track: that of its time in this traffic, and in free flow."""
    segment, hour = passages["segment"], passages["hour"]
    slowdown, delay_s = (each.base[segment] * each.table[each.pattern[segment], hour] for each in congestion[:2])
    run_s, turn_s = passages["run_s"], passages["turn_s"]
    predicted_s = run_s * slowdown + passages["goes_on"] * delay_s + turn_s * congestion.turn_slowdown[hour]
    track = np.unique(passages["track"], return_inverse=True)[1]
    real_s, *guesses_s = (np.bincount(track, each) for each in (passages["seconds"], predicted_s, run_s + turn_s))
    return np.abs(np.array(guesses_s) / real_s - 1).T


def _tracks(count: int) -> str:
    return f"{count:,} track{'s' * (count != 1)}"


def _time(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"
