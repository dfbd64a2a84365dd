"""Traffic on a page. Its classes are fixed, so that the pages of two hours can be compared."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from babel.dates import get_day_names

from navplanner.render.text.wording import Wording, phrases

BREAKS = (1.2, 1.5, 2, 3)


def is_of_traffic(frame: Any) -> bool:
    return "hour_of_week" in frame.attrs and "congestion" in frame.columns


def congestion_classes(frame: Any, wording: Wording) -> Any:
    """An ordered Series."""
    numerals = [wording.number(each, "g") for each in BREAKS]
    labels = [f"< {numerals[0]} ×", *(f"{low}–{high} ×" for low, high in pairwise(numerals)), f"≥ {numerals[-1]} ×"]
    return pd.cut(frame["congestion"], [0, *BREAKS, np.inf], right=False, labels=labels)


def congestion_subtitle(frame: Any, wording: Wording) -> str:
    day, hour = divmod(frame.attrs["hour_of_week"], 24)
    when = f"{get_day_names(locale=wording.language)[day]} {hour:02}:00–{hour + 1:02}:00"
    return phrases(when, wording.say("Travel time against free flow"))
