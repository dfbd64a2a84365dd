"""Coordinates in any common spelling."""

import math
import re
import unicodedata
from typing import Any

from navplanner.errors import BadInput
from navplanner.phrase import Phrase, sentences

LatLon = tuple[float, float]

MAX_COORDINATES_LENGTH = 100
# Applied before Unicode's own folding, which would turn º into o and ´ into a space.
LOOKALIKES = str.maketrans("−–—‐‑º˚′’‘´″”“、", "-----°°''''\"\"\",", "\u200b\u200e\u200f\u202a\u202c\ufeff")
BRACKETS = " ()[]{}<>"

_DECIMAL = r"(?:\d+(?:[.,]\d+)?|\d+\.|\.\d+)"
_NUMBER = rf"{_DECIMAL}(?:e[-+]?\d+)?|nan|inf(?:inity)?"
ANGLE = re.compile(
    rf"""(?:(?P<axis>lat|lon|lng)[a-z]*["']?\ ?[:=]?\ ?)?
    (?P<before>[NSEW])?\ ?(?P<sign>[-+])?
    (?:(?P<decimal>{_NUMBER})\ ?°?
      |(?P<degrees>\d+)(?:\ ?°\ ?|(?P<bare>[ :]))
       (?P<minutes>\d+(?=\ ?['\ :]\ ?\d)|{_DECIMAL}(?!\ ?'?\ ?\d))\ ?[':]?
       \ ?(?:(?P<seconds>{_DECIMAL})\ ?(?:"|'')?)?)
    \ ?(?P<after>[NSEW])?""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
USUAL_ANGLE = re.compile(r"-?[0-9]{1,3}\.[0-9]{1,30}")
# Between the two angles: a mark, a space, or nothing at all next to a compass letter.
SEPARATORS = (r" ?; ?|, | / ", r" ?, ?", r" |(?<=[NSns])(?=[\d.])|(?<=[\d°'\"])(?=[EWew]\d)")


def checked_coordinates(point: Any) -> LatLon:
    """A pair of numbers as (lat, lon) floats, once it is known to lie on the globe."""
    try:
        lat, lon = point
        lat, lon = float(lat), float(lon)
    except (TypeError, ValueError, OverflowError):
        raise BadInput(f"A point is (lat, lon) or the name of a place, not {point!r:.80}.") from None
    if -90.0 <= lat <= 90.0 and -180.0 <= lon <= 180.0:
        return lat, lon
    given = f"{lat:.10g}, {lon:.10g}"
    if not (math.isfinite(lat) and math.isfinite(lon)):
        raise BadInput(f"{given} is not a point: latitude and longitude must be finite numbers.")
    problem: str = Phrase("{} is out of range: latitude runs from -90 to 90, and longitude from -180 to 180.", given)
    if abs(lon) <= 90 and abs(lat) <= 180:
        problem = sentences(problem, Phrase("Are they swapped? Latitude comes first: {}.", f"{lon:.10g}, {lat:.10g}"))
    raise BadInput(problem)


def parse_coordinates(text: str, *, lon_first: bool = False) -> LatLon | None:
    """The (lat, lon) that `text` spells, or None if it is not coordinates and so may be a name."""
    plain = re.sub(r"""^(["'])(.*)\1$""", r"\2", _plain(text)).removeprefix("geo:").strip(BRACKETS + ",;")
    if len(plain) > MAX_COORDINATES_LENGTH:
        return None
    for separator in SEPARATORS:
        readings = set()
        for gap in re.finditer(separator, plain):
            first = ANGLE.fullmatch(plain[: gap.start()].strip(BRACKETS).lstrip("\"'"))
            second = ANGLE.fullmatch(plain[gap.end() :].strip(BRACKETS).lstrip("\"'"))
            if first and second and _is_pair(first, second):
                readings.add(_lat_lon(second, first) if lon_first else _lat_lon(first, second))
        if len(readings) > 1:
            raise BadInput(f'"{text}" can be read in several ways. Write it like 43.7276, 7.4156.')
        if readings:
            return checked_coordinates(readings.pop())
    if re.fullmatch(r"[-+\d\s.,;°]*\d[.,]\d[-+\d\s.,;°]*", plain):
        raise BadInput(Phrase('"{}" is not one latitude and one longitude. Write it like 43.7276, 7.4156.', text))
    return None


def parse_angle(text: str, axis: str) -> float | None:
    """The degrees of a lone latitude (axis "lat") or longitude ("lon"), or None if `text` is not one."""
    if USUAL_ANGLE.fullmatch(text):
        return float(text)
    plain = _plain(text)
    angle = ANGLE.fullmatch(plain) if len(plain) <= MAX_COORDINATES_LENGTH else None
    return _degrees(angle) if angle and _is_angle(angle) and _axis(angle) in (axis, None) else None


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text.translate(LOOKALIKES)).split())


def _is_angle(angle: re.Match[str]) -> bool:
    """It has one compass letter at most, and needs one to make degrees and minutes out of "43 44"."""
    letters = bool(angle["before"]) + bool(angle["after"])
    return letters == 1 or (letters == 0 and angle["bare"] != " ")


def _is_pair(first: re.Match[str], second: re.Match[str]) -> bool:
    """Both have a compass letter or neither has, because "5 E 5" is an address."""
    return _is_angle(first) and _is_angle(second) and bool(_compass(first)) == bool(_compass(second))


def _compass(angle: re.Match[str]) -> str:
    return (angle["before"] or angle["after"] or "").upper()


def _axis(angle: re.Match[str]) -> str | None:
    if _compass(angle):
        return "lat" if _compass(angle) in "NS" else "lon"
    return angle["axis"] and ("lat" if angle["axis"].lower() == "lat" else "lon")


def _degrees(angle: re.Match[str]) -> float:
    whole, minutes, seconds = (
        float((part or "0").replace(",", "."))
        for part in (angle["decimal"] or angle["degrees"], angle["minutes"], angle["seconds"])
    )
    if minutes >= 60 or seconds > 60:
        raise BadInput(f'"{angle[0]}" is not an angle: minutes and seconds run from 0 to 60.')
    if angle["sign"] == "-" and _compass(angle) in ("N", "E"):
        raise BadInput(f'"{angle[0]}" has a minus sign and {_compass(angle)}, which disagree. Keep one.')
    size = whole + minutes / 60 + seconds / 3600
    return -size if angle["sign"] == "-" or _compass(angle) in ("S", "W") else size


def _lat_lon(first: re.Match[str], second: re.Match[str]) -> LatLon:
    if _axis(first) and _axis(first) == _axis(second):
        raise BadInput(f'"{first[0]}" and "{second[0]}" are not one latitude and one longitude.')
    if _axis(first) == "lon" or _axis(second) == "lat":
        first, second = second, first
    return _degrees(first), _degrees(second)
