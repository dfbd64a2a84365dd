"""OSRM's RouteStep objects, and the summary of a leg.

A dict for each step would take as long as all the rest of a request. So the JSON of a road and of a kind of maneuver is
written once, with gaps, and `step_numbers` fills those.
"""

from collections.abc import Sequence
from functools import cache, partial
from weakref import WeakKeyDictionary

from orjson import Fragment

from navplanner.server.osrm.geometry import line_string
from navplanner.server.osrm.step_numbers import (
    BEARING_AFTER,
    BEARING_BACK,
    BEARING_BEFORE,
    DISTANCE,
    DURATION,
    LINE,
    LOCATION,
    NEXT_CUE,
    WEIGHT,
    filled,
)
from navplanner.server.replies import Json, to_json
from navplanner.streets.directions.cues import (
    ARRIVE,
    BACK,
    BECOMES,
    CONTINUE,
    DEPART,
    MODIFIERS,
    OSRM_KINDS,
    Cues,
    cue_reader,
)
from navplanner.streets.directions.remembered import Remembered
from navplanner.streets.directions.steps import Guide
from navplanner.support.arrays import Floats

NO_STEP = bytes([NEXT_CUE])

_read_cues = cue_reader("namesake kind modifier exit bearing_before bearing_after road_m faces_signpost is_ferry")

Road = tuple[str, bytes, bytes, bytes]
"""Its title in a summary, then parts of a step's JSON: its name, and the ending without and with its signpost."""
_roads: WeakKeyDictionary[Guide, Remembered[Road]] = WeakKeyDictionary()


def summary_and_steps(guide: Guide, sheets: Sequence[Cues], lines: Sequence[Floats], mode: str, style: str) -> Json:
    """Of a leg in one part or more. The summary has the two roads followed farthest, in the order that they are met."""
    if (roads := _roads.get(guide)) is None:
        roads = _roads[guide] = Remembered(partial(_road, guide.names))
    side, opening, parts = guide.driving_side, _opening(style), []
    metres: dict[str, int] = {}
    for cues, lat_lon in zip(_with_u_turns(sheets), lines, strict=True):
        text: list[bytes] = []
        for way, kind, modifier, exit_number, before, after, road_m, faces_signpost, is_ferry in _read_cues(cues):
            title, name, ending, signposted_ending = roads[way]
            if title and kind != ARRIVE:
                metres[title] = metres.get(title, 0) + road_m
            if kind == BECOMES:
                text.append(NO_STEP)
                continue
            is_back_first = (before + 180) % 360 < after
            action = _action("ferry" if is_ferry else mode, side, kind, modifier, exit_number, is_back_first)
            text += opening, name, action, signposted_ending if faces_signpost else ending
        parts.append(filled(b"".join(text), cues, lat_lon, style))
    main_roads = sorted(metres, key=metres.__getitem__, reverse=True)[:2]
    summary = ", ".join(filter(main_roads.__contains__, metres))
    return {"summary": summary, "steps": Fragment(b"[%b]" % b"".join(parts)[:-1])}


def _with_u_turns(sheets: Sequence[Cues]) -> list[Cues]:
    """Where two parts meet, a U-turn stands for the arrival and the departure."""
    joined = list(sheets)
    for number in range(1, len(joined)):
        arrival, joined[number] = joined[number - 1][-1], joined[number].copy()
        turn, joined[number - 1] = joined[number][0], joined[number - 1][:-1]
        turn["kind"], turn["modifier"], turn["bearing_before"] = CONTINUE, BACK, arrival["bearing_before"]
    return joined


def _gap(mark: int, around: bytes = b"%c") -> Fragment:
    return Fragment(around % mark)


def _more(fields: Json) -> bytes:
    """As they go on an object that is open."""
    return b"," + to_json(fields)[1:-1] if fields else b""


@cache
def _opening(style: str) -> bytes:
    line = line_string(_gap(LINE)) if style == "geojson" else _gap(LINE, b'"%c"')
    totals = {"distance": _gap(DISTANCE), "duration": _gap(DURATION), "weight": _gap(WEIGHT)}
    return to_json(totals | {"geometry": line})[:-1]


def _road(names_of: Remembered[dict[str, str]], way: int) -> Road:
    names = names_of[way]
    name, ref = names.get("name", ""), {"ref": names["ref"].replace(";", "; ")} if "ref" in names else {}
    signpost = [names[key].replace(";", ", ") for key in ("destination:ref", "destination") if key in names]
    signposted = ref | {"destinations": ": ".join(signpost)} if signpost else ref
    ending, signposted_ending = (b"%b},%c" % (_more(fields), NEXT_CUE) for fields in (ref, signposted))
    return name or ref.get("ref", ""), _more({"name": name}), ending, signposted_ending


@cache
def _action(mode: str, driving_side: str, kind: int, modifier: int, exit_number: int, is_back_first: bool) -> bytes:
    location, back, onward = _gap(LOCATION), _gap(BEARING_BACK), _gap(BEARING_AFTER)
    maneuver: Json = {"type": OSRM_KINDS[kind], "location": location}
    maneuver |= {"bearing_before": _gap(BEARING_BEFORE), "bearing_after": onward}
    maneuver |= {key: value for key, value in (("modifier", MODIFIERS[modifier]), ("exit", exit_number)) if value}
    if kind == DEPART:
        roads = {"bearings": [onward], "entry": [True], "out": 0}
    elif kind == ARRIVE:
        roads = {"bearings": [back], "entry": [True], "in": 0}
    elif is_back_first:
        roads = {"bearings": [back, onward], "entry": [False, True], "in": 0, "out": 1}
    else:
        roads = {"bearings": [onward, back], "entry": [True, False], "in": 1, "out": 0}
    intersections = [{"location": location, **roads}]
    return _more({"mode": mode, "driving_side": driving_side, "maneuver": maneuver, "intersections": intersections})
