"""The unit of a speed, from a cell or from a column's title."""

import re

from navplanner.errors import BadInput
from navplanner.streets.network.tags.tag_values import MPH

KMH_PER_UNIT = {
    r"km ?(?:per|[/p ])? ?h(?:r|our)?|kph|km/[ut]|kilomet(?:er|re)s? (?:per|an) hour|км/ч|公里/小时|千米/时": 1.0,
    r"mph|mi(?:les?)? ?(?:per|an|[/ ]) ?h(?:r|our)?": MPH,
    r"m(?:et(?:er|re)s?)? ?(?:per|[/p ])? ?s(?:ec(?:ond)?)?|м/с|米/秒": 3.6,
    r"knots?|kn|kts?": 1.852,
}
UNITS = {re.compile(rf"\b(?:{spellings})\b"): kmh for spellings, kmh in KMH_PER_UNIT.items()}
KNOWN_UNITS = "Use km/h, mph, m/s or knots."
SPEED_WORD = re.compile(r"speeds?|velocity|geschwindigkeit|tempo|vitesse|velocidade?|velocità|snelheid|скорость|速度")
# Any other word after "speed" may be a unit.
NO_UNIT = re.compile(r"\b(?:in|limit|avg|average|mean|median|max|now|live|current|new|value|observed|measured)\b")


def kmh_per(unit: str) -> float:
    for spelling, kmh in UNITS.items():
        if spelling.fullmatch(_words(unit).strip(" .")):
            return kmh
    raise BadInput(f'"{unit[:80]}" is not a known unit of speed. {KNOWN_UNITS}')


def unit_mentioned(text: str) -> float | None:
    """In km/h."""
    return next((kmh for spelling, kmh in UNITS.items() if spelling.search(_words(text))), None)


def is_speed_title(title: str) -> bool:
    """A bare "ms" may be milliseconds."""
    unit = unit_mentioned(title)
    return bool(SPEED_WORD.search(title.lower()) or unit in (1.0, MPH) or (unit and "/" in title))


def unit_of_title(title: str) -> float | None:
    """In km/h, or None if the title names no unit."""
    before, *after = SPEED_WORD.split(_words(title), maxsplit=1)
    if kmh := unit_mentioned(" ".join([before, *after])):
        return kmh
    if re.search(r"[^\W\d]|%", NO_UNIT.sub("", "".join(after))) or re.search(
        r"[/(\[]|\b(?:fp[sm]|ft|feet|per)\b", before
    ):
        raise BadInput(f'The unit of the column "{title[:80]}" is not known. {KNOWN_UNITS} Call it speed_kmh, say.')
    return None


def _words(text: str) -> str:
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", text).lower().split())
