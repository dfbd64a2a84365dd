"""How the numbers of a column read: as times, as distances or as they stand."""

import re
from math import floor, log10
from typing import NamedTuple

from navplanner.render.text.wording import Wording
from navplanner.streets.directions.measures import UNITS

MINUS = "\N{MINUS SIGN}"
RATE = re.compile(r"_(per|m|km)_[sm]$")


class Unit(NamedTuple):
    words: str
    """With a {} for the number."""
    size: float = 1.0
    used_from: float = 0.0


class Measure:
    def __init__(self, column: str, wording: Wording) -> None:
        self._wording, self._units = wording, _units_of(column, wording)
        self.has_units = len(self._units) > 1

    def unit_for(self, value: float) -> Unit:
        return next(unit for unit in reversed(self._units) if abs(value) >= unit.used_from)

    def text(self, value: float) -> str:
        unit = self.unit_for(value)
        return unit.words.format(self.numeral(value / unit.size, 3 if self.has_units else 6))

    def numeral(self, value: float, digits: int = 12) -> str:
        """So many significant digits, but all those before the decimal mark."""
        magnitude = floor(log10(abs(value))) if value else 0
        if -7 < magnitude < 16:
            decimals = max(digits - 1 - magnitude, 0)
            english = f"{value:z,.{decimals}f}"
            english = english.rstrip("0").rstrip(".") if decimals else english
        else:
            english = f"{value:.{digits}g}"
        return self._wording.messages.numeral(english).replace("-", MINUS)


def _units_of(column: str, wording: Wording) -> list[Unit]:
    words, lengths = wording.messages.units, UNITS[wording.units]
    suffix = "" if RATE.search(column) else column[-2:]
    if column == "minutes":
        return [Unit(words["min"])]
    if suffix == "_s":
        return [Unit(words["s"]), Unit(words["min"], 60, 120), Unit(words["h"], 3600, 3 * 3600)]
    if suffix == "_m" or column == "metres":
        large = Unit(words[lengths.large], lengths.large_m, 2000 * lengths.small_m)
        return [Unit(words[lengths.small], lengths.small_m), large]
    return [Unit("{}")]
