"""How long a matched track took on each segment, without its stops, jumps and gaps."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from navplanner.streets.routing.matching.placing import MATCHED, PlacedFixes, Visits
from navplanner.support.arrays import Floats

STANDING_M = 30.0
LONGEST_WAIT_S = 180.0
"""To stand for longer is to stop, and not to queue."""
FASTEST, JUMP_SLACK_M = 3.0, 50.0
"""More than this many times the top speed of the streets, over this distance, is a jump or another vehicle."""
SHORTEST_RUN_M = 100.0
WINDOW_M = 300.0
NEAR_END_M = 200.0
AT_ENDS, STOPS, GAPS, JUMPS, SCRAPS = (
    "waits at either end", "stops of over 3 minutes", "gaps and fixes off the streets", "impossible speeds",
    "stretches under 100 m",
)  # fmt: skip

PASSAGE = np.dtype([
    ("track", np.int32), ("segment", np.int32), ("seconds", np.float32), ("run_s", np.float32), ("turn_s", np.float32),
    ("hour", np.uint8), ("goes_on", bool), ("opens_window", bool), ("is_near_end", bool),
])  # fmt: skip
Passages = np.ndarray
"""A PASSAGE for each segment travelled: the `seconds` it took, and in free flow `run_s` along it and `turn_s` off it.

Between two fixes `seconds` are a guess, so they are only compared over a window of some hundred metres.
"""


class FreeFlow(NamedTuple):
    segment_s: Floats
    turn_s: Floats
    """By arc."""


def time_passages(
    visits: Visits, fixes: PlacedFixes, unix_s: Floats, free_flow: FreeFlow, left_out_s: Counter[str]
) -> tuple[Passages, Floats]:
    """And when each began. It adds the seconds that it leaves out to their reasons."""
    is_timed = (fixes["status"] == MATCHED) & ~np.isnan(unix_s)
    is_timed[1:] &= ~(unix_s[1:] <= np.fmax.accumulate(np.where(is_timed, unix_s, np.nan))[:-1])
    visit, fraction, at_s = fixes["visit"][is_timed], fixes["fraction"][is_timed], unix_s[is_timed]
    left_out_s[GAPS] += round(np.nanmax(unix_s) - np.nanmin(unix_s) - (at_s[-1] - at_s[0] if len(at_s) else 0))
    if len(at_s) < 2:
        return np.empty(0, PASSAGE), np.empty(0)

    # A position is a visit's number plus the part of it that is done, so it counts on across all routes.
    parts, numbers = visits["end"] - visits["start"], np.arange(len(visits) + 1)
    position = np.maximum.accumulate(visit + (fraction - visits["start"][visit]) / np.maximum(parts[visit], 1e-9))
    run_s = parts * free_flow.segment_s[visits["segment"]]
    sums_m, sums_s = (np.concatenate([[0], np.cumsum(each)]) for each in (visits["length_m"], run_s))
    at_m, at_free_s = np.interp(position, numbers, sums_m), np.interp(position, numbers, sums_s)
    is_kept = _steps_kept(at_m, at_s, at_free_s, fixes["route"][is_timed], left_out_s)

    runs, began_s = [np.empty(0, PASSAGE)], [np.empty(0)]
    onward = np.append(visits["arc"][1:], -1)
    for first, last in np.flatnonzero(np.diff(is_kept, prepend=False, append=False)).reshape(-1, 2).tolist():
        if at_m[last] - at_m[first] < SHORTEST_RUN_M:
            left_out_s[SCRAPS] += at_s[last] - at_s[first]
            continue
        passed, timed = slice(visit[first], visit[last] + 1), slice(first, last + 1)
        borders = numbers[passed.start : passed.stop + 1].clip(position[first], position[last])
        free_s, metres = np.interp(borders, numbers, sums_s), np.interp(borders, numbers, sums_m)
        clock_s = np.interp(free_s, at_free_s[timed], at_s[timed])
        clock_s[[0, -1]] = at_s[first], at_s[last]
        run = np.zeros(len(borders) - 1, PASSAGE)
        run["segment"], run["seconds"], run["run_s"] = visits["segment"][passed], np.diff(clock_s), np.diff(free_s)
        run["goes_on"][:-1] = onward[passed][:-1] >= 0
        run["turn_s"] = run["goes_on"] * free_flow.turn_s[onward[passed].clip(0)]
        run_m = metres[-1] - metres[0]
        window = ((metres[:-1] + metres[1:]) / 2 - metres[0]) * max(round(run_m / WINDOW_M), 1) // (run_m + 1)
        run["opens_window"] = np.diff(window, prepend=-1) > 0
        run["is_near_end"] = np.minimum(metres[:-1] - metres[0], metres[-1] - metres[1:]) < NEAR_END_M
        runs.append(run)
        began_s.append(clock_s[:-1])
    return np.concatenate(runs), np.concatenate(began_s)


def _steps_kept(
    at_m: Floats, at_s: Floats, at_free_s: Floats, route: np.ndarray, left_out_s: Counter[str]
) -> np.ndarray:
    """Whether the time from each fix to the next was spent in traffic."""
    steps, step_s, step_m = np.arange(len(at_s) - 1), np.diff(at_s), np.diff(at_m)
    last_near = np.searchsorted(at_m, at_m + STANDING_M) - 1
    stands_until = np.maximum.accumulate(np.where(at_s[last_near] - at_s > LONGEST_WAIT_S, last_near, 0))
    faults = {
        GAPS: np.diff(route) != 0,
        AT_ENDS: (steps < last_near[0]) | (at_m[:-1] > at_m[-1] - STANDING_M),
        STOPS: steps < stands_until[:-1],
        JUMPS: np.diff(at_free_s) * (1 - JUMP_SLACK_M / np.maximum(step_m, 1)) > FASTEST * step_s,
    }
    is_kept = np.ones(len(steps), bool)
    for reason, is_faulty in faults.items():
        left_out_s[reason] += step_s[is_kept & is_faulty].sum()
        is_kept &= ~is_faulty
    return is_kept
