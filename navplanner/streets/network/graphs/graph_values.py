"""The attributes of a street graph, read as OSM tags.

osmnx gives a list where it merged streets. GraphML, GeoPackage and CSV give lists, booleans, numbers and gaps back
as text or floats. Text is only ever matched, and never evaluated.
"""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.osm.roads import ACCESS_KEYS, IN_SERIES, Tags

# What `planner.graph` has that osmnx's graphs lack. It is all on edges, which outlast subgraphs and tables.
MODE, FIXED_SPEED, ONE_WAY_TAG = "transport_mode", "fixed_speed_kph", "osm_oneway"
TURN_ID, BANNED_TURNS = "turn_id", "banned_turns"
UNTAGGED, NO_BANS = "untagged", "none"

NOT_TAGS = frozenset({
    "x", "y", "street_count", "geometry", "length", "osmid", "oneway", "reversed", "speed_kph", "travel_time",
    MODE, FIXED_SPEED, ONE_WAY_TAG, TURN_ID, BANNED_TURNS,
})  # fmt: skip
GAPS = frozenset({"", "nan", "NaN", "None", "<NA>", "NULL"})
BOOLEANS = {"True": "yes", "False": "no", "TRUE": "yes", "FALSE": "no"}

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_BARE = r"-?\d[\d.]*(?:e[+-]\d+)?|True|False|true|false|nan|None"
ITEM = re.compile(rf"(?:np\.\w+\()?({_QUOTED}|{_BARE})\)?")
LIST = re.compile(rf"\[ *{ITEM.pattern}(?:[,\s]+{ITEM.pattern})*\]")
ESCAPE = re.compile(r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(000[0-9a-f]{5})|(.))")
WHOLE_FLOAT = re.compile(r"-?\d+\.0")


def words(value: Any) -> tuple[str, ...]:
    """A value as text: none for a gap, and several for a list."""
    if isinstance(value, str):
        return _words_of_text(value)
    if isinstance(value, (list, tuple, set, frozenset, np.ndarray)):
        return tuple([word for item in value for word in words(item)])
    if isinstance(value, (int, np.integer, np.bool_)):
        return (str(value),)
    if isinstance(value, (float, np.floating)) and not math.isnan(value):
        return (str(value).removesuffix(".0"),)
    return ()


def _words_of_text(text: str) -> tuple[str, ...]:
    if text.startswith("[") and LIST.fullmatch(text):
        items = ITEM.findall(text)
        if len(items) > 1 or items[0][0] in "'\"":  # "[1]" is more likely a name
            unquoted = (ESCAPE.sub(_unescape, item[1:-1]) if item[0] in "'\"" else item for item in items)
            return tuple(item for item in unquoted if item not in GAPS)
    return () if text in GAPS else (text,)


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2] or escape[3]
    letter = chr(int(code, 16)) if code else {"n": "\n", "t": "\t", "r": "\r"}.get(escape[4], escape[4])
    return letter.encode(errors="replace").decode()


def tag_values(value: Any) -> set[str]:
    """In OSM's spelling: `yes` for True, and `30` for 30.0."""
    return {word[:-2] if WHOLE_FLOAT.fullmatch(word) else BOOLEANS.get(word, word) for word in words(value)}


def tags_of(data: Mapping[Any, Any]) -> Tags:
    """The attributes of a node or an edge that may be OSM tags. Equal ones mostly give the same object."""
    items = tuple([item for item in data.items() if item[0] not in NOT_TAGS])
    try:
        return _remembered_tags(items)
    except TypeError:  # a list cannot be looked up
        return _tags(items)


def _tags(items: tuple[tuple[Any, Any], ...]) -> Tags:
    return {
        key: text
        for key, value in items
        if isinstance(key, str) and (text := _remembered_text(key, value) if type(value) is str else _text(key, value))
    }


def _text(key: str, value: Any) -> str:
    values = set(words(value)) if key.startswith("name") else tag_values(value)
    return (IN_SERIES if key.partition(":")[0] in ACCESS_KEYS else ";").join(sorted(values))


_remembered_tags, _remembered_text = lru_cache(4096)(_tags), lru_cache(4096)(_text)


def flag(value: Any) -> bool | None:
    """None for a gap, and where merged streets disagree."""
    if value is None or type(value) is bool:
        return value
    if type(value) is str and value in BOOLEANS:
        return BOOLEANS[value] == "yes"
    values = {word.lower() for word in tag_values(value)}
    if values and values <= {"yes", "true", "1"}:
        return True
    return False if values and values <= {"no", "false", "0"} else None


def whole_numbers(value: Any) -> list[int]:
    """Those in an id, or in a list of ids."""
    if type(value) is int:
        return [value]
    if type(value) is list:
        return [number for item in value for number in whole_numbers(item)]
    if type(value) is str and value.isdecimal() and len(value) < 19:
        return [int(value)]
    numbers = re.findall(r"(?<![\w.])-?\d{1,18}(?:\.\d*(?:e\+\d\d)?)?(?!\d)", " ".join(words(value)))
    return [whole for text in numbers if abs(whole := int(float(text) if "." in text else text)) < 2**63]


def measure(data: Mapping[Any, Any], key: str, *, allows_inf: bool = False) -> float:
    """An edge's length or speed, or NaN where it gives none."""
    value = data.get(key)
    if type(value) is float and 0 <= value < math.inf:
        return value
    if value is None or not words(value):
        return math.nan
    try:
        if 0 <= (number := float(value)) < math.inf or (allows_inf and number == math.inf):
            return number
    except (TypeError, ValueError):
        pass
    raise BadInput(f"An edge has {key} {value!r}. It must be a number, 0 or more.")
