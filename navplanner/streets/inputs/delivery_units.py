"""The units that stand beside a length of time or a load."""

import re
from typing import NamedTuple

AMOUNT_AND_UNIT = re.compile(r"([-+\d.,'’\s]*\d)\s*([^\W\d_]+[3³]?)\.?")


class LoadUnit(NamedTuple):
    measure: str
    size: float


def _spelt(names: dict[str, float]) -> dict[str, float]:
    return {name: size for spellings, size in names.items() for name in spellings.split()}


SECONDS = _spelt({
    "s sec secs second seconds sek 秒": 1,
    "m mn min mins minute minutes minuten minutos minuti 分钟": 60,
    "h hr hrs hour hours std stunden heure heures hora horas 小时": 3600,
})  # fmt: skip
_KILOGRAMS = {
    "kg kgs kilo kilos kilogram kilograms 公斤": 1, "g gram grams": 0.001, "t tonne tonnes 吨": 1000,
    "lb lbs pound pounds": 0.45359237,
}  # fmt: skip
_LITRES = {"l litre litres liter liters": 1.0, "m3 cbm": 1000}
LOAD_UNITS = {
    name: LoadUnit(measure, size)
    for measure, names in (("weight", _KILOGRAMS), ("volume", _LITRES))
    for name, size in _spelt(names).items()
}


def split_unit(text: str) -> tuple[str, str]:
    """The number and the unit of "15 min". Any other text has no unit."""
    found = AMOUNT_AND_UNIT.fullmatch(text[:80])
    return (found[1], found[2].lower().replace("³", "3")) if found else (text, "")


def load_unit(name: str) -> LoadUnit:
    """Pallets and the like are each a measure of their own."""
    return LOAD_UNITS.get(name) or LoadUnit(re.sub("e?s?$", "", name), 1)
