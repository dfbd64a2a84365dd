"""A rule selects some streets or junctions at some hours of the week, and says how slow they are."""

from typing import Any

import numpy as np

from navplanner.streets.network.congestion import HOURS

VERSION = 1
ANY_ID = np.iinfo(np.int64).min
"""No way or node is named. Editors write negative ids, so -1 would not do."""
DIRECTIONS = ("", "forward", "backward")
JUNCTIONS = ("", "plain", "side_road", "signals")
DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
EVERY_DAY = (1 << len(DAYS)) - 1
MIN_ZOOM, MAX_ZOOM = 6, 20
LONGEST_NAME = 32

SELECTOR = np.dtype([
    ("way", np.int64), ("direction", np.int8), ("node", np.int64), ("highway", f"S{LONGEST_NAME}"),
    ("junction", np.int8), ("zoom", np.int8), ("tile", np.int64),
])  # fmt: skip
"""`direction` and `junction` are positions in their tuples, and `tile` is x << 32 | y. Zeros select everything."""
QUANTITIES = ("speed_kmh", "slowdown", "delay_s", "delay_slowdown", "turn_slowdown")
RULE = np.dtype([
    ("mode", f"S{LONGEST_NAME}"), ("where", SELECTOR), ("days", np.uint8), ("hour", np.uint8), ("hours", np.uint8),
    *((name, np.float64) for name in QUANTITIES),
])  # fmt: skip
"""It holds for `hours` from `hour` on each of `days`, whose lowest bit is Monday. A quantity not given is NaN."""
Rules = np.ndarray
Selectors = np.ndarray


def new_rules(count: int, **fields: Any) -> Rules:
    """Everywhere and at all times, but for the `fields`."""
    rules = np.zeros(count, RULE)
    blank = {"way": ANY_ID, "node": ANY_ID, "days": EVERY_DAY, "hours": 24} | dict.fromkeys(QUANTITIES, np.nan)
    for name, values in (blank | fields).items():
        (rules["where"] if name in SELECTOR.fields else rules)[name] = values  # type: ignore[operator]
    return rules


def distinct(records: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first of each kind, and each record's kind. Bytes sort many times faster than fields."""
    packed = np.ascontiguousarray(records).view(f"V{records.dtype.itemsize}")
    return np.unique(packed, return_index=True, return_inverse=True)[1:]


def hours_held(rules: Rules) -> tuple[np.ndarray, np.ndarray]:
    """(rule, hour of the week) for every hour in which each holds. One that passes midnight runs into the next day."""
    rule, day = np.nonzero(rules["days"][:, None] >> np.arange(len(DAYS), dtype=np.uint8) & 1)
    span, offset = np.nonzero(np.arange(24) < rules["hours"][rule, None])
    return rule[span], (24 * day[span] + rules["hour"][rule[span]] + offset) % HOURS


def hour_counts(rules: Rules) -> np.ndarray:
    return np.bitwise_count(rules["days"]).astype(np.int64) * rules["hours"]


def specificity(selectors: Selectors) -> np.ndarray:
    """Higher for the selector that overrules another."""
    ranked = (
        selectors["node"] != ANY_ID, selectors["way"] != ANY_ID, selectors["zoom"], selectors["highway"] != b"",
        selectors["junction"] != 0, selectors["direction"] != 0,
    )  # fmt: skip
    return np.ravel_multi_index(ranked, (2, 2, MAX_ZOOM + 1, 2, 2, 2))
