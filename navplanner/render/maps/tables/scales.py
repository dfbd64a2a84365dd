"""Give each value a class, and each class a colour and a label."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from navplanner.render.maps.measures import MINUS, Measure
from navplanner.render.maps.packing import Json
from navplanner.render.maps.tables.breaks import round_breaks, typical_high
from navplanner.render.text.wording import Wording
from navplanner.support.arrays import Floats, Longs

# These stay apart for colour-blind readers: viridis less its palest end, blue against orange, and Okabe and Ito's set.
SEQUENTIAL = ("#bddf26", "#5ec962", "#21918c", "#3b528b", "#440154")
BELOW_ZERO, ABOVE_ZERO = ("#8cc1e3", "#3585c0", "#0a3a78"), ("#f7b267", "#e0621a", "#8c2004")
CATEGORIES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#e3d426", "#222222")
NEUTRAL = "#c4c7cc"
INFINITE, MINUS_INFINITE, MISSING = "#d81b3c", "#111111", "#5b6270"

MOST_CLASSES, MOST_CLASSES_A_SIDE, MOST_ORDERED = 7, 4, 12
MANY_ZEROS = 0.2
NUMERIC = ("integer", "floating", "mixed-integer-float", "decimal")
ROUTE_MEASURES = ("duration_s", "distance_m", "cost")


class Scale(NamedTuple):
    keys: list[Json]
    """Each has a label, a colour, an emphasis of up to 1, and a sign if it stands for no finite value."""
    key: Longs
    texts: list[str]
    """These two by row."""
    is_diverging: bool = False


def scale_of(values: Any, column: str, wording: Wording) -> Scale:
    """`values` are a Series. The name of their `column` may give their unit."""
    if pd.api.types.is_timedelta64_dtype(values):
        values, column = values.dt.total_seconds(), "duration_s"
    if pd.api.types.infer_dtype(values) in NUMERIC:
        return _number_scale(values.to_numpy(float, na_value=np.nan), column, wording)
    return _category_scale(values, wording)


def _number_scale(values: Floats, column: str, wording: Wording) -> Scale:
    measure, is_finite = Measure(column, wording), np.isfinite(values)
    finite, key, texts = values[is_finite], np.zeros(len(values), np.int64), np.full(len(values), "", object)
    keys, is_diverging = list[Json](), False
    if len(finite):
        finite = _without_noise(finite, measure)
        is_diverging = bool(finite.min() < 0 < finite.max())
        keys, key[is_finite] = (_diverging if is_diverging else _sequential)(finite, measure)
        distinct, which = np.unique(finite, return_inverse=True)
        signed = [("+" if is_diverging and each > 0 else "") + measure.text(each) for each in distinct.tolist()]
        texts[is_finite] = np.array(signed, object)[which]
    endless = wording.say("No route") if column in ROUTE_MEASURES else "∞"
    for rows, special in (
        (values == np.inf, _key(endless, INFINITE, sign="cross")),
        (values == -np.inf, _key(f"{MINUS}∞", MINUS_INFINITE, sign="cross")),
        (np.isnan(values), _missing_key(wording)),
    ):
        if rows.any():
            key[rows], texts[rows] = len(keys), special["label"]
            keys.append(special)
    return Scale(keys, key, texts.tolist(), is_diverging)


def _without_noise(values: Floats, measure: Measure) -> Floats:
    """Two sums of the same streets differ in their last bits, and that is no change."""
    noise = 1e-3 if measure.has_units else 1e-10 * min(np.abs(values).max(), 1)
    return np.where(np.abs(values) < noise, 0.0, values)


def _sequential(values: Floats, measure: Measure) -> tuple[list[Json], Longs]:
    """Where many values are 0, as after a change that only delays, they stand back in grey."""
    is_zero = values == 0
    if not (MANY_ZEROS <= is_zero.mean() < 1 and values.min() == 0):
        labels, key = _classes(values, MOST_CLASSES, measure)
        return _ramp(labels, SEQUENTIAL), key
    labels, above = _classes(values[~is_zero], MOST_CLASSES - 1, measure)
    key = np.zeros(len(values), np.int64)
    key[~is_zero] = 1 + above
    return [_neutral_key(measure.text(0)), *_ramp(labels, SEQUENTIAL)], key


def _diverging(values: Floats, measure: Measure) -> tuple[list[Json], Longs]:
    """Both sides have the same breaks, so that equal changes look equally strong."""
    is_zero, sizes = values == 0, np.abs(values[values != 0])
    losses, gains = (_classes(sizes, MOST_CLASSES_A_SIDE, measure, sign) for sign in (MINUS, "+"))
    below, above = _ramp(losses[0], BELOW_ZERO), _ramp(gains[0], ABOVE_ZERO)
    key = np.full(len(values), len(below))
    key[~is_zero] += np.sign(values[~is_zero]).astype(int) * (1 + gains[1])
    return [*below[::-1], _neutral_key(measure.text(0)), *above], key


def _classes(values: Floats, most: int, measure: Measure, sign: str = "") -> tuple[list[str], Longs]:
    """Their labels, and the class of each value. A class includes its end that is written first."""
    distinct, which = np.unique(values, return_inverse=True)
    if len(distinct) <= most:
        return [sign + measure.text(each) for each in distinct.tolist()], which
    unit = measure.unit_for(typical_high(np.abs(values)))
    values = values / unit.size
    breaks, is_whole = round_breaks(values, most), unit.size == 1 and (values == values.round()).all()

    def numeral(value: float) -> str:
        return (sign if value else "") + measure.numeral(value)

    def between(low: float, high: float) -> str:
        high -= is_whole
        joint = " … " if sign or low < 0 else "–"
        return numeral(low) if low == high else f"{numeral(low)}{joint}{numeral(high)}"

    if is_whole:
        first = between(values.min(), breaks[0])
    else:
        first = between(0, breaks[0]) if sign else f"< {numeral(breaks[0])}"
    last = f"{'≤' if sign == MINUS else '≥'} {numeral(breaks[-1])}"
    labels = [first, *(between(*ends) for ends in pairwise(breaks)), last]
    return [unit.words.format(label) for label in labels], np.digitize(values, breaks)


def _category_scale(values: Any, wording: Wording) -> Scale:
    """The commonest get a colour each. Ordered ones, as from pandas.cut, run along the sequential colours."""

    def text(value: Any) -> str:
        if isinstance(value, bool | np.bool_):
            return wording.say("yes") if value else wording.say("no")
        return str(value)

    texts = values.astype(object).map(text, na_action="ignore").replace("", None)
    if getattr(values.dtype, "ordered", False) and len(values.dtype.categories) <= MOST_ORDERED:
        named = list(map(text, values.dtype.categories))
        keys = _ramp(named, SEQUENTIAL)
    else:
        counts = texts.value_counts()
        named = sorted(counts.index[: len(CATEGORIES)])
        keys = [
            _key(label, colour, 1 - counts[label] / len(texts))  # the rare lie over the common
            for label, colour in zip(named, CATEGORIES, strict=False)
        ]
        if others := len(counts) - len(named):
            keys.append(_neutral_key(wording.say("{} others", wording.number(others))))
    key = pd.Index(named, dtype=object).get_indexer(texts)
    key[key < 0], key[texts.isna().to_numpy()] = len(named), len(keys)
    missing = _missing_key(wording)
    keys += [missing] * bool(texts.isna().any())
    return Scale(keys, key, texts.fillna(missing["label"]).tolist())


def _ramp(labels: Sequence[str], anchors: Sequence[str]) -> list[Json]:
    channels = np.array([list(bytes.fromhex(anchor[1:])) for anchor in anchors]).T
    shares = np.linspace(0, 1, len(labels)).tolist() if len(labels) > 1 else [0.5] * len(labels)

    def colour(share: float) -> str:
        mixed = (round(np.interp(share, np.linspace(0, 1, len(anchors)), channel)) for channel in channels)
        return f"#{bytes(mixed).hex()}"

    return [_key(label, colour(share), share) for label, share in zip(labels, shares, strict=True)]


def _neutral_key(label: str) -> Json:
    """It lies under every class."""
    return _key(label, NEUTRAL, -0.2)


def _missing_key(wording: Wording) -> Json:
    return _key(wording.say("No value"), MISSING, sign="ring")


def _key(label: str, colour: str, emphasis: float = 0.0, sign: str | None = None) -> Json:
    return {"label": label, "colour": colour, "emphasis": float(emphasis), "sign": sign}
